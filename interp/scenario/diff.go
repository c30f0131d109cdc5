package scenario

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/script"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Changes is what a variant does to a ruleset's scenarios.
type Changes struct {
	Changed   []Change `json:"changed"`
	Unchanged int      `json:"unchanged"`
	// Skipped counts the scenarios that exist on one side only.
	Skipped int `json:"skipped"`
}

// Change is a scenario whose outcome is one thing without the variant, and another with it.
type Change struct {
	Name    string   `json:"name"`
	Cites   []string `json:"cites"`
	Without Side     `json:"without"`
	With    Side     `json:"with"`
}

// Side is how a scenario goes under one set of rules.
type Side struct {
	// Outcomes are those that the other side does not share.
	Outcomes []string `json:"outcomes"`
	// Event is the first line of the log that differs from the other side's. It is "" if the
	// logs are the same, or this one ends there.
	Event string `json:"event"`
}

// Diff runs every scenario under some variants, without and with one more. An outcome differs if
// the scenario fails on one side or fails differently, or if `under` gives the sides different
// expectations. Moves and events that lead to the same expectations do not count. The error is
// one of Compile's.
func Diff(ruleset *dsl.Ruleset, variants []string, against string) (Changes, error) {
	changes := Changes{Changed: []Change{}}
	without, err := ruleset.Compile(variants...)
	if err != nil {
		return changes, err
	}
	if slices.Contains(without.Variants(), against) {
		return changes, &dsl.SettingError{Message: "the variant " + against + " applies on both sides, so there is nothing to compare"}
	}
	with, err := ruleset.Compile(append(slices.Clip(variants), against)...)
	if err != nil {
		return changes, err
	}
	firsts, seconds := script.Scenarios(without, ""), script.Scenarios(with, "")
	for _, first := range firsts {
		i := slices.IndexFunc(seconds, func(s *bytecode.Scenario) bool { return s.Name == first.Name })
		if i < 0 {
			changes.Skipped++
			continue
		}
		a, b := observe(without, first), observe(with, seconds[i])
		seconds = slices.Delete(seconds, i, i+1)
		if a.sameAs(b) {
			changes.Unchanged++
		} else {
			changes.Changed = append(changes.Changed, Change{first.Name, append([]string{}, first.Cites...), a.beside(b), b.beside(a)})
		}
	}
	changes.Skipped += len(seconds)
	return changes, nil
}

// observation is one run of a scenario. Its steps are as they are written.
type observation struct {
	met, moves []string // before any failure
	failed     string   // the step, or ""
	reason     string
	refused    bool // the reason lists options, which are no outcome
	log        []string
}

func observe(program *dsl.Program, s *bytecode.Scenario) (o observation) {
	outcome := script.Run(program, s)
	site, err := outcome.Site, outcome.Err
	if fault := (*vm.Fault)(nil); errors.As(err, &fault) {
		o.failed, o.reason = written(program.Ruleset(), site), fault.Message
	} else if err != nil {
		o.failed, o.reason, o.refused = written(program.Ruleset(), site), err.Error(), outcome.Refused()
	}
	for _, step := range s.Steps {
		if err != nil && (site == step.Site || site == s.Site) {
			break
		}
		if script.Asserts(step) || step.Kind == bytecode.StepError {
			o.met = append(o.met, strings.TrimPrefix(written(program.Ruleset(), step.Site), "expect "))
		} else if step.Kind == bytecode.StepMove {
			o.moves = append(o.moves, written(program.Ruleset(), step.Site))
		}
	}
	o.met = slices.Compact(o.met) // to expect the same again, after more passes, is no other outcome
	for _, line := range outcome.Log() {
		o.log = append(o.log, line.Text)
	}
	return o
}

func (o observation) failsAs(other observation) bool {
	return o.failed == other.failed && (o.reason == other.reason || o.refused && other.refused)
}

func (o observation) sameAs(other observation) bool {
	return o.failsAs(other) && len(surplus(o.met, other.met))+len(surplus(other.met, o.met)) == 0 && len(reordered(o.met, other.met)) == 0
}

var verdict = regexp.MustCompile(`\b(?:not|can|cannot)\b|[=!]=.*`)

// reordered is the expectations about one thing that two lists have in different orders, as
// when a value goes from 1 to 2 on one side and from 2 to 1 on the other.
func reordered(expectations, others []string) (moved []string) {
	subject := func(expectation string) string { return withoutLayout(verdict.ReplaceAllString(expectation, "")) }
	about := map[string][]string{}
	for _, other := range others {
		about[subject(other)] = append(about[subject(other)], withoutLayout(other))
	}
	for _, expectation := range expectations {
		if left := about[subject(expectation)]; len(left) > 0 {
			if about[subject(expectation)] = left[1:]; left[0] != withoutLayout(expectation) {
				moved = append(moved, expectation)
			}
		}
	}
	return moved
}

// surplus is the expectations that another list does not have as often.
func surplus(expectations, others []string) (more []string) {
	counts := map[string]int{}
	for _, other := range others {
		counts[withoutLayout(other)]++
	}
	for _, expectation := range expectations {
		key := withoutLayout(expectation)
		if counts[key]--; counts[key] < 0 {
			more = append(more, expectation)
		}
	}
	return more
}

func withoutLayout(step string) string { return strings.Join(strings.Fields(step), "") }

// beside words what sets a run apart from another.
func (o observation) beside(other observation) (side Side) {
	if side.Outcomes = surplus(o.met, other.met); len(side.Outcomes) == 0 && len(o.met) == len(other.met) {
		side.Outcomes = reordered(o.met, other.met)
	}
	// What the other side never got to is no difference; the step that stopped it is.
	if other.failed != "" && slices.Contains(side.Outcomes, strings.TrimPrefix(other.failed, "expect ")) {
		side.Outcomes = side.Outcomes[:1+slices.Index(side.Outcomes, strings.TrimPrefix(other.failed, "expect "))]
	} else if other.failed != "" && slices.Contains(o.moves, other.failed) {
		side.Outcomes = []string{strings.Replace(other.failed, ": ", " can ", 1)}
	}
	for _, expectation := range surplus(other.met, o.met) {
		seat, move, refusal := strings.Cut(expectation, " cannot ")
		isMove := func(step string) bool { return strings.HasPrefix(step, seat+": "+move) }
		if allowed := seat + " can " + move; refusal && slices.ContainsFunc(o.moves, isMove) && !slices.Contains(side.Outcomes, allowed) {
			side.Outcomes = append(side.Outcomes, allowed)
		}
	}
	switch {
	case o.refused && !strings.HasPrefix(o.failed, "expect "):
		side.Outcomes = append(side.Outcomes, strings.Replace(o.failed, ": ", " cannot ", 1))
	case o.failed != "":
		side.Outcomes = append(side.Outcomes, "fails at '"+o.failed+"': "+o.reason)
	case len(side.Outcomes) == 0:
		side.Outcomes = []string{"passes, with no such expectation"}
	}
	for i, line := range o.log {
		if i >= len(other.log) || line != other.log[i] {
			side.Event = line
			break
		}
	}
	return side
}
