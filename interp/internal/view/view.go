// Package view describes a position as one reader sees it.
package view

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/seen"
)

type viewing struct {
	wording.Reader
	m     *vm.Machine
	texts bytecode.Texts // nil until a card is shown
	// err is the first failure of a def that the layout shows.
	err error
}

// Of returns a position. Deriving stats runs rules, which can fail, so m should be a copy.
func Of(m *vm.Machine, reader wording.Reader) (seen.View, error) {
	v := &viewing{Reader: reader, m: m}
	if err := m.Settle(); err != nil {
		return seen.View{}, err
	}
	view := seen.View{Stats: v.stats(bytecode.InGame, 0), Shown: v.shownAnywhere()}
	for _, row := range v.Program.Board.Rows {
		view.Layout = append(view.Layout, seen.LayoutRow{Style: row.Style, Zones: slices.Clone(row.Zones), Columns: row.Columns})
	}
	for _, phase := range v.m.Phases() {
		view.Phases = append(view.Phases, wording.Plain(v.Program.Phases[phase].Text))
		if !v.Language.IsEnglish() {
			view.PhaseLabels = append(view.PhaseLabels, v.Language.Name(bytecode.OfPhase, v.Program.Phases[phase].Text))
		}
	}
	for _, phase := range view.Phases {
		if view.Steady == "" && slices.Contains(v.Program.Board.Steady, phase) {
			view.Steady = phase
		}
	}
	for seat := range m.Seats() {
		view.Players = append(view.Players, v.stats(bytecode.InPlayer, int64(seat+1)))
	}
	for id, place := range v.Program.Places {
		if id != 0 && !place.Family && !place.PerCard && int(place.Player) <= m.Seats() && !v.Program.Zones[place.Zone].Internal {
			view.Zones = append(view.Zones, v.zone(id, v.m.CardsFor(id, v.Seats)))
		}
	}
	return view, v.err
}

// OfOptions returns the card of each option: for an item or an effect, its source. As for Of, m should be a copy.
func OfOptions(m *vm.Machine, reader wording.Reader, options []wording.Option) ([]seen.Card, error) {
	if err := m.Settle(); err != nil {
		return nil, err
	}
	v, cards := &viewing{Reader: reader, m: m}, make([]seen.Card, len(options))
	for i, option := range options {
		ref := option.Object()
		if m.Exists(ref) && !v.Program.Definitions[m.Look(ref).Definition].IsCard {
			ref = m.Link(ref)
		}
		if option.Card != "" && m.Exists(ref) {
			cards[i] = v.card(ref)
		}
	}
	return cards, v.err
}

func (v *viewing) zone(id int, refs []int64) seen.Zone {
	place := &v.Program.Places[id]
	declared := wording.Reader{Program: v.Program}
	zone := seen.Zone{
		Name: declared.ZoneName(place), Owner: int(place.Player) - 1, InPlay: place.InPlay, Ordered: place.Ordered,
	}
	decl := &v.Program.Zones[place.Zone]
	zone.Group, zone.GroupLabel = v.named(bytecode.OfZone, decl.Name.Text)
	zone.Label = label(zone.Name, v.ZoneName(place))
	if place.Slot != 0 {
		zone.Slot = declared.EnumValue(decl.Index, int64(place.Slot))
		zone.SlotLabel = label(zone.Slot, v.EnumValue(decl.Index, int64(place.Slot)))
	}
	zone.Private = v.Program.Zones[place.Zone].Visibility == bytecode.Private
	// In a common pile, who last held a card would let a reader follow it through a shuffle.
	common := v.Program.Zones[place.Zone].Visibility == bytecode.Hidden && place.Player == 0 && !place.PerCard && !place.InPlay
	for _, ref := range refs {
		if v.m.Veiled(ref, v.Seats) {
			continue
		}
		card := v.card(ref)
		card.Shuffled = !card.Hidden && place.Ordered && v.m.Position(ref) == 0
		if common && card.Hidden {
			card.Controller = -1
		}
		zone.Cards = append(zone.Cards, card)
	}
	return zone
}

