package sim

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A win rate when drawn misleads, since winners draw more and copies come together. So each draw is taken as
// an experiment that chance has run. A card's surprise is 1 if it came, or 0, less the chance that it would.
// Whatever led to the draw, that has a mean of 0; so it goes with winning only if the card makes a difference.
//
// A draw is cards that a rule turns up from a shuffled zone, or picks at random, and that then all go to one
// seat as drawn. Where a player picks among cards that are turned up, it is no experiment.

// one is a surprise of 1. Sums are integers, so that neither goroutines nor shards change them.
const one = 1 << 16

// luck watches one worker's games.
type luck struct {
	m *vm.Machine
	// turned has, by slot, the position at which a card was last turned up: it is no surprise there again.
	turned []int64
	open   draw
	copies sparse[copiesInDraw] // storage for one draw
	game   []sparse[surprise]   // by seat
}

// draw is one whose cards have yet to go anywhere.
type draw struct {
	cards []int64
	// among and came have the definitions of the cards that could have come, and of those that did.
	among, came []int32
	seat        int
}

// copiesInDraw counts a definition's cards in a draw.
type copiesInDraw struct{ among, came int64 }

// surprise adds up a card's surprises, and their variances.
type surprise struct{ sum, variance int64 }

// sparse has a value for each definition, and costs only those that are used.
type sparse[T any] struct {
	index  []int32 // from 1
	keys   []int32
	values []T
}

func (s *sparse[T]) at(definition int32) *T {
	if int(definition) >= len(s.index) || s.index[definition] == 0 {
		s.add(definition)
	}
	return &s.values[s.index[definition]-1]
}

func (s *sparse[T]) add(definition int32) {
	var zero T
	s.index = append(s.index, make([]int32, max(int(definition)+1-len(s.index), 0))...)
	s.keys, s.values = append(s.keys, definition), append(s.values, zero)
	s.index[definition] = int32(len(s.keys))
}

func (s *sparse[T]) clear() {
	for _, key := range s.keys {
		s.index[key] = 0
	}
	s.keys, s.values = s.keys[:0], s.values[:0]
}

func (l *luck) begin() {
	clear(l.turned)
	l.open.cards = l.open.cards[:0]
	for seat := range l.game {
		l.game[seat].clear()
	}
}

func (l *luck) isBlind(slot int) bool {
	o := l.m.At(slot)
	return o.IsCard() && o.PlacedByChance() && (o.Position() == 0 || l.turned[slot] != o.Position())
}

func (l *luck) TurnedUp(cards []int64, zone int64) {
	l.turned = append(l.turned, make([]int64, max(l.m.Slots()-len(l.turned), 0))...)
	fresh := false
	for slot := range state.Bits(cards) {
		fresh = fresh || l.isBlind(slot)
	}
	if !fresh {
		return
	}
	d := l.reopen()
	for i, word := range l.m.Wide(l.m.Place(zone).Set) {
		for ; word != 0; word &= word - 1 {
			if slot := i<<6 + bits.TrailingZeros64(uint64(word)); l.isBlind(slot) {
				d.among = append(d.among, l.m.At(slot).Original())
			}
		}
	}
	for slot := range state.Bits(cards) {
		if o := l.m.At(slot); l.isBlind(slot) {
			d.cards, d.came, l.turned[slot] = append(d.cards, o.Ref()), append(d.came, o.Original()), o.Position()
		}
	}
}

func (l *luck) Picked(card int64, among []int64) {
	o := l.m.At(state.SlotOf(card))
	if !o.IsCard() {
		return
	}
	d := l.reopen()
	for slot := range state.Bits(among) {
		d.among = append(d.among, l.m.At(slot).Original())
	}
	d.cards, d.came = append(d.cards, card), append(d.came, o.Original())
}

func (l *luck) reopen() *draw {
	d := &l.open
	*d = draw{cards: d.cards[:0], among: d.among[:0], came: d.came[:0]}
	return d
}

func (l *luck) Moved() {
	for i := len(l.open.cards) - 1; i >= 0 && i < len(l.open.cards); i-- {
		card := l.open.cards[i]
		if now := l.m.At(state.SlotOf(card)); now.Ref() == state.Next(card) {
			to, from := l.m.Place(int64(now.Place())), l.m.Place(int64(l.m.Facts(card).Place()))
			if to.Private && from.Audience == 0 {
				l.arrive(i, int(to.Player))
			}
		}
	}
}

func (l *luck) Counted(card int64) {
	slot := state.SlotOf(card)
	if i := slices.IndexFunc(l.open.cards, func(open int64) bool { return state.SlotOf(open) == slot }); i >= 0 {
		l.arrive(i, int(l.m.At(slot).Controller()))
	}
}

// arrive says that a seat has drawn one card of the open draw.
func (l *luck) arrive(i, seat int) {
	d := &l.open
	if seat == 0 || d.seat != 0 && d.seat != seat {
		d.cards = d.cards[:0]
		return
	}
	if d.seat, d.cards = seat, slices.Delete(d.cards, i, i+1); len(d.cards) == 0 {
		l.close(d)
	}
}

// close takes the mean and the variance of the hypergeometric distribution.
func (l *luck) close(d *draw) {
	all, drawn := int64(len(d.among)), int64(len(d.came))
	if all == drawn {
		return
	}
	l.copies.clear()
	for _, definition := range d.among {
		l.copies.at(definition).among++
	}
	for _, definition := range d.came {
		l.copies.at(definition).came++
	}
	// With 16 more bits, so that no division is left in the loop.
	mean, spread := one*one*drawn/all, one*one*drawn*(all-drawn)/(all*(all-1))
	for i, count := range l.copies.values {
		s := l.game[d.seat-1].at(l.copies.keys[i])
		s.sum += one*count.came - (mean*count.among+one/2)/one
		s.variance += spread * count.among * (all - count.among) / all / one
	}
}

// luckInDeal is what a deal's games say of one card in one deck.
type luckInDeal struct{ all, inWins surprise }

// luckSums adds up deals, which are independent where the games of one are not.
type luckSums struct {
	deals                  int64
	all, inWins            surprise
	allAll, allWin, winWin wide
}

func (s *luckSums) add(deal luckInDeal) {
	s.deals++
	s.all.add(deal.all)
	s.inWins.add(deal.inWins)
	s.allAll.addProduct(deal.all.sum, deal.all.sum)
	s.allWin.addProduct(deal.all.sum, deal.inWins.sum)
	s.winWin.addProduct(deal.inWins.sum, deal.inWins.sum)
}

func (s *surprise) add(other surprise) {
	s.sum, s.variance = s.sum+other.sum, s.variance+other.variance
}

const luckIntegers = 8

// String is as Card.Luck has it.
func (s *luckSums) String() string {
	if s.deals == 0 {
		return ""
	}
	return fmt.Sprint(s.deals, s.all.sum, s.inWins.sum, s.all.variance, s.inWins.variance, s.allAll.big(), s.allWin.big(), s.winWin.big())
}
