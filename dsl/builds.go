package dsl

import (
	"cmp"
	"sync"

	"github.com/fuda/fuda/dsl/internal/codegen"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/internal/bytecode"
)

// builds are the ways in which one game has been compiled: as usual, with more room, and as the
// reference. Each starts again from the syntax trees, since a large game's model is not worth keeping.
type builds struct {
	ruleset     *Ruleset
	variants    []string
	fingerprint func() string
	sameWords   *builds // of a game that differs only in a scenario; or nil

	mutex     sync.Mutex
	built     map[bytecode.Build]*bytecode.Program
	languages map[string]*bytecode.Language
	texts     sync.Map // of *texts, by language
}

func (b *builds) get(build bytecode.Build) (*bytecode.Program, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if code := b.built[build]; code != nil {
		return code, nil
	}
	var errs diag.List
	var code *bytecode.Program
	if bench := b.ruleset.extended.bench; bench != nil && build == (bytecode.Build{}) {
		code = bench.compile(b)
	}
	if code == nil {
		if checked := b.ruleset.model(b.variants, &errs); checked != nil {
			code = codegen.Generate(checked, build, &errs)
		}
	}
	if code == nil {
		return nil, &Error{b.ruleset.diagnostics(&errs)}
	}
	code.Fingerprint, code.Rebuild, code.Language = b.fingerprint, b.get, b.language
	code.Prose = cmp.Or(b.sameWords, b).prose
	if b.built == nil {
		b.built = map[bytecode.Build]*bytecode.Program{}
	}
	b.built[build] = code
	return code, nil
}
