package sim

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// What a card on sale is worth cannot be read off who took it, since players pick. So it is tried out: a game is
// played again on its seed, with one seat barred from the card, or made to take it. The two games are one up to
// the first choice that differs, and a pair counts only if there is one.
//
// The deal's number alone says which cards are tried. To pick among those that the seat went on to take would
// favour the games that it won.

// forcedCopies is how many a seat is made to take, at its first chances.
const forcedCopies = 3

// restriction binds one seat in a game. The zero value binds nobody.
type restriction struct {
	seat           int // from 1
	barred, forced int32
	left           int // the copies still to force
}

// sale is what one seat did about one card in a game.
type sale struct {
	offers, taken int
	// declined says that it let one of the first chances pass.
	declined bool
	seenAt   int // the decision of the last offer, from 1
}

// market is what a side's first games have shown of cards on sale.
type market struct {
	exists bool
	// A card is barred in one deal of so many, and forced in one of so many; 0 is never.
	barOneIn, forceOneIn int
}

// findMarket sets the rates so that a game is played about `trials` more times. Two in three bar a card.
func (s *side) findMarket(p *player, trials int) market {
	const deals, decisions = 4, 2000
	offered, taken, exists := 0, 0, false
	for deal := range deals {
		p.rooms.play(0, func(start *vm.Machine) error { // a game that fails has still shown its market
			if err := p.open(start, deal); err != nil {
				return err
			}
			_, err := p.playStepwise(0, decisions)
			return err
		})
		for _, sales := range p.sales {
			for definition, sale := range sales.all() {
				exists = true
				if s.mayTry(definition) {
					offered, taken = offered+1, taken+min(sale.taken, 1)
				}
			}
		}
	}
	oneIn := func(cards, thirds int) int {
		budget := thirds * trials * s.settings.rotations() * deals * s.settings.Players
		return max((3*cards+budget/2)/budget, 1)
	}
	if !exists || trials == 0 {
		return market{exists: exists}
	}
	return market{true, oneIn(taken, 2), oneIn(offered, 1)}
}

// noteSales comes before a choice is made. It returns the option to take, which a restriction may change.
func (p *player) noteSales(option, decision int) int {
	m, seat := &p.game, p.game.Decision().Player
	sales, chosen, r := &p.sales[seat-1], int32(-1), &p.restriction
	for ware := range m.Wares() {
		if chosen < 0 {
			chosen = m.OnSale(m.Option(option))
		}
		sale := sales.at(ware)
		if sale.seenAt == decision {
			continue
		}
		sale.seenAt, sale.offers = decision, sale.offers+1
		if ware == chosen {
			sale.taken++
		} else if sale.offers <= forcedCopies {
			sale.declined = true
		}
		if r.seat == seat && r.forced == ware && r.left > 0 {
			r.left--
			for n := 0; m.OnSale(m.Option(option)) != ware; n++ {
				option = n
			}
		}
	}
	return option
}

// tryCards comes after a game has been counted, and overwrites it.
func (p *player) tryCards(deal, rotation int) {
	if p.market.barOneIn == 0 || !isExamined(deal) {
		return
	}
	winners := p.game.Winners()
	p.trials = p.trials[:0]
	for seat := 1; seat <= len(p.sales); seat++ {
		for card, sale := range p.sales[seat-1].all() {
			if sale.taken > 0 && p.isTried(deal, rotation, seat, card, p.market.barOneIn) {
				p.trials = append(p.trials, restriction{seat: seat, barred: card})
			}
			if sale.declined && p.isTried(deal, rotation, seat, card, p.market.forceOneIn) {
				p.trials = append(p.trials, restriction{seat: seat, forced: card, left: forcedCopies})
			}
		}
	}
	for _, trial := range p.trials {
		err := p.rooms.play(rotation, func(start *vm.Machine) error {
			p.restriction = trial
			_, err := p.playFrom(start, deal, rotation)
			return err
		})
		p.restriction = restriction{}
		if err != nil {
			continue
		}
		gain := int(winners>>trial.seat&1 - p.game.Winners()>>trial.seat&1)
		counts := p.cards[p.deckAt(trial.seat-1, rotation)].at(max(trial.barred, trial.forced))
		if trial.barred != 0 {
			counts.barred.count(gain)
		} else {
			counts.forced.count(-gain)
		}
	}
}

// isTried takes each seat of each rotation in turn, and at most one in a deal.
func (p *player) isTried(deal, rotation, seat int, card int32, oneIn int) bool {
	n, players := deal+int(card), p.settings.Players
	return n%oneIn == 0 && n/oneIn%(players*p.settings.rotations()) == rotation*players+seat-1 && p.mayTry(card)
}

func (s *side) mayTry(card int32) bool {
	return s.tried == nil || slices.Contains(s.tried, s.first.code.Definitions[card].Name.Text)
}

func (t *Trials) count(gain int) {
	t.Pairs++
	if gain > 0 {
		t.Better++
	} else if gain < 0 {
		t.Worse++
	}
}

func (t *Trials) add(other Trials) {
	t.Pairs, t.Better, t.Worse = t.Pairs+other.Pairs, t.Better+other.Better, t.Worse+other.Worse
}
