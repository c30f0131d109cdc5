package sample

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// far is the distance of a step that cannot be taken at all.
const far = 1 << 20

// fewWays is the most options, or throws of a step's dice, that are searched for when they are in plain sight.
const fewWays = 64

// maxFruitless is how often a step with more ways than that has them tried in place of the true one, if none has ever fitted.
const maxFruitless = 3

// guess is an answer that a replay gives for chance or for another seat. With a value of 0, it has yet to be drawn.
type guess struct {
	value int32  // a card's definition, or 1 more than a number
	copy  uint32 // which of like cards
	slot  int32  // 1 more than that of the card that it has drawn, if the player has not seen it
	free  bool   // it could have been another
}

// spot is where a guess is: a step, and 0 for its choice or a pick from 1.
type spot struct{ step, index int }

// replay plays a witness's steps again, with guesses for what the player has not seen.
type replay struct {
	runner
	witness   *witness
	from, end int // the steps
	// small says that cards are drawn again. Otherwise only secret choices and dice are.
	small bool
	// trusting does not guess a choice or a die if no other would have shown the same in the true game, which is
	// much quicker. In another course of the game another might, so all are tried before a step fails.
	trusting bool
	throw    int // how far the trusted dice of the step in hand are turned from the true ones, as a number with a digit for each
	// Cards have a generator of their own, so that it does not matter which draws of a deal were the seen ones.
	random, dealer rand.PCG

	guesses [][]guess      // for each step from the first
	lead    map[int][]Step // the answers of each series, but for the last
	news    [][]unseenCard // what each step of a large game has made unseen, under the true slots
	banned  map[spot][]int32
	// These are by step. turns says how far a late number is from the true one.
	fruitless, fruitlessLate, turns map[int]int
	taken                           []Step // as it has last played them

	before            []*vm.Machine // each step that may be played again, or nil
	now, spare        vm.Machine
	cards, open       []int64
	numbers, unlikely []int
	unthrown          names   // of the step's secret order
	counts            []int16 // by definition; all 0 between uses
}

func (r *replay) below(n int) int { return vm.Below(r.random.Uint64(), n) }

func (r *replay) guess(at spot) *guess {
	list := &r.guesses[at.step-r.from]
	for len(*list) <= at.index {
		*list = append(*list, guess{})
	}
	return &(*list)[at.index]
}

// play goes on from a step that it has reached before. It returns the first step that shows
// something else than the true one, and by how much; or the number of steps.
func (r *replay) play(from int) (failed, distance int) {
	for r.before[from-r.from] == nil {
		from--
	}
	r.now.CopyFrom(r.before[from-r.from])
	for at := from; at < r.end; at++ {
		if distance = r.advance(at); distance > 0 && !r.goBack(at) {
			return at, distance
		}
	}
	return r.end, 0
}

// advance plays the step that r.now has come to.
func (r *replay) advance(at int) (distance int) {
	record, before, kept := &r.witness.records[at], &r.spare, &r.before[at-r.from]
	if *kept == nil && (r.small || record.isSecret() || record.late.until != 0) {
		*kept = &vm.Machine{}
	}
	if *kept != nil {
		before = *kept
	}
	before.CopyFrom(&r.now)
	return r.take(at, before, &r.now)
}

// take plays one step in m, which is a copy of before. It tries each option that the step may have been.
func (r *replay) take(at int, before, m *vm.Machine) (least int) {
	step := r.witness.steps[at]
	if r.witness.records[at].hasManyWays() {
		defer func() { r.fruitless[at] += min(least, 1) }()
	}
	if step.Act != nil {
		return r.tryThrows(at, before, m, 0, true)
	}
	if before.Status() != vm.Deciding || before.Decision().Player != step.Seat {
		return far
	}
	if r.inSeries(at) && r.witness.records[at].seriesEnd == at {
		return r.walk(at, before, m)
	} else if r.inSeries(at) {
		return 0
	}
	least = far
	numbers := r.candidates(at, before)
	for i, number := range numbers {
		if i > 0 {
			m.CopyFrom(before)
		}
		allThrows := i == 0 || len(numbers)*r.witness.records[at].throws() <= 2*fewWays
		if least = min(least, r.tryThrows(at, before, m, number, allThrows)); least == 0 {
			r.guess(spot{at, 0}).value = int32(number + 1)
			if slices.Contains(r.unlikely, number) {
				r.fruitless[at] = math.MinInt32
			}
			break
		}
	}
	return least
}

