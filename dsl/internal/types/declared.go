package types

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// selfStarting are the spaces whose declarations are used by being there.
var selfStarting = []resolve.Space{resolve.Decks, resolve.Rules, resolve.Measures, resolve.Strategies, resolve.Invariants, resolve.Policies}

// listDeclared tells lint about the user's declarations: which are used, and what they hide or replace.
func listDeclared(p *typed.Program, names *resolve.Names) {
	p.Rebound = map[string]bool{}
	for _, e := range names.Entries {
		if e.Removed {
			continue
		}
		for at := e; at.Original != nil && !at.Scope.IsLibrary; at = at.Original {
			p.Overrides = append(p.Overrides, &typed.Override{Name: e.Name, Decl: at.Decl.Whole(), Original: at.Original.Decl.Whole()})
		}
		if e.Decl.Private {
			p.Rebound[e.Name] = true
		}
		if e.Home.IsLibrary || e.Space == resolve.Cards || e.Space == resolve.Scenarios {
			continue
		}
		d := &typed.Declared{Pos: e.At.Pos, Sort: string(e.Space), Name: e.Name, Space: string(e.Space)}
		if !e.IsMember() {
			d.Sort = resolve.SortOf(e.Decl)
		}
		startsItself := e.Decl.Action != nil || e.Decl.DeckRule != nil || slices.Contains(selfStarting, e.Space)
		d.Used = e.Used || startsItself || strings.HasPrefix(e.Name, "_")
		if hidden := e.Home.Parent.Find(e.Name, e.Space); hidden != nil && hidden != e && !e.Joins {
			p.Rebound[e.Name] = true
			if hidden.Used || e.Space == resolve.Policies {
				d.Shadows = new(hidden.At.Pos)
			}
		}
		p.Declared = append(p.Declared, d)
	}
}
