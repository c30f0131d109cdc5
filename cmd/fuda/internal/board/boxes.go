package board

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/interp"
)

const (
	// frame is the columns that a box takes besides its text: one wall, and a space each side.
	frame = len("|  ")
	// A row's boxes are squeezed until there are mostBoxes on a line, and none is wider than widestBox.
	mostBoxes, widestBox = 5, 23
)

// box is a slot, or a bunch of cards.
type box struct {
	title string
	// paragraphs each start a line.
	paragraphs [][]phrase
}

func (d *drawing) box(title string, zone interp.Zone, cards ...bunch) box {
	b := box{title: title}
	for _, card := range cards {
		stats := d.printed(card.Card, worthShowing)
		b.paragraphs = append(b.paragraphs, []phrase{{d.name(card, zone)}}, append(stats, d.state(card.Card)...).pieces())
	}
	return b
}

// wanted is the width at which nothing in a box needs breaking.
func (b box) wanted() int {
	columns := width(b.title)
	for _, paragraph := range b.paragraphs {
		columns = max(columns, width(slices.Concat(paragraph...).String()))
	}
	return min(columns, widestBox)
}

// row draws zones side by side: a box for each slot, or else for each bunch of cards. If they
// overflow a line, the cards that have no stats to show are listed below instead.
func (d *drawing) row(groups []group) []string {
	if !slices.ContainsFunc(groups, func(g group) bool { return !g.empty() }) {
		return nil
	}
	boxes, listed := d.boxes(groups), []string(nil)
	if len(boxes) > mostBoxes {
		groups = slices.Clone(groups)
		for i, g := range groups {
			if !g.slotted() {
				boxed, bare := d.partition(g[0])
				groups[i], listed = group{boxed}, append(listed, d.list(group{bare}, worthShowing)...)
			}
		}
		if boxes = d.boxes(groups); boxes == nil {
			return listed
		}
	}
	strips := (len(boxes) + mostBoxes - 1) / mostBoxes
	columns := make([]int, (len(boxes)+strips-1)/strips)
	// Slots of one width line up with those across the table.
	even := !slices.ContainsFunc(groups, func(g group) bool { return !g.slotted() })
	for i, b := range boxes {
		if x := i % len(columns); even {
			columns[x] = min(evenColumns(screen, len(columns)), widestBox)
		} else {
			columns[x] = max(columns[x], b.wanted())
		}
	}
	squeeze(columns)
	return append(d.table(slices.Collect(slices.Chunk(boxes, len(columns))), columns), listed...)
}

func (d *drawing) boxes(groups []group) (boxes []box) {
	for _, zone := range slices.Concat(groups...) {
		if zone.Slot != "" {
			boxes = append(boxes, d.box(slotName(zone), zone, bunches(zone)...))
			continue
		}
		title := zoneName(zone)
		for _, card := range bunches(zone) {
			boxes, title = append(boxes, d.box(title, zone, card)), ""
		}
	}
	return boxes
}

// partition parts a zone's cards into those that have stats to show, and the rest.
func (d *drawing) partition(zone interp.Zone) (boxed, bare interp.Zone) {
	boxed, bare = zone, zone
	boxed.Cards, bare.Cards = nil, nil
	for _, card := range zone.Cards {
		if len(d.printed(card, worthShowing)) > 0 {
			boxed.Cards = append(boxed.Cards, card)
		} else {
			bare.Cards = append(bare.Cards, card)
		}
	}
	return boxed, bare
}

// evenColumns is the width of text in each of so many boxes that fill a space.
func evenColumns(space, boxes int) int { return (space-len("|"))/boxes - frame }

// squeeze narrows the widest boxes until they all fit the screen.
func squeeze(columns []int) {
	total := len("|")
	for _, n := range columns {
		total += n + frame
	}
	for ; total > screen; total-- {
		columns[slices.Index(columns, slices.Max(columns))]--
	}
}

// table draws strips of boxes, one above another. A short strip is filled with empty boxes.
func (d *drawing) table(strips [][]box, columns []int) (lines []string) {
	wall := d.paint(span{"|", faint})
	for _, strip := range strips {
		titles, texts, height := make([]string, len(columns)), make([][]string, len(columns)), 1
		for x, b := range strip {
			for _, paragraph := range b.paragraphs {
				texts[x] = append(texts[x], d.flow(columns[x], "", "", paragraph...)...)
			}
			titles[x], height = b.title, max(height, len(texts[x]))
		}
		lines = append(lines, d.border(titles, columns))
		for y := range height {
			line := wall
			for x, text := range texts {
				text = append(text, make([]string, height-len(text))...)
				line += " " + pad(text[y], columns[x]) + " " + wall
			}
			lines = append(lines, line)
		}
	}
	return append(lines, d.border(make([]string, len(columns)), columns))
}

func (d *drawing) border(titles []string, columns []int) string {
	border := "+"
	for x, title := range titles {
		if title != "" {
			title = " " + clip(title, columns[x]) + " "
		}
		border += title + strings.Repeat("-", columns[x]+frame-len("+")-width(title)) + "+"
	}
	return d.paint(span{border, faint})
}
