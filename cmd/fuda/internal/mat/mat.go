// Package mat lays a position out in HTML, as cards on a playmat. It is to a browser what package board is to a
// terminal: it reads one viewer's view and the game's layout, and knows no game.
//
// Each seat has a side of the mat, with the viewer's at the bottom, and what they share lies in the middle. A zone
// is a row of cards, a pile that opens, or a grid. What waits to resolve, or lasts, is a slip of paper. Nothing
// here depends on the open question: the page's script lights the cards that its options name, by their ids.
package mat

import (
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

var (
	//go:embed mat.html
	source string
	// Style is the CSS for a mat, to follow that of the faces.
	//
	//go:embed mat.css
	Style string
)

// Scene is a position, and what the table knows of its seats.
type Scene struct {
	interp.View
	// Seat is the viewer's, or match.Nobody.
	Seat  int
	Seats []Seat
}

// Seat is someone at the table.
type Seat struct {
	Name string
	// About says what they are, as a bot's name does.
	About   string
	Waiting bool
}

// side is one seat's part of the mat, or the middle.
type side struct {
	Seat
	Number int // from 1, and 0 for the middle
	ID     string
	IsYou  bool
	Stats  []mark
	Field  []area
	Piles  []area
	Slips  []area
}

type table struct {
	Left, Top, Right []side
	Middle, Near     side
}

// Draw returns the mat, and the viewer's hand, which is empty if they have none.
func (c *Cards) Draw(scene Scene) (mat, hand template.HTML, err error) {
	d := &drawing{Cards: c, Scene: scene, near: max(scene.Seat, 0)}
	d.findAttachments()
	held := d.takeHand()
	t := table{Middle: d.side(match.Nobody), Near: d.side(d.near)}
	hasGrid := slices.ContainsFunc(t.Middle.Field, func(a area) bool { return a.Columns > 0 })
	for i, others := 1, len(scene.Seats)-1; i <= others; i++ {
		switch side := d.side((d.near + i) % len(scene.Seats)); {
		case i == 1 && (others > 2 || others == 2 && hasGrid):
			t.Left = append(t.Left, side)
		case i == others && others > 2:
			t.Right = append(t.Right, side)
		default:
			t.Top = append(t.Top, side)
		}
	}
	if mat, err = c.execute("mat", t); err == nil && held != nil {
		hand, err = c.execute("hand", held)
	}
	return mat, hand, cmp.Or(d.err, err)
}

// Tray draws some cards that are not on the mat, such as those of a deck that is being searched.
func (c *Cards) Tray(scene Scene, cards []interp.Card) (template.HTML, error) {
	d := &drawing{Cards: c, Scene: scene}
	tray, err := c.execute("pieces", d.pieces(interp.Zone{Owner: scene.Seat, Cards: cards}, true))
	return tray, cmp.Or(d.err, err)
}

func (c *Cards) execute(name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := c.pages.ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

// drawing is a mat in the making.
type drawing struct {
	*Cards
	Scene
	near int
	// attached has the names of the cards that are attached to each.
	attached map[interp.CardID][]string
	err      error
}

// takeHand takes the viewer's hand off the mat: the zone of that name, or while it is empty, their first private
// zone that holds anything. A hand that the layout draws stays where it is.
func (d *drawing) takeHand() *area {
	best := -1
	for i, zone := range d.Zones {
		switch {
		case zone.Owner != d.Seat || d.Seat == match.Nobody || zone.Slot != "" || d.styleOf(zone.Group) != "":
		case zone.Group == "hand" && (len(zone.Cards) > 0 || best < 0):
			best = i
		case zone.Private && len(zone.Cards) > 0 && (best < 0 || len(d.Zones[best].Cards) == 0):
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	zone := d.Zones[best]
	d.Zones = slices.Delete(slices.Clone(d.Zones), best, best+1)
	if !zone.Ordered {
		zone.Cards = d.sortedByRank(zone.Cards)
	}
	const mostApart = 10
	pieces := d.pieces(zone, len(zone.Cards) > mostApart)
	return &area{Label: label(zone), Count: len(zone.Cards), Places: []place{{Pieces: pieces}}}
}

func (d *drawing) side(seat int) side {
	s := side{Number: seat + 1, IsYou: seat == d.Seat && seat != match.Nobody}
	if seat != match.Nobody {
		s.Seat, s.ID = d.Seats[seat], match.SeatName(seat)
		for _, stat := range d.Players[seat] {
			s.Stats = append(s.Stats, markOf(stat))
		}
	}
	for _, g := range d.groups(seat) {
		switch a := d.area(g); a.style {
		case absent:
		case asSlips:
			s.Slips = append(s.Slips, a)
		case asPile, asTally, asList:
			s.Piles = append(s.Piles, a)
		default:
			s.Field = append(s.Field, a)
		}
	}
	return s
}
