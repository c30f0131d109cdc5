package fuzz

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// A program runs in three ways, each with shortcuts of its own: with a log, as at the prompt; without
// one, as for a bot; and as a playout, which does not stop at decisions. A lockstep plays one game in
// all three and in the reference mode, and compares them.

// maxCompared is the number of decisions after which a game's logs are not worth their memory.
const maxCompared = 10_000

// opening is a game before its first step, in one build of its program and in that build's reference.
type opening struct {
	program *dsl.Program
	setup   interp.Setup
	usual   *vm.Machine
	// reference is nil if a game is too large to compile without shortcuts.
	reference *vm.Machine
}

func open(program *dsl.Program, code *bytecode.Program, setup interp.Setup) (*opening, error) {
	usual, err := seating.SetIn(program, code, setup.Players, setup.Decks, setup.Params)
	if err != nil {
		return nil, err
	}
	o := &opening{program: program, setup: setup, usual: usual}
	if plain, err := audit.Reference(usual.Program); err == nil {
		o.reference, err = seating.SetIn(program, plain, setup.Players, setup.Decks, setup.Params)
		return o, err
	}
	return o, nil
}

// roomier returns the opening from which to play again, if an error only asks for more room.
// Otherwise it returns nil and the error to report.
func (o *opening) roomier(err error) (*opening, error) {
	code, err := vm.Roomier(err)
	if code != nil && code.Reference {
		code, err = code.Rebuild(bytecode.Build{Capacity: code.Layout.Capacity})
	}
	if code == nil {
		return nil, err
	}
	return open(o.program, code, o.setup)
}

// lockstep keeps its storage from one game to the next.
type lockstep struct {
	m       vm.Machine // without a log
	auditor audit.Auditor

	logged, reference, playout vm.Machine
	// comparing ends when the games can no longer be compared. Then only m goes on.
	comparing bool
	decisions int
}

// begin starts a game. Like choose, it returns a difference if there is one, and else the game's own error.
func (l *lockstep) begin(o *opening, seed uint64, compare bool) error {
	start := func(m *vm.Machine) error {
		m.Seed(seed, 0)
		return m.Start(0)
	}
	l.m.CopyFrom(o.usual)
	err := start(&l.m)
	l.comparing, l.decisions = compare && o.reference != nil, 0
	if l.comparing {
		l.playout.CopyFrom(&l.m)
		l.logged.CopyFrom(o.usual)
		l.logged.KeepTrace()
		l.reference.CopyFrom(o.reference)
		l.reference.KeepTrace()
	}
	return l.follow(err, start)
}

// choose takes an option. take does that in the game without a log.
func (l *lockstep) choose(take func(*vm.Machine, int) error, n int) error {
	l.decisions++
	l.comparing = l.comparing && l.decisions <= maxCompared
	return l.follow(take(&l.m, n), func(m *vm.Machine) error { return m.Choose(n) })
}

// follow has the other games take the step that m has taken, with that result.
func (l *lockstep) follow(result error, step func(*vm.Machine) error) error {
	if !l.comparing {
		return result
	}
	from := len(l.reference.Trace.Entries)
	expected := step(&l.reference)
	err := l.auditor.Agree(&l.m, &l.reference, result, expected)
	if err == nil {
		err = l.auditor.Agree(&l.logged, &l.reference, step(&l.logged), expected)
	}
	if err == nil && expected == nil {
		err = audit.Disagreement(logDifference(&l.logged, &l.reference, from))
	}
	return l.verdict(err, result)
}

func (l *lockstep) verdict(comparison, result error) error {
	if errors.Is(comparison, audit.ErrInconclusive) {
		l.comparing = false
	} else if comparison != nil {
		return comparison
	}
	return result
}

// logDifference compares the entries from one on. It words each alone: the log joins neighbours that
// come from one place in the code, and the reference has fewer such places.
func logDifference(m, reference *vm.Machine, from int) string {
	m.Trace.Seal()
	reference.Trace.Seal()
	for i := from; i < max(len(m.Trace.Entries), len(reference.Trace.Entries)); i++ {
		if got, want := logLine(m, i), logLine(reference, i); got != want {
			return fmt.Sprintf("the log has %s, and in the reference %s", got, want)
		}
	}
	return ""
}

func logLine(m *vm.Machine, entry int) string {
	if entry >= len(m.Trace.Entries) {
		return "no more lines"
	}
	for _, line := range (wording.Reader{Program: m.Program}).Log(m.Trace.Entries[:entry+1], entry) {
		return fmt.Sprintf("'%s' at depth %d", line.Text, line.Depth)
	}
	return "a silent event"
}

// playOut plays the game so far once more, in one go. Its answers must have been Pick's, from that generator.
func (l *lockstep) playOut(answers rand.PCG) error {
	if !l.comparing {
		return nil
	}
	_, err := l.playout.PlayOut(&answers, l.decisions)
	return l.verdict(l.auditor.Agree(&l.playout, &l.reference, err, nil), nil)
}
