package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var phaseSet = model.Scalar(bc.Phase).As(bc.Set)

func (f *function) runPhase(value bc.Addr) {
	if id, known := f.constantAt[value]; known {
		if id != 0 {
			f.emitCall(f.phaseFunction(f.model.Phases[id]), 0, 0)
		}
		return
	}
	if f.anyPhase == 0 {
		var run *function
		run, f.anyPhase = f.startFunction("run a phase", f.pos)
		id := run.registers(1)
		run.finish(model.Void, func(run *function, _ bc.Addr) { run.findPhase(id) })
	}
	f.emitCall(f.anyPhase, 0, value)
}

func (f *function) findPhase(value bc.Addr) {
	for _, phase := range f.model.Phases[1:] {
		other := f.newLabel()
		f.emitJump(bc.JumpNe, 0, value, f.constant(phase.ID), other)
		f.emitCall(f.phaseFunction(phase), 0, 0)
		f.place(other)
	}
}

func (g *generator) phaseFunction(phase *model.Phase) bc.FuncID {
	key := specialisation{fn: phase.Func}
	if g.compiled[key] == 0 {
		f, id := g.startFunction("phase "+phase.Name.Text, phase.Func.Pos)
		g.compiled[key], f.info.Phase = id, phase.ID
		f.finish(model.Void, func(f *function, _ bc.Addr) { f.phase(phase) })
	}
	return g.compiled[key]
}

func (f *function) phase(phase *model.Phase) {
	running, bit, done := f.layout.Phases.Addr+bc.Addr(phase.ID>>6), f.constant(1<<(phase.ID&63)), f.newLabel()
	f.seek(phase, done)
	f.emit(bc.Or, running, running, bit)
	f.markDirty(f.readers.phases)
	for _, part := range []*model.Node{phase.Begin, phase.Func.Body, phase.End} {
		f.statement(part)
	}
	for _, a := range f.live.Abilities {
		if a.Owner != nil && a.Owner.Expires == phase {
			f.emitK(bc.Expire, 0, 0, 0, int32(phase.ID))
			break
		}
	}
	for i, h := range f.histories {
		if h.period == phase.ID {
			f.emitK(bc.Forget, 0, 0, 0, int32(i))
		}
	}
	for _, field := range f.live.Fields {
		if field.Period == phase {
			f.reset(field)
		}
	}
	f.emit(bc.AndNot, running, running, bit)
	f.markDirty(f.readers.phases)
	f.lapse()
	f.place(done)
}

// seek lets a scenario start in the middle of a game: until its phase is reached, every phase
// that cannot lead there is skipped.
func (f *function) seek(phase *model.Phase, skip label) {
	seeking, run, elsewhere := f.layout.Seeking, f.newLabel(), f.newLabel()
	f.emitJump(bc.JumpLe, 0, seeking, 0, run)
	f.emitJump(bc.JumpNe, 0, seeking, f.constant(phase.ID), elsewhere)
	f.clear(seeking, model.Int)
	f.jump(run)
	f.place(elsewhere)
	f.branchOnBit(seeking, f.constantWords(f.phasesInside(phase, "").Words(f.layout.PhaseWords)), phaseSet, false, skip)
	f.place(run)
}

func (g *generator) phasesInside(phase *model.Phase, found bc.Bits) bc.Bits {
	model.Reach(func(n *model.Node) {
		if n.Op != model.Do || len(n.Args) == 0 || n.Args[0].Op != model.Const || !n.Args[0].Type.Is(bc.Phase) {
			return
		}
		if id := n.Args[0].Int; id != 0 && !found.Has(int(id)) {
			found = g.phasesInside(g.model.Phases[id], found.Union(bc.BitsOf(int(id))))
		}
	}, phase.Func.Body)
	return found
}

func (g *generator) allStateRuleBits() (bits int64) {
	for i := range g.model.StateRules {
		bits |= stateRuleBit(i)
	}
	return bits
}

