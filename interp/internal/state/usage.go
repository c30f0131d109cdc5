package state

import bc "github.com/fuda/fuda/internal/bytecode"

// What this file keeps is for the statistics of simulations. No rule can see it.

// CountDrawn notes that an object's controller has drawn it.
func (w Writer) CountDrawn(o *Object) {
	w.Include(w.playerSet(w.layout.Drawn, o.controller), SlotOf(o.ref))
}

// CountPlayed notes that they have played it.
func (w Writer) CountPlayed(o *Object) {
	w.Include(w.playerSet(w.layout.Played, o.controller), SlotOf(o.ref))
}

// forgetUsage keeps a slot's next object from inheriting what a deleted card did.
func (w Writer) forgetUsage(slot int) {
	for player := range uint8(w.Program.MaxPlayers + 1) {
		w.Exclude(w.playerSet(w.layout.Drawn, player), slot)
		w.Exclude(w.playerSet(w.layout.Played, player), slot)
	}
}

// CreditUsage gives what was counted for nobody, as in a shared market, to whoever has the card now.
func (w Writer) CreditUsage() {
	for _, sets := range [...]bc.Addr{w.layout.Drawn, w.layout.Played} {
		for slot := range Bits(w.Wide(sets)) {
			w.Include(w.playerSet(sets, w.objects[slot].controller), slot)
		}
	}
}

// Drawn is the set of slots, for Bits, of the cards that a player has drawn.
func (s *State) Drawn(player int) []int64 { return s.Wide(s.playerSet(s.layout.Drawn, uint8(player))) }

// Played is the same for the cards that a player has played.
func (s *State) Played(player int) []int64 {
	return s.Wide(s.playerSet(s.layout.Played, uint8(player)))
}
