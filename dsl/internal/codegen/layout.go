package codegen

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

const (
	defaultListSize = 32
	maxPlaces       = 65_535
	spareObjects    = 64 // for items, lasting effects and tokens
)

func (g *generator) allocate(words int) bc.Addr {
	at := bc.Addr(len(g.out.Memory))
	g.out.Memory = append(g.out.Memory, make([]int64, words)...)
	return at
}

func (g *generator) allocateSets(n int) bc.Addr { return g.allocate(n * g.layout.Width) }

func (g *generator) words(t model.Type) int {
	if t.Loose != model.Exact {
		return 1
	}
	return g.layout.Words(t.Type)
}

func (g *generator) storedWords(t model.Type) int {
	return max(g.words(t), g.layout.StoredWords(t.Type))
}

// wordsFor is the size of a set whose members count from 1.
func wordsFor(members int) int { return members/64 + 1 }

// size fits the state to the game: a game of up to 64 objects has sets of one word. It need only be a
// good guess, since a game that outgrows it is built again with more room.
func (g *generator) size() {
	l, needed := g.layout, g.objectsNeeded()
	l.Width = max(1, (min(max(cmp.Or(g.model.ObjectLimit, needed), g.room.Objects), bc.MaxObjects)+63)/64)
	if l.Width > 1 {
		l.Width = max(l.Width, 4) // four words without a loop beat two with one
	}
	l.Objects, l.ListSize = 64*l.Width, max(cmp.Or(g.model.ListLimit, defaultListSize), g.longestList(), g.room.ListSize)
	cards := 0
	for _, d := range g.model.Definitions[1:] {
		if g.model.IsCard(d) {
			cards = int(d.ID)
		}
	}
	g.out.MaxList, l.DefinitionWords, l.PhaseWords = max(bc.MaxList, cards, l.ListSize), wordsFor(cards), wordsFor(len(g.model.Phases)-1)
	if !g.live.NameSets {
		l.DefinitionWords = 1
	}
	for _, enum := range g.model.Enums {
		l.EnumWords = append(l.EnumWords, wordsFor(len(enum.Values)))
	}
	g.allocate(max(l.Width, 2, l.PhaseWords, l.DefinitionWords, slices.Max(l.EnumWords))) // zero, and the empty set
	l.Phases = bc.Operand{Addr: g.allocate(l.PhaseWords), Type: phaseSet.Type}
	l.Seeking, l.Clock, l.Dirty = g.allocate(1), g.allocate(1), g.allocate(1)
	g.out.Memory[l.Dirty], g.out.Memory[l.Clock] = -1, 1
	l.Alive, l.InPlay, l.Loose, l.Changed = g.allocateSets(1), g.allocateSets(1), g.allocateSets(1), g.allocateSets(1)
	l.Controlled, l.Owned = g.allocateSets(g.model.MaxPlayers+1), g.allocateSets(g.model.MaxPlayers+1)
	l.Drawn, l.Played, l.StateRule = g.allocateSets(g.model.MaxPlayers+1), g.allocateSets(g.model.MaxPlayers+1), g.allocate(1)
	l.Rowed = g.allocateSets(1)
	l.Costly = g.mask(maskKey{name: "costly"}, g.hasCostlyAbility)
}

// longestList is of those that are printed, or are a variable's first value or a whole pool.
func (g *generator) longestList() int {
	longest := max(8, g.live.KeptPool) // 8 for the abilities of a loop
	for _, field := range g.model.Fields {
		if field.Type.Shape != bc.List {
			continue
		}
		longest = max(longest, len(field.Default)-1)
		for i := 1; field.Printed && i < len(g.model.Definitions); i++ {
			longest = max(longest, len(g.model.Definitions[i].Printed[field])-1)
		}
	}
	return longest
}

func (g *generator) objectsNeeded() int {
	creates := func(n *model.Node) bool {
		isCreate := func(n *model.Node) bool { return is(n, bc.Create) }
		return n.Op == model.Do && n.Func.Body.Has(isCreate)
	}
	cards, piles, spare := 0, 0, 0
	for _, deck := range g.model.Decks {
		cards = max(cards, deck.Size*g.model.MaxPlayers)
	}
	var roots []*model.Node
	for _, phase := range g.model.Phases[1:] {
		roots = append(roots, phase.Func.Body)
		piles += repeated(phase.Func.Body, creates)
	}
	counted := map[*model.Node]bool{}
	model.Reach(func(n *model.Node) {
		if n.Op == model.For && n.Args[0].Op == model.Pool && n.Has(creates) {
			cards += len(n.Args[0].Table)
			n.Walk(func(n *model.Node) { counted[n] = true })
		} else if creates(n) && !counted[n] || is(n, bc.Create) && n.Args[0].Op == model.Const {
			spare = spareObjects
		}
	}, roots...)
	if len(g.live.Abilities) > 0 {
		spare = spareObjects
	}
	most := cards
	g.reusesSlots = spare > 0 || g.out.Reference || g.deletes()
	for _, s := range g.model.Scenarios {
		if len(s.Decks) > 0 {
			most = max(most, cards+s.Cards)
		}
		most = max(most, s.Cards)
	}
	return max(most+spare, most+piles+spare/2)
}

