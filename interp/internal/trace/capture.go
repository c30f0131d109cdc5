package trace

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// blocks is the unused ends of the blocks from which entries' values are cut. One allocation for each value
// would cost more than the rules do.
type blocks struct {
	values  []state.Value
	members []int64
	sights  []state.Sight
}

// cut takes n items off a block. A new block is as large as the trace so far, within bounds, since many traces are short.
func cut[T any](block *[]T, n, soFar int) []T {
	const least, most = 8, 128
	if len(*block) < n {
		*block = make([]T, max(n, min(max(soFar, least), most)))
	}
	items := (*block)[:n:n]
	*block = (*block)[n:]
	return items
}

func countMembers(s *state.State, operand bc.Operand) (n int) {
	switch {
	case operand.Type.Shape == bc.One:
		return 1
	case !operand.Type.Wide():
		return len(s.Capture(operand.Type, s.Words(operand)).Members)
	}
	for slot := range state.Bits(s.Words(operand)) {
		n += int(state.Truth(s.At(slot).Ref() != 0))
	}
	return n
}

// Capture is [state.State.CaptureAll] for the values of a new entry. A trace that only counts returns none.
func (t *Trace) Capture(s *state.State, operands []bc.Operand) []state.Value {
	if len(operands) == 0 || s.Program.Reference {
		return s.CaptureAll(operands)
	}
	if t.counted != nil {
		for _, operand := range operands {
			t.values += max(1, countMembers(s, operand))
		}
		return nil
	}
	values := cut(&t.blocks.values, len(operands), t.values)
	for i, operand := range operands {
		value, base := &values[i], operand.Type.Base
		if operand.Type.Shape != bc.One || base == bc.Ability || base == bc.Void {
			*value = s.Capture(operand.Type, s.Words(operand))
			continue
		}
		word := s.Word(operand.Addr)
		value.Type, value.Members, value.Sights = operand.Type, cut(&t.blocks.members, 1, t.values), nil
		value.Members[0] = word
		if base == bc.Zone {
			word = state.HostOf(word)
		}
		if base == bc.Object || base == bc.Zone {
			value.Sights = cut(&t.blocks.sights, 1, t.values)
			value.Sights[0] = s.Look(word)
		}
	}
	return values
}
