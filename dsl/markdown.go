package dsl

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/doc"
	"github.com/fuda/fuda/dsl/internal/resolve"
)

// Markdown describes the game's vocabulary and cards under some of its variants. The error is an
// *Error or a *SettingError.
func (r *Ruleset) Markdown(variants ...string) (string, error) {
	selected, err := r.selectVariants(variants)
	if err != nil {
		return "", err
	}
	var errs diag.List
	checked := r.checked(selected, &errs)
	if checked == nil {
		return "", &Error{r.diagnostics(&errs)}
	}
	game := doc.Game{
		Program: checked,
		Terms:   resolve.Outline(r.checkerInput(selected)),
		Sources: map[string]string{},
		Cells:   map[diag.Pos]string{},
	}
	for _, file := range slices.Concat(r.library, r.files) {
		if table := r.tables[file.Name]; table != nil {
			maps.Copy(game.Cells, table.Abilities)
		} else {
			game.Sources[file.Name] = file.Text
		}
	}
	for _, v := range r.Variants() {
		game.Variants = append(game.Variants, doc.Variant{
			Name: v.Name, About: v.About, Requires: v.Requires, Excludes: v.Excludes, Applied: slices.Contains(selected, v.Name),
		})
	}
	return doc.Markdown(game), nil
}
