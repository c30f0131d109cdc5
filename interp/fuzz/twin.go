package fuzz

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// A game's twin, for one seat, has other unseen cards, dice and secret choices, but has shown the seat the
// same facts at every step. Those are compared as numbers, without order or words. So whatever else the
// seat reads differently in the two has come from something that it should not know.

const twins = "twins"

// maxTwinSteps bounds how far into a game its twin is looked for.
const maxTwinSteps = 200

// reading is all that a player can read of a game, a line at a time.
type reading func(m *vm.Machine, player int) ([]string, error)

// checkTwin compares a game, after some answers, with a twin if one is found. The error is a *audit.Breach or a *vm.Fault.
func checkTwin(o *opening, seed uint64, answers []int, player int, read reading) (compared bool, err error) {
	m, history := o.usual.Clone(), &sample.History{}
	m.KeepTrace()
	m.Seed(seed, 0)
	history.Begin(m)
	history.Note(sample.Step{Act: sample.Start})
	err = m.Start(0)
	for i := 0; i < len(answers) && err == nil; i++ {
		m.Trace.Seal()
		history.Note(sample.Step{Seat: m.Decision().Player, Option: answers[i]})
		err = m.Choose(answers[i])
	}
	var cramp vm.Cramp
	if !cramp.Sound(err) {
		return false, cramp.Err // a game can fail for the size of its log alone
	}
	other, err := sample.Twin(m, history, player, seed)
	if other == nil {
		return false, err
	}
	twin, err := other.Retell()
	if !cramp.Sound(err) {
		return false, cramp.Err
	}
	ours, err := read(m, player)
	theirs, otherErr := read(twin, player)
	if !cramp.Sound(err) || !cramp.Sound(otherErr) {
		return false, cramp.Err
	}
	ours, theirs = append(ours, "no more"), append(theirs, "no more")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return true, &audit.Breach{Invariant: twins, Message: fmt.Sprintf(
				"after %d decisions %s reads\n  %s\nbut in a game that differs only in what it has not seen, it reads\n  %s",
				len(answers), wording.Player(int64(player)), ours[i], theirs[i])}
		}
	}
	return true, nil
}

// everything is the reading of the log, the latest event's explanation, the question and the view.
func everything(m *vm.Machine, player int) (lines []string, err error) {
	reader, entries := wording.Reader{Program: m.Program, Seats: 1 << player}, m.Trace.Entries
	for _, line := range slices.Concat(reader.Log(entries, 0), reader.Why(entries, reader.Latest(entries))) {
		lines = append(lines, strings.Repeat("  ", line.Depth)+line.Text)
	}
	if m.Status() == vm.Deciding && m.Decision().Player == player {
		lines = append(lines, reader.Prompt(m))
		for _, option := range reader.Options(m) {
			lines = append(lines, "the option "+option.Text)
		}
	}
	position, err := view.Of(m.Clone(), reader)
	if err != nil {
		return nil, err
	}
	parts := []any{position.Phases, position.Stats, position.Players}
	for _, zone := range position.Zones {
		parts = append(parts, zone)
	}
	for _, part := range parts {
		text, err := json.Marshal(part)
		if err != nil {
			return nil, err
		}
		lines = append(lines, string(text))
	}
	return lines, nil
}
