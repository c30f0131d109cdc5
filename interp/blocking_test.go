package interp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// These tests hold the library's `assignments` to a search through every way of blocking.

type attackerRules struct {
	fewest, most          int
	mustBeBlocked, luring bool
}

type blockerRules struct {
	must, neverAlone bool
	barred           []bool // by attacker
	provokedBy       int
}

// A melee's blocks have an attacker's index for each blocker, or noBlock.
type melee struct {
	attackers []attackerRules
	blockers  []blockerRules
	limit     int
}

const noBlock = -1

func randomMelee(random *rand.Rand, attackers, blockers int) melee {
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	var m melee
	if oneIn(4) {
		m.limit = 1 + random.IntN(blockers)
	}
	for range attackers {
		fewest, most := []int{1, 1, 2, 2, 3}[random.IntN(5)], []int{0, 0, 0, 1, 2}[random.IntN(5)]
		m.attackers = append(m.attackers, attackerRules{fewest, most, oneIn(4), oneIn(8)})
	}
	for range blockers {
		b := blockerRules{must: oneIn(3), neverAlone: oneIn(5), provokedBy: noBlock}
		if oneIn(8) {
			b.provokedBy = random.IntN(attackers)
		}
		for range attackers {
			b.barred = append(b.barred, oneIn(5))
		}
		m.blockers = append(m.blockers, b)
	}
	return m
}

func oneIf(so bool) int {
	if so {
		return 1
	}
	return 0
}

// met counts the requirements that the blocks meet, or is -1 if they break a restriction.
func (m melee) met(blocks []int) (met int) {
	load, total, lonely := make([]int, len(m.attackers)), 0, false
	for i, a := range blocks {
		if a == noBlock {
			continue
		}
		b := m.blockers[i]
		if b.barred[a] {
			return -1
		}
		load[a]++
		total++
		lonely = b.neverAlone
		met += oneIf(b.must) + oneIf(m.attackers[a].luring) + oneIf(b.provokedBy == a)
	}
	for i, a := range m.attackers {
		if load[i] > 0 && load[i] < a.fewest || a.most > 0 && load[i] > a.most {
			return -1
		}
		met += oneIf(a.mustBeBlocked && load[i] > 0)
	}
	if total == 1 && lonely || m.limit > 0 && total > m.limit {
		return -1
	}
	return met
}

// best is the most that any whole meets which adds to these blocks, with the blockers from the given one on.
func (m melee) best(blocks []int, from int) int {
	if from == len(blocks) {
		return m.met(blocks)
	}
	best := m.best(blocks, from+1)
	if blocks[from] == noBlock {
		for a := range m.attackers {
			blocks[from] = a
			best = max(best, m.best(blocks, from+1))
		}
		blocks[from] = noBlock
	}
	return best
}

// opening is a scenario's steps up to the first choice of a blocker.
func (m melee) opening() string {
	var s strings.Builder
	s.WriteString("given no_sites\ngiven {\n")
	grant := func(card, keyword string, so bool) {
		if so {
			fmt.Fprintf(&s, "%s gets %s\n", card, keyword)
		}
	}
	for i, a := range m.attackers {
		name := fmt.Sprint("a", i)
		fmt.Fprintf(&s, "battlefield: \"Wolf\" for p1 as %s\n", name)
		grant(name, fmt.Sprintf("daunting %d, most_blockers = %d", a.fewest, a.most), true)
		grant(name, "must_be_blocked", a.mustBeBlocked)
		grant(name, "luring", a.luring)
	}
	for i, b := range m.blockers {
		name := fmt.Sprint("b", i)
		fmt.Fprintf(&s, "battlefield: \"Wolf\" for p2 as %s\n", name)
		grant(name, "must_block", b.must)
		grant(name, "never_blocks_alone", b.neverAlone)
		if b.provokedBy != noBlock {
			fmt.Fprintf(&s, "%s.provoked_by = a%d\n", name, b.provokedBy)
		}
		for a, barred := range b.barred {
			if barred {
				fmt.Fprintf(&s, "%s.barred += a%d\n", name, a)
			}
		}
	}
	grant("p2.mage", fmt.Sprint("blocker_limit = ", m.limit), true)
	s.WriteString("}\npass until during combat_phase\n")
	s.WriteString("do { for u in unit where it.controller == p1 { u.attacks = p2.mage } }\npass until during block_step\n")
	return s.String()
}

const barring = `extend kind unit { var barred: set of unit }
always bars { forbid block ?a with ?b if a in b.barred }
`

func TestBlocksAreOfferedExactlyIfTheyLeadToALegalWhole(t *testing.T) {
	t.Parallel()
	random, offer := rand.New(rand.NewPCG(1, 1)), map[bool]string{true: "can", false: "cannot"}
	var s strings.Builder
	for n := range 120 {
		m := randomMelee(random, 1+random.IntN(4), 1+random.IntN(5))
		fmt.Fprintf(&s, "scenario \"melee %d\" {\n%s", n, m.opening())
		blocks := slices.Repeat([]int{noBlock}, len(m.blockers))
		for goal := m.best(blocks, 0); ; {
			var open [][2]int
			for b := range m.blockers {
				for a := 0; a < len(m.attackers) && blocks[b] == noBlock; a++ {
					tried := slices.Clone(blocks)
					tried[b] = a
					legal := m.best(tried, 0) == goal
					fmt.Fprintf(&s, "expect p2 %s block a%d with b%d\n", offer[legal], a, b)
					if legal {
						open = append(open, [2]int{a, b})
					}
				}
			}
			fmt.Fprintf(&s, "expect p2 %s done\n", offer[m.met(blocks) == goal])
			if len(open) == 0 {
				break
			}
			pick := open[random.IntN(len(open))]
			blocks[pick[1]] = pick[0]
			fmt.Fprintf(&s, "p2: block a%d with b%d\n", pick[0], pick[1])
		}
		s.WriteString("}\n")
	}
	passScenarios(t, duelWith(t, dsl.File{Name: "melees.fuda", Text: barring + s.String()})...)
}

// No two of these units are alike, and the first choice is the hardest. It must be within the limit on work.
func TestBlocksOfFifteenASideAreWorkedOut(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	var s strings.Builder
	for n := range 20 {
		fmt.Fprintf(&s, "scenario \"melee %d\" {\n%sexpect empty(blocking unit)\n}\n", n, randomMelee(random, 15, 15).opening())
	}
	passScenarios(t, duelWith(t, dsl.File{Name: "melees.fuda", Text: barring + s.String()})...)
}
