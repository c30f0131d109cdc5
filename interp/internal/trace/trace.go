// Package trace records what happens in a game, as numbers. Each entry points to its cause, so an
// explanation reads only the entries near its event.
package trace

import (
	"slices"
	"unsafe"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Trace is the record of what has happened in a game. A playout's is nil.
type Trace struct {
	Entries []Entry
	cause   int // the ID of the entry that is under way
	frames  int // counts the events that have been open to replacement
	// sealed is the number of entries that players may have read, and that so cannot change.
	sealed int
	values int // that the entries hold, with each member of a collection
	blocks blocks
	// counted, unless it is nil, stands in for the later entries: see CountOnly.
	counted []stub
}

// stub is what the machine itself reads of an entry.
type stub struct {
	cause, frame int32
	hiddenFrom   uint16
	hasLine      bool
}

// CountOnly makes a trace keep no more entries. It gives the same IDs, and has the same limits.
func (t *Trace) CountOnly() { t.counted = make([]stub, 0, 256) }

// Len is how many entries there have been.
func (t *Trace) Len() int { return len(t.Entries) + len(t.counted) }

func (t *Trace) stub(id int) stub {
	if id > len(t.Entries) {
		return t.counted[id-1-len(t.Entries)]
	}
	return t.Entries[id-1].stub()
}

func (e *Entry) stub() stub { return stub{int32(e.Cause), int32(e.Frame), e.HiddenFrom, e.ShownTo(0)} }

// ShownTo is Entry.ShownTo by an ID, which need not be of this trace.
func (t *Trace) ShownTo(id int, players uint16) bool {
	return id > 0 && id <= t.Len() && t.stub(id).hasLine && t.stub(id).hiddenFrom&players == 0
}

// Kind says what an Entry records.
type Kind uint8

// The kinds of entry.
const (
	Happened  Kind = iota // Info and its values
	Triggered             // the ability in Parts
	Replaced              // the same
	Outcome               // what the replacement that is its cause made of the event
)

// Entry is one thing that happened. Its ID is its index plus 1.
type Entry struct {
	Kind       Kind
	HiddenFrom uint16 // players
	learnt     uint16 // those who have been shown one of its cards since
	Cause      int    // the ID of the entry within which it happened, or 0
	// An event shares its Frame with its replacements, which come after the entry whose ID is Since.
	Frame, Since int
	Info         *bc.TraceInfo
	Args, Parts  []state.Value
	*Replacement // for the kinds Replaced and Outcome
}

// Replacement has the rows of an event's arguments that a replacement was applied to, and what it left of them.
type Replacement struct {
	Event         int32
	Before, After [][]state.Value
}

// ShownTo reports whether an entry has a line in the log that some players share.
func (e *Entry) ShownTo(players uint16) bool {
	return e.Kind != Outcome && (e.Kind != Happened || len(e.Info.Words) > 0) && e.HiddenFrom&players == 0
}

// Size estimates its bytes, with its entries even if it only counts them.
func (t *Trace) Size() int {
	const perValue = int(unsafe.Sizeof(state.Value{})+unsafe.Sizeof(state.Sight{})) + 8
	return (cap(t.Entries)+cap(t.counted))*int(unsafe.Sizeof(Entry{})) + t.values*perValue
}

// Seal ends the entries that later discoveries may add names to.
func (t *Trace) Seal() { t.sealed = t.Len() }

// Clone returns a trace that shares the entries so far.
func (t *Trace) Clone() *Trace {
	if t == nil {
		return nil
	}
	t.Seal()
	clone := *t
	clone.Entries, clone.blocks = slices.Clip(t.Entries), blocks{}
	return &clone
}

// Mark returns the trace as it is now, but for its entries. Given those, it can go on from here.
func (t *Trace) Mark() Trace {
	mark := *t
	mark.Entries, mark.blocks, mark.counted = nil, blocks{}, nil
	return mark
}

// Sequel returns an empty trace that goes on from where this one has stopped.
func (t *Trace) Sequel() *Trace {
	if t == nil {
		return nil
	}
	return &Trace{frames: t.frames}
}

// Learn names a card in recent entries to those who have just seen it: an event is recorded
// before its body shows the card.
func (t *Trace) Learn(ref int64, players uint16) {
	t.revise(ref, func(entry *Entry, sight *state.Sight) {
		sight.Known, entry.learnt = sight.Known|players, entry.learnt|players
	})
}

// Forget takes a card's name out of the entries that lead up to a move which some players cannot follow.
func (t *Trace) Forget(ref int64, players uint16) {
	t.revise(ref, func(entry *Entry, sight *state.Sight) {
		players &^= entry.learnt
		sight.Known &^= players
	})
}

// revise goes through the mentions of a card that nobody has read yet, newest first.
func (t *Trace) revise(ref int64, change func(*Entry, *state.Sight)) {
	const recent = 200 // so that a long run of events costs linear time
	if t == nil {
		return
	}
	for at := len(t.Entries) - 1; at >= max(t.sealed, len(t.Entries)-recent); at-- {
		for _, value := range t.Entries[at].Parts {
			for i := range value.Sights {
				if value.Sights[i].Ref == ref {
					change(&t.Entries[at], &value.Sights[i])
				}
			}
		}
	}
}

// MaxEntries bounds the entries between two decisions, which cost far more than plain steps.
const MaxEntries = 50_000

// MaxValues bounds the memory of a whole trace, since one entry can list thousands of cards.
const MaxValues = 4_000_000

// Add records an entry within the one under way, and returns its ID.
func (t *Trace) Add(entry Entry) int {
	t.values += count(entry.Args) + count(entry.Parts)
	if entry.Replacement != nil {
		for _, row := range entry.After {
			t.values += count(row)
		}
	}
	if t.values > MaxValues {
		state.ByWork.Fail("a game's log holds at most %d values", MaxValues)
	}
	if t.Len()-t.sealed >= MaxEntries {
		state.ByWork.Fail("more than %d events without a decision; this seems to loop for ever", MaxEntries)
	}
	entry.Cause = t.cause
	if t.counted != nil {
		t.counted = append(t.counted, entry.stub())
		return t.Len()
	}
	if len(t.Entries) == cap(t.Entries) {
		t.Entries = append(make([]Entry, 0, 2*len(t.Entries)+4), t.Entries...) // append would copy a long one four times over
	}
	t.Entries = append(t.Entries, entry)
	return len(t.Entries)
}

func count(values []state.Value) (n int) {
	for i := range values {
		n += max(1, len(values[i].Members))
	}
	return n
}

// Conclude adds the outcome of the replacement that has an ID and a frame, and leaves its entry. It does nothing if
// the trace began in the middle of the replacement.
func (t *Trace) Conclude(id, frame int, outcome Replacement) {
	if id > t.Len() || int(t.stub(id).frame) != frame {
		return
	}
	if t.counted == nil && t.Entries[id-1].Replacement != nil {
		outcome.Before = t.Entries[id-1].Before
	}
	t.Add(Entry{Kind: Outcome, Frame: frame, Replacement: &outcome})
	t.Leave()
}

// SortLastRow moves the last entry up among the rows of its event, by what its card is. It is for cards
// that have been mixed, whose slots would tell whose they were.
func (t *Trace) SortLastRow() {
	name := func(e *Entry) int32 { return e.Parts[e.Info.Subject].Sights[0].Definition }
	for at := len(t.Entries) - 1; at > t.sealed; at-- {
		last, earlier := &t.Entries[at], &t.Entries[at-1]
		if earlier.Info != last.Info || earlier.Cause != last.Cause || name(earlier) <= name(last) {
			return
		}
		*last, *earlier = *earlier, *last
	}
}

// OfAbility is an entry that names an ability.
func OfAbility(kind Kind, s *state.State, ability int64) Entry {
	return Entry{Kind: kind, Parts: []state.Value{s.Capture(bc.Type{Base: bc.Ability}, []int64{ability})}}
}

// Cause is the ID of the entry that is under way, or 0.
func (t *Trace) Cause() int {
	if t == nil {
		return 0
	}
	return t.cause
}

// Enter makes the last entry the cause of what follows.
func (t *Trace) Enter() { t.cause = t.Len() }

// SetCause makes any entry the cause, or with 0 none. It returns the one that was.
func (t *Trace) SetCause(id int) (was int) {
	if t != nil {
		was, t.cause = t.cause, id
	}
	return was
}

// Leave ends what Enter began.
func (t *Trace) Leave() {
	if t != nil && t.cause > 0 {
		t.cause = int(t.stub(t.cause).cause)
	}
}

// NewFrame numbers an event that is open to replacement.
func (t *Trace) NewFrame() int {
	t.frames++
	return t.frames
}
