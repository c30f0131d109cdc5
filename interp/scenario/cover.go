package scenario

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Gap is a rule, a card or an ability that no passing scenario runs.
type Gap struct {
	Sort string `json:"sort"` // "rule", "card" or "ability"
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// Cover is Run, and also lists what the passing scenarios leave out. A rule counts as run when
// it is cited; an ability when it has had its effect; and a card when one of its abilities
// has, or if it has none, when it takes part in an event other than a plain move. Cards that
// one declaration generates count as one, and private cards and the library do not count.
func Cover(ruleset *dsl.Ruleset, variants []string, filter func(string) bool) ([]Result, []Gap, error) {
	c := newCoverage()
	results, err := c.run(ruleset, variants, filter)
	gaps := []Gap{}
	for site, gap := range c.expected {
		if !c.reached[site] {
			gaps = append(gaps, gap)
		}
	}
	slices.SortFunc(gaps, func(a, b Gap) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Sort, b.Sort), cmp.Compare(a.Name, b.Name))
	})
	return results, gaps, err
}

// coverage goes by place in the source, which is the same under every variant.
type coverage struct {
	expected map[bytecode.Site]Gap
	reached  map[bytecode.Site]bool
}

func newCoverage() *coverage {
	return &coverage{expected: map[bytecode.Site]Gap{}, reached: map[bytecode.Site]bool{}}
}

func (c *coverage) expect(code *bytecode.Program) {
	add := func(sort, name string, site bytecode.Site) {
		if _, known := c.expected[site]; !known && site.Line != 0 && !bytecode.InLibrary(site.File) {
			c.expected[site] = Gap{sort, name, site.File, site.Line}
		}
	}
	for _, rule := range code.Rules {
		add("rule", rule.Number, rule.Site)
	}
	owners := map[int32]*bytecode.DefinitionInfo{}
	for i := range code.Definitions {
		card := &code.Definitions[i]
		if !card.IsCard {
			continue
		}
		if !card.Private {
			add("card", card.Name.Text, card.Site)
		}
		for _, id := range card.Abilities {
			owners[id] = card
		}
	}
	for id, ability := range code.Abilities {
		if ability.Role == bytecode.RoleEnd {
			continue // it is part of its effect
		}
		if owner := owners[int32(id)]; owner == nil {
			add("ability", ability.Label, ability.Site)
		} else if !owner.Private {
			add("ability", owner.Name.Text+" ("+ability.Label+")", ability.Site)
		}
	}
}

func (c *coverage) note(s *bytecode.Scenario, m *vm.Machine) {
	code := m.Program
	for _, rule := range code.Rules {
		c.reached[rule.Site] = c.reached[rule.Site] || slices.Contains(s.Cites, rule.Number)
	}
	for id, ran := range m.Ran {
		c.reached[code.Abilities[id].Site] = c.reached[code.Abilities[id].Site] || ran
	}
	for _, card := range code.Definitions {
		if card.IsCard && slices.ContainsFunc(card.Abilities, func(id int32) bool { return m.Ran[id] }) {
			c.reached[card.Site] = true
		}
	}
	if m.Trace == nil {
		return // the set-up ended in an error, as expected
	}
	for _, entry := range m.Trace.Entries {
		if entry.Kind != trace.Happened || entry.Info.Brief {
			continue
		}
		for _, value := range slices.Concat(entry.Args, entry.Parts) {
			for _, sight := range value.Sights {
				if card := &code.Definitions[sight.Definition]; card.IsCard && len(card.Abilities) == 0 {
					c.reached[card.Site] = true
				}
			}
		}
	}
}
