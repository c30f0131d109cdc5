package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

func actionParams(action *syntax.Action) []syntax.PrepActionParam {
	if action.Direct == nil {
		return action.Others
	}
	return slices.Insert(slices.Clone(action.Others), 0, syntax.PrepActionParam{Param: *action.Direct})
}

// checkOptions gives an action its parameters, whose types are those of their options. The last
// is the player who takes it.
func (x context) checkOptions(o *object) {
	if o.Decl.Action == nil || o.state != unchecked {
		return
	}
	o.state = checking
	f, player := o.fn, &typed.Param{Local: newYou(), Preposition: "by", Optional: true, Yours: true}
	x = x.waitingFor(o.Entry).bind(player.Local).purely("an action's options")
	for _, written := range actionParams(o.Decl.Action) {
		p := &written.Param
		options := x.membersCalled(p.Name, &p.Options, typed.VoidType)
		if len(f.Params) == 0 && p.Prompt != nil {
			x.errorf(p.Prompt.Pos, "modifier", "the first parameter is asked for at the menu; give the menu its question")
		}
		prompt := x.template(p.Prompt)
		param := x.addParam(f, p.Name, written.Preposition.Text, options.Type().Member())
		param.Options, param.Prompt = options, prompt
		if prompt == nil && len(f.Params) > 1 {
			x.note(typed.Wording{Words: typed.Words{Pos: p.Name.Pos, Text: f.UsualQuestion(param)}, Optional: true}, nil)
		}
		x, o.defaults = x.bind(param.Local), append(o.defaults, nil)
	}
	if paramAfter(f.Params, "by") >= 0 {
		player.Preposition = typed.Unspoken
	}
	f.Params, o.defaults = append(f.Params, player), append(o.defaults, identAt(pos{}, "you"))
	o.state = checked
}

func (x context) checkAction(o *object) {
	x.checkOptions(o)
	f, action := o.fn, o.Decl.Action
	for _, name := range action.Menus {
		if menu := x.lookup(o.Scope, name, resolve.Menus); menu != nil {
			menu.menu.Actions = append(menu.menu.Actions, f)
		}
	}
	x = x.inside(o)
	clauses, rest := splitClauses(&action.Body)
	for _, clause := range clauses {
		switch x := x.assumingClauses(f.Clauses); {
		case clause.Require != nil:
			f.Clauses = append(f.Clauses, x.require(clause, f.Rules))
		case clause.Cost != nil:
			f.Clauses = append(f.Clauses, x.cost(clause, f.Rules))
		default:
			x.eventClause(f, clause)
		}
	}
	f.Body = x.assumingClauses(f.Clauses).statements(f.Pos, rest)
}

// originalAction is the overridden action's effect, without its conditions and costs.
func (x context) originalAction(at pos) typed.Expr {
	// Of a chain of overrides, only the last has parameters of its own.
	f, original := x.of(x.entry.Home.Own(x.entry.Name, resolve.Verbs)).fn, x.entry.Original
	params := actionParams(original.Decl.Action)
	if len(params) != len(f.Params)-1 {
		return x.fail(at, "override", "'original' needs the override to keep the action's parameters")
	}
	inner := x.visiting(original)
	inner.result = &f.Result
	for i, param := range params {
		inner = inner.withName(param.Param.Name, ref(at, f.Params[i].Local))
	}
	_, rest := splitClauses(&original.Decl.Action.Body)
	return &typed.Original{Head: typed.Typed(at, typed.VoidType), Body: inner.statements(at, rest)}
}
