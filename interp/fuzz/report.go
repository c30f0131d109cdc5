package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/script"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

func report(found *finding) Failure {
	o := found.opening
	failure := Failure{Game: found.game, Invariant: found.invariant(), Message: found.err.Error()}
	if broken := new(audit.Breach); errors.As(found.err, &broken) {
		failure.Message = broken.Message
	}
	if !found.hasScenario() {
		return failure
	}
	lines := script.SetUp(o.program, o.usual, o.setup.Decks, o.setup.Params)
	lines = append(lines, fmt.Sprint("seed ", found.seed))
	lines = slices.Concat(lines, moves(found), []string{"expect invariants"})
	name := bytecode.Quote(fmt.Sprintf("fuzz game %d: %s", found.game, failure.Invariant))
	failure.Scenario, _ = script.UnderVariants(o.program, "scenario "+name+" {\n"+script.Indent(strings.Join(lines, "\n"))+"\n}")
	return failure
}

// moves replays a finding, and words its answers as the judge reads them.
func moves(found *finding) []string {
	var steps []step[string]
	p, judge := &player{}, wording.Reader{Program: found.opening.usual.Program}
	m, err := &p.m, p.begin(found.opening, found.seed, false)
	for _, n := range found.answers {
		if err != nil || m.Status() != vm.Deciding || n >= m.Decision().Options {
			break // only a game whose copies differ can go astray
		}
		options := judge.Options(m)
		lines := wording.Distinct(options)
		for i, text := range lines {
			lines[i] = bytecode.PlayerName(int64(m.Decision().Player)) + ": option " + bytecode.Quote(text)
		}
		steps = append(steps, newStep(m, lines, slices.IndexFunc(options, func(o wording.Option) bool { return o.Number == n }), n))
		err = m.Choose(n)
	}
	// A script checks for leaks only where it ends, so there it must end on the spot.
	exact, _ := scriptOf(steps, false)
	if short, passesOn := scriptOf(steps, true); passesOn && len(short)+1 < len(exact) && found.invariant() != view.Secrecy {
		return append(short, "pass until game_over")
	}
	return exact
}
