package resolve

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func identify(d *syntax.Decl) (Space, syntax.Name, []syntax.Alias) {
	term := func(space Space, t syntax.Term) (Space, syntax.Name, []syntax.Alias) {
		return space, t.Name, t.Aliases
	}
	switch {
	case d.Enum != nil:
		return term(Types, d.Enum.Term)
	case d.Kind != nil:
		return term(Types, d.Kind.Term)
	case d.Zone != nil:
		return Zones, d.Zone.Name, d.Zone.Aliases
	case d.Tag != nil:
		return term(Tags, d.Tag.Term)
	case d.Var != nil:
		return Values, d.Var.Name, d.Var.Aliases
	case d.Param != nil:
		return Values, d.Param.Field.Name, d.Param.Field.Aliases
	case d.Const != nil:
		return Values, d.Const.Name, nil
	case d.Def != nil:
		return Values, d.Def.Name, nil
	case d.DeckRule != nil:
		return Values, d.DeckRule.Name, nil
	case d.Strategy != nil:
		return Strategies, d.Strategy.Name, nil
	case d.Measure != nil:
		return Measures, d.Measure.Name, nil
	case d.Invariant != nil:
		return Invariants, d.Invariant.Name, nil
	case d.Effect != nil:
		return term(Verbs, d.Effect.Header.Term)
	case d.Event != nil:
		return term(Verbs, d.Event.Header.Term)
	case d.Action != nil:
		return term(Verbs, d.Action.Term)
	case d.Phase != nil:
		return term(Phases, d.Phase.Term)
	case d.Menu != nil:
		return term(Menus, d.Menu.Term)
	case d.Ability != nil:
		return term(Hooks, *d.Ability)
	case d.Trigger != nil:
		return term(Triggers, d.Trigger.Term)
	case d.Keyword != nil:
		return Stats, d.Keyword.Name, d.Keyword.Aliases
	case d.Card != nil:
		return Cards, syntax.Name(d.Card.Name), d.Card.Aliases
	case d.Deck != nil:
		return term(Decks, d.Deck.Term)
	case d.StateRule != nil:
		return Rules, d.StateRule.Name, nil
	case d.Always != nil:
		return Rules, d.Always.Name, nil
	case d.Replacements != nil:
		return Policies, d.Replacements.Pattern.Verb, nil
	case d.Position != nil:
		return Positions, d.Position.Name, nil
	case d.Scenario != nil:
		return Scenarios, syntax.Name(d.Scenario.Name), nil
	}
	return "", syntax.Name{Pos: d.Pos}, nil
}

// spaceOfKeyword is for `remove` and `rename`.
var spaceOfKeyword = map[string]Space{
	"enum": Types, "kind": Types, "stat": Stats, "keyword": Stats, "zone": Zones, "tag": Tags,
	"var": Values, "param": Values, "const": Values, "def": Values, "legaldeck": Values,
	"measure": Measures, "invariant": Invariants, "effect": Verbs, "event": Verbs, "action": Verbs,
	"strategy": Strategies, "phase": Phases, "step": Phases, "menu": Menus, "ability": Hooks, "trigger": Triggers,
	"card": Cards, "deck": Decks, "staterule": Rules, "always": Rules, "position": Positions, "scenario": Scenarios,
}

// SortOf names what a declaration declares, as finely as an override must keep it.
func SortOf(d *syntax.Decl) string {
	switch {
	case d.Enum != nil:
		return "enum"
	case d.Var != nil:
		return "var"
	case d.Param != nil:
		return "param"
	case d.Const != nil:
		return "const"
	case d.Def != nil:
		return "def"
	case d.DeckRule != nil:
		return "deck rule"
	case d.Effect != nil:
		return "effect"
	case d.Event != nil:
		return "event"
	case d.Action != nil:
		return "action"
	case d.Keyword != nil:
		return "keyword"
	}
	space, _, _ := identify(d)
	return string(space)
}

// Identify gives the sort and the name of a declaration. The sort is empty if it declares no name.
func Identify(decl *syntax.Decl) (sort string, name syntax.Name) {
	_, name, _ = identify(decl)
	switch {
	case decl.Always != nil:
		return "always", name
	case decl.StateRule != nil:
		return "state rule", name
	}
	return SortOf(decl), name
}

// Term is a named declaration as it stands after variants, overrides and renamings.
type Term struct {
	Name bc.Name
	Decl *syntax.Decl
	// Declared is the declaration before any override, which has the defaults of a verb's parameters.
	Declared *syntax.Decl
	// Written is the name in Decl, and where; after a renaming it differs from Name.
	Written syntax.Name
}

// Outline lists what the files of a game without errors can all name, in order of declaration.
func Outline(input Input) (terms []Term) {
	n := Resolve(input, &diag.List{}, nil)
	for _, e := range n.Entries {
		if n.User.Find(e.Name, e.Space) != e && n.User.Find(e.Display.Text, e.Space) != e {
			continue // private, removed or shadowed
		}
		terms = append(terms, Term{Name: e.Display, Decl: e.Decl, Declared: e.First().Decl, Written: e.At})
	}
	return terms
}
