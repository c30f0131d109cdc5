package sim

import "context"

// cacheLine is as much as any common processor fetches at once.
const cacheLine = 128

// padded returns storage that shares no cache line with another worker's. T is at least a word.
func padded[T any](n int) []T {
	const margin = cacheLine / 8
	return make([]T, n+2*margin)[margin : margin+n : margin+n]
}

// worker plays deals one after another, in the same storage.
type worker struct {
	players []*player // one for each side
	pairs   *pairs    // nil without a comparison
}

func newWorker(ctx context.Context, sides []*side) *worker {
	w := &worker{}
	for _, s := range sides {
		p := newPlayer(ctx, s)
		if s.playsOut() {
			p.hasty, p.paths = true, newPaths(&p.game, s.settings.rotations())
		}
		w.players = append(w.players, p)
	}
	if len(sides) == 2 {
		w.pairs = newPairs(sides[0], sides[1])
	}
	return w
}

// playDeal reports whether no game of the deal would end.
func (w *worker) playDeal(deal int) (endless bool) {
	before := w.players[0].endless
	for rotation := range w.players[0].settings.rotations() {
		finished := true
		for _, p := range w.players {
			finished = p.play(deal, rotation) && finished
		}
		if finished && w.pairs != nil {
			w.pairs.add(w.players[0].values, w.players[1].values)
		}
	}
	for _, p := range w.players {
		p.closeDeal()
	}
	if w.pairs != nil {
		w.pairs.sums.closeDeal()
	}
	return w.players[0].endless-before == w.players[0].settings.rotations()
}

func (w *worker) result() Result {
	result := w.players[0].result()
	if w.pairs != nil {
		result.Comparison = &Comparison{Changed: w.players[1].result(), Differences: w.pairs.differences()}
	}
	return result
}
