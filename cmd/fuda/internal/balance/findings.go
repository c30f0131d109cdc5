package balance

import (
	"fmt"
	"math"
	"slices"

	"github.com/fuda/fuda/interp/sim"
)

// Finding is one answer, in plain words.
type Finding struct {
	Topic string `json:"topic"`
	// Card is set for a finding about one.
	Card string `json:"card,omitempty"`
	Text string `json:"text"`
	// Problem says that a designer may want to change something.
	Problem bool `json:"problem"`
	// Sure says how far chance could explain it, and Second what the second bot has found.
	Sure   string `json:"sure"`
	Second string `json:"second,omitempty"`
	Mend   *Mend  `json:"mend,omitempty"`
}

const (
	aboutSeats, aboutDecks, aboutCards = "seats", "decks", "cards"
	aboutLead, aboutSkill              = "early lead", "skill"
	tooGood, tooPoor, notTaken         = "too good", "too poor", "not taken"
)

// noticeable is the least gap in win rates that is called a problem.
const noticeable = 0.03

// gap is how far a figure lies from where it would be if nothing mattered, with half its 95% interval.
type gap struct{ size, reach float64 }

func (g gap) isReal() bool { return math.Abs(g.size) > g.reach }

func (g gap) sureness() string {
	switch errors := 1.96 * math.Abs(g.size) / g.reach; {
	case errors >= 3.3:
		return "sure"
	case g.isReal():
		return "likely"
	}
	return "within noise"
}

// agreement says what a second look makes of a gap.
func (g gap) agreement(again gap, figure string) string {
	apart := gap{g.size - again.size, math.Hypot(g.reach, again.reach)}
	switch {
	case g.isReal() && again.isReal() && g.size*again.size > 0, !g.isReal() && !again.isReal():
		return "A second bot agrees: " + figure + "."
	case apart.isReal():
		return "A second bot disagrees, so this depends on who plays: " + figure + "."
	}
	return "A second bot cannot tell: " + figure + "."
}

func percent(rate float64) string { return fmt.Sprintf("%.0f%%", 100*rate) }

func withInterval(e sim.Estimate) string {
	return fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100*e.Mean, 100*e.Low, 100*e.High)
}

func seatFinding(main, again sim.Result) *Finding {
	groups := func(r sim.Result) (seats []sim.Group) {
		for i, seat := range r.Seats {
			seats = append(seats, sim.Group{Name: fmt.Sprint("p", i+1), WinRate: seat.WinRate})
		}
		return seats
	}
	return bestOf(aboutSeats, "The seat", groups(main), groups(again))
}

func deckFinding(main, again sim.Result) *Finding {
	return bestOf(aboutDecks, "The deck", main.Decks, again.Decks)
}

// bestOf is nil unless there are several to compare.
func bestOf(topic, what string, groups, again []sim.Group) *Finding {
	if len(groups) < 2 {
		return nil
	}
	best := 0
	for i, group := range groups {
		if group.WinRate.Mean > groups[best].WinRate.Mean {
			best = i
		}
	}
	lead := func(groups []sim.Group) (g gap, even float64) {
		for _, group := range groups {
			even += group.WinRate.Mean / float64(len(groups))
		}
		rate := groups[best].WinRate
		return gap{rate.Mean - even, (rate.High - rate.Low) / 2}, even
	}
	first, even := lead(groups)
	second, _ := lead(again)
	name, rate := groups[best].Name, withInterval(groups[best].WinRate)
	against := "where an even share is " + percent(even)
	if math.Abs(even*float64(len(groups))-1) > 0.01 && topic == aboutSeats {
		against = "where, with draws and shared wins, an even share is " + percent(even)
	}
	f := &Finding{Topic: topic, Sure: first.sureness(), Problem: first.isReal() && first.size >= noticeable}
	f.Second = first.agreement(second, fmt.Sprintf("with it, %s wins %s", name, percent(again[best].WinRate.Mean)))
	switch {
	case f.Problem:
		f.Text = fmt.Sprintf("%s %s has an advantage: it wins %s, %s.", what, name, rate, against)
	case first.isReal():
		f.Text = fmt.Sprintf("%s %s is a little ahead: it wins %s, %s.", what, name, rate, against)
	default:
		f.Text = fmt.Sprintf("The %s are even: the best, %s, wins %s, %s.", topic, name, rate, against)
	}
	return f
}

func leadFinding(main sim.Result) *Finding {
	lead, f := main.Lead, &Finding{Topic: aboutLead}
	if main.Settings.Players < 2 {
		return nil
	}
	if lead.Games < max(main.Finished/10, 20) {
		f.Text = "Hardly ever is one seat ahead after a third of the game. To say what being ahead is, override 'evaluation'."
		f.Sure = "sure"
		return f
	}
	rate := float64(lead.Wins) / float64(lead.Games)
	reach := 1.96 * math.Sqrt(max(rate*(1-rate), 0.05)/float64(lead.Games))
	f.Text = fmt.Sprintf("The seat that is ahead after a third of the game, by its 'evaluation', wins %s (±%.0f) of the time.",
		percent(rate), 100*reach)
	f.Sure = gap{rate - 1/float64(main.Settings.Players), reach}.sureness()
	f.Problem = rate-reach > 0.85
	if f.Problem {
		f.Text += " Most games are decided early."
	}
	return f
}

func skillFinding(r Report, seats int) *Finding {
	last, even := slices.Index(r.Players, "random"), 1/float64(seats)
	if last < 1 {
		return nil
	}
	against := func(row int) gap {
		rate := r.Table[row][last]
		return gap{rate.Mean - even, (rate.High - rate.Low) / 2}
	}
	f := &Finding{Topic: aboutSkill, Sure: against(0).sureness(), Problem: !against(0).isReal()}
	verdict := "Skill counts"
	if f.Problem {
		verdict = "Skill hardly counts, or the bot has not found it, and then the other findings are those of random play"
	}
	f.Text = fmt.Sprintf("%s: '%s' wins %s against random play, and %s against a bot that has learnt for less long.",
		verdict, r.Players[0], withInterval(*r.Table[0][last]), withInterval(*r.Table[0][1]))
	f.Second = against(0).agreement(against(1), "it wins "+percent(r.Table[1][last].Mean)+" against random play")
	return f
}

// noneFound says how large a lift could have gone unnoticed.
func noneFound(main sim.Result) string {
	var reaches []float64
	for _, card := range main.Cards {
		if card.Lift != nil {
			reaches = append(reaches, card.Lift.High-card.Lift.Low)
		}
	}
	if reaches == nil {
		return "no card was put to the test"
	}
	return fmt.Sprintf("for lifts of over about %.0f points", 100*median(reaches))
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
