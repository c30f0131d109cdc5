package interp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// offer is the open decision's options as the journal words them: as the judge reads them, in
// the default language, with a number among namesakes.
type offer struct {
	m       *vm.Machine
	options []wording.Option // nil for a die, which can have too many sides to list
	texts   []string
}

func offerAt(m *vm.Machine) offer {
	if groups := m.Prompt().Groups; m.Decision().Player == 0 && len(groups) == 1 && groups[0].Options.Type.Shape == bytecode.Range {
		return offer{m: m}
	}
	options := wording.Reader{Program: m.Program}.Options(m)
	return offer{m, options, wording.Distinct(options)}
}

func (o offer) text(number int) string {
	if o.options == nil {
		return strconv.FormatInt(o.m.Option(number).Value, 10)
	}
	return o.texts[slices.IndexFunc(o.options, func(option wording.Option) bool { return option.Number == number })]
}

// number is the machine's number for the option with these words, or -1.
func (o offer) number(text string) int {
	if i := slices.Index(o.texts, text); i >= 0 {
		return o.options[i].Number
	}
	if side, err := strconv.ParseInt(text, 10, 32); o.options == nil && err == nil {
		if n := side - o.m.Option(0).Value; n >= 0 && n < int64(o.m.Decision().Options) {
			return int(n)
		}
	}
	return -1
}

// about is like number, but a card's name will do.
func (o offer) about(outcome string) int {
	if i := slices.IndexFunc(o.options, func(option wording.Option) bool { return option.Card == outcome }); i >= 0 {
		return o.options[i].Number
	}
	return o.number(outcome)
}

// roll is an outcome that the machine does not stop for, as when it settles the order of a whole
// shuffled zone: the card at a place, from 0, among so many.
type roll [2]int

// luck answers for chance during one step. A replay takes its outcomes from the journal; it
// only winds the generator on, so that the game goes on as the original would.
type luck struct {
	m         *vm.Machine
	now       *moment
	replaying bool

	stops, rolls int
	astray       bool // a replay has met a roll that the journal lacks
}

// maxStops ends the stops for chance in one step, since each renews the machine's limit on
// steps. Later outcomes are rolls.
const maxStops = 10_000

func (l *luck) run(begin func() error) error {
	m := l.m
	m.AskChance, m.Dice = true, l.roll
	err := begin()
	for err == nil && m.Status() == vm.Deciding && m.Decision().Player == 0 {
		var number int
		if number, err = l.outcome(); err == nil {
			l.stops++
			m.AskChance = l.stops < maxStops
			err = m.Choose(number)
		}
	}
	m.AskChance, m.Dice = false, nil
	switch {
	case err != nil:
		return err
	case l.stops < len(l.now.Chance):
		return fmt.Errorf("chance gave '%s' here, but is no longer asked", l.now.Chance[l.stops])
	case l.astray || l.rolls < len(l.now.Rolls):
		return errors.New("the shuffled cards that are put in order here are not as many as they were")
	}
	return nil
}

func (l *luck) outcome() (int, error) {
	now, offered, number := l.now, offerAt(l.m), -1
	for i, outcome := range now.waiting {
		if number = offered.about(outcome); number >= 0 {
			now.waiting, now.fixed = slices.Concat(now.waiting[:i], now.waiting[i+1:]), append(now.fixed, offered.text(number))
			break
		}
	}
	if number < 0 {
		number = l.m.Draw(l.m.Decision().Options)
	}
	if !l.replaying {
		now.Chance = append(now.Chance, offered.text(number))
		return number, nil
	}
	if l.stops == len(now.Chance) {
		return 0, fmt.Errorf("chance is asked once more than it was: %s", asked(l.m))
	}
	noted := offered.number(now.Chance[l.stops])
	if noted < 0 {
		return 0, fmt.Errorf("chance gave '%s' here, but now %s", now.Chance[l.stops], asked(l.m))
	}
	now.unseeded = now.unseeded || noted != number
	return noted, nil
}

func (l *luck) roll(n int) int {
	now, drawn := l.now, l.m.Draw(n)
	if !l.replaying {
		now.Rolls = append(now.Rolls, roll{drawn, n})
	} else if l.rolls == len(now.Rolls) || now.Rolls[l.rolls][1] != n {
		l.astray = true
		return 0
	}
	noted := now.Rolls[l.rolls][0]
	l.rolls++
	now.unseeded = now.unseeded || noted != drawn
	return noted
}

// Fix makes the next die roll, draw or other chance that offers an outcome give it. The outcome
// is a number, a card's name, a player or an enum's value. It is a step.
func (g *Game) Fix(outcome string) error {
	if g.Over() {
		return ErrOver
	}
	words, err := g.outcome(outcome)
	if err != nil {
		return err
	}
	return g.play(step{Fix: words})
}

// outcome turns what a user has typed into the journal's words.
func (g *Game) outcome(typed string) (string, error) {
	if unquoted, err := strconv.Unquote(typed); err == nil {
		typed = unquoted
	}
	if n, err := strconv.ParseInt(bytecode.Fold(typed), 10, 32); err == nil {
		return strconv.FormatInt(n, 10), nil
	}
	names := []bytecode.Name{{Text: "true"}, {Text: "false"}}
	for seat := range g.Players() {
		names = append(names, bytecode.Name{Text: wording.Player(int64(seat + 1))})
	}
	for _, definition := range g.machine.Program.Definitions {
		if definition.IsCard {
			names = append(names, definition.Name)
		}
	}
	for _, enum := range g.machine.Program.Enums {
		for _, value := range enum.Values {
			names = append(names, bytecode.Name{Text: wording.Plain(value.Text), Aliases: append(slices.Clip(value.Aliases), bytecode.Alias{Text: value.Text})})
		}
	}
	var texts []string
	for _, name := range names {
		texts = append(texts, name.Text)
	}
	if slices.Contains(texts, typed) {
		return typed, nil
	}
	if i := slices.IndexFunc(names, func(name bytecode.Name) bool { return name.Matches(typed) }); i >= 0 {
		return texts[i], nil
	}
	if near := bytecode.Nearest(typed, texts); near != "" {
		return "", fmt.Errorf("chance cannot give '%s'; did you mean '%s'?", typed, near)
	}
	return "", fmt.Errorf("chance cannot give '%s'; name a number, a card, a player or an enum's value", typed)
}
