package dsl

import (
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/codegen"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lower"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

// The workbench compiles a game again and again, each time with a last file that has one scenario: a
// `do` block for each command so far. So a ruleset keeps the stages of the last such compilation, and
// gives them only the blocks that are new. Where a stage says that a block needs more than the game
// was compiled for, all is compiled again, and those stages are kept instead. Any other build, such as the
// reference, starts from the syntax trees as usual.

// bench is what a ruleset keeps for that.
type bench struct {
	mutex sync.Mutex
	added []File   // the files before the scenario's
	base  *Ruleset // with those
	last  *stages  // of base with some scenario; or nil
}

type stages struct {
	base      *Ruleset
	variants  []string
	checker   types.Extender
	lowerer   lower.Extender
	generator *codegen.Extender
	first     *builds // whose words all later programs share

	text  string          // of the scenario
	steps []bytecode.Step // in it
}

// withScenario is With for the workbench's files, or nil for any others.
func (r *Ruleset) withScenario(files []File) *Ruleset {
	if len(files) == 0 || files[len(files)-1].Name != bytecode.BenchFile || r.bench == nil {
		return nil
	}
	var errs diag.List
	added, file := files[:len(files)-1], files[len(files)-1]
	tree, base := syntax.Parse(file.Name, file.Text, &errs), r.withAdded(added)
	more := *base
	more.files, more.trees = append(slices.Clip(base.files), file), append(slices.Clip(base.trees), tree)
	if _, err := pastLimit(more.files); err != nil || errs.Len() > 0 || len(base.mistakes) > 0 || !onlyDoes(tree) {
		return nil
	}
	more.forEditors, more.forPrinting = more.checkerInputs, more.readCatalogue
	more.bench, more.extended = nil, extended{r.bench, base}
	return &more
}

// extended says where a ruleset from withScenario has come from.
type extended struct {
	bench *bench
	base  *Ruleset
}

func onlyDoes(tree *syntax.File) bool {
	if len(tree.Decls) != 1 || tree.Variants != nil || tree.Decls[0].Scenario == nil {
		return false
	}
	return !slices.ContainsFunc(tree.Decls[0].Scenario.Steps.List, func(s *syntax.Step) bool { return s.Do == nil })
}

func (r *Ruleset) withAdded(added []File) *Ruleset {
	if len(added) == 0 {
		return r
	}
	b := r.bench
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !slices.Equal(b.added, added) {
		b.added, b.base = slices.Clone(added), r.with(nil, added)
	}
	return b.base
}

// compile returns nil for a game with errors, which the usual way then reports.
func (b *bench) compile(all *builds) *bytecode.Program {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	r := all.ruleset
	file, decl := r.files[len(r.files)-1], r.trees[len(r.trees)-1].Decls[0]
	if last := b.last; last != nil && last.base == r.extended.base && slices.Equal(last.variants, all.variants) {
		if scenario := last.checker.Extend(decl); scenario != nil {
			b.last = nil // unless it is still of use
			if code := last.extend(file.Text, decl.Scenario.Steps.List, scenario.Steps); code != nil {
				b.last, all.sameWords = last, last.first
				return code
			}
		}
	}
	next := &stages{base: r.extended.base, variants: all.variants, first: all, text: file.Text}
	code := next.start(r)
	if code != nil {
		b.last = next
	}
	return code
}

func (s *stages) start(r *Ruleset) (code *bytecode.Program) {
	errs := &diag.List{FromFirstRelease: r.isFromFirstRelease}
	r.checkHeaders(errs)
	tree, checker := types.CheckExtensible(r.checkerInput(s.variants), errs)
	if errs.Len() > 0 {
		return nil
	}
	prose.FillBraces(tree)
	model, lowerer := lower.LowerExtensible(tree)
	if code, s.generator = codegen.GenerateExtensible(model, errs); code != nil {
		s.checker, s.lowerer, s.steps = checker, lowerer, code.Scenarios[len(code.Scenarios)-1].Steps
	}
	return code
}

func (s *stages) extend(text string, written []*syntax.Step, checked []typed.Step) *bytecode.Program {
	common, same := 0, 0
	for common < min(len(text), len(s.text)) && text[common] == s.text[common] {
		common++
	}
	for same < min(len(s.steps), len(written)) && endOfStep(text, written, same) <= common {
		same++
	}
	lowered := s.lowerer.Extend(checked[same:])
	if lowered == nil {
		return nil
	}
	code := s.generator.Extend(lowered)
	if code != nil {
		s.text, s.steps = text, slices.Concat(s.steps[:same], lowered.Steps)
		code.Scenarios[len(code.Scenarios)-1].Steps = s.steps
	}
	return code
}

// endOfStep is where the next step starts, or else the brace that ends the scenario.
func endOfStep(text string, steps []*syntax.Step, i int) int {
	if i+1 < len(steps) {
		return steps[i+1].Pos.Offset
	}
	return strings.LastIndexByte(text, '}')
}
