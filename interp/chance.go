package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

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
