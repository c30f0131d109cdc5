package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// natives are the opcodes that the prelude gives names and types to. Each takes the
// parameters of the function that it stands in, and gives that function's result.
var natives = map[string]bc.Op{
	"next_player": bc.NextPlayer, "previous_player": bc.PreviousPlayer, "exists": bc.Exists, "room": bc.Room,
	"usable": bc.Usable, "shuffle": bc.Shuffle, "sink": bc.Sink, "reveal": bc.Reveal, "conceal": bc.Conceal,
	"create": bc.Create, "delete": bc.Delete, "new_item": bc.NewItem, "prepare": bc.Prepare, "perform": bc.Perform,
	"knows": bc.Knows, "transform": bc.Transform, "copy_item": bc.CopyItem, "repeats": bc.Repeats, "loop_abilities": bc.LoopAbilities,
	"end_game": bc.EndGame, "count_drawn": bc.CountDrawn, "count_played": bc.CountPlayed,
}

func (x context) native(name syntax.Name) *model.Node {
	f, at := x.entry.fn, name.Pos
	if !x.scope.library || x.entry.decl.Pos.Filename != x.input.Library[0].Name {
		return x.fail(at, "statement", "only the prelude can use 'native'")
	}
	args := paramValues(f, at)
	switch name.Text {
	case "move":
		faceDown := compare(model.Eq, args[2], x.ident(&syntax.Expr{Kind: syntax.Ident, Text: "face_down"}, args[2].Type))
		return instrOn(bc.MoveAll, at, faceDown, args[0], args[1])
	case "run_phase":
		return node(model.RunPhase, at, model.Void, args...)
	case "check_state":
		return node(model.CheckState, at, model.Void)
	}
	n := instr(natives[name.Text], at, f.Result, args...)
	if n.Code == bc.Create {
		n = instr(bc.Adopt, at, f.Result, n, ref(at, f.You))
	}
	if f.Result == model.Void {
		return n
	}
	return node(model.Return, at, model.Void, n)
}

// paramValues are a function's parameters as its body sees them.
func paramValues(f *model.Func, at pos) (values []*model.Node) {
	for i, param := range f.Params {
		if i == f.Subject && f.Together != nil {
			param = f.Together
		}
		values = append(values, ref(at, param))
	}
	return values
}
