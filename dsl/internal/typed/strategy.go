package typed

import bc "github.com/fuda/fuda/internal/bytecode"

// Strategy is a bot that the sources declare.
type Strategy struct {
	Name, Fallback string
	Preferences    []Preference
}

// Preference is a line of a strategy. Its defs take the seat and an option's value.
type Preference struct {
	bc.Preference
	TestDef, RankDef *Func // the second may be nil
}

// StrategyDefs lists the defs of all preferences.
func (p *Program) StrategyDefs() (defs []*Func) {
	for _, strategy := range p.Strategies {
		for _, preference := range strategy.Preferences {
			defs = append(defs, preference.TestDef)
			if preference.RankDef != nil {
				defs = append(defs, preference.RankDef)
			}
		}
	}
	return defs
}
