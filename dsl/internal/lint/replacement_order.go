package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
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
		earlier, reported := map[*model.Func][]*replacement{}, map[*model.Func]bool{}
		for _, a := range p.Live.Abilities {
			event := a.Event
			if a.Role != bc.RoleModify && a.Role != bc.RoleReplace || reported[event] || isOrdered(event) {
				continue
			}
			r := &replacement{a, narrowedArguments(judge, a, selfOf(a)), changesOf(a)}
			for _, other := range earlier[event] {
				first, second := other, r
				if !isOwn(a.Pos) {
					first, second = r, other
				}
				if !reported[event] && isOwn(second.Pos) && r.conflicts(other) && r.overlaps(judge, other) {
					reported[event] = true
					p.Warnf(second.Pos, "the result depends on whether this or another replacement of '%s' applies first; say who decides, with 'order' or 'chooser' in 'replacements of %[1]s { ... }'", event.Name).
						Related = []diag.Note{{Pos: first.Pos, Message: "the other belongs to " + ownerName(first.Ability)}}
				}
			}
			if len(earlier[event]) < compared && !slices.ContainsFunc(earlier[event], r.isLike) {
				earlier[event] = append(earlier[event], r)
			}
		}
	},
}

// isOrdered tells a declared chooser from the default one, which stands at its event.
func isOrdered(event *model.Func) bool {
	return len(event.Classes) > 0 || event.Chooser != nil && event.Chooser.Pos != event.Pos
}

type replacement struct {
	*model.Ability
	args    []approx.Value
	changes []change // by argument
}

type change struct {
	sort  changeSort
	value *model.Node
}

type changeSort uint8

const (
	keeps changeSort = iota
	adds
	multiplies
	sets
	bends // any other function of the old value, such as min(n, 1)
)

func changesOf(a *model.Ability) []change {
	changes := make([]change, len(a.Bindings))
	for i, binding := range a.Bindings {
		reads := func(n *model.Node) bool { return n.Local == binding }
		applies := func(value *model.Node, codes ...bc.Op) bool {
			return value.Has(func(n *model.Node) bool { return n.Op == model.Instr && slices.Contains(codes, n.Code) && n.Has(reads) })
		}
		a.Body.Walk(func(n *model.Node) {
			if !assigns(n, binding) {
				return
			}
			switch value := n.Args[1]; {
			case !value.Has(reads):
				changes[i] = change{sets, value}
			case applies(value, bc.Mul, bc.Div):
				changes[i] = change{multiplies, value}
			case applies(value, bc.Add, bc.Sub):
				changes[i] = change{adds, value}
			default:
				changes[i] = change{bends, value}
			}
		})
	}
	return changes
}

func (c change) isZero() bool { return c.sort == sets && c.value.Op == model.Const && c.value.Int == 0 }

func (r *replacement) overlaps(judge *approx.Judge, earlier *replacement) bool {
	return canMeet(earlier.Ability, r.Ability) &&
		matches(judge, r.Ability, selfOf(r.Ability), earlier.args) && matches(judge, earlier.Ability, selfOf(earlier.Ability), r.args)
}

func (r *replacement) conflicts(other *replacement) bool {
	if r.Role == bc.RoleReplace || other.Role == bc.RoleReplace {
		return r.Role == other.Role && r.Pos != other.Pos && !doAlike(r.Body, other.Body)
	}
	for i, a := range r.changes {
		switch b := other.changes[i]; {
		case a.sort == keeps || b.sort == keeps:
		case a.isZero() && b.sort != sets && b.sort != adds, b.isZero() && a.sort != sets && a.sort != adds:
		case a.isZero() && b.value.Op == model.Seq, b.isZero() && a.value.Op == model.Seq: // max(n - 2, 0) leaves 0 alone
		case a.sort != b.sort, a.sort == sets && !doAlike(a.value, b.value):
			return true
		}
	}
	return false
}

// doAlike compares code but not its locals, so that `self` on two cards is alike.
func doAlike(a, b *model.Node) bool {
	if a.Op != b.Op || a.Code != b.Code || a.Int != b.Int || a.Func != b.Func || a.Field != b.Field || a.Zone != b.Zone {
		return false
	}
	return slices.EqualFunc(a.Args, b.Args, doAlike)
}

func (r *replacement) isLike(other *replacement) bool {
	return r.Role == other.Role && isPrivate(r.Ability) == isPrivate(other.Ability) && !r.conflicts(other) &&
		slices.EqualFunc(r.changes, other.changes, func(a, b change) bool { return a.sort == b.sort }) &&
		slices.EqualFunc(r.args, other.args, func(a, b approx.Value) bool {
			return a.Kinds == b.Kinds && a.Bits == b.Bits && (a.Card == nil) == (b.Card == nil)
		})
}
