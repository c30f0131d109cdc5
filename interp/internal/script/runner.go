package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

type runner struct {
	m     *vm.Machine
	judge wording.Reader
	// chance holds the steps that script chance, until chance is asked.
	chance []*bytecode.Step
	// menu is where the action under way was taken, until the next menu.
	menu *vm.Machine
	// auditor is set while an `expect invariants` lies ahead, and checks every decision.
	auditor *audit.Auditor
	// compare comes before each such check, and gives the error with which the last step stands.
	compare func(error) error
}

// run returns the first failure, and the step to blame.
func (r *runner) run(s *bytecode.Scenario) (bytecode.Site, error) {
	steps, audited := s.Steps, false
	// Chance is asked in the middle of other steps, so its lines are read ahead.
	readChance := func() {
		for ; len(steps) > 0 && isChance(&steps[0]); steps = steps[1:] {
			for _, answer := range steps[0].Answers {
				r.chance = append(r.chance, &bytecode.Step{Site: steps[0].Site, Answers: []bytecode.Answer{answer}})
			}
		}
	}
	// conclude ends the script at an error, which the next step may expect.
	conclude := func(site bytecode.Site, err error) (bytecode.Site, error) {
		if broken := new(audit.Breach); errors.As(err, &broken) {
			if i := slices.IndexFunc(steps, isAudit); i >= 0 && !audited {
				site = steps[i].Site
			}
		} else if len(steps) > 0 && steps[0].Kind == bytecode.StepError && !vm.Cramped(err) {
			return expectError(steps, site, err)
		}
		return site, err
	}
	if slices.ContainsFunc(steps, isAudit) {
		r.auditor = &audit.Auditor{}
		if !r.m.Program.Reference {
			defer r.compareWithReference(s)()
		}
	}
	readChance()
	if err := r.setUp(s); err != nil {
		return conclude(s.Site, err)
	}
	for len(steps) > 0 {
		step := &steps[0]
		if step.Kind == bytecode.StepError {
			return conclude(step.Site, r.takeForcedChoices())
		}
		steps, audited = steps[1:], isAudit(*step)
		readChance()
		if err := r.step(step); err != nil {
			return conclude(step.Site, err)
		}
		if audited && !slices.ContainsFunc(steps, isAudit) {
			r.auditor = nil
		}
	}
	if last := len(s.Steps) - 1; last >= 0 && !mayEndAtQuestion(s.Steps[last]) {
		if err := r.takeForcedChoices(); err != nil {
			return s.Steps[last].Site, err
		} else if r.atQuestion() {
			return s.Steps[last].Site, r.unscripted()
		}
	}
	if len(r.chance) > 0 {
		return r.chance[0].Site, errors.New("chance never had this outcome to choose")
	}
	if !slices.ContainsFunc(s.Steps, Asserts) {
		return s.Site, errors.New("this scenario expects nothing; add an 'expect'")
	}
	return s.Site, nil
}

func isChance(step *bytecode.Step) bool { return step.Kind == bytecode.StepMove && step.Seat == 0 }

func isAudit(step bytecode.Step) bool { return step.Kind == bytecode.StepInvariants }

func mayEndAtQuestion(step bytecode.Step) bool {
	return step.Kind == bytecode.StepCan || step.Kind == bytecode.StepCannot || isAudit(step)
}

// Asserts reports whether a step expects something.
func Asserts(step bytecode.Step) bool {
	return step.Kind == bytecode.StepExpect || step.Kind == bytecode.StepEvents || mayEndAtQuestion(step)
}

func (r *runner) setUp(s *bytecode.Scenario) error {
	r.m.Seed(s.Seed, 0)
	if len(s.Decks) > s.Players {
		return fmt.Errorf("there are %d decks for %d players", len(s.Decks), s.Players)
	}
	if err := seating.GiveDecks(r.m, s.Decks); err != nil {
		return err
	}
	for _, given := range s.Given {
		if err := r.m.Give(given); err != nil {
			return err
		}
		if r.m.Status() != vm.Idle {
			return errors.New("'given' cannot ask for a decision or end the game; use do { ... } after it")
		}
	}
	r.m.KeepTrace()
	r.m.AskChance = true
	err := r.settle(r.m.Start(s.Start))
	if r.m.Seeking() && !vm.Cramped(err) {
		return fmt.Errorf("the game does not reach '%s' by itself; start at a phase that contains it", r.judge.Program.Phases[s.Start].Text)
	}
	return err
}

func (r *runner) step(step *bytecode.Step) error {
	switch step.Kind {
	case bytecode.StepMove:
		return r.move(step)
	case bytecode.StepCancel:
		return r.cancel(step.Seat)
	case bytecode.StepConcede:
		return r.concede(step.Seat)
	case bytecode.StepInvariants:
		return r.expectInvariants()
	case bytecode.StepCan, bytecode.StepCannot:
		return r.expectLegality(step)
	case bytecode.StepResolve:
		return r.passUntil(func() (bool, error) { return r.m.Items() == 0 || r.m.Status() == vm.Over, nil })
	case bytecode.StepPassUntil:
		return r.passUntil(func() (bool, error) { return r.holds(step.Func) })
	}
	if err := r.takeForcedChoices(); err != nil {
		return err
	}
	switch step.Kind {
	case bytecode.StepEvents:
		return r.expectEvents(step)
	case bytecode.StepDo:
		if r.m.Status() == vm.Over {
			return errors.New("the game is over")
		} else if r.atQuestion() {
			return r.unscripted()
		}
		return r.settle(r.m.Interject(step.Func))
	}
	return r.expect(step)
}
