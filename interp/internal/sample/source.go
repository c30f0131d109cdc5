// Package sample makes games that a player cannot tell from the true one.
//
// The sure way is to play the game again. A witness notes what each step has shown the player. A search
// then replays the steps with the unseen cards, the dice and the other seats' secret choices drawn anew,
// until each step shows the same. Such a game has really been played by the rules, so it keeps whatever
// the player was told or could infer, and no variable of it holds a true secret.
//
// That costs too much in a large game. There only the steps that leave a secret behind are guessed: choices,
// dice, and rules that copy from unseen cards. A Sampler then deals those cards anew in the position that results.
package sample

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// ErrNone says that the search for a sample has given up.
var ErrNone = errors.New("no game was found that fits all that this seat has seen")

const (
	maxCourses      = 64
	maxLargeCourses = 8
	// minCourses are looked for whatever they cost, up to the limit; more only until so many steps are played.
	minCourses, enoughRuns = 4, 1200
	// A search has maxRuns, and as many again for every so many steps that it covers.
	maxRuns, stepsPerBudget = 30_000, 300
)

// Source gives samples of one position. It keeps its storage between positions.
type Source struct {
	truth   *vm.Machine
	player  int
	seed    uint64
	witness *witness // nil without a history
	// With replays, each course is a search's; with redeals, its unseen cards are dealt anew for each sample.
	replays, redeals bool
	stalls           bool

	search search
	// carried are the replays of a large game with an old secret, which go on from one decision to the next.
	carried []*search
	latest  *search // the one that has found the last course
	courses []*course
	found   int
	closed  bool // no more courses are looked for
	order   observer
}

// course is one way in which the game may have gone.
type course struct {
	game     vm.Machine
	options  Numbering
	sampler  Sampler
	prepared bool
}

// Begin takes a position, and how it came about. Without a history, only cards are dealt anew. The
// error is one that asks for more room.
func (s *Source) Begin(m *vm.Machine, history *History, player int, seed uint64) error {
	return s.begin(m, history, player, seed, maxRuns)
}

func (s *Source) begin(m *vm.Machine, history *History, player int, seed uint64, budget int) error {
	s.truth, s.player, s.seed, s.found, s.closed = m, player, seed, 0, false
	s.witness, s.carried, s.latest = nil, nil, &s.search
	s.replays, s.redeals, s.stalls, s.order.player = false, true, false, player
	if history == nil {
		return nil
	}
	s.witness = history.witness(m, player, budget)
	err := s.consult(s.witness)
	s.witness.current = err == nil && !PauseIn(m).hiddenFrom(player) // its last step may yet go on
	return err
}

// consult decides which steps are to be played again, and how.
func (s *Source) consult(w *witness) error {
	if w.astray || w.cramp.Err != nil {
		s.closed = true
		return w.cramp.Err
	}
	s.stalls = w.stalls()
	from := w.firstSecret
	if w.small && len(w.rivals) == 0 {
		if doubt := w.doubt(); doubt < 0 || (len(w.records)-doubt)*w.countUnseen() <= maxWork {
			from, s.redeals, s.search.route.since = doubt-max(doubt, 0)%checkpointEvery, false, doubt
		}
	}
	if s.replays = from >= 0; !s.replays {
		return nil
	}
	if !s.redeals || !w.hasOldSecret() {
		s.search.begin(w, from, len(w.records), !s.redeals)
		return nil
	}
	w.carry()
	s.carried, s.closed = w.carried, len(w.carried) == 0
	return w.cramp.Err
}

// Stalls reports whether the player keeps acting, only to come back to the same menu and view.
func (s *Source) Stalls() bool { return s.stalls }

// course returns the one for a sample of that number.
func (s *Source) course(sample int) (*course, error) {
	for s.found <= sample && !s.closed {
		if s.found == len(s.courses) {
			s.courses = append(s.courses, &course{})
		}
		if err := s.find(s.courses[s.found]); errors.Is(err, ErrNone) {
			s.closed = true
			break
		} else if err != nil {
			return nil, err
		}
		s.found++
		varies := s.replays || s.redeals && s.witness != nil && s.found < maxCarried && s.witness.hasDisguises()
		s.closed = !varies || s.found == maxCourses || s.redeals && s.found == maxLargeCourses ||
			s.found == len(s.carried) || s.replays && len(s.carried) == 0 && s.found >= minCourses && s.search.runs > enoughRuns
	}
	if s.found == 0 {
		return nil, ErrNone
	}
	return s.courses[sample%s.found], nil
}

func (s *Source) find(c *course) error {
	game := s.truth
	if len(s.carried) > 0 {
		s.latest = s.carried[(s.seed+uint64(s.found))%uint64(len(s.carried))]
		game = &s.latest.now
	} else if s.replays {
		random, budget := vm.Generator(s.seed, uint64(2*s.found)), s.witness.budget
		if !s.search.find(random.Uint64(), budget+budget*len(s.search.guesses)/stepsPerBudget) {
			return cmp.Or(s.search.cramp.Err, ErrNone)
		}
		game = &s.search.now
	}
	c.game.CopyFrom(game)
	c.game.Context, c.options, c.prepared = s.truth.Context, c.options[:0], false
	if s.redeals && s.replays {
		s.witness.disguise(&c.game, &s.latest.replay, s.seed+uint64(s.found))
	} else if s.redeals && s.witness != nil {
		s.witness.disguise(&c.game, nil, s.seed+uint64(s.found))
	}
	if s.replays && game.Status() == vm.Deciding && game.Decision().Player == s.player {
		c.options = resized(c.options, game.Decision().Options)
		theirs := slices.Clone(s.order.inOrder(game))
		for i, ours := range s.order.inOrder(s.truth) {
			c.options[ours.number] = theirs[i].number
		}
	}
	return nil
}

func (s *Source) doubts() doubts {
	if s.witness == nil {
		return doubts{}
	}
	return doubts{s.witness.rivals, s.witness.strays, s.witness.blendedPlaces(), s.witness.keepers()}
}

// Numbering gives a sample's number for each of the true game's options. It is empty if they are the same.
type Numbering []int

// Of is the sample's number for an option.
func (n Numbering) Of(option int) int {
	if len(n) == 0 {
		return option
	}
	return n[option]
}

// Deal makes the sample of that number, from 0, for a search. Samples differ, as far as the budget for
// finding them allows. The error is ErrNone, or a rule's failure.
func (s *Source) Deal(into *vm.Machine, sample int) (Numbering, error) {
	c, err := s.course(sample)
	if err != nil {
		return nil, err
	}
	random := vm.Generator(s.seed, uint64(2*sample+1))
	if !s.redeals {
		into.CopyFrom(&c.game)
		into.Seed(random.Uint64(), 0)
		return c.options, nil
	}
	if !c.prepared {
		if err := c.sampler.Prepare(&c.game, s.player, s.doubts()); err != nil {
			return nil, err
		}
		c.prepared = true
	}
	err = c.sampler.Deal(into, random.Uint64())
	if errors.Is(err, ErrNone) && sample > 0 {
		return s.Deal(into, 0)
	}
	return c.options, err
}

// Game makes the sample of that number for a reader, who must find the same view in it.
func (s *Source) Game(sample int) (*vm.Machine, error) {
	c, err := s.course(sample)
	if err != nil {
		return nil, err
	}
	random := vm.Generator(s.seed, uint64(2*sample+1))
	if s.redeals {
		return redealt(&c.game, s.player, s.doubts(), random.Uint64())
	}
	m := c.game.Clone()
	m.Seed(random.Uint64(), 0)
	return m, nil
}
