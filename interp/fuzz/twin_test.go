package fuzz

import (
	"flag"
	"fmt"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/gamegen"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

var pairs = flag.Int("pairs", 400, "how many pairs of generated games to compare as twins")

// twinsOfGenerated plays generated games until so many pairs have been compared, or one differs.
func twinsOfGenerated(t *testing.T, pairs int, read reading) error {
	const gamesEach, maxAnswers = 8, 24
	for seed, compared := *firstSeed, 0; compared < pairs; seed++ {
		if seed > *firstSeed+uint64(pairs) {
			t.Fatalf("only %d twins are found", compared)
		}
		source := gamegen.Hidden(seed)
		program, err := dsl.Parse(dsl.File{Name: "hidden.fuda", Text: source}).Compile()
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		o, err := open(program, bytecode.Unwrap(program), interp.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		for game := range uint64(gamesEach) {
			m, random := o.usual.Clone(), vm.Generator(seed, game)
			m.Seed(game, 0)
			var answers []int
			err := m.Start(0)
			for left := vm.Below(random.Uint64(), maxAnswers); err == nil && left > 0 && m.Status() == vm.Deciding; left-- {
				answers = append(answers, vm.Below(random.Uint64(), m.Decision().Options))
				err = m.Choose(answers[len(answers)-1])
			}
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			found, err := checkTwin(o, game, answers, 1+vm.Below(random.Uint64(), m.Seats()), read)
			if err != nil {
				return fmt.Errorf("seed %d, game %d: %w\n%s", seed, game, err, source)
			}
			compared += int(state.Truth(found))
		}
	}
	return nil
}

func TestGeneratedTwinsReadTheSame(t *testing.T) {
	if err := twinsOfGenerated(t, *pairs, everything); err != nil {
		t.Error(err)
	}
}

// eachCard is a leak that says something of every card.
func eachCard(tell func(m *vm.Machine, o *state.Object, player int) any) func(*vm.Machine, int) any {
	return func(m *vm.Machine, player int) any {
		var told []any
		for place := 1; place < len(m.Program.Places); place++ {
			for _, ref := range m.CardsFor(place, 1<<player) {
				told = append(told, tell(m, m.Current(ref), player))
			}
		}
		return told
	}
}

func TestTwinsFindPlantedLeaks(t *testing.T) {
	for name, leak := range map[string]func(m *vm.Machine, player int) any{
		"who gave a shuffled card that is now face up": eachCard(func(m *vm.Machine, o *state.Object, player int) any {
			return o.Controller() * uint8(o.Known()>>player&1)
		}),
		"an id that is a known card's slot": eachCard(func(m *vm.Machine, o *state.Object, player int) any {
			return state.SlotOf(o.Ref()) * int(o.Known()>>player&1)
		}),
		"a private variable": func(m *vm.Machine, _ int) any {
			for i, stat := range m.Program.State {
				if stat.Name.Text == "die" {
					return m.Stored(0, &m.Program.State[i])[0]
				}
			}
			return nil
		},
		"how many lines the others have read": func(m *vm.Machine, _ int) any {
			return len(wording.Reader{Program: m.Program}.Log(m.Trace.Entries, 0))
		},
		"how many options another seat has": func(m *vm.Machine, _ int) any { return m.Decision().Options },
	} {
		err := twinsOfGenerated(t, 400, func(m *vm.Machine, player int) ([]string, error) {
			return []string{fmt.Sprint(leak(m, player))}, nil
		})
		if !isBreach(err) {
			t.Errorf("%s: got %v, want a breach", name, err)
		}
	}
}
