package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// statement runs a node for its effect. Only a Let keeps registers afterwards.
func (f *function) statement(n *model.Node) {
	defer f.backTo(f.at(n))
	if n.Op == model.Let {
		f.locals[n.Local], f.singles[n.Local] = f.initial(n.Local, n.Args[0]), false
		f.keepLocal(n.Local)
		return
	}
	defer f.release(f.top)
	switch n.Op {
	case model.Seq:
		lastEffect := len(n.Args) - 1
		for lastEffect > 0 && !n.Args[lastEffect].HasEffects() {
			lastEffect--
		}
		for i, stmt := range n.Args {
			if f.statement(stmt); stmt.Op == model.Let && i < lastEffect {
				defer f.date(stmt.Local)()
			}
		}
	case model.Cond:
		f.choose(n.Args[0], func() { f.statement(n.Args[1]) }, func() { f.statement(n.Args[2]) })
	case model.Assign:
		f.assignment(n)
		if _, isKept := f.kept[n.Args[0].Local]; isKept || n.HasEffects() {
			f.lapse()
		}
	case model.Change:
		f.change(n)
	case model.Recall:
		f.eachStoredRow(n.Locals, bc.Recall, bc.Addr(slices.Index(f.histories, history{n.Func, n.Int})), func(_, _ bc.Addr) { f.statement(n.Args[0]) })
	case model.Subsets:
		f.subsets(n)
	case model.While:
		f.while(n)
	case model.For:
		if f.searchPlayers(n) {
			break
		}
		startRound := f.ownRounds(n.Args[1])
		round := func(member bc.Addr) {
			defer f.bind(n.Local, member)()
			startRound()
			f.statement(n.Args[1])
		}
		// A game that the first release has saved must replay in that release's order.
		acts, says := n.Args[1].HasEffects(), n.Args[1].Has(func(n *model.Node) bool { return n.Op == model.Say })
		if (acts || says) && n.Args[0].Type.Wide() && !f.errs.IsOld(n.Pos) {
			f.eachInSight(n.Args[0], round)
		} else {
			f.each(n.Args[0], acts, round)
		}
	case model.Break:
		f.jump(f.loops[len(f.loops)-1].done)
	case model.Continue:
		f.jump(f.loops[len(f.loops)-1].next)
	case model.Return:
		exit := f.exits[len(f.exits)-1]
		if len(n.Args) > 0 {
			f.into(n.Args[0], exit.result)
		}
		f.jump(exit.done)
	case model.ApplyOn:
		f.opcodeOn(n)
	case model.Spawn:
		f.spawn(n)
	case model.Say:
		done := f.newLabel()
		f.emitJump(bc.JumpUntraced, 0, 0, 0, done)
		f.remark(n)
		f.place(done)
	case model.RunPhase:
		f.runPhase(f.value(n.Args[0]))
	case model.CheckState:
		f.watchState()
		f.checkState()
		f.watchState()
	case model.Const:
	default:
		f.value(n)
	}
}

// date notes when a local set got its value, if its slots could meanwhile go to new objects.
func (f *function) date(local *model.Local) (undo func()) {
	outer, wasDated := f.dates[local]
	if local.Type.Wide() && (f.reusesSlots || f.testing) && f.locals[local]&register != 0 {
		f.dates[local] = f.registers(1)
		f.emit(bc.Copy, f.dates[local], f.layout.Clock, 0)
	}
	return func() {
		delete(f.dates, local)
		if wasDated {
			f.dates[local] = outer
		}
	}
}

// dateAll is date for the sets that some code is given, and may read after it has acted. A local may be nil.
func (f *function) dateAll(code *model.Node, locals []*model.Local) (undo func()) {
	var undos []func()
	for _, local := range locals {
		if local != nil && local.Type.Wide() && !f.singles[local] && readsAfterActing(code, local) {
			undos = append(undos, f.date(local))
		}
	}
	return func() {
		for _, undo := range undos {
			undo()
		}
	}
}

// readsAfterActing errs towards yes.
func readsAfterActing(code *model.Node, local *model.Local) bool {
	if code == nil || !code.HasEffects() || !code.Mentions(local) {
		return false
	}
	if code.Op != model.Seq && code.Op != model.Inline && code.Op != model.Do && code.Op != model.Apply {
		return true
	}
	acted := false // these run their parts in order, and once
	for _, part := range code.Args {
		if acted && part.Mentions(local) || readsAfterActing(part, local) {
			return true
		}
		acted = acted || part.HasEffects()
	}
	return false
}

func (f *function) initial(local *model.Local, value *model.Node) bc.Addr {
	if !local.Mutable {
		return f.stable(value)
	}
	at := f.temp(local.Type)
	f.into(value, at)
	return at
}

