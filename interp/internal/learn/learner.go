package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

const (
	// CriticUnits is the size of the critic's hidden layer.
	CriticUnits = 16
	// MaxKeys bounds a policy's size. Later keys are never learnt.
	MaxKeys = 8192

	// trust is how far an advantage looks ahead to what came, and not to what the critic expected.
	trust = 0.75
	// Adam's steps, over the square root of the number of features; and how slowly its two means move.
	policyStep, criticStep = 0.025, 0.02
	keepMean, keepSquare   = 0.9, 0.999
)

// Learner is a policy with all that is needed to go on training it.
type Learner struct {
	*Policy
	// Critic has a row for each unit, and then the units' weights and a constant.
	Critic []float32
	// Adam's means of the gradients and of their squares, and its steps: for each key, and last for the critic.
	PolicyMeans, PolicySquares, CriticMeans, CriticSquares []float32
	Steps                                                  []float32

	sums    []float32
	touched []int
}

// NewLearner gives a new policy a critic.
func NewLearner(policy *Policy, random *rand.PCG) *Learner {
	l := &Learner{Policy: policy, Steps: make([]float32, 1)}
	size := l.CriticSize()
	l.Critic, l.CriticMeans, l.CriticSquares = make([]float32, size), make([]float32, size), make([]float32, size)
	reach := float32(1 / math.Sqrt(float64(policy.Width())))
	for i := range size - 1 {
		l.Critic[i] = float32(reach * (float32(random.Uint64()>>40)/(1<<23) - 1))
	}
	return l
}

// CriticSize is the length of Critic.
func (l *Learner) CriticSize() int { return CriticUnits*(l.Width()+1) + 1 }

// Lesson is one game's moves, and then what they teach. It belongs to one goroutine, and is used again.
type Lesson struct {
	Player
	moves []move
	made  int

	// The gradient: a row for each of the keys, and the critic's.
	keys   []uint64
	rows   map[uint64]int
	policy []float32
	critic []float32
}

type move struct {
	choice
	seat, taken     int
	scores, chances []float32
	hidden          [CriticUnits]float32
	value           float32
}

// Begin starts a game.
func (l *Lesson) Begin() { l.made = 0 }

// Choose picks among some options, and notes the move.
func (l *Lesson) Choose(policy *Policy, m *vm.Machine, memory vm.Memory, options []int, random *rand.PCG) (int, error) {
	if err := l.See(policy, m, memory, options); err != nil {
		return 0, err
	}
	taken, chances := l.Draw(1, random)
	if l.made == len(l.moves) {
		l.moves = append(l.moves, move{})
	}
	made := &l.moves[l.made]
	l.made++
	made.choice, l.choice = l.choice, made.choice
	made.seat, made.taken = m.Decision().Player, taken
	made.scores, made.chances = append(made.scores[:0], l.worths...), append(made.chances[:0], chances...)
	return options[taken], nil
}

// Conclude works out the gradient, given each seat's result from 0 to 1. Curiosity rewards keeping options open.
func (l *Lesson) Conclude(learner *Learner, results [bc.MaxPlayers + 1]float32, curiosity float32) {
	l.keys, l.policy = l.keys[:0], l.policy[:0]
	l.critic = append(l.critic[:0], make([]float32, len(learner.Critic))...)
	if l.rows == nil {
		l.rows = map[uint64]int{}
	}
	clear(l.rows)
	next, advantages := results, [bc.MaxPlayers + 1]float32{}
	for i := l.made - 1; i >= 0; i-- {
		m := &l.moves[i]
		learner.judge(m)
		advantage := next[m.seat] - m.value + float32(trust*advantages[m.seat])
		next[m.seat], advantages[m.seat] = m.value, advantage
		l.teachCritic(learner, m, advantage)
		l.teachPolicy(m, advantage, curiosity)
	}
}

func (l *Learner) judge(m *move) {
	width := l.Width()
	for unit := range m.hidden {
		m.hidden[unit] = dot(l.Critic[unit*width:][:width], m.features)
		// A unit that is off still leaks, so that it can come back.
		m.hidden[unit] = max(m.hidden[unit], m.hidden[unit]/16)
	}
	output := l.Critic[CriticUnits*width:]
	score := dot(output[:CriticUnits], m.hidden[:]) + output[CriticUnits]
	m.value = 1 / (1 + exp(-max(score, -score)))
	if score < 0 {
		m.value = 1 - m.value
	}
}

// teachCritic lowers the cross-entropy, whose slope at the critic's score is the error itself.
func (l *Lesson) teachCritic(learner *Learner, m *move, miss float32) {
	width := learner.Width()
	output, change := learner.Critic[CriticUnits*width:], l.critic[CriticUnits*width:]
	addTimes(change[:CriticUnits], miss, m.hidden[:])
	change[CriticUnits] += miss
	for unit, active := range m.hidden {
		slope := float32(miss * output[unit])
		if active < 0 {
			slope /= 16
		}
		addTimes(l.critic[unit*width:][:width], slope, m.features)
	}
}

