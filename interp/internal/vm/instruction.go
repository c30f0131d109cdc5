package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// instruction hands one opcode to its mechanism, and reports whether the machine stops.
// m.pc is the instruction after it, and may be changed.
func (m *Machine) instruction(in *bc.Instr) (stop bool) {
	mem := m.mem
	a, b := bc.Addr(in.A), bc.Addr(in.B)
	switch in.Op {
	case bc.Call:
		m.pc = m.enter(bc.FuncID(in.K), in.A, mem[b:][:m.Program.Funcs[in.K].Args], m.pc)
	case bc.Return:
		m.pc = m.leave(in.B)
	case bc.Loop, bc.LoopRange, bc.NextBit, bc.LoopBit, bc.NextObject, bc.LoopObject:
		m.tooManySteps()
	case bc.CopyN:
		copyWords(mem, int(a), int(b), int(in.K))
	case bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Mod:
		mem[a] = m.arithmetic(in.Op, mem[b], mem[in.C])
	case bc.Bit:
		mem[a] = m.smallSet(mem[b], in.K != 0)
	case bc.AddBit:
		m.smallSet(mem[b], true)
	case bc.Load, bc.Store, bc.QuadLoad, bc.QuadLoadCount, bc.QuadLoadOnly, bc.QuadAndLoad, bc.QuadOrLoad, bc.NextPlayer:
		m.player(mem[b])
	case bc.LoadN:
		copyWords(mem, int(a), int(in.K)+int(m.player(mem[b]))*int(in.C), int(in.C))
	case bc.LookupN:
		copyWords(mem, int(a), int(in.K)+int(mem[b])*int(in.C), int(in.C))
	case bc.StoreN:
		copyWords(mem, int(in.K)+int(m.player(mem[b]))*int(in.C), int(a), int(in.C))
	case bc.PreviousPlayer:
		mem[a] = before(uint64(mem[m.layout.Players]), m.player(mem[b]))
	case bc.Entry:
		mem[a] = m.Program.Tables[in.K][mem[b]]

	case bc.WideAnd, bc.WideOr, bc.WideAndNot:
		combine(in.Op, m.wide(a), m.wide(b), m.wide(bc.Addr(in.C)))
	case bc.JumpEmpty, bc.JumpAny:
		m.jumpIf(m.overlap(b, b) == (in.Op == bc.JumpAny), in)
	case bc.WideJumpApart, bc.WideJumpMeet:
		m.jumpIf(m.overlap(b, bc.Addr(in.C)) == (in.Op == bc.WideJumpMeet), in)
	case bc.WideCount:
		mem[a] = int64(m.count(b))
	case bc.Single:
		ref := mem[b]
		clear(m.wide(a))
		if m.Exists(ref) {
			m.include(a, slotOf(ref))
		}
	case bc.Prune:
		m.prune(a, mem[b], in.K != 0)
	case bc.Newest, bc.Oldest:
		mem[a] = m.extreme(b, in.Op == bc.Newest)
	case bc.InOrder:
		m.inOrder(a, b)
	case bc.Only, bc.QuadOnly:
		mem[a] = m.only(b)
	case bc.Same:
		mem[a] = truth(m.same(b, bc.Addr(in.C), in.K))
	case bc.Append:
		m.push(a, mem[b])
	case bc.Item:
		mem[a] = *m.item(b, mem[in.C])
	case bc.SetItem:
		*m.item(b, mem[in.C]) = mem[a]
	case bc.SortBy:
		sortBy(m.list(a), m.list(b))

	case bc.Printed:
		copy(mem[a:], m.definition(m.need(mem[b])).Printed[in.K:][:in.C])
	case bc.DefinitionOf:
		mem[a] = int64(m.definitionID(m.need(mem[b])))
	case bc.DefinitionStat:
		copy(mem[a:], m.Program.Definitions[m.need(mem[b])].Printed[in.K:][:in.C])
	case bc.Field:
		copy(mem[a:], m.Row(m.need(mem[b]))[in.K:][:in.C])
	case bc.SetField:
		m.setField(mem[b], in.K, mem[a:][:in.C])
	case bc.ResetField:
		m.resetField(in.K, mem[b])
	case bc.Flag:
		mem[a] = truth(m.Flag(m.need(mem[b]), in.K))
	case bc.SetFlag:
		m.setFlag(mem[b], in.K, mem[a] != 0)
	case bc.Refresh:
		m.refresh()
	case bc.Derived:
		m.refresh()
		mem[a] = m.Derived(m.need(mem[b]), in.K)
	case bc.Change:
		m.change(mem[b], in.K, mem[a])
	case bc.Controller:
		if m.Program.ControlDerived {
			m.refresh()
		}
		mem[a] = int64(m.controller(m.need(mem[b])))
	case bc.SetController:
		m.giveControl(mem[b], mem[in.C])
	case bc.Owner:
		mem[a] = int64(m.objects[slotOf(m.need(mem[b]))].owner)
	case bc.ZoneOf:
		mem[a] = m.ZoneOf(m.need(mem[b]))
	case bc.JumpKind, bc.JumpOtherKind:
		m.jumpIf((mem[b] != 0 && mem[in.C]>>m.definition(mem[b]).Kind&1 != 0) == (in.Op == bc.JumpKind), in)
	case bc.JumpMasked, bc.JumpUnmasked:
		m.jumpIf((mem[b] != 0 && slices.Contains(m.definition(mem[b]).Masks, bc.Addr(in.C))) == (in.Op == bc.JumpMasked), in)
	case bc.Link:
		mem[a] = m.Link(m.need(mem[b]))
	case bc.Follow:
		mem[a] = m.Follow(mem[b])
	case bc.Ghost:
		mem[a] = mem[b] | ghost*truth(mem[b] != 0)

	case bc.PlaceOf:
		mem[a] = m.placeOf(in.K, mem[b], mem[in.C])
	case bc.Contents:
		m.contents(a, mem[b])
	case bc.ZoneHolder:
		mem[a] = int64(m.place(mem[b]).Player)
	case bc.ZoneIs:
		mem[a] = truth(int32(m.place(mem[b]).Zone) == in.K)
	case bc.Room:
		mem[a] = truth(m.room(mem[b]))
	case bc.MoveAll:
		m.moveAll(b, mem[in.C], mem[a] != 0)
	case bc.Top, bc.Bottom:
		return m.takeEnd(in)
	case bc.Sink:
		m.sink(mem[b])
	case bc.Shuffle:
		m.shuffle(mem[b])
	case bc.Reveal, bc.Conceal:
		m.setKnown(mem[b], uint16(mem[in.C]), in.Op == bc.Reveal)
	case bc.Knows:
		mem[a] = int64(m.identity(m.need(mem[in.C])).known >> mem[b] & 1)
	case bc.Create:
		mem[a] = m.createCard(mem[b], mem[in.C])
	case bc.Adopt:
		m.adopt(mem[b], uint8(mem[in.C]))
		mem[a] = mem[b]
	case bc.Spawn:
		m.sweep(in.K)
		mem[a] = m.spawn(in.K, int64(m.Program.Definitions[in.K].Place), mem[b], mem[in.C])
	case bc.Delete:
		m.delete(mem[b])
	case bc.Expire:
		m.expire(int64(in.K))

	case bc.AbilityOf:
		mem[a] = m.abilityOf(mem[b], in.K)
	case bc.Abilities:
		m.abilities(a, b, in.K)
	case bc.AbilitySource:
		mem[a] = mem[b] >> bc.AbilityShift
	case bc.AbilityItem:
		mem[a] = int64(m.ability(m.need(mem[b])).Item)
	case bc.Usable:
		mem[a] = truth(m.usable(mem[b]))
	case bc.NewItem:
		mem[a] = m.newItem(mem[b], mem[in.C])
	case bc.Prepare:
		m.callOn(m.ability(m.itemAbility(mem[b])).Prepare, mem[b])
	case bc.Perform:
		m.perform(mem[b])
	case bc.Paid, bc.Unpaid:
		return m.settle(in.Op == bc.Paid)

	case bc.JumpQuiet:
		m.jumpIf(m.quiet(int32(in.A)), in)
	case bc.Forbidden:
		mem[a] = truth(m.forbidden(&m.Program.Events[in.K], m.arguments(in.K, b)))
	case bc.Notice:
		m.notice(&m.Program.Events[in.K], m.arguments(in.K, b))
	case bc.OpenEvent:
		m.openEvent(in.K)
	case bc.AddRow:
		m.addRow(b)
	case bc.Gather:
		m.gather(a, b)
	case bc.Apply:
		m.apply(mem[b])
	case bc.Accept:
		m.accept(abilityValue(mem[b], in.K))
	case bc.Applied:
		m.endReplacement()
	case bc.NextRow:
		m.jumpIf(!m.nextRow(a, b, int64(in.C)), in)
	case bc.NextGroup:
		m.jumpIf(!m.nextGroup(a, b, bc.Addr(in.C)), in)
	case bc.StoreRow:
		m.storeRow(a, b, in.K != 0)
	case bc.RowSubjects:
		m.rowSubjects(a)
	case bc.RowArg:
		mem[a] = m.rowAbout(mem[b])[in.K]
	case bc.SetRowArg:
		m.rowAbout(mem[b])[in.K] = mem[a]
	case bc.CloseEvent:
		m.closeEvent()

	case bc.Trace:
		m.record(m.Program.Traces[in.K])
	case bc.TraceIn:
		m.Trace.enter()
	case bc.TraceOut:
		if m.Trace != nil {
			m.Trace.leave()
		}
	case bc.TakeControl:
		m.takeControl(mem[b], uint8(mem[in.C]))
	case bc.Transform:
		m.transform(mem[b], int32(mem[in.C]))
	case bc.CopyItem:
		mem[a] = m.copyItem(mem[b], mem[in.C])
	case bc.BeginNotice:
		m.noticed = int32(mem[m.layout.Clock])
	case bc.Remember:
		m.addToHistory(in.K, b)
	case bc.Recall:
		m.jumpIf(!m.recall(a, b, int64(in.C)), in)
	case bc.Forget:
		m.forget(int64(in.K))
	case bc.NextCombination:
		m.jumpIf(!m.nextCombination(a, b, bc.Addr(in.C)), in)
	case bc.Repeats:
		mem[a] = truth(m.repeats(mem[b]))
	case bc.LoopAbilities:
		m.loopAbilities(a)
	case bc.Refuse:
		m.refuse(in.K, mem[b])
	case bc.RefuseForbidden:
		m.refuseForbidden(&m.Program.Events[in.K], m.arguments(in.K, b))
	case bc.CountDrawn:
		if o := m.current(mem[b]); o != nil {
			m.include(m.playerSet(m.layout.Drawn, o.controller), slotOf(o.ref))
		}
	case bc.EndGame:
		m.status, m.winners = Over, mem[b]
		return true
	case bc.Fault:
		m.fault("%s", m.Program.Texts[in.K])
	default:
		panic("vm: unknown opcode " + in.Op.String())
	}
	return false
}

func (m *Machine) jumpIf(taken bool, in *bc.Instr) {
	if taken {
		m.pc = in.K
	}
}
