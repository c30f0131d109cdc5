package interp

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fuda/fuda/interp/internal/naming"
	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// roll is an outcome that the machine does not stop for, as when it settles the order of a whole
// shuffled zone: the card at a place, from 0, among so many.
type roll [2]int

// tape holds the outcomes that a replay has yet to give.
type tape struct {
	chance []answer
	rolls  []roll
	// numbers, if it is not nil, has the machine's for both instead.
	numbers []int
	// shared says that it is for several steps, so one of them need not use it up.
	shared bool
	// heard, if it is set, is told of each outcome before the machine takes it.
	heard func(number int, fixed bool)
}

func tapeOf(s step) *tape { return &tape{chance: s.Chance, rolls: s.Rolls} }

var errOtherRolls = errors.New("the shuffled cards that are put in order here are not as many as they were")

func (t *tape) leftOver() error {
	if len(t.chance) > 0 {
		return fmt.Errorf("chance gave '%s' here, but is no longer asked", t.chance[0])
	}
	if len(t.rolls) > 0 {
		return errOtherRolls
	}
	return nil
}

// luck answers for chance during one step, and notes the outcomes. A replay takes them from its tape;
// it only winds the generator on, so that the game goes on as the original would.
type luck struct {
	m      *vm.Machine
	now    *moment
	tape   *tape // nil for a new step
	astray bool  // a replay has met a roll that its tape lacks

	// The moment gets copies of these, of just the right size.
	chance    []answer
	numbers   []int
	sightings []track.Sighting

	dice  func(n int) int // roll and sight, which are made only once
	watch func(slot int)
}

var lucks = sync.Pool{New: func() any {
	l := &luck{}
	l.dice, l.watch = l.roll, l.sight
	return l
}}

// runStep begins a step and runs it until a seat is asked. It notes chance's outcomes and the sightings in a moment.
func runStep(m *vm.Machine, now *moment, t *tape, begin func() error) error {
	l := lucks.Get().(*luck)
	l.m, l.now, l.tape, l.astray = m, now, t, false
	l.chance, l.numbers, l.sightings = l.chance[:0], l.numbers[:0], append(l.sightings[:0], now.sightings...)
	m.Writer().Watch(l.watch)
	defer func() {
		m.Writer().Watch(nil)
		m.Dice, l.m, l.now, l.tape = nil, nil, nil, nil
		lucks.Put(l)
	}()
	err := interruptible(func() error { return l.run(begin) })
	now.Chance, now.numbers, now.sightings = copyOf(l.chance), copyOf(l.numbers), copyOf(l.sightings)
	return err
}

func copyOf[T any](items []T) []T { return append([]T(nil), items...) }

func (l *luck) sight(slot int) {
	l.sightings = append(l.sightings, track.Sight(&l.m.State, slot, len(l.m.Trace.Entries)))
}

// maxStops ends the stops for chance in one step, since each renews the machine's limit on
// steps. Later outcomes are rolls.
const maxStops = 10_000

func (l *luck) run(begin func() error) error {
	m := l.m
	m.AskChance, m.Dice = true, l.dice
	err := begin()
	for err == nil && m.Status() == vm.Deciding && m.Decision().Player == 0 {
		var number int
		if number, err = l.outcome(); err == nil {
			l.chance = append(l.chance, answer{Option: naming.Of(m, number)})
			l.numbers = append(l.numbers, number)
			m.AskChance = len(l.chance) < maxStops
			err = m.Choose(number)
		}
	}
	m.AskChance, m.Dice = false, nil
	switch {
	case err != nil:
		return err
	case l.astray:
		return errOtherRolls
	case l.tape != nil && !l.tape.shared:
		return l.tape.leftOver()
	}
	return nil
}

func (l *luck) outcome() (int, error) {
	number := l.fixed()
	fixed := number >= 0
	if !fixed {
		number = l.m.Draw(l.m.Decision().Options)
	}
	t := l.tape
	if t == nil {
		return number, nil
	}
	if t.numbers != nil {
		return l.numbered(number), nil
	}
	if len(t.chance) == 0 {
		return 0, fmt.Errorf("chance is asked once more than it was: %s", asked(l.m))
	}
	noted := t.chance[0].find(l.m)
	if noted < 0 {
		return 0, fmt.Errorf("chance gave '%s' here, but now %s", t.chance[0], asked(l.m))
	}
	if t.heard != nil {
		t.heard(noted, fixed)
	}
	t.chance = t.chance[1:]
	l.now.unseeded = l.now.unseeded || noted != number
	return noted, nil
}

// numbered takes the tape's next number in place of the seed's.
func (l *luck) numbered(seeded int) int {
	if len(l.tape.numbers) == 0 {
		l.astray = true
		return seeded
	}
	number := l.tape.numbers[0]
	l.tape.numbers, l.now.unseeded = l.tape.numbers[1:], l.now.unseeded || number != seeded
	return number
}

// fixed uses up the first outcome that Fix has asked for and chance offers. It returns its number, or -1.
func (l *luck) fixed() int {
	for i, outcome := range l.now.waiting {
		if number := naming.About(l.m, outcome); number >= 0 {
			l.now.waiting = slices.Concat(l.now.waiting[:i], l.now.waiting[i+1:])
			return number
		}
	}
	return -1
}

func (l *luck) roll(n int) int {
	result := l.m.Draw(n)
	if t := l.tape; t != nil && t.numbers != nil {
		result = l.numbered(result)
	} else if t != nil {
		if len(t.rolls) == 0 || t.rolls[0][1] != n {
			l.astray = true
			return 0
		}
		l.now.unseeded = l.now.unseeded || t.rolls[0][0] != result
		result, t.rolls = t.rolls[0][0], t.rolls[1:]
	}
	l.now.Rolls, l.numbers = append(l.now.Rolls, roll{result, n}), append(l.numbers, result)
	return result
}
