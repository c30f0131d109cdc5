package board

import (
	"slices"
	"strings"
)

// edge is a side of a grid, as the viewer sees it. Seats sit clockwise.
type edge int

const (
	bottom edge = iota
	left
	top
	right
	edges
)

const (
	// margin is the room for a seat's name beside a grid.
	margin = len("p2 ")
	// A grid whose squares would be narrower than narrowestSquare is listed instead.
	narrowestSquare = 5
)

// grid draws a zone's slots as squares. A shared one is turned to face the viewer, with each
// seat's name at its edge.
func (d *drawing) grid(g group, columns int) []string {
	columns = min(max(columns, 1), len(g))
	squares := make([]box, (len(g)+columns-1)/columns*columns)
	for i, zone := range g {
		squares[i] = d.box(slotName(zone), zone, bunches(zone)...)
	}
	rows := slices.Collect(slices.Chunk(squares, columns))
	seats := map[edge]int{}
	if n := len(d.Players); g[0].Owner == nobody && n > 1 && n <= int(edges) {
		near := d.edgeOf(d.nearSeat())
		for range near {
			rows = turned(rows)
		}
		for seat := range n {
			seats[(d.edgeOf(seat)-near+edges)%edges] = seat
		}
	}
	indent := 0
	if len(seats) > 2 {
		indent = margin
	}
	size := min(evenColumns(screen-2*indent, len(rows[0])), widestBox)
	if size < narrowestSquare {
		return d.list(g, worthShowing)
	}
	return d.seated(d.table(rows, slices.Repeat([]int{size}, len(rows[0]))), seats, indent)
}

// edgeOf is where a seat is as the first seat sees it. Two players face each other.
func (d *drawing) edgeOf(seat int) edge {
	if len(d.Players) == 2 {
		return edge(seat) * top
	}
	return edge(seat)
}

// turned is a grid as the next seat clockwise sees it: the left column becomes the bottom row.
func turned(rows [][]box) (next [][]box) {
	for x := len(rows[0]) - 1; x >= 0; x-- {
		var row []box
		for y := range rows {
			row = append(row, rows[y][x])
		}
		next = append(next, row)
	}
	return next
}

// seated writes the seats' names round a grid.
func (d *drawing) seated(grid []string, seats map[edge]int, indent int) (lines []string) {
	name := func(at edge) string {
		seat, taken := seats[at]
		if !taken {
			return ""
		}
		return d.paint(span{d.seatTitle(seat), seatStyle(seat)})
	}
	centred := func(at edge) []string {
		if name(at) == "" {
			return nil
		}
		return []string{strings.Repeat(" ", indent+(width(grid[0])-width(name(at)))/2) + name(at)}
	}
	for y, line := range grid {
		before, after := "", ""
		if y == len(grid)/2 {
			before, after = name(left), name(right)
		}
		lines = append(lines, strings.TrimRight(pad(before, indent)+line+" "+after, " "))
	}
	return slices.Concat(centred(top), lines, centred(bottom))
}
