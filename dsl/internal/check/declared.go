package check

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
)

// listDeclared tells lint about the user's declarations: which are used, and what they hide or replace.
func (c *checker) listDeclared() {
	c.program.Core.Text, c.program.Rebound = c.prelude.find("text", nsStat).field, map[string]bool{}
	selfStarting := []namespace{nsDeck, nsRule, nsMeasure, nsInvariant, nsPolicy, nsEnumValue}
	for _, e := range c.entries {
		if e.removed {
			continue
		}
		for at := e; at.original != nil && !at.scope.library; at = at.original {
			c.program.Overrides = append(c.program.Overrides, &model.Override{Name: e.name, Decl: at.decl, Original: at.original.decl})
		}
		if e.decl.Private {
			c.program.Rebound[e.name] = true
		}
		if e.home.library || e.space == nsCard || e.space == nsScenario {
			continue
		}
		d := &model.Declared{Pos: e.at.Pos, Sort: string(e.space), Name: e.name, Space: string(e.space)}
		if e.space != nsStat && e.space != nsPlayerStat && e.space != nsEnumValue || e.decl.Keyword != nil {
			d.Sort = sortOf(e.decl)
		}
		d.Used = e.used || e.decl.Action != nil || e.decl.DeckRule != nil || slices.Contains(selfStarting, e.space) || strings.HasPrefix(e.name, "_")
		if hidden := e.home.parent.find(e.name, e.space); hidden != nil && hidden != e {
			c.program.Rebound[e.name] = true
			if e.space != nsEnumValue && (hidden.used || e.space == nsPolicy) {
				d.Shadows = &hidden.at.Pos
			}
		}
		c.program.Declared = append(c.program.Declared, d)
	}
}
