package state

import bc "github.com/fuda/fuda/internal/bytecode"

// Only the events that some rule asks about are kept, each until its period ends.

// MaxHistory bounds the words kept.
const MaxHistory = 100_000

// History is all the entries, each after the number of its history.
func (s *State) History() []int64 { return s.history }

// Remember adds an event's arguments to a history.
func (w Writer) Remember(history int32, args []int64) {
	if len(w.history) > MaxHistory {
		Fail("the events that are remembered take more than %d words; ask about a shorter period", MaxHistory)
	}
	w.history = append(append(w.history, int64(history)), args[:w.Program.Histories[history]]...)
	w.mark(bc.StateHistory)
}

func (s *State) historyEntry(at int64) []int64 {
	return s.history[at:][:1+s.Program.Histories[s.history[at]]]
}

// Recall returns a history's next entry from a cursor on, and moves the cursor past it.
func (w Writer) Recall(history int64, cursor *int64) (args []int64, found bool) {
	w.recalled = int32(len(w.history))
	for *cursor < int64(len(w.history)) {
		entry := w.historyEntry(*cursor)
		*cursor += int64(len(entry))
		if entry[0] == history {
			return entry[1:], true
		}
	}
	return nil, false
}

// Forget empties a history.
func (w Writer) Forget(history int64) {
	kept := w.history[:0]
	for at := int64(0); at < int64(len(w.history)); {
		entry := w.historyEntry(at)
		at += int64(len(entry))
		if entry[0] != history {
			kept = append(kept, entry...)
		}
	}
	w.history = kept
	w.mark(bc.StateHistory)
}