func (f *function) jumpIfClean(bits int64, to label) {
	dirty := f.registers(1)
	f.emit(bc.And, dirty, f.layout.Dirty, f.constant(bits))
	f.emitJump(bc.JumpZero, 0, dirty, 0, to)
}

func (f *function) checkState() {
	if len(f.model.StateRules) == 0 {
		return
	}
	if f.stateCheck == 0 {
		var rules *function
		rules, f.stateCheck = f.startFunction("state rules", f.model.StateRules[0].Body.Pos)
		rules.finish(model.Void, func(f *function, _ bc.Addr) { f.stateRules() })
	}
	clean := f.newLabel()
	if !f.out.Reference {
		f.jumpIfClean(f.allStateRuleBits(), clean)
	}
	f.emitCall(f.stateCheck, 0, 0)
	f.place(clean)
}

// stateRules tests all rules before it applies any, and goes round until none applies. A check in the middle of
// a body passes over the rules that this one has in hand, or they would apply twice for one cause.
func (f *function) stateRules() {
	rules, done, dirty, time := f.model.StateRules, f.newLabel(), f.registers(1), f.registers(1)
	rounds, watch, applied := f.registers(1), f.registers(1), f.registers(1)
	f.clear(rounds, model.Int)
	f.clear(watch, model.Int)
	again := f.here()
	if f.out.Reference {
		f.emit(bc.Copy, dirty, f.constant(-1), 0)
	} else {
		f.emit(bc.And, dirty, f.layout.Dirty, f.constant(f.allStateRuleBits()))
		f.emit(bc.AndNot, f.layout.Dirty, f.layout.Dirty, dirty)
	}
	f.clear(applied, model.Bool)
	f.emit(bc.Copy, time, f.layout.Clock, 0)
	found, inHand := make([]bc.Addr, len(rules)), f.allocate(len(rules))
	for i, rule := range rules {
		clean := f.newLabel()
		found[i] = f.temp(rule.Test.Type)
		f.clear(found[i], rule.Test.Type)
		f.emitJump(bc.JumpNoBit, 0, f.constant(int64(stateRuleIndex(i))), dirty, clean)
		f.emitJump(bc.JumpNonZero, 0, inHand+bc.Addr(i), 0, clean)
		f.into(rule.Test, found[i])
		f.branchOnMembers(found[i], rule.Test.Type, false, clean)
		f.emitK(bc.Const, inHand+bc.Addr(i), 0, 0, 1)
		f.place(clean)
	}
	for i, rule := range rules {
		idle := f.newLabel()
		if f.branchOnMembers(found[i], rule.Test.Type, false, idle); rule.Test.Type.Wide() {
			f.emit(bc.Prune, found[i], time, 0)
		}
		f.emitK(bc.Const, applied, 0, 0, 1)
		f.locals[rule.Local] = found[i]
		untraced := f.newLabel()
		f.emitJump(bc.JumpUntraced, 0, 0, 0, untraced)
		f.trace(&bc.TraceInfo{StateRule: rule.Name, Rules: rule.Rules}, &model.Node{Details: &model.Details{}})
		f.emit(bc.TraceIn, 0, 0, 0)
		f.place(untraced)
		f.emitK(bc.Const, f.layout.StateRule, 0, 0, int32(i+1))
		f.statement(rule.Body)
		f.clear(f.layout.StateRule, model.Int)
		f.emit(bc.TraceOut, 0, 0, 0)
		f.clear(inHand+bc.Addr(i), model.Bool)
		f.markDirty(stateRuleBit(i))
		f.pos = rule.Body.Pos
		f.place(idle)
	}
	short := f.newLabel()
	f.emitJump(bc.JumpZero, 0, applied, 0, done)
	f.emit(bc.Add, rounds, rounds, f.constant(1))
	f.emitJump(bc.JumpLe, 0, rounds, f.constant(bc.ShortChain), short)
	f.linkOfStateRules(watch, done)
	f.place(short)
	f.repeat(again)
	f.place(done)
}
