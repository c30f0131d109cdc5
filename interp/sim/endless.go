package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A game that does not end seldom repeats a position, since something counts its turns; and a bot that thinks
// would take hours to meet a limit that suits random play. So such a bot's game is also given up once it has
// gone stale: for a long time no seat has made a choice, and no zone has had a size, that is new in that game.
// Random games of the same rules say how long is too long.

const (
	// MaxDecisions is the most that Options.MaxDecisions can be, and what it is for random bots.
	MaxDecisions = 1_000_000
	// botDecisions is what it is for others.
	botDecisions = 20_000
	// A game is stale after twice the longest stale stretch of some random games, and at least leastStale
	// decisions. If none of those ends, hopelessStale will do.
	leastStale, hopelessStale = 2000, 100
)

// endlessError says what a game keeps doing.
type endlessError struct {
	decisions int // 0 if it has gone stale
	repeats   []string
}

func (e *endlessError) Error() string {
	text := fmt.Sprintf("the game has not ended after %d decisions", e.decisions)
	if e.decisions == 0 {
		text = "the game does not end: nothing new happens any more"
	}
	if len(e.repeats) > 0 {
		text += "; the seats keep choosing " + strings.Join(e.repeats, ", ")
	}
	if e.decisions < MaxDecisions {
		text += "; if it is only long, raise --max-decisions"
	}
	return text
}

// novelty follows one game.
type novelty struct {
	seen  map[[3]int64]bool
	sizes []int // by place, as they last were
	// stale counts the decisions since anything was new.
	stale int
}

func (n *novelty) begin() {
	clear(n.seen)
	n.sizes, n.stale = n.sizes[:0], 0
}

func (n *novelty) see(thing [3]int64) {
	if !n.seen[thing] {
		n.seen[thing], n.stale = true, 0
	}
}

// note comes before an option is taken.
func (n *novelty) note(m *vm.Machine, number int) {
	n.stale++
	option := m.Option(number)
	ref, value := m.ObjectIn(option)
	if ref != 0 {
		value = int64(m.Facts(ref).Definition())
	}
	n.see([3]int64{int64(m.Decision().Player), int64(option.Group.Action), value})
	n.sizes = append(n.sizes, make([]int, len(m.Program.Places)-len(n.sizes))...)
	for i := range m.Program.Places {
		if size := state.CountBits(m.Wide(m.Program.Places[i].Set)); size != n.sizes[i] {
			n.sizes[i] = size
			n.see([3]int64{0, int64(i), int64(size)})
		}
	}
}

// findStaleLimit plays a few games at random.
func (s *side) findStaleLimit() int {
	const deals, decisions = 3, 100_000
	p, limit := newPlayer(context.Background(), s), hopelessStale
	for deal := range deals {
		p.rooms.play(0, func(start *vm.Machine) error {
			err, longest := p.open(start, deal), 0
			for n := 0; err == nil && n < decisions && p.game.Status() == vm.Deciding; n++ {
				option := p.game.Pick(&p.random)
				p.novelty.note(&p.game, option)
				longest, err = max(longest, p.novelty.stale), p.game.Choose(option)
			}
			if p.game.Status() != vm.Deciding || err != nil {
				limit = max(limit, leastStale, 2*longest)
			}
			return err
		})
	}
	return limit
}

// giveUp plays a little further, to say what repeats.
func (p *player) giveUp(rotation, decisions int) error {
	const heard, named = 40, 6
	endless := &endlessError{decisions: decisions}
	for i := 0; i < heard && p.game.Status() == vm.Deciding; i++ {
		number, err := p.choose(rotation, 0)
		if err != nil {
			break
		}
		group := p.game.Option(number).Group
		words := cmp.Or(p.game.Program.Events[group.Action].Name, group.Label, "an answer")
		endless.repeats = append(endless.repeats, "'"+words+"'")
		if p.game.Choose(number) != nil {
			break
		}
	}
	slices.Sort(endless.repeats)
	endless.repeats = slices.Compact(endless.repeats)
	endless.repeats = endless.repeats[:min(len(endless.repeats), named)]
	return endless
}
