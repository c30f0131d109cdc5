// Package bot chooses moves in any game, from what one seat can see.
//
// A search never runs on the true game. It runs on samples, in which all that the seat has not
// seen is drawn again; with no sample, there is no search. Options are always taken in an order that the seat could work out itself, since
// the machine's order follows the cards' identities.
//
// Budgets are counted in decisions, and every product is rounded before it is added, so a move is
// the same on every machine.
package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/learn"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Bot chooses for any seat of any game. It keeps storage between moves, and no knowledge.
type Bot struct {
	// History, if it is set, must have the steps that have led to the game that the bot is shown.
	// Without one, only cards are drawn again, and the bot may repeat a free action for ever.
	History *sample.History
	// Barred, if it is not 0, is a card that the bot takes from a market only if it has no other option.
	Barred int32
	// Unsearched says that the last move was picked at random, for want of a sample.
	Unsearched bool

	spec Spec
	*search
}

// Move is an option, and what a bot has made of it.
type Move struct {
	Option      int // the machine's number
	Tries, Wins int
	Value       float64 // from 0 to 1
	Evaluation  float64
}

// search is the work on one decision.
type search struct {
	player  int
	seed    uint64
	samples sample.Source // the only way to the true game
	cramp   vm.Cramp
	game    vm.Machine
	random  rand.PCG // for the choices in game
	lucky   bool     // chance or a random answer has had a say in game
	lister  lister
	scales  []scale // for each player
	moves   []Move
	steps   int // the decisions taken so far
	left    int // those that a playout may still take; meanwhile, take goes past a menu with nothing on it

	nodes []node
	roots []int // the options of the first nodes
	path  []int32
	deals []*dealt // the first samples, which all the options are tried on
	dealt int
	plans []plan

	sampling bool // samples has begun
	policy   learn.Player
	numbers  []int
}

// dealt is a sample.
type dealt struct {
	game      vm.Machine
	numbering sample.Numbering
}

// maxKept bounds the samples that a search keeps, since a copy is quicker than a deal.
const maxKept = 16

// The streams of a search's seed. Sample k has the three from streamsPerSample*(k+1).
const (
	orderStream = iota
	dealStream
	choiceStream
	streamsPerSample
)

// New returns a bot for one goroutine.
func New(spec Spec) *Bot { return &Bot{spec: spec} }

// Choose picks an option of a seat's open decision, and leaves m as it is. The error is Search's.
func (b *Bot) Choose(m *vm.Machine, random *rand.PCG) (int, error) {
	b.Unsearched = false
	if b.spec.IsRandom() || m.Decision().Options == 1 {
		option := m.Pick(random)
		for b.bars(m, option) && b.hasFreeOption(m) {
			option = m.Pick(random)
		}
		return option, nil
	}
	moves, err := b.Search(m, random.Uint64())
	return moves[0].Option, err
}

func (b *Bot) bars(m *vm.Machine, option int) bool {
	return b.Barred != 0 && m.OnSale(m.Option(option)) == b.Barred
}

func (b *Bot) hasFreeOption(m *vm.Machine) bool {
	for option := range m.Decision().Options {
		if !b.bars(m, option) {
			return true
		}
	}
	return false
}

// Search ranks the options, best first, leaving out those that repeat another. The result is
// valid until the bot is next used. An error says that some playout has outgrown the program and so was
// not judged fairly: search again in a roomier one.
func (b *Bot) Search(m *vm.Machine, seed uint64) ([]Move, error) {
	if b.search == nil {
		b.search = &search{}
	}
	b.begin(m, seed)
	b.Unsearched = false
	b.drop(func(move Move) bool { return b.bars(m, move.Option) })
	if b.spec.Strategy != "" && len(b.moves) > 1 {
		if decided, err := b.follow(m); decided || err != nil {
			return b.moves, err
		}
	}
	switch {
	case len(b.moves) == 1 || b.spec.Kind == Random:
		return b.moves, nil
	case b.spec.Kind == Trained:
		return b.moves, b.recall(m)
	case b.spec.Kind == Custom:
		return b.moves, b.ask(m)
	}
	if err := b.beginSamples(m); err != nil {
		return b.moves, err
	}
	// A search would go on stalling, since that puts a loss beyond its horizon.
	if b.samples.Stalls() {
		b.declineBy(m, 0)
		return b.moves, nil
	}
	if _, sound := b.load(0); !sound {
		b.Unsearched = true
	} else if b.spec.Kind == Greedy {
		b.greedy(m)
	} else {
		b.mcts(b.spec.Playouts)
	}
	return b.moves, b.cramp.Err
}

