package check

import (
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (c *checker) checkLayout() {
	e := c.setting("layout", func(d *syntax.Decl) bool { return d.Layout != nil })
	if e == nil {
		return
	}
	for _, line := range e.decl.Layout.Lines {
		switch style := line.Style.Text; {
		case style != "row" && style != "pile" && style != "grid" && style != "show":
			c.unknown(line.Style, "part of a layout", []string{"row", "pile", "grid", "show"}, "")
		case (style == "grid") != (line.Columns != nil):
			c.errorf(line.Style.Pos, "layout", "a grid, and nothing else, says how many 'columns' it has")
		case style == "show":
			for _, name := range line.Names {
				if stat := c.resolve(e.scope, name, nsStat); stat != nil {
					c.program.Board.Shown = append(c.program.Board.Shown, spaced(stat.field.Name.Text))
				}
			}
		default:
			c.program.Board.Rows = append(c.program.Board.Rows, c.layoutRow(e.scope, line))
		}
	}
}

func (c *checker) layoutRow(s *scope, line syntax.LayoutLine) bc.LayoutRow {
	row := bc.LayoutRow{Style: line.Style.Text}
	for _, name := range line.Names {
		e := c.resolve(s, name, nsZone)
		if e == nil {
			continue
		}
		if row.Zones = append(row.Zones, spaced(e.zone.Name.Text)); line.Columns == nil {
			continue
		}
		if row.Columns = int(line.Columns.Value); len(line.Names) > 1 || e.zone.Index == 0 || row.Columns == 0 || e.zone.Slots%row.Columns != 0 {
			c.errorf(name.Pos, "layout", "a grid is one zone with slots, whose number its columns divide")
		}
	}
	return row
}
