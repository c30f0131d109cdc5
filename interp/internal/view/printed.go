package view

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/seen"
)

// Printed describes a card as it is printed, whether or not the game has a copy of it.
func Printed(m *vm.Machine, reader wording.Reader, definition int32) seen.Card {
	v, info := reader, &m.Program.Definitions[definition]
	card := seen.Card{Name: v.CardName(info.Name), Controller: -1}
	card.Kind, card.KindLabel = named(v.Language, bytecode.OfKind, v.Program.Kinds[info.Kind].Text)
	printed := func(stat bytecode.Stat) []int64 {
		if stat.Storage == bytecode.InDerived {
			return m.Printed(definition, stat.Index)
		}
		return info.Printed[stat.Offset:][:m.Layout().Words(stat.Type)]
	}
	for _, stat := range v.Program.Stats {
		if !stat.Printed || !stat.Kinds.Has(int(info.Kind)) {
			continue
		}
		words := printed(stat)
		if stat.Type.Base == bytecode.Text && stat.Name.Text == "text" {
			card.Text = Prose(m, reader.Language).Card(int(definition), v.Program.Texts[words[0]])
			continue
		} else if !slices.ContainsFunc(words, func(word int64) bool { return word != 0 }) {
			continue
		}
		var values []string
		if stat.Type != (bytecode.Type{Base: bytecode.Bool}) {
			values = append(values, v.Value(m.Capture(stat.Type, words)))
		}
		for _, amount := range stat.Amounts {
			values = append(values, v.Value(m.Capture(amount.Type, printed(amount))))
		}
		shown := seen.Stat{Value: strings.Join(values, " / "), Printed: true}
		shown.Name, shown.Label = named(v.Language, bytecode.OfStat, stat.Name.Text)
		card.Stats = append(card.Stats, shown)
	}
	return card
}
