package interp

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Why explains a line of the log as a tree: the replacements that changed it, what caused it and
// what it set off. A negative ID is the last thing that happened. It is empty if the viewer has
// no such line.
func (g *Game) Why(viewer Viewer, id int) []LogLine {
	reader, entries := g.reader(viewer), g.machine.Trace.Entries
	if id < 0 {
		id = reader.Latest(entries)
	}
	return logLines(reader.Why(entries, id))
}

// scratch is a copy of the position on which rules can run without changing the game.
func (g *Game) scratch() *vm.Machine {
	m := &vm.Machine{}
	m.CopyFrom(g.machine)
	m.AskChance = false
	return m
}

// cardsNamed returns the cards of a name that a reader knows, and the names of all that it knows.
func cardsNamed(m *vm.Machine, reader wording.Reader, name string) (cards []int64, known []string) {
	for place := range m.Program.Places {
		if place == 0 || m.Program.Places[place].Family {
			continue
		}
		for _, ref := range m.CardsFor(place, reader.Seats) {
			sight := m.Look(ref)
			if info := &m.Program.Definitions[sight.Definition]; info.IsCard && reader.Knows(sight.Known) {
				if known = append(known, reader.Card(sight)); info.Name.Matches(name) {
					cards = append(cards, ref)
				}
			}
		}
	}
	return cards, known
}

func noSuch(what, name string, candidates []string) error {
	return fmt.Errorf("there is no %s '%s'%s", what, name, bytecode.Hint(name, candidates))
}

// WhyStat gives a stat's printed value, and each continuous effect that changes it, for the
// cards of a name that the viewer knows. Those in play are enough, if there are any.
func (g *Game) WhyStat(viewer Viewer, card, stat string) (lines []LogLine, err error) {
	err = g.withRoom(func(g *Game) (err error) {
		lines, err = g.whyStat(viewer, card, stat)
		return err
	})
	return lines, err
}

func (g *Game) whyStat(viewer Viewer, card, stat string) (lines []LogLine, err error) {
	m, reader := g.scratch(), g.reader(viewer)
	cards, known := cardsNamed(m, reader, card)
	if cards == nil {
		return nil, noSuch("card in sight called", card, known)
	}
	elsewhere := func(ref int64) bool { return !m.Program.Places[uint16(m.ZoneOf(ref))].InPlay }
	if inPlay := slices.DeleteFunc(slices.Clone(cards), elsewhere); len(inPlay) > 0 {
		cards = inPlay
	}
	return statLines(m, reader, cards, stat)
}

func statLines(m *vm.Machine, reader wording.Reader, cards []int64, stat string) (lines []LogLine, err error) {
	var names []string
	for _, info := range m.Program.Stats {
		if !m.IsOf(cards[0], info.Kinds) {
			continue
		}
		if names = append(names, info.Name.Text); !info.Name.Matches(stat) && bytecode.Fold(wording.Plain(info.Name.Text)) != bytecode.Fold(stat) {
			continue
		}
		for _, ref := range cards {
			more, err := explainStat(m, reader, ref, info)
			if lines = append(lines, more...); err != nil {
				return nil, err
			}
		}
		return lines, nil
	}
	return nil, noSuch("stat", stat, names)
}

func explainStat(m *vm.Machine, reader wording.Reader, card int64, stat bytecode.Stat) (steps []LogLine, err error) {
	current := func() string { return reader.Value(m.Capture(stat.Type, m.StatOf(card, stat))) }
	value := current()
	if stat.Storage != bytecode.InDefinition && stat.Printed {
		value = reader.Value(m.Capture(stat.Type, m.PrintedStat(card, stat)))
	}
	if steps = []LogLine{{Text: "it is printed as " + value, Depth: 1}}; !stat.Printed {
		steps[0].Text = "it is a variable, which events set; the log shows them"
	}
	err = m.WatchEffects(func(ability int64) {
		if now := current(); now != value {
			effect, rules := abilityInWords(m, reader, ability)
			steps, value = append(steps, LogLine{Text: effect + " makes it " + now, Depth: 1, Rules: rules}), now
		}
	})
	where := reader.Value(m.Capture(bytecode.Type{Base: bytecode.Zone}, []int64{m.ZoneOf(card)}))
	head := fmt.Sprintf("%s in %s has %s %s", reader.Object(m.Look(card)), where, wording.Plain(stat.Name.Text), value)
	return slices.Insert(steps, 0, LogLine{Text: head}), err
}

// abilityInWords gives an ability's rules only with its name, since they could give a card away.
func abilityInWords(m *vm.Machine, reader wording.Reader, ability int64) (name string, rules []string) {
	name = reader.Value(m.Capture(bytecode.Type{Base: bytecode.Ability}, []int64{ability}))
	if holder := m.Holder(ability); holder == 0 || reader.Card(m.Look(holder)) != "" {
		rules = slices.Clone(m.Program.Abilities[state.AbilityID(ability)].Rules)
	}
	return name, rules
}