// deletes reports whether a game without abilities can free a slot, for a later card of a pool to take.
func (g *generator) deletes() bool {
	row := bc.Named("delete")
	for fn := range g.live.Callers {
		if fn.Body.Has(func(n *model.Node) bool { return n.Row == row }) {
			return true
		}
	}
	return false
}

// repeated counts how often some statements run, as far as loops of a fixed length say.
func repeated(n *model.Node, counts func(*model.Node) bool) (times int) {
	if n == nil {
		return 0
	}
	if counts(n) {
		return 1
	}
	for _, arg := range n.Args {
		times += repeated(arg, counts)
	}
	if n.Op != model.For || times == 0 {
		return times
	}
	switch over := n.Args[0]; {
	case over.Op == model.Pool: // one for each is counted with the cards
		times = (times - 1) * len(over.Table)
	case over.Op == model.Collect && over.Type.Shape == bc.Range && over.Args[0].Op == model.Const && over.Args[1].Op == model.Const:
		times *= int(min(max(over.Args[1].Int-over.Args[0].Int+1, 0), bc.MaxObjects))
	}
	return min(times, bc.MaxObjects)
}

func (g *generator) layOutZones() {
	players := g.model.MaxPlayers
	g.out.Places = []bc.Place{{}}
	for _, zone := range g.model.Zones[1:] {
		holders := 1
		if zone.Per == bc.PerPlayer {
			holders = players
		}
		if len(g.out.Places)+(holders+1)*zone.Slots > maxPlaces {
			g.errs.Errorf(g.start, "limit", "with %s, the zones have more than %d slots in all, counting each player's", zone.Name.Text, maxPlaces)
			return
		}
		zone.First = uint16(len(g.out.Places))
		// Sets lie slot by slot, so that a player indexes them with one instruction.
		sets := g.allocateSets(holders * zone.Slots)
		for i := range holders * zone.Slots {
			holder, slot := i/zone.Slots, i%zone.Slots
			place := g.newPlace(zone, slot)
			place.Set = sets + bc.Addr((slot*holders+holder)*g.layout.Width)
			if zone.Per == bc.PerPlayer {
				place.Player = uint8(holder + 1)
			}
			place.Audience = map[bc.Visibility]uint16{bc.Public: 1<<(players+1) - 2, bc.Private: 1 << place.Player &^ 1}[zone.Visibility]
			g.out.Places = append(g.out.Places, place)
		}
		for slot := 0; slot < zone.Slots && zone.Per == bc.PerPlayer; slot++ {
			family := g.newPlace(zone, slot)
			family.Family, family.Capacity = true, 0
			g.out.Places = append(g.out.Places, family)
		}
		if holders*zone.Slots == 1 {
			g.unions[zone] = sets
		}
	}
	core := g.model.Core
	g.layout.Pending, g.layout.Urgent, g.layout.Lasting = core.Pending.First, core.Urgent.First, core.Lasting.First
}

func (g *generator) newPlace(zone *model.Zone, slot int) bc.Place {
	place := bc.Place{Zone: uint16(zone.ID), InPlay: zone.InPlay, PerCard: zone.Per == bc.PerCard, Ordered: zone.Ordered, Watched: zone.Audience != nil, Private: zone.Visibility == bc.Private, Capacity: int32(zone.Capacity)}
	place.KeepsObject = zone.InPlay || zone.BesidePlay
	if zone.Index != 0 {
		place.Slot = uint16(slot + 1)
	}
	return place
}

// familyPlace stands for the zone of whoever owns the card that goes there.
func (g *generator) familyPlace(zone *model.Zone, slot int64) int64 {
	if zone.Per != bc.PerPlayer {
		return int64(zone.First)
	}
	return int64(zone.First) + int64(g.model.MaxPlayers*zone.Slots) + max(slot-1, 0)
}

// union is the set of all cards in a zone's places. Moves keep it only if something asks for it.
func (g *generator) union(zone *model.Zone) bc.Addr {
	if g.unions[zone] == 0 {
		g.unions[zone] = g.allocateSets(1)
	}
	return g.unions[zone]
}

func (g *generator) describeZones() {
	g.out.Zones = make([]bc.ZoneDecl, 1)
	for _, zone := range g.model.Zones[1:] {
		if zone.SpillsTo != nil {
			zone.Spill, g.out.Spilling = uint16(g.familyPlace(zone.SpillsTo, 0)), append(g.out.Spilling, zone.ID)
		}
		g.out.Zones = append(g.out.Zones, zone.ZoneDecl)
	}
	for i := 1; i < len(g.out.Places); i++ {
		place := &g.out.Places[i]
		place.Union = cmp.Or(g.unions[g.model.Zones[place.Zone]], place.Set)
		if place.PerCard {
			g.out.CardPlaces = append(g.out.CardPlaces, i)
		}
		zone := g.model.Zones[place.Zone]
		place.Market = zone.Per == bc.Shared && !place.InPlay && !place.KeepsObject && zone.Kinds.Within(g.model.Core.CardKinds)
		if place.Market {
			g.out.Markets = append(g.out.Markets, place.Set)
		}
		place.Simple = !g.out.Reference && !place.Family && !place.KeepsObject && !place.PerCard && !place.Watched && place.Capacity == 0 && (!place.Private || place.Player != 0)
		place.Readers = g.readers.zones[place.Zone]
	}
}
