package interp

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/script"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

var intType = bytecode.Type{Base: bytecode.Int}

// expectEvents counts the like of each new event that has a number. Counting from the start of
// the game keeps an earlier event from standing in for it.
func (r *recording) expectEvents() {
	entries, written := r.game.machine.Trace.Entries, map[string]bool{}
	for _, entry := range entries[r.seen:] {
		if entry.Kind != trace.Happened || entry.Info.Event == 0 || !slices.ContainsFunc(entry.Args, func(v state.Value) bool { return v.Type == intType }) {
			continue
		}
		phrase, named := r.phrase(entry)
		if written[phrase] {
			continue
		}
		count := 0
		for _, other := range entries {
			if other.Kind == trace.Happened && other.Info.Event == entry.Info.Event && !slices.ContainsFunc(named, func(i int) bool { return !alike(entry.Args[i], other.Args[i]) }) {
				count++
			}
		}
		written[phrase] = true
		r.expect("%d events %s", count, phrase)
	}
	r.seen = len(entries)
}

// phrase writes an event as a pattern, and lists the arguments that it names: numbers, players and cards.
func (r *recording) phrase(entry trace.Entry) (text string, named []int) {
	code := r.game.machine.Program
	event := code.Events[entry.Info.Event]
	own, others := "", ""
	for i, arg := range entry.Args {
		var word string
		switch base := arg.Type.Base; {
		case arg.Type.Shape != bytecode.One || event.Prepositions[i] == "-":
			continue
		case base == bytecode.Int && arg.Members[0] < 0:
			word = fmt.Sprintf("(%d)", arg.Members[0])
		case base == bytecode.Int || base == bytecode.Player && arg.Members[0] != 0:
			word = script.Literal(code, arg)
		case base == bytecode.Object && code.Definitions[arg.Sights[0].Definition].IsCard:
			word = bytecode.Quote(code.Definitions[arg.Sights[0].Definition].Name.Text)
		default:
			continue
		}
		if named = append(named, i); event.Prepositions[i] == "" {
			own = " " + word
		} else {
			others += " " + event.Prepositions[i] + " " + word
		}
	}
	return event.Name + own + others, named
}

// alike reports whether an argument fits the word that phrase has written for another.
func alike(written, arg state.Value) bool {
	if written.Type.Base != bytecode.Object {
		return slices.Equal(written.Members, arg.Members)
	}
	card := written.Sights[0].Definition
	return slices.ContainsFunc(arg.Sights, func(s state.Sight) bool { return s.Definition == card || s.Source.Definition == card })
}

// expectPosition writes the numbers of the game and its players, how many cards each zone has,
// which they are unless it is hidden, and the numbers of those in play.
func (r *recording) expectPosition() error {
	var m vm.Machine
	m.CopyFrom(r.game.machine)
	if err := m.Settle(); err != nil {
		return err
	}
	code := m.Program
	for _, stat := range code.Stats {
		if stat.Type == intType && stat.Storage == bytecode.InGame {
			r.expect("%s == %d", stat.Name.Text, m.StatOf(0, stat)[0])
		}
	}
	for player := int64(1); player <= int64(m.Seats()); player++ {
		for _, stat := range code.Stats {
			if stat.Type == intType && stat.Storage == bytecode.InPlayer {
				r.expect("%s.%s == %d", bytecode.PlayerName(player), stat.Name.Text, m.StatOf(player, stat)[0])
			}
		}
		if r.game.Over() {
			r.expect("%s %s winners", bytecode.PlayerName(player), map[bool]string{true: "in", false: "not in"}[m.Winners()>>player&1 != 0])
		}
	}
	for id, place := range code.Places {
		if id != 0 && !place.Family && !place.PerCard && int(place.Player) <= m.Seats() && !code.Zones[place.Zone].Internal {
			r.expectZone(&m, id)
		}
	}
	return nil
}

func (r *recording) expectZone(m *vm.Machine, id int) {
	code := m.Program
	place := code.Places[id]
	decl := code.Zones[place.Zone]
	zone := decl.Name.Text
	if place.Player != 0 {
		zone = bytecode.PlayerName(int64(place.Player)) + "." + zone
	}
	if place.Slot != 0 {
		zone += "[" + code.Enums[decl.Index].Values[place.Slot-1].Text + "]"
	}
	refs := m.Cards(id)
	r.expect("count(%s) == %d", zone, len(refs))
	if decl.Visibility == bytecode.Hidden {
		return
	}
	var cards []int32
	copies := map[int32][]int64{}
	for _, ref := range refs {
		if card := m.Look(ref).Definition; code.Definitions[card].IsCard {
			if copies[card] = append(copies[card], ref); len(copies[card]) == 1 {
				cards = append(cards, card)
			}
		}
	}
	for _, card := range cards {
		selection := bytecode.Quote(code.Definitions[card].Name.Text) + " in " + zone
		r.expect("count(%s) == %d", selection, len(copies[card]))
		for _, stat := range code.Stats {
			if !place.InPlay || stat.Type != intType || !stat.Kinds.Has(int(code.Definitions[card].Kind)) {
				continue
			}
			var sum int64
			for _, ref := range copies[card] {
				sum += m.StatOf(ref, stat)[0]
			}
			r.expect("sum(%s, it.%s) == %d", selection, stat.Name.Text, sum)
		}
	}
}
