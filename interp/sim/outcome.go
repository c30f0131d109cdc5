package sim

import (
	"math/bits"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// outcome is all that is counted of a game that has finished. Seats count from 0.
type outcome struct {
	length           int
	winners          int64
	lostByAll        bool
	ending           vm.Ending
	measures, scores []int64
	uses             []use // by seat
	surprises        []seatsSurprise
}

// use says whether a seat has drawn one card, and whether it has played it: 1 or 0.
type use struct {
	card                int32
	seat, drawn, played uint8
}

type seatsSurprise struct {
	card, seat int32
	surprise
}

func (o *outcome) won(seat int) int64 { return o.winners >> (seat + 1) & 1 }

// measure is apart from read, since it can fail.
func (o *outcome) measure(m *vm.Machine) error {
	o.measures = o.measures[:0]
	for i := range m.Program.Measures {
		value, err := m.Eval(m.Program.Measures[i].Func)
		if err != nil {
			return err
		}
		o.measures = append(o.measures, value[0])
	}
	return nil
}

// read takes the surprises by seat.
func (o *outcome) read(m *vm.Machine, length int, surprises []perCard[surprise]) {
	m.Writer().CreditUsage()
	o.length, o.winners, o.lostByAll, o.ending = length, m.Winners(), m.LostByAll(), m.Ending()
	o.scores, o.uses, o.surprises = o.scores[:0], o.uses[:0], o.surprises[:0]
	for seat := range surprises {
		o.scores, o.uses = append(o.scores, m.Score(seat+1)), appendUses(o.uses, m, seat)
		for card, s := range surprises[seat].all() {
			o.surprises = append(o.surprises, seatsSurprise{card, int32(seat), *s})
		}
	}
}

func appendUses(uses []use, m *vm.Machine, seat int) []use {
	allPlayed := m.Played(seat + 1)
	for i, drawn := range m.Drawn(seat + 1) {
		played := allPlayed[i]
		for used := uint64(drawn | played); used != 0; used &= used - 1 {
			bit := bits.TrailingZeros64(used) & 63
			uses = append(uses, use{m.At(i<<6 + bit).Original(), uint8(seat), uint8(drawn >> bit & 1), uint8(played >> bit & 1)})
		}
	}
	return uses
}

func (o *outcome) clone() outcome {
	twin := *o
	twin.measures, twin.scores = slices.Clone(o.measures), slices.Clone(o.scores)
	twin.uses, twin.surprises = slices.Clone(o.uses), slices.Clone(o.surprises)
	return twin
}
