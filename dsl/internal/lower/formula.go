package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// A printed stat that depends on parameters is kept in a hidden variable of the game. One function
// works all of them out: the runtime calls it once the parameters are set, and an assignment to one
// of those parameters calls it again.

// formula returns the variable for a printed value. The cards of a kind share that of its default.
func (t *tables) formula(value typed.Expr) *model.Field {
	if t.formulas[value] != nil {
		return t.formulas[value]
	}
	at, code, p := value.Pos(), t.newCode().expr(value), t.out
	t.formulas[value] = t.addField(&model.Field{Type: code.Type, Hidden: true})
	if p.Reprint == nil {
		p.Reprint = &model.Func{Name: "printed stats", Pos: at, Sort: model.Effect, Subject: -1, Body: seq(at)}
	}
	p.Reprint.Body.Args = append(p.Reprint.Body.Args, assign(get(at, t.formulas[value]), code))
	code.Walk(func(n *model.Node) {
		if n.Op == model.Get && !slices.Contains(p.FormulaParams, n.Field) {
			p.FormulaParams = append(p.FormulaParams, n.Field)
		}
	})
	return t.formulas[value]
}

// withReprint is an assignment, followed by whatever the cards need to agree with it.
func (t *tables) withReprint(target typed.Expr, assignment *model.Node) *model.Node {
	if item, ok := target.(*typed.Item); ok {
		target = item.List
	}
	variable, ok := target.(*typed.Get)
	if !ok || !slices.Contains(t.out.FormulaParams, t.fields[variable.Field]) {
		return assignment
	}
	at := assignment.Pos
	reprint := node(model.Do, at, model.Void, none(at), none(at))
	reprint.Func = t.out.Reprint
	return seq(at, assignment, reprint)
}
