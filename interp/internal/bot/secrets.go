package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// A choice can be kept in any register or private variable, and memory is untyped, so a secret
// cannot be found and changed. Instead the recent past is played again: a choice is secret if
// another gives the player the same view and the same log, and then it is made anew, at random.

const (
	// recalled is how many changes of the view are played again.
	recalled = 12
	// maxAlternatives bounds the other answers that are tried for one decision.
	maxAlternatives = 32
)

// stretch is some decisions of one other seat, of which only the last changes the player's view;
// or one decision of the player's own.
type stretch struct {
	from, to      int // steps of the trail
	before, after uint64
	secret        bool
	logged        bool
	log           []string // the true one, once it is needed
}

type secrets struct {
	trail     *Trail
	cramp     *vm.Cramp // the search's
	now       *vm.Machine
	player    int
	stretches []stretch // from the first that has a secret

	lister         lister
	answers, truth []int
	trial, kept    vm.Machine
	logged         vm.Machine
}

// at is the game before a step of the trail.
func (s *secrets) at(step int) *vm.Machine {
	if step == s.trail.count {
		return s.now
	}
	return &s.trail.step(step).before
}

// find reports whether another seat has lately made a choice that the deciding one cannot tell.
func (s *secrets) find(m *vm.Machine, trail *Trail) bool {
	s.trail, s.now, s.player, s.stretches = trail, m, m.Decision().Player, s.stretches[:0]
	if trail == nil {
		return false
	}
	after, changes := m.Glance(s.player), 0
	for step := trail.count - 1; step >= max(trail.count-TrailLength, 0); step-- {
		before, seat := s.at(step).Glance(s.player), s.at(step).Decision().Player
		if before != after {
			if changes++; changes > recalled {
				break
			}
		}
		if before == after && seat != s.player && seat == s.at(step+1).Decision().Player {
			s.stretches[len(s.stretches)-1].from = step
		} else {
			s.stretches = append(s.stretches, stretch{from: step, to: step + 1, before: before, after: after})
		}
		after = before
	}
	oldest := -1
	for i := range s.stretches {
		if s.stretches[i].secret = s.isSecret(&s.stretches[i]); s.stretches[i].secret {
			oldest = i
		}
	}
	s.stretches = s.stretches[:oldest+1]
	slices.Reverse(s.stretches)
	return oldest >= 0
}

func (s *secrets) isSecret(part *stretch) bool {
	step, bit := s.trail.step(part.from), uint16(1)<<s.player
	if step.examined&bit == 0 && step.before.Decision().Player != s.player {
		random := vm.Generator(0, 0)
		if step.examined |= bit; s.vary(&step.before, part, &random, true) {
			step.secret |= bit
		}
	}
	return step.secret&bit != 0
}

// course returns the game as it could be for all that the player knows of the secret choices. It
// is valid until the next call.
func (s *secrets) course(random *rand.PCG) *vm.Machine {
	game := s.now
	for i := range s.stretches {
		part := &s.stretches[i]
		if i == 0 {
			game = s.at(part.from)
		}
		if part.secret && s.vary(game, part, random, false) || game != s.at(part.from) && s.repeat(game, part) {
			s.kept.CopyFrom(&s.trial)
			game = &s.kept
		} else {
			game = s.at(part.to) // what was secret has come out
		}
	}
	return game
}

func (s *secrets) recallAnswers(part *stretch) {
	s.truth = s.truth[:0]
	for step := part.from; step < part.to; step++ {
		s.truth = append(s.truth, s.trail.step(step).option)
	}
}

// vary looks for answers that pass for a stretch, and leaves their result in s.trial. An open
// action can have a secret detail, so it keeps none of the true answers, then the first, and so on.
func (s *secrets) vary(from *vm.Machine, part *stretch, random *rand.PCG, onlyOthers bool) bool {
	s.recallAnswers(part)
	for kept := range s.truth {
		options := s.at(part.from + kept).Decision().Options
		if options == 1 && (onlyOthers || kept > 0) {
			continue
		}
		first := vm.Below(random.Uint64(), options)
		for n := range min(options, maxAlternatives) {
			if s.try(from, part, kept, (first+n)%options, random) && !(onlyOthers && slices.Equal(s.answers, s.truth)) && s.passes(from, part) {
				return true
			}
		}
	}
	return false
}

// repeat gives a stretch's true answers in another course of the game.
func (s *secrets) repeat(from *vm.Machine, part *stretch) bool {
	s.recallAnswers(part)
	random := vm.Generator(0, 0)
	return s.try(from, part, len(s.truth), 0, &random) && s.passes(from, part)
}

// try plays some true answers, then the nth option, then any, until the stretch is over.
func (s *secrets) try(from *vm.Machine, part *stretch, kept, nth int, random *rand.PCG) (sameView bool) {
	m, seat := &s.trial, from.Decision().Player
	m.CopyFrom(from)
	for s.answers = s.answers[:0]; len(s.answers) < TrailLength; {
		option, options := 0, m.Decision().Options
		switch step := len(s.answers); {
		case step < kept:
			option = s.truth[step]
		case step == kept:
			option = s.lister.nth(m, nth%options)
		default:
			option = s.lister.nth(m, vm.Below(random.Uint64(), options))
		}
		s.answers = append(s.answers, option)
		if option >= options || !s.cramp.Sound(m.Choose(option)) || m.Status() != vm.Deciding {
			return false
		}
		if view := m.Glance(s.player); view != part.before || m.Decision().Player != seat || seat == s.player {
			return view == part.after
		}
	}
	return false
}

// passes reports whether the answers just tried give the player the true question and log too.
func (s *secrets) passes(from *vm.Machine, part *stretch) bool {
	truth := s.at(part.to)
	if asked := truth.Decision().Player; asked != s.trial.Decision().Player || asked == s.player && !s.trial.OffersAs(truth) {
		return false
	}
	if !part.logged {
		part.log, part.logged = s.log(s.at(part.from), s.truth), true
	}
	return slices.Equal(s.log(from, s.answers), part.log)
}

// log is what the player reads when some answers are given. It is slow, and seldom needed.
func (s *secrets) log(from *vm.Machine, answers []int) (lines []string) {
	m, reader := &s.logged, wording.Reader{Program: from.Program, Seats: 1 << s.player}
	m.CopyFrom(from)
	m.ForgetOrigins()
	m.Trace = &trace.Trace{}
	for _, option := range answers {
		if !s.cramp.Sound(m.Choose(option)) {
			return nil
		}
		m.Trace.Seal()
	}
	for _, line := range reader.Log(m.Trace.Entries, 0) {
		lines = append(lines, line.Text)
	}
	if m.Decision().Player == s.player && m.Logs() {
		lines = append(lines, reader.Prompt(m))
	}
	return lines
}
