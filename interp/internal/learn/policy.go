// Package learn has a policy that is learnt by playing, and the arithmetic of learning it.
//
// A seat's position is some hundreds of features: numbers that the seat can see. An option is a few keys, such
// as its action, its card and each of that card's stats. A key has a weight for every feature, so it is worth
// more in some positions than in others; an option's score adds up its keys, and a softmax makes chances of the
// scores. Features and keys go by name, so a policy still plays after the rules are edited.
//
// Learning is actor-critic: a small network judges positions, and a move is made likelier by how much better
// the game then went than that expected.
//
// Every product is rounded before it is added, and no function of package math but Sqrt is called. So a seed
// gives the same policy on every processor.
package learn

import (
	"math"
	"math/rand/v2"

	"github.com/fuda/fuda/interp/internal/vm"
)

// Policy is what has been learnt. While nobody trains it, any number of goroutines can play it.
type Policy struct {
	Features []Feature
	// Units has a usual size for each stat, by name.
	Units map[string]float32
	// Keys are hashes of names. Weights has a row for each: the features' weights, and then its own.
	Keys    []uint64
	Weights []float32
	// Title and Sources are those of the rules that it has learnt.
	Title, Sources string

	rows map[uint64]int
}

// Feature is a number of a position, with what brings it to a mean of 0 and a spread of 1.
type Feature struct {
	Name        string
	Mean, Scale float32
}

// Index must be called once the keys are set.
func (p *Policy) Index() {
	p.rows = make(map[uint64]int, len(p.Keys))
	for row, key := range p.Keys {
		p.rows[key] = row
	}
}

// Width is the length of a row.
func (p *Policy) Width() int { return len(p.Features) + 1 }

func (p *Policy) row(n int) []float32 { return p.Weights[n*p.Width():][:p.Width()] }

// term is one of an option's keys, as an index into its decision's, and how much of it the option has.
type term struct {
	key    int32
	amount float32
}

// choice is a decision as a policy sees it.
type choice struct {
	features []float32 // the last is 1
	keys     []uint64
	terms    []term
	ends     []int32 // where each option's terms end
	declines int     // the option that does nothing, or -1
}

// eagerness is how much a policy starts by preferring anything to nothing. One that let its cards lie unplayed
// would learn that they are worthless, and never get them again.
const eagerness = 2

// Player plays a policy in one goroutine.
type Player struct {
	policy *Policy
	sight  sight
	choice
	worths, chances []float32
}

// See takes in the open decision, with some of its options.
func (p *Player) See(policy *Policy, m *vm.Machine, memory vm.Memory, options []int) error {
	p.policy = policy
	return p.sight.see(policy, m, memory, options, &p.choice)
}

// Draw picks one of the options that See was given, and returns the chance of each.
func (p *Player) Draw(sharpness float32, random *rand.PCG) (drawn int, chances []float32) {
	p.worths, p.chances = p.worths[:0], p.chances[:0]
	for _, key := range p.keys {
		worth := float32(0)
		if row, known := p.policy.rows[key]; known {
			worth = dot(p.policy.row(row), p.features)
		}
		p.worths = append(p.worths, worth)
	}
	top, start := float32(-math.MaxFloat32), int32(0)
	for option, end := range p.ends {
		score := float32(0)
		if option == p.declines {
			score = -eagerness
		}
		for _, t := range p.terms[start:end] {
			score += float32(t.amount * p.worths[t.key])
		}
		p.chances, top, start = append(p.chances, score), max(top, score), end
	}
	p.worths = append(p.worths[:0], p.chances...) // the scores, for learning
	sum := float32(0)
	for i, score := range p.chances {
		p.chances[i] = exp(float32(sharpness * (score - top)))
		sum += p.chances[i]
	}
	left := float32(random.Uint64()>>40) / (1 << 24)
	for i := range p.chances {
		p.chances[i] /= sum
		if left >= 0 && p.chances[i] > 0 {
			drawn, left = i, left-p.chances[i]
		}
	}
	return drawn, p.chances
}

// exp is for numbers up to 0. It is (1 + x/n + x²/2n²) to the n, with n = 256.
func exp(x float32) float32 {
	if !(x > -40) {
		return 0
	}
	small := float64(x) / 256
	power := 1 + small + float64(float64(small*small)/2)
	for range 8 {
		power *= power
	}
	return float32(power)
}

// dot keeps four sums, so that the additions do not wait for one another.
func dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for len(a) >= 4 && len(b) >= 4 {
		s0, s1, s2, s3 = s0+float32(a[0]*b[0]), s1+float32(a[1]*b[1]), s2+float32(a[2]*b[2]), s3+float32(a[3]*b[3])
		a, b = a[4:], b[4:]
	}
	for i := range a {
		s0 += float32(a[i] * b[i])
	}
	return s0 + s1 + (s2 + s3)
}

// addTimes adds a multiple of b to a.
func addTimes(a []float32, times float32, b []float32) {
	for len(a) >= 4 && len(b) >= 4 {
		a[0], a[1] = a[0]+float32(times*b[0]), a[1]+float32(times*b[1])
		a[2], a[3] = a[2]+float32(times*b[2]), a[3]+float32(times*b[3])
		a, b = a[4:], b[4:]
	}
	for i := range a {
		a[i] += float32(times * b[i])
	}
}
