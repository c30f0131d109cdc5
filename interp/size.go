package interp

import (
	"unsafe"

	"github.com/fuda/fuda/interp/internal/track"
)

// Size estimates the bytes that a game keeps for its position, journal and log. It leaves out the
// program, and counts in full what the game shares with its clones. It takes no time to speak of.
func (g *Game) Size() int {
	const machines = 4 // the game's, its backup, and those that try out payments and effects
	size := machines*g.machine.Size() + g.machine.Trace.Size()
	if l := g.lean; l != nil { // it counts the journal that it may be asked for at any time
		checkpoints := 2 * g.machine.Size() * (1 + g.Steps()/checkpointEvery)
		return size + checkpoints + len(l.steps)*int(unsafe.Sizeof(moment{})) + l.sighted*int(unsafe.Sizeof(track.Sighting{}))
	}
	size += g.last.size
	if g.past.history != nil {
		size += g.past.history.Size()
	}
	return size
}

// ownSize is what a moment adds to the journal.
func (m *moment) ownSize() int {
	size := int(unsafe.Sizeof(*m)) + 8*cap(m.numbers) + len(m.Do) + len(m.Add) + cap(m.Chance)*int(unsafe.Sizeof(answer{})) +
		cap(m.Rolls)*int(unsafe.Sizeof(roll{})) + cap(m.sightings)*int(unsafe.Sizeof(track.Sighting{}))
	if m.checkpoint != nil {
		size += 2 * m.checkpoint.machine.Size() // as much again for readers' ids
	}
	return size
}