func (v *viewing) card(ref int64) seen.Card {
	sight := v.m.Look(ref)
	info := &v.Program.Definitions[sight.Definition]
	card := seen.Card{Hidden: info.IsCard && !v.Knows(sight.Known), Controller: int(sight.Controller) - 1}
	if v.Seats != 0 && v.m.Mingled(ref) {
		card.Controller = -1
	}
	if !card.Hidden {
		card.Name, card.Kind = v.Object(sight), v.kind(ref, nil)
		card.KindLabel = label(card.Kind, v.kind(ref, v.Language))
		if cards, ok := v.affected(ref); ok {
			words, _ := v.Language.Find(bytecode.TermOf(bytecode.OfMessage, string(bytecode.Message("applies to"))))
			card.Stats = []seen.Stat{{Name: "on", Label: words, Value: v.Value(cards)}}
		}
		shown := v.shownOn(ref)
		for _, stat := range v.Program.Stats {
			if !v.m.IsOf(ref, stat.Kinds) {
				continue
			}
			if words := v.m.StatOf(ref, stat); stat.Type.Base == bytecode.Text && card.Text == "" {
				card.Text = v.Language.Text(v.Program.Texts[words[0]])
				if stat.Name.Text == "text" && info.IsCard {
					card.Text = v.text(ref, int(sight.Definition), v.Program.Texts[words[0]])
				}
			} else {
				card.Stats = v.appendStat(card.Stats, ref, stat, shown)
			}
		}
		card.Stats = append(card.Stats, v.shownDefs(ref, shown)...)
	}
	for _, stat := range v.Program.Stats {
		if card.Hidden && stat.Public && v.m.IsOf(ref, stat.Kinds) {
			card.Stats = v.appendStat(card.Stats, ref, stat, selection{})
		}
	}
	if v.ID != nil {
		v.identify(&card, ref)
	}
	for id, place := range v.Program.Places {
		if !place.PerCard {
			continue
		}
		if refs := slices.DeleteFunc(v.m.Cards(id), func(under int64) bool { return v.m.Link(under) != ref }); len(refs) > 0 {
			card.Zones = append(card.Zones, v.zone(id, refs))
		}
	}
	return card
}

// label is a name's translation, or empty if that is the same.
func label(name, translation string) string {
	if translation == name {
		return ""
	}
	return translation
}

// named gives a declared name, and its label.
func (v *viewing) named(sort bytecode.Sort, declared string) (string, string) {
	name := wording.Plain(declared)
	return name, label(name, v.Language.Name(sort, declared))
}

// kind names a card's kind as printed, and then those that effects have given or taken.
func (v *viewing) kind(ref int64, l *bytecode.Language) string {
	info := v.m.Definition(ref)
	words := l.Name(bytecode.OfKind, v.Program.Kinds[info.Kind].Text)
	for _, k := range v.Program.KindFlags {
		printed := info.Printed[v.Program.Flags[k.Flag].Offset] != 0
		kind := l.Name(bytecode.OfKind, v.Program.Kinds[k.Kind].Text)
		if now := v.m.Flag(ref, k.Flag); now && !printed {
			words += " " + kind
		} else if printed && !now {
			words = l.List([]string{words, l.Say("not {kind}", kind)})
		}
	}
	return words
}

func (v *viewing) stats(storage bytecode.Storage, holder int64) (stats []seen.Stat) {
	for _, stat := range v.Program.Stats {
		if stat.Storage == storage {
			stats = v.appendStat(stats, holder, stat, selection{})
		}
	}
	return stats
}

func (v *viewing) appendStat(stats []seen.Stat, holder int64, stat bytecode.Stat, wanted selection) []seen.Stat {
	words := v.m.StatOf(holder, stat)
	value, shown := v.m.Capture(stat.Type, words), seen.Stat{Printed: stat.Printed}
	single := stat.Type.Shape == bytecode.One
	shown.Changed = stat.Printed && stat.Storage != bytecode.InDefinition && !slices.Equal(words, v.m.PrintedStat(holder, stat))
	shown.Shown = stat.Printed && wanted.has(stat)
	// A default is news only if an effect has set it, or the layout asks for the stat.
	hasValue := stat.Type.Base == bytecode.Int || stat.Type.Base == bytecode.Enum && words[0] != 0
	asked := shown.Changed || shown.Shown && wanted.names != nil
	if len(value.Members) == 0 || single && words[0] == stat.Default && !(hasValue && asked) {
		return stats
	}
	shown.Name, shown.Label = v.named(bytecode.OfStat, stat.Name.Text)
	if stat.Type.Base != bytecode.Bool || !single || words[0] == 0 {
		shown.Value = v.Value(value)
	}
	var amounts []string
	for _, amount := range stat.Amounts {
		amounts = append(amounts, v.Value(v.m.Capture(amount.Type, v.m.StatOf(holder, amount))))
	}
	if amounts != nil {
		shown.Value = strings.Join(amounts, " / ")
	}
	if shown.Changed {
		shown.Base = v.Value(v.m.Capture(stat.Type, v.m.PrintedStat(holder, stat)))
	}
	return append(stats, shown)
}
