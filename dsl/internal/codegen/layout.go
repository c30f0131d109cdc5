package codegen

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

const (
	defaultListSize = 32
	spareObjects    = 64 // for items, lasting effects and tokens
	maxFlags        = 63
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

// storedWords is the size of a value outside registers. A set of objects keeps the time at
// which it was stored, so that it can forget the cards that have moved since.
func (g *generator) storedWords(t model.Type) int {
	if t.Wide() {
		return g.layout.Width + 1
	}
	return g.words(t)
}

// size fits the state to the game: a game of up to 64 objects has sets of one word.
func (g *generator) size() {
	l, needed := g.layout, g.objectsNeeded()
	l.Width = max(1, (min(cmp.Or(g.model.ObjectLimit, needed), bc.MaxObjects)+63)/64)
	if l.Width > 1 {
		l.Width = max(l.Width, 4) // four words without a loop beat two with one
	}
	l.Objects, l.ListSize = 64*l.Width, cmp.Or(g.model.ListLimit, defaultListSize)
	g.allocate(max(l.Width, 2)) // zero, and the empty set
	l.Phases, l.Seeking, l.Clock, l.Dirty = g.allocate(1), g.allocate(1), g.allocate(1), g.allocate(1)
	g.out.Memory[l.Dirty], g.out.Memory[l.Clock] = -1, 1
	l.Alive, l.InPlay, l.Loose, l.Changed = g.allocateSets(1), g.allocateSets(1), g.allocateSets(1), g.allocateSets(1)
	l.Controlled, l.Owned = g.allocateSets(g.model.MaxPlayers+1), g.allocateSets(g.model.MaxPlayers+1)
	l.Drawn, l.Played, l.StateRule = g.allocateSets(g.model.MaxPlayers+1), g.allocateSets(g.model.MaxPlayers+1), g.allocate(1)
	l.Costly = g.mask(maskKey{name: "costly"}, g.hasCostlyAbility)
}

func (g *generator) objectsNeeded() int {
	creates := func(n *model.Node) bool {
		isCreate := func(n *model.Node) bool { return n.Op == model.Instr && n.Code == bc.Create }
		return n.Op == model.Do && n.Func.Body.Has(isCreate)
	}
	cards, spare := 0, 0
	for _, deck := range g.model.Decks {
		cards = max(cards, deck.Size*g.model.MaxPlayers)
	}
	var roots []*model.Node
	for _, phase := range g.model.Phases[1:] {
		roots = append(roots, phase.Func.Body)
	}
	counted := map[*model.Node]bool{}
	model.Reach(func(n *model.Node) {
		if n.Op == model.For && n.Args[0].Op == model.Pool && n.Has(creates) {
			cards += len(n.Args[0].Table)
			n.Walk(func(n *model.Node) { counted[n] = true })
		} else if creates(n) && !counted[n] || n.Op == model.Instr && n.Code == bc.Create && n.Args[0].Op == model.Const {
			spare = spareObjects
		}
	}, roots...)
	if len(g.live.Abilities) > 0 {
		spare = spareObjects
	}
	most := cards
	g.reusesSlots = spare > 0
	for _, s := range g.model.Scenarios {
		if len(s.Decks) > 0 {
			most = max(most, cards+s.Cards)
		}
		most = max(most, s.Cards)
	}
	return most + spare
}

func (g *generator) layOutZones() {
	players := g.model.MaxPlayers
	g.out.Places = []bc.Place{{}}
	for _, zone := range g.model.Zones[1:] {
		holders := 1
		if zone.Per == bc.PerPlayer {
			holders = players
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
	place := bc.Place{Zone: uint8(zone.ID), InPlay: zone.InPlay, PerCard: zone.Per == bc.PerCard, Ordered: zone.Ordered, Watched: zone.Audience != nil, Private: zone.Visibility == bc.Private, Capacity: int32(zone.Capacity)}
	if zone.Index != 0 {
		place.Slot = uint8(slot + 1)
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
		if union := g.unions[g.model.Zones[place.Zone]]; union != place.Set {
			place.Union = union
		}
		place.Simple = !place.Family && !place.InPlay && !place.PerCard && !place.Watched && place.Capacity == 0 && (!place.Private || place.Player != 0)
		place.Dirty = g.dirty.zones[place.Zone]
	}
}

// storage is where a field is kept.
type storage struct {
	kind    bc.Storage
	addr    bc.Addr // of the game's variable, the players' array or the flag's set
	index   int32   // its offset in a row, or which flag or derived stat it is
	printed int32   // its offset in a definition
}

func (g *generator) layOutFields() {
	g.out.Flags = make([]bc.FlagInfo, 1)
	for _, field := range g.live.Fields {
		var s storage
		if field.Printed {
			s.printed, g.printed = g.printed, g.printed+int32(g.words(field.Type))
		}
		switch words := g.storedWords(field.Type); {
		case field.Holder == model.OfGame:
			s.kind, s.addr = bc.InGame, g.allocate(words)
			copy(g.out.Memory[s.addr:], field.Default)
		case field.Holder == model.OfPlayer:
			s.kind, s.addr = bc.InPlayer, g.allocate(words*g.model.MaxPlayers)-bc.Addr(words)
			for player := 1; player <= g.model.MaxPlayers; player++ {
				copy(g.out.Memory[int(s.addr)+player*words:], field.Default)
			}
		case field.Printed && !g.live.Derived[field]:
			s.kind, s.index = bc.InDefinition, s.printed
		case field.Type == model.Bool:
			s.kind, s.addr, s.index = bc.InFlag, g.allocateSets(1), int32(len(g.out.Flags))
			flag := bc.FlagInfo{Set: s.addr, Default: slices.Contains(field.Default, 1)}
			if g.live.Derived[field] {
				flag.Printed = g.printedMask(field, model.Lt, 0)
			}
			g.out.Flags = append(g.out.Flags, flag)
		case g.live.Derived[field]:
			s.kind, s.index = bc.InDerived, int32(len(g.out.Derived))
			g.out.Derived = append(g.out.Derived, bc.DerivedStat{Printed: s.printed, Row: g.extendRows(field, 1)})
		default:
			s.kind, s.index = bc.InRow, g.extendRows(field, words)
		}
		g.storage[field] = s
	}
	for _, field := range g.live.Fields {
		if !field.Hidden {
			g.out.Stats = append(g.out.Stats, g.describeField(field))
		}
		if core := g.model.Core; !field.Printed && !slices.Contains([]*model.Field{core.Chain, core.Depth, core.Resolving, core.Announcing}, field) {
			g.out.State = append(g.out.State, g.describeField(field))
		}
	}
	if len(g.out.Flags) > maxFlags+1 {
		g.errs.Errorf(g.start, "limit", "cards have more than %d yes-or-no variables, granted keywords and 'once per' limits; keep some in a set of an enum", maxFlags)
	}
	core, l := g.model.Core, g.layout
	l.Seats, l.Players, l.Scores = g.storage[core.Seats].addr, g.storage[core.Players].addr, g.storage[core.Score].addr
	l.FaceDown, g.itemWords = g.storage[core.FaceDown].index, int32(len(l.ItemRow))
	l.Resolving, l.Chain = g.storage[core.Resolving].addr, g.storage[core.Chain].addr
	if l.Cause, l.Depth = g.storage[core.Cause].index, g.storage[core.Depth].index; g.live.Derived[core.Blank] {
		l.Blank = g.storage[core.Blank].index
	}
	l.RowSize = max(len(l.CardRow), len(l.ItemRow))
}

// extendRows gives a field its words. Cards and items have different variables in the same words.
func (g *generator) extendRows(field *model.Field, words int) int32 {
	var rows []*[]int64
	if field.Kinds&g.model.Core.CardKinds != 0 {
		rows = append(rows, &g.layout.CardRow)
	}
	if field.Kinds&^g.model.Core.CardKinds != 0 {
		rows = append(rows, &g.layout.ItemRow)
	}
	at := max(len(*rows[0]), len(*rows[len(rows)-1]))
	for _, row := range rows {
		*row = padded(*row, at+words)
		copy((*row)[at:], field.Default)
	}
	return int32(at)
}

func padded(row []int64, size int) []int64 { return append(row, make([]int64, size-len(row))...) }

func (g *generator) describeField(field *model.Field) bc.Stat {
	s := g.storage[field]
	stat := bc.Stat{Name: field.Name, Type: field.Type.Type, Kinds: field.Kinds, Storage: s.kind, Index: s.index, Printed: field.Printed, Offset: s.printed}
	if field.Holder != model.OfObject {
		stat.Index = int32(s.addr)
	}
	if len(field.Default) > 0 {
		stat.Default = field.Default[0]
	}
	for _, amount := range field.Amounts {
		stat.Amounts = append(stat.Amounts, g.describeField(amount))
	}
	return stat
}
