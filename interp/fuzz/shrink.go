package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Shrinking goes by what a scenario would have to say. It deletes runs of moves, and since a
// long game often breaks by a route that no deletion shortens, it also plays short new games.

// The bounds on one shrinking are counts, so that its result is the same on every machine.
const (
	shrinkDecisions = 400_000
	shrinkGames     = 5_000
)

// meaning names an option in a way that outlasts changes to the game before it.
type meaning struct {
	seat       int
	label      string
	value      int64
	definition int32 // of the card that it is about
}

// likeness is 0 for unrelated options, then 1 for one verb, 2 for copies of a card, and 3.
func (a meaning) likeness(b meaning) int {
	switch {
	case a == b:
		return 3
	case a.seat != b.seat || a.label != b.label || a.definition == 0 || b.definition == 0:
		return 0
	case a.definition == b.definition:
		return 2
	}
	return 1
}

func meaningOf(m *vm.Machine, n int) meaning {
	option := m.Option(n)
	named := meaning{seat: m.Decision().Player, label: option.Group.Label, value: option.Value}
	switch option.Group.Options.Type.Base {
	case bytecode.Object:
		named.value, named.definition = slotOf(option.Value), m.Look(option.Value).Definition
	case bytecode.Ability:
		holder := m.Holder(option.Value)
		named.value, named.definition = slotOf(holder)<<bytecode.AbilityShift|int64(state.AbilityID(option.Value)), m.Look(holder).Definition
	}
	return named
}

// slotOf is what stays the same of a reference when its card moves.
func slotOf(ref int64) int64 { return ref & (1<<bytecode.SlotBits - 1) }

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

// scriptOf returns the answers that a scenario must give to take some steps. It leaves out
// what happens unasked, unless the next answer would be taken there instead. If the passes at
// the end may be left out, it reports whether there were any.
func scriptOf[Name comparable](steps []step[Name], openEnded bool) (answers []Name, passesOn bool) {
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
	offered          []meaning // at the open decision
	// The checks that the failure needs. The others would take most of the time.
	audit func(*vm.Machine) error
	take  func(*vm.Machine, int) error
}

func shrink(ctx context.Context, found *finding) *finding {
	s := &shrinker{ctx: ctx, best: found, decisions: shrinkDecisions, games: shrinkGames}
	s.audit, s.take = s.auditor.Audit, s.auditor.Choose
	if broken := new(audit.Breach); errors.As(found.err, &broken) && (broken.Declared || found.swap.Player != 0) {
		s.audit, s.take = s.auditor.Promises, (*vm.Machine).Choose
	}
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
	if err := s.audit(m); err != nil || swap.Player == 0 || m.Status() != vm.Deciding {
		return err
	}
	s.unseen = sample.Unseen(s.unseen[:0], m, swap.Player)
	find := func(old int64) int64 {
		if i := slices.IndexFunc(s.unseen, func(ref int64) bool { return slotOf(ref) == slotOf(old) }); i >= 0 {
			return s.unseen[i]
		}
		return 0
	}
	if swap.A, swap.B = find(swap.A), find(swap.B); swap.A == 0 || swap.B == 0 || !sample.Swappable(m, swap.A, swap.B) {
		return nil
	}
	if swap.InWords {
		s.decisions -= 10
	}
	return s.secrets.Check(m, swap)
}

// try plays a game for at most so many decisions. It keeps the game, and reports that,
// if it fails as the best does and is shorter.
func (s *shrinker) try(seed uint64, limit int, pick func() int) bool {
	var steps []step[meaning]
	m, made, err := &s.m, 0, s.begin(s.best.opening, seed, s.best.invariant() == audit.Agreement)
	s.games--
	for s.answers = s.answers[:0]; err == nil; s.decisions-- {
		if err = s.check(); err != nil {
			break
		}
		if m.Status() != vm.Deciding || len(s.answers) == limit {
			return false
		}
		s.offered = make([]meaning, m.Decision().Options)
		for i := range s.offered {
			s.offered[i] = meaningOf(m, i)
		}
		n := pick()
		if n != unasked(m) {
			if made++; s.moves != nil && made > len(s.moves) {
				return false
			}
		}
		steps, s.answers = append(steps, newStep(m, s.offered, n, n)), append(s.answers, n)
		err = s.choose(s.take, n)
	}
	moves, _ := scriptOf(steps, s.best.invariant() != view.Secrecy)
	shorter := s.moves == nil || len(moves) < len(s.moves) || len(moves) == len(s.moves) && len(s.answers) < len(s.best.answers)
	if !shorter || !s.best.like(err) {
		return false
	}
	s.best = &finding{s.best.game, s.best.opening, seed, slices.Clone(s.answers), s.best.swap, err}
	s.moves = append([]meaning{}, moves...)
	return true
}

// follow makes each move as soon as an option has that much likeness to it, and passes in
// between. At a question that the next move does not answer, a later one may. Where none
// does, and when the moves run out, rest picks.
func (s *shrinker) follow(moves []meaning, likeness int, rest func() int) func() int {
	const lookAhead = 4
	return func() int {
		for i, move := range moves[:min(len(moves), lookAhead)] {
			closest := slices.MaxFunc(s.offered, func(a, b meaning) int { return move.likeness(a) - move.likeness(b) })
			if move.likeness(closest) >= likeness {
				moves = moves[i+1:]
				return slices.Index(s.offered, closest)
			}
			if n := unasked(&s.m); n >= 0 {
				return n
			}
		}
		return rest()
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
			s.try(s.best.seed, s.slack(), s.follow(slices.Concat(s.moves[:max(end-size, 0)], s.moves[end:]), 2, s.idle))
		}
	}
}

// explore leaves out a few of the best game's moves, or its end, or all of them, and makes
// up for them at random; sometimes after another deal.
func (s *shrinker) explore(random *rand.Rand) bool {
	seed, from, to := s.best.seed, random.IntN(len(s.moves)), len(s.moves)
	if random.IntN(3) == 0 {
		seed = chanceSeed(random)
	}
	switch random.IntN(4) {
	case 0:
		seed, from = chanceSeed(random), 0
	case 1, 2:
		to = min(to, from+1+random.IntN(4))
	}
	idleness := random.IntN(8)
	return s.try(seed, s.slack(), s.follow(slices.Concat(s.moves[:from], s.moves[to:]), 1+random.IntN(2), func() int {
		switch {
		case random.IntN(8) >= idleness:
			return random.IntN(len(s.offered))
		case s.m.Option(s.idle()).Group.Options.Type.Base == bytecode.Int && !s.m.Prompt().Menu:
			return 0 // a small number leads to few questions
		}
		return s.idle()
	}))
}