// leadUpTo runs all of a sequence but its last node, which it returns.
func (f *function) leadUpTo(n *model.Node) *model.Node {
	last := len(n.Args) - 1
	for _, stmt := range n.Args[:last] {
		f.statement(stmt)
	}
	return n.Args[last]
}

func (f *function) inline(n *model.Node, result bc.Addr) {
	done := f.newLabel()
	f.exits = append(f.exits, exit{result, done})
	f.statement(n.Args[0])
	f.exits = f.exits[:len(f.exits)-1]
	if last := len(f.code) - 1; last >= 0 && f.code[last].op == bc.Jump && f.code[last].k == int32(done) {
		f.dropLast()
	}
	f.place(done)
}

// dropLast removes a jump to the very next instruction.
func (f *function) dropLast() {
	f.code = f.code[:len(f.code)-1]
	f.lastLabel = min(f.lastLabel, len(f.code))
	for i := range f.labels {
		f.labels[i] = min(f.labels[i], int32(len(f.code)))
	}
}

func (f *function) while(n *model.Node) {
	startRound := func() {}
	if n.Has(countsLocally) {
		startRound = f.ownRounds(n)
	}
	start, next, done := f.here(), f.newLabel(), f.newLabel()
	startRound()
	f.branch(n.Args[0], false, done)
	f.loops = append(f.loops, loopLabels{next, done})
	f.statement(n.Args[1])
	f.loops = f.loops[:len(f.loops)-1]
	f.place(next)
	f.repeat(start)
	f.place(done)
}

func (f *function) opcodeOn(n *model.Node) {
	if is(n, bc.MoveAll) {
		if card, ok := f.single(n.Args[1]); ok {
			f.emit(bc.Move, f.truth(n.Args[0]), f.value(card), f.value(n.Args[2]))
			return
		}
		f.emit(bc.MoveAll, f.truth(n.Args[0]), f.value(n.Args[1]), f.value(n.Args[2]))
		return
	}
	// The first operand is a local that is changed in place, so a copy of it will not do.
	args := f.operands(n.Args[1:])
	f.emit(n.Row.Opcode(), f.value(n.Args[0]), args[0], args[1])
}

// truth is the value of a comparison, for free if inlining has made both sides constant.
func (f *function) truth(n *model.Node) bc.Addr {
	args := f.operands(n.Args)
	a, knownA := f.constantAt[args[0]]
	b, knownB := f.constantAt[args[1]]
	if knownA && knownB && a != b {
		return 0
	}
	return f.value(n)
}

func (f *function) spawn(n *model.Node) {
	d, args, object := n.Definition, f.operands(n.Args), f.registers(1)
	f.emitK(bc.Spawn, object, args[0], args[1], int32(d.ID))
	for i, local := range d.Captures {
		f.storeRow(object, f.captureAt(d, local), args[2+i], local.Type)
	}
	if d.Copy != nil {
		f.emit(bc.ApplyCopies, 0, 0, 0)
	}
	f.lapse()
}

// sentence evaluates the values in a text. The caller skips this code in playouts.
func (f *function) sentence(say *model.Node) bc.Sentence {
	s := bc.Sentence{Source: say.Source, Words: say.Labels}
	for _, part := range say.Args {
		t := part.Type.Type
		if part.Type.Loose != model.Exact {
			t = bc.Type{Base: bc.Object}
		}
		s.Parts = append(s.Parts, bc.Operand{Addr: f.value(part), Type: t})
	}
	return s
}

// trace records a line of the log.
func (f *function) trace(info *bc.TraceInfo, say *model.Node) {
	defer f.release(f.top)
	info.Sentence = f.sentence(say)
	f.traces, f.out.Traces = append(f.traces, info), append(f.out.Traces, info)
	f.emitK(bc.Trace, 0, 0, 0, int32(len(f.out.Traces)-1))
}

// remark is a line of its own in the log, for everyone or for some players.
func (f *function) remark(say *model.Node) {
	info := &bc.TraceInfo{Authored: say.Pos.Filename != bc.LibraryFolder+"prelude.fuda"}
	if last := len(say.Args) - 1; say.Int != 0 {
		info.Audience = f.registers(1)
		f.into(say.Args[last], info.Audience)
		say = &model.Node{Details: say.Details, Args: say.Args[:last]}
	}
	f.trace(info, say)
}

// scoreLine is recorded by the machine itself, which sees each score change.
func scoreLine(text string) *bc.TraceInfo {
	words, _ := bc.Split(text)
	return &bc.TraceInfo{Sentence: bc.Sentence{Source: text, Words: words}, SubjectArg: -1, Score: true}
}
