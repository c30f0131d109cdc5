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
const (
	oneBits = 16
	one     = 1 << oneBits
)

// luck watches one worker's games.
type luck struct {
	m *vm.Machine
	// turned has, by slot, the position at which a card was last turned up: it is no surprise there again.
	turned []int64
	open   draw
	game   []perCard[surprise] // by seat
}

// draw is one whose cards have yet to go anywhere.
type draw struct {
	cards []drawnCard
	came  []int32 // definitions
	// The set of cards that could have come is counted only once they are drawn: its definitions, and the copies of each.
	from   []int64
	among  []int32
	copies []int32
	seat   int
}

type drawnCard struct {
	ref    int64
	unseen bool // nobody sees its zone
}

// surprise adds up a card's surprises, and their variances.
type surprise struct{ sum, variance int64 }

func newLuck(m *vm.Machine, s *side) luck {
	definitions := len(s.first.code.Definitions)
	open := draw{among: make([]int32, 0, definitions+1), copies: make([]int32, definitions)}
	return luck{m: m, open: open, game: perCards[surprise](s, s.settings.Players)}
}

func (l *luck) begin() {
	clear(l.turned)
	l.open.cards = l.open.cards[:0]
	for seat := range l.game {
		l.game[seat].clear()
	}
}

func isBlind(o *state.Object, turned int64) bool {
	return o.IsCard() && (o.Position() == 0 || o.PlacedByChance() && turned != o.Position())
}

func (l *luck) TurnedUp(cards []int64, zone int64) {
	m := l.m
	if len(l.turned) < m.Slots() {
		l.turned = append(l.turned, make([]int64, m.Slots()-len(l.turned))...)
	}
	fresh, turned := false, l.turned
	for slot := range state.Bits(cards) {
		fresh = fresh || isBlind(m.At(slot), turned[slot])
	}
	if !fresh {
		return
	}
	l.reopen()
	loose := m.Wide(m.Layout().Loose)
	for i, word := range m.Wide(m.Place(zone).Set)[:m.WordsInUse()] {
		for fixed := word &^ loose[i]; fixed != 0; fixed &= fixed - 1 {
			if slot := i<<6 + bits.TrailingZeros64(uint64(fixed)); !isBlind(m.At(slot), turned[slot]) {
				word &^= fixed & -fixed
			}
		}
		l.open.from = append(l.open.from, word)
	}
	for slot := range state.Bits(cards) {
		if o := m.At(slot); isBlind(o, turned[slot]) {
			l.add(o)
			turned[slot] = o.Position()
		}
	}
}

func (l *luck) Picked(card int64, among []int64) {
	o := l.m.At(state.SlotOf(card))
	if !o.IsCard() {
		return
	}
	l.reopen()
	l.open.from = append(l.open.from, among...)
	l.add(o)
}

func (l *luck) reopen() {
	d := &l.open
	d.cards, d.came, d.from, d.seat = d.cards[:0], d.came[:0], d.from[:0], 0
}

// countCandidates takes one word of a set. It runs for each card of a deck at each draw, so it has no branch.
func (l *luck) countCandidates(word int, members int64) {
	d := &l.open
	m, copies, among, n := l.m, d.copies, d.among[:cap(d.among)], len(d.among)
	for ; members != 0; members &= members - 1 {
		definition := m.At(word<<6 + bits.TrailingZeros64(uint64(members))).Original()
		among[n] = definition
		n += int(state.Truth(copies[definition] == 0))
		copies[definition]++
	}
	d.among = d.among[:n]
}

func (l *luck) add(o *state.Object) {
	d := &l.open
	d.cards, d.came = append(d.cards, drawnCard{o.Ref(), l.m.Place(int64(o.Place())).Audience == 0}), append(d.came, o.Original())
}

func (l *luck) Moved() {
	for i := len(l.open.cards) - 1; i >= 0 && i < len(l.open.cards); i-- {
		card := l.open.cards[i]
		if now := l.m.At(state.SlotOf(card.ref)); now.Ref() == state.Next(card.ref) && card.unseen {
			if to := l.m.Place(int64(now.Place())); to.Private {
				l.arrive(i, int(to.Player))
			}
		}
	}
}

func (l *luck) Counted(card int64) {
	slot := state.SlotOf(card)
	if i := slices.IndexFunc(l.open.cards, func(open drawnCard) bool { return state.SlotOf(open.ref) == slot }); i >= 0 {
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
	last := len(d.cards) - 1
	d.seat, d.cards[i], d.cards = seat, d.cards[last], d.cards[:last]
	if last == 0 {
		l.close(d)
	}
}

// close takes the mean and the variance of the hypergeometric distribution.
func (l *luck) close(d *draw) {
	all, drawn, surprises := int64(state.CountBits(d.from)), int64(len(d.came)), &l.game[d.seat-1]
	if all == drawn {
		return
	}
	d.among = d.among[:0]
	for i, word := range d.from {
		l.countCandidates(i, word)
	}
	// The divisions come before the loop. Floats that are only multiplied and divided are the same on every machine.
	mean, spread := one*one*drawn/all, float64(one*drawn*(all-drawn))/float64(all*all*(all-1))
	for _, definition := range d.among {
		s, n := surprises.at(definition), int64(d.copies[definition])
		s.sum -= (mean*n + one/2) >> oneBits
		s.variance += int64(spread * float64(n*(all-n)))
		d.copies[definition] = 0
	}
	for _, definition := range d.came {
		surprises.at(definition).sum += one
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
