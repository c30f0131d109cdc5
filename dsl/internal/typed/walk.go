package typed

import (
	"iter"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Inspect calls visit for a node and, if that returns true, for each node directly inside it, in
// the order of the text. It goes into the abilities that a statement leaves behind, into code that
// is written out at a use, and into what a Const was folded from, but not into what is called.
// A nil node is passed over.
func Inspect(n Node, visit func(Node) bool) { inspector(visit).node(n) }

// Has reports whether a node, or any that Inspect finds inside it, passes a test.
func Has(n Node, test func(Node) bool) (found bool) {
	Inspect(n, func(n Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

type inspector func(Node) bool

func (visit inspector) node(n Node) {
	if n == nil || n == (*Block)(nil) || n == (*Template)(nil) || !visit(n) {
		return
	}
	if e, ok := n.(Expr); ok {
		visit.insideExpr(e)
	} else {
		visit.insideOther(n)
	}
}

func (visit inspector) nodes(nodes ...Node) {
	for _, n := range nodes {
		visit.node(n)
	}
}

func (visit inspector) exprs(exprs []Expr) {
	for _, e := range exprs {
		visit.node(e)
	}
}

func (visit inspector) ends(ends []*End) {
	for _, end := range ends {
		visit.node(end)
	}
}

func (visit inspector) phrase(p *Phrase) {
	for _, arg := range p.Args {
		if arg.Pick != nil {
			visit.nodes(arg.Pick.From, arg.Pick.Chooser)
		}
		visit.node(arg.Value)
	}
}

func (visit inspector) insideExpr(e Expr) {
	switch e := e.(type) {
	case *Const:
		visit.node(e.From)
	case *Get:
		visit.node(e.Of)
	case *Property:
		visit.node(e.Of)
	case *AbilityOf:
		visit.node(e.Of)
	case *Item:
		visit.nodes(e.List, e.Index)
	case *Cell:
		visit.node(e.Card)
	case *ListOf:
		visit.exprs(e.Items)
	case *Place:
		visit.nodes(e.Holder, e.Slot)
	case *AllSlots:
		visit.node(e.Holder)
	case *Qualified:
		visit.nodes(e.Adjective, e.Of)
	case *Where:
		visit.nodes(e.Of, e.Test)
	case *IsKind:
		visit.node(e.X)
	case *Is:
		visit.nodes(e.X, e.Adjective)
	case *IsZone:
		visit.node(e.X)
	case *Not:
		visit.node(e.X)
	case *Negative:
		visit.node(e.X)
	case *Binary:
		visit.nodes(e.X, e.Y)
	case *Conditional:
		visit.nodes(e.Test, e.Then, e.Else)
	case *Convert:
		visit.node(e.X)
	case *Call:
		visit.exprs(e.Args)
	case *Builtin:
		visit.nodes(e.X, e.Y)
	case *Past:
		visit.nodes(e.Pattern, e.If, e.Amount)
	case *Do:
		visit.phrase(&e.Phrase)
		if e.Expansion != nil {
			visit.node(e.Expansion.Body)
		}
	case *Can:
		visit.phrase(&e.Phrase)
	case *Original:
		visit.exprs(e.Args)
		visit.node(e.Body)
	case *May:
		visit.nodes(e.Chooser, e.Prompt)
		if e.Do != nil {
			visit.node(e.Do)
		}
		visit.nodes(e.Body, e.Else)
	case *Choose:
		visit.nodes(e.Count, e.Options, e.Chooser, e.Prompt)
	case *Target:
		visit.nodes(e.Amount, e.Options, e.Chooser)
	case *Would:
		visit.nodes(e.Of, e.Pattern, e.If)
	case *Ask:
		visit.node(e.Player)
	}
}

func (visit inspector) insideOther(n Node) {
	switch n := n.(type) {
	case *Block:
		visit.nodes(n.Stmts...)
	case *Let:
		visit.node(n.Value)
	case *Assign:
		visit.nodes(n.Target, n.Value)
	case *If:
		visit.nodes(n.Test, n.Then, n.Else)
	case *While:
		visit.nodes(n.Test, n.Body)
	case *Repeat:
		visit.nodes(n.Count, n.Body)
	case *For:
		visit.nodes(n.In, n.Size, n.Body)
	case *Return:
		visit.node(n.Value)
	case *Modes:
		visit.nodes(n.Chooser, n.Prompt)
		for _, mode := range n.Modes {
			visit.nodes(mode.If, mode.Body)
		}
	case *Say:
		visit.nodes(n.Text, n.Audience)
	case *Require:
		visit.node(n.Test)
	case *Cost:
		if n.Do != nil {
			visit.node(n.Do)
		}
		visit.node(n.Body)
	case *Lasting:
		visit.node(n.Ability)
		visit.ends(n.Ends)
	case *End:
		if n.Pattern != nil {
			visit.node(n.Pattern)
		}
		visit.node(n.Test)
	case *Queue:
		visit.node(n.Ability)
	case *Gets:
		visit.node(n.Cards)
		for _, change := range n.Changes {
			visit.exprs(change.Values)
			if change.Field != nil && change.Field.InPlace {
				for _, a := range change.Field.Abilities {
					visit.node(a)
				}
			}
		}
		visit.ends(n.Ends)
	case *Create:
		visit.node(n.Zone)
		for _, card := range n.Cards {
			visit.nodes(card.Card, card.Owner)
		}
	case *Template:
		visit.exprs(n.Values)
	case *Pattern:
		for _, arg := range n.Args {
			visit.node(arg.Test)
		}
	case *Ability:
		visit.ability(n)
	}
}

func (visit inspector) ability(a *Ability) {
	visit.exprs(a.While)
	if a.Pattern != nil {
		visit.node(a.Pattern)
	}
	visit.nodes(a.If, a.Chooser)
	visit.nodes(a.Clauses...)
	if a.Gets != nil {
		visit.node(a.Gets)
	}
	visit.node(a.Body)
}

// Parts yields all of a function's own code.
func (f *Func) Parts() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		var parts []Node
		for _, param := range f.Params {
			parts = append(parts, param.Options, param.Prompt)
		}
		parts = append(parts, f.Clauses...)
		if f.Says != nil {
			parts = append(parts, f.Says.Text)
		}
		for _, test := range f.TriggerIf {
			parts = append(parts, test)
		}
		for _, part := range append(parts, f.Value, f.Body, f.Then) {
			if part != nil && part != (*Block)(nil) && part != (*Template)(nil) && !yield(part) {
				return
			}
		}
	}
}

// IsTest reports whether an expression gives yes or no, and does more than join, compare or negate others that do.
func IsTest(e Expr) bool {
	switch e := e.(type) {
	case *Not, *Conditional, *Const:
		return false
	case *Binary:
		if e.X.Type().Is(bc.Bool) && (e.Op == And || e.Op == Or || e.Op == Eq || e.Op == Ne) {
			return false
		}
	}
	return e.Type().Is(bc.Bool)
}
