package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (g *game) checkLayout() {
	e := g.names.Setting("layout", func(d *syntax.Decl) bool { return d.Layout != nil })
	if e == nil {
		return
	}
	board, styles := &g.program.Board, []string{"row", "pile", "grid", "list", "tally", "show", "steady"}
	for _, line := range e.Decl.Layout.Lines {
		switch style := line.Style.Text; {
		case !slices.Contains(styles, style):
			g.names.Unknown(line.Style, "part of a layout", styles, "")
		case (style == "grid") != (line.Columns != nil):
			g.errorf(line.Style.Pos, "layout", "a grid, and nothing else, says how many 'columns' it has")
		case style != "show" && line.In != nil:
			g.errorf(line.Style.Pos, "layout", "only 'show' names zones after 'in', as in: show cost in hand")
		case style == "show":
			board.Shows = append(board.Shows, g.contextOf(e).layoutShow(line))
		case style == "steady":
			for _, name := range line.Names {
				if o := g.lookup(e.Scope, name, resolve.Phases); o != nil {
					board.Steady = append(board.Steady, bc.Spaced(o.phase.Name.Text))
				}
			}
		default:
			board.Rows = append(board.Rows, g.layoutRow(e.Scope, line))
		}
	}
}

func (x context) layoutShow(line syntax.LayoutLine) (show bc.Show) {
	scope := x.entry.Scope
	for _, name := range line.Names {
		def := x.of(scope.Find(name.Text, resolve.Values))
		if def != nil && def.Decl.Def != nil && scope.Find(name.Text, resolve.Stats) == nil {
			x.showDef(def.fn, name)
			show.Stats = append(show.Stats, bc.Spaced(def.fn.Name))
		} else if stat := x.lookup(scope, name, resolve.Stats); stat != nil {
			show.Stats = append(show.Stats, bc.Spaced(stat.field.Name.Text))
		}
	}
	for _, name := range line.In {
		if o := x.lookup(scope, name, resolve.Zones); o != nil {
			show.Zones = append(show.Zones, bc.Spaced(o.zone.Name.Text))
		}
	}
	return show
}

// showDef makes the function that a view calls with a card and its controller, as self and you.
func (x context) showDef(def *typed.Func, name syntax.Name) {
	var of typed.Type
	if len(def.Params) == 1 {
		of = def.Params[0].Local.Type
	}
	if of.Base != bc.Object || of.Shape != bc.One {
		const message = "'%s' cannot be shown on a card; it must take one card, as in def %[1]s(c: card) = ..."
		x.errorf(name.Pos, "layout", message, name.Text)
		return
	}
	self, you := newLocal("self", of), newYou()
	call := identAt(name.Pos, name.Text)
	call.Kind, call.Args = syntax.Call, []*syntax.Expr{identAt(name.Pos, "self")}
	f := &typed.Func{Name: def.Name, Pos: def.Pos, Sort: typed.Def, Subject: -1}
	f.Params = []*typed.Param{{Local: self}, {Local: you}}
	f.Value = x.bind(self, you).purely("a layout").inferred(call)
	f.Result = f.Value.Type()
	if !slices.ContainsFunc(x.program.ShownDefs, func(other *typed.Func) bool { return other.Pos == f.Pos }) {
		x.program.ShownDefs = append(x.program.ShownDefs, f)
	}
}

func (g *game) layoutRow(s *resolve.Scope, line syntax.LayoutLine) bc.LayoutRow {
	row := bc.LayoutRow{Style: line.Style.Text}
	for _, name := range line.Names {
		o := g.lookup(s, name, resolve.Zones)
		if o == nil {
			continue
		}
		row.Zones = append(row.Zones, bc.Spaced(o.zone.Name.Text))
		if line.Columns == nil {
			continue
		}
		row.Columns = int(line.Columns.Value)
		index := o.zone.Index
		if len(line.Names) > 1 || index == nil || row.Columns == 0 || len(index.Values)%row.Columns != 0 {
			g.errorf(name.Pos, "layout", "a grid is one zone with slots, whose number its columns divide")
		}
	}
	return row
}
