package sim

import (
	"math/rand/v2"

	"github.com/fuda/fuda/interp/internal/vm"
)

// Between random bots, a game follows from its rolls: the numbers that chance and the bots draw. A small game,
// such as a toy poker, has so few paths through them that a batch takes each many times. So a worker keeps the
// tree of those that it has played. A game that stays on one draws the same numbers, and is counted without being played.

// A worker drops its tree at the first sign that the game is not small.
const (
	maxRolls    = 64      // in a path
	maxOdds     = 1 << 18 // against a path
	maxOutcomes = 1 << 14
	maxLinks    = 1 << 18
)

// paths is that tree. A nil one knows no game.
type paths struct {
	// links has the root of each rotation, and then the ways on from each fork.
	links    []link
	outcomes []outcome

	game  *vm.Machine
	rolls []roll // of the game that is being played
	dice  func(ways int) int
}

// link leads to a fork, or without ways to an outcome. The zero value is a way that no game has taken.
type link struct {
	to     int32 // the first of the fork's links, or the outcome from 1
	ways   int32
	stream uint8
}

type roll struct {
	stream      uint8
	ways, taken int
}

func newPaths(game *vm.Machine, rotations int) *paths {
	p := &paths{game: game, links: make([]link, rotations)}
	p.dice = func(ways int) int { return p.note(chanceStream, ways, game.Draw(ways)) }
	return p
}

// follow returns the outcome of a seed's game, if it is known.
func (p *paths) follow(rotation int, seed uint64) *outcome {
	if p == nil {
		return nil
	}
	streams := [...]rand.PCG{chanceStream: vm.Generator(seed, chanceStream), botStream: vm.Generator(seed, botStream)}
	at := p.links[rotation]
	for at.ways != 0 {
		at = p.links[int(at.to)+vm.Below(streams[at.stream].Uint64(), int(at.ways))]
	}
	if at.to == 0 {
		return nil
	}
	return &p.outcomes[at.to-1]
}

// begin starts a path, and returns the Dice that note chance's rolls.
func (p *paths) begin() func(ways int) int {
	p.rolls = p.rolls[:0]
	return p.dice
}

func (p *paths) note(stream uint8, ways, taken int) int {
	if len(p.rolls) <= maxRolls {
		p.rolls = append(p.rolls, roll{stream, ways, taken})
	}
	return taken
}

// notePick takes the bots' generator before and after a pick, which rolls again for a copy of a card.
func (p *paths) notePick(before, after rand.PCG) {
	for p != nil && before != after {
		ways := p.game.Decision().Options
		p.note(botStream, ways, vm.Below(before.Uint64(), ways))
	}
}

// keep adds the game that has just been played, and reports whether the tree is worth going on with.
func (p *paths) keep(rotation int, game *outcome) (small bool) {
	// A rehearsal rolls on a copy of the generator, so an option can depend on rolls that are not in the path.
	if len(p.rolls) > maxRolls || len(p.outcomes) == maxOutcomes || p.game.HasRehearsed() {
		return false
	}
	at, odds := rotation, 1
	for _, r := range p.rolls {
		if r.ways > maxOdds/odds || len(p.links) > maxLinks {
			return false
		}
		if p.links[at].ways == 0 {
			p.links[at] = link{int32(len(p.links)), int32(r.ways), r.stream}
			p.links = append(p.links, make([]link, r.ways)...)
		}
		at, odds = int(p.links[at].to)+r.taken, odds*r.ways
	}
	p.outcomes = append(p.outcomes, game.clone())
	p.links[at].to = int32(len(p.outcomes))
	return true
}
