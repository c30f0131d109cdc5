package lint

import (
	"github.com/fuda/fuda/dsl/internal/typed"
)

var uncheckedState = Check{
	Code: "unchecked-state",
	Doc: `State rules in a game that never says 'check_state'. They apply there and nowhere else, so a rule such as
"you lose at 0 life" never does.

One 'check_state' that the game can reach, in its own files or in a module that it uses, is enough.`,
	Run: func(p *Pass) {
		for _, rule := range p.uncheckedRules() {
			p.Warnf(rule.Pos, "this state rule never applies, because the game never says 'check_state'; "+
				"say it wherever the rules look at the state")
		}
	},
}

func (g *game) uncheckedRules() (rules []*typed.Rule) {
	for _, rule := range g.Rules {
		if rule.Test != nil && !g.Flow.checksState() {
			rules = append(rules, rule)
		}
	}
	return rules
}