// tryThrows is try with the true throw of any trusted dice, and then perhaps with all others.
func (r *replay) tryThrows(at int, before, m *vm.Machine, option int, all bool) (least int) {
	record := &r.witness.records[at]
	if record.late.ofDice {
		r.throw = r.turns[at]
	}
	least = r.try(at, m, option)
	r.throw = 0
	ways := record.throws()
	if least == 0 || !all || record.secretDice || !r.trusting && ways <= fewWays || r.fruitless[at] >= maxFruitless {
		return least
	}
	for throw := range alternatives(0, ways) {
		m.CopyFrom(before)
		r.throw = throw
		if least = min(least, r.try(at, m, option)); least == 0 {
			r.fruitless[at] = math.MinInt32
			break
		}
	}
	r.throw = 0
	return least
}

func (r *record) hasManyWays() bool { return r.options > fewWays || r.throws() > fewWays }

// candidates lists the options that a choice may have been, at random but for the last one that fitted. Those like
// the true one come first if that is trusted, and alone if its card was seen to be chosen.
func (r *replay) candidates(at int, m *vm.Machine) []int {
	step, record, g := r.witness.steps[at], &r.witness.records[at], r.guess(spot{at, 0})
	r.numbers, r.unlikely = r.numbers[:0], r.unlikely[:0]
	if step.Seat == r.player {
		if offers := r.inOrder(m); record.index < len(offers) {
			r.numbers = append(r.numbers, offers[record.index].number)
		}
		return r.numbers
	}
	open := !record.secretChoice && (r.trusting || record.options > fewWays)
	for number := range m.Decision().Options {
		if o := describe(m, number); !open || record.mayBe(m, o) {
			r.numbers = append(r.numbers, number)
		} else if !record.cardShown && r.fruitless[at] < maxFruitless && max(number-step.Option, step.Option-number) < maxAlternatives {
			r.unlikely = append(r.unlikely, number)
		}
	}
	first := int(g.value - 1)
	if !r.small {
		first = r.keepTrueCard(record, m, open, first)
	}
	g.free = len(r.numbers) > 1 && (r.small || !open)
	for i := range r.numbers {
		other := r.below(i + 1)
		r.numbers[i], r.numbers[other] = r.numbers[other], r.numbers[i]
	}
	if r.small && record.chosen != nil && !slices.Contains(r.numbers, first) {
		if i := slices.IndexFunc(r.numbers, func(n int) bool { return !record.misplaces(m, at, describe(m, n)) }); i >= 0 {
			first = r.numbers[i]
		}
	}
	if i := slices.Index(r.numbers, first); i > 0 {
		r.numbers[0], r.numbers[i] = r.numbers[i], r.numbers[0]
	}
	r.numbers = append(r.numbers, r.unlikely...)
	if turn := r.turns[at]; turn != 0 && !record.late.ofDice {
		r.numbers = slices.Insert(r.numbers, 0, (step.Option+turn)%m.Decision().Options)
	}
	return r.numbers
}

