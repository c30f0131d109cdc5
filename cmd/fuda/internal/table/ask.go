package table

import (
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/mat"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// ask is what the corner of a page says: a question, or why there is none. One of its pointers is set, or Status.
type ask struct {
	Question *question
	Result   *result
	// HandTo is the person who is to take the host's screen.
	HandTo *guest
	// Past says that the host is looking at an earlier step.
	Past    bool
	Status  string
	CanUndo bool
}

type question struct {
	match.Question
	// Words are the prompt as far as its question mark, and Detail the rest.
	Words, Detail []word
	// Latest is what another player has just done, and Advice the hint.
	Latest, Advice []word
	Buttons        []button
	// Declines are set apart, so that passing is always in one place.
	Declines []button
	// Numbers are the options, if they are a long run of numbers.
	Numbers *numbers
	// Tray has the options' cards that are not on the mat.
	Tray template.HTML
	// Picks are the cards that are already chosen, in order.
	Picks   string
	CanHint bool
}

// button is an option. The script lights the card, seat or slot that it names.
type button struct {
	Option int
	Words  []word
	Card   interp.CardID
	Seat   string
	Slot   string
	// Repeat says that another button does the same with a card like this one.
	Repeat, Hinted bool
}

// numbers are options that count up from Least. First is that one's index.
type numbers struct{ First, Least, Most, Start int }

type result struct {
	Headline string
	Scores   []score
	CanAsk   bool
	Playtest string
}

type score struct {
	word
	Score int
	Won   bool
}

func (g *game) ask(s *screen, scene mat.Scene) (a ask) {
	seat := g.seatAt(s)
	a.CanUndo = seat != match.Nobody && g.match.MayUndo(seat)
	switch {
	case s.role == forHost && g.viewing != present:
		return ask{Past: true}
	case g.played().Over():
		a.Result = g.result(s, seat)
		return a
	case s.role == forHost && g.handOver() != match.Nobody:
		a.HandTo = &guest{Seat: g.handOver(), Name: g.name(g.handOver())}
		return a
	}
	if !g.busy && seat != match.Nobody {
		if q, err := g.match.Question(seat); err == nil {
			a.Question = g.worded(q, scene)
			return a
		}
	}
	switch awaited := g.awaited(s); {
	case awaited == match.Nobody:
		a.Status = g.say().Say("Play goes on…")
	case g.match.IsPerson(awaited):
		a.Status = g.say().Say("Waiting for {seat}", g.name(awaited))
	default:
		a.Status = g.say().Say("The game cannot go on.")
	}
	return a
}

func (g *game) worded(q match.Question, scene mat.Scene) *question {
	last := &g.moves[q.Seat]
	w := &question{Question: q, Latest: g.latest(q.Seat), CanHint: !q.Early && len(q.Options) > 1}
	w.Words = g.words(g.prompt(q))
	if parts := askedAndExplained.FindStringSubmatch(q.Prompt); parts != nil {
		w.Words, w.Detail = g.words(parts[1]), g.words(parts[2])
	} else if len(q.Options) == 1 && len(g.match.Stops.Watchers[q.Seat]) > 0 {
		w.Detail = g.words(g.say().Say("You have no choice here. You are asked so that nobody else can tell."))
	}
	hinted := none
	if last.hinted == q.Number {
		hinted = last.hint
		if best := q.Options[hinted]; best.Duplicate {
			isLike := func(o interp.Option) bool { return o.Card == best.Card && o.Action == best.Action }
			hinted = slices.IndexFunc(q.Options, isLike)
		}
		w.Advice = g.words(g.say().Say("A bot would choose: {option}", q.Options[last.hint].Text))
	}
	w.Numbers = numbersOf(q.Options, hinted)
	for i, option := range q.Options {
		b := button{Option: i, Words: g.words(option.Text), Card: option.Argument.ID}
		b.Repeat, b.Hinted = option.Duplicate, i == hinted
		if name := option.Argument.Name; b.Card == 0 && seatName.FindString(name) == name {
			b.Seat = name
		} else if b.Card == 0 && !q.Menu {
			b.Slot = name
		}
		if option.Declines {
			w.Declines = append(w.Declines, b)
		} else if w.Numbers == nil {
			w.Buttons = append(w.Buttons, b)
		}
	}
	if !q.Menu && !g.hasNews(q.Seat, last.steps) {
		for _, id := range last.picks {
			w.Picks += strconv.Itoa(int(id)) + " "
		}
	}
	if !q.Early && !q.Menu {
		w.Tray = g.tray(q, scene)
	}
	return w
}

var askedAndExplained = regexp.MustCompile(`(?s)^(.+?[?？])\s+(\S.*)$`)

// bareName is the prompt of a menu that has no words but its name, such as "priority".
var bareName = regexp.MustCompile(`^[a-z]+$`)

func (g *game) prompt(q match.Question) string {
	decline := slices.IndexFunc(q.Options, func(o interp.Option) bool { return o.Declines })
	if !q.Menu || decline < 0 || !bareName.MatchString(q.Prompt) {
		return q.Prompt
	}
	return g.say().Say("{menu}: act, or {decline}", q.Prompt, q.Options[decline].Text)
}

// latest is the last line of a seat's log that begins with another seat, if nothing of the seat's own has come since.
func (g *game) latest(seat int) []word {
	lines := g.log(interp.Seat(seat)).lines
	for _, line := range slices.Backward(lines[max(len(lines)-framedLines, 0):]) {
		words := g.words(line.Text)
		switch {
		case strings.HasPrefix(line.Text, "=="):
			return nil
		case line.Depth > 0 || len(words) < 2 || words[0].Text != "":
		case words[1].Seat == seat+1:
			return nil
		default:
			return words
		}
	}
	return nil
}

// numbersOf is nil unless there are enough options for a slider, and all but those that decline count up by one.
func numbersOf(options []interp.Option, hinted int) *numbers {
	const fewest = 8
	first := slices.IndexFunc(options, func(o interp.Option) bool { return !o.Declines })
	if first < 0 {
		return nil
	}
	least, err := strconv.Atoi(options[first].Text)
	n := &numbers{First: first, Least: least, Most: least - 1, Start: least}
	for i := first; i < len(options) && err == nil; i++ {
		if options[i].Declines {
			continue
		} else if options[i].Text != strconv.Itoa(least+i-first) {
			return nil
		}
		n.Most++
		if i == hinted {
			n.Start = n.Most
		}
	}
	if n.Most-n.Least+1 < fewest {
		return nil
	}
	return n
}

// tray draws the options' cards that lie in piles, where they cannot be clicked.
func (g *game) tray(q match.Question, scene mat.Scene) template.HTML {
	cards, err := g.played().OptionCards()
	if err != nil { // the view has failed too, and says so
		return ""
	}
	var named []interp.Card
	for i, card := range cards {
		if card.Name != "" && card.ID == q.Options[i].Argument.ID && !q.Options[i].Duplicate {
			named = append(named, card)
		}
	}
	tray, _ := g.cards.Tray(scene, named) // as above
	return tray
}

func (g *game) result(s *screen, seat int) *result {
	outcome := g.played().Result()
	r := &result{CanAsk: s.role != forSpectators}
	var winners []string
	for i, points := range outcome.Scores {
		won := slices.Contains(outcome.Winners, i)
		r.Scores = append(r.Scores, score{word{g.name(i), i + 1}, points, won})
		if won {
			winners = append(winners, g.name(i))
		}
	}
	isOwnScreen := seat != match.Nobody && (s.role != forHost || len(g.shared.People()) == 1)
	switch {
	case len(outcome.Scores) == 1, len(winners) == 0 && slices.Max(outcome.Scores) > 0:
		r.Headline = g.say().Say("The game is over")
	case len(winners) == 0:
		r.Headline = g.say().Say("A draw")
	case slices.Contains(outcome.Winners, seat) && isOwnScreen:
		r.Headline = g.say().Say("You win")
	case isOwnScreen:
		r.Headline = g.say().Say("You lose to {seats}", g.say().List(winners))
	default:
		r.Headline = g.say().Say("Won by {seats}", g.say().List(winners))
	}
	if s.role == forHost {
		r.Playtest = g.Playtest
	}
	return r
}
