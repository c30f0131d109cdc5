package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// A line `deck NAME in ZONE` becomes an ordinary deck, and `pile ZONE` a phase before the game that
// creates the cards. Both have the first row on top.

// counted is how many copies of its card a row gives to a deck or a pile.
type counted struct {
	line   *syntax.Copies
	decl   *syntax.Decl
	copies int64
}

// findCounts finds the column of each deck and pile. Without one, each row counts once.
func (p *parser) findCounts() {
	p.countColumns = nil
	for _, line := range p.copies {
		i := slices.IndexFunc(p.columns, func(c column) bool {
			if line.From != nil {
				return c.key == key(line.From.Text)
			}
			return weakRoles[c.key] == counts
		})
		p.countColumns = append(p.countColumns, i)
	}
}

func (p *parser) count(decl *syntax.Decl, r row) {
	for i, line := range p.copies {
		column := p.countColumns[i]
		c, copies := r.at(column), int64(1)
		isOfKind := func(kind syntax.Name) bool { return p.isA(decl.Card.Kind.Text, kind.Text) }
		switch {
		case column < 0 && line.From != nil:
			continue // another table may have it
		case decl.Override && c.text == "":
			continue
		case !decl.Override && line.Kinds != nil && !slices.ContainsFunc(line.Kinds, isOfKind):
			continue
		case column >= 0 && c.text == "" && line.From == nil:
			p.errs.Errorf(cmp.Or(c.start, r.start), "ambiguous", "an empty count can be 0 or 1; write one of them under '%s'",
				shown(p.columns[column].heading))
		case column >= 0:
			copies = p.copiesIn(c)
		}
		p.table.counts = append(p.table.counts, counted{line, decl, copies})
	}
}

// Copies sums each card's counts in all decks and piles, by bytecode.Fold of its name.
func Copies(tables []*Table) map[string]int {
	type place struct {
		line *syntax.Copies
		name string
	}
	counts := map[place]int{}
	for _, isOverride := range []bool{false, true} {
		for _, table := range tables {
			for _, row := range table.counts {
				at := place{row.line, bytecode.Fold(row.decl.Card.Name.Text)}
				_, counted := counts[at]
				if row.decl.Override == isOverride && (!isOverride || counted || row.line.Kinds == nil) {
					counts[at] = int(row.copies)
				}
			}
		}
	}
	sums := map[string]int{}
	for at, copies := range counts {
		sums[at.name] += copies
	}
	return sums
}

// copiesIn reads 3, x3 or 3枚. A tick is one copy.
func (p *parser) copiesIn(c cell) int64 {
	if c.text == "" || dash.MatchString(c.text) || isNo(c.text) {
		return 0
	} else if truths[bytecode.Fold(c.text)] || key(c.text) == "x" {
		return 1
	}
	literal, _ := p.number(cell{text: strings.Trim(c.text, "xX×枚 "), start: c.start})
	copies, err := strconv.ParseInt(literal, 10, 64)
	if err != nil || copies < 0 || copies > bytecode.MaxObjects {
		p.errs.Errorf(c.start, "table", "a count from 0 to %d is needed here, not '%s'", bytecode.MaxObjects, shown(c))
		return 0
	}
	return copies
}

func (p *parser) reportUncounted(c column) {
	zone := func(word string) string {
		for _, zone := range p.zones {
			hasOption := func(word string) bool {
				return slices.ContainsFunc(zone.Options, func(o syntax.ZoneOption) bool {
					return cmp.Or(o.Word, o.Per, &syntax.Name{}).Text == word
				})
			}
			if hasOption(word) && (word == "shared" || hasOption("ordered")) {
				return zone.Name.Text
			}
		}
		return "ZONE"
	}
	p.errs.Errorf(c.heading.start, "ambiguous", "these counts can give each player a deck, or one shared pile; %s, "+
		"or the same with { pile %s } or { ignore %s }",
		p.advice("deck main in "+zone("player")), zone("shared"), bytecode.Quote(tidyName(c.heading.text)))
}

// heap is the cards of one zone of a deck, or of a pile.
type heap struct {
	line   *syntax.Copies
	cards  []counted
	byName map[string]int
}

