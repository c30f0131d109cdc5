package interp_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func viewOf(t *testing.T, g *interp.Game, viewer interp.Viewer) interp.View {
	t.Helper()
	view, err := g.View(viewer)
	succeeds(t, err)
	return view
}

func cardsByID(t *testing.T, zones []interp.Zone, cards map[interp.CardID]interp.Card) map[interp.CardID]interp.Card {
	t.Helper()
	for _, zone := range zones {
		for _, card := range zone.Cards {
			if _, taken := cards[card.ID]; taken || card.ID == 0 || card.Hidden && card.ID > 0 {
				t.Fatalf("%q in %s has the id %d", card.Name, zone.Name, card.ID)
			}
			cards[card.ID] = card
			cardsByID(t, card.Zones, cards)
		}
	}
	return cards
}

func idsIn(t *testing.T, g *interp.Game, viewer interp.Viewer, zone string) (ids []interp.CardID) {
	t.Helper()
	for _, z := range viewOf(t, g, viewer).Zones {
		for _, card := range z.Cards {
			if z.Name == zone {
				ids = append(ids, card.ID)
			}
		}
	}
	return ids
}

func TestIDsTieOptionsToViewsHoweverTheGameWasReached(t *testing.T) {
	eachShippedTable(t, func(t *testing.T, program *dsl.Program, players int) {
		watched, err := interp.New(program, interp.Setup{Players: players, Seed: 3})
		succeeds(t, err)
		unwatched, random := watched.Clone(), rand.New(rand.NewPCG(3, 3))
		for watched.Steps() < 50 && !watched.Over() {
			decision := watched.Decision()
			cards := cardsByID(t, viewOf(t, watched, interp.Seat(decision.Seat)).Zones, map[interp.CardID]interp.Card{})
			for _, o := range decision.Options {
				if card := cards[o.Argument.ID]; o.Card != "" && !strings.Contains(card.Name, o.Card) {
					t.Fatalf("the option %q has the id %d, which is %q", o.Text, o.Argument.ID, card.Name)
				}
			}
			option := random.IntN(len(decision.Options))
			succeeds(t, watched.Choose(option))
			succeeds(t, unwatched.Choose(option))
		}
		unwatched, err = unwatched.Reload(program) // which shares nothing with the other
		succeeds(t, err)
		for range 2 {
			for _, viewer := range []interp.Viewer{interp.Seat(0), interp.Spectator, interp.Judge} {
				if diff := cmp.Diff(viewOf(t, watched, viewer), viewOf(t, unwatched, viewer)); diff != "" {
					t.Fatalf("ids depend on when they are asked for:\n%s", diff)
				}
			}
			succeeds(t, watched.Rewind(watched.Steps()/2))
			succeeds(t, unwatched.Rewind(watched.Steps()))
		}
	})
}

const shellGame = `
kind shell { pea: bool }
card "Empty": shell { }
card "Full": shell { pea }
zone cups shared, hidden, ordered
zone cloth shared, public
zone tray shared, public
zone hand per player, private
menu m
action slide c: shell in cloth at m { says "{you} slides {c}"; move c to tray }
action mix at m { move cloth to cups; shuffle cups; move cups to cloth }
action palm c: shell in cloth at m { move c to you.hand }
action drop c: shell in you.hand at m { says "{you} drops {c}"; move c to tray }
action grab at m { create "Empty" into you.hand }
phase game { cloth: "Empty", "Empty", "Full"; while true { ask first(seats) for m } }
`

// takeLast takes the last option of an action, and returns it.
func takeLast(t *testing.T, g *interp.Game, action string) interp.Option {
	t.Helper()
	for i, option := range slices.Backward(g.Decision().Options) {
		if option.Action == action {
			succeeds(t, g.Choose(i))
			return option
		}
	}
	t.Fatalf("%s is not offered", action)
	return interp.Option{}
}

func TestAnIDFollowsItsCardUntilTrackIsLost(t *testing.T) {
	g, seat := gameOf(t, 2, shellGame), interp.Seat(0)
	slid := takeLast(t, g, "slide").Argument
	want := []interp.Mention{{ID: slid.ID, Name: "Full"}}
	if diff := cmp.Diff(want, g.Log(seat, 1)[0].Cards); diff != "" || idsIn(t, g, seat, "tray")[0] != slid.ID {
		t.Errorf("the card %d has lost its id in plain sight:\n%s", slid.ID, diff)
	}
	takeLast(t, g, "mix")
	if ids := idsIn(t, g, seat, "cloth"); !slices.Equal(ids, []interp.CardID{4, 5}) {
		t.Errorf("after a shuffle within one step, the cards are %v", ids)
	}
	sample, err := g.Sample(0, 1)
	succeeds(t, err)
	if diff := cmp.Diff(g.Decision(), sample.Decision()); diff != "" {
		t.Errorf("a sample has other ids:\n%s", diff)
	}
}

