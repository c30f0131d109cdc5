package doc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

// cataloguer turns the typed tree into a catalogue.
type cataloguer struct {
	game *typed.Program
	*typed.Language
	writer *prose.Writer
	// stats are the printed ones in the order of a face, and marks the keywords and tags.
	stats, marks []*typed.Field
	declared     map[*typed.Field]int
	shown        []string
	kinds        map[*typed.Kind]int
}

// Catalogue lists a game's cards, decks and parameters. copies has the tables' counts, by bc.Fold of a name.
func Catalogue(game *typed.Program, language string, copies map[string]int) *catalogue.Game {
	c := newCataloguer(game, language)
	all := &catalogue.Game{Title: c.Name(bc.TermOf(bc.OfGame, game.Title.Text))}
	for _, card := range game.Cards {
		entry := c.card(card)
		if count, counted := copies[bc.Fold(card.Name.Text)]; counted {
			entry.Copies = count
		}
		all.Cards = append(all.Cards, entry)
	}
	for _, deck := range game.Decks {
		all.Decks = append(all.Decks, c.deck(deck))
	}
	for _, deck := range game.DefaultDecks {
		all.UsualDecks = append(all.UsualDecks, deck.Name.Text)
	}
	for _, field := range game.Fields {
		switch module := module(field.Pos.Filename); {
		case field.Sort == typed.Parameter:
			all.Params = append(all.Params, c.param(field))
		case field.Sort != typed.Variable || field.Hidden:
		case module == "resting" && field.Type.Is(bc.Bool):
			all.Rested = bc.Spaced(field.Name.Text)
		case module == "attachments" && field.Type.Is(bc.Object):
			all.Attached = bc.Spaced(field.Name.Text)
		}
	}
	if i := slices.IndexFunc(game.Phases, func(p *typed.Phase) bool { return p.Name.Text == "turn" }); i >= 0 {
		for _, phase := range c.runBy(game.Phases[i].Body, map[*typed.Func]bool{}) {
			if term := c.term(phase, phase.Name); !slices.Contains(all.Turn, term) {
				all.Turn = append(all.Turn, term)
			}
		}
	}
	return all
}

func newCataloguer(game *typed.Program, language string) *cataloguer {
	c := &cataloguer{game: game, Language: game.Language(language), writer: prose.New(game, language)}
	c.kinds, c.declared = map[*typed.Kind]int{}, map[*typed.Field]int{}
	for _, show := range game.Board.Shows {
		c.shown = append(c.shown, show.Stats...)
	}
	core := game.Core
	for _, field := range game.Fields {
		switch {
		case field.Hidden || field == core.Text || field == core.Blank:
		case field.Sort == typed.Stat:
			c.declared[field], c.stats = len(c.stats), append(c.stats, field)
		case field.Sort == typed.Keyword || field.Sort == typed.Tag:
			c.marks = append(c.marks, field)
		}
	}
	// What the layout shows everywhere comes before what it shows in some zones.
	var order []string
	for _, general := range []bool{true, false} {
		for _, show := range game.Board.Shows {
			if general == (show.Zones == nil) {
				order = append(order, show.Stats...)
			}
		}
	}
	rank := func(field *typed.Field) uint { return uint(slices.Index(order, bc.Spaced(field.Name.Text))) }
	slices.SortStableFunc(c.stats, func(a, b *typed.Field) int { return cmp.Compare(rank(a), rank(b)) })
	return c
}

func (c *cataloguer) term(subject any, declared bc.Name) catalogue.Term {
	return catalogue.Term{ID: declared.Text, Name: c.Name(subject)}
}

func (c *cataloguer) card(card *typed.Card) catalogue.Card {
	if _, met := c.kinds[card.Kind]; !met {
		c.kinds[card.Kind] = len(c.kinds)
	}
	entry := catalogue.Card{
		Term: c.term(card, card.Name),
		Kind: c.term(card.Kind, card.Kind.Name), KindNumber: c.kinds[card.Kind], Private: card.Private,
		File: card.Pos.Filename, Line: card.Pos.Line, Col: card.Pos.Column,
		Text: c.writer.Author(card), Rules: c.writer.Rules(card), InView: c.writer.Text(card), Copies: 1,
	}
	if picture := c.game.Core.Picture; picture != nil {
		entry.Picture = c.stat(card, picture).Words()
	}
	for _, field := range c.stats {
		if field.Kinds.Has(card.Kind.ID) {
			entry.Stats = append(entry.Stats, c.stat(card, field))
		}
	}
	for _, reminder := range c.writer.Reminders(card) {
		entry.Reminders = append(entry.Reminders, catalogue.Reminder{Keyword: reminder.Keyword, Text: reminder.Text})
	}
	for _, field := range c.marks {
		if setting := card.Printed(field); isSet(setting) {
			entry.Keywords = append(entry.Keywords, c.keyword(setting))
		}
	}
	return entry
}

func (c *cataloguer) keyword(setting *typed.Setting) catalogue.Term {
	keyword := c.term(setting.Field, setting.Field.Name)
	var arguments []string
	for i := range setting.Field.Params {
		arguments = append(arguments, catalogue.Stat{Values: c.valuesOf(setting.Values[i])}.Words())
	}
	keyword.Name = strings.TrimSpace(keyword.Name + " " + strings.Join(arguments, " / "))
	return keyword
}

var sorts = map[bc.Base]catalogue.Sort{bc.Int: catalogue.Number, bc.Bool: catalogue.Flag, bc.Enum: catalogue.Enum}