// Deal puts the decks and piles that they give in place of the game's `table` declarations.
func (v *Vocabulary) Deal(game []*syntax.File, tables map[string]*Table, errs *diag.List) {
	heaps, used := map[[2]string]*heap{}, map[*syntax.Copies]bool{}
	heapOf := func(line *syntax.Copies) *heap {
		id := [2]string{cmp.Or(line.Deck, &syntax.Name{}).Text, line.Zone.Text}
		if heaps[id] == nil {
			heaps[id] = &heap{line: line, byName: map[string]int{}}
		}
		return heaps[id]
	}
	for _, isOverride := range []bool{false, true} {
		for _, file := range game {
			for _, row := range cmp.Or(tables[file.Name], &Table{}).counts {
				used[row.line] = true
				if row.decl.Override == isOverride {
					heapOf(row.line).add(row)
				}
			}
		}
	}
	decks := map[string]*syntax.Deck{}
	for _, file := range game {
		var decls []*syntax.Decl
		for _, decl := range file.Decls {
			if decl.Table == nil {
				decls = append(decls, decl)
				continue
			}
			v.checkDeclaration(decl, tables, errs)
			for _, line := range decl.Table.Lines {
				if line.Copies == nil {
					continue
				} else if !used[line.Copies] && decl.Table.File != nil && errs.Len() == 0 { // mistakes lose rows
					errs.Errorf(line.Copies.Pos, "table", "no row of the table is for this line; check its heading and kinds")
				}
				if h := heapOf(line.Copies); h.line != nil {
					decls = append(decls, h.declare(decks)...)
					h.line = nil
				}
			}
		}
		file.Decls = decls
		for _, variant := range file.Variants {
			variant.Decls = slices.DeleteFunc(variant.Decls, func(decl *syntax.Decl) bool {
				if decl.Table != nil {
					errs.Errorf(decl.Pos, "table", "a table is read in one way for all variants; move this out of the variant")
				}
				return decl.Table != nil
			})
		}
	}
}

func (v *Vocabulary) checkDeclaration(decl *syntax.Decl, tables map[string]*Table, errs *diag.List) {
	if decl.Private || decl.Override {
		errs.Errorf(decl.Pos, "table", "'table' cannot be private or override; several for one table add up")
	}
	for _, line := range decl.Table.Lines {
		for _, kind := range cmp.Or(line.Copies, &syntax.Copies{}).Kinds {
			if v.parents[kind.Text] == nil && !v.spoilt[kind.Text] {
				errs.Errorf(kind.Pos, "unknown-name", "%s", bytecode.Unknown("kind", kind.Text, v.cardKinds))
			}
		}
	}
	name := decl.Table.File
	for file := range tables {
		if name != nil && isNamed(file, name.Text) {
			return
		}
	}
	if name != nil {
		errs.Errorf(name.Pos, "table", "this game has no table '%s'; "+
			"put it in the game's folder, or add it with --with", name.Text)
	}
}

// add lets a row that overrides a card change its count.
func (h *heap) add(row counted) {
	name := bytecode.Fold(row.decl.Card.Name.Text)
	if i, ok := h.byName[name]; ok && row.decl.Override {
		h.cards[i].copies = row.copies
	} else if !row.decl.Override || row.line.Kinds == nil {
		h.byName[name], h.cards = len(h.cards), append(h.cards, row)
	}
}

// declare returns the declaration of a pile or a new deck. A deck's further zones go into the first.
func (h *heap) declare(decks map[string]*syntax.Deck) []*syntax.Decl {
	at, zone := h.line.Pos, &syntax.Expr{Pos: h.line.Zone.Pos, Kind: syntax.Ident, Text: h.line.Zone.Text}
	var placements []syntax.Placement
	for _, row := range h.cards {
		if name := row.decl.Card.Name; row.copies > 0 {
			card := &syntax.Expr{Pos: name.Pos, Kind: syntax.TextLit, Text: name.Text}
			placements = append(placements, syntax.Placement{Count: row.copies, Card: card})
		}
	}
	statement := func(head syntax.SimpleHead) *syntax.Stmt {
		return &syntax.Stmt{Pos: at, Simple: &syntax.Simple{Head: head}}
	}
	if h.line.Deck == nil {
		body := &syntax.Block{Pos: at}
		for _, p := range slices.Backward(placements) {
			create := statement(syntax.SimpleHead{Phrase: &syntax.Phrase{
				Verb: syntax.Name{Pos: at, Text: "create"},
				Args: []syntax.Argument{{Value: p.Card}, {Preposition: syntax.Name{Pos: at, Text: "into"}, Value: zone}},
			}})
			body.Stmts = append(body.Stmts, &syntax.Stmt{Pos: at, Repeat: &syntax.Guarded{
				Value: syntax.Expr{Pos: at, Kind: syntax.IntLit, Int: int32(p.Count)},
				Body:  syntax.Block{Pos: at, Stmts: []*syntax.Stmt{create}},
			}})
		}
		// Phases before one other go in order of name, and the space puts this one first.
		term := syntax.Term{Name: syntax.Name{Pos: at, Text: " pile " + zone.Text}}
		phase := &syntax.Phase{Term: term, Before: &syntax.Name{Pos: at, Text: "game"}, Body: body}
		return []*syntax.Decl{{Pos: at, Phase: phase}}
	}
	var decls []*syntax.Decl
	name := *h.line.Deck
	if decks[name.Text] == nil {
		decks[name.Text] = &syntax.Deck{Term: syntax.Term{Name: name}, Body: syntax.Block{Pos: at}}
		decls = append(decls, &syntax.Decl{Pos: at, Deck: decks[name.Text]})
	}
	if body := &decks[name.Text].Body; placements != nil {
		body.Stmts = append(body.Stmts, statement(syntax.SimpleHead{Subject: zone, Operator: ":", Placements: placements}))
	}
	return decls
}
