package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
)

// probe evaluates on a copy, so that looking at the top of a deck does not fix it.
func (r *runner) probe(p bytecode.Probe) (state.Value, error) {
	if p.Func == 0 {
		return state.Value{}, nil
	}
	m := vm.Machine{Ran: r.m.Ran}
	m.CopyFrom(r.m)
	m.AskChance = false
	words, err := m.Eval(p.Func)
	if err != nil {
		return state.Value{}, err
	}
	if p.Type.Base == bytecode.Void {
		p.Type.Base = bytecode.Object // the literal none
	}
	return m.Capture(p.Type, words), nil
}

func (r *runner) holds(condition bytecode.FuncID) (bool, error) {
	value, err := r.probe(bytecode.Probe{Func: condition, Type: bytecode.Type{Base: bytecode.Bool}})
	return err == nil && value.Members[0] != 0, err
}

func (r *runner) expect(step *bytecode.Step) error {
	if ok, err := r.holds(step.Func); ok || err != nil {
		return err
	}
	what := "this"
	if step.Part > 0 {
		what = fmt.Sprintf("part %d of this", step.Part)
	}
	if r.atQuestion() {
		return fmt.Errorf("%s is not so, but %w", what, r.unscripted())
	}
	if len(step.Sides) == 0 {
		return errors.New(what + " is not so")
	}
	left, leftErr := r.probe(step.Sides[0])
	right, rightErr := r.probe(step.Sides[1])
	if err := errors.Join(leftErr, rightErr); err != nil {
		return err
	}
	return fmt.Errorf("%s is not so: the left side is %s, and the right side is %s",
		what, r.judge.Value(left), r.judge.Value(right))
}

// expectError judges the error, if any, that came before an `expect error`, the first of steps.
func expectError(steps []bytecode.Step, blamed bytecode.Site, err error) (bytecode.Site, error) {
	fault, step := new(vm.Fault), steps[0]
	switch {
	case err == nil:
		return step.Site, errors.New("there is no run-time error")
	case !errors.As(err, &fault):
		return blamed, err
	case !strings.Contains(fault.Message, step.Text):
		return step.Site, errors.New("the error is another: " + fault.Message)
	case len(steps) > 1:
		return steps[1].Site, errors.New("a game cannot go on after an error; end the script at 'expect error'")
	}
	return step.Site, nil
}

// expectInvariants adds the checks that are too dear for every decision of a script.
func (r *runner) expectInvariants() error {
	for range maxPasses {
		if err := new(view.Secrets).CheckAll(r.m); err != nil {
			return err
		}
		if !r.forced() {
			break
		}
		if err := r.choose(0); err != nil {
			return err
		}
	}
	for n := 0; r.m.Status() == vm.Deciding && n < r.m.Decision().Options; n++ {
		if _, err := r.auditor.Complete(r.m, n, 0); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) expectLegality(step *bytecode.Step) error {
	trial := &runner{m: r.m.Clone(), judge: r.judge}
	err := trial.move(step)
	refused := new(notOffered)
	switch {
	case step.Kind == bytecode.StepCan:
		return err
	case err == nil:
		return errors.New("this is offered, and can be done")
	case errors.As(err, &refused) && step.Func == 0:
		return nil
	case errors.As(err, &refused):
		// The move was tried after the questions with one answer, so the rule is read there too.
		settled := &runner{m: r.m.Clone(), judge: r.judge}
		if err := settled.takeForcedChoices(); err != nil {
			return err
		}
		if cited, err := settled.holds(step.Func); cited || err != nil {
			return err
		}
		return errors.New("this is not offered, but the rule that is cited allows it")
	}
	return err
}

func (r *runner) expectEvents(step *bytecode.Step) error {
	entries, count := r.m.Trace.Entries, 0
	for i, pattern := range step.Events {
		wanted := make([]state.Value, len(pattern.Args))
		for j, arg := range pattern.Args {
			var err error
			if wanted[j], err = r.probe(arg); err != nil {
				return err
			}
		}
		count = 0
		for len(entries) > 0 && (count == 0 || step.Count >= 0) {
			if r.isEvent(entries[0], pattern, wanted) {
				count++
			}
			entries = entries[1:]
		}
		if name := r.judge.Program.Events[pattern.Event].Name; step.Count < 0 && count == 0 && i > 0 {
			return fmt.Errorf("event %d of this line, '%s', has not happened after those before it", i+1, name)
		} else if step.Count < 0 && count == 0 {
			return fmt.Errorf("no such '%s' has happened", name)
		}
	}
	if step.Count >= 0 && count != step.Count {
		return fmt.Errorf("the number of such events is %d", count)
	}
	return nil
}

func (r *runner) isEvent(entry trace.Entry, pattern bytecode.EventPattern, wanted []state.Value) bool {
	if entry.Kind != trace.Happened || entry.Info.Event != pattern.Event {
		return false
	}
	for i, arg := range pattern.Args {
		if arg.Func != 0 && !r.matches(entry.Args[i], wanted[i]) && !r.sameZone(entry.Args[i], wanted[i]) {
			return false
		}
	}
	return true
}

// sameZone lets `graveyard` and `p1.graveyard` match each other.
func (r *runner) sameZone(a, b state.Value) bool {
	zone := bytecode.Type{Base: bytecode.Zone}
	if a.Type != zone || b.Type != zone {
		return false
	}
	first, second := r.judge.Program.Places[uint16(a.Members[0])], r.judge.Program.Places[uint16(b.Members[0])]
	return first.Zone == second.Zone && (first.Family || second.Family)
}