func TestAnIDDoesNotTellCopiesInAHandApart(t *testing.T) {
	var read [][]interp.CardID
	for _, order := range [][]string{{"palm", "grab"}, {"grab", "palm"}} {
		g := gameOf(t, 2, shellGame)
		for _, action := range []string{"slide", order[0], order[1], "drop"} {
			takeLast(t, g, action) // the last copy to reach the hand is dropped
		}
		other := interp.Seat(1)
		read = append(read, append(idsIn(t, g, other, "tray"), g.Log(other, g.Steps())[0].Cards[0].ID))
	}
	if diff := cmp.Diff([][]interp.CardID{{3, 4, 4}, {3, 4, 4}}, read); diff != "" {
		t.Error(diff)
	}
}

func TestAnAbilitysSourceDoesNotTellCopiesInAHandApart(t *testing.T) {
	const game = `game "Watchers"
players 2
use settling, drawing
event alarm { }
card "Watcher": card { while in hand { on alarm { may "score?" { you.score += 1 } } } }
override phase setup { active.hand: 2 "Watcher" }
override phase turn { alarm; settle; end_game for [] }`
	var views []interp.View
	for first := range 2 {
		program, err := dsl.Parse(dsl.File{Name: "watchers.fuda", Text: game}).Compile()
		succeeds(t, err)
		g, err := interp.New(program, interp.Setup{})
		succeeds(t, err)
		for _, option := range []int{0, 0, first, 0} { // it shows both, and resolves one
			succeeds(t, g.Choose(option))
		}
		views = append(views, viewOf(t, g, interp.Seat(1)))
	}
	if diff := cmp.Diff(views[0], views[1]); diff != "" {
		t.Errorf("p2 can tell which copy's ability is left:\n%s", diff)
	}
}

func TestWhyAndWhyNotByID(t *testing.T) {
	g := gameOf(t, 2, `
kind dart { worth: int; var beside: dart }
zone board shared, public, in play
card "Steel": dart { worth 1 }
always magnet { each (dart where it.beside != none) gets worth += 2 }
menu m
action throw c: dart at m { require c.worth > 1 }
phase game { board: "Steel", "Steel"; newest(dart).beside = oldest(dart); ask first(seats) for m }`)
	cards := cardsByID(t, viewOf(t, g, interp.Seat(0)).Zones, map[interp.CardID]interp.Card{})
	if stat := cards[2].Stats[0]; stat.Value != "3" || stat.Base != "1" {
		t.Errorf("the changed stat is %+v", stat)
	}
	if diff := cmp.Diff([]interp.Link{{Name: "beside", Cards: []interp.CardID{1}}}, cards[2].Links); diff != "" {
		t.Error(diff)
	}
	for id, want := range map[interp.CardID]string{1: "has worth 1", 2: "has worth 3"} {
		lines, err := g.WhyCardStat(interp.Seat(0), id, "worth")
		succeeds(t, err)
		against, err := g.WhyNotCard(0, id)
		succeeds(t, err)
		if !strings.HasSuffix(lines[0].Text, want) || (len(against) > 0) != (id == 1) {
			t.Errorf("card %d: %v; against it: %v", id, lines, against)
		}
	}
	if _, err := g.WhyNotCard(0, 3); err == nil {
		t.Error("an id that names nothing is taken")
	}
}

func TestTheStackShowsItsTargets(t *testing.T) {
	g := gameOf(t, 2, `
use turns, priority
kind dart
zone board per player, public, in play
card "Cork": dart { }
ability jab
card "Steel": dart { jab { delete target other dart; let p = target player; p.score += 1 } }
override phase turn { active.board: "Cork", "Steel"; stack_trigger (do make_item the("Steel").jab into pending); priority }`)
	for !g.Decision().Menu {
		_, options := g.Asked()
		succeeds(t, g.Choose(options-1))
	}
	item := cardsByID(t, viewOf(t, g, interp.Spectator).Zones, map[interp.CardID]interp.Card{})[idsIn(t, g, interp.Spectator, "stack")[0]]
	board := idsIn(t, g, interp.Spectator, "board")
	if item.Source != board[1] || !slices.Equal(item.Targets, board[:1]) || !slices.Equal(item.TargetSeats, []int{1}) {
		t.Errorf("with %v on the board, the item is %+v", board, item)
	}
}
