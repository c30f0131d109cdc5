package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/finished"
	"github.com/fuda/fuda/interp/internal/seating"
)

// Playtests sums up games that were played elsewhere, such as by people, as Run does its own. The zero value has
// none. Each game is counted under its own rules, so those may have been edited from one to the next.
type Playtests struct {
	total   Result
	sources []string
}

// Add counts a finished game. The games must agree in title, variants, parameters and number of players. If this
// one does not, or is not over, the error says so, and goes on from the game's name.
func (p *Playtests) Add(game *interp.Game) error {
	g, ok := finished.Of(game)
	if !ok || !game.Over() {
		return errors.New("is not a finished game")
	}
	code, players := g.Machine.Program, game.Players()
	decks, err := seating.DeckNames(code, players, g.Decks)
	if err != nil {
		return err
	}
	s := &side{program: game.Program(), decks: groupBy(decks, players), bots: groupBy(nil, players), settings: Settings{
		Title: code.Title.Text, Sources: code.Fingerprint(), Variants: append([]string{}, game.Program().Variants()...),
		Params: map[string]string{}, Players: players, Decks: append([]string{}, decks...), Bots: []string{},
	}}
	maps.Copy(s.settings.Params, g.Params)
	s.first.code, s.figures = code, layOut(len(code.Measures), players, len(s.decks.names), len(s.bots.names))
	t, last := newTally(s), &outcome{}
	if err := last.measure(g.Machine); err != nil {
		return fmt.Errorf("cannot be measured: %w", seating.Located(s.program, err))
	}
	t.decisions = int64(g.Decisions)
	last.read(g.Machine, min(g.Decisions, MaxDecisions), make([]perCard[surprise], players))
	t.countGame(last, 0)
	t.countUses(last, 0)
	t.closeDeal()
	return p.add(t.result())
}

func (p *Playtests) add(one Result) error {
	sources := one.Settings.Sources
	if p.sources == nil {
		p.total, p.sources = one, []string{sources}
		return nil
	}
	// Only the decks, the sources and so the measures may differ.
	first, alike := Result{Settings: p.total.Settings}, Result{Settings: one.Settings}
	alike.Settings.Sources = first.Settings.Sources
	if len(alike.Settings.Decks) == len(first.Settings.Decks) {
		alike.Settings.Decks = first.Settings.Decks
	}
	if reason := alike.mismatch(first); reason != "" {
		return errors.New(reason + " the first")
	}
	if !slices.Contains(p.sources, sources) {
		p.sources = append(p.sources, sources)
	}
	none := new(newSums(1)).estimate(0, 1)
	for name := range one.Measures {
		p.total.Measures[name] = cmp.Or(p.total.Measures[name], none)
	}
	for name := range p.total.Measures {
		one.Measures[name] = cmp.Or(one.Measures[name], none)
	}
	for _, deck := range one.Decks {
		if !slices.ContainsFunc(p.total.Decks, func(d Group) bool { return d.Name == deck.Name }) {
			p.total.Decks = append(p.total.Decks, Group{Name: deck.Name, WinRate: none})
		}
	}
	own := one.Decks
	one.Decks = nil
	for _, deck := range p.total.Decks {
		deck.WinRate = none
		if i := slices.IndexFunc(own, func(d Group) bool { return d.Name == deck.Name }); i >= 0 {
			deck = own[i]
		}
		one.Decks = append(one.Decks, deck)
	}
	p.total.add(one)
	return nil
}

// Result has no bots and no seed. versions counts the different sources that the games were played from.
func (p *Playtests) Result() (result Result, versions int) {
	if p.sources != nil {
		p.total.Settings.Games = p.total.Finished
		p.total.derive()
	}
	return p.total, len(p.sources)
}