// keepTrueCard narrows the candidates of a large game: of a zone's unseen cards, the one that was chosen may
// be needed where it went. It returns the option to try first.
func (r *replay) keepTrueCard(record *record, m *vm.Machine, open bool, first int) int {
	isRival := func(o offer) bool {
		return o.group == record.choice.group && o.place == record.choice.place && isUnseen(m, o.ref, r.player)
	}
	best, most := -1, int64(0)
	for _, number := range r.numbers {
		o := describe(m, number)
		if o.group != record.choice.group || o.ref == 0 || o.place != record.choice.place || o.value != record.choice.value {
			continue
		}
		sameName := m.Facts(o.ref).Definition() == record.trueName
		likeness := 1 + 2*state.Truth(sameName) + state.Truth(o.ref == record.choice.ref)
		if likeness > most {
			best, most = number, likeness
		}
	}
	if best >= 0 && isRival(describe(m, best)) {
		r.numbers = slices.DeleteFunc(r.numbers, func(n int) bool { return n != best && isRival(describe(m, n)) })
	}
	if open {
		return best
	}
	return first
}

// misplaces reports whether an option would send an unseen card away that is seen to have stayed, or keep
// one that is seen to have gone.
func (r *record) misplaces(m *vm.Machine, at int, o offer) bool {
	if o.group != r.choice.group || o.ref == 0 {
		return r.chosen.lastSeen > at
	}
	definition, spare := m.Facts(o.ref).Definition(), 0
	if r.chosen.lastSeen > at {
		return definition != r.chosen.name
	}
	for n := range m.Decision().Options {
		if other := describe(m, n); other.group == o.group && other.ref != 0 && m.Facts(other.ref).Definition() == definition {
			spare++
		}
	}
	for _, p := range r.among {
		if p.lastSeen > at && p.name == definition {
			spare--
		}
	}
	return spare <= 0
}

// mayBe reports whether an option fits what the player knows of an open choice.
func (r *record) mayBe(m *vm.Machine, o offer) bool {
	if o.group != r.choice.group || o.place != r.choice.place || (o.ref == 0) != (r.choice.ref == 0) {
		return false
	}
	if o.ref != 0 && r.definition == 0 {
		return true
	}
	return o.value == r.choice.value && (o.ref == 0 || m.Facts(o.ref).Definition() == r.definition)
}

// try takes a step with one option, and returns how far what it shows is from the truth.
func (r *replay) try(at int, m *vm.Machine, option int) int {
	record, taken := &r.witness.records[at], &r.taken[at-r.from]
	r.unthrown = append(r.unthrown[:0], record.secretOrder...)
	chance, first, mixer := taken.Chance[:0], 1, (*rand.PCG)(nil)
	if !r.small && record.before != nil {
		mixer, first = r.mixer(spot{at, first}), first+1
		r.unseen = listUnseen(r.unseen[:0], m, r.player)
		r.witness.guessLists(m, r.unseen, record.before, mixer)
		scramble(m, r.unseen, record.before, true, mixer)
		// A game that could never be must not be what asks for more room.
		defer func(err error) { r.cramp.Err = err }(r.cramp.Err)
	}
	sound := r.run(m, r.witness.steps[at], option, true, func(options int) int {
		picks := record.picks[min(len(chance), len(record.picks)):]
		chance = append(chance, r.outcome(spot{at, first + len(chance)}, m, options, picks, mixer))
		return chance[len(chance)-1]
	})
	*taken = r.witness.steps[at]
	taken.Option, taken.Chance = option, chance
	if !sound {
		return far
	}
	facts := r.step(m, &r.cramp)
	if sum(facts) != record.all {
		return distance(facts, record.facts)
	} else if r.small {
		return 0
	}
	were, sound := r.align(m, record.unseen)
	if !sound {
		return far
	}
	news := &r.news[at-r.from]
	*news = (*news)[:0]
	for i, card := range record.unseen {
		if card.isNew {
			*news = append(*news, unseenCard{slot: card.slot, definition: were[i].definition})
		}
	}
	return 0
}

// mixer is a generator whose seed is a guess.
func (r *replay) mixer(at spot) *rand.PCG {
	g := r.guess(at)
	if g.free = true; g.value == 0 {
		g.value = int32(r.below(1<<30) + 1)
	}
	random := vm.Generator(uint64(g.value), 0)
	return &random
}

