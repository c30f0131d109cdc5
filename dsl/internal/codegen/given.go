package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A scenario's `given` runs before the game, and the phases around the one that it starts at then
// run their own statements. Those often give a variable its first value, which would undo what was
// given. So while `given` runs, an assignment notes whose variable it sets, and on the way to the
// phase, an assignment that would overwrite such a variable is left out. One that builds on the
// variable, such as `turn_number += 1`, still runs, and so do events, which the log shows.
//
// Only variables that some `given` sets and some such statement overwrites get this code.
type givens struct {
	// marks has, for each such variable, a set of the players or cards for which it is given.
	marks      map[*model.Field]*model.Node
	overwrites map[*model.Node]bool
}

// assignedVariable returns the Get of the variable that a statement assigns, whole or in part, or nil.
func assignedVariable(n *model.Node) *model.Node {
	if n.Op != model.Assign {
		return nil
	}
	target := n.Args[0]
	if target.Op != model.Get && len(target.Args) > 0 && target.Args[0].Type.Shape == bc.List {
		target = target.Args[0]
	}
	if target.Op != model.Get || target.HasEffects() {
		return nil
	}
	return target
}

func (g *generator) findGivens() {
	g.givens = givens{map[*model.Field]*model.Node{}, map[*model.Node]bool{}}
	var blocks []*model.Node
	for _, s := range g.model.Scenarios {
		for _, id := range s.Given {
			if s.Start != 0 {
				blocks = append(blocks, s.Funcs[id-1].Body)
			}
		}
	}
	given := map[*model.Field]bool{}
	model.Reach(func(n *model.Node) {
		if variable := assignedVariable(n); variable != nil {
			given[variable.Field] = true
		}
	}, blocks...)

	entered := map[*model.Func]bool{}
	var visit func(n *model.Node)
	visit = func(n *model.Node) {
		if n.Op == model.Do && n.Func.Sort == model.Effect && !entered[n.Func] {
			entered[n.Func] = true
			n.Func.Body.Walk(visit)
		}
		if variable := assignedVariable(n); variable != nil && given[variable.Field] && !reads(n.Args[1], variable.Field) {
			g.givens.overwrites[n] = true
			g.layOutMarks(variable)
		}
	}
	for _, phase := range g.model.Phases[1:] {
		if g.phasesInside(phase, "") != "" {
			phase.Func.Body.Walk(visit)
		}
	}
}

func reads(value *model.Node, field *model.Field) (found bool) {
	model.Reach(func(n *model.Node) { found = found || n.Op == model.Get && n.Field == field }, value)
	return found
}

func (g *generator) layOutMarks(variable *model.Node) {
	if g.givens.marks[variable.Field] == nil {
		marks := &model.Field{Holder: model.OfGame, Type: holderOf(variable).Type.As(bc.Set)}
		g.storage[marks] = storage{kind: bc.InGame, addr: g.allocate(g.storedWords(marks.Type))}
		g.givens.marks[variable.Field] = &model.Node{Op: model.Get, Type: marks.Type, Field: marks}
	}
}

// holderOf lets the first seat stand for the game.
func holderOf(variable *model.Node) *model.Node {
	if len(variable.Args) == 0 {
		return &model.Node{Op: model.Const, Type: model.Player, Int: 1}
	}
	return variable.Args[0]
}

// assignment is an Assign that keeps what a scenario has given.
func (f *function) assignment(n *model.Node) {
	variable := assignedVariable(n)
	if variable == nil || f.givens.marks[variable.Field] == nil {
		f.assign(n.Args[0], n.Args[1])
		return
	}
	marks, holder := f.givens.marks[variable.Field], holderOf(variable)
	onTheWay, store, done := f.newLabel(), f.newLabel(), f.newLabel()
	f.emitJump(bc.JumpZero, 0, f.layout.Seeking, 0, store)
	f.emitJump(bc.JumpNe, 0, f.layout.Seeking, f.constant(bc.Giving), onTheWay)
	one := &model.Node{Op: model.Collect, Type: marks.Type, Args: []*model.Node{holder}}
	f.assign(marks, &model.Node{Op: model.Union, Type: marks.Type, Args: []*model.Node{marks, one}})
	f.jump(store)
	f.place(onTheWay)
	if f.givens.overwrites[n] {
		f.branch(&model.Node{Op: model.Member, Type: model.Bool, Args: []*model.Node{holder, marks}}, true, done)
	}
	f.place(store)
	f.assign(n.Args[0], n.Args[1])
	f.place(done)
}
