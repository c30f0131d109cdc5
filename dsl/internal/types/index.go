package types

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// The functions in this file tell an editor's index what only types show. Without one they do nothing.

func (g *game) typeInWords(t typed.Type) string {
	if t == typed.BadType || t == typed.VoidType {
		return ""
	}
	return g.describe(t)
}

func (g *game) noteLocal(name syntax.Name, t typed.Type) {
	if g.index == nil || name.Pos == (pos{}) {
		return
	}
	symbol := resolve.Symbol{Name: name.Text, Sort: resolve.SortLocal, Type: g.typeInWords(t)}
	if slices.Contains(implicitNames, name.Text) {
		symbol.Fixed = "it is handed to the defs and verbs that are called"
	}
	g.index.Symbols[name.Pos] = symbol
}

func (g *game) noteBinding(name syntax.Name, b *binding) {
	if g.index != nil {
		g.index.Note(name, b.origin.Pos(), strings.TrimSuffix(b.name+": "+g.typeInWords(b.value.Type()), ": "))
	}
}

func (g *game) noteEnumValue(value *typed.EnumValue) {
	if g.index != nil {
		g.index.Symbols[value.Pos] = resolve.Symbol{
			Name: value.Name.Text, Sort: string(resolve.EnumValues), Type: typed.Article(value.Enum.Name),
		}
	}
}

func (x context) noteProperty(name syntax.Name, property *typed.Property) {
	switch {
	case x.index == nil:
	case property.Name == typed.SlotOf:
		x.index.NoteEntry(name, x.scope.Find(name.Text, resolve.Types))
	default:
		x.index.Note(name, pos{}, name.Text+": "+x.describe(property.Type()))
	}
}

// noteGenerators ties a card's other names to its first, and each {name} in them to its generator.
func (x context) noteGenerators(card *syntax.Card) {
	if x.index == nil {
		return
	}
	names := []*syntax.Text{&card.Name}
	for i, alias := range card.Aliases {
		names = append(names, &card.Aliases[i].Text)
		x.index.Note(syntax.Name(alias.Text), card.Name.Pos, "")
	}
	for _, name := range names {
		for _, span := range placeholder.FindAllStringIndex(name.Text, -1) {
			if b := x.locals.find(name.Text[span[0]+1 : span[1]-1]); b != nil {
				x.noteBinding(syntax.Name{Pos: placeIn(name, span[0]+1), Text: b.name}, b)
				x.noteSpellsCard(valueOf(b.value))
			}
		}
	}
}

// noteSpellsCard fixes the name of an enum value that has no alias to stand in a card's name.
func (g *game) noteSpellsCard(generated typed.Value) {
	if value, ok := generated.(*typed.EnumValue); ok && spell(value, "") == value.Name.Text {
		symbol := g.index.Symbols[value.Pos]
		symbol.Fixed = "the names of cards are made from it; first give it an 'aka' for those"
		g.index.Symbols[value.Pos] = symbol
	}
}

// noteTranslations reads the {values} in a line's other languages.
func (x context) noteTranslations(says *syntax.Says) {
	for i := 0; x.index != nil && i < len(says.Aliases); i++ {
		x.parseTemplate(&says.Aliases[i].Text)
	}
}

// finishIndex also reads the code that is otherwise checked only where it is used.
func (g *game) finishIndex() {
	if g.index == nil {
		return
	}
	for _, e := range g.names.All(resolve.Positions) {
		if !e.Used || g.index.IsCompletion() {
			g.ruledOut(e.Scope, &e.Decl.Position.Steps, map[*resolve.Entry]bool{})
			g.newScript(e).position(e.At)
		}
	}
	for _, e := range g.names.All(resolve.Triggers) {
		a, x := g.contextOf(e).newAbility(e.At.Pos, bc.RoleTrigger, newLocal("self", anObject(g.core.Card.Mask)), newYou())
		x.targets = &targets{ability: a, known: x.locals}
		x.block(e.Decl.Trigger.Body)
	}
	g.names.IndexEntries()
}
