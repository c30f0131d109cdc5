package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// specialisation is a verb compiled for one card, or for a set of them; or a question about a function.
type specialisation struct {
	fn   *model.Func
	many bool
	asks model.Op // Can, for the verb's requirement; Member, for whether one more argument is in the def's result
}

// Functions up to these sizes, in nodes, are written out where they are called.
const (
	inlineFormula = 120
	inlineVerb    = 50
	inlineOnlyUse = 300
	pipelineSize  = 40
	recursive     = 1 << 20
)

func (g *generator) sizeOf(fn *model.Func) int {
	if size, ok := g.sizes[fn]; ok {
		return size
	}
	g.sizes[fn] = recursive
	size := 0
	if event := g.out.Events[g.events[fn]]; event.Forbid != 0 || event.Replace != 0 || event.Triggers != 0 {
		size = pipelineSize
	}
	for _, part := range []*model.Node{fn.Body, fn.Require, fn.Then} {
		part.Walk(func(n *model.Node) {
			switch size++; {
			case n.Op == model.Ask:
				size += recursive // a menu holds all its actions
			case n.Func != nil && n.Op != model.Recall && (g.inlines(n.Func) || g.sizes[n.Func] == recursive):
				size += g.sizes[n.Func]
			}
		})
	}
	g.sizes[fn] = min(size, recursive-1)
	return g.sizes[fn]
}

func (g *generator) inlines(fn *model.Func) bool {
	if g.out.Reference {
		return false
	}
	if g.live.Callers[fn] == 1 && g.sizeOf(fn) <= inlineOnlyUse {
		return true
	}
	if fn.Sort == model.Pure {
		return g.sizeOf(fn) <= inlineFormula
	}
	return g.sizeOf(fn) <= inlineVerb
}

// isFormula reports whether a node calls a def that is one small expression, which set
// algebra and branches can look into.
func (g *generator) isFormula(n *model.Node) bool {
	return n.Op == model.Call && n.Func.Body.Op != model.Inline && g.inlines(n.Func)
}

// single returns the one card that a subject is known to be.
func (f *function) single(n *model.Node) (*model.Node, bool) {
	switch {
	case n.Type.Shape == bc.One:
		return n, true
	case n.Op == model.LocalRef && f.singles[n.Local]:
		card := &model.Local{Type: n.Type.Member()}
		f.locals[card] = f.locals[n.Local]
		one := &model.Node{Op: model.LocalRef, Type: card.Type, Local: card}
		if f.follows[n.Local] {
			one = &model.Node{Op: model.Apply, Row: bc.Follow.Row(), Type: card.Type, Args: []*model.Node{one}}
		}
		return one, true
	}
	return n, false
}

// specialise settles whether a call is for one card or for many.
func (f *function) specialise(n *model.Node) (specialisation, []*model.Node) {
	s, args := specialisation{fn: n.Func}, slices.Clone(n.Args)
	if i := n.Func.Subject; i >= 0 {
		var one bool
		args[i], one = f.single(args[i])
		s.many = !one
	}
	return s, args
}

// params lists what a specialisation takes. For many cards, its subject is a set.
func (s specialisation) params() []*model.Local {
	params := append(slices.Clone(s.fn.Params), s.fn.Self, s.fn.You)
	for i, param := range params {
		switch {
		case param == nil:
			params[i] = &model.Local{Type: model.Player}
		case i == s.fn.Subject && s.many:
			params[i] = &model.Local{Type: param.Type.As(bc.Set)}
		}
	}
	return params
}

// bindParams binds a function's parameters, and returns where its subject is.
func (f *function) bindParams(s specialisation, addrs []bc.Addr) (subject bc.Addr, undo func()) {
	var undos []func()
	for i, param := range s.params() {
		undos = append(undos, f.bind(param, addrs[i]))
	}
	if s.fn.Subject >= 0 {
		subject = addrs[s.fn.Subject]
	}
	if together := s.fn.Together; together != nil {
		undos = append(undos, f.bind(together, subject))
		// A set follows its cards. Used only once, it cannot have been moved before.
		uses := 0
		s.fn.Body.Walk(func(n *model.Node) {
			if isLocal(n, together) {
				uses++
			}
		})
		f.singles[together], f.follows[together] = !s.many, uses > 1
	}
	return subject, func() {
		for _, undo := range slices.Backward(undos) {
			undo()
		}
	}
}

