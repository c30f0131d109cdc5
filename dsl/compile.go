package dsl

import (
	"runtime"
	"slices"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lower"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

func (r *Ruleset) checkerInput(variants []string) resolve.Input {
	return resolve.Input{
		Library: r.libraryTrees, Files: r.trees, Variants: variants, Allowance: r.allowance,
		Reading: r.reading, Languages: libraryLanguageFiles(r.reading), Messages: libraryMessages,
	}
}

// checked is the typed tree of the game under one choice of variants. It is nil after errors.
func (r *Ruleset) checked(variants []string, errs *diag.List) *typed.Program {
	for _, mistake := range r.mistakes {
		errs.Add(mistake)
	}
	// Without a module or a file, most names in the game would be reported as unknown.
	if slices.ContainsFunc(r.mistakes, func(d diag.Diagnostic) bool { return d.Code == "unknown-module" || d.Code == syntax.Unreadable }) {
		return nil
	}
	r.checkHeaders(errs)
	r.reclaim()
	errs.FromFirstRelease = r.isFromFirstRelease
	memory, _ := r.revision.memory(variants)
	checked := types.Check(r.checkerInput(variants), errs, memory)
	if errs.Len() > 0 {
		return nil
	}
	prose.FillBraces(checked)
	return checked
}

func (r *Ruleset) isFromFirstRelease(file string) bool { return r.storedAs[file] == 1 }

// model is the checked game, lowered. It is nil after errors.
func (r *Ruleset) model(variants []string, errs *diag.List) *model.Program {
	tree := r.checked(variants, errs)
	if tree == nil {
		return nil
	}
	return lower.Lower(tree)
}

// reclaim frees the last model of a huge game before the next is built. Left alone, the collector
// would let the heap grow to twice the size that it had with that model.
func (r *Ruleset) reclaim() {
	if r.isHuge() && r.revision == nil {
		runtime.GC()
	}
}

// Compile compiles the game with some of its variants. The error is an *Error or a *SettingError.
func (r *Ruleset) Compile(variants ...string) (*Program, error) {
	selected, err := r.selectVariants(variants)
	if err != nil {
		return nil, err
	}
	code, err := (&builds{ruleset: r, variants: selected, fingerprint: sync.OnceValue(r.fingerprint)}).get(bytecode.Build{})
	if err != nil {
		return nil, err
	}
	return &Program{handle: bytecode.Wrap(code), ruleset: r, variants: selected}, nil
}

// Check returns the game's errors under the given variants. With none given, it checks the
// base game and then each variant. In a bundle of version 1, what that release let pass is a
// warning. The error is a *SettingError.
func (r *Ruleset) Check(variants ...string) ([]Diagnostic, error) {
	var errs diag.List
	err := r.checkEach(variants, &errs, func([]string, *typed.Program) {})
	return r.diagnostics(&errs), err
}

// checkEach builds one choice of variants at a time, so that memory does not grow with their number.
func (r *Ruleset) checkEach(variants []string, all *diag.List, use func([]string, *typed.Program)) error {
	choices := [][]string{variants}
	if len(variants) == 0 {
		choices = r.baseAndEachVariant()
	}
	for i, choice := range choices {
		selected, err := r.selectVariants(choice)
		if err != nil && i == 0 {
			return err
		} else if err != nil {
			continue // it excludes a variant that this bundle always has
		}
		var found diag.List
		if tree := r.checked(selected, &found); tree != nil {
			use(selected, tree) // first, so that the tree can be freed while code is generated
			checkLimits(tree, &found)
		}
		errs := found.Sorted()
		if i > 0 && len(r.always) > 0 && slices.ContainsFunc(errs, func(d diag.Diagnostic) bool { return d.Code == "conflict" }) {
			continue
		}
		for _, d := range errs {
			all.Add(d)
		}
	}
	return nil
}
