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
	s.plans = s.plans[:0]
	for i := 0; i < len(s.moves) && s.steps < greedySteps; i++ {
		// Most options depend on nothing hidden. Once two samples agree on one, its other answers get one each,
		// unless luck or an unseen card comes into them.
		steady := false
		for answer, answers := 0, 1; answer < answers; answer++ {
			tried, last := plan{move: i}, result{}
			for sample := range greedySamples {
				answers = max(answers, s.try(root, s.moves[i].Option, answer, sample))
				latest := s.scales[s.player].latest
				tried.add(latest)
				if sample == 1 && latest == last {
					steady = steady || answer == 0
					break
				} else if sample == 0 && steady && !s.lucky && unseen(&s.game, s.player) == unseen(&s.deals[0].game, s.player) {
					break
				}
				last = latest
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

// try plays an option on a sample, with the nth answer to its first question, and judges the result. It returns
// how many answers there are to compare.
func (s *search) try(root *vm.Machine, option, answer, sample int) (answers int) {
	numbering, sound := s.load(sample)
	s.random, s.lucky = s.choicesFor(sample), false
	sound = sound && s.take(numbering.Of(option))
	if sound && s.questioned() {
		options := s.lister.distinct(&s.game)
		answers = min(len(options), maxAnswers)
		sound = s.take(options[spread(answer, len(options))].number)
	}
	s.judge(s.player, sound && s.lookAhead(root, root.Option(option).Group.Decline))
	return answers
}

// unseen is a sum that changes when a card that a player does not know moves or is shown.
func unseen(m *vm.Machine, player int) (sum int64) {
	for slot := range m.Slots() {
		if o := m.At(slot); o.IsCard() && o.Known()>>player&1 == 0 {
			sum += o.Ref()
		}
	}
	return sum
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
		acting = acting && s.questioned()
		inside, same := comparePhases(m, root)
		again := mine && m.Prompt() == root.Prompt() && same
		ends := m.Prompt().Menu && (!inside || mine && decline < 0) || again && (declined || decline < 0)
		if !acting && (ends || again) && m.Items() == 0 {
			if ends {
				break
			}
			declined = true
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
	if !m.Prompt().Menu {
		return -1
	}
	groups, last := m.Prompt().Groups, m.Decision().Options-1
	// Finding an option's group takes counting all the others.
	if group := &groups[len(groups)-1]; group.Decline && m.Word(group.Options.Addr) != 0 || m.Option(last).Group.Decline {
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
