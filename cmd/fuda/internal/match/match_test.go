package match_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

type table struct {
	*testing.T
	*match.Match
}

func newTable(t *testing.T, source string, players ...string) table {
	t.Helper()
	tb := table{T: t}
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: "game \"G\"\nplayers 3\n" + source}).Compile()
	tb.gives(nil, err)
	game, err := interp.New(program, interp.Setup{Seed: 1})
	tb.gives(nil, err)
	tb.Match = match.New(game, match.Config{Players: players})
	tb.advance()
	return tb
}

func (t table) gives(want, got error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

func (t table) advance() {
	t.Helper()
	failures, err := t.Advance(func() bool { return true })
	t.gives(nil, errors.Join(append(failures, err)...))
}

func (t table) question(seat int) match.Question {
	t.Helper()
	q, err := t.Question(seat)
	t.gives(nil, err)
	return q
}

func (t table) answer(seat, option int) {
	t.Helper()
	t.gives(nil, t.Answer(seat, t.question(seat).Number, option))
	t.advance()
}

func (t table) waitsFor(seats ...int) {
	t.Helper()
	if got := t.Waiting(); !slices.Equal(got, seats) {
		t.Fatalf("the seats %v are asked, want %v", got, seats)
	}
}

const counting = `
use turns
menu m
action add n: 1..2 to p: players at m { p.score += n }
action gamble at m { let roll = random(1..6); you.score += roll * (choose 1..2) }
action gloat at m { you.score += choose 1..2 }
override phase turn { ask active for m }`

func TestAStaleMoveChangesNothing(t *testing.T) {
	m := newTable(t, counting)
	m.waitsFor(0)
	first := m.question(0).Number
	m.gives(match.ErrNotAsked, m.Answer(1, first, 0))
	m.answer(0, 0)
	m.gives(match.ErrStale, m.Answer(0, first, 0)) // a double click
	m.gives(nil, m.Undo(match.Nobody))
	m.gives(match.ErrStale, m.Answer(0, first, 0)) // the same decision, but asked anew
	if steps := m.Game().Steps(); steps != 0 {
		t.Errorf("the game has %d steps", steps)
	}
}

func TestOnlyAHalfMadeActionIsCancelled(t *testing.T) {
	for option, want := range map[int]error{0: nil, 2: match.ErrNoAction, 3: match.ErrNoAction} {
		m := newTable(t, counting)
		m.answer(0, option)
		m.gives(want, m.Cancel(0, m.question(0).Number))
		if atMenu := m.question(0).Menu; atMenu != (want == nil) {
			t.Errorf("after option %d, being at the menu is %v", option, atMenu)
		}
	}
}

func TestUndoTakesBackTheBotsMovesToo(t *testing.T) {
	m := newTable(t, counting, match.Human, "random")
	m.answer(0, 0)
	m.answer(0, 0)
	m.waitsFor(0)
	played := m.Game().Log(interp.Judge, 0)
	if past, err := m.At(1); err != nil || past.Steps() != 1 || m.Game().Steps() < 6 {
		t.Fatalf("looking at step 1 gives %v, and leaves %d steps", err, m.Game().Steps())
	}
	m.gives(nil, m.Undo(0))
	m.answer(0, 0)
	if diff := cmp.Diff(played, m.Game().Log(interp.Judge, 0)); diff != "" {
		t.Errorf("the bots do not repeat themselves:\n%s", diff)
	}
}

const bidding = `
use turns, secret_choices
override phase turn { bid_secretly to 5; for p in players { p.score += p.bid } }`

func TestSecretChoicesAreMadeInAnyOrder(t *testing.T) {
	m := newTable(t, bidding)
	m.waitsFor(0, 1, 2)
	second := m.question(1)
	m.answer(2, 5)
	m.waitsFor(0, 1)
	m.answer(0, 3)
	m.waitsFor(1)
	m.gives(nil, m.Answer(1, second.Number, 4)) // its number has outlasted the others' moves
	m.advance()
	if scores := m.Game().Result().Scores; !slices.Equal(scores, []int{3, 4, 5}) {
		t.Errorf("the bids came out as %v", scores)
	}
	m.waitsFor(0, 1, 2)
}

func TestAnOpenChoiceWaitsForTheOneBefore(t *testing.T) {
	newTable(t, "phase game { for you in players { you.score = choose 1..3 } }").waitsFor(0)
	newTable(t, `phase game { for you in players { let n = choose 1..3; says "{n}" } }`).waitsFor(0)
}

func TestAnEarlyAnswerIsAskedAgainAfterNews(t *testing.T) {
	m := newTable(t, `phase game { for you in players { if (choose 1..3) == 2 { says "two!" } } }`)
	m.answer(1, 0)
	m.answer(0, 1)
	if q := m.question(1); q.Early || m.Game().Steps() != 1 {
		t.Errorf("after %d steps, p2 has the question %+v", m.Game().Steps(), q)
	}
}

func TestAScreenShowsOnePersonAtATime(t *testing.T) {
	m := newTable(t, counting, match.Human, match.Human, "random")
	screen := m.Screen()
	screen.Clears = true
	for _, seat := range []int{0, 1} {
		if screen.Viewer() == interp.Seat(seat) || screen.Next() != seat {
			t.Fatalf("before seat %d has it, the screen is for %d and goes to %d", seat, screen.Viewer(), screen.Next())
		}
		screen.HandTo(seat)
		if news := screen.News(); screen.Viewer() != interp.Seat(seat) || news[0].Text != "== turn 1: p1 ==" {
			t.Fatalf("seat %d reads %v as %d", seat, news, screen.Viewer())
		}
		m.answer(seat, 0)
		m.answer(seat, 0)
	}
}

func TestMayAlwaysPausesAmongPeople(t *testing.T) {
	const emptyHanded = `zone hand per player, private
phase game {
  let you = first(seats)
  %s choose a you.hand
  you.score = choose 1..2 by last(seats)
}`
	asked := func(may string, players ...string) string {
		m := newTable(t, fmt.Sprintf(emptyHanded, "let c = "+may), players...)
		seat, options := m.Game().Asked()
		return fmt.Sprint(match.SeatName(seat), " of ", options)
	}
	got := []string{asked("may always"), asked("may"), asked("may always", "random", "random", match.Human)}
	if diff := cmp.Diff([]string{"p1 of 1", "p3 of 2", "p3 of 2"}, got); diff != "" {
		t.Error(diff)
	}
	if m := newTable(t, fmt.Sprintf(emptyHanded, "let c = may always"), match.Human, "random"); !m.Game().Over() {
		t.Error("one person among bots is asked")
	}
}
