package fuzz

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Shrinking goes by what a scenario would have to say. It deletes runs of moves, and since a
// long game often breaks by a route that no deletion shortens, it also plays short new games.

// The bounds on one shrinking are counts, so that its result is the same on every machine.
const (
	shrinkDecisions = 250_000
	shrinkGames     = 5_000
)

// meaning names an option in a way that outlasts changes to the game before it.
type meaning struct {
	seat  int
	label string
	value int64
}

func meaningOf(m *vm.Machine, n int) meaning {
	option := m.Option(n)
	const slot = 1<<bytecode.SlotBits - 1
	switch option.Group.Options.Type.Base {
	case bytecode.Object:
		option.Value &= slot
	case bytecode.Ability:
		option.Value = vm.Holder(option.Value)&slot<<bytecode.AbilityShift | int64(vm.AbilityID(option.Value))
	}
	return meaning{m.Decision().Player, option.Group.Label, option.Value}
}

// unasked returns the option that a scenario takes without being told, or -1.
func unasked(m *vm.Machine) int {
	last := m.Decision().Options - 1
	if m.Prompt().Menu && m.Option(last).Group.Decline || !m.Prompt().Menu && last == 0 {
		return last
	}
	return -1
}

// step is a decision that has been taken.
type step[Name comparable] struct {
	options       []Name
	taken         int
	unasked, menu bool
}

func newStep[Name comparable](m *vm.Machine, options []Name, taken, number int) step[Name] {
	return step[Name]{options, taken, number == unasked(m), m.Prompt().Menu}
}

// script returns the answers that a scenario must give to take some steps. It leaves out
// what happens unasked, unless the next answer would be taken there instead. If the passes at
// the end may be left out, it reports whether there were any.
func script[Name comparable](steps []step[Name], openEnded bool) (answers []Name, passesOn bool) {
	for _, s := range slices.Backward(steps) {
		switch {
		case s.unasked && len(answers) == 0 && (openEnded || !s.menu):
			passesOn = passesOn || s.menu
		case !s.unasked || len(answers) == 0 || slices.Contains(s.options, answers[len(answers)-1]):
			answers = append(answers, s.options[s.taken])
		}
	}
	slices.Reverse(answers)
	return answers, passesOn
}

type shrinker struct {
	player
	ctx              context.Context
	best             *finding
	moves            []meaning // the script of the best
	decisions, games int       // those left to spend
}

func shrink(ctx context.Context, start *vm.Machine, found *finding) *finding {
	s := &shrinker{player: player{start: start}, ctx: ctx, best: found, decisions: shrinkDecisions, games: shrinkGames}
	if !s.try(found.seed, len(found.answers), func() int { return found.answers[len(s.answers)] }) {
		return found
	}
	source := vm.Generator(found.seed, 1)
	random := rand.New(&source)
	for s.deleteRuns(); s.going(); {
		if s.explore(random) {
			s.deleteRuns()
		}
	}
	return s.best
}

func (s *shrinker) going() bool {
	return len(s.moves) > 0 && s.decisions > 0 && s.games > 0 && s.ctx.Err() == nil
}

// check looks for the failure that is being shrunk, at the open decision.
func (s *shrinker) check() error {
	m, swap := &s.m, s.best.swap
	if err := s.auditor.Audit(m); err != nil || swap.Player == 0 || m.Status() != vm.Deciding {
		return err
	}
	s.unseen = m.Unseen(s.unseen[:0], swap.Player)
	find := func(old int64) int64 {
		if i := slices.IndexFunc(s.unseen, func(ref int64) bool { return (ref^old)&(1<<bytecode.SlotBits-1) == 0 }); i >= 0 {
			return s.unseen[i]
		}
		return 0
	}
	if swap.A, swap.B = find(swap.A), find(swap.B); swap.A == 0 || swap.B == 0 || !m.Swappable(swap.A, swap.B) {
		return nil
	}
	if swap.InWords {
		s.decisions -= 10
	}
	return s.secrets.Check(m, swap)
}

// try plays a game for at most so many decisions, or until pick gives -1. It keeps the game,
// and reports that, if it fails as the best does and is shorter.
func (s *shrinker) try(seed uint64, limit int, pick func() int) bool {
	var steps []step[meaning]
	m, err := &s.m, s.begin(seed)
	s.games--
	for s.answers = s.answers[:0]; err == nil; s.decisions-- {
		if err = s.check(); err != nil {
			break
		}
		if m.Status() != vm.Deciding || len(s.answers) == limit {
			return false
		}
		n := pick()
		if n < 0 {
			return false
		}
		options := make([]meaning, m.Decision().Options)
		for i := range options {
			options[i] = meaningOf(m, i)
		}
		steps, s.answers = append(steps, newStep(m, options, n, n)), append(s.answers, n)
		err = s.auditor.Choose(m, n)
	}
	moves, _ := script(steps, s.best.invariant() != view.Secrecy)
	shorter := s.moves == nil || len(moves) < len(s.moves) || len(moves) == len(s.moves) && len(s.answers) < len(s.best.answers)
	if !shorter || !s.best.like(err) {
		return false
	}
	s.best = &finding{s.best.game, seed, slices.Clone(s.answers), s.best.swap, err}
	s.moves = append([]meaning{}, moves...)
	return true
}

// follow makes each move as soon as it is offered, and passes in between. At a question that
// the next move does not answer, a later one may. When the moves run out, rest picks.
func (s *shrinker) follow(moves []meaning, rest func() int) func() int {
	const lookAhead = 4
	return func() int {
		if len(moves) == 0 {
			return rest()
		}
		for i, move := range moves[:min(len(moves), lookAhead)] {
			for n := range s.m.Decision().Options {
				if meaningOf(&s.m, n) == move {
					moves = moves[i+1:]
					return n
				}
			}
			if n := unasked(&s.m); n >= 0 {
				return n
			}
		}
		return s.idle()
	}
}

// idle passes, or takes the last option, which is the one that declines if any does.
func (s *shrinker) idle() int { return s.m.Decision().Options - 1 }

// slack lets a game with fewer moves take more decisions, since passes cost a scenario nothing.
func (s *shrinker) slack() int { return len(s.best.answers)*3/2 + 32 }

func (s *shrinker) deleteRuns() {
	// Half of what is left stays for exploring.
	for size, floor := len(s.moves), s.decisions/2; size > 0; size /= 2 {
		for end := len(s.moves); end > 0 && s.going() && s.decisions > floor; end = min(end-size, len(s.moves)) {
			s.try(s.best.seed, s.slack(), s.follow(slices.Concat(s.moves[:max(end-size, 0)], s.moves[end:]), s.idle))
		}
	}
}

// explore plays at random, from a new deal or from part of the best game.
func (s *shrinker) explore(random *rand.Rand) bool {
	seed, kept := chanceSeed(random), 0
	if random.IntN(2) == 0 {
		seed, kept = s.best.seed, random.IntN(len(s.moves))
	}
	left, idleness := len(s.moves)-kept, random.IntN(8)
	return s.try(seed, s.slack(), s.follow(s.moves[:kept], func() int {
		n, free := random.IntN(s.m.Decision().Options), unasked(&s.m)
		if free >= 0 && (n == free || left == 0 || random.IntN(8) < idleness) {
			return free
		}
		if left--; left < 0 {
			return -1
		}
		return n
	}))
}
