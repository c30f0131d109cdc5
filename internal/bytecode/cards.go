package bytecode

import (
	"iter"
	"slices"
)

// CardNamed returns the card with a name or an alias, as users type them, or nil.
func (p *Program) CardNamed(name string) *DefinitionInfo {
	var found *DefinitionInfo
	for i := range p.Definitions {
		card := &p.Definitions[i]
		isAlias := func(alias Alias) bool { return Fold(alias.Text) == Fold(name) }
		switch {
		case !card.IsCard:
		case card.Name.Text == name:
			return card
		case found == nil && (Fold(card.Name.Text) == Fold(name) || slices.ContainsFunc(card.Name.Aliases, isAlias)):
			found = card
		}
	}
	return found
}

// Numbers yields the printed stats of a card that are numbers, with their values. The card may be nil.
func (p *Program) Numbers(card *DefinitionInfo) iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		for i := 0; card != nil && i < len(p.Stats); i++ {
			stat := &p.Stats[i]
			has := stat.Printed && stat.Type == Type{Base: Int} && stat.Kinds.Has(int(card.Kind))
			if has && int(stat.Offset) < len(card.Printed) && !yield(stat.Name.Text, card.Printed[stat.Offset]) {
				return
			}
		}
	}
}

// PrintedNumber is one of Numbers.
func (p *Program) PrintedNumber(card *DefinitionInfo, stat string) (value int64, ok bool) {
	for name, value := range p.Numbers(card) {
		if name == stat {
			return value, true
		}
	}
	return 0, false
}
