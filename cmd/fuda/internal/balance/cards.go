package balance

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fuda/fuda/interp/sim"
)

// A drawn card's lift is against the deck's other cards, so 0 is usual. A chosen card's is against doing without,
// and to take something is mostly better than not; so it is held against the market's usual lift.

const (
	// mostSuspects is how many cards are named for each fault, and mostMends for how many a number is sought.
	mostSuspects, mostMends = 5, 3
	// leastLift is the least gap that is worth a designer's time.
	leastLift = 0.03
	// A card is not taken if seats take it so many times less often than the usual card, when they can.
	// Half as often is enough, if a seat that is made to take it loses by that.
	seldom, fewestOffers = 8, 50
)

// usual is what a middling card of the market does, and how often a middling one that is drawn is played.
type usual struct{ lift, taken, played float64 }

type suspect struct {
	sim.Card
	fault string
	usual usual
	// rank counts the worse cards with its fault.
	rank      int
	manyDecks bool
}

func takenRate(card sim.Card) float64 { return float64(card.Taken) / float64(max(card.Offered, 1)) }

func playedRate(card sim.Card) float64 { return float64(card.Played) / float64(max(card.Drawn, 1)) }

func (u usual) shuns(card sim.Card) bool {
	hurts := card.ForcedLift != nil && card.ForcedLift.BeyondNoise && card.ForcedLift.Mean <= -leastLift
	return card.Offered >= fewestOffers && (takenRate(card)*seldom < u.taken || hurts && takenRate(card)*2 < u.taken)
}

// isDead reports whether a card is drawn, hardly ever played, and surely worse than another would have been.
func (u usual) isDead(card sim.Card) bool {
	g := u.gapOf(card)
	return card.Offered == 0 && card.Drawn >= fewestOffers && playedRate(card)*seldom < u.played && g.size < 0 && g.isReal()
}

func (u usual) gapOf(card sim.Card) gap {
	if card.Lift == nil {
		return gap{reach: 1}
	}
	g := gap{card.Lift.Mean, (card.Lift.High - card.Lift.Low) / 2}
	if card.Lift.By == sim.ByChoice {
		g.size -= u.lift
	}
	return g
}

func usualIn(cards []sim.Card) usual {
	var lifts, rates, plays []float64
	for _, card := range cards {
		if card.Lift != nil && card.Lift.By == sim.ByChoice {
			lifts = append(lifts, card.Lift.Mean)
		} else if card.Offered > 0 {
			lifts = append(lifts, 0) // to be barred from what one never takes costs nothing
		}
		if card.Taken > 0 {
			rates = append(rates, takenRate(card))
		}
		if card.Drawn > 0 {
			plays = append(plays, playedRate(card))
		}
	}
	return usual{max(median(lifts), 0), median(rates), median(plays)}
}

// suspectsIn lists the cards that are too good, then the too poor, then those not taken; the worst first.
func suspectsIn(main sim.Result) (suspects []suspect) {
	u, byFault := usualIn(main.Cards), map[string][]suspect{}
	for _, card := range main.Cards {
		s, g := suspect{Card: card, usual: u, manyDecks: len(main.Decks) > 1}, u.gapOf(card)
		switch marked := card.Lift != nil && card.Lift.BeyondNoise; {
		case u.shuns(card):
			s.fault = notTaken
		case marked && g.isReal() && g.size >= leastLift:
			s.fault = tooGood
		case marked && card.Lift.Mean <= -leastLift, u.isDead(card):
			s.fault = tooPoor
		}
		byFault[s.fault] = append(byFault[s.fault], s)
	}
	for _, fault := range []string{tooGood, tooPoor, notTaken} {
		found := byFault[fault]
		slices.SortStableFunc(found, func(a, b suspect) int { return cmp.Compare(b.severity(), a.severity()) })
		named := map[string]bool{} // a card that is in several decks is named where it is worst
		found = slices.DeleteFunc(found, func(s suspect) (again bool) {
			again, named[s.Name] = named[s.Name], true
			return again
		})
		if fault != notTaken {
			found = found[:min(len(found), mostSuspects)]
		}
		for rank, s := range found {
			s.rank = rank
			suspects = append(suspects, s)
		}
	}
	return suspects
}

func (s suspect) severity() float64 {
	g := s.usual.gapOf(s.Card)
	switch s.fault {
	case tooGood:
		return g.size - g.reach
	case tooPoor:
		if s.usual.isDead(s.Card) {
			return 1 - g.size
		}
		return -g.size - g.reach
	}
	if forced := s.ForcedLift; forced != nil && forced.BeyondNoise {
		return -forced.Mean
	}
	return -takenRate(s.Card)
}

// in finds the same card in another batch, or gives one that nothing is known of.
func (s suspect) in(result sim.Result) sim.Card {
	i := slices.IndexFunc(result.Cards, func(c sim.Card) bool { return c.Name == s.Name && c.Deck == s.Deck })
	if i < 0 {
		return sim.Card{}
	}
	return result.Cards[i]
}

// figure is what shows the fault, in some batch.
func (s suspect) figure(card sim.Card) string {
	switch {
	case s.fault == notTaken || card.Lift == nil && card.Offered > 0:
		return fmt.Sprintf("%.2f copies are taken in a game that offers it", takenRate(card))
	case card.Lift == nil:
		return "its lift was not put to the test"
	}
	return fmt.Sprintf("its lift is %+.1f points (±%.1f)", 100*card.Lift.Mean, 50*(card.Lift.High-card.Lift.Low))
}

func (s *study) judgeCard(suspect *suspect, again sim.Result) (err error) {
	name, g, second := suspect.Name, suspect.usual.gapOf(suspect.Card), suspect.in(again)
	if suspect.manyDecks {
		name += ", in " + suspect.Deck + ","
	}
	f := Finding{Topic: suspect.fault, Card: suspect.Name, Problem: true, Sure: g.sureness()}
	f.Second = g.agreement(suspect.usual.gapOf(second), suspect.figure(second))
	switch lift := suspect.Lift; {
	case suspect.fault == notTaken:
		often := "seldom"
		if takenRate(suspect.Card)*seldom < suspect.usual.taken {
			often = "hardly ever"
		}
		f.Text = fmt.Sprintf("%s is %s taken: %s, against %.2f of a usual card. "+
			"It may be too poor, or good only with others in a way that the bots have not found.",
			name, often, suspect.figure(suspect.Card), suspect.usual.taken)
		f.Sure, f.Second = "sure", "A second bot disagrees, so this depends on who plays: "
		if takenRate(second)*2 < usualIn(again.Cards).taken {
			f.Second = "A second bot agrees: "
		}
		f.Second += suspect.figure(second) + "."
	case lift.By == sim.ByChoice:
		f.Text = fmt.Sprintf("%s is %s: being allowed to take it changes the chance to win by %+.1f points (±%.1f), "+
			"against %+.1f for a usual card.", name, suspect.fault, 100*lift.Mean, 100*g.reach, 100*suspect.usual.lift)
	default:
		f.Text = fmt.Sprintf("%s is %s: drawing it in place of another card changes the chance to win by %+.1f points (±%.1f).",
			name, suspect.fault, 100*lift.Mean, 100*g.reach)
	}
	if suspect.usual.isDead(suspect.Card) {
		f.Text += " It is hardly ever played."
	}
	if suspect.rank < mostMends {
		f.Mend, err = s.mend(suspect)
	}
	s.find(&f)
	return err
}
