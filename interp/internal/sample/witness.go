package sample

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// The limits within which a game is small enough to have its cards drawn again, step by step.
const (
	maxCards        = 128
	maxUnseen       = 64
	maxUnseenListed = 24 // in a game with deck lists
	maxSteps        = 2000
	// maxWork bounds the steps to replay, times the cards that are unseen now.
	maxWork = 6000
)

// checkpointEvery bounds the steps that are replayed before the first in doubt.
const checkpointEvery = 8

// witness goes through the true game once, and notes for one player what each step has shown, and which
// of its choices and outcomes the player can work out.
type witness struct {
	runner
	history *History
	records []record
	now     vm.Machine
	// small holds while the game is within the limits. Otherwise the records have facts only from the first secret on.
	small       bool
	firstSecret int                 // or -1
	checkpoints map[int]*vm.Machine // the game before some steps
	latest      map[int]*pick       // the draw that put each slot's card where it is
	astray      bool                // the history does not replay

	size    int       // of the records, in bytes
	busy    bool      // it is at work, or was interrupted
	carried []*search // see Source
	rivals  []rival
	lasting bool // some secret has no rivals, or they have parted from the true game for good

	before, truth, other  vm.Machine
	stretch               []uint64
	truePicks, otherPicks uint64
	// series is the game before so many answers to one question that have shown nothing.
	series      vm.Machine
	answers     int
	couldRepeat bool // another option of this step leads to the same question
	reached     int  // the step that other has yet to take
	cards       []int64
}

// record is what a player knows of a step.
type record struct {
	facts        []uint64
	all, glance  uint64 // the sum of the facts, and of those of the position alone
	picks        []*pick
	quiet        bool // it has no line in the log
	seriesEnd    int  // the last step of the series that it is in, or 0
	secretDice   bool
	secretChoice bool

	// These describe the choice. Its definition is 0 unless the player has seen its card by the end of the step.
	choice     offer
	definition int32
	options    int
	// among has the unseen cards that another seat chose from, and gone says that the chosen one has left unseen.
	among  []*pick
	chosen *pick
	gone   bool
	index  int  // among the player's own options
	acts   bool // it is an action at a menu
}

// pick is one of chance's numbers: a die, or with a ref the drawing of a card.
type pick struct {
	number, options int
	ref             int64
	definition      int32
	shuffled        bool
	// seen says that the player has since seen the card, and mingled that it could have been anyone's.
	seen, mingled bool
	lastSeen      int     // the step
	ofName        bool    // it is a die whose sides are cards' names
	others        []int64 // the cards that it was drawn from
	reserved      []int32 // those of them that the player has seen come out later

	step, entry int // when it was, and how long the step's trace
	previous    *pick
}

// witness returns a player's, up to date.
func (h *History) witness(m *vm.Machine, player int) *witness {
	w := h.witnesses[player]
	if w == nil || w.busy {
		w = &witness{history: h, firstSecret: -1, checkpoints: map[int]*vm.Machine{}, latest: map[int]*pick{}}
		w.player, w.small = player, !placesCards(&h.start, player)
		w.now.CopyFrom(&h.start)
		h.witnesses[player] = w
	}
	w.context, w.busy = m.Context, true
	for len(w.records) < len(h.steps) && !w.astray {
		w.advance()
	}
	return w
}

// placesCards reports whether a deck list decides in which of several zones an unseen card starts.
func placesCards(m *vm.Machine, player int) bool {
	var places [bc.MaxPlayers + 1]uint16
	for _, ref := range Unseen(nil, m, player) {
		o := m.Current(ref)
		if first := places[o.Owner()]; first != 0 && first != o.Place() || !m.Program.Places[o.Place()].Ordered {
			return len(m.Program.Decks) > 0
		}
		places[o.Owner()] = o.Place()
	}
	return false
}

func (w *witness) unseen() (cards int) {
	for slot := range w.now.Slots() {
		cards += int(state.Truth(isUnseen(&w.now, w.now.At(slot).Ref(), w.player)))
	}
	return cards
}

func (w *witness) checkSize(step Step) {
	limit := maxUnseen
	if len(w.now.Program.Decks) > 0 {
		limit = maxUnseenListed
	}
	w.small = w.small && !step.Staged && len(w.records) < maxSteps && w.unseen() <= limit && w.now.CardCount() <= maxCards
}

