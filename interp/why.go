package interp

import (
	"cmp"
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
	logged := g.journal().events
	reader, entries := g.reader(viewer), g.machine.Trace.Entries[:logged]
	switch seen := g.seenEntries(reader.Seats); {
	case id < 0:
		id = reader.Latest(entries)
	case id == 0 || id > len(seen):
		return nil
	default:
		id = int(seen[id-1])
	}
	return g.logLines(reader, reader.Why(entries, id))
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
				known = append(known, reader.Card(sight))
				if info.Name.Matches(name) || sameName(reader.Card(sight), name) {
					cards = append(cards, ref)
				}
			}
		}
	}
	return cards, known
}

func sameName(a, b string) bool {
	return bytecode.Fold(bytecode.Spaced(a)) == bytecode.Fold(bytecode.Spaced(b))
}

func noCardInSight(l *bytecode.Language, name string, known []string) error {
	return l.Fail("there is no card in sight called '{name}'{hint}", name, l.Hint(name, known))
}

// isCalled reports whether a stat has a name as it is declared, by an alias, or in a language.
func isCalled(stat bytecode.Stat, l *bytecode.Language, name string) bool {
	return stat.Name.Matches(name) || sameName(stat.Name.Text, name) || sameName(statName(stat, l), name)
}

func statName(stat bytecode.Stat, l *bytecode.Language) string {
	return l.Name(bytecode.OfStat, stat.Name.Text)
}

func noStat(l *bytecode.Language, name string, stats []bytecode.Stat) error {
	names := mapped(stats, func(stat bytecode.Stat) string {
		words, _ := l.Find(bytecode.TermOf(bytecode.OfStat, stat.Name.Text))
		return cmp.Or(words, stat.Name.Text)
	})
	return l.Fail("there is no stat '{name}'{hint}", name, l.Hint(name, names))
}

// WhyStat gives a stat's printed value, and each continuous effect that changes it, for the
// cards of a name that the viewer knows. Those in play are enough, if there are any. In place of a card, it takes a
// seat such as "p1": for its score, it lists each change with its cause.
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
	for player := int64(1); cards == nil && player <= int64(g.Players()); player++ {
		if sameName(bytecode.PlayerName(player), card) {
			return g.playerStatLines(m, reader, player, stat)
		}
	}
	if cards == nil {
		return nil, noCardInSight(reader.Language, card, known)
	}
	elsewhere := func(ref int64) bool { return !m.Program.Places[uint16(m.ZoneOf(ref))].InPlay }
	if inPlay := slices.DeleteFunc(slices.Clone(cards), elsewhere); len(inPlay) > 0 {
		cards = inPlay
	}
	return statLines(m, reader, cards, stat)
}

func (g *Game) playerStatLines(m *vm.Machine, reader wording.Reader, player int64, name string) ([]LogLine, error) {
	l := reader.Language
	isOthers := func(stat bytecode.Stat) bool { return stat.Storage != bytecode.InPlayer }
	stats := slices.DeleteFunc(slices.Clone(m.Program.Stats), isOthers)
	i := slices.IndexFunc(stats, func(stat bytecode.Stat) bool { return isCalled(stat, l, name) })
	if i < 0 {
		return nil, noStat(l, name, stats)
	}
	value := reader.Value(m.Capture(stats[i].Type, m.StatOf(player, stats[i])))
	head := LogLine{Text: l.Say("{player} has {stat} {value}", bytecode.PlayerName(player), statName(stats[i], l), value)}
	if bytecode.Addr(stats[i].Index) != m.Layout().Scores {
		return []LogLine{head, {Text: l.Say("it is a variable, which events set; the log shows them"), Depth: 1}}, nil
	}
	changes := g.logLines(reader, reader.Scoring(g.machine.Trace.Entries, player))
	if changes == nil {
		changes = []LogLine{{Text: l.Say("nothing has changed it"), Depth: 1}}
	}
	return slices.Insert(changes, 0, head), nil
}

func statLines(m *vm.Machine, reader wording.Reader, cards []int64, stat string) (lines []LogLine, err error) {
	var others []bytecode.Stat
	for _, info := range m.Program.Stats {
		if !m.IsOf(cards[0], info.Kinds) {
			continue
		}
		if !isCalled(info, reader.Language, stat) {
			others = append(others, info)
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
	return nil, noStat(reader.Language, stat, others)
}

func explainStat(m *vm.Machine, reader wording.Reader, card int64, stat bytecode.Stat) (steps []LogLine, err error) {
	current := func() string { return reader.Value(m.Capture(stat.Type, m.StatOf(card, stat))) }
	l, value := reader.Language, current()
	if stat.Storage != bytecode.InDefinition && stat.Printed {
		value = reader.Value(m.Capture(stat.Type, m.PrintedStat(card, stat)))
	}
	if steps = []LogLine{{Text: l.Say("it is printed as {value}", value), Depth: 1}}; !stat.Printed {
		steps[0].Text = l.Say("it is a variable, which events set; the log shows them")
	}
	err = m.WatchEffects(func(ability int64) {
		if now := current(); now != value {
			effect, rules := abilityInWords(m, reader, ability)
			value = now
			steps = append(steps, LogLine{Text: l.Say("{effect} makes it {value}", effect, now), Depth: 1, Rules: rules})
		}
	})
	where := reader.Value(m.Capture(bytecode.Type{Base: bytecode.Zone}, []int64{m.ZoneOf(card)}))
	head := l.Say("{card} in {zone} has {stat} {value}", reader.Object(m.Look(card)), where, statName(stat, l), value)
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
