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
	maxNames        = 16 // picked at random in one step
	// maxWork bounds the steps to replay, times the cards that are unseen now.
	maxWork = 6000
)

// checkpointEvery bounds the steps that are replayed before the first in doubt.
const checkpointEvery = 8

// witness goes through the true game once, and notes for one player what each step has shown, and which
// of its choices and outcomes the player can work out.
type witness struct {
	runner
	notes
	history *History
	budget  int // the runs that one search may take

	now, before, truth, other vm.Machine
	// The rest is about the step in hand. series is the game before the answers that notes counts.
	series      vm.Machine
	couldRepeat bool // another option leads to the same question
	stretch     []uint64
	truePicks   []offer
	deeper      []*vm.Machine // for each later step of the stretch
	// sighted has the slots whose objects the step has shown, and sightedSoon those that its stretch has.
	sighted, sightedSoon []int
	lastResidue          []state.Unshown
	places               []uint64
	cards                []int64
	spares               []*search // storage for carried replays
	names                [2]names
	changes              []change       // in the last step
	holders              []uint8        // storage for noteCrossings
	reborn               []int64        // the slots whose cards it has replaced
	shuffledNew          []state.Object // the cards that it has made, as it first shuffled them
	truePath             route
	next                 []*pick // by slot, for reserve
}

// notes is what a witness has learnt of one game.
type notes struct {
	steps   []Step
	joined  int // how many of the history's they stand for
	records []record
	size    int  // of the records, in bytes
	current bool // it is of the history's game, and was not interrupted
	astray  bool // the history does not replay
	// small holds while the game is within the limits. Otherwise the records have facts only from the first secret on.
	small       bool
	firstSecret int                 // of those that still matter, or -1
	hasSecrets  bool                // there has been a secret choice or die
	checkpoints map[int]*vm.Machine // the game before some steps
	answers     int                 // to one question in a row, which have shown nothing
	menus       []menu
	unlikePass  map[*bc.OptionGroup]int // how often each action has plainly been no pass

	trail
	ownership

	carried   []*search
	lastSeen  map[int]int // the step, by slot
	strangers map[int]*stranger
	residue   []state.Unshown          // what the true game leaves
	probes    map[uint64]int           // how often each of its places has been probed
	copying   map[*bc.OptionGroup]bool // the choices after which a rule has copied from unseen cards
}

// record is what a player knows of a step.
type record struct {
	facts       []uint64
	all, glance uint64 // the sum of the facts, and of those of the position alone or 0
	residue     uint64 // see observer.leaves
	picks       []*pick
	// unseen has the cards after it. If it copies from unseen cards, before has those before it.
	unseen, before []unseenCard
	seriesEnd      int // the last step of the series that it is in, or 0
	secretDice     bool
	secretChoice   bool
	late           late
	// secretOrder has the names that its dice have thrown in plain sight, if it is a secret which die threw which.
	secretOrder names

	// These describe the choice. Its definition is 0 unless the player has seen its card by the end of the step.
	choice               offer
	definition, trueName int32
	cardShown            bool // the step has brought that card into sight
	options              int
	// If another seat has chosen a card that has then left unseen, these are it and those that it was chosen from,
	// on the latest route.
	chosen *drawing
	among  []*drawing
	index  int // among the player's own options
}

func (r *record) isSecret() bool {
	return r.secretChoice || r.secretDice || r.secretOrder != nil || r.before != nil
}

// size is about its bytes.
func (r *record) size() int {
	return 300 + 8*len(r.facts) + 400*len(r.picks) + 12*(len(r.unseen)+len(r.before))
}

// pick is one of chance's numbers: a die, or with a ref the drawing of a card.
type pick struct {
	number, options int
	ref             int64
	definition      int32
	shuffled        bool
	// shown says that its own step shows the card; of a die in a large game, the card that it has made.
	shown    bool
	name     int32   // what the card has since been seen to be, on the latest route; or 0
	mingled  bool    // it could have been anyone's
	ofName   bool    // it is a die whose sides are cards' names, and its definition is the one thrown
	others   []int64 // the cards that it was drawn from
	reserved []int32 // those of them that the player has seen come out later

	step     int
	previous *pick // of the same card, on the latest route
}

