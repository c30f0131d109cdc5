package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Trace is the record of what has happened in a game.
type Trace struct {
	Entries []Entry
	depth   int
	// sealed is the number of entries that players may have read, and that so cannot change.
	sealed int
}

// EntryKind says what an Entry records.
type EntryKind uint8

// The kinds of entry.
const (
	Happened  EntryKind = iota // Info and its values
	Triggered                  // the ability in Parts
	Replaced                   // the same
)

// Entry is one thing that happened. It was caused by the last entry of a lesser depth.
type Entry struct {
	Kind        EntryKind
	Depth       int
	Info        *bc.TraceInfo
	Args, Parts []Value
	HiddenFrom  uint16 // players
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
	return &Trace{Entries: slices.Clip(t.Entries), depth: t.depth, sealed: t.sealed}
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

func (m *Machine) addEntry(entry Entry) {
	if len(m.Trace.Entries)-m.Trace.sealed >= MaxTrace {
		m.fault("more than %d events without a decision; this seems to loop for ever", MaxTrace)
	}
	entry.Depth = m.Trace.depth
	m.Trace.Entries = append(m.Trace.Entries, entry)
}

func (m *Machine) record(info *bc.TraceInfo) {
	entry := Entry{Info: info, Args: m.CaptureAll(info.Args), Parts: m.CaptureAll(info.Parts)}
	if info.Audience != 0 {
		entry.HiddenFrom = m.everyone() &^ uint16(m.mem[info.Audience])
	}
	m.addEntry(entry)
}

func (m *Machine) recordAbility(kind EntryKind, ability int64) {
	m.addEntry(Entry{Kind: kind, Parts: []Value{m.Capture(bc.Type{Base: bc.Ability}, []int64{ability})}})
}
