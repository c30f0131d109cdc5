package vm

import (
	"iter"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// An event that something may replace is a table, with a row of arguments for each card that
// it happens to. A row starts with its status.
const (
	rowDead   = 0
	rowLive   = bc.RowLive
	rowChosen = bc.RowChosen
)

type eventFrame struct {
	event     int32
	rows      int32 // its start in Machine.pending
	applied   int32 // its start in Machine.applied
	inherited int32 // where the replacements start that it may not use
	replacing bool
	// For the trace: its number, the entries before it, and the ID of the running replacement's.
	serial, since, entry int32
}

func (m *Machine) topEvent() (*eventFrame, *bc.Event) {
	frame := &m.events[len(m.events)-1]
	return frame, &m.Program.Events[frame.event]
}

// openEvent starts an event. One that stands in for another inherits what has been applied
// to that one, so that no replacement feeds on its own result.
func (m *Machine) openEvent(event int32) {
	frame := eventFrame{event: event, rows: int32(len(m.pending)), applied: int32(len(m.applied))}
	frame.inherited = frame.applied
	if n := len(m.events); n > 0 && event != 0 && (m.events[n-1].replacing || m.events[n-1].inherited < m.events[n-1].applied) {
		frame.inherited = m.events[n-1].inherited
	}
	if m.Trace != nil {
		m.Trace.frames++
		frame.serial, frame.since = int32(m.Trace.frames), int32(len(m.Trace.Entries))
	}
	m.events = append(m.events, frame)
}

func (m *Machine) closeEvent() {
	frame, _ := m.topEvent()
	m.pending, m.applied, m.events = m.pending[:frame.rows], m.applied[:frame.applied], m.events[:len(m.events)-1]
}

func (m *Machine) addRow(args bc.Addr) {
	frame, _ := m.topEvent()
	m.pending = append(append(m.pending, rowLive), m.arguments(frame.event, args)...)
}

// rowsOf yields the top event's rows of one status, from row number first on.
func (m *Machine) rowsOf(status int64, first int64) iter.Seq2[int64, []int64] {
	return func(yield func(int64, []int64) bool) {
		frame, event := m.topEvent()
		size := int64(event.ArgWords) + 1
		for n, at := first, int64(frame.rows)+first*size; at < int64(len(m.pending)); n, at = n+1, at+size {
			if m.pending[at] == status && !yield(n, m.pending[at:at+size]) {
				return
			}
		}
	}
}

func (m *Machine) forbidden(event *bc.Event, args []int64) (found bool) {
	start := m.listen(event.Forbid)
	for i, end := start, len(m.listeners); i < end && !found; i++ {
		if found = m.matches(m.listeners[i], args); found {
			m.noteRun(m.listeners[i])
		}
	}
	m.listeners = m.listeners[:start]
	return found
}

func (m *Machine) fits(event *bc.Event, ability int64, args []int64) bool {
	return m.matches(ability, args) && (event.Skip == 0 || m.invokeOn(event.Skip, int64(m.ability(ability).Class), args) == 0)
}

// gather drops the rows that are forbidden or whose cards have gone, and lists the replacements of the first class that has any.
func (m *Machine) gather(list, chooser bc.Addr) {
	frame, event := m.topEvent()
	for _, row := range m.rowsOf(rowLive, 0) {
		if event.OverCards && !m.Exists(row[1+event.Subject]) || event.Forbid != 0 && m.forbidden(event, row[1:]) {
			row[0] = rowDead
		}
	}
	if m.mem[list] = 0; event.Replace == 0 {
		return
	}
	start := m.listen(event.Replace)
	for i, end := start, len(m.listeners); i < end; i++ {
		ability := m.listeners[i]
		class, best := m.ability(ability).Class, m.list(list)
		if len(best) > 0 && class > m.ability(best[0]).Class || slices.Contains(m.applied[frame.inherited:], ability) || m.fittingRows(ability) == 0 {
			continue
		}
		if len(best) > 0 && class < m.ability(best[0]).Class {
			m.mem[list] = 0
		}
		if !m.hasTwin(m.list(list), ability) {
			m.push(list, ability)
		}
	}
	if m.listeners = m.listeners[:start]; m.mem[list] < 2 {
		return
	}
	rows := m.keepRivals(list)
	for _, row := range m.rowsOf(rowLive, int64(bits.TrailingZeros64(rows))) {
		m.mem[chooser] = m.chooser(event, m.list(list), row[1:])
		break
	}
}

// fittingRows has a bit for each row that a replacement applies to; the last bit stands for
// all from there on.
func (m *Machine) fittingRows(ability int64) (rows uint64) {
	_, event := m.topEvent()
	for n, row := range m.rowsOf(rowLive, 0) {
		if m.fits(event, ability, row[1:]) {
			rows |= 1 << min(n, 63)
		}
	}
	return rows
}

// keepRivals cuts a list down to its first replacement and those that compete with it for
// some card, and returns their rows. The others have no order to settle with these.
func (m *Machine) keepRivals(list bc.Addr) (rows uint64) {
	abilities, rivals := m.list(list), 1
	rows = m.fittingRows(abilities[0])
	for i := 1; i < len(abilities); i++ {
		if fitting := m.fittingRows(abilities[i]); fitting&rows != 0 {
			abilities[rivals], abilities[i] = abilities[i], abilities[rivals]
			rows, i = rows|fitting, rivals
			rivals++
		}
	}
	m.mem[list] = int64(rivals)
	return rows
}

// hasTwin reports whether a waiting effect with the same result is listed already.
func (m *Machine) hasTwin(listed []int64, ability int64) bool {
	info, holder := m.ability(ability), Holder(ability)
	if info.ReadsSelf || holder == 0 || m.definition(holder).IsCard {
		return false
	}
	from, to := info.Captures[0], info.Captures[1]
	for _, other := range listed {
		if AbilityID(other) == AbilityID(ability) && m.controller(Holder(other)) == m.controller(holder) &&
			slices.Equal(m.Row(Holder(other))[from:to], m.Row(holder)[from:to]) {
			return true
		}
	}
	return false
}

// chooser asks the ruleset who picks. Its function gets the players whose replacements compete.
func (m *Machine) chooser(event *bc.Event, abilities, args []int64) int64 {
	var controllers int64
	for _, ability := range abilities {
		if holder := Holder(ability); holder != 0 {
			controllers |= 1 << m.controller(holder)
		}
	}
	if player := m.invokeOn(event.Chooser, controllers&^1, args); m.mem[m.layout.Players]>>player&1 != 0 {
		return player
	}
	return after(uint64(m.mem[m.layout.Players]), bc.MaxPlayers)
}

func (m *Machine) apply(ability int64) {
	frame, event := m.topEvent()
	for _, row := range m.rowsOf(rowLive, 0) {
		if m.fits(event, ability, row[1:]) {
			row[0] = rowChosen
		}
	}
	m.applied, frame.replacing = append(m.applied, ability), true
	m.callOn(m.ability(ability).Body, Holder(ability))
}

// accept is run by a replacement once it is sure to apply: an optional one can be declined.
func (m *Machine) accept(ability int64) {
	if m.noteRun(ability); m.loop.links > 0 {
		m.loop.note(ability)
	}
	if m.useUp(ability); m.Trace != nil && Holder(ability) != 0 {
		m.recordReplacement(ability)
	}
	if m.ability(ability).Next {
		m.delete(Holder(ability))
	}
}

func (m *Machine) endReplacement() {
	frame, _ := m.topEvent()
	if m.Trace != nil && frame.entry != 0 {
		m.recordOutcome(frame)
	}
	frame.replacing, frame.entry = false, 0
	for _, row := range m.rowsOf(rowChosen, 0) {
		row[0] = rowLive
	}
}

func (m *Machine) nextRow(args, cursor bc.Addr, status int64) bool {
	for n, row := range m.rowsOf(status, m.mem[cursor]) {
		copy(m.mem[args:], row[1:])
		m.mem[cursor] = n + 1
		return true
	}
	return false
}

// nextGroup gathers the rows that differ only in their subjects, so that they happen at once.
func (m *Machine) nextGroup(args, cursor, subjects bc.Addr) bool {
	frame, event := m.topEvent()
	for m.nextRow(args, cursor, rowLive) {
		first, subject, seen := m.arguments(frame.event, args), event.Subject, false
		clear(m.wide(subjects))
		for n, row := range m.rowsOf(rowLive, 0) {
			if row = row[1:]; slices.Equal(row[:subject], first[:subject]) && slices.Equal(row[subject+1:], first[subject+1:]) {
				if seen = seen || n < m.mem[cursor]-1; m.Exists(row[subject]) {
					m.include(subjects, slotOf(row[subject]))
				}
			}
		}
		if !seen {
			return true
		}
	}
	return false
}

// storeRow writes back the row that nextRow last gave, or strikes it out.
func (m *Machine) storeRow(args, cursor bc.Addr, strike bool) {
	for _, row := range m.rowsOf(rowChosen, m.mem[cursor]-1) {
		if copy(row[1:], m.mem[args:]); strike {
			row[0] = rowDead
		}
		return
	}
}

func (m *Machine) rowSubjects(set bc.Addr) {
	_, event := m.topEvent()
	clear(m.wide(set))
	for _, row := range m.rowsOf(rowChosen, 0) {
		if subject := row[1+event.Subject]; m.Exists(subject) {
			m.include(set, slotOf(subject))
		}
	}
}

func (m *Machine) rowAbout(subject int64) []int64 {
	_, event := m.topEvent()
	for _, row := range m.rowsOf(rowChosen, 0) {
		if row[1+event.Subject] == subject {
			return row[1:]
		}
	}
	m.fault("the event being replaced is not happening to this card")
	return nil
}
