// Package audit checks games, without changing them, against the engine's invariants and the ruleset's.
package audit

import (
	"fmt"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Breach is an invariant that does not hold.
type Breach struct {
	Invariant, Message string
	Declared           bool // by the ruleset
}

func (b *Breach) Error() string {
	return fmt.Sprintf("the invariant '%s' is broken: %s", b.Invariant, b.Message)
}

func breach(invariant, format string, args ...any) error {
	return &Breach{Invariant: invariant, Message: fmt.Sprintf(format, args...)}
}

// Auditor keeps its storage between calls.
type Auditor struct {
	trial, twin vm.Machine
	answers     []int
}

func (a *Auditor) copy(m *vm.Machine) *vm.Machine {
	a.trial.CopyFrom(m)
	a.trial.AskChance = false
	return &a.trial
}

// Audit checks a stopped game. The error is a *Breach, or a *vm.Fault of a rule that it had to run.
func (a *Auditor) Audit(m *vm.Machine) error {
	if err := zones(&m.State); err != nil {
		return err
	}
	return a.Promises(m)
}

// Promises is Audit for the ruleset's invariants alone. A game can end in the middle of an effect,
// so one that is over need not keep them.
func (a *Auditor) Promises(m *vm.Machine) error {
	if len(m.Program.Invariants) == 0 || m.Status() == vm.Over {
		return nil
	}
	trial := a.copy(m)
	for _, invariant := range m.Program.Invariants {
		if holds, err := trial.Eval(invariant.Func); err != nil {
			return err
		} else if holds[0] == 0 {
			return &Breach{invariant.Name, fmt.Sprintf("its condition, at %s:%d, is false", invariant.Site.File, invariant.Site.Line), true}
		}
	}
	return nil
}

// Choose takes an option, and checks that a copy of the game which takes it ends up the same.
func (a *Auditor) Choose(m *vm.Machine, n int) error {
	twin := &a.twin
	twin.CopyFrom(m)
	twin.Trace = m.Trace.Sequel()
	if err := m.Choose(n); err != nil {
		return err
	}
	if twin.Choose(n) != nil || !m.Identical(twin) {
		return breach("clones", "a copy of the game has played on differently")
	}
	return nil
}

// Complete tries an option on a copy, and answers the questions that the same seat is then
// asked, as the seed says. It returns the answers up to any error, the option first; they are
// valid until the next call.
func (a *Auditor) Complete(m *vm.Machine, n int, seed uint64) (answers []int, err error) {
	const maxQuestions = 32 // in a game without menus they never end
	trial, random := a.copy(m), vm.Generator(seed, 0)
	a.answers = append(a.answers[:0], n)
	for err = trial.Choose(n); err == nil && len(a.answers) <= maxQuestions; err = trial.Choose(n) {
		if trial.Status() != vm.Deciding || trial.Prompt().Menu || trial.Decision().Player != m.Decision().Player {
			break
		}
		n = vm.Below(random.Uint64(), trial.Decision().Options)
		a.answers = append(a.answers, n)
	}
	return a.answers, err
}

// zones checks that each object is in one zone, by every record of that, and that none is too full.
func zones(s *state.State) error {
	const invariant = "one zone"
	placed, l := 0, s.Layout()
	for id := 1; id < len(s.Program.Places); id++ {
		place, size := &s.Program.Places[id], int32(0)
		if place.Family {
			continue
		}
		zone := &s.Program.Zones[place.Zone].Name.Text
		for slot := range state.Bits(s.Wide(place.Set)) {
			if slot >= s.Slots() || s.At(slot).Ref() == 0 {
				return breach(invariant, "%s holds something that has ceased to be", *zone)
			}
			o := s.At(slot)
			if int(o.Place()) != id || s.Has(l.InPlay, slot) != place.InPlay || !s.Has(place.Union, slot) || !s.Has(l.Alive, slot) {
				return breach(invariant, "the records disagree on whether %s is in %s", s.Definition(o.Ref()).Name.Text, *zone)
			}
			placed, size = placed+1, size+1
			if place.PerCard && place.Capacity != 0 {
				size = countUnder(s, place, o.Link())
			}
			if place.Capacity != 0 && size > place.Capacity {
				return breach("capacity", "%s holds more than %d", *zone, place.Capacity)
			}
		}
	}
	if alive := state.CountBits(s.Wide(l.Alive)); placed != alive {
		return breach(invariant, "of %d objects, %d are in a zone", alive, placed)
	}
	return nil
}

func countUnder(s *state.State, place *bc.Place, host int64) (n int32) {
	for slot := range state.Bits(s.Wide(place.Set)) {
		n += int32(state.Truth(s.At(slot).Link() == host))
	}
	return n
}
