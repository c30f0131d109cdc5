package doc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// cards gives a table for each kind, and under it the source of the cards that have abilities.
func (p *page) cards() {
	byKind := map[*model.Kind][]*model.Definition{}
	for _, card := range p.Program.Definitions[1:] {
		if !card.Private && card.Kind.Mask&^p.Program.Core.CardKinds == 0 {
			byKind[card.Kind] = append(byKind[card.Kind], card)
		}
	}
	if len(byKind) > 0 {
		p.out.WriteString("\n## Cards\n")
	}
	starts := map[syntax.Pos]syntax.Pos{} // of declarations, by the place of the card's name
	for _, term := range p.Terms {
		starts[term.Written.Pos], starts[term.Decl.Pos] = term.Decl.Pos, term.Decl.Pos
	}
	amounts := p.amounts()
	fields := slices.DeleteFunc(slices.Clone(p.Program.Fields), func(f *model.Field) bool { return !f.Printed || amounts[f] })
	isMark := func(f *model.Field) bool { return f.Keyword || f.Type.Is(bc.Bool) }
	stats := slices.DeleteFunc(slices.Clone(fields), isMark)
	columns := []string{"Card", "Also"}
	for _, stat := range stats {
		columns = append(columns, plain(stat.Name.Text))
	}
	columns = append(columns, "Keywords and tags")
	for _, kind := range p.Program.Kinds {
		var rows [][]string
		var sources []string
		for _, card := range byKind[kind] {
			row := []string{plain(card.Name.Text), aliases(card.Name)}
			for _, stat := range stats {
				row = append(row, plain(p.printed(card, stat)))
			}
			var marks []string
			for _, field := range fields {
				if isMark(field) && p.printed(card, field) == "true" {
					marks = append(marks, p.mark(card, field))
				}
			}
			rows = append(rows, append(row, plain(strings.Join(marks, ", "))))
			if cell, ok := p.Cells[card.Pos]; ok && len(card.Abilities) > 0 {
				sources = append(sources, fmt.Sprintf("card %s: %s {\n  %s\n}", bc.Quote(card.Name.Text), kind.Name.Text, strings.ReplaceAll(cell, "\n", "\n  ")))
			} else if start, ok := starts[card.Pos]; ok && len(card.Abilities) > 0 && p.excerpts[start.Filename] != nil {
				sources = append(sources, p.excerpts[start.Filename].Whole(start))
			}
		}
		if len(rows) > 0 {
			p.table("### "+plain(kind.Name.Text), columns, rows)
			p.listing(slices.Compact(sources)) // generated cards share one
		}
	}
}

func (p *page) mark(card *model.Definition, field *model.Field) string {
	var arguments []string
	for _, amount := range field.Amounts {
		arguments = append(arguments, p.printed(card, amount))
	}
	if len(arguments) == 0 {
		return field.Name.Text
	}
	return field.Name.Text + "(" + strings.Join(arguments, ", ") + ")"
}

// printed words a card's stat, or is "" if its kind has no such stat.
func (p *page) printed(card *model.Definition, field *model.Field) string {
	words, given := card.Printed[field]
	if !given && field.Kinds&(1<<card.Kind.ID) == 0 {
		return ""
	} else if !given {
		words = field.Default
	}
	if len(words) == 0 {
		words = []int64{0}
	}
	switch field.Type.Shape {
	case bc.List:
		words = words[1:min(1+int(words[0]), len(words))]
	case bc.Set:
		bits := uint64(words[0])
		words = nil
		for member := range int64(bc.MaxSmallSet + 1) {
			if bits>>member&1 != 0 {
				words = append(words, member)
			}
		}
	}
	var values []string
	for _, word := range words {
		values = append(values, p.value(field.Type, word))
	}
	return strings.Join(values, ", ")
}

func (p *page) value(t model.Type, word int64) string {
	switch {
	case t.Base == bc.Int:
		return fmt.Sprint(word)
	case t.Base == bc.Bool:
		return fmt.Sprint(word != 0)
	case word == 0:
		return ""
	case t.Base == bc.Enum:
		return p.Program.Enums[t.Enum].Values[word-1].Text
	case t.Base == bc.Text:
		return p.Program.Texts[word]
	case t.Base == bc.Definition:
		return p.Program.Definitions[word].Name.Text
	case t.Base == bc.Phase:
		return p.Program.Phases[word].Name.Text
	}
	return fmt.Sprint(word)
}
