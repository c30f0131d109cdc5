package bot

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// Greedy takes the option after which the evaluation is highest. An action shows its effect only
// after its questions, the stack and perhaps a battle, so each is played on, with everyone
// declining all that they can, until the phase is over.

const (
	greedySamples = 3
	// greedySteps is a decision's budget. Options are tried until it is spent.
	greedySteps = 10_000
	// maxLookAhead bounds the decisions after an option.
	maxLookAhead = 64
	// maxAnswers is how many answers to an option's first question are compared.
	maxAnswers = 8
)

// plan is a move with one answer to its first question.
type plan struct {
	move int
	tally
}

func (s *search) greedy(root *vm.Machine) {
	for sample := 1; sample < len(s.deals); sample++ { // Search has dealt the first
		var sound bool
		if s.numberings[sample], sound = s.deal(&s.deals[sample], sample); !sound {
			return
		}
	}
	s.plans = s.plans[:0]
	for i := 0; i < len(s.moves) && s.steps < greedySteps; i++ {
		for answer, answers := 0, 1; answer < answers; answer++ {
			tried := plan{move: i}
			for sample := range s.deals {
				s.game.CopyFrom(&s.deals[sample])
				s.random = s.choicesFor(sample)
				sound := s.take(s.numberings[sample].Of(s.moves[i].Option))
				if sound && s.questioned() {
					options := s.lister.distinct(&s.game)
					answers = max(answers, min(len(options), maxAnswers))
					sound = s.take(options[spread(answer, len(options))].number)
				}
				s.judge(s.player, sound && s.lookAhead(root, root.Option(s.moves[i].Option).Group.Decline))
				tried.add(s.scales[s.player].latest)
			}
			s.plans = append(s.plans, tried)
		}
	}
	scale := &s.scales[s.player]
	for i := range s.plans {
		if plan, move := &s.plans[i], &s.moves[s.plans[i].move]; move.Tries == 0 || scale.value(&plan.tally) > move.Value {
			scale.rate(move, &plan.tally)
		}
	}
	slices.SortStableFunc(s.moves, byValue)
}

// spread picks the nth of the answers that are compared. Among too many, the first and the last
// are two of them.
func spread(n, options int) int {
	if options <= maxAnswers {
		return n % options
	}
	return n * (options - 1) / (maxAnswers - 1)
}

// questioned reports whether the bot's seat is being asked something other than a menu.
func (s *search) questioned() bool {
	m := &s.game
	return m.Status() == vm.Deciding && m.Decision().Player == s.player && !m.Prompt().Menu
}

// lookAhead plays on to a point that all the root's options come to: with no ability waiting, a
// menu in a later phase, or the seat's next move. Questions are answered at random.
func (s *search) lookAhead(root *vm.Machine, declined bool) (sound bool) {
	m, acting := &s.game, true
	for range maxLookAhead {
		if m.Status() != vm.Deciding {
			break
		}
		mine, decline := m.Decision().Player == s.player, declining(m)
		if acting = acting && s.questioned(); !acting && m.Items() == 0 {
			inside, same := comparePhases(m, root)
			again := mine && m.Prompt() == root.Prompt() && same
			if m.Prompt().Menu && (!inside || mine && decline < 0) || again && (declined || decline < 0) {
				break
			}
			declined = declined || again
		}
		if decline < 0 {
			decline = s.anyOption()
		}
		if !s.take(decline) {
			return false
		}
	}
	return true
}

// declining returns the option that declines the open menu, or -1.
func declining(m *vm.Machine) int {
	if last := m.Decision().Options - 1; m.Prompt().Menu && m.Option(last).Group.Decline {
		return last
	}
	return -1
}

// comparePhases reports whether all the phases that ran at the root still do, and whether no others do.
func comparePhases(m, root *vm.Machine) (inside, same bool) {
	inside, same = true, true
	now := m.Words(m.Layout().Phases)
	for i, then := range root.Words(root.Layout().Phases) {
		inside, same = inside && now[i]&then == then, same && now[i] == then
	}
	return inside, same
}
