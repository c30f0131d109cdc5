package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// play is an action that runs an ability of the card that it is taken with.
type play struct {
	action *typed.Func
	param  int
	// conditions are the action's costs and the parts of its requirements that are about that card, or a later choice.
	conditions []typed.Node
}

// plays says how each sort of ability comes to run.
type plays struct {
	actions   map[*typed.Hook][]play
	otherwise map[*typed.Hook]approx.Set // the kinds for which something else runs it
	printed   map[*typed.Hook]approx.Set // the kinds of which some card has its own
	created   map[*typed.Card]bool

	// given has all that each parameter is ever given, and named what each `let` names.
	given map[*typed.Local][]typed.Expr
	named map[*typed.Local]typed.Expr
	uses  map[use]bool
}

// use is a parameter whose card has its ability of one sort run.
type use struct {
	param *typed.Local
	hook  *typed.Hook
}

func findPlays(p *Pass) *plays {
	ps := &plays{
		actions: map[*typed.Hook][]play{}, otherwise: map[*typed.Hook]approx.Set{}, printed: map[*typed.Hook]approx.Set{},
		created: map[*typed.Card]bool{}, given: map[*typed.Local][]typed.Expr{},
		named: map[*typed.Local]typed.Expr{}, uses: map[use]bool{},
	}
	var runs []*typed.AbilityOf
	for _, r := range p.Routines {
		if r.Live {
			ps.noteNames(r)
			runs = append(runs, ps.abilitiesRun(r)...)
		}
	}
	for _, run := range runs {
		ps.follow(run.Of, run.Hook)
	}
	for _, action := range p.Verbs {
		for i, param := range action.Params {
			for _, hook := range p.Hooks {
				if param.Options != nil && ps.uses[use{param.Local, hook}] {
					ps.actions[hook] = append(ps.actions[hook], play{action, i, conditionsFrom(action, i)})
				}
			}
		}
	}
	return ps
}

func (ps *plays) noteNames(r *code.Routine) {
	if a := r.Ability; a != nil && a.Hook != nil && a.Card != nil {
		ps.printed[a.Hook] = ps.printed[a.Hook].Union(approx.Only(a.Card.Kind.ID))
	}
	for i := 0; r.Func != nil && i < len(r.Func.Params); i++ {
		param := r.Func.Params[i].Local
		ps.given[param] = slices.Clip(ps.given[param]) // it is a parameter, even if it is given nothing
	}
	for _, n := range r.Steps {
		switch n := n.(type) {
		case *typed.Let:
			if !n.Local.Mutable && n.Local.Type.Is(bc.Object) {
				ps.named[n.Local] = n.Value
			}
		case *typed.Do:
			for _, arg := range n.Args {
				switch param := n.Verb.Params[arg.Param]; {
				case param.Type.Base != bc.Object || param.Selector:
				case n.Expansion != nil:
					ps.named[n.Expansion.Params[arg.Param]] = arg.Value
				default:
					ps.given[param.Local] = append(ps.given[param.Local], arg.Value)
				}
			}
		}
	}
}

// abilitiesRun leaves out those that are only tested. It also notes the cards that the code names.
func (ps *plays) abilitiesRun(r *code.Routine) (runs []*typed.AbilityOf) {
	if r.Holds&code.References == 0 {
		return nil
	}
	var tested []typed.Expr
	test := func(operands ...typed.Expr) {
		for _, e := range operands {
			if _, ok := e.(*typed.AbilityOf); ok {
				tested = append(tested, e)
			}
		}
	}
	r.Walk(func(n typed.Node) {
		switch n := n.(type) {
		case *typed.Const:
			if card, ok := n.Value.(*typed.Card); ok {
				ps.created[card] = true
			}
		case *typed.Call:
			test(n.Args...)
		case *typed.Binary:
			if n.Op == typed.Eq || n.Op == typed.Ne {
				test(n.X, n.Y)
			}
		case *typed.AbilityOf:
			if !slices.Contains(tested, typed.Expr(n)) {
				runs = append(runs, n)
			}
		}
	})
	return runs
}

// follow goes back from a card whose ability is run to where the card comes from.
func (ps *plays) follow(card typed.Expr, hook *typed.Hook) {
	var local *typed.Local
	switch card := card.(type) {
	case *typed.LocalRef:
		local = card.Local
	case *typed.Builtin:
		if card.Name == typed.Now {
			ps.follow(card.X, hook)
			return
		}
	}
	switch args, isParam := ps.given[local]; {
	case ps.named[local] != nil:
		ps.follow(ps.named[local], hook)
	case !isParam:
		ps.otherwise[hook] = ps.otherwise[hook].Union(approx.SetOf(card.Type().Kinds))
	case !ps.uses[use{local, hook}]:
		ps.uses[use{local, hook}] = true
		for _, arg := range args {
			ps.follow(arg, hook)
		}
	}
}

func conditionsFrom(action *typed.Func, param int) (conditions []typed.Node) {
	add := func(n typed.Node) {
		isAbout := func(p *typed.Param) bool { return p.Options != nil && code.Mentions(n, p.Local) }
		if slices.ContainsFunc(action.Params[param:], isAbout) {
			conditions = append(conditions, n)
		}
	}
	for _, clause := range action.Clauses {
		require, ok := clause.(*typed.Require)
		if !ok {
			add(clause)
			continue
		}
		for _, test := range code.Conjuncts(require.Test) {
			add(test)
		}
	}
	return conditions
}
