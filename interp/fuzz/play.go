package fuzz

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
)

// The invariants that this package checks by itself.
const (
	noErrors = "no errors"
	ending   = "the game ends"
)

const (
	optionsTried = 4
	wordedOneIn  = 128
	// A game that is compared with the reference takes about five times as long.
	alwaysCompared = 200
	comparedOneIn  = 10
)

// finding is a way to break an invariant.
type finding struct {
	game    int
	opening *opening
	seed    uint64 // chance's
	answers []int  // an option's number for each decision
	swap    view.Swap
	err     error // a *audit.Breach or a *vm.Fault
}

func (f *finding) invariant() string {
	if broken := new(audit.Breach); errors.As(f.err, &broken) {
		return broken.Invariant
	}
	return noErrors
}

// hasScenario is false where no scenario could fail in the same way.
func (f *finding) hasScenario() bool { return f.invariant() != ending && f.invariant() != twins }

// like reports whether an error is of the same invariant, or of the same line of the rules.
func (f *finding) like(err error) bool {
	if first, second := new(vm.Fault), new(vm.Fault); errors.As(f.err, &first) {
		return errors.As(err, &second) && !vm.Cramped(err) && first.Site == second.Site
	}
	return err != nil && f.invariant() == (&finding{err: err}).invariant()
}

type outcome struct {
	decisions int
	compared  bool // with the reference, as far as it was played
	finding   *finding
}

func (o *outcome) endless() bool {
	return o != nil && o.finding != nil && o.finding.invariant() == ending
}

// player plays games one after another in the same storage.
type player struct {
	lockstep
	secrets view.Secrets
	answers []int
	unseen  []int64
}

// chanceSeed picks a seed that a scenario can state.
func chanceSeed(random *rand.Rand) uint64 { return random.Uint64N(math.MaxInt32) }

// play plays the game of that number, which depends on the seed and the number alone. It
// returns nil if ctx ends first.
func (p *player) play(ctx context.Context, o *opening, number int) *outcome {
	for {
		played := p.playFrom(ctx, o, number)
		if played == nil || played.finding == nil {
			return played
		}
		o, played.finding.err = o.roomier(played.finding.err)
		if played.finding.err != nil {
			return played
		}
	}
}

func (p *player) playFrom(ctx context.Context, o *opening, number int) *outcome {
	source := vm.Generator(o.setup.Seed, uint64(number))
	random, m := rand.New(&source), &p.m
	found := finding{game: number, opening: o, seed: chanceSeed(random)}
	// The answers have a generator of their own, so that a playout can give them again.
	firstPicks := vm.Generator(random.Uint64(), 0)
	picks := firstPicks
	compare := number <= alwaysCompared || number%comparedOneIn == 0
	p.answers = p.answers[:0]
	for found.err = p.begin(o, found.seed, compare); found.err == nil; {
		if found.err = p.auditor.Audit(m); found.err != nil || m.Status() != vm.Deciding {
			break
		}
		if len(p.answers)%1024 == 0 && ctx.Err() != nil {
			return nil
		}
		if len(p.answers) == maxDecisions {
			found.err = &audit.Breach{Invariant: ending, Message: fmt.Sprintf("it has not ended after %d decisions", maxDecisions)}
			break
		}
		if swap, ok := p.pickSwap(random); ok {
			if found.err = p.secrets.Check(m, swap); found.err != nil {
				found.swap = swap
				break
			}
		}
		option := m.Pick(&picks)
		if found.err = p.tryOthers(option, random); found.err == nil {
			p.answers = append(p.answers, option)
			found.err = p.choose(p.auditor.Choose, option)
		}
	}
	if found.err == nil {
		found.err = p.playOut(firstPicks)
	}
	if found.err == nil && compare {
		answers := p.answers[:random.IntN(min(len(p.answers), maxTwinSteps)+1)]
		_, found.err = checkTwin(o, found.seed, answers, random.IntN(m.Seats()))
	}
	if found.err == nil {
		return &outcome{len(p.answers), p.comparing, nil}
	}
	found.answers = slices.Clone(p.answers)
	return &outcome{len(p.answers), p.comparing, &found}
}

// pickSwap prefers cards in different zones, since the cards of one pile are mostly alike to the rules.
func (p *player) pickSwap(random *rand.Rand) (swap view.Swap, ok bool) {
	m := &p.m
	if swap.Player = m.Decision().Player; random.IntN(4) == 0 {
		swap.Player = 1 + random.IntN(m.Seats())
	}
	swap.InWords = random.IntN(wordedOneIn) == 0
	p.unseen = sample.Unseen(p.unseen[:0], m, swap.Player)
	for tries := 16; tries > 0 && len(p.unseen) > 1; tries-- {
		a, b := p.unseen[random.IntN(len(p.unseen))], p.unseen[random.IntN(len(p.unseen))]
		if sample.Swappable(m, a, b) {
			if swap.A, swap.B, ok = a, b, true; m.ZoneOf(a) != m.ZoneOf(b) || random.IntN(4) == 0 {
				break
			}
		}
	}
	return swap, ok
}

// tryOthers completes options besides the one to be taken. If one fails, the game goes that way.
func (p *player) tryOthers(taken int, random *rand.Rand) error {
	options := p.m.Decision().Options
	first := random.IntN(options)
	for i := range min(options-1, optionsTried) {
		other := (taken + 1 + (first+i)%(options-1)) % options
		if answers, err := p.auditor.Complete(&p.m, other, random.Uint64()); err != nil {
			p.answers = append(p.answers, answers...)
			return err
		}
	}
	return nil
}
