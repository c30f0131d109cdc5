package serve

import "github.com/fuda/fuda/interp"

type view struct {
	Zones   []zone   `json:"zones"`
	Phases  []string `json:"phases"`
	Stats   []stat   `json:"stats"`
	Players []player `json:"players"`
}

type player struct {
	Stats []stat `json:"stats"`
}

type zone struct {
	Name  string `json:"name"`
	Owner *int   `json:"owner,omitempty"`
	Cards []card `json:"cards"`
}

type card struct {
	Name       string `json:"name,omitempty"`
	Hidden     bool   `json:"hidden,omitempty"`
	Shuffled   bool   `json:"shuffled,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Text       string `json:"text,omitempty"`
	Controller *int   `json:"controller,omitempty"`
	Stats      []stat `json:"stats,omitempty"`
	Zones      []zone `json:"zones,omitempty"`
}

type stat struct {
	Name    string `json:"name"`
	Value   string `json:"value,omitempty"`
	Changed bool   `json:"changed,omitempty"`
}

func (g *openGame) view(p *params) (view, error) {
	viewer := p.viewer(g.game.Players())
	if p.err != nil {
		return view{}, p.err
	}
	position, err := g.game.View(viewer)
	players := mapped(position.Players, func(stats []interp.Stat) player { return player{statsOf(stats)} })
	return view{mapped(position.Zones, zoneOf), append([]string{}, position.Phases...), statsOf(position.Stats), players}, err
}

func zoneOf(z interp.Zone) zone {
	return zone{z.Name, seatOrNone(z.Owner), mapped(z.Cards, func(c interp.Card) card {
		shown := card{Name: c.Name, Hidden: c.Hidden, Shuffled: c.Shuffled, Kind: c.Kind, Text: c.Text, Stats: statsOf(c.Stats), Zones: mapped(c.Zones, zoneOf)}
		if c.Controller != z.Owner {
			shown.Controller = seatOrNone(c.Controller)
		}
		return shown
	})}
}

func statsOf(stats []interp.Stat) []stat {
	return mapped(stats, func(s interp.Stat) stat { return stat{s.Name, s.Value, s.Changed} })
}

func seatOrNone(seat int) *int {
	if seat < 0 {
		return nil
	}
	return &seat
}
