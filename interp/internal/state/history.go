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

// Recalled is how long the history was when a rule last read it.
func (s *State) Recalled() int64 { return int64(s.recalled) }

// CountBound is the greatest number that the rules seem to compare a count of past events with: a
// constant or a variable that they read beside it, or a number of cards.
func (s *State) CountBound() int64 {
	bound := max(s.Program.CountBound, s.CardCount())
	note := func(holder int64, stat *bc.Stat) {
		n := s.Stored(holder, stat)[0]
		bound = max(bound, n, -n)
	}
	for i := range s.Program.State {
		switch stat := &s.Program.State[i]; {
		case !stat.NearCount:
		case stat.Storage == bc.InGame:
			note(0, stat)
		case stat.Storage == bc.InPlayer:
			for player := range s.Seats() {
				note(int64(player+1), stat)
			}
		default:
			for slot := range s.objects {
				if o := &s.objects[slot]; o.ref != 0 && stat.Kinds.Has(o.Kind()) {
					note(o.ref, stat)
				}
			}
		}
	}
	return bound
}
