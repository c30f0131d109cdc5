package codegen

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Extender compiles more steps of a scenario into a game that has been compiled. It only appends to
// the program's code, memory and tables, so the programs that it has given stay as they are.
type Extender struct{ *generator }

// GenerateExtensible is Generate, for a program that is to take more steps. Both are nil after errors.
func GenerateExtensible(program *model.Program, errs *diag.List) (*bc.Program, *Extender) {
	g := translate(program, bc.Build{}, errs)
	if g == nil {
		return nil, nil
	}
	if g.link(); errs.Len() > 0 {
		return nil, nil
	}
	e := &Extender{g}
	return e.program(), e
}

func (e *Extender) program() *bc.Program {
	program := *e.out
	program.Texts, program.Phrases, program.Scenarios = e.model.Texts, maps.Clone(e.model.Phrases), slices.Clone(e.out.Scenarios)
	return &program
}

// Extend compiles a scenario's steps, and returns a program with their code. It is nil if they need
// something that the rest of the game would have had to be compiled for, such as a card that nothing
// named or a new mask. The extender is then of no more use.
func (e *Extender) Extend(s *model.Scenario) *bc.Program {
	if !e.live.Admit(s.Funcs) {
		return nil
	}
	upkeep := func() [3]int { return [3]int{len(e.masks), len(e.unions), int(e.out.ResolveUrgent)} }
	before := upkeep()
	e.compileScenario(s)
	if upkeep() != before {
		return nil
	}
	if e.placeRegisters(); e.errs.Len() > 0 {
		return nil
	}
	if e.link(); e.errs.Len() > 0 {
		return nil
	}
	return e.program()
}