// beginSamples is put off until a sample is needed.
func (b *Bot) beginSamples(m *vm.Machine) error {
	if b.sampling {
		return nil
	}
	b.sampling = true
	deals := vm.Generator(b.seed, dealStream)
	return b.samples.Begin(m, b.History, b.player, deals.Uint64())
}

// drop leaves out some moves, unless that is all of them.
func (s *search) drop(unwanted func(Move) bool) {
	if slices.ContainsFunc(s.moves, func(move Move) bool { return !unwanted(move) }) {
		s.moves = slices.DeleteFunc(s.moves, unwanted)
	}
}

// ask lets a Go program choose. It may take a copy of the option that stands for them all.
func (b *Bot) ask(m *vm.Machine) error {
	option, err := (*b.spec.Choose)(m, b.seed)
	if err == nil && (!b.bars(m, option) || !b.hasFreeOption(m)) {
		b.moves = append(b.moves[:0], Move{Option: option})
	}
	return err
}

// begin lists the moves in a random order, which breaks ties, and says which are tried if there
// are too many. Declining is always tried.
func (s *search) begin(m *vm.Machine, seed uint64) {
	s.player, s.seed, s.steps, s.moves = m.Decision().Player, seed, 0, s.moves[:0]
	s.cramp, s.dealt, s.sampling = vm.Cramp{}, 0, false
	s.scales = append(s.scales[:0], make([]scale, m.Seats()+1)...)
	random := vm.Generator(seed, orderStream)
	for i, option := range s.lister.distinct(m) {
		s.moves = append(s.moves, Move{Option: option.number})
		other := vm.Below(random.Uint64(), i+1)
		s.moves[i], s.moves[other] = s.moves[other], s.moves[i]
	}
	const surelyTried = 16
	s.declineBy(m, surelyTried-1)
}

// load makes s.game the sample of that number, unless there is none.
func (s *search) load(number int) (numbering sample.Numbering, sound bool) {
	if number < s.dealt {
		s.game.CopyFrom(&s.deals[number].game)
		return s.deals[number].numbering, true
	}
	numbering, err := s.samples.Deal(&s.game, number)
	if err == nil && number == s.dealt && number < maxKept {
		if number == len(s.deals) {
			s.deals = append(s.deals, &dealt{})
		}
		s.deals[number].game.CopyFrom(&s.game)
		s.deals[number].numbering = numbering
		s.dealt++
	}
	return numbering, s.cramp.Sound(err)
}

// declineBy brings the move that declines, if there is one, forward to a place in the list.
func (s *search) declineBy(m *vm.Machine, place int) {
	if i := slices.IndexFunc(s.moves, func(move Move) bool { return m.Option(move.Option).Group.Decline }); i > place {
		s.moves[i], s.moves[place] = s.moves[place], s.moves[i]
	}
}

// take makes a choice in s.game, and lets chance answer until a seat is asked again.
func (s *search) take(option int) bool {
	const maxStops = 1000 // each renews the machine's limit on steps
	m := &s.game
	s.steps++
	m.AskChance = true // chance would draw from a newly shuffled zone by slot
	err := s.choose(option)
	for stops := 1; err == nil && m.Status() == vm.Deciding && m.Decision().Player == 0; stops++ {
		m.AskChance, s.lucky = stops < maxStops, true
		err = s.choose(s.lister.nth(m, m.Draw(m.Decision().Options)))
	}
	return s.cramp.Sound(err)
}

func (s *search) choose(option int) error {
	passed, err := s.game.ChooseAndPass(option, s.left)
	s.left -= passed
	return err
}

func (s *search) anyOption() int {
	options := s.game.Decision().Options
	if options == 1 {
		return 0
	}
	s.lucky = true
	return s.lister.nth(&s.game, vm.Below(s.random.Uint64(), options))
}

// choicesFor gives every option that is tried on a sample the same luck, so that fewer tries
// tell them apart.
func (s *search) choicesFor(sample int) rand.PCG { return stream(s.seed, sample, choiceStream) }

func stream(seed uint64, sample int, which uint64) rand.PCG {
	return vm.Generator(seed, streamsPerSample*uint64(sample+1)+which)
}

func byValue(a, b Move) int { return cmp.Compare(b.Value, a.Value) }