// outcome answers for chance. The true game's picks are those from this one on.
func (r *replay) outcome(at spot, m *vm.Machine, options int, picks []*pick, mixer *rand.PCG) int {
	record, g, truth := &r.witness.records[at.step], r.guess(at), &pick{}
	if len(picks) > 0 {
		truth = picks[0]
	}
	g.slot, g.free = 0, false
	r.cards, _ = drawnFrom(r.cards[:0], m, r.player)
	if len(r.cards) > 0 && r.small {
		return r.draw(at, m, truth)
	} else if len(r.cards) > 0 {
		return drawAs(m, r.cards, picks, mixer)
	}
	open := !record.secretDice && (r.trusting || record.throws() > fewWays) || truth.shown && !r.small
	if open && record.reordered(truth) {
		return r.reorder(g, m, options)
	} else if open && truth.ref == 0 && truth.options == options {
		turn := r.throw % options
		r.throw /= options
		return (truth.number + turn) % options
	}
	if g.free = options > 1; g.value == 0 || int(g.value) > options {
		g.value = int32(r.below(options) + 1)
	}
	return int(g.value - 1)
}

// throws counts the ways in which a step's dice can fall, as far as it matters.
func (r *record) throws() int {
	ways := 1
	for _, p := range r.picks {
		if p.ref == 0 && ways <= fewWays {
			ways *= p.options
		}
	}
	return ways
}

// draw picks one of r.cards: the card that the player has since seen, or else any that is not needed later.
func (r *replay) draw(at spot, m *vm.Machine, truth *pick) int {
	g := r.guess(at)
	if g.value == 0 {
		g.copy = uint32(r.random.Uint64())
	}
	is := func(ref int64) bool { return m.Facts(ref).Definition() == g.value }
	if truth.name != 0 {
		g.value = truth.name
	}
	if truth.name == 0 || !slices.ContainsFunc(r.cards, is) {
		r.listOpen(at, m, truth)
		if g.free = len(r.cards) > 1; !slices.ContainsFunc(r.open, is) {
			g.value = m.Facts(r.open[vm.Below(r.dealer.Uint64(), len(r.open))]).Definition()
		}
	}
	r.open = slices.DeleteFunc(append(r.open[:0], r.cards...), func(ref int64) bool { return !is(ref) })
	ref := r.open[int(g.copy%uint32(len(r.open)))]
	if g.free = g.free || len(r.open) > 1 && m.Mingled(ref); truth.name == 0 {
		g.slot = int32(state.SlotOf(ref) + 1)
	}
	return slices.Index(r.cards, ref)
}

// listOpen lists the cards that are neither reserved nor banned, or if there are none, as near as may be.
func (r *replay) listOpen(at spot, m *vm.Machine, truth *pick) {
	r.counts = append(r.counts, make([]int16, max(len(m.Program.Definitions)-len(r.counts), 0))...)
	for _, definition := range truth.reserved {
		r.counts[definition]++
	}
	r.open = r.open[:0]
	for _, ref := range r.cards {
		if count := &r.counts[m.Facts(ref).Definition()]; *count > 0 {
			*count--
		} else {
			r.open = append(r.open, ref)
		}
	}
	for _, definition := range truth.reserved {
		r.counts[definition] = 0
	}
	if len(r.open) == 0 {
		r.open = append(r.open, r.cards...)
	}
	if banned := r.banned[at]; banned != nil {
		isBanned := func(ref int64) bool { return slices.Contains(banned, m.Facts(ref).Definition()) }
		if slices.ContainsFunc(r.open, func(ref int64) bool { return !isBanned(ref) }) {
			r.open = slices.DeleteFunc(r.open, isBanned)
		}
	}
	slices.SortFunc(r.open, func(a, b int64) int { return int(m.Facts(a).Definition() - m.Facts(b).Definition()) })
}
