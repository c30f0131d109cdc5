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
	err := r.lint(variants, &found)
	return r.diagnostics(&found), err
}

func (r *Ruleset) lint(variants []string, found *diag.List) error {
	r = r.readIn(r.Languages()...)
	linter := sync.OnceValue(func() *lint.Linter { return lint.New(r.lintSource()) })
	err := r.checkEach(variants, found, func(selected []string, p *typed.Program) {
		if _, memory := r.revision.memory(selected); found.Len() == 0 {
			linter().Report(p, memory)
		}
	})
	if err == nil && found.Len() == 0 {
		if len(variants) > 0 { // the base game's variants always resolve
			_ = r.checkEach(nil, &diag.List{}, func(_ []string, p *typed.Program) { linter().Consider(p) })
		}
		linter().Finish(found)
	}
	return err
}

func (r *Ruleset) lintSource() *lint.Source {
	files := make([]lint.File, len(r.files))
	for i, file := range r.files {
		files[i] = lint.File{Tree: r.trees[i], Written: file.Text, IsTable: source.IsTable(file.Name)}
		if r.revision != nil {
			files[i].Text = r.revision.files[file.Name].Archive()
		}
	}
	source := lint.NewSource(files)
	source.Messages = libraryMessages
	if r.revision != nil {
		source.Real = r.revision.real
	}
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
