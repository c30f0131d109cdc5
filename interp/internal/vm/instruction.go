package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/zone"
)

// instruction hands one opcode to its mechanism, and reports whether the machine stops.
// m.pc is the instruction after it, and may be changed.
func (m *Machine) instruction(in *bc.Instr) (stop bool) {
	mem, store := m.mem, m.Writer()
	a, b, c := in.A, in.B, in.C
	switch in.Op {
	case bc.Call:
		m.pc = m.enter(bc.FuncID(in.K), a, mem[b:][:m.Program.Funcs[in.K].Args], m.pc)
	case bc.Return:
		m.pc = m.leave(b)
	case bc.Loop, bc.LoopRange, bc.NextBit, bc.LoopBit, bc.QuadNext, bc.QuadLoop:
		m.tooManySteps()
	case bc.NextObject, bc.LoopObject:
		if mem[c] < 0 {
			mem[a] = m.takeInSight(b, -mem[c])
			m.steps -= int(in.Steps)
		}
		if m.steps < 0 {
			m.tooManySteps()
		}
		m.jumpIf((mem[a] == 0) == (in.Op == bc.NextObject), in)
	case bc.CopyN:
		copy(mem[a:], mem[b:][:in.K])
	case bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Mod:
		mem[a] = arithmetic(in.Op, mem[b], mem[c])
	case bc.Bit:
		mem[a] = smallSet(mem[b], in.K != 0)
	case bc.AddBit:
		smallSet(mem[b], true)
	case bc.Load, bc.LoadAnd, bc.LoadN, bc.Store, bc.QuadLoad, bc.QuadLoadCount, bc.QuadLoadOnly, bc.QuadAndLoad, bc.QuadOrLoad, bc.NextPlayer:
		state.NeedPlayer(mem[b])
	case bc.LookupN:
		copyFew(mem[a:], mem[int64(in.K)+mem[b]*int64(c):][:c])
	case bc.StoreN:
		copy(mem[int64(in.K)+state.NeedPlayer(mem[b])*int64(c):], mem[a:][:c])

	case bc.WideAnd, bc.WideOr, bc.WideAndNot:
		combine(in.Op, m.Wide(a), m.Wide(b), m.Wide(c))
	case bc.JumpEmpty, bc.JumpAny:
		m.jumpIf(m.Overlap(b, b) == (in.Op == bc.JumpAny), in)
	case bc.WideJumpApart, bc.WideJumpMeet:
		m.jumpIf(m.Overlap(b, c) == (in.Op == bc.WideJumpMeet), in)
	case bc.WideCount:
		mem[a] = int64(state.CountBits(m.Wide(b)))
	case bc.BitsAnd, bc.BitsOr, bc.BitsAndNot:
		combine(in.Op, mem[a:][:in.K], mem[b:], mem[c:])
	case bc.BitsCount:
		mem[a] = int64(state.CountBits(mem[b:][:in.K]))
	case bc.BitsBit:
		member := mem[b]
		clear(mem[a:][:in.K])
		include(mem[a:][:in.K], member)
	case bc.BitsAdd:
		include(mem[a:][:in.K], mem[b])
	case bc.BitsHas:
		mem[a] = state.Truth(mem[b]>>6 < int64(in.K) && m.Has(c, int(mem[b])))
	case bc.BitsNext:
		mem[a] = takeLeast(mem[b:][:in.K])
	case bc.Single:
		ref := mem[b]
		clear(m.Wide(a))
		if m.Exists(ref) {
			store.Include(a, state.SlotOf(ref))
		}
	case bc.Prune:
		time := mem[b]
		if in.K == bc.PruneSinceMade {
			time = m.At(state.SlotOf(mem[b])).Created()
		}
		m.Prune(m.Wide(a), time, in.K != 0)
	case bc.Only, bc.QuadOnly:
		mem[a] = only(&m.State, m.Wide(b))
	case bc.OfName:
		m.refresh()
		m.OfDefinition(m.Wide(a), m.Wide(c), int32(mem[b]))
	case bc.OneOfEach:
		copy(m.Wide(a), m.Wide(b))
		m.dropNamesakes(a)
	case bc.Same:
		mem[a] = state.Truth(in.K == 0 && slices.Equal(m.List(b), m.List(c)) || in.K != 0 && slices.Equal(mem[b:][:in.K], mem[c:][:in.K]))
	case bc.CopyList:
		copy(mem[a:], mem[b:][:min(uint64(mem[b])+1, uint64(in.K))])
	case bc.Append:
		store.Push(a, mem[b])
	case bc.Item:
		mem[a] = *item(m.List(b), mem[c])
	case bc.SetItem:
		*item(m.List(b), mem[c]) = mem[a]
	case bc.SortBy:
		sortBy(m.List(a), m.List(b))
	case bc.NextCombination:
		m.jumpIf(!nextCombination(store, a, b, c), in)

	case bc.Printed, bc.PrintedKeep, bc.PrintedN:
		copyFew(mem[a:], m.Definition(state.Need(mem[b])).Printed[in.K:][:c])
	case bc.DefinitionOf:
		mem[a] = int64(m.Facts(state.Need(mem[b])).Definition())
	case bc.DefinitionStat:
		copyFew(mem[a:], m.Program.Definitions[state.Need(mem[b])].Printed[in.K:][:c])
	case bc.Formula:
		copyFew(mem[a:], m.Printed(int32(state.Need(mem[b])), in.K))
	case bc.Field, bc.FieldN:
		copyFew(mem[a:], m.Row(state.Need(mem[b]))[in.K:][:c])
	case bc.SetField:
		store.SetField(mem[b], in.K, mem[a:][:c])
	case bc.ResetField:
		store.ResetField(in.K, mem[b], c == 0)
	case bc.Flag:
		mem[a] = state.Truth(m.Flag(state.Need(mem[b]), in.K))
	case bc.SetFlag:
		store.SetFlag(mem[b], in.K, mem[a] != 0)
	case bc.ResetFlag:
		store.ResetFlag(in.K)
	case bc.Controller:
		if m.Program.ControlDerived {
			m.refresh()
		}
		mem[a] = int64(m.Facts(state.Need(mem[b])).Controller())
	case bc.SetController:
		if m.Exists(mem[b]) {
			store.SetController(state.SlotOf(mem[b]), uint8(mem[c]))
		}
	case bc.SetOwner:
		if m.Exists(mem[b]) {
			store.SetOwner(state.SlotOf(mem[b]), uint8(mem[c]))
		}
	case bc.Owner:
		mem[a] = int64(m.Facts(state.Need(mem[b])).Owner())
	case bc.Adopt:
		if o := m.Current(mem[b]); o != nil && o.Owner() == 0 {
			store.Own(state.SlotOf(mem[b]), uint8(mem[c]))
		}
		mem[a] = mem[b]
	case bc.ZoneOf, bc.ZoneSlotOf:
		mem[a] = m.ZoneOf(state.Need(mem[b]))
	case bc.JumpKind, bc.JumpOtherKind:
		m.jumpIf((mem[b] != 0 && m.Program.KindSets[c].Has(int(m.Definition(mem[b]).Kind))) == (in.Op == bc.JumpKind), in)
	case bc.JumpMasked, bc.JumpUnmasked:
		m.jumpIf((mem[b] != 0 && slices.Contains(m.Definition(mem[b]).Masks, c)) == (in.Op == bc.JumpMasked), in)
	case bc.Link:
		mem[a] = m.Link(state.Need(mem[b]))
	case bc.Ghost:
		mem[a] = state.Ghost(mem[b])

	case bc.Refresh:
		m.refresh()
	case bc.Derived:
		m.refresh()
		copyFew(mem[a:], m.Derived(state.Need(mem[b]), in.K))
	case bc.Change:
		m.layers.Change(mem[b], in.K, mem[a:][:c])
	case bc.ChangeFlag:
		m.layers.ChangeFlag(mem[b], in.K, mem[a] != 0)
	case bc.Grant:
		m.layers.Grant(mem[b], in.K, mem[a:][:c])
	case bc.TakeControl:
		m.layers.TakeControl(mem[b], uint8(mem[c]))

	case bc.PlaceOf:
		mem[a] = zone.Of(m.Program, in.K, mem[b], mem[c])
	case bc.Contents:
		m.zones.Contents(a, mem[b])
	case bc.ZoneHolder:
		mem[a] = int64(m.Place(mem[b]).Player)
	case bc.ZoneIs:
		mem[a] = state.Truth(int32(m.Place(mem[b]).Zone) == in.K)
	case bc.Move:
		m.zones.Move(mem[b], mem[c], mem[a] != 0, m.Trace != nil)
		m.moved()
	case bc.MoveAll:
		m.zones.MoveAll(b, mem[c], mem[a] != 0, m.Trace != nil)
		m.moved()
	case bc.Top, bc.Bottom:
		return m.takeEnd(in)
	case bc.Newest:
		mem[a] = m.zones.Furthest(b, state.Top)
	case bc.Oldest:
		mem[a] = m.zones.Furthest(b, state.Bottom)
	case bc.InOrder:
		m.zones.InOrder(a, b)
	case bc.Spawn:
		made := &m.Program.Definitions[in.K]
		if made.Subjects != 0 {
			m.zones.Sweep()
		}
		mem[a] = m.zones.Spawn(in.K, int64(made.Place), mem[b], uint8(mem[c]))
	case bc.Expire:
		m.zones.Expire(int64(in.K))
		m.collect()
	case bc.Lapse:
		m.abilities.Lapse()
	case bc.ApplyCopies:
		store.ApplyCopies()
	case bc.BeginOn:
		m.layers.BeginOn(m.Wide(a))
	case bc.HasBegun:
		mem[a] = state.Truth(m.layers.BegunOn() != nil)
	case bc.BegunOn:
		copy(m.Wide(a), m.layers.BegunOn())

	case bc.AbilityOf:
		holder := state.Need(mem[b])
		first := int64(0)
		for first = range m.abilities.Hooked(holder, in.K) {
			break
		}
		mem[a] = first
	case bc.Abilities:
		mem[a] = 0
		for slot := range state.Bits(m.Wide(b)) {
			for ability := range m.abilities.Hooked(m.At(slot).Ref(), in.K) {
				store.Push(a, ability)
			}
		}
	case bc.AbilitySource:
		mem[a] = m.Holder(mem[b])
	case bc.AbilityItem:
		mem[a] = int64(m.Ability(state.Need(mem[b])).Item)
	case bc.Arguments:
		copyFew(mem[a:], m.Arguments(mem[b]))
	case bc.Consult:
		mem[a] = m.consultItem(in.K, mem[b:][:c])
	case bc.ConsultAbility:
		mem[a] = m.consultAbility(in.K, mem[b:][:c])
	case bc.Amend:
		m.amend(in.K, mem[b:][:c])
	case bc.Paid, bc.Unpaid:
		return m.endPayment(in.Op == bc.Paid)
	case bc.JumpQuiet:
		m.jumpIf(m.abilities.Quiet(int32(a)) || c != 0 && m.abilities.Silent(int32(a)), in)
	case bc.Forbidden:
		mem[a] = state.Truth(m.abilities.Forbidden(m.event(in)) && !m.conceding())
	case bc.BeginNotice:
		m.abilities.BeginNotice()
	case bc.Moved:
		if card := mem[a]; m.Exists(card) || m.Follow(card) == 0 {
		} else if m.Place(m.ZoneOf(card)).InPlay {
			mem[c] |= 1 << in.K
		} else {
			mem[a] = m.Follow(card)
		}
	case bc.Notice:
		event, args := m.event(in)
		m.abilities.Notice(event, args, mem[c])

	case bc.OpenEvent:
		m.events.Open(in.K)
	case bc.AddRow:
		m.events.AddRow(mem[b:])
	case bc.Gather:
		mem[b] = m.events.Gather(a, m.conceding())
	case bc.Apply:
		m.events.Begin(mem[b])
		m.callOn(m.Ability(mem[b]).Body, m.abilities.Receiver(mem[b]))
	case bc.Accept:
		m.accept(m.events.Accept())
	case bc.Applied:
		m.events.End()
	case bc.NextRow:
		m.jumpIf(!m.events.NextRow(mem[a:], &mem[b], int64(c)), in)
	case bc.NextGroup:
		m.jumpIf(!m.events.NextGroup(mem[a:], &mem[b], c), in)
	case bc.StoreRow:
		m.events.StoreRow(mem[a:], mem[b], in.K != 0)
	case bc.RowSubjects:
		m.events.Subjects(a)
	case bc.RowArg:
		mem[a] = m.events.RowAbout(mem[b])[in.K]
	case bc.SetRowArg:
		m.events.RowAbout(mem[b])[in.K] = mem[a]
	case bc.CloseEvent:
		m.events.Close()

	case bc.Remember:
		store.Remember(in.K, mem[b:])
	case bc.Recall:
		args, found := store.Recall(int64(c), &mem[b])
		copy(mem[a:], args)
		m.jumpIf(!found, in)
	case bc.Forget:
		store.Forget(int64(in.K))

	case bc.Trace:
		m.record(m.Program.Traces[in.K])
	case bc.TraceIn:
		m.Trace.Enter()
	case bc.TraceOut:
		m.leaveEntry()
	case bc.Refuse:
		m.refuse(in.K, mem[b])
	case bc.RefuseForbidden:
		m.refuseForbidden(m.event(in))
	case bc.Fault:
		state.Fail("%s", m.Program.Texts[in.K])
	default:
		if nativeOf[in.Op] == nil {
			state.Fail("fuda has no function for the operation '%s'; please report it", in.Op)
		}
		nativeOf[in.Op](m, mem[a:], mem[b], mem[c])
		return m.status == Over && in.Op.Row().Writes() != 0
	}
	return false
}

