package interp

import (
	"fmt"

	"github.com/fuda/fuda/dsl"
)

// These bound what a stranger's save can cost. They hold in play too, so that what is saved
// can be loaded.
const (
	maxSteps      = 200_000
	maxGameEvents = 1_000_000
	maxTyped      = 1000 // steps with source text, which is all compiled together
	maxWaiting    = 100  // outcomes that Fix has asked for
)

var (
	errTooLong  = limitError("a game is limited to %d steps", maxSteps)
	errTooTyped = limitError("a game is limited to %d steps that run statements or add declarations", maxTyped)
)

func limitError(format string, limit int) error {
	return &dsl.LimitError{Message: fmt.Sprintf(format, limit)}
}

// roomFor refuses a step after m that would pass a limit.
func (m *moment) roomFor(s step) error {
	switch {
	case m.number >= maxSteps:
		return errTooLong
	case m.events >= maxGameEvents:
		return limitError("a game is limited to %d logged events", maxGameEvents)
	case (s.Do != "" || s.Add != "") && m.dos+m.adds >= maxTyped:
		return errTooTyped
	case s.Fix != "" && len(m.waiting) >= maxWaiting:
		return limitError("a game is limited to %d fixed outcomes that chance has yet to offer", maxWaiting)
	}
	return nil
}

// checkLength refuses a save's steps before any of them is compiled or run.
func checkLength(steps []savedStep) error {
	if len(steps)-1 > maxSteps {
		return errTooLong
	}
	typed := 0
	for _, s := range steps {
		if s.Do != "" || s.Add != "" {
			typed++
		}
	}
	if typed > maxTyped {
		return errTooTyped
	}
	return nil
}
