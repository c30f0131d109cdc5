package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A condition can read anything, so the true game is never asked why not. Games that the seat cannot tell
// from it are, and a reason is given only if they all have it.

const whyNotSamples = 24

func (g *Game) knownObstacles(seat int, obstacles func(*vm.Machine) ([]LogLine, error)) ([]LogLine, error) {
	source, err := g.samples(seat+1, 0)
	if err != nil {
		return nil, err
	}
	var first *vm.Machine
	var common []LogLine
	for n := range whyNotSamples {
		m, err := source.Game(n)
		if errors.Is(err, sample.ErrNone) {
			break
		} else if err != nil {
			return nil, err
		}
		lines, err := obstacles(m)
		if err != nil || n == 0 && len(lines) == 0 {
			return nil, err
		}
		if n == 0 {
			first, common = m, lines
		}
		common = sharedReasons(common, lines)
	}
	if len(common) > 0 {
		for m := range sample.Extremes(first, seat+1) {
			if lines, err := obstacles(m); err == nil {
				common = sharedReasons(common, lines)
			}
		}
	}
	l := g.reader(Seat(seat)).Language
	switch asked := g.machine.Decision().Player; {
	case len(common) > 0:
		return common, nil
	case asked != seat+1:
		return []LogLine{{Text: l.Say("it is {player}'s decision", bytecode.PlayerName(int64(asked)))}}, nil
	}
	return []LogLine{{Text: l.Say("that depends on something that you cannot see")}}, nil
}

// rememberedTexts words an obstacle once, however many of the games have it.
type rememberedTexts struct {
	bytecode.Texts
	known map[string]any
}

func once[T any](t rememberedTexts, word func() T, key ...any) T {
	name := fmt.Sprintln(key...)
	if _, ok := t.known[name]; !ok {
		t.known[name] = word()
	}
	return t.known[name].(T)
}

func (t rememberedTexts) Obstacle(attempt bytecode.Attempt, reason bytecode.Reason) string {
	return once(t, func() string { return t.Texts.Obstacle(attempt, reason) }, attempt, reason.Site, reason.Facts)
}

func (t rememberedTexts) NoOption(attempt bytecode.Attempt, param int) string {
	return once(t, func() string { return t.Texts.NoOption(attempt, param) }, attempt, param)
}

func (t rememberedTexts) Moment(action string, running []int64) bytecode.Moment {
	return once(t, func() bytecode.Moment { return t.Texts.Moment(action, running) }, action, running)
}

// sharedReasons keeps each reason that the others have too, with the same lines under it.
func sharedReasons(lines, others []LogLine) (shared []LogLine) {
	theirs := reasonsIn(others)
	sameText := func(a, b LogLine) bool { return a.Text == b.Text }
	for _, reason := range reasonsIn(lines) {
		if slices.ContainsFunc(theirs, func(other []LogLine) bool { return slices.EqualFunc(reason, other, sameText) }) {
			shared = append(shared, reason...)
		}
	}
	return shared
}

func reasonsIn(lines []LogLine) (reasons [][]LogLine) {
	for _, line := range lines {
		if line.Depth == 0 || reasons == nil {
			reasons = append(reasons, nil)
		}
		reasons[len(reasons)-1] = append(reasons[len(reasons)-1], line)
	}
	return reasons
}
