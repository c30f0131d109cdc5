package table

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// A row that overrides some cells of a card is merged with that card into one ordinary
// `override card`. So it is an override of the base game like any other, and a variant's wins over it.

// extent is how much of a card a row overrides.
type extent int

const (
	nothing extent = iota
	itsCells
	wholeCard
)

// overrideAll is the cell of a row that keeps nothing of the card.
const overrideAll = "all"

func (p *parser) overriding(r row) extent {
	if c := p.cellFor(r, overrides); key(c.text) == overrideAll {
		return wholeCard
	} else if p.isYes(c) {
		return itsCells
	}
	return nothing
}

// patch is a row that overrides its cells.
type patch struct {
	decl                               *syntax.Decl
	hasKind, hasAbilities, hasKeywords bool
}

// declared is a card's declaration, with the list that it is in.
type declared struct {
	decl      *syntax.Decl
	file      *syntax.File
	list      *[]*syntax.Decl
	inVariant bool
}

type merger struct {
	*Vocabulary
	tables  map[string]*Table
	errs    *diag.List
	cards   map[string][]*declared // by any name, folded
	private map[*syntax.File]bool  // files that declare something for themselves
	patched map[diag.Pos]bool      // the members, kinds and aliases that a row has given
}

// Override merges the rows that override cells with their cards. The game's files include the tables' trees.
func (v *Vocabulary) Override(game []*syntax.File, tables map[string]*Table, errs *diag.List) {
	rows := map[*syntax.Decl]bool{}
	for _, t := range tables {
		for _, row := range t.patches {
			rows[row.decl] = true
		}
	}
	if len(rows) == 0 {
		return
	}
	m := &merger{v, tables, errs, map[string][]*declared{}, map[*syntax.File]bool{}, map[diag.Pos]bool{}}
	for _, file := range game {
		file.Decls = slices.DeleteFunc(file.Decls, func(d *syntax.Decl) bool { return rows[d] })
		m.index(file, &file.Decls, false)
		for _, variant := range file.Variants {
			m.index(file, &variant.Decls, true)
		}
	}
	for _, file := range game {
		for _, row := range cmp.Or(tables[file.Name], &Table{}).patches {
			m.apply(row, file)
		}
	}
}

func (m *merger) index(file *syntax.File, list *[]*syntax.Decl, inVariant bool) {
	for _, decl := range *list {
		m.private[file] = m.private[file] || decl.Private
		if decl.Card == nil || decl.Private || inVariant && decl.Override {
			continue
		}
		card, names := &declared{decl, file, list, inVariant}, map[string]bool{}
		names[bytecode.Fold(decl.Card.Name.Text)] = true
		for _, alias := range decl.Card.Aliases {
			names[bytecode.Fold(alias.Text.Text)] = true
		}
		for name := range names {
			m.cards[name] = append(m.cards[name], card)
		}
	}
}

// targets finds what a row overrides: the base game's last word on the card, or else each variant's own card.
func (m *merger) targets(name syntax.Text) []*declared {
	cards := m.cards[bytecode.Fold(name.Text)]
	if len(cards) > 0 {
		own := cards[0].decl.Card.Name.Text
		if slices.ContainsFunc(cards, func(d *declared) bool { return d.decl.Card.Name.Text == name.Text }) {
			own = name.Text
		} else if i := slices.IndexFunc(cards, func(d *declared) bool { return d.decl.Card.Name.Text != own }); i >= 0 {
			m.errs.Errorf(name.Pos, "ambiguous", "this can be '%s' or '%s'; write one of them exactly",
				own, cards[i].decl.Card.Name.Text)
		}
		cards = slices.Clone(m.cards[bytecode.Fold(own)])
		cards = slices.DeleteFunc(cards, func(d *declared) bool { return d.decl.Card.Name.Text != own })
	}
	for _, isOverride := range []bool{true, false} {
		for _, card := range cards {
			if !card.inVariant && card.decl.Override == isOverride {
				return []*declared{card}
			}
		}
	}
	return cards
}

func (m *merger) apply(row patch, table *syntax.File) {
	targets := m.targets(row.decl.Card.Name)
	if len(targets) == 0 {
		table.Decls = append(table.Decls, row.decl) // the checker names the nearest card
	}
	for _, old := range targets {
		if !old.decl.Override {
			card, list := *old.decl.Card, &table.Decls
			card.Name.Pos = row.decl.Card.Name.Pos
			// Where the card stands, it sees its file's private names and belongs to its variant.
			if old.inVariant || m.private[old.file] {
				list = old.list
			}
			m.keepListing(old.decl, card.Name.Pos)
			old.decl = &syntax.Decl{Pos: row.decl.Pos, Rules: old.decl.Rules, Override: true, Card: &card}
			*list = append(*list, old.decl)
		}
		m.merge(old.decl.Card, row)
	}
}

// keepListing gives the game's description something to show for the abilities that a row keeps.
func (m *merger) keepListing(old *syntax.Decl, row diag.Pos) {
	listing := "// as at " + diag.Where(old.Pos)
	if t := m.tables[old.Pos.Filename]; t != nil {
		listing = t.Abilities[old.Card.Name.Pos]
	}
	listings := m.tables[row.Filename].Abilities
	listings[row] = cmp.Or(listings[row], listing)
}

func (m *merger) merge(card *syntax.Card, row patch) {
	changes := row.decl.Card
	// Two rows cannot change one thing, or the order of files would count.
	replaces := func(old diag.Pos) bool {
		if m.patched[old] {
			m.errs.Errorf(changes.Name.Pos, "conflict", "this row changes what the row at %s does; keep one", diag.Where(old))
		}
		return true
	}
	if row.hasKind && changes.Kind.Text != card.Kind.Text && replaces(card.Kind.Pos) {
		card.Kind, m.patched[changes.Kind.Pos] = changes.Kind, true
	}
	card.Aliases = append(slices.DeleteFunc(slices.Clone(card.Aliases), func(old syntax.Alias) bool {
		isSame := func(a syntax.Alias) bool { return language(a) == language(old) }
		return slices.ContainsFunc(changes.Aliases, isSame) && replaces(old.Text.Pos)
	}), changes.Aliases...)
	given := map[*field]bool{}
	for _, member := range changes.Members.List {
		given[m.fieldOf(member)] = true
	}
	kept := slices.DeleteFunc(slices.Clone(cmp.Or(card.Body(), &syntax.Members{}).List), func(old *syntax.Member) bool {
		f, t := m.fieldOf(old), m.tables[old.Pos.Filename]
		isAbility := f == nil && old.Tag == nil || t != nil && t.inAbilities[old]
		isChanged := row.hasAbilities && isAbility || f != nil && (given[f] || row.hasKeywords && f.isKeyword)
		return isChanged && replaces(old.Pos)
	})
	card.Members = &syntax.Members{List: append(kept, changes.Members.List...)}
	for _, member := range changes.Members.List {
		m.patched[member.Pos] = true
	}
	for _, alias := range changes.Aliases {
		m.patched[alias.Text.Pos] = true
	}
}

func language(alias syntax.Alias) string { return cmp.Or(alias.Language, &syntax.Name{}).Text }

// fieldOf is the stat or keyword that a member gives, or nil.
func (v *Vocabulary) fieldOf(member *syntax.Member) *field {
	if member.Simple == nil || member.Simple.Head.Phrase == nil {
		return nil
	}
	return v.fields[member.Simple.Head.Phrase.Verb.Text]
}
