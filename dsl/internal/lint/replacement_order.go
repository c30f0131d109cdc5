package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var replacementOrder = Check{
	Code: "replacement-order",
	Doc: `Two replacements that can apply to one event and give different results in different orders, where the
game declares neither an order nor a chooser for that event. The affected player then picks, which the
rulebook may not say. One warning is given for each event.

It knows that adding, multiplying and setting one argument do not commute, and that of two 'replace'
blocks only the first applies.`,
	Run: func(p *Pass) {
		const compared = 32 // of each event's replacements, those of different sorts
		judge := p.World.Judge(approx.AnyCards)
		earlier, settled := map[*typed.Func][]*replacement{}, map[*typed.Func]bool{}
		for _, policy := range p.Policies {
			settled[policy.Pattern.Event] = policy.Chooser != nil || len(policy.Pattern.Event.Classes) > 0
		}
		for _, a := range p.Listening {
			event := code.Event(a)
			if a.Role != bc.RoleModify && a.Role != bc.RoleReplace || settled[event] {
				continue
			}
			self := p.selfOf(a)
			r := &replacement{a, self, narrowedArguments(judge, a, self), changesOf(a)}
			for _, other := range earlier[event] {
				first, second := other, r
				if !isOwn(a.Pos()) {
					first, second = r, other
				}
				if !settled[event] && isOwn(second.Pos()) && r.conflicts(other) && r.overlaps(judge, other) {
					settled[event] = true
					p.Warnf(second.Pos(), "the result depends on whether this or another replacement of '%s' applies first; "+
						"say who decides, with 'order' or 'chooser' in 'replacements of %[1]s { ... }'", event.Name).
						Related = []diag.Note{{Pos: first.Pos(), Message: "the other belongs to " + p.ownerName(first.Ability)}}
				}
			}
			if len(earlier[event]) < compared && !slices.ContainsFunc(earlier[event], r.isLike) {
				earlier[event] = append(earlier[event], r)
			}
		}
	},
}

type replacement struct {
	*typed.Ability
	self    approx.Value
	args    []approx.Value
	changes []change // by argument
}

type change struct {
	sort  changeSort
	value typed.Expr
}

type changeSort uint8

const (
	keeps changeSort = iota
	adds
	multiplies
	sets
	bends // any other function of the old value, such as min(n, 1)
)

func changesOf(a *typed.Ability) []change {
	changes := make([]change, len(a.Pattern.Bindings))
	code.Walk(a.Body, func(n typed.Node) {
		_, local := code.Assigned(n)
		if i := slices.Index(a.Pattern.Bindings, local); i >= 0 {
			assign := n.(*typed.Assign)
			changes[i] = change{sortOfChange(assign, local), assign.Value}
		}
	})
	return changes
}

func sortOfChange(assign *typed.Assign, binding *typed.Local) changeSort {
	applies := func(ops ...typed.Op) bool {
		return slices.Contains(ops, assign.Op) || code.Has(assign.Value, func(n typed.Node) bool {
			e, ok := n.(*typed.Binary)
			return ok && slices.Contains(ops, e.Op) && code.Mentions(e, binding)
		})
	}
	switch {
	case assign.Op == typed.Becomes && !code.Mentions(assign.Value, binding):
		return sets
	case applies(typed.Mul, typed.Div):
		return multiplies
	case applies(typed.Add, typed.Sub):
		return adds
	}
	return bends
}

func (c change) isZero() bool {
	fixed, ok := c.value.(*typed.Const)
	return c.sort == sets && ok && (fixed.Value == nil || fixed.Type().Shape == bc.One && typed.Ordinal(fixed.Value) == 0)
}

// keepsZero reports whether 0 stays 0, as under `n *= 2` and `n = max(n - 2, 0)`.
func (c change) keepsZero() bool {
	bound, ok := c.value.(*typed.Builtin)
	return c.sort != sets && (c.sort != adds || ok && (bound.Name == typed.Min || bound.Name == typed.Max))
}

func (r *replacement) overlaps(judge *approx.Judge, earlier *replacement) bool {
	return canMeet(earlier.Ability, r.Ability) &&
		matches(judge, r.Ability, r.self, earlier.args) && matches(judge, earlier.Ability, earlier.self, r.args)
}

func (r *replacement) conflicts(other *replacement) bool {
	if r.Role == bc.RoleReplace || other.Role == bc.RoleReplace {
		return r.Role == other.Role && r.Site != other.Site && !approx.Alike(r.Body, other.Body)
	}
	for i, a := range r.changes {
		switch b := other.changes[i]; {
		case a.sort == keeps || b.sort == keeps:
		case a.isZero() && b.keepsZero(), b.isZero() && a.keepsZero():
		case a.sort != b.sort, a.sort == sets && !approx.Alike(a.value, b.value):
			return true
		}
	}
	return false
}

func (r *replacement) isLike(other *replacement) bool {
	return r.Role == other.Role && isPrivate(r.Ability) == isPrivate(other.Ability) && !r.conflicts(other) &&
		slices.EqualFunc(r.changes, other.changes, func(a, b change) bool { return a.sort == b.sort }) &&
		slices.EqualFunc(r.args, other.args, func(a, b approx.Value) bool {
			return a.Kinds == b.Kinds && a.Bits == b.Bits && (a.Card == nil) == (b.Card == nil)
		})
}
