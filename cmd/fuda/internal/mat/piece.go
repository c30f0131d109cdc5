package mat

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// piece is a card on the mat, several that look the same, or a slip.
type piece struct {
	ID    interp.CardID
	IDs   string
	Count int
	Name  string
	// Face is empty for a card that the viewer does not know. A slip has its source's, and Text from it.
	Face template.HTML
	Text string
	// Controller counts from 1. Foreign names that seat, where the card's place does not say it.
	Controller int
	Foreign    string
	Rested     bool
	// Lasts tells a lasting effect from a waiting ability.
	Lasts bool
	// Marks lie on the card, and Captions are those that are too long for that.
	Marks, Captions []mark
	Under           []area
	// Targets and TargetSeats are where its arrows go.
	Targets, TargetSeats string
}

// Gist is the text on one line.
func (p piece) Gist() string { return strings.ReplaceAll(p.Text, "\n", " · ") }

// mark is a variable of a card or a seat.
type mark struct {
	ID, Name, Value string
	// Minor says that the mat shows it in another way, so that it is read only on the open card.
	Minor bool
}

// IsNumber reports whether its value is one.
func (m mark) IsNumber() bool {
	_, err := strconv.Atoi(m.Value)
	return err == nil
}

func markOf(stat interp.Stat) mark {
	return mark{ID: stat.Name, Name: cmp.Or(stat.Label, stat.Name), Value: stat.Value}
}

func ids(cards []interp.Card) string {
	var all []interp.CardID
	for _, card := range cards {
		all = append(all, card.ID)
	}
	return idList(all)
}

func idList(ids []interp.CardID) string {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = strconv.Itoa(int(id))
	}
	return strings.Join(words, " ")
}

// bunches gathers alike cards where the first of them is; in an ordered zone, only neighbours.
func (d *drawing) bunches(zone interp.Zone) (all [][]interp.Card) {
	for _, card := range zone.Cards {
		from := 0
		if zone.Ordered {
			from = max(len(all)-1, 0)
		}
		if i := slices.IndexFunc(all[from:], func(b []interp.Card) bool { return d.alike(b[0], card) }); i >= 0 {
			all[from+i] = append(all[from+i], card)
		} else {
			all = append(all, []interp.Card{card})
		}
	}
	return all
}

func (d *drawing) alike(a, b interp.Card) bool {
	return a.Hidden == b.Hidden && a.Name == b.Name && a.Text == b.Text && a.Controller == b.Controller &&
		slices.Equal(a.Stats, b.Stats) && slices.Equal(d.attached[a.ID], d.attached[b.ID]) && len(a.Zones)+len(b.Zones) == 0
}

func (d *drawing) pieces(zone interp.Zone, bunched bool) (pieces []piece) {
	all := slices.Collect(slices.Chunk(zone.Cards, 1))
	if bunched {
		all = d.bunches(zone)
	}
	for _, cards := range all {
		p := d.piece(cards[0], zone)
		p.IDs, p.Count = ids(cards), len(cards)
		pieces = append(pieces, p)
	}
	return pieces
}