func (f *function) evaluateAll(args []*model.Node, evaluate func(*model.Node) bc.Addr) []bc.Addr {
	if slices.ContainsFunc(args, (*model.Node).HasEffects) {
		evaluate = f.stable
	}
	addrs := make([]bc.Addr, len(args))
	for i, arg := range args {
		addrs[i] = evaluate(arg)
	}
	return addrs
}

// bindArguments prepares to write out a pure part of the function that n calls.
func (f *function) bindArguments(n *model.Node) (undo func()) {
	s, args := f.specialise(n)
	_, undo = f.bindParams(s, f.evaluateAll(args, f.value))
	return undo
}

// contiguous puts arguments side by side, as calls and events take them.
func (f *function) contiguous(args []*model.Node, params []*model.Local) bc.Addr {
	addrs := make([]bc.Addr, len(params))
	start := f.registers(0)
	for i, param := range params {
		addrs[i] = f.temp(param.Type)
	}
	for i, arg := range args {
		f.into(arg, addrs[i])
	}
	return start
}

func (f *function) call(n *model.Node, wish bc.Addr) bc.Addr {
	if f.isFormula(n) {
		defer f.bindArguments(n)()
		return f.eval(n.Func.Body, wish)
	}
	result := f.target(wish, n.Type)
	defer f.release(f.top)
	s, args := f.specialise(n)
	if !f.inlines(n.Func) {
		f.emitCall(f.compile(s), result, f.contiguous(args, s.params()))
		return result
	}
	f.body(s, f.evaluateAll(args, func(arg *model.Node) bc.Addr {
		// A verb can change the game's variables, but not its caller's.
		if n.Func.Sort == model.Pure || arg.Op == model.LocalRef {
			return f.value(arg)
		}
		return f.stable(arg)
	}), result)
	return result
}

func (f *function) emitCall(callee bc.FuncID, result, args bc.Addr) {
	f.callees = append(f.callees, callee)
	f.emitK(bc.Call, result, args, 0, int32(callee))
}

func (g *generator) compile(s specialisation) bc.FuncID {
	if id := g.compiled[s]; id != 0 {
		return id
	}
	f, id := g.startFunction(s.fn.Name, s.fn.Pos)
	g.compiled[s] = id
	var addrs []bc.Addr
	for _, param := range s.params() {
		addrs = append(addrs, f.temp(param.Type))
	}
	if s.asks == 0 {
		f.finish(s.fn.Result, func(f *function, result bc.Addr) { f.body(s, addrs, result) })
		return id
	}
	f.bindParams(s, addrs)
	question := s.fn.Require
	if s.asks == model.Member {
		member := &model.Local{Type: s.fn.Result.Member()}
		f.locals[member] = f.temp(member.Type)
		question = &model.Node{Op: model.Member, Type: model.Bool, Args: []*model.Node{{Op: model.LocalRef, Type: member.Type, Local: member}, s.fn.Body}}
	}
	f.finish(model.Bool, func(f *function, result bc.Addr) { f.into(question, result) })
	return id
}

// branchOnQuestion asks, by a call, about a function that is too long to be written out here.
func (f *function) branchOnQuestion(n *model.Node, asks model.Op, member *model.Node, wanted bool, to label) {
	answer := f.temp(model.Bool)
	s, args := f.specialise(n)
	s.asks = asks
	params := s.params()
	if member != nil {
		args, params = append(args, member), append(params, member.Local)
	}
	f.emitCall(f.compile(s), answer, f.contiguous(args, params))
	f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, answer, 0, to)
}

func (f *function) body(s specialisation, args []bc.Addr, result bc.Addr) {
	subject, undo := f.bindParams(s, args)
	defer undo()
	if s.fn.Sort == model.Pure {
		f.into(s.fn.Body, result)
		return
	}
	(&occurrence{function: f, specialisation: s, subject: subject, result: result}).emitVerb()
}
