// Package replace keeps the events that are open to replacement.
//
// Such an event is a table, with a row of arguments for each card that it happens to. Generated code
// asks for the replacements that apply next, lets a player pick one, and runs it on the rows that it
// fits. That goes on until none is left, and the rows that survive then happen.
package replace

import (
	"iter"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/ability"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// A row starts with its status.
const (
	rowDead   = 0
	rowLive   = bc.RowLive
	rowChosen = bc.RowChosen
)

// Machine is what replacements need of the game that they are in.
type Machine interface {
	// Invoke calls a pure function, with one word before the other arguments.
	Invoke(fn bc.FuncID, first int64, args []int64) int64
	Log() *trace.Trace
}

// Events is the stack of one game's open events.
type Events struct {
	s         state.Writer
	abilities *ability.Index
	machine   Machine

	frames  []frame
	rows    []int64
	applied []int64 // abilities
}

type frame struct {
	event     int32
	rows      int32 // its start in Events.rows
	applied   int32 // its start in Events.applied
	inherited int32 // where the replacements start that it may not use
	replacing bool
	// For the trace: its number, the entries before it, and the ID of the running replacement's.
	serial, since, entry int32
}

// New returns the events of a game.
func New(s state.Writer, abilities *ability.Index, machine Machine) Events {
	return Events{s: s, abilities: abilities, machine: machine}
}

// Copy takes over the open events of another game.
func (e *Events) Copy(from *Events) {
	e.frames = append(e.frames[:0], from.frames...)
	e.rows = append(e.rows[:0], from.rows...)
	e.applied = append(e.applied[:0], from.applied...)
}

// Identical reports whether two games have the same open events, but for what points into a trace.
func (e *Events) Identical(other *Events) bool {
	sameFrame := func(a, b frame) bool {
		a.since, a.entry = b.since, b.entry
		return a == b
	}
	return slices.EqualFunc(e.frames, other.frames, sameFrame) && slices.Equal(e.rows, other.rows) && slices.Equal(e.applied, other.applied)
}

// Roots is the words that may hold references.
func (e *Events) Roots() (rows, applied []int64) { return e.rows, e.applied }

func (e *Events) top() (*frame, *bc.Event) {
	top := &e.frames[len(e.frames)-1]
	return top, &e.s.Program.Events[top.event]
}

// Open starts an event. One that stands in for another inherits what has been applied to that one,
// so that no replacement feeds on its own result. Event 0 has no rows, and inherits nothing.
func (e *Events) Open(event int32) {
	opened := frame{event: event, rows: int32(len(e.rows)), applied: int32(len(e.applied))}
	opened.inherited = opened.applied
	if n := len(e.frames); n > 0 && event != 0 {
		if outer := &e.frames[n-1]; outer.replacing || outer.inherited < outer.applied {
			opened.inherited = outer.inherited
		}
	}
	if log := e.machine.Log(); log != nil {
		opened.serial, opened.since = int32(log.NewFrame()), int32(log.Len())
	}
	e.frames = append(e.frames, opened)
}

// Close ends the innermost event.
func (e *Events) Close() {
	top, _ := e.top()
	e.rows, e.applied, e.frames = e.rows[:top.rows], e.applied[:top.applied], e.frames[:len(e.frames)-1]
}

// AddRow gives it a row, with the arguments that start here.
func (e *Events) AddRow(args []int64) {
	_, event := e.top()
	e.rows = append(append(e.rows, rowLive), args[:event.ArgWords]...)
}

// rowsOf yields the innermost event's rows of one status, from row number first on.
func (e *Events) rowsOf(status int64, first int64) iter.Seq2[int64, []int64] {
	return func(yield func(int64, []int64) bool) {
		top, event := e.top()
		size := int64(event.ArgWords) + 1
		for n, at := first, int64(top.rows)+first*size; at < int64(len(e.rows)); n, at = n+1, at+size {
			if e.rows[at] == status && !yield(n, e.rows[at:at+size]) {
				return
			}
		}
	}
}

// NextRow copies out the next row of a status from a cursor on, and moves the cursor past it.
func (e *Events) NextRow(args []int64, cursor *int64, status int64) (found bool) {
	for n, row := range e.rowsOf(status, *cursor) {
		copy(args, row[1:])
		*cursor = n + 1
		return true
	}
	return false
}

// NextGroup gathers the rows that differ only in their subjects, so that they happen at once.
func (e *Events) NextGroup(args []int64, cursor *int64, subjects bc.Addr) (found bool) {
	_, event := e.top()
	for e.NextRow(args, cursor, rowLive) {
		first, subject, seen := args[:event.ArgWords], event.Subject, false
		clear(e.s.Wide(subjects))
		for n, row := range e.rowsOf(rowLive, 0) {
			row = row[1:]
			if !slices.Equal(row[:subject], first[:subject]) || !slices.Equal(row[subject+1:], first[subject+1:]) {
				continue
			}
			seen = seen || n < *cursor-1
			if e.s.Exists(row[subject]) {
				e.s.Include(subjects, state.SlotOf(row[subject]))
			}
		}
		if !seen {
			return true
		}
	}
	return false
}

// StoreRow writes back the row that NextRow last gave, or strikes it out.
func (e *Events) StoreRow(args []int64, cursor int64, strike bool) {
	for _, row := range e.rowsOf(rowChosen, cursor-1) {
		copy(row[1:], args)
		if strike {
			row[0] = rowDead
		}
		return
	}
}

// Subjects puts the cards of the rows being replaced in a set.
func (e *Events) Subjects(set bc.Addr) {
	_, event := e.top()
	clear(e.s.Wide(set))
	for _, row := range e.rowsOf(rowChosen, 0) {
		if subject := row[1+event.Subject]; e.s.Exists(subject) {
			e.s.Include(set, state.SlotOf(subject))
		}
	}
}

// RowAbout is the arguments, among those being replaced, for one card.
func (e *Events) RowAbout(subject int64) []int64 {
	_, event := e.top()
	for _, row := range e.rowsOf(rowChosen, 0) {
		if row[1+event.Subject] == subject {
			return row[1:]
		}
	}
	state.Fail("the event being replaced is not happening to this card")
	return nil
}
