package bot

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// Information-set Monte Carlo tree search: one tree serves all samples, and a child competes only
// in the samples that offer it. At the root, where only the final pick matters, the playouts are
// spent in rounds that each drop the worse half of the options.

const (
	// horizon is how many real choices a playout makes before the evaluation is read.
	horizon = 16
	// exploration weighs a child's uncertainty against its value.
	exploration = 0.35
	// maxPlayout bounds a playout's decisions, forced ones included.
	maxPlayout = 2000
	// maxBranches is the widest decision that the tree grows through.
	maxBranches = 64
)

// node is an option that a player has taken after those of its ancestors. Node 0 stands for none.
type node struct {
	meaning
	player         int
	child, sibling int32
	offers         int
	tally
}

func (s *search) mcts(playouts int) {
	// The root's children are found by option, and made when first tried.
	running := s.moves[:min(len(s.moves), playouts)]
	s.nodes = append(s.nodes[:0], node{})
	s.roots = s.roots[:0]
	for _, move := range running {
		s.nodes, s.roots = append(s.nodes, node{player: s.player}), append(s.roots, move.Option)
	}
	for rounds := max(bits.Len(uint(len(running)-1)), 1); rounds > 0 && playouts >= len(running); rounds-- {
		each := max(playouts/rounds/len(running), 1)
		playouts -= each * len(running)
		for _, move := range running {
			for range each {
				s.playOut(s.rootFor(move), move.Option)
			}
		}
		for i, move := range running {
			s.scales[s.player].rate(&running[i], &s.nodes[s.rootFor(move)].tally)
		}
		slices.SortStableFunc(running, byValue)
		running = running[:(len(running)+1)/2]
	}
	for i, move := range s.moves[:len(s.roots)] { // the scale has grown since the early rounds
		s.scales[s.player].rate(&s.moves[i], &s.nodes[s.rootFor(move)].tally)
	}
}

func (s *search) rootFor(move Move) int32 { return int32(slices.Index(s.roots, move.Option) + 1) }

// playOut plays an option on its next sample: down the tree, one node further, then at random.
func (s *search) playOut(root int32, option int) {
	m, sample := &s.game, s.nodes[root].tries
	s.random, s.path, s.left = s.choicesFor(sample), append(s.path[:0], root), maxPlayout-1
	numbering, sound := s.load(sample)
	sound = sound && s.take(numbering.Of(option))
	at := root
	for choices := 0; sound && m.Status() == vm.Deciding && s.left > 0; {
		option, s.left = 0, s.left-1
		if m.Decision().Options > 1 {
			if choices++; choices%horizon == 0 {
				var informed bool
				if informed, sound = s.evaluated(); informed || !sound {
					break
				}
			}
			// Drawn even in the tree, so that playouts on one sample stay in step.
			draw := s.random.Uint64()
			if at != 0 && s.nodes[at].tries > 0 && m.Decision().Options <= maxBranches {
				at, option = s.descend(at, draw)
			} else {
				at, option = 0, s.lister.nth(m, vm.Below(draw, m.Decision().Options))
			}
		}
		sound = s.take(option)
	}
	s.left = 0
	for player := 1; player < len(s.scales); player++ {
		sound = s.judge(player, sound)
	}
	for _, at := range s.path {
		s.nodes[at].add(s.scales[s.nodes[at].player].latest)
	}
}

// evaluated reports whether the evaluation says more than the scores do. If not, the ruleset has
// none, and only the end of the game will tell.
func (s *search) evaluated() (informed, sound bool) {
	for player := 1; player < len(s.scales); player++ {
		if points, err := s.game.Evaluate(player); err != nil || points != s.game.Score(player) {
			return true, s.cramp.Sound(err)
		}
	}
	return false, true
}

// descend picks among the options that this sample offers: an untried one if there is any, else
// the one with the best upper bound for the player who is asked.
func (s *search) descend(parent int32, draw uint64) (child int32, option int) {
	player, options := s.game.Decision().Player, s.lister.distinct(&s.game)
	if len(options) == 1 {
		return parent, options[0].number
	}
	first, best, picked := vm.Below(draw, len(options)), -1.0, options[0]
	for i := range options {
		offered, bound := options[(first+i)%len(options)], math.Inf(1)
		at := s.nodes[parent].child
		for at != 0 && (s.nodes[at].meaning != offered.meaning || s.nodes[at].player != player) {
			at = s.nodes[at].sibling
		}
		if n := &s.nodes[at]; at != 0 {
			n.offers++
			bound = s.scales[player].value(&n.tally) + float64(exploration*math.Sqrt(log2(n.offers)/float64(n.tries)))
		}
		if bound > best {
			best, child, picked = bound, at, offered
		}
	}
	if child == 0 {
		child = int32(len(s.nodes))
		s.nodes = append(s.nodes, node{meaning: picked.meaning, player: player, sibling: s.nodes[parent].child, offers: 1})
		s.nodes[parent].child = child
	}
	s.path = append(s.path, child)
	return child, picked.number
}

// log2 is exact at the powers of two and straight between them. The last bit of math.Log depends
// on the processor.
func log2(n int) float64 {
	power := bits.Len(uint(n)) - 1
	return float64(power-1) + float64(float64(n)/float64(int(1)<<power))
}