func (d *drawing) piece(card interp.Card, zone interp.Zone) piece {
	p := piece{ID: card.ID, Count: 1, Name: card.Name, Controller: card.Controller + 1, Targets: idList(card.Targets)}
	if card.Controller != match.Nobody && card.Controller != zone.Owner && len(d.Seats) > 1 && !card.Hidden {
		p.Foreign = d.Seats[card.Controller].Name
	}
	for _, seat := range card.TargetSeats {
		p.TargetSeats += match.SeatName(seat) + " "
	}
	if d.isSlip(card) {
		p.Lasts = !zone.Ordered
		d.slip(&p, card)
		return p
	} else if !card.Hidden {
		face, err := d.face(card)
		p.Face, p.Text, d.err = face, card.Text, cmp.Or(d.err, err)
	}
	for _, stat := range card.Stats {
		if !stat.Printed {
			m := markOf(stat)
			m.Minor = stat.Name == d.game.Rested || stat.Value == match.SeatName(card.Controller)
			p.Marks, p.Rested = append(p.Marks, m), p.Rested || stat.Name == d.game.Rested
		}
	}
	for _, name := range d.attached[card.ID] {
		p.Marks = append(p.Marks, mark{Name: "+", Value: name})
	}
	for _, zone := range card.Zones {
		zone.Owner = card.Controller
		pieces := d.pieces(zone, true)
		under := area{Label: label(zone), Count: len(zone.Cards), IDs: ids(zone.Cards), Places: []place{{Pieces: pieces}}}
		switch lone := pieces[0]; {
		case under.Count > 1 || lone.Name == "":
		case len(lone.Captions)+len(lone.Marks) > 1 && lone.Text == "": // it is there only to carry marks for this card
			p.Captions = slices.Concat(p.Captions, lone.Captions, lone.Marks)
			continue
		default:
			under.Top = &lone
		}
		p.Under = append(p.Under, under)
	}
	const longestMark = 18
	isLong := func(m mark) bool {
		return !m.Minor && (fit.Width(m.Name+m.Value) > longestMark || strings.ContainsAny(m.Value, ",、"))
	}
	for _, m := range p.Marks {
		if isLong(m) {
			p.Captions = append(p.Captions, m)
		}
	}
	p.Marks = slices.DeleteFunc(p.Marks, isLong)
	return p
}

// slips draws a zone of abilities. A card that lies there with its ability is one slip with it.
func (d *drawing) slips(zone interp.Zone) (slips []piece) {
	for _, card := range zone.Cards {
		if slices.ContainsFunc(zone.Cards, func(item interp.Card) bool { return item.Source == card.ID }) {
			continue
		}
		p := d.piece(card, zone)
		p.IDs = ids([]interp.Card{card})
		if slices.ContainsFunc(zone.Cards, func(c interp.Card) bool { return c.ID == card.Source }) {
			p.IDs = idList([]interp.CardID{card.ID, card.Source})
		}
		slips = append(slips, p)
	}
	return slips
}

// isSlip reports whether something is a waiting ability or a lasting effect, and so has no face of its own.
func (d *drawing) isSlip(card interp.Card) bool { return !card.Hidden && d.printed[card.Name] == nil }

func (d *drawing) slip(p *piece, item interp.Card) {
	for _, zone := range d.Zones {
		i := slices.IndexFunc(zone.Cards, func(c interp.Card) bool { return c.ID == item.Source })
		if i >= 0 && !zone.Cards[i].Hidden && !d.isSlip(zone.Cards[i]) {
			face, err := d.face(zone.Cards[i])
			p.Face, p.Text, d.err = face, d.reading(zone.Cards[i]), cmp.Or(d.err, err)
		}
	}
}

// reading is a card's text without its reminders.
func (d *drawing) reading(card interp.Card) string {
	if p := d.printed[card.Name]; card.Text == p.InView {
		return strings.Join(p.Reading(), "\n")
	}
	return card.Text
}

func (d *drawing) findAttachments() {
	d.attached = map[interp.CardID][]string{}
	for _, zone := range d.Zones {
		for _, card := range zone.Cards {
			for _, link := range card.Links {
				if link.Name == d.game.Attached && len(link.Cards) == 1 {
					d.attached[link.Cards[0]] = append(d.attached[link.Cards[0]], card.Name)
				}
			}
		}
	}
}

// sortedByRank puts a hand of playing cards in the order of the pack. Any other stays as it was drawn.
func (d *drawing) sortedByRank(cards []interp.Card) []interp.Card {
	unranked := func(c interp.Card) bool { return d.printed[c.Name] == nil || d.printed[c.Name].face.Rank == "" }
	if slices.ContainsFunc(cards, unranked) {
		return cards
	}
	return slices.SortedStableFunc(slices.Values(cards), func(a, b interp.Card) int {
		return d.printed[a.Name].number - d.printed[b.Name].number
	})
}

// byKind puts the cards of one kind together, which a crowded row needs.
func (d *drawing) byKind(cards []interp.Card) []interp.Card {
	kind := func(c interp.Card) int {
		if p := d.printed[c.Name]; p != nil {
			return p.KindNumber
		}
		return -1
	}
	return slices.SortedStableFunc(slices.Values(cards), func(a, b interp.Card) int { return kind(a) - kind(b) })
}
