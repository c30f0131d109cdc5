package dsl

import (
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/source"
)

// Lint is Check, and if that finds nothing, warns of what is legal but probably wrong.
// [LintDoc] explains a warning's code.
func (r *Ruleset) Lint(variants ...string) ([]Diagnostic, error) {
	var found diag.List
	r = r.readIn(r.Languages()...)
	linter := sync.OnceValue(func() *lint.Linter { return lint.New(r.lintSource()) })
	err := r.checkEach(variants, &found, func(p *typed.Program) {
		if found.Len() == 0 {
			linter().Report(p)
		}
	})
	if err == nil && found.Len() == 0 {
		if len(variants) > 0 {
			_ = r.checkEach(nil, &diag.List{}, linter().Consider) // the base game's variants always resolve
		}
		linter().Finish(&found)
	}
	return r.diagnostics(&found), err
}

func (r *Ruleset) lintSource() *lint.Source {
	files := make([]lint.File, len(r.files))
	for i, file := range r.files {
		files[i] = lint.File{Tree: r.trees[i], Text: file.Text, IsTable: source.IsTable(file.Name)}
	}
	source := lint.NewSource(files)
	source.Messages = libraryMessages
	return source
}

// LintDoc describes the check that gives warnings with a code, or is "" if none does.
func LintDoc(code string) string {
	for _, check := range lint.Checks {
		if check.Code == code {
			return check.Doc
		}
	}
	return ""
}
