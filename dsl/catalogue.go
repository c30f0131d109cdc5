package dsl

import (
	"github.com/fuda/fuda/dsl/internal/doc"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/internal/catalogue"
)

// forPrinting lets the commands reach the cards as printed by no exported name.
type forPrinting = catalogue.Handle

func (r *Ruleset) readCatalogue(language string, variants []string) (*catalogue.Game, error) {
	tree, err := r.checkedIn(language, variants)
	if err != nil {
		return nil, err
	}
	return doc.Catalogue(tree, language, r.copies()), nil
}

// Rulebook is the game for its players, in Markdown: set-up, turn, rules, keywords and cards. The language
// is a code, such as "en". The error is an *Error or a *SettingError.
func (r *Ruleset) Rulebook(language string, variants ...string) (string, error) {
	tree, err := r.checkedIn(language, variants)
	if err != nil {
		return "", err
	}
	selected, _ := r.selectVariants(variants) // checkedIn has checked them
	return doc.Rulebook(tree, resolve.Outline(r.checkerInput(selected)), language, r.copies()), nil
}

func (r *Ruleset) copies() map[string]int {
	var tables []*table.Table
	for _, file := range r.files {
		if t := r.tables[file.Name]; t != nil {
			tables = append(tables, t)
		}
	}
	return table.Copies(tables)
}
