package sample

import "slices"

// An old secret of a large game is not searched for at each decision. A few replays are carried along with
// the true game, and each goes back only when a step shows it to be wrong. Most secrets soon make no
// difference. Then all the replays leave just what the true game does, and it can stand for them.
//
// They go one step at a time, so that it does not matter when a sample is asked for.

const (
	// maxFresh is the most steps of a large game that are replayed anew for each decision.
	maxFresh   = 6
	maxCarried = 4
)

// settled counts the steps before any series that is still open.
func (w *witness) settled() int { return len(w.records) - w.answers }

// hasOldSecret reports whether samples come from the carried replays.
func (w *witness) hasOldSecret() bool {
	return w.firstSecret >= 0 && w.settled()-w.firstSecret > maxFresh
}

// carry brings the replays up to date. Those that are lost are dropped, and none takes their place.
func (w *witness) carry() {
	if w.carried == nil {
		for n := range uint64(maxCarried) {
			s := &search{}
			if last := len(w.spares) - 1; last >= 0 {
				s, w.spares = w.spares[last], w.spares[:last]
			}
			s.begin(w, w.firstSecret, w.firstSecret+1, false)
			s.lost = !s.find(w.records[w.firstSecret].all+uint64(w.firstSecret)*maxCarried+n, w.budget/maxCarried)
			w.carried = append(w.carried, s)
		}
	}
	w.carried = slices.DeleteFunc(w.carried, func(s *search) bool {
		fits := s.extend(w.settled(), w.budget/maxCarried)
		w.cramp.Sound(s.cramp.Err)
		return !fits
	})
}

// forget drops the secrets if they no longer make a difference in any replay.
func (w *witness) forget() {
	differs := func(s *search) bool { return w.leaves(&s.now) != w.records[len(w.records)-1].residue }
	if len(w.carried) == 0 || w.answers > 0 || slices.ContainsFunc(w.carried, differs) {
		return
	}
	for slot, card := range w.strangers {
		for _, s := range w.carried {
			if name := s.made(slot, card); name != 0 {
				card.names = append(card.names, name)
			}
		}
	}
	for at := w.firstSecret; at < len(w.records); at++ {
		r := &w.records[at]
		w.size -= r.size()
		r.facts, r.picks, r.unseen, r.before = nil, nil, nil, nil
		w.size += r.size()
	}
	clear(w.checkpoints)
	w.firstSecret = -1
	w.dropCarried()
}

func (w *witness) dropCarried() { w.spares, w.carried = append(w.spares, w.carried...), nil }
