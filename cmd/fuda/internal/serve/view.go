package serve

import (
	"encoding/json"
	"slices"

	"github.com/fuda/fuda/interp"
)

// A view goes straight from interp's types to JSON, in the shape that docs/protocol.md gives.

func (g *openGame) view(p *params) (json.RawMessage, error) {
	viewer := p.viewer(g.game().Players())
	if p.err != nil {
		return nil, p.err
	}
	view, err := g.game().View(viewer)
	if err != nil {
		return nil, err
	}
	w := &writer{}
	w.open()
	list(w, "zones", view.Zones, w.zone)
	list(w, "phases", view.Phases, w.quote)
	listIfAny(w, "phase_labels", view.PhaseLabels, w.quote)
	list(w, "stats", view.Stats, w.stat)
	list(w, "players", view.Players, func(stats []interp.Stat) {
		w.open()
		list(w, "stats", stats, w.stat)
		w.close()
	})
	listIfAny(w, "layout", view.Layout, w.layoutRow)
	listIfAny(w, "shown", view.Shown, w.quote)
	w.text("steady", view.Steady)
	w.close()
	return w.json, nil
}

func (w *writer) layoutRow(row interp.LayoutRow) {
	w.open()
	w.text("style", row.Style)
	list(w, "zones", row.Zones, w.quote)
	w.count("columns", row.Columns)
	w.close()
}

func (w *writer) zone(z interp.Zone) {
	w.open()
	w.text("name", z.Name)
	w.text("label", z.Label)
	w.seat("owner", z.Owner)
	list(w, "cards", z.Cards, func(c interp.Card) { w.card(c, z.Owner) })
	if slices.ContainsFunc(z.Cards, func(c interp.Card) bool { return c.Hidden }) {
		list(w, "ids", z.Cards, func(c interp.Card) { w.id(c.ID) }) // clients compare a hidden card whole
	}
	if z.Group != z.Name {
		w.text("group", z.Group)
		w.text("group_label", z.GroupLabel)
	}
	w.text("slot", z.Slot)
	w.text("slot_label", z.SlotLabel)
	w.flag("in_play", z.InPlay)
	w.flag("private", z.Private)
	w.flag("ordered", z.Ordered)
	w.close()
}

func (w *writer) card(c interp.Card, zoneOwner int) {
	w.open()
	w.text("name", c.Name)
	w.flag("hidden", c.Hidden)
	w.flag("shuffled", c.Shuffled)
	w.text("kind", c.Kind)
	w.text("kind_label", c.KindLabel)
	w.text("text", c.Text)
	if c.Controller != zoneOwner {
		w.seat("controller", c.Controller)
	}
	listIfAny(w, "stats", c.Stats, w.stat)
	listIfAny(w, "zones", c.Zones, w.zone)
	if !c.Hidden {
		w.count("id", int(c.ID))
	}
	w.count("source", int(c.Source))
	listIfAny(w, "targets", c.Targets, w.id)
	listIfAny(w, "target_seats", c.TargetSeats, w.number)
	listIfAny(w, "links", c.Links, w.link)
	w.close()
}

func (w *writer) id(id interp.CardID) { w.number(int(id)) }

func (w *writer) link(l interp.Link) {
	w.open()
	w.text("name", l.Name)
	w.text("label", l.Label)
	list(w, "cards", l.Cards, w.id)
	w.close()
}

func (w *writer) stat(s interp.Stat) {
	w.open()
	w.text("name", s.Name)
	w.text("label", s.Label)
	w.text("value", s.Value)
	w.flag("changed", s.Changed)
	w.text("base", s.Base)
	w.flag("shown", s.Shown)
	w.close()
}
