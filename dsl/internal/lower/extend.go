package lower

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/internal/bytecode"
)

// Extender lowers more steps of a scenario, for a game that has been lowered.
type Extender struct{ *tables }

// LowerExtensible is Lower, for a game that is to take more steps.
func LowerExtensible(tree *typed.Program) (*model.Program, Extender) {
	t := lowerGame(tree)
	return t.out, Extender{t}
}

// Extend lowers some steps as a scenario of their own. It is nil if they add more to the game than
// texts. The extender is then of no more use.
func (e Extender) Extend(steps []typed.Step) *model.Scenario {
	size := func() [4]int {
		return [4]int{len(e.out.Fields), len(e.out.Definitions), len(e.out.Abilities), len(e.forecasts.questions)}
	}
	before := size()
	for english, phrase := range e.tree.Phrases {
		e.out.Phrases.Note(english, phrase.Message, phrase.Terms...)
	}
	lowered := e.scenario(&typed.Scenario{Name: bytecode.BenchFile, Steps: steps})
	if size() != before {
		return nil
	}
	return lowered
}
