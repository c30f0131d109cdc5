package sim

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// side is a batch that is ready to play; a comparison has two. The workers share it, and only read.
//
// An entrant is a deck and a bot, and has the number of the seat where it starts.
type side struct {
	program     *dsl.Program
	settings    Settings
	specs       []bot.Spec // by entrant
	allRandom   bool
	decks, bots groups
	first       room // the least that the set-up needs
	figures
	market       market
	tried        []string
	leadAt       int
	maxDecisions int
	// staleLimit is nil if only maxDecisions ends a game.
	staleLimit func() int
	onEndless  func(Failure)
}

// groups sorts the entrants by deck or by bot.
type groups struct {
	names []string
	sizes []int64
	of    []int // by entrant
}

// groupBy puts the entrants that have no name in the group "".
func groupBy(names []string, entrants int) (g groups) {
	for _, name := range append(slices.Clone(names), make([]string, entrants-len(names))...) {
		i := slices.Index(g.names, name)
		if i < 0 {
			i, g.names, g.sizes = len(g.names), append(g.names, name), append(g.sizes, 0)
		}
		g.sizes[i]++
		g.of = append(g.of, i)
	}
	return g
}

func newSides(ctx context.Context, program *dsl.Program, options Options) ([]*side, error) {
	base, err := newSide(ctx, program, options)
	if err != nil || options.Compare == nil {
		return []*side{base}, err
	}
	options.Players, options.Decks, options.Params = base.settings.Players, options.Compare.Decks, options.Compare.Params
	changed, err := newSide(ctx, options.Compare.Program, options)
	return []*side{base, changed}, err
}

func newSide(ctx context.Context, program *dsl.Program, options Options) (*side, error) {
	m, err := seating.Set(program, options.Players, options.Decks, options.Params)
	if err != nil {
		return nil, err
	}
	players := m.Seats()
	s := &side{program: program, allRandom: true, settings: Settings{
		Title: program.Title(), Variants: append([]string{}, program.Variants()...), Params: map[string]string{},
		Players: players, SwapSeats: options.SwapSeats, Seed: options.Seed,
		Release: options.Release, MaxDecisions: options.MaxDecisions,
	}}
	maps.Copy(s.settings.Params, options.Params)
	rotations := s.settings.rotations()
	s.settings.Games = (max(options.Games, 0) + rotations - 1) / rotations * rotations
	s.settings.Sources = m.Program.Fingerprint()
	decks, err := seating.DeckNames(m.Program, players, options.Decks)
	if err != nil {
		return nil, err
	} else if options.SwapSeats && len(decks) > 0 && len(decks) < players {
		return nil, refuse("seats can be swapped only if each has a deck, but p%d has none", len(decks)+1)
	}
	s.settings.Decks = append([]string{}, decks...)
	if err := s.seatBots(m.Program, options.Bots, options.Named); err != nil {
		return nil, err
	}
	s.decks, s.bots = groupBy(decks, players), groupBy(s.settings.Bots, players)
	s.figures = layOut(len(m.Program.Measures), players, len(s.decks.names), len(s.bots.names))
	if s.first, err = s.roomIn(m.Program); err != nil {
		return nil, err
	}
	return s, s.setLimits(ctx, options)
}

// setLimits says when a game is given up, and how often cards on sale are tried.
func (s *side) setLimits(ctx context.Context, options Options) error {
	if options.MaxDecisions < 0 || options.MaxDecisions > MaxDecisions {
		return refuse("the limit on a game's decisions must be from 1 to %d", MaxDecisions)
	}
	s.maxDecisions = cmp.Or(options.MaxDecisions, MaxDecisions)
	if options.MaxDecisions == 0 && !s.allRandom {
		s.maxDecisions, s.staleLimit = botDecisions, sync.OnceValue(s.findStaleLimit)
	}
	var first sync.Once
	s.onEndless = func(failure Failure) {
		if options.Endless != nil {
			first.Do(func() { options.Endless(failure) })
		}
	}
	s.tried, s.leadAt = options.Tried, options.LeadAt
	trials := max(options.Trials, 0)
	switch {
	case options.Trials != 0 || slices.ContainsFunc(s.specs, bot.Spec.Searches):
	case s.settings.Trained != nil:
		trials = 1
	default:
		trials = 3
	}
	// Only random play has a quicker way that does not look for a market.
	if trials > 0 || s.allRandom {
		s.market = s.findMarket(newPlayer(ctx, s), trials)
	}
	if s.market.exists {
		s.settings.Trials = trials
	}
	return nil
}

func (s *side) seatBots(code *bytecode.Program, names []string, named map[string]*interp.Bot) error {
	if len(names) > s.settings.Players {
		return refuse("there are %d bots for %d players; give each seat at most one", len(names), s.settings.Players)
	}
	var spec bot.Spec
	s.settings.Trained = map[string]string{}
	for entrant := range s.settings.Players {
		if entrant < len(names) && named[names[entrant]] != nil {
			spec = bot.Unwrap(named[names[entrant]])
			if spec.Kind == bot.Trained {
				s.settings.Trained[names[entrant]] = spec.Name
			}
			spec.Name = names[entrant]
		} else if entrant < len(names) {
			var err error
			if spec, err = bot.Parse(names[entrant], code); err != nil {
				return refuse("%v", err)
			}
		}
		s.specs, s.settings.Bots = append(s.specs, spec), append(s.settings.Bots, spec.String())
		s.allRandom = s.allRandom && spec.IsRandom()
	}
	if len(s.settings.Trained) == 0 {
		s.settings.Trained = nil // as JSON gives it back
	}
	return nil
}

// entrant is who has a seat, from 0, in a rotation.
func (s *side) entrant(seat, rotation int) int {
	if seat += rotation; seat >= s.settings.Players {
		return seat - s.settings.Players
	}
	return seat
}

func (s *side) deckAt(seat, rotation int) int { return s.decks.of[s.entrant(seat, rotation)] }

func (s *side) decksIn(rotation int) []string {
	rotation = min(rotation, len(s.settings.Decks))
	return slices.Concat(s.settings.Decks[rotation:], s.settings.Decks[:rotation])
}

// headStart runs a game up to its first chance or choice, since that much is the same in every
// deal. If chance acts without stopping, as when it orders a whole shuffled zone or in a rehearsal, there is none.
func headStart(m *vm.Machine) (*vm.Machine, error) {
	start, rolled := m.Clone(), false
	start.AskChance, start.Dice = true, func(int) int {
		rolled = true
		return 0
	}
	err := start.Start(0)
	if start.AskChance, start.Dice = false, nil; rolled || start.HasRehearsed() {
		return m, nil
	}
	return start, err
}

// seedOf is the seed with which interp.New gives a deal's chance.
func (s *side) seedOf(deal int) uint64 {
	mixer := vm.Generator(s.settings.Seed, uint64(deal))
	return mixer.Uint64()
}

// The streams of a deal's seed.
const (
	chanceStream = iota
	botStream
)

// begin runs a copy of a start up to the first decision of a seat, and seeds the bots' generator.
func (s *side) begin(m *vm.Machine, bots *rand.PCG, deal int) error {
	seed := s.seedOf(deal)
	*bots = vm.Generator(seed, botStream)
	m.Seed(seed, chanceStream)
	switch {
	case m.Status() == vm.Idle:
		return m.Start(0)
	case m.Status() == vm.Deciding && m.Decision().Player == 0:
		return m.Roll()
	}
	return nil
}

func baseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }
