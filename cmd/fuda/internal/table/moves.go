package table

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// question is the one that a request answers.
func (g *game) question(r request) (match.Question, error) {
	q, err := g.match.Question(r.actor)
	if err == nil && q.Number != r.Question {
		return q, match.ErrStale
	}
	return q, err
}

func (t *Table) choose(r request) error {
	g := t.game
	q, _ := g.match.Question(r.actor) // Answer has the error
	before := g.played().Steps()
	if err := g.match.Answer(r.actor, r.Question, r.Option); err != nil {
		return err
	}
	picks, picked := g.moves[r.actor].picks, q.Options[r.Option].Argument.ID
	if q.Menu || picked == 0 || g.hasNews(r.actor, before) {
		picks = nil
	} else {
		picks = append(picks, picked)
	}
	g.moves[r.actor] = lastMove{steps: before, picks: picks, hinted: none}
	g.moved()
	return nil
}

// moved follows a person's move. A request to undo was about the game before it.
func (g *game) moved() { g.touched, g.proposal, g.failure, g.viewing = true, nil, nil, present }

func (g *game) hasNews(seat, since int) bool {
	return len(g.played().Log(interp.Seat(seat), since+1)) > 0
}

func (t *Table) cancel(r request) error {
	g := t.game
	if err := g.match.Cancel(r.actor, r.Question); err != nil {
		return err
	}
	g.noteStep(record{Back: new(g.played().Steps())})
	g.rewound()
	g.moved()
	return nil
}

func (t *Table) hint(r request) error {
	g := t.game
	q, err := g.question(r)
	if err != nil || g.moves[r.actor].hinted == q.Number {
		return err
	} else if q.Early {
		return match.ErrNotAsked
	}
	defer t.searching()()
	moves, err := g.match.Hint("")
	if errors.Is(err, match.ErrStopped) {
		return g.stale()
	} else if err != nil {
		return err
	} else if moves[0].Unsearched {
		return refuse(g.say().Say("The bot has no advice here."))
	}
	g.moves[r.actor].hint, g.moves[r.actor].hinted = moves[0].Option, q.Number
	return nil
}

func (t *Table) concede(r request) error {
	g := t.game
	if r.Seat != r.actor { // the host's screen may have changed hands
		return g.forbidden()
	} else if err := g.match.Concede(r.actor); err != nil {
		return err
	}
	g.noteStep(record{Concede: new(r.actor)})
	g.moved()
	return nil
}

// sit hands the host's screen to the person who is asked.
func (t *Table) sit(r request) error {
	g := t.game
	if r.Seat == match.Nobody || r.Seat != g.handOver() {
		return g.stale()
	}
	g.shared.HandTo(r.Seat)
	return nil
}

// reclaim ends a seat's link and makes a new one. Until that is opened, the host's screen plays the seat.
func (t *Table) reclaim(r request) error {
	g := t.game
	if !g.match.IsPerson(r.Seat) || !g.Seats[r.Seat].Away {
		return g.stale()
	}
	g.announce(g.say().Say("The host's screen now plays {seat}.", g.name(r.Seat)))
	g.Seats[r.Seat], g.proposal = seat{Token: newToken()}, nil
	g.reseat()
	t.replaceScreens()
	return nil
}

// typed is a person's text without the characters that would hide or reorder what stands beside it.
func (g *game) typed(text string, most int) (string, error) {
	apart := func(r rune) bool { return unicode.IsSpace(r) || console.IsControl(r) }
	text = strings.Join(strings.FieldsFunc(text, apart), " ")
	if utf8.RuneCountInString(text) > most {
		return "", refuse(g.say().Say("That can have at most {n} characters.", most))
	}
	return text, nil
}

func (t *Table) rename(r request) error {
	g := t.game
	name, err := g.typed(r.Text, maxNameLength)
	if err != nil {
		return err
	}
	for other := range g.Seats {
		if other != r.actor && (strings.EqualFold(name, g.name(other)) || strings.EqualFold(name, match.SeatName(other))) {
			return refuse(g.say().Say("Another seat has that name."))
		}
	}
	g.Seats[r.actor].Name, g.reseated = name, true
	return nil
}

func (t *Table) setStops(r request) error {
	t.game.Seats[r.actor].Stops = r.Yes
	t.game.reseat()
	return nil
}

func (t *Table) setHurries(r request) error {
	t.game.Seats[r.actor].Hurries = r.Yes
	t.game.reseat()
	return nil
}

// note leaves a remark at this move, for whoever opens the save. No other player reads it during the game.
func (t *Table) note(r request) error {
	g := t.game
	text, err := g.typed(r.Text, maxNoteLength)
	own := slices.DeleteFunc(g.played().Notes(), func(n interp.Note) bool { return n.Seat != r.actor })
	switch {
	case err != nil || text == "":
		return err
	case len(own) >= maxNotes:
		return refuse(g.say().Say("A seat can leave at most {n} notes in a game.", maxNotes))
	}
	note := interp.Note{Step: g.played().Steps(), Seat: r.actor, By: g.Seats[r.actor].Name, Text: text}
	g.played().AddNote(note)
	g.noteStep(record{Note: &note})
	g.touched = true
	return nil
}