func (l *Lesson) teachPolicy(m *move, advantage, curiosity float32) {
	slopes := append(l.worths[:0], make([]float32, len(m.keys))...)
	mean, start := dot(m.chances, m.scores), int32(0)
	for option, end := range m.ends {
		chance := m.chances[option]
		slope := -float32(chance * (advantage + float32(curiosity*(m.scores[option]-mean))))
		if option == m.taken {
			slope += advantage
		}
		for _, t := range m.terms[start:end] {
			slopes[t.key] += float32(slope * t.amount)
		}
		start = end
	}
	width := len(m.features)
	for i, slope := range slopes {
		// A key that all the options share has no slope, and most of a policy's sure choices next to none.
		if max(slope, -slope) < 1e-5 {
			continue
		}
		row, known := l.rows[m.keys[i]]
		if !known {
			row = len(l.keys)
			l.rows[m.keys[i]], l.keys = row, append(l.keys, m.keys[i])
			l.policy = append(l.policy, make([]float32, width)...)
		}
		addTimes(l.policy[row*width:][:width], slope, m.features)
	}
	l.worths = slopes
}

// Learn takes one step by some lessons, which it adds up in their order. Pace scales the step.
func (l *Learner) Learn(lessons []*Lesson, pace float32) {
	width := l.Width()
	l.touched, l.sums = l.touched[:0], l.sums[:0]
	critic := lessons[0].critic
	pace /= float32(math.Sqrt(float64(width)))
	places := map[int]int{}
	for i, lesson := range lessons {
		if i > 0 {
			addTimes(critic, 1, lesson.critic)
		}
		for n, key := range lesson.keys {
			row, ok := l.rowFor(key)
			if !ok {
				continue
			}
			at, known := places[row]
			if !known {
				at = len(l.touched)
				places[row], l.touched, l.sums = at, append(l.touched, row), append(l.sums, make([]float32, width)...)
			}
			addTimes(l.sums[at*width:][:width], 1, lesson.policy[n*width:][:width])
		}
	}
	for at, row := range l.touched {
		from := row * width
		adam(l.row(row), l.PolicyMeans[from:], l.PolicySquares[from:], l.sums[at*width:], &l.Steps[row], pace*policyStep)
	}
	adam(l.Critic, l.CriticMeans, l.CriticSquares, critic, &l.Steps[len(l.Keys)], pace*criticStep)
}

// Rescale moves the features' means and spreads some way towards those of some lessons, since a bot that has
// learnt meets other positions than random play does.
func (l *Learner) Rescale(lessons []*Lesson, rate float32) {
	const every = 4 // moves, which is sample enough
	sums, squares, count := make([]float32, l.Width()), make([]float32, l.Width()), float32(0)
	for n, lesson := range lessons {
		for i := n % every; i < lesson.made; i += every {
			count++
			for f, value := range lesson.moves[i].features {
				sums[f], squares[f] = sums[f]+value, squares[f]+float32(value*value)
			}
		}
	}
	for i := 0; count > 0 && i < len(l.Features); i++ {
		f := &l.Features[i]
		was := 1 / float32(f.Scale*f.Scale)
		now := float32(was*(squares[i]/count)) + leastVariance
		f.Mean += float32(rate*(sums[i]/count)) / f.Scale
		f.Scale = float32(1 / math.Sqrt(float64(was+float32(rate*(now-was)))))
	}
}

func (l *Learner) rowFor(key uint64) (row int, ok bool) {
	if row, known := l.rows[key]; known || len(l.Keys) == MaxKeys {
		return row, known
	}
	row, zeros := len(l.Keys), make([]float32, l.Width())
	l.rows[key], l.Keys, l.Steps = row, append(l.Keys, key), slices.Insert(l.Steps, row, 0)
	l.Weights = append(l.Weights, zeros...)
	l.PolicyMeans, l.PolicySquares = append(l.PolicyMeans, zeros...), append(l.PolicySquares, zeros...)
	return row, true
}

// adam climbs a gradient. Until there are enough steps for a moving mean, it takes the plain one.
func adam(weights, means, squares, gradient []float32, steps *float32, size float32) {
	*steps++
	newMean, newSquare := max(1-keepMean, 1 / *steps), max(1-keepSquare, 1 / *steps)
	means, squares, gradient = means[:len(weights)], squares[:len(weights)], gradient[:len(weights)]
	for i, slope := range gradient {
		means[i] += float32(newMean * (slope - means[i]))
		squares[i] += float32(newSquare * (float32(slope*slope) - squares[i]))
		weights[i] += float32(size*means[i]) / (float32(math.Sqrt(float64(squares[i]))) + 1e-3)
	}
}
