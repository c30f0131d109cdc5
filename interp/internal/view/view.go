// Package view describes a position as one reader sees it.
package view

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/seen"
)

type viewing struct {
	wording.Reader
	m     *vm.Machine
	style *style
	// under has the cards in each card's zones, by place and host.
	under map[[2]int64][]int64
	// added has the stats of the holder that is being described. Its room is for the later ones too.
	added []seen.Stat
	taken int
	// namesOthers says that a stat has been met which holds an object.
	namesOthers bool
	// err is the first failure of a def that the layout shows.
	err error
}

// Of returns a position. Deriving stats runs rules, which can fail, so m should be a copy.
func Of(m *vm.Machine, reader wording.Reader) (seen.View, error) { return new(Styles).View(m, reader) }

func (s *Styles) viewing(m *vm.Machine, reader wording.Reader) *viewing {
	v := &viewing{Reader: reader, m: m, style: s.of(reader)}
	for _, id := range v.style.hostZones {
		for _, ref := range m.Cards(id) {
			if v.under == nil {
				v.under = map[[2]int64][]int64{}
			}
			key := [2]int64{int64(id), m.Link(ref)}
			v.under[key] = append(v.under[key], ref)
		}
	}
	return v
}

// View is Of for one of many views of a game.
func (s *Styles) View(m *vm.Machine, reader wording.Reader) (seen.View, error) {
	if err := m.Settle(); err != nil {
		return seen.View{}, err
	}
	v := s.viewing(m, reader)
	v.added = make([]seen.Stat, 0, s.stats[bits.Len16(v.Seats)])
	view := seen.View{Stats: v.stats(bytecode.InGame, 0), Shown: slices.Clone(v.style.shown)}
	view.Layout = slices.Grow(view.Layout, len(v.Program.Board.Rows))
	for _, row := range v.Program.Board.Rows {
		view.Layout = append(view.Layout, seen.LayoutRow{Style: row.Style, Zones: slices.Clone(row.Zones), Columns: row.Columns})
	}
	for _, phase := range v.m.Phases() {
		view.Phases = append(view.Phases, bytecode.Spaced(v.Program.Phases[phase].Text))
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
	ids := make([]int, 0, 64)
	for id := 1; id < len(v.Program.Places); id++ {
		place := &v.Program.Places[id]
		if !place.Family && !place.PerCard && int(place.Player) <= m.Seats() && !v.Program.Zones[place.Zone].Internal {
			ids = append(ids, id)
		}
	}
	view.Zones = slices.Grow(view.Zones, len(ids))
	for _, id := range ids {
		s.refs = v.m.CardsForIn(s.refs, id, v.Seats)
		view.Zones = append(view.Zones, v.zone(id, s.refs))
	}
	s.stats[bits.Len16(v.Seats)] = v.taken
	return view, v.err
}

// OptionCards returns the card of each option: for an item or an effect, its source. As for Of, m should be a copy.
func (s *Styles) OptionCards(m *vm.Machine, reader wording.Reader, options []wording.Option) ([]seen.Card, error) {
	if err := m.Settle(); err != nil {
		return nil, err
	}
	v, cards := s.viewing(m, reader), make([]seen.Card, len(options))
	for i, option := range options {
		ref := option.Object()
		if m.Exists(ref) && !v.Program.Definitions[m.Look(ref).Definition].IsCard {
			ref = m.Link(ref)
		}
		if option.Card != "" && m.Exists(ref) {
			v.card(&cards[i], ref)
		}
	}
	return cards, v.err
}

func (v *viewing) zone(id int, refs []int64) seen.Zone {
	zone, place := *v.emptyZone(id), &v.Program.Places[id]
	// In a common pile, who last held a card would let a reader follow it through a shuffle.
	common := v.Program.Zones[place.Zone].Visibility == bytecode.Hidden && place.Player == 0 && !place.PerCard && !place.InPlay
	refs = slices.DeleteFunc(refs, func(ref int64) bool { return v.m.Veiled(ref, v.Seats) })
	if len(refs) > 0 {
		zone.Cards = make([]seen.Card, len(refs))
	}
	for i, ref := range refs {
		card := &zone.Cards[i]
		v.card(card, ref)
		card.Shuffled = !card.Hidden && place.Ordered && v.m.Position(ref) == 0
		if common && card.Hidden {
			card.Controller = -1
		}
	}
	return zone
}

// card fills in an empty description.
func (v *viewing) card(card *seen.Card, ref int64) {
	o := v.m.Current(ref)
	card.Hidden, card.Controller = o.IsCard() && !v.Knows(o.Known()), int(o.Controller())-1
	if v.Seats != 0 && v.m.Mingled(ref) {
		card.Controller = -1
	}
	if card.Hidden {
		for _, stat := range v.style.public {
			if v.m.IsOf(ref, stat.Kinds) {
				v.addStat(ref, stat, selection{})
			}
		}
	} else {
		v.face(card, o)
		v.addShownDefs(o)
	}
	card.Stats = v.takeStats()
	if v.ID != nil {
		v.identify(card, ref)
	}
	for i := 0; i < len(v.style.hostZones) && v.under != nil; i++ {
		id := v.style.hostZones[i]
		if refs := v.under[[2]int64{int64(id), ref}]; refs != nil {
			card.Zones = append(card.Zones, v.zone(id, slices.Clone(refs)))
		}
	}
}

func (v *viewing) wordFace(card *seen.Card, ref int64) {
	sight := v.m.Look(ref)
	card.Name, card.Kind = v.Object(sight), v.kind(ref, nil)
	if v.Language != nil {
		card.KindLabel = label(card.Kind, v.kind(ref, v.Language))
	}
	if cards, ok := v.affected(ref); ok {
		words, _ := v.Language.Find(bytecode.TermOf(bytecode.OfMessage, string(bytecode.Message("applies to"))))
		v.add(seen.Stat{Name: "on", Label: words, Value: v.Value(cards)})
	}
	shown := v.shownOn(ref)
	for _, stat := range v.statsOf(ref) {
		if stat.flag != 0 && !v.m.Has(stat.flag, state.SlotOf(ref)) {
			continue
		} else if stat.Type.Base != bytecode.Text || card.Text != "" {
			v.addStat(ref, stat, shown)
			continue
		}
		written := v.Program.Texts[v.words(ref, stat.Stat)[0]]
		if stat.Name.Text == "text" && v.Program.Definitions[sight.Definition].IsCard {
			card.Text = v.text(ref, int(sight.Definition), written)
		} else {
			card.Text = v.Language.Text(written)
		}
	}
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

func (v *viewing) stats(storage bytecode.Storage, holder int64) []seen.Stat {
	for i := range v.style.stats {
		if stat := &v.style.stats[i]; stat.Storage == storage {
			v.addStat(holder, stat, selection{})
		}
	}
	return v.takeStats()
}

func (v *viewing) add(stats ...seen.Stat) {
	if needed := len(v.added) + len(stats); needed > cap(v.added) {
		v.added = append(make([]seen.Stat, 0, max(2*needed, 16)), v.added...)
	}
	v.added = append(v.added, stats...)
}

// takeStats returns the stats that have been added since it was last called.
func (v *viewing) takeStats() (stats []seen.Stat) {
	if n := len(v.added); n > 0 {
		stats, v.added, v.taken = v.added[:n:n], v.added[n:], v.taken+n
	}
	return stats
}

var no, yes = []int64{0}, []int64{1}

// words is [state.State.StatOf], for reading only.
func (v *viewing) words(holder int64, stat *bytecode.Stat) []int64 {
	switch {
	case stat.Storage == bytecode.InFlag && v.m.Flag(holder, stat.Index):
		return yes
	case stat.Storage == bytecode.InFlag:
		return no
	}
	words := v.m.Stored(holder, stat)[:v.m.Layout().Words(stat.Type)]
	if holdsObjects(stat.Type) && state.CountBits(words) > 0 {
		v.namesOthers = true
		return v.m.StatOf(holder, *stat)
	}
	return words
}

func holdsObjects(t bytecode.Type) bool {
	return t.Base == bytecode.Object || t.Base == bytecode.Ability || t.Base == bytecode.Zone
}

func (v *viewing) value(t bytecode.Type, words []int64) string {
	if t.Shape == bytecode.One && !holdsObjects(t) {
		return v.Value(state.Value{Type: t, Members: words})
	}
	return v.Value(v.m.Capture(t, words))
}

func (v *viewing) addStat(holder int64, stat *namedStat, wanted selection) {
	words, single := v.words(holder, stat.Stat), stat.Type.Shape == bytecode.One
	changed := stat.Printed && stat.Storage != bytecode.InDefinition && !slices.Equal(words, v.m.PrintedStat(holder, *stat.Stat))
	switch {
	case single && words[0] == stat.Default:
		// A default is news only if an effect has set it, or the layout asks for the stat.
		hasValue := stat.Type.Base == bytecode.Int || stat.Type.Base == bytecode.Enum && words[0] != 0
		if !hasValue || !changed && !(stat.Printed && wanted.names != nil && wanted.has(stat)) {
			return
		}
	case stat.Type.Shape == bytecode.Set && state.CountBits(words) == 0, stat.Type.Shape == bytecode.List && words[0] == 0:
		return
	}
	shown := seen.Stat{Name: stat.name, Label: stat.label, Printed: stat.Printed, Changed: changed, Shown: stat.Printed && wanted.has(stat)}
	if stat.Type.Base != bytecode.Bool || !single || words[0] == 0 {
		shown.Value = v.value(stat.Type, words)
	}
	var amounts []string
	for i := range stat.Amounts {
		amounts = append(amounts, v.value(stat.Amounts[i].Type, v.words(holder, &stat.Amounts[i])))
	}
	if amounts != nil {
		shown.Value = strings.Join(amounts, " / ")
	}
	if changed {
		shown.Base = v.value(stat.Type, v.m.PrintedStat(holder, *stat.Stat))
	}
	v.add(shown)
}
