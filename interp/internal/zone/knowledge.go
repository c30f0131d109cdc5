package zone

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Each card records who knows what it is. A player learns a card by seeing it, and forgets
// it on losing track: at a shuffle, or when cards that the player cannot see change places.

func (z *Zones) audience(o *state.Object, place *bc.Place, faceDown bool) uint16 {
	switch {
	case faceDown:
		return place.Audience & (1 << o.Controller())
	case place.PerCard && place.Private:
		return 1 << o.Controller()
	}
	return place.Audience
}

// onlookers are the players who see a zone by its `seen by`.
func (z *Zones) onlookers(place *bc.Place, player uint8) uint16 {
	if !place.Watched {
		return 0
	}
	return uint16(z.machine.Invoke(z.s.Program.Zones[place.Zone].SeenBy, int64(player), nil))
}

// loseTrack is for players who saw neither where a card left nor where it went: they cannot
// tell which card it was, nor so which ones stayed.
func (z *Zones) loseTrack(from *bc.Place, moved int, players uint16) {
	z.s.SetKnown(moved, z.s.At(moved).Known()&^players)
	for slot := range state.Bits(z.s.Wide(from.Set)) {
		z.s.SetKnown(slot, z.s.At(slot).Known()&^players)
	}
}

// Reveal shows a card to more players.
func (z *Zones) Reveal(ref int64, players uint16) {
	if o := z.s.Current(ref); o != nil {
		z.Conceal(ref, players|o.Known())
	}
}

// Conceal leaves only some players knowing a card.
func (z *Zones) Conceal(ref int64, keepers uint16) {
	if z.s.Exists(ref) {
		z.s.SetKnown(state.SlotOf(ref), keepers)
		z.machine.Log().Learn(ref, keepers)
	}
}