func (c *cataloguer) stat(card *typed.Card, field *typed.Field) catalogue.Stat {
	stat := catalogue.Stat{Term: c.term(field, field.Name), Sort: catalogue.Words, Several: field.Type.Shape != bc.One}
	stat.Declared = c.declared[field]
	if sort, ok := sorts[field.Type.Base]; ok {
		stat.Sort = sort
	}
	setting := card.Printed(field)
	switch {
	case setting != nil && len(setting.Values) == 0:
		stat.Values = c.values(field.Type, typed.Bool(true))
	case setting != nil:
		_, fixed := setting.Values[0].(*typed.Const)
		stat.Values, stat.Varies = c.valuesOf(setting.Values[0]), !fixed
	case field.Type.Is(bc.Int), field.Type.Is(bc.Bool):
		stat.Values = c.values(field.Type, nil)
	}
	stat.Telling = len(stat.Values) > 0
	if isZero := stat.Telling && !stat.Several && stat.Sort <= catalogue.Flag && stat.Values[0].Number == 0; isZero {
		// Without a layout's word, a zero tells something only if the card itself says it.
		own := slices.ContainsFunc(card.Settings, func(s typed.Setting) bool { return s.Field == field })
		stat.Telling = stat.Sort == catalogue.Number && (own || slices.Contains(c.shown, bc.Spaced(stat.ID)))
	}
	return stat
}

func (c *cataloguer) valuesOf(e typed.Expr) []catalogue.Value {
	value, known := types.UnderDefaults(e)
	if !known {
		return []catalogue.Value{{Term: catalogue.Term{ID: catalogue.Unknown, Name: catalogue.Unknown}}}
	}
	return c.values(e.Type(), value)
}

func (c *cataloguer) values(t typed.Type, value typed.Value) (values []catalogue.Value) {
	words := func(id, name string) []catalogue.Value {
		return []catalogue.Value{{Term: catalogue.Term{ID: id, Name: name}, Number: typed.Ordinal(value), Short: name}}
	}
	switch value := value.(type) {
	case nil:
		if t.Is(bc.Int) {
			return c.values(t, typed.Int(0))
		} else if t.Is(bc.Bool) {
			return c.values(t, typed.Bool(false))
		}
	case typed.Int:
		return []catalogue.Value{catalogue.Of(int64(value))}
	case typed.Bool, typed.Text:
		return words(fmt.Sprint(value), fmt.Sprint(value))
	case *typed.EnumValue:
		values = words(value.Name.Text, c.term(value, value.Name).Name)
		if i := slices.IndexFunc(value.Name.Aliases, func(a bc.Alias) bool { return a.Language == "" }); i >= 0 {
			values[0].Short = value.Name.Aliases[i].Text
		}
	case *typed.Card:
		return words(value.Name.Text, c.Name(value))
	case *typed.Phase:
		return words(value.Name.Text, c.term(value, value.Name).Name)
	case typed.Range:
		return words(fmt.Sprint(value.Low, "..", value.High), fmt.Sprint(value.Low, "–", value.High))
	case typed.List:
		for _, item := range value {
			values = append(values, c.values(t.Member(), item)...)
		}
	case typed.Set:
		for n := range bc.Bits(value).All() {
			var member typed.Value = typed.Int(n)
			if t.Enum != nil {
				member = t.Enum.Values[n-1]
			}
			values = append(values, c.values(t.Member(), member)...)
		}
	}
	return values
}

func (c *cataloguer) deck(deck *typed.Deck) catalogue.Deck {
	entry := catalogue.Deck{Term: c.term(deck, deck.Name), Spellings: deck.Name, About: c.Text(deck.About)}
	lines := map[*typed.Card]int{}
	typed.Inspect(deck.Body, func(n typed.Node) bool {
		create, ok := n.(*typed.Create)
		for i := 0; ok && i < len(create.Cards); i++ {
			value, _ := types.UnderDefaults(create.Cards[i].Card)
			card, known := value.(*typed.Card)
			if !known {
				entry.Varies = true
				continue
			}
			if _, listed := lines[card]; !listed {
				lines[card], entry.Cards = len(entry.Cards), append(entry.Cards, catalogue.Count{Card: card.ID - 1})
			}
			entry.Cards[lines[card]].Copies += int(create.Cards[i].Count)
		}
		return !ok
	})
	return entry
}

func (c *cataloguer) param(field *typed.Field) catalogue.Param {
	param := catalogue.Param{Term: c.term(field, field.Name)}
	var initial typed.Value
	if field.Default != nil {
		initial = field.Default.Value
	}
	var ids []string
	for _, value := range c.values(field.Type, initial) {
		ids = append(ids, value.ID)
	}
	param.Default = strings.Join(ids, ",")
	if field.Type.Is(bc.Bool) {
		param.Choices = []string{"false", "true"}
	} else if field.Type.Is(bc.Enum) {
		for _, value := range field.Type.Enum.Values {
			param.Choices = append(param.Choices, value.Name.Text)
		}
	}
	return param
}

// runBy lists the phases that some code runs, itself or through its verbs.
func (c *cataloguer) runBy(code typed.Node, seen map[*typed.Func]bool) (phases []*typed.Phase) {
	typed.Inspect(code, func(n typed.Node) bool {
		do, ok := n.(*typed.Do)
		switch {
		case !ok:
		case do.Verb == c.game.Core.Run:
			if fixed, ok := do.Args[0].Value.(*typed.Const); ok && fixed.Value != nil {
				phases = append(phases, fixed.Value.(*typed.Phase).WithAttached()...)
			}
		case !seen[do.Verb]:
			seen[do.Verb] = true
			for part := range do.Verb.Parts() {
				phases = append(phases, c.runBy(part, seen)...)
			}
		}
		return true
	})
	return phases
}
