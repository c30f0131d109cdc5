package interp_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// fragile has an action that changes the game and then runs the statement under test. What the
// statement needs declared goes on its line too, so the error is on that line whichever is blamed.
const fragile = `game "Fragile"
use drawing
kind unit { level: int, var wounds: int }
zone field per player, public, in play
card "Ox": unit { level 1 }
deck herd { field: 2 "Ox"; deck: 5 "Ox" }
var zero: int
var n: int
var big: int = 2147483647
var least: int = -2147483647 - 1
var xs: list of int
var small: set of int
var nobody: unit
var no_one: player
menu main
action finish at main { you.score = random(1..1000); end_game for you }
phase game { shuffle first(seats).deck; while true { ask first(seats) for main } }
action break_it at main { draw 1; you.score += 1; says "so far so good"; the_fault }
`

func TestRunTimeErrorsLeaveTheGamePlayable(t *testing.T) {
	line := strings.Count(fragile, "\n") + 1
	for _, test := range []struct{ statement, declarations, want string }{
		{"n = 1 / zero", "", "zero"},
		{"n = 1 % zero", "", "zero"},
		{"n = big + 1", "", "out of range"},
		{"big += 1", "", "out of range"},
		{"n = least - 1", "", "out of range"},
		{"n = big * big", "", "out of range"},
		{"n = -least", "", "out of range"},
		{"n = least / (zero - 1)", "", "out of range"},
		{"n = sum(unit, big)", "", "out of range"},
		{"n = count(least..big)", "", ""},
		{"first(unit).wounds = big; first(unit).wounds += 1", "", "out of range"},
		{"first(unit) gets level += big; n = first(unit).level", "", "out of range"},
		{"n = nobody.level", "", "none"},
		{"n = nobody.wounds", "", "none"},
		{"n = no_one.score", "", "none"},
		{"n = count(no_one.hand)", "", "none"},
		{"no_one = nobody.controller", "", "none"},
		{"n = choose 1..2 by no_one", "", "none"},
		{"nobody = the(unit)", "", "exactly one"},
		{"nobody = the(unit where false)", "", "exactly one"},
		{"n = min(unit where it.level > 5, it.level)", "", "nothing"},
		{"n = max(xs, it)", "", "nothing"},
		{"xs = [1]; n = xs[2]", "", "list"},
		{"xs = [1]; n = xs[zero]", "", "list"},
		{"repeat 4097 { xs += 1 }", "", "a list holds at most 4096 values"},
		{"small += zero + 64", "", "63"},
		{"small += zero - 1", "", "63"},
		{"n = choose 0..10000", "", "10000"},
		{"n = choose least..big", "", "10000"},
		{"while true { }", "", "2000000"},
		{"n = sum(1..big, 0 * it)", "", "2000000"},
		{`while true { says "again" }`, "", "50000"},
		{`while true { says "` + strings.Repeat("{n}", 100) + `" }`, "", "log holds at most 4000000 values"},
		{"n = deep(0)", "def deep(k: int): int = deep(k + 1) + 1", "500"},
		{"the_fault", "", "500"},
		{"ping", "event ping; always echo { on ping at once { n += 1; ping } }", "more than"},
		{`while true { create "Ox" into you.field }`, "", "more than 4096 cards"},
		{"while true { each unit gets level += 1 }", "", "more than 4096 cards"},
		{"n = 1; check_state", "state rule stuck if n >= 1 { n += 1 }", "more than 2000"},
	} {
		t.Run(test.statement, func(t *testing.T) {
			t.Parallel()
			source := "effect the_fault { " + test.statement + " }; " + test.declarations
			game := start(t, compile(t, fragile+source), interp.Setup{Seed: 1})
			untouched := game.Clone()
			for range 2 {
				err := game.Choose(option(t, game, "break"))
				fault := new(dsl.Error)
				if !errors.As(err, &fault) {
					t.Fatalf("got %v, want a *dsl.Error", err)
				}
				d := fault.Diagnostics[0]
				if d.File != "game.fuda" || d.Line != line || d.Source != source || !strings.Contains(strings.ReplaceAll(d.Message, ",", ""), test.want) {
					t.Fatalf("got %v\nwant %q on line %d", err, test.want, line)
				}
			}
			for range 2 {
				if diff := cmp.Diff(look(t, untouched, interp.Judge), look(t, game, interp.Judge)); diff != "" {
					t.Fatalf("the failed choice left a trace:\n%s", diff)
				}
				if !game.Over() {
					choose(t, game, "finish")
					choose(t, untouched, "finish")
				}
			}
		})
	}
}

func TestAnErrorBeforeTheFirstDecision(t *testing.T) {
	_, err := interp.New(compile(t, "game \"G\"\nvar n: int\nphase game { n = 1 / n }"), interp.Setup{})
	if fault := new(dsl.Error); !errors.As(err, &fault) || fault.Diagnostics[0].Line != 3 {
		t.Errorf("got %v, want an error on line 3", err)
	}
}
