package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Trace is the record of what has happened in a game.
type Trace struct {
	Entries []Entry
	cause   int // the ID of the entry that is under way
	frames  int // counts the events that have been open to replacement
	// sealed is the number of entries that players may have read, and that so cannot change.
	sealed int
	values int // that the entries hold, with each member of a collection
}

// EntryKind says what an Entry records.
type EntryKind uint8

// The kinds of entry.
const (
	Happened  EntryKind = iota // Info and its values
	Triggered                  // the ability in Parts
	Replaced                   // the same
	Outcome                    // what the replacement that is its cause made of the event
)

// Entry is one thing that happened. Its ID is its index plus 1.
type Entry struct {
	Kind  EntryKind
	Cause int // the ID of the entry within which it happened, or 0
	// An event shares its Frame with its replacements, which come after the entry whose ID is Since.
	Frame, Since int
	// Before and After are the rows of arguments that a replacement was applied to.
	Event         int32
	Before, After [][]Value
	Info          *bc.TraceInfo
	Args, Parts   []Value
	HiddenFrom    uint16 // players
}

// Value is a value as it was at some moment.
type Value struct {
	Type bc.Type
	// Members holds the one value, or those of a collection.
	Members []int64
	// Sights describes each member that is an object, an ability or a card's zone.
	Sights []Sight
}

// Seal ends the entries that later discoveries may add names to.
func (t *Trace) Seal() { t.sealed = len(t.Entries) }

func (t *Trace) clone() *Trace {
	if t == nil {
		return nil
	}
	t.Seal()
	clone := *t
	clone.Entries = slices.Clip(t.Entries)
	return &clone
}

// learn names a card in recent entries to those who have just seen it: an event is recorded
// before its body shows the card.
func (t *Trace) learn(ref int64, players uint16) {
	const recent = 200 // so that a long run of events costs linear time
	for _, entry := range t.Entries[max(t.sealed, len(t.Entries)-recent):] {
		for _, value := range entry.Parts {
			for i := range value.Sights {
				if value.Sights[i].Ref == ref {
					value.Sights[i].Known |= players
				}
			}
		}
	}
}

// Capture describes the words of a value.
func (m *Machine) Capture(t bc.Type, words []int64) Value {
	value := Value{Type: t}
	switch {
	case t.Wide():
		value.Members = m.Members(words)
	case t.Shape == bc.Set:
		for member := range Bits(words) {
			value.Members = append(value.Members, int64(member))
		}
	case t.Shape == bc.List:
		value.Members = slices.Clone(words[1:][:words[0]])
	default:
		value.Members = slices.Clone(words)
	}
	for _, member := range value.Members {
		switch t.Base {
		case bc.Object:
			value.Sights = append(value.Sights, m.Look(member))
		case bc.Ability:
			value.Sights = append(value.Sights, m.Look(Holder(member)))
		case bc.Zone:
			value.Sights = append(value.Sights, m.Look(hostOf(member)))
		}
	}
	return value
}

// CaptureAll describes the values in memory that operands name.
func (m *Machine) CaptureAll(operands []bc.Operand) (values []Value) {
	for _, operand := range operands {
		values = append(values, m.Capture(operand.Type, m.Words(operand)))
	}
	return values
}

// MaxTrace bounds the entries between two decisions, which cost far more than plain steps.
const MaxTrace = 50_000

// MaxTraceValues bounds the memory of a whole trace, since one entry can list thousands of cards.
const MaxTraceValues = 4_000_000

func (m *Machine) addEntry(entry Entry) {
	for _, values := range append([][]Value{entry.Args, entry.Parts}, entry.After...) {
		for _, value := range values {
			m.Trace.values += max(1, len(value.Members))
		}
	}
	if m.Trace.values > MaxTraceValues {
		m.fault("a game's log holds at most %d values", MaxTraceValues)
	}
	if len(m.Trace.Entries)-m.Trace.sealed >= MaxTrace {
		m.fault("more than %d events without a decision; this seems to loop for ever", MaxTrace)
	}
	entry.Cause = m.Trace.cause
	m.Trace.Entries = append(m.Trace.Entries, entry)
}

func (m *Machine) record(info *bc.TraceInfo) {
	entry := Entry{Info: info, Args: m.CaptureAll(info.Args), Parts: m.CaptureAll(info.Parts)}
	if info.Replaced {
		frame, _ := m.topEvent()
		entry.Frame, entry.Since = int(frame.serial), int(frame.since)
	}
	if info.Audience != 0 {
		entry.HiddenFrom = m.everyone() &^ uint16(m.mem[info.Audience])
	}
	m.addEntry(entry)
}

func (m *Machine) recordAbility(kind EntryKind, ability int64) {
	m.addEntry(Entry{Kind: kind, Parts: []Value{m.Capture(bc.Type{Base: bc.Ability}, []int64{ability})}})
}

func (t *Trace) enter() { t.cause = len(t.Entries) }

func (t *Trace) leave() {
	if t.cause > 0 {
		t.cause = t.Entries[t.cause-1].Cause
	}
}

// recordReplacement starts the entry of a replacement, within which its own events happen.
func (m *Machine) recordReplacement(ability int64) {
	frame, _ := m.topEvent()
	m.recordAbility(Replaced, ability)
	entry := &m.Trace.Entries[len(m.Trace.Entries)-1]
	entry.Frame, entry.Event, entry.Before = int(frame.serial), frame.event, m.chosenRows()
	frame.entry = int32(len(m.Trace.Entries))
	m.Trace.enter()
}

// recordOutcome ends it. Entries never change once a decision has passed, since copies of the
// game share them, so the outcome is an entry of its own.
func (m *Machine) recordOutcome(frame *eventFrame) {
	if int(frame.entry) > len(m.Trace.Entries) || m.Trace.Entries[frame.entry-1].Frame != int(frame.serial) {
		return // this trace began in the middle of the replacement
	}
	replacement := m.Trace.Entries[frame.entry-1]
	m.addEntry(Entry{Kind: Outcome, Frame: replacement.Frame, Event: frame.event, Before: replacement.Before, After: m.chosenRows()})
	m.Trace.leave()
}

func (m *Machine) chosenRows() (rows [][]Value) {
	_, event := m.topEvent()
	for _, row := range m.rowsOf(rowChosen, 0) {
		var values []Value
		for words := row[1:]; len(values) < len(event.Types); {
			t := event.Types[len(values)]
			values, words = append(values, m.Capture(t, words[:m.layout.Words(t)])), words[m.layout.Words(t):]
		}
		rows = append(rows, values)
	}
	return rows
}

// ForgetOrigins is for a game whose trace starts anew: nothing may point into the old one.
func (m *Machine) ForgetOrigins() {
	for slot := range m.objects {
		m.objects[slot].origin = 0
	}
	for i := range m.events {
		m.events[i].since, m.events[i].entry = 0, 0
	}
}