// witness returns a player's, up to date.
func (h *History) witness(m *vm.Machine, player, budget int) *witness {
	w := h.witnesses[player]
	if w == nil {
		w = &witness{history: h}
		w.player, w.stats, h.witnesses[player] = player, &h.stats, w
		w.now.Writer().Watch(w.sight)
		w.now.Writer().WatchShuffles(w.shuffled)
		w.truth.Writer().Watch(w.sightSoon)
	}
	if !w.current {
		w.dropCarried()
		w.notes = notes{
			steps: w.steps[:0], records: w.records[:0], small: !placesCards(&h.start, player), firstSecret: -1,
			checkpoints: map[int]*vm.Machine{}, lastSeen: map[int]int{},
			strangers: map[int]*stranger{}, probes: map[uint64]int{}, copying: map[*bc.OptionGroup]bool{},
			unlikePass: map[*bc.OptionGroup]int{}, ownership: ownership{blended: map[int]bool{}},
		}
		w.cramp = vm.Cramp{}
		w.now.CopyFrom(&h.start)
		w.sighted, w.reborn = w.sighted[:0], make([]int64, w.now.Layout().Width)
		w.meetRivals()
		if w.small {
			w.beginTrail()
		}
	}
	w.context, w.current, w.budget = m.Context, false, budget
	w.joinSteps(PauseIn(m))
	for len(w.records) < len(w.steps) && !w.astray {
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

func (w *witness) countUnseen() (cards int) {
	for slot := range w.now.Slots() {
		cards += int(state.Truth(isUnseen(&w.now, w.now.At(slot).Ref(), w.player)))
	}
	return cards
}

func (w *witness) checkSize(step Step, picks []*pick) {
	limit, names := maxUnseen, 0
	for _, p := range picks {
		names += int(state.Truth(p.ofName))
	}
	if len(w.now.Program.Decks) > 0 {
		limit = maxUnseenListed
	}
	w.small = w.small && !step.Staged && names <= maxNames &&
		len(w.records) < maxSteps && w.countUnseen() <= limit && w.now.CardCount() <= maxCards
}

func (w *witness) advance() {
	at, m := len(w.records), &w.now
	step := w.steps[at]
	w.checkSize(step, nil)
	w.before.CopyFrom(m)
	if w.small && at%checkpointEvery == 0 {
		w.keep(at, &w.before)
	}
	logged := w.small || w.firstSecret >= 0
	r := w.take(step, logged)
	if w.astray {
		return
	}
	w.checkSize(step, r.picks)
	w.noteOwners(r.picks)
	r.residue = w.leaves(m)
	w.lastResidue, w.residue = w.residue, append(w.lastResidue[:0], w.unshown...)
	w.noteMenu(at, &r)
	w.stretch, w.couldRepeat = w.stretch[:0], false
	r.secretChoice, r.secretDice = w.isSecretChoice(at, &r), w.hasSecretDice(at, &r)
	w.noteSecretOrder(at, &r)
	series := w.noteSeries(at, &r)
	w.hasSecrets = w.hasSecrets || r.isSecret()
	w.probeCards(at, &r)
	if r.isSecret() && w.firstSecret < 0 {
		w.firstSecret = at
		w.keep(at, &w.before)
	}
	if r.isSecret() && !logged {
		m.CopyFrom(&w.before)
		again := w.take(step, true)
		r.facts, r.all, r.index, logged = again.facts, again.all, again.index, true
		r.definition, r.cardShown = again.definition, again.cardShown
	}
	if logged {
		w.noteUnseen(at, &r)
	}
	if series >= 0 && series < w.firstSecret {
		w.firstSecret = series
		w.dropCarried()
		w.keep(series, &w.series)
		w.relog(series, at)
	}
	w.records, w.size = append(w.records, r), w.size+r.size()
	if !w.small && w.hasOldSecret() {
		w.carry()
		w.forget()
	}
}

func (w *witness) keep(at int, m *vm.Machine) {
	w.checkpoints[at] = &vm.Machine{}
	w.checkpoints[at].CopyFrom(m)
}

// relog gives facts to the steps of a series, which have all shown nothing.
func (w *witness) relog(from, to int) {
	facts := append(slices.Clone(w.position(&w.series, &w.cramp)), 0)
	unseen := listUnseen(nil, &w.series, w.player)
	for at := from; at < to; at++ {
		w.records[at].facts, w.records[at].all, w.records[at].unseen = facts, sum(facts), unseen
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
		if r.choice.ref != 0 {
			r.trueName = m.Facts(r.choice.ref).Definition()
		}
		if step.Seat == w.player && m.Prompt().Menu && !r.choice.group.Decline && len(w.menus) > 0 {
			w.menus[len(w.menus)-1].acted = true
		}
		if logged && step.Seat == w.player {
			r.index = slices.IndexFunc(w.inOrder(m), func(o offer) bool { return o.number == step.Option })
		}
	}
	if w.small {
		w.noteChoice(&r)
	}
	outcome := step.outcomes(m)
	w.sighted, w.changes, w.shuffledNew = w.sighted[:0], w.changes[:0], w.shuffledNew[:0]
	clear(w.reborn)
	w.astray = !w.run(m, step, step.Option, logged, func(options int) int {
		number := outcome(options)
		r.picks = append(r.picks, w.notePick(number, options, logged))
		return number
	})
	if w.astray {
		return r
	}
	for _, p := range r.picks {
		p.shown = p.ref != 0 && slices.Contains(w.sighted, state.SlotOf(p.ref))
	}
	if !logged {
		return r
	}
	r.glance = sum(w.position(m, &w.cramp))
	r.facts = slices.Clone(w.lines(m))
	r.all = sum(r.facts)
	if ref := r.choice.ref; ref != 0 {
		now := m.Current(m.Follow(ref))
		if !isUnseen(&w.before, ref, w.player) || now != nil && now.Known()>>w.player&1 != 0 {
			r.definition, r.cardShown = w.before.Facts(ref).Definition(), isUnseen(&w.before, ref, w.player)
		}
	}
	if w.small {
		w.noteDeleted()
	}
	return r
}

// glance is that of the last step's record.
func (w *witness) glance(r *record) uint64 {
	if r.glance == 0 {
		r.glance = sum(w.position(&w.now, &w.cramp))
	}
	return r.glance
}

func (w *witness) notePick(number, options int, logged bool) *pick {
	m, p := &w.now, &pick{number: number, options: options, step: len(w.records)}
	if !logged && asksChance(m) && m.Prompt().Retry {
		p.ref = m.Option(number).Value
		p.definition = m.Facts(p.ref).Definition()
		return p
	}
	w.cards, p.shuffled = drawnFrom(w.cards[:0], m, w.player)
	if len(w.cards) == 0 {
		p.definition, p.ofName = nameOn(m, number)
		return p
	}
	p.ref = w.cards[number]
	p.definition, p.mingled = m.Facts(p.ref).Definition(), m.Mingled(p.ref)
	if w.small {
		p.others = slices.Clone(w.cards)
		w.noteDraw(p)
	}
	return p
}
