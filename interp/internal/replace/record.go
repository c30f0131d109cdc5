package replace

import (
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// Frame is what ties the entry of the innermost event to those of its replacements.
func (e *Events) Frame() (serial, since int) {
	top, _ := e.top()
	return int(top.serial), int(top.since)
}

// ForgetTrace is for a game whose trace starts anew: nothing may point into the old one.
func (e *Events) ForgetTrace() {
	for i := range e.frames {
		e.frames[i].since, e.frames[i].entry = 0, 0
	}
}

// recordReplacement starts the entry of a replacement, within which its own events happen.
func (e *Events) recordReplacement(log *trace.Trace, ability int64) {
	top, _ := e.top()
	entry := trace.OfAbility(trace.Replaced, e.s.State, ability)
	entry.Frame, entry.Replacement = int(top.serial), &trace.Replacement{Event: top.event, Before: e.chosenRows()}
	top.entry = int32(log.Add(entry))
	log.Enter()
}

// recordOutcome ends it. Entries never change once a decision has passed, since copies of the
// game share them, so the outcome is an entry of its own.
func (e *Events) recordOutcome(log *trace.Trace, top *frame) {
	log.Conclude(int(top.entry), int(top.serial), trace.Replacement{Event: top.event, After: e.chosenRows()})
}

func (e *Events) chosenRows() (rows [][]state.Value) {
	_, event := e.top()
	for _, row := range e.rowsOf(rowChosen, 0) {
		var values []state.Value
		words := row[1:]
		for _, t := range event.Types {
			size := e.s.Layout().Words(t)
			values, words = append(values, e.s.Capture(t, words[:size])), words[size:]
		}
		rows = append(rows, values)
	}
	return rows
}