func (w *witness) advance() {
	at, m := len(w.records), &w.now
	step := w.history.steps[at]
	w.checkSize(step)
	w.before.CopyFrom(m)
	if w.small && at%checkpointEvery == 0 {
		w.keep(at, &w.before)
	}
	r := w.take(step, w.small || w.firstSecret >= 0)
	if w.astray {
		return
	}
	w.stretch, w.couldRepeat = w.stretch[:0], false
	r.secretChoice, r.secretDice = w.isSecretChoice(at, &r), w.hasSecretDice(at, &r)
	series := w.noteSeries(at, &r)
	if (r.secretChoice || r.secretDice) && w.firstSecret < 0 {
		w.firstSecret = at
		w.keep(at, &w.before)
		if !w.small {
			m.CopyFrom(&w.before)
			logged := w.take(step, true)
			r.facts, r.all, r.picks, r.index = logged.facts, logged.all, logged.picks, logged.index
			r.quiet = logged.quiet
		}
	}
	if series >= 0 {
		w.lasting = true
	}
	if series >= 0 && series < w.firstSecret {
		w.firstSecret, w.carried = series, nil
		w.keep(series, &w.series)
		w.relog(series, at)
	}
	w.records, w.lasting = append(w.records, r), w.lasting || r.secretDice
	w.size += 200 + 8*len(r.facts) + 400*len(r.picks)
	w.followRivals(at)
	w.checkSize(step)
}

func (w *witness) keep(at int, m *vm.Machine) {
	w.checkpoints[at] = &vm.Machine{}
	w.checkpoints[at].CopyFrom(m)
}

// relog gives facts to the steps of a series, which have all shown nothing.
func (w *witness) relog(from, to int) {
	facts := append(slices.Clone(w.position(&w.series, &w.cramp)), 0)
	for at := from; at < to; at++ {
		w.records[at].facts, w.records[at].all, w.records[at].quiet = facts, sum(facts), true
	}
}

// take plays the next step of the true game. Unless it is logged, the record serves only to look for secrets.
func (w *witness) take(step Step, logged bool) (r record) {
	m := &w.now
	if step.Act == nil {
		if m.Status() != vm.Deciding || m.Decision().Player != step.Seat || step.Option >= m.Decision().Options {
			w.astray = true
			return r
		}
		r.choice, r.options = describe(m, step.Option), m.Decision().Options
		r.acts = m.Prompt().Menu && !r.choice.group.Decline
		if logged && step.Seat == w.player {
			r.index = slices.IndexFunc(w.inOrder(m), func(o offer) bool { return o.number == step.Option })
		}
	}
	if w.small && step.Seat != w.player && isUnseen(m, r.choice.ref, w.player) {
		w.noteAmong(&r)
	}
	outcome := step.outcomes(m)
	w.astray = !w.run(m, step, step.Option, logged, func(options int) int {
		number := outcome(options)
		r.picks = append(r.picks, w.notePick(number, options, logged))
		return number
	})
	if w.astray {
		return r
	}
	if !logged {
		// Only another seat's choice, a die, or the player's next action needs it.
		choosesNext := m.Decision().Player == w.player && m.Decision().Options > 1
		if step.Seat != w.player && r.options > 1 || r.picks != nil || choosesNext {
			r.glance = sum(w.position(m, &w.cramp))
		}
		return r
	}
	r.glance = sum(w.position(m, &w.cramp))
	r.facts = slices.Clone(w.lines(m))
	r.all = sum(r.facts)
	r.quiet = r.all == r.glance
	if ref := r.choice.ref; ref != 0 {
		now := m.Current(m.Follow(ref))
		if !isUnseen(&w.before, ref, w.player) || now != nil && now.Known()>>w.player&1 != 0 {
			r.definition = w.before.Facts(ref).Definition()
		}
	}
	if w.small {
		w.noteSeen(r.picks)
		r.noteGone(m, w.player)
	}
	return r
}

func (w *witness) notePick(number, options int, logged bool) *pick {
	m, p := &w.now, &pick{number: number, options: options, step: len(w.records)}
	if !logged && asksChance(m) && m.Prompt().Retry {
		p.ref = m.Option(number).Value
		return p
	}
	w.cards, p.shuffled = drawnFrom(w.cards[:0], m, w.player)
	if len(w.cards) == 0 {
		p.ofName = asksChance(m) && m.Option(0).Group.Options.Type.Base == bc.Definition
		return p
	}
	p.ref = w.cards[number]
	p.definition, p.mingled = m.Facts(p.ref).Definition(), m.Mingled(p.ref)
	if slot := state.SlotOf(p.ref); w.small {
		p.others, p.entry = slices.Clone(w.cards), len(m.Trace.Entries)
		p.previous, w.latest[slot] = w.latest[slot], p
	}
	return p
}

