package codegen

import (
	"fmt"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/optimise"
	bc "github.com/fuda/fuda/internal/bytecode"
)

const register = optimise.Register

type label int32

type instruction struct {
	op      bc.Op
	a, b, c bc.Addr
	k       int32
	jumps   bool // k is a label
	top     bc.Addr
	pos     diag.Pos
}

// function is one function being compiled.
type function struct {
	*generator
	info      bc.Func
	indirect  bool // the runtime calls it, in the middle of any other
	seldom    bool // it serves tests or explanations, and is not worth improving
	callees   []bc.FuncID
	code      []instruction
	labels    []int32
	prompts   []*bc.Prompt
	lastLabel int             // where the latest label was placed
	restarts  map[int32]label // by prompt
	traces    []*bc.TraceInfo
	pos       diag.Pos

	top     bc.Addr // registers are a stack
	locals  map[*model.Local]bc.Addr
	singles map[*model.Local]bool // sets that are known to be one card, and bound to that card
	follows map[*model.Local]bool
	dates   map[*model.Local]bc.Addr
	loops   []loopLabels
	exits   []exit

	holder bc.Addr
	kept   map[*model.Local]int32 // locals that live in the holder's row
	row    bc.Addr                // the arguments of the event being replaced
}

type loopLabels struct{ next, done label }

// exit is where Return goes.
type exit struct {
	result bc.Addr
	done   label
}

// function compiles a function now.
func (g *generator) function(name string, pos diag.Pos, params []*model.Local, result model.Type, body func(f *function, result bc.Addr)) bc.FuncID {
	f, id := g.startFunction(name, pos)
	for _, param := range params {
		f.locals[param] = f.temp(param.Type)
	}
	f.finish(result, body)
	return id
}

func (g *generator) startFunction(name string, pos diag.Pos) (*function, bc.FuncID) {
	f := &function{generator: g, seldom: g.testing, info: bc.Func{Name: name}, pos: pos, locals: map[*model.Local]bc.Addr{}, singles: map[*model.Local]bool{}, follows: map[*model.Local]bool{}, dates: map[*model.Local]bc.Addr{}, restarts: map[int32]label{}}
	g.functions = append(g.functions, f)
	return f, bc.FuncID(len(g.functions) - 1)
}

// finish compiles the body; the registers taken so far are the arguments.
func (f *function) finish(result model.Type, body func(f *function, result bc.Addr)) {
	f.info.Args, f.info.Result = int32(f.top), int32(f.words(result))
	value, pos := f.temp(result), f.pos
	body(f, value)
	f.pos = pos
	f.emit(bc.Return, 0, value, 0)
}

func (f *function) registers(words int) bc.Addr {
	at := f.top
	f.top += bc.Addr(words)
	f.info.Size = max(f.info.Size, int32(f.top))
	return at | register
}

func (f *function) temp(t model.Type) bc.Addr { return f.registers(f.words(t)) }

func (f *function) release(top bc.Addr) { f.top = top }

// target is where a result goes: where the caller would like it, or a new register.
func (f *function) target(wish bc.Addr, t model.Type) bc.Addr {
	if wish != 0 {
		return wish
	}
	return f.temp(t)
}

func (f *function) emit(op bc.Op, a, b, c bc.Addr) { f.emitK(op, a, b, c, 0) }

func (f *function) emitK(op bc.Op, a, b, c bc.Addr, k int32) {
	f.code = append(f.code, instruction{op: op, a: a, b: b, c: c, k: k, top: f.top, pos: f.pos})
}

func (f *function) newLabel() label {
	f.labels = append(f.labels, -1)
	return label(len(f.labels) - 1)
}

func (f *function) place(l label) { f.labels[l], f.lastLabel = int32(len(f.code)), len(f.code) }

func (f *function) here() label {
	l := f.newLabel()
	f.place(l)
	return l
}

func (f *function) emitJump(op bc.Op, a, b, c bc.Addr, to label) {
	f.code = append(f.code, instruction{op: op, a: a, b: b, c: c, k: int32(to), jumps: true, top: f.top, pos: f.pos})
}

func (f *function) jump(to label) { f.emitJump(bc.Jump, 0, 0, 0, to) }

func (f *function) repeat(from label) { f.emitJump(bc.Loop, 0, 0, 0, from) }

// jumpIf emits yes when the wanted outcome is true, and no otherwise.
func (f *function) jumpIf(wanted bool, yes, no bc.Op, b, c bc.Addr, to label) {
	if !wanted {
		yes = no
	}
	f.emitJump(yes, 0, b, c, to)
}

// maxConstants bounds the pool, which every copy of a game carries.
const maxConstants = 200

func (f *function) constant(value int64) bc.Addr {
	if at, ok := f.constants[value]; ok {
		return at
	}
	if (f.testing || len(f.constants) > maxConstants) && value == int64(int32(value)) {
		at := f.registers(1)
		f.emitK(bc.Const, at, 0, 0, int32(value))
		return at
	}
	at := f.allocate(1)
	f.out.Memory[at], f.constants[value], f.constantAt[at] = value, at, value
	return at
}

// constantWords is for a set that may take several words.
func (f *function) constantWords(words []int64) bc.Addr {
	if len(words) == 1 {
		return f.constant(words[0])
	}
	key := fmt.Sprint(words)
	if f.longConstants[key] == 0 {
		f.longConstants[key] = f.allocate(len(words))
		copy(f.out.Memory[f.longConstants[key]:], words)
	}
	return f.longConstants[key]
}

func (f *function) copyWords(to, from bc.Addr, words int) {
	switch {
	case to == from || words == 0:
	case words == 1:
		f.emit(bc.Copy, to, from, 0)
	default:
		f.emitK(bc.CopyN, to, from, 0, int32(words))
	}
}

func (f *function) copyValue(to, from bc.Addr, t model.Type) {
	if t.Shape == bc.List && from == 0 {
		f.reserve(to, f.words(t))
		f.emit(bc.Copy, to, 0, 0)
		return
	}
	if t.Shape == bc.List && to != from {
		f.emitK(bc.CopyN, to, from, wholeList, int32(f.words(t)))
		return
	}
	f.copyWords(to, from, f.words(t))
}

// wholeList marks, in C, a CopyN of one list. The optimiser takes it for any other, and what is left
// becomes CopyList.
const wholeList = 1

// reserve comes before registers that are written piecemeal, or their old values would seem to matter.
func (f *function) reserve(at bc.Addr, words int) {
	if at&register != 0 && words > 0 {
		f.emitK(bc.Reserve, at, 0, 0, int32(words))
	}
}

func (f *function) clear(at bc.Addr, t model.Type) { f.copyValue(at, 0, t) }

// bind gives a local an address, and returns the function that takes it back.
func (f *function) bind(local *model.Local, at bc.Addr) (undo func()) {
	before, single := f.locals[local], f.singles[local]
	f.locals[local], f.singles[local] = at, false
	return func() { f.locals[local], f.singles[local] = before, single }
}
