package fuzz

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

func report(program *dsl.Program, start *vm.Machine, setup interp.Setup, found *finding) Failure {
	failure := Failure{Game: found.game, Invariant: found.invariant(), Message: found.err.Error()}
	if broken := new(vm.Breach); errors.As(found.err, &broken) {
		failure.Message = broken.Message
	}
	if failure.Invariant == ending {
		return failure
	}
	lines := slices.Concat(notUnder(program), setUp(start, setup, found.seed), moves(start, found), []string{"expect invariants"})
	name := fmt.Sprintf("fuzz game %d: %s", found.game, failure.Invariant)
	failure.Scenario = block("scenario "+bytecode.Quote(name), strings.Join(lines, "\n"))
	// The last variant brings those that it requires, which is often all.
	variants := program.Variants()
	if len(variants) > 0 {
		failure.Scenario = block("variant "+variants[len(variants)-1], strings.TrimSpace(failure.Scenario))
	}
	if len(variants) > 1 {
		failure.Scenario = "// Run this with --variant " + strings.Join(variants, " --variant ") + "\n" + failure.Scenario
	}
	return failure
}

// notUnder keeps a scenario from being checked where its seats or decks may not exist.
func notUnder(program *dsl.Program) []string {
	var others []string
	for _, variant := range program.Ruleset().Variants() {
		if !slices.Contains(program.Variants(), variant.Name) {
			others = append(others, variant.Name)
		}
	}
	if others == nil {
		return nil
	}
	return []string{"not under " + strings.Join(others, ", ")}
}

func block(head, body string) string {
	return head + " {\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n}\n"
}

func setUp(start *vm.Machine, setup interp.Setup, seed uint64) (lines []string) {
	code := start.Program
	if start.Seats() != code.DefaultPlayers {
		lines = append(lines, fmt.Sprint("players ", start.Seats()))
	}
	var decks []string
	for seat := range start.Seats() {
		if seat < len(setup.Decks) {
			i := slices.IndexFunc(code.Decks, func(deck bytecode.Deck) bool { return deck.Name.Matches(setup.Decks[seat]) })
			decks = append(decks, code.Decks[i].Name.Text)
		} else if len(code.DefaultDecks) > 0 {
			decks = append(decks, code.Decks[code.DefaultDecks[seat%len(code.DefaultDecks)]].Name.Text)
		}
	}
	if decks != nil {
		lines = append(lines, "decks "+strings.Join(decks, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Params)) {
		param := code.Params[slices.IndexFunc(code.Params, func(p bytecode.Param) bool { return p.Name == name })]
		value := wording.Reader{Program: code}.Value(start.Capture(param.Operand.Type, start.Words(param.Operand)))
		// An enum's values are worded with spaces for underscores.
		if value = strings.ReplaceAll(strings.ReplaceAll(value, " ", "_"), ",_", ", "); param.Operand.Type.Shape == bytecode.List {
			value = "[" + value + "]"
		}
		lines = append(lines, fmt.Sprintf("given { %s = %s }", name, value))
	}
	return append(lines, fmt.Sprint("seed ", seed))
}

// moves replays a finding, and words its answers as the judge reads them.
func moves(start *vm.Machine, found *finding) []string {
	var steps []step[string]
	p, judge := &player{start: start}, wording.Reader{Program: start.Program}
	m, err := &p.m, p.begin(found.seed)
	for _, n := range found.answers {
		if err != nil || m.Status() != vm.Deciding || n >= m.Decision().Options {
			break // only a game whose copies differ can go astray
		}
		options := judge.Options(m)
		lines := wording.Distinct(options)
		for i, text := range lines {
			lines[i] = wording.Player(int64(m.Decision().Player)) + ": option " + bytecode.Quote(text)
		}
		steps = append(steps, newStep(m, lines, slices.IndexFunc(options, func(o wording.Option) bool { return o.Number == n }), n))
		err = m.Choose(n)
	}
	// A script checks for leaks only where it ends, so there it must end on the spot.
	exact, _ := script(steps, false)
	if short, passesOn := script(steps, true); passesOn && len(short)+1 < len(exact) && found.invariant() != view.Secrecy {
		return append(short, "pass until game_over")
	}
	return exact
}