// noteSeen marks the draws whose cards the last step has shown, on the table or in the log.
func (w *witness) noteSeen(picks []*pick) {
	m, at := &w.now, len(w.records)
	for _, p := range picks {
		// A card that is picked and left where it is could be seen later without the pick's being known.
		if slot := state.SlotOf(p.ref); p.ref != 0 && !p.shuffled && m.Exists(p.ref) && w.latest[slot] == p {
			w.latest[slot] = p.previous
		}
	}
	for i := range m.Trace.Entries {
		if entry := &m.Trace.Entries[i]; entry.ShownTo(1 << w.player) {
			for _, part := range entry.Parts {
				for _, sight := range part.Sights {
					p := w.latest[state.SlotOf(sight.Ref)]
					for p != nil && p.step == at && p.entry > i {
						p = p.previous
					}
					if p != nil && sight.Known>>w.player&1 != 0 && sight.Definition == p.definition {
						p.seen, p.lastSeen = true, at
					}
				}
			}
		}
	}
	for slot, p := range w.latest {
		if p == nil || m.Follow(p.ref) == 0 || m.Has(m.Layout().Loose, slot) {
			delete(w.latest, slot)
		} else if m.At(slot).Known()>>w.player&1 != 0 {
			p.seen, p.lastSeen = true, at
		}
	}
	for i := max(at-maxStretch, 0); i < at; i++ {
		w.records[i].noteGone(m, w.player)
	}
}

// noteAmong watches the unseen cards that another seat is choosing from.
func (w *witness) noteAmong(r *record) {
	m := &w.now
	for n := range m.Decision().Options {
		o := describe(m, n)
		if o.group != r.choice.group || !isUnseen(m, o.ref, w.player) {
			continue
		}
		slot := state.SlotOf(o.ref)
		if w.latest[slot] == nil {
			w.latest[slot] = &pick{ref: o.ref, definition: m.Facts(o.ref).Definition(), step: -1}
		}
		if o.ref == r.choice.ref {
			r.chosen = w.latest[slot]
		} else {
			r.among = append(r.among, w.latest[slot])
		}
	}
}

func (r *record) noteGone(m *vm.Machine, player int) {
	if r.chosen != nil && !m.Exists(r.choice.ref) && isUnseen(m, m.Follow(r.choice.ref), player) {
		r.gone = true
	}
}

// doubt returns the checkpoint before the first step that the player cannot work out, or -1 if there is none.
func (w *witness) doubt() int {
	for at := range w.records {
		r := &w.records[at]
		unseenDraw := slices.ContainsFunc(r.picks, func(p *pick) bool { return p.ref != 0 && (!p.seen || p.mingled) })
		unseenChoice := r.choice.ref != 0 && r.definition == 0 && r.options > 1 && w.history.steps[at].Seat != w.player
		if r.secretChoice || r.secretDice || unseenDraw || unseenChoice {
			return at - at%checkpointEvery
		}
	}
	return -1
}

// reserve keeps each draw off the cards that are known to have come out of the same pile later.
func (w *witness) reserve(from int) {
	next := map[int]*pick{}
	for _, r := range slices.Backward(w.records[from:]) {
		for _, p := range slices.Backward(r.picks) {
			p.reserved = p.reserved[:0]
			for _, ref := range p.others {
				if later := next[state.SlotOf(ref)]; later != nil && later.seen && later.ref == ref && ref != p.ref {
					p.reserved = append(p.reserved, later.definition)
				}
			}
			if p.ref != 0 {
				next[state.SlotOf(p.ref)] = p
			}
		}
	}
}

// stalls reports whether the player keeps acting, only to come back to the same menu and view.
func (w *witness) stalls() bool {
	const patience, recent = 4, 64
	repeats, last := 0, len(w.records)-1
	for at := max(last-recent, 0) + 1; at <= last; at++ {
		if w.records[at].acts && w.history.steps[at].Seat == w.player && w.records[at-1].glance == w.records[last].glance {
			repeats++
		}
	}
	return repeats >= patience
}
