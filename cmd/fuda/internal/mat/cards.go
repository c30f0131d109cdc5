package mat

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
	"github.com/fuda/fuda/interp"
)

// mostDrawn bounds the faces that are remembered, since effects can give a stat any number of values.
const mostDrawn = 5000

// Cards draws one game's cards, in one language. It is for one goroutine at a time.
type Cards struct {
	// Set has their pictures, and what is wrong with them.
	Set face.Set

	game    *catalogue.Game
	pages   *template.Template
	printed map[string]*printed // by name, as a view gives it
	drawn   map[string]template.HTML
}

type printed struct {
	catalogue.Card
	number int
	face   face.Face
}

// NewCards lays out all of a game's cards, and reads their pictures.
func NewCards(game *catalogue.Game, folders face.Folders, language *bytecode.Language) (*Cards, error) {
	c := &Cards{Set: face.Set{Folders: folders}, game: game}
	c.printed, c.drawn = map[string]*printed{}, map[string]template.HTML{}
	for i, card := range game.Cards {
		c.printed[card.Name] = &printed{card, i, c.Set.Face(card)}
	}
	var err error
	c.pages, err = template.New("").Funcs(template.FuncMap{"say": language.Say}).Parse(source + face.Template)
	return c, err
}

// Printed is a card of the catalogue, as it is printed.
func (c *Cards) Printed(name string) (template.HTML, error) {
	return c.execute("face", c.printed[name].face)
}

// face is a card's printed face, with its stats as they are now.
func (c *Cards) face(card interp.Card) (html template.HTML, err error) {
	stats := slices.DeleteFunc(slices.Clone(card.Stats), func(s interp.Stat) bool { return !s.Printed })
	key := fmt.Sprint(card.Name, card.Kind, card.Text, stats)
	if html, drawn := c.drawn[key]; drawn {
		return html, nil
	} else if len(c.drawn) == mostDrawn {
		clear(c.drawn)
	}
	p := c.printed[card.Name]
	f := p.face
	f.Kind = cmp.Or(card.KindLabel, card.Kind)
	if card.Text != p.InView { // this game's parameters, or an effect, have changed it
		f.Text, f.Reminders = strings.FieldsFunc(card.Text, func(r rune) bool { return r == '\n' }), nil
	}
	f.Numbers, f.Traits, f.Keywords = slices.Clone(f.Numbers), slices.Clone(f.Traits), slices.Clone(f.Keywords)
	if f.Cost != nil {
		cost := *f.Cost
		f.Cost = &cost
	}
	for i := range f.Numbers {
		f.Numbers[i].Minor = true
	}
	for _, stat := range stats {
		update(&f, p.Card, stat)
	}
	dropMissing(&f, p.Card, stats)
	if html, err = c.execute("face", f); err == nil {
		c.drawn[key] = html
	}
	return html, err
}

// is reports whether a view's name, which has spaces for underscores, is a declared one.
func is(name, id string) bool { return name == bytecode.Spaced(id) }

func find(f *face.Face, name string) *face.Stat {
	if f.Cost != nil && is(name, f.Cost.ID) {
		return f.Cost
	}
	for _, part := range [][]face.Stat{f.Numbers, f.Traits, f.Keywords} {
		if i := slices.IndexFunc(part, func(s face.Stat) bool { return is(name, s.ID) }); i >= 0 {
			return &part[i]
		}
	}
	return nil
}

// update puts a stat of the view on a face. One that the face lacks is added if an effect has given it, or if it
// is a def that the layout shows.
func update(f *face.Face, card catalogue.Card, stat interp.Stat) {
	declared := slices.IndexFunc(card.Stats, func(s catalogue.Stat) bool { return is(stat.Name, s.ID) })
	isKeyword := slices.ContainsFunc(card.Keywords, func(k catalogue.Term) bool { return is(stat.Name, k.ID) })
	varies := declared >= 0 && card.Stats[declared].Varies
	now, notNumber := strconv.Atoi(stat.Value)
	on := find(f, stat.Name)
	if on == nil {
		if !stat.Changed && !varies && (declared >= 0 || isKeyword || !stat.Shown) {
			return
		}
		part := &f.Traits
		if stat.Value == "" || isKeyword {
			part = &f.Keywords
		} else if notNumber == nil {
			part = &f.Numbers
		}
		*part = append(*part, face.Stat{ID: stat.Name, Name: cmp.Or(stat.Label, stat.Name), Value: stat.Value})
		on = &(*part)[len(*part)-1]
	}
	on.Minor = !stat.Shown && !stat.Changed
	if stat.Changed || varies {
		on.Value = stat.Value
	}
	if stat.Changed && isKeyword {
		on.Name = cmp.Or(stat.Label, stat.Name) // without the printed arguments
	}
	switch base, err := strconv.Atoi(stat.Base); {
	case !stat.Changed:
	case notNumber != nil || err != nil:
		on.Change = "other"
	case now > base:
		on.Change = "up"
	default:
		on.Change = "down"
	}
}

// dropMissing marks what the card is printed with, but a view leaves out: a keyword that it has lost, or a number
// that this game's parameters make 0.
func dropMissing(f *face.Face, card catalogue.Card, stats []interp.Stat) {
	has := func(id string) bool {
		return slices.ContainsFunc(stats, func(s interp.Stat) bool { return is(s.Name, id) })
	}
	for _, stat := range card.Stats {
		on := find(f, bytecode.Spaced(stat.ID))
		if on != nil && stat.Varies && stat.Sort == catalogue.Number && !has(stat.ID) {
			on.Value = "0"
		}
	}
	for _, keyword := range card.Keywords {
		if has(keyword.ID) {
			continue
		}
		f.Keywords = slices.DeleteFunc(f.Keywords, func(s face.Stat) bool { return s.ID == keyword.ID })
		f.Keywords = append(f.Keywords, face.Stat{ID: keyword.ID, Name: keyword.Name, Change: "lost"})
	}
}