func (m *Machine) jumpIf(taken bool, in *bc.Instr) {
	if taken {
		m.pc = in.K
	}
}

// event is for an instruction that has event K's arguments at B.
func (m *Machine) event(in *bc.Instr) (event *bc.Event, args []int64) {
	event = &m.Program.Events[in.K]
	return event, m.mem[in.B:][:event.ArgWords]
}

func (m *Machine) accept(replacement int64) {
	host{m}.NoteRun(replacement)
	if m.chain.links > 0 {
		m.chain.note(replacement)
	}
	if m.Ability(replacement).Next {
		m.zones.Delete(m.Holder(replacement))
	}
}

func (m *Machine) record(info *bc.TraceInfo) {
	entry := trace.Entry{Info: info, Args: m.Trace.Capture(&m.State, info.Args), Parts: m.Trace.Capture(&m.State, info.Parts)}
	if info.Replaced {
		entry.Frame, entry.Since = m.events.Frame()
	}
	if info.Audience != 0 {
		entry.HiddenFrom = m.Everyone() &^ uint16(m.mem[info.Audience])
	}
	if entry.ShownTo(m.Everyone()) {
		m.tellScores()
	}
	m.Trace.Add(entry)
	if info.Plural.Words != nil && entry.Parts != nil && len(entry.Parts[info.Subject].Sights) == 1 {
		ref := entry.Parts[info.Subject].Sights[0].Ref
		if m.Mingled(ref) && (m.Position(ref) == 0 || state.IsHeap(m.Place(m.ZoneOf(ref)))) {
			m.Trace.SortLastRow()
		}
	}
}
