package check

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Term is a named declaration as it stands after variants, overrides and renamings.
type Term struct {
	Name bc.Name
	Decl *syntax.Decl
	// Declared is the declaration before any override, which has the defaults of a verb's parameters.
	Declared *syntax.Decl
	// Written is the name in Decl, and where; after a renaming it differs from Name.
	Written syntax.Name
}

// Outline lists what the files of a game without errors can all name, in order of declaration.
func Outline(input Input) (terms []Term) {
	c := &checker{
		program: &model.Program{}, errs: &diag.List{}, input: input,
		spoilt: map[string]bool{}, rules: map[string]bool{}, variants: map[string]bool{},
	}
	c.collect()
	for _, e := range c.entries {
		if c.user.find(e.name, e.space) != e && c.user.find(e.display.Text, e.space) != e {
			continue // private, removed or shadowed
		}
		first := e
		for first.original != nil {
			first = first.original
		}
		terms = append(terms, Term{Name: e.display, Decl: e.decl, Declared: first.decl, Written: e.at})
	}
	return terms
}
