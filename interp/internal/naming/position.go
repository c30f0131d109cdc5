package naming

import (
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

type namedPlace struct {
	id   uint16
	name string
}

// cardFacts is all that a digest covers of one card.
type cardFacts struct {
	host, stats       string
	depth             int
	definition        int32
	place             uint16
	owner, controller uint8
}

type wordedCard struct {
	cardFacts
	words string
}

// Position covers the result, the variables, and each card's place, controller and stats. It
// fails only for want of room.
func (d *Digester) Position(game *vm.Machine) (Digest, error) {
	m := game
	if game.Stale() {
		m = &d.scratch
		m.CopyFrom(game)
		var cramp vm.Cramp
		if !cramp.Sound(m.Settle()) {
			return Digest{}, cramp.Err // a continuous effect fails here, as whoever looks at the position is told
		}
	}
	facts := append(d.facts[:0], d.stats(m, 0, d.ofGame))
	if m.Status() == vm.Over {
		facts = append(facts, "won "+strconv.FormatInt(m.Winners(), 2))
	}
	for player := 1; player <= m.Seats(); player++ {
		facts = append(facts, bytecode.PlayerName(player)+"\x00"+d.stats(m, int64(player), d.ofPlayers))
	}
	d.cards = append(d.cards, make([]wordedCard, max(m.Slots()-len(d.cards), 0))...)
	for _, place := range d.places {
		if int(d.program.Places[place.id].Player) > m.Seats() {
			continue
		}
		for depth, ref := range m.Cards(int(place.id)) {
			if m.Current(ref).IsCard() {
				facts = append(facts, d.card(m, place, depth, ref))
			}
		}
	}
	slices.Sort(facts)
	d.facts, d.text = facts, d.text[:0]
	for _, fact := range facts {
		d.text = append(append(d.text, fact...), '\n')
	}
	return sha256.Sum256(d.text[:len(d.text)-1]), nil
}

func (d *Digester) card(m *vm.Machine, place namedPlace, depth int, ref int64) string {
	o, info := m.Current(ref), &d.program.Places[place.id]
	definition := &d.program.Definitions[o.Definition()]
	facts := cardFacts{
		stats: d.stats(m, ref, d.ofKind[definition.Kind]), depth: depth,
		definition: o.Definition(), place: place.id, owner: o.Owner(), controller: o.Controller(),
	}
	if !info.Ordered || m.Position(ref) == 0 {
		facts.depth = -1 // it has no order, or is shuffled
	}
	if info.PerCard {
		facts.host, _ = objectName(d.program, m.Look(o.Link()))
	}
	known := &d.cards[state.SlotOf(ref)]
	if known.cardFacts != facts {
		*known = wordedCard{facts, strings.Join([]string{
			place.name, facts.host, strconv.Itoa(facts.depth), definition.Name.Text,
			bytecode.PlayerName(int(facts.owner)), bytecode.PlayerName(int(facts.controller)), facts.stats,
		}, "\x00")}
	}
	return known.words
}

// stats leaves out those that are as printed or as they began, for which a compiler may keep no storage.
func (d *Digester) stats(m *vm.Machine, holder int64, stats []bytecode.Stat) string {
	var facts []string
	for i := range stats {
		stat := &stats[i]
		var words []int64
		switch {
		case stat.Storage == bytecode.InFlag:
			words = []int64{state.Truth(m.Flag(holder, stat.Index))}
		case stat.Type.Wide():
			words = m.StatOf(holder, *stat)
		default:
			words = m.Stored(holder, stat)
		}
		if stat.Printed && slices.Equal(words, m.PrintedStat(holder, *stat)) {
			continue
		}
		if !stat.Printed && stat.Type.Shape == bytecode.One && words[0] == stat.Default {
			continue
		}
		if value := m.Capture(stat.Type, words); stat.Printed || len(value.Members) > 0 {
			facts = append(facts, stat.Name.Text+"="+d.value(value))
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, "\x00")
}
