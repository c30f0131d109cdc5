package doc

import (
	"regexp"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var sections = []struct {
	heading string
	has     func(*syntax.Decl) bool
}{
	{"Zones", func(d *syntax.Decl) bool { return d.Zone != nil }},
	{"Keywords", func(d *syntax.Decl) bool { return d.Keyword != nil }},
	{"Tags", func(d *syntax.Decl) bool { return d.Tag != nil }},
	{"Sorts of ability", func(d *syntax.Decl) bool { return d.Ability != nil || d.Trigger != nil }},
	{"Events", func(d *syntax.Decl) bool { return d.Event != nil }},
	{"Effects", func(d *syntax.Decl) bool { return d.Effect != nil }},
	{"Actions", func(d *syntax.Decl) bool { return d.Action != nil }},
	{"Phases", func(d *syntax.Decl) bool { return d.Phase != nil }},
	{"Parameters", func(d *syntax.Decl) bool { return d.Param != nil }},
	{"Values and adjectives", func(d *syntax.Decl) bool { return d.Var != nil || d.Const != nil || d.Def != nil }},
	{"Strategies", func(d *syntax.Decl) bool { return d.Strategy != nil }},
	{"Measures", func(d *syntax.Decl) bool { return d.Measure != nil }},
}

func (p *page) vocabulary() {
	for _, section := range sections {
		var own, library [][]string
		for _, term := range p.Terms {
			if !section.has(term.Decl) {
				continue
			}
			from := module(term.Declared.Pos.Filename)
			row := []string{code(p.written(term)), aliases(term.Name), cited(term), plain(from)}
			if from == "" {
				own = append(own, row)
			} else {
				library = append(library, row)
			}
		}
		p.table("## "+section.heading, []string{"Written", "Also", "Rules", "Library"}, append(own, library...))
	}
}

// written is a declaration from its name to its body, under the name that the game gives it.
func (p *page) written(term resolve.Term) string {
	at := term.Written
	switch first := term.Declared; {
	case first.Event != nil:
		at = first.Event.Header.Term.Name
	case first.Effect != nil:
		at = first.Effect.Header.Term.Name
	}
	head := p.excerpts[at.Pos.Filename].Head(at.Pos)
	if term.Decl.Def != nil || term.Decl.Measure != nil {
		head, _, _ = strings.Cut(head, " = ")
	}
	head = akas.ReplaceAllString(head, "") // they have a column of their own
	if at.Text != term.Name.Text {
		head = strings.Replace(head, at.Text, term.Name.Text, 1)
	}
	return head
}

var akas = regexp.MustCompile(` aka (\S+ )??"(\\.|[^"\\])*"`)

func cited(term resolve.Term) string {
	var numbers []string
	for _, rule := range term.Decl.Rules {
		numbers = append(numbers, plain(rule.Number.Text))
	}
	return strings.Join(numbers, ", ")
}

func (p *page) kinds() {
	var kinds, stats, enums [][]string
	card := p.Program.Core.Card
	for _, kind := range p.Program.Kinds {
		if kind.Mask.Within(card.Mask) && !kind.Implied {
			var parents []string
			for i := 0; kind != card && i < len(kind.Parents); i++ {
				parents = append(parents, kind.Parents[i].Name.Text)
			}
			parent := strings.Join(parents, " ")
			kinds = append(kinds, []string{code(kind.Name.Text), aliases(kind.Name), code(parent)})
		}
	}
	for _, field := range p.Program.Fields {
		holder := "player"
		if field.Holder == typed.OfObject {
			holder = p.kindNames(field.Kinds)
		}
		isShown := field.Holder == typed.OfPlayer || field.Kinds.Meets(card.Mask)
		if !isShown || field.Hidden || field.Sort == typed.Keyword || field.Sort == typed.KeywordParam {
			continue
		}
		sort := "variable"
		if field.Printed() {
			sort = "printed"
		}
		stats = append(stats, []string{code(field.Name.Text), aliases(field.Name), code(holder), code(p.typeName(field.Type)), sort})
	}
	for _, enum := range p.Program.Enums {
		var values []string
		for _, value := range enum.Values {
			if others := aliases(value.Name); others != "" {
				values = append(values, code(value.Name.Text)+" ("+others+")")
			} else {
				values = append(values, code(value.Name.Text))
			}
		}
		enums = append(enums, []string{code(enum.Name), strings.Join(values, ", ")})
	}
	p.table("## Kinds", []string{"Kind", "Also", "Is a"}, kinds)
	p.table("## Stats", []string{"Stat", "Also", "Of", "Type", "Sort"}, stats)
	p.table("## Enums", []string{"Enum", "Values"}, enums)
}

// kindNames names the widest kinds that make up a mask.
func (p *page) kindNames(mask bc.Bits) string {
	var names []string
	for _, kind := range p.Program.Kinds {
		if kind.Widest(mask) {
			names = append(names, kind.Name.Text)
		}
	}
	return strings.Join(names, " | ")
}

var baseNames = map[bc.Base]string{
	bc.Int: "int", bc.Bool: "bool", bc.Player: "player", bc.Zone: "zone", bc.Phase: "phase",
	bc.Definition: "definition", bc.Ability: "ability", bc.Text: "text",
}

var shapeNames = map[bc.Shape]string{bc.Set: "set of ", bc.List: "list of ", bc.Range: "range of "}

func (p *page) typeName(t typed.Type) string {
	switch t.Base {
	case bc.Object:
		return shapeNames[t.Shape] + p.kindNames(t.Kinds)
	case bc.Enum:
		return shapeNames[t.Shape] + t.Enum.Name
	}
	return shapeNames[t.Shape] + baseNames[t.Base]
}
