package vm

import (
	"math"
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// sprint runs the usual case of the usual opcodes, and returns the first instruction that is
// anything else, a fault included. It calls nothing, so its variables stay in registers;
// that is also why it is one function. Go stops inlining into a function past a certain size, which a test watches for.
func (m *Machine) sprint(code instructions, mem operands) *bc.Instr {
	// Stepping at the head of the loop saves each instruction a jump.
	in := code.before(m.pc)
	for {
		switch in = (instructions{in}).at(1); in.Op {
		case bc.Halt, math.MaxUint8: // with both ends of the range, Go checks no bounds
			goto leave
		case bc.CopyTwice:
			*mem.word(in.A) = mem.get(in.B)
			in = next(in)
			fallthrough
		case bc.Copy:
			*mem.word(in.A) = mem.get(in.B)
		case bc.Const:
			*mem.word(in.A) = int64(in.K)
		case bc.Clear:
			for at, end := in.A, in.A+bc.Addr(in.K); at != end; at++ {
				*mem.word(at) = 0
			}
		case bc.Add:
			n := mem.get(in.B) + mem.get(in.C)
			if n != int64(int32(n)) {
				goto leave
			}
			*mem.word(in.A) = n
		case bc.Sub:
			n := mem.get(in.B) - mem.get(in.C)
			if n != int64(int32(n)) {
				goto leave
			}
			*mem.word(in.A) = n
		case bc.Mul:
			n := mem.get(in.B) * mem.get(in.C)
			if n != int64(int32(n)) {
				goto leave
			}
			*mem.word(in.A) = n
		case bc.Div, bc.Mod:
			b, c := mem.get(in.B), mem.get(in.C)
			if uint64(b|(c-1)) >= math.MaxInt32 {
				goto leave
			}
			quotient := int64(uint32(b) / uint32(c))
			if *mem.word(in.A) = quotient; in.Op == bc.Mod {
				*mem.word(in.A) = b - quotient*c
			}
		case bc.Greatest:
			best, first := int64(bc.Least), int64(0)
			for players := uint64(mem.get(in.B)); players != 0; players &= players - 1 {
				player := int64(bits.TrailingZeros64(players))
				greater := (best - m.mem[int64(in.K)+player]) >> 63
				best, first = max(best, m.mem[int64(in.K)+player]), first^(first^player)&greater
			}
			*mem.word(in.A), *mem.word(in.A + 1) = best, first
		case bc.Above:
			above := uint64(0)
			for players := uint64(mem.get(in.B)); players != 0; players &= players - 1 {
				above |= players & -players & uint64((mem.get(in.C)-m.mem[int(in.K)+bits.TrailingZeros64(players)])>>63)
			}
			*mem.word(in.A) = int64(above)
		case bc.PrintedKeep:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			*mem.word(in.A) = m.Program.Definitions[o.Definition()].Printed[in.K]
			in = next(in)
			fallthrough
		case bc.KeepGreater:
			best, member := mem.word(in.A), mem.word(in.A+1)
			greater := (*best - mem.get(in.B)) >> 63
			*best, *member = *best^(*best^mem.get(in.B))&greater, *member^(*member^mem.get(in.C))&greater
		case bc.And:
			*mem.word(in.A) = mem.get(in.B) & mem.get(in.C)
		case bc.Or:
			*mem.word(in.A) = mem.get(in.B) | mem.get(in.C)
		case bc.AndNot:
			*mem.word(in.A) = mem.get(in.B) &^ mem.get(in.C)
		case bc.OrElse:
			first := mem.get(in.B)
			*mem.word(in.A) = first | mem.get(in.C)&^((first|-first)>>63) // Go would branch here
		case bc.LoadAnd:
			if mem.get(in.B) == 0 {
				goto leave
			}
			*mem.word(in.A) = m.mem[int64(in.K)+mem.get(in.B)]
			in = next(in)
			fallthrough
		case bc.AndLookup:
			*mem.word(in.A) = mem.get(in.C) & m.mem[int64(in.K)+mem.get(in.B)]
		case bc.Bit:
			member := mem.get(in.B)
			if uint64(member-1) >= bc.MaxSmallSet {
				goto leave
			}
			*mem.word(in.A) = 1 << (member & 63)
		case bc.AddBit:
			member := mem.get(in.B)
			if uint64(member) > bc.MaxSmallSet {
				goto leave
			}
			*mem.word(in.A) = mem.get(in.C) | 1<<(member&63)&^1
		case bc.Count:
			*mem.word(in.A) = int64(state.ByteSums(uint64(mem.get(in.B))) >> 56)
		case bc.Lookup:
			*mem.word(in.A) = m.mem[int64(in.K)+mem.get(in.B)]
		case bc.Load:
			if mem.get(in.B) == 0 {
				goto leave
			}
			*mem.word(in.A) = m.mem[int64(in.K)+mem.get(in.B)]
		case bc.LoadN:
			if mem.get(in.B) == 0 {
				goto leave
			}
			copyFew(m.mem[in.A:], m.mem[int64(in.K)+mem.get(in.B)*int64(in.C):][:in.C])
		case bc.Store:
			if mem.get(in.B) == 0 {
				goto leave
			}
			m.mem[int64(in.K)+mem.get(in.B)] = mem.get(in.A)
		case bc.NextPlayer:
			player := mem.get(in.B)
			if player == 0 {
				goto leave
			}
			*mem.word(in.A) = state.After(uint64(m.mem[m.layout.Players]), player)

		case bc.OrElseJump:
			first := mem.get(in.B)
			*mem.word(in.A) = first | mem.get(in.C)&^((first|-first)>>63)
			in = next(in)
			fallthrough
		case bc.Jump:
			in = code.before(in.K)
		case bc.JumpZero:
			if mem.get(in.B) == 0 {
				in = code.before(in.K)
			}
		case bc.JumpNonZero:
			if mem.get(in.B) != 0 {
				in = code.before(in.K)
			}
		case bc.JumpEq:
			if mem.get(in.B) == mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpNe:
			if mem.get(in.B) != mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpLt:
			if mem.get(in.B) < mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpLe:
			if mem.get(in.B) <= mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpGt:
			if mem.get(in.B) > mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpGe:
			if mem.get(in.B) >= mem.get(in.C) {
				in = code.before(in.K)
			}
		case bc.JumpApart:
			if mem.get(in.B)&mem.get(in.C) == 0 {
				in = code.before(in.K)
			}
		case bc.JumpMeet:
			if mem.get(in.B)&mem.get(in.C) != 0 {
				in = code.before(in.K)
			}
		case bc.JumpWithin:
			if mem.get(in.B)&^mem.get(in.C) == 0 {
				in = code.before(in.K)
			}
		case bc.JumpBit:
			if uint64(mem.get(in.C))>>uint64(mem.get(in.B))&1 != 0 {
				in = code.before(in.K)
			}
		case bc.JumpNoBit:
			if uint64(mem.get(in.C))>>uint64(mem.get(in.B))&1 == 0 {
				in = code.before(in.K)
			}
		case bc.JumpHas, bc.JumpLacks:
			ref := mem.get(in.B)
			if (m.Has(in.C, state.SlotOf(ref)) && m.Exists(ref)) == (in.Op == bc.JumpHas) {
				in = code.before(in.K)
			}
		case bc.JumpMasked, bc.JumpUnmasked:
			ref := mem.get(in.B)
			if !m.Exists(ref) {
				goto leave
			}
			if m.Has(in.C, state.SlotOf(ref)) == (in.Op == bc.JumpMasked) {
				in = code.before(in.K)
			}
		case bc.JumpKind, bc.JumpOtherKind:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			if m.Program.KindSets[in.C].Has(o.Kind()) == (in.Op == bc.JumpKind) {
				in = code.before(in.K)
			}
		case bc.JumpUntraced:
			if m.Trace == nil {
				in = code.before(in.K)
			}
		case bc.TraceOut:
			if m.Trace != nil {
				goto leave
			}

		case bc.Loop:
			if m.steps -= int(in.Steps); m.steps < 0 {
				goto leave
			}
			in = code.before(in.K)
		case bc.LoopRange:
			if first := mem.word(in.B); *first != mem.get(in.B+1) {
				if m.steps -= int(in.Steps); m.steps < 0 {
					goto leave
				}
				*first++
				in = code.before(in.K)
			}
		case bc.CopyNextBit:
			*mem.word(in.A) = mem.get(in.B)
			in = next(in)
			fallthrough
		case bc.NextBit, bc.LoopBit:
			set := mem.get(in.B)
			*mem.word(in.B), *mem.word(in.A) = set&(set-1), int64(bits.TrailingZeros64(uint64(set)))
			if m.steps -= int(in.Steps); m.steps < 0 {
				goto leave
			}
			if (set == 0) == (in.Op == bc.NextBit) {
				in = code.before(in.K)
			}
		case bc.NextObject, bc.LoopObject:
			ref, time := int64(0), mem.get(in.C)
			if time < 0 {
				goto leave
			}
			for i := bc.Addr(0); ref == 0 && int(i) < m.layout.Width; {
				if word := mem.word(in.B + i); *word == 0 {
					i++
				} else {
					// Given a time, it passes over what has become a new object since.
					if o := m.At(int(i)<<6 + bits.TrailingZeros64(uint64(*word))); time == 0 || o.Since() <= time {
						ref = o.Ref()
					}
					*word &= *word - 1
				}
			}
			if m.steps -= int(in.Steps); m.steps < 0 {
				goto leave
			}
			if *mem.word(in.A) = ref; (ref == 0) == (in.Op == bc.NextObject) {
				in = code.before(in.K)
			}
		case bc.QuadCopyNext:
			copyQuad(mem.quad(in.A), mem.quad(in.B))
			in = next(in)
			fallthrough
		case bc.QuadNext:
			if m.steps -= int(in.Steps); m.steps < 0 {
				goto leave
			}
			rest := mem.quad(in.B)
			if word := firstWord(rest); rest[word] == 0 {
				*mem.word(in.A), in = 0, code.before(in.K)
			} else if *mem.word(in.A) = m.At(takeFirst(rest, word)).Ref(); mem.get(in.A) == 0 {
				in = code.before(code.number(in)) // the slot is free by now, so it takes the next
			}
		case bc.DropLoop:
			m.Writer().Exclude(in.A, state.SlotOf(mem.get(in.B)))
			in = next(in)
			fallthrough
		case bc.QuadLoop:
			if m.steps -= int(in.Steps); m.steps < 0 {
				goto leave
			}
			rest := mem.quad(in.B)
			if word := firstWord(rest); rest[word] == 0 {
				*mem.word(in.A) = 0
			} else if *mem.word(in.A) = m.At(takeFirst(rest, word)).Ref(); mem.get(in.A) != 0 {
				in = code.before(in.K)
			} else {
				in = code.before(code.number(in))
			}
		case bc.Append:
			size := mem.get(in.A)
			if uint64(size) >= uint64(m.layout.ListSize) {
				goto leave
			}
			*mem.word(in.A), m.mem[int64(in.A)+1+size] = size+1, mem.get(in.B)
		case bc.Item:
			if number := mem.get(in.C); number < 1 || number > mem.get(in.B) {
				goto leave
			}
			*mem.word(in.A) = m.mem[int64(in.B)+mem.get(in.C)]
		case bc.Entry:
			*mem.word(in.A) = m.Program.Tables[in.K][mem.get(in.B)]
		case bc.CopyList:
			if size := mem.get(in.B); uint64(size) >= uint64(in.K) || in.A > in.B && int64(in.A-in.B) <= size {
				goto leave
			}
			copyFew(m.mem[in.A:], m.mem[in.B:][:mem.get(in.B)+1])
		case bc.NextItem:
			if done := mem.get(in.C); done < mem.get(in.B) {
				*mem.word(in.A), *mem.word(in.C) = m.mem[int64(in.B)+1+done], done+1
			} else {
				in = code.before(in.K)
			}

		case bc.QuadAnd:
			andQuad(mem.quad(in.A), mem.quad(in.B), mem.quad(in.C))
		case bc.QuadOr:
			orQuad(mem.quad(in.A), mem.quad(in.B), mem.quad(in.C))
		case bc.QuadAndNot:
			andNotQuad(mem.quad(in.A), mem.quad(in.B), mem.quad(in.C))
		case bc.QuadCopy:
			copyQuad(mem.quad(in.A), mem.quad(in.B))
		case bc.QuadLoad, bc.QuadLookup:
			index := mem.get(in.B)
			if index == 0 && in.Op == bc.QuadLoad {
				goto leave
			}
			copyQuad(mem.quad(in.A), m.quadAt(int64(in.K)+4*index))
		case bc.QuadFork:
			b := mem.quad(in.B)
			copyQuad(mem.quad(in.A), b)
			copyQuad(mem.quad(in.C), b)
		case bc.QuadAndLoad, bc.QuadAndLookup:
			index := mem.get(in.B)
			if index == 0 && in.Op == bc.QuadAndLoad {
				goto leave
			}
			andQuad(mem.quad(in.A), m.quadAt(int64(in.K)+4*index), mem.quad(in.C))
		case bc.QuadOrLoad:
			index := mem.get(in.B)
			if index == 0 {
				goto leave
			}
			orQuad(mem.quad(in.A), m.quadAt(int64(in.K)+4*index), mem.quad(in.C))
		case bc.QuadAndAnd:
			a, b, c, k := mem.quad(in.A), mem.quad(in.B), mem.quad(in.C), m.quadAt(int64(in.K))
			a[0] = b[0] & c[0] & k[0]
			a[1] = b[1] & c[1] & k[1]
			a[2] = b[2] & c[2] & k[2]
			a[3] = b[3] & c[3] & k[3]
		case bc.QuadAndAndNot:
			a, b, c, k := mem.quad(in.A), mem.quad(in.B), mem.quad(in.C), m.quadAt(int64(in.K))
			a[0] = b[0] & c[0] &^ k[0]
			a[1] = b[1] & c[1] &^ k[1]
			a[2] = b[2] & c[2] &^ k[2]
			a[3] = b[3] & c[3] &^ k[3]
		case bc.QuadAndTest:
			andQuad(mem.quad(in.A), mem.quad(in.B), mem.quad(in.C))
			if isEmpty(mem.quad(in.A)) {
				in = code.before(in.K)
			}
		case bc.QuadLoadCount:
			if mem.get(in.B) == 0 {
				goto leave
			}
			copyQuad(mem.quad(in.A), m.quadAt(int64(in.K)+4*mem.get(in.B)))
			in = next(in)
			fallthrough
		case bc.QuadCount:
			size := uint64(0)
			for _, word := range mem.quad(in.B) {
				if word != 0 {
					size += state.ByteSums(uint64(word)) >> 56
				}
			}
			*mem.word(in.A) = int64(size)
		case bc.QuadLoadOnly:
			if mem.get(in.B) == 0 {
				goto leave
			}
			copyQuad(mem.quad(in.A), m.quadAt(int64(in.K)+4*mem.get(in.B)))
			in = next(in)
			fallthrough
		case bc.QuadOnly:
			b := mem.quad(in.B)
			all := b[0] | b[1] | b[2] | b[3]
			if all == 0 || all&(all-1) != 0 || state.Truth(b[0] != 0)+state.Truth(b[1] != 0)+state.Truth(b[2] != 0)+state.Truth(b[3] != 0) != 1 {
				goto leave
			}
			word := state.Truth(b[1] != 0) + 2*state.Truth(b[2] != 0) + 3*state.Truth(b[3] != 0)
			*mem.word(in.A) = m.At(int(word)<<6 + bits.TrailingZeros64(uint64(all))).Ref()
		case bc.Contents:
			place := m.Place(mem.get(in.B))
			if place.PerCard || m.layout.Width != 4 {
				goto leave
			}
			copyQuad(mem.quad(in.A), m.quadAt(int64(place.Set)))
		case bc.QuadJumpEmpty:
			if isEmpty(mem.quad(in.B)) {
				in = code.before(in.K)
			}
		case bc.QuadJumpAny:
			if !isEmpty(mem.quad(in.B)) {
				in = code.before(in.K)
			}
		case bc.QuadJumpApart, bc.QuadJumpMeet:
			if areApart(mem.quad(in.B), mem.quad(in.C)) == (in.Op == bc.QuadJumpApart) {
				in = code.before(in.K)
			}

		case bc.Printed:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			*mem.word(in.A) = m.Program.Definitions[o.Definition()].Printed[in.K]
		case bc.DefinitionOf:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			*mem.word(in.A) = int64(o.Definition())
		case bc.Field:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			*mem.word(in.A) = m.Variable(o, in.K)
		case bc.FieldN:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			for i := range in.C {
				*mem.word(in.A + i) = m.Variable(o, in.K+int32(i))
			}
		case bc.SetField:
			o := m.Current(mem.get(in.B))
			if o == nil || in.C != 1 || !m.Writer().SetVariable(o, in.K, mem.get(in.A)) {
				goto leave
			}
		case bc.Derived:
			ref := mem.get(in.B)
			o := m.Current(ref)
			stat := &m.Program.Derived[in.K]
			if o == nil || in.C != 1 || stat.Formulas || m.Stale() {
				goto leave
			}
			if m.Has(m.layout.Changed, state.SlotOf(ref)) {
				*mem.word(in.A) = m.Variable(o, stat.Row)
			} else {
				*mem.word(in.A) = m.Program.Definitions[o.Definition()].Printed[stat.Printed]
			}
		case bc.Follow:
			*mem.word(in.A) = m.Follow(mem.get(in.B))
		case bc.Link:
			o := m.Current(mem.get(in.B))
			if o == nil {
				goto leave
			}
			*mem.word(in.A) = o.Link()
		case bc.Single:
			if m.layout.Width != 4 {
				goto leave
			}
			ref, a := mem.get(in.B), mem.quad(in.A)
			a[0], a[1], a[2], a[3] = 0, 0, 0, 0
			a[ref>>6&3] = state.Truth(m.Exists(ref)) << (ref & 63)
		case bc.Prune:
			if in.K == bc.PruneSinceMade {
				goto leave
			}
			for i, time := bc.Addr(0), mem.get(in.B); int(i) < m.WordsInUse(); i++ {
				for word := uint64(mem.get(in.A + i)); word != 0; word &= word - 1 {
					if !m.At(int(i)<<6+bits.TrailingZeros64(word)).Stayed(time, in.K != 0) {
						*mem.word(in.A + i) &^= int64(word & -word)
					}
				}
			}
		case bc.Flag:
			ref := mem.get(in.B)
			if !m.Exists(ref) {
				goto leave
			}
			*mem.word(in.A) = state.Truth(m.Has(m.Program.Flags[in.K].Set, state.SlotOf(ref)))
		case bc.Exists:
			*mem.word(in.A) = state.Truth(m.Exists(mem.get(in.B)))
		case bc.Controller:
			o := m.Current(mem.get(in.B))
			if o == nil || m.Program.ControlDerived && m.Stale() {
				goto leave
			}
			*mem.word(in.A) = int64(o.Controller())
		case bc.ZoneSlotOf:
			o := m.Current(mem.get(in.B))
			if o == nil || m.Program.Places[o.Place()].PerCard {
				goto leave
			}
			*mem.word(in.A) = int64(o.Place())
			in = next(in)
			fallthrough
		case bc.ZoneSlot:
			place := m.Place(mem.get(in.B))
			*mem.word(in.A) = int64(place.Slot) * state.Truth(m.Program.Zones[place.Zone].Index == in.K)
		case bc.ZoneOf:
			o := m.Current(mem.get(in.B))
			if o == nil || m.Program.Places[o.Place()].PerCard {
				goto leave
			}
			*mem.word(in.A) = int64(o.Place())
		case bc.PlaceOf:
			zone, holder, slot := &m.Program.Zones[in.K], mem.get(in.B), mem.get(in.C)
			if zone.Per == bc.Shared {
				holder = 1
			}
			if zone.Per == bc.PerCard || holder == 0 || zone.Index != 0 && slot == 0 {
				goto leave
			}
			*mem.word(in.A) = int64(zone.First) + max(slot-1, 0) + (holder-1)*int64(zone.Slots)
		case bc.Drop:
			m.Writer().Exclude(in.A, state.SlotOf(mem.get(in.B)))
		case bc.Keep:
			m.Writer().Include(in.A, state.SlotOf(mem.get(in.B)))
		case bc.Refresh:
			if m.Stale() {
				goto leave
			}
		case bc.CountPlayed:
			if ref := mem.get(in.B); in.K == 0 || !m.Has(m.layout.InPlay, state.SlotOf(ref)) {
				if o := m.Current(ref); o != nil {
					m.Writer().CountPlayed(o)
				}
			}

		case bc.CopyCall:
			*mem.word(in.A) = mem.get(in.B)
			in = next(in)
			fallthrough
		case bc.Call:
			f, depth := &m.Program.Funcs[in.K], len(m.frames)
			if mem.get(f.Busy) != 0 || m.steps < f.Steps || depth >= min(cap(m.frames), MaxCallDepth) {
				goto leave
			}
			for i := range bc.Addr(f.Args) {
				*mem.word(f.Base + i) = mem.get(in.B + i)
			}
			*mem.word(f.Busy), m.steps = 1, m.steps-f.Steps
			m.frames = m.frames[:depth+1] // alone, so that Go writes only the length
			m.frames[depth] = frame{code.number(in) + 1, bc.FuncID(in.K), in.A, 0}
			in = code.before(m.code.Entries[in.K])
		case bc.Return:
			top := &m.frames[len(m.frames)-1]
			f := &m.Program.Funcs[top.fn]
			if mem.get(f.Busy) != 1 || f.Result > 1 && (f.Result != 4 || top.resume == 0) {
				goto leave
			}
			if m.returned[0] = mem.get(in.B); top.result != 0 && f.Result == 4 {
				copyQuad(mem.quad(top.result), mem.quad(in.B))
			} else if top.result != 0 && f.Result != 0 {
				*mem.word(top.result) = mem.get(in.B)
			}
			*mem.word(f.Busy) = 0
			m.frames = m.frames[:len(m.frames)-1]
			if top.resume == 0 {
				in = code.at(0)
				goto leave
			}
			in = code.before(top.resume)
		default:
			goto leave
		}
	}
leave:
	m.pc = code.number(in) + 1
	return in
}
