package doc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// cards gives a table for each kind, and under it the made texts and the source of the cards that have abilities.
func (p *page) cards() {
	byKind := map[*typed.Kind][]*typed.Card{}
	for _, card := range p.Program.Cards {
		if !card.Private {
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
	fields := slices.DeleteFunc(slices.Clone(p.Program.Fields), func(f *typed.Field) bool { return !f.Printed() || f.Sort == typed.KeywordParam })
	isMark := func(f *typed.Field) bool { return f.Sort == typed.Keyword || f.Type.Is(bc.Bool) }
	stats := slices.DeleteFunc(slices.Clone(fields), isMark)
	columns := []string{"Card", "Also"}
	for _, stat := range stats {
		columns = append(columns, plain(stat.Name.Text))
	}
	columns = append(columns, "Keywords and tags")
	writer := prose.New(p.Program, bc.English)
	for _, kind := range p.Program.Kinds {
		var rows [][]string
		var sources, texts []string
		for _, card := range byKind[kind] {
			row := []string{plain(card.Name.Text), aliases(card.Name)}
			var marks []string
			for _, field := range fields {
				if setting := card.Printed(field); isMark(field) && isSet(setting) {
					marks = append(marks, mark(setting))
				}
			}
			for _, stat := range stats {
				row = append(row, plain(printed(card, stat)))
			}
			if text := madeText(writer, card, marks); text != "" {
				texts = append(texts, "- **"+plain(card.Name.Text)+"**: "+plain(text)+"\n")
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
			if texts != nil {
				p.out.WriteString("\n" + strings.Join(texts, ""))
			}
			p.listing(slices.Compact(sources)) // generated cards share one
		}
	}
}

// madeText is "" for a card with its own text, and if it would only repeat the column of keywords.
func madeText(writer *prose.Writer, card *typed.Card, marks []string) string {
	if writer.Author(card) != "" {
		return ""
	}
	made := strings.Join(writer.Rules(card), " / ")
	if strings.EqualFold(made, bc.Spaced(strings.Join(marks, ", "))) {
		return ""
	}
	return made
}

// isSet reports whether a card has a keyword, a tag or a yes-or-no stat.
func isSet(s *typed.Setting) bool {
	return s != nil && (len(s.Values) == 0 || len(s.Field.Params) > 0 || written(s.Values[0]) != "false")
}

func mark(s *typed.Setting) string {
	if len(s.Field.Params) == 0 {
		return s.Field.Name.Text
	}
	var arguments []string
	for _, value := range s.Values {
		arguments = append(arguments, written(value))
	}
	return s.Field.Name.Text + "(" + strings.Join(arguments, ", ") + ")"
}

// printed words a card's stat, or is "" if its kind has no such stat.
func printed(card *typed.Card, stat *typed.Field) string {
	if setting := card.Printed(stat); setting != nil {
		return written(setting.Values[0])
	}
	if stat.Type.Is(bc.Int) && stat.Kinds.Has(card.Kind.ID) {
		return "0"
	}
	return ""
}

func written(e typed.Expr) string {
	if fixed, ok := e.(*typed.Const); ok {
		return worded(fixed.Type(), fixed.Value)
	}
	return "varies" // with the game's parameters
}

func worded(t typed.Type, value typed.Value) string {
	var members []string
	switch value := value.(type) {
	case typed.Int, typed.Bool, typed.Text:
		return fmt.Sprint(value)
	case *typed.EnumValue:
		return value.Name.Text
	case *typed.Card:
		return value.Name.Text
	case *typed.Phase:
		return value.Name.Text
	case typed.Range:
		return fmt.Sprint(value.Low, "..", value.High)
	case typed.List:
		for _, item := range value {
			members = append(members, worded(t, item))
		}
	case typed.Set:
		for n := range bc.Bits(value).All() {
			if t.Enum != nil {
				members = append(members, t.Enum.Values[n-1].Name.Text)
			} else {
				members = append(members, fmt.Sprint(n))
			}
		}
	}
	return strings.Join(members, ", ")
}
