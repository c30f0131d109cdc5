package train_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/interp/train"
)

// The better card depends on the weather, which all can see. Each seat picks three, and the most points win.
const weather = `game "Weather"
players 2
kind gear { dry: int, wet: int }
zone shop shared, public
zone hand per player, private
var raining: bool
card "Hat": gear { dry 2, wet 0 }
card "Coat": gear { dry 0, wet 2 }
card "Rag": gear { dry 1, wet 1 }
menu shopping
action buy c: gear in shop at shopping { move c to you.hand }
phase game {
  for d in definitions(gear) { repeat 6 { create d into shop } }
  raining = random(1..2) == 1
  repeat 3 { for p in players { ask p for shopping } }
  for p in players { p.score = sum(gear in p.hand, if raining then it.wet else it.dry) }
}
measure points = first(seats).score
`

func compile(t *testing.T, source string) *dsl.Program {
	t.Helper()
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: source}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func trained(t *testing.T, program *dsl.Program, options train.Options) []byte {
	t.Helper()
	result, err := train.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Bot
}

func play(t *testing.T, program *dsl.Program, file []byte) sim.Result {
	t.Helper()
	bot, err := interp.ReadBot(file)
	if err != nil {
		t.Fatal(err)
	}
	options := sim.Options{Games: 400, Bots: []string{"it", "random"}, Named: map[string]*interp.Bot{"it": bot}, Trials: sim.NoTrials}
	result, err := sim.Run(t.Context(), program, options)
	if err != nil || result.Errors > 0 {
		t.Fatal(err, result.Failures)
	}
	return result
}

func TestABotLearnsToPlayByThePosition(t *testing.T) {
	program := compile(t, weather)
	file := trained(t, program, train.Options{Games: 4000})
	if points := play(t, program, file).Measures["points"].Mean; points < 5.7 {
		t.Errorf("it gets %g points of 6, where chance gets 3", points)
	}
}

func TestVersion1StillPlaysAfterAnEdit(t *testing.T) {
	file, err := os.ReadFile("testdata/weather_v1.bot")
	if err != nil {
		t.Fatal(err)
	}
	edited := compile(t, strings.Replace(weather, `card "Hat"`, `card "Boot": gear { dry 0, wet 0 }`+"\n"+`card "Hat"`, 1))
	for program, wantSame := range map[*dsl.Program]bool{compile(t, weather): true, edited: false} {
		if points := play(t, program, file).Measures["points"].Mean; points < 5.5 {
			t.Errorf("it gets %g points of 6", points)
		}
		bot, _ := interp.ReadBot(file)
		if title, same := bot.Learnt(program); title != "Weather" || same != wantSame {
			t.Errorf("it has learnt %q, and the same rules: %t", title, same)
		}
	}
}

func TestNeitherJobsNorAStopChangeTheBot(t *testing.T) {
	program, options := compile(t, weather), train.Options{Games: 200, Jobs: 1}
	whole := trained(t, program, options)
	ctx, stop := context.WithCancel(t.Context())
	options.Jobs, options.Progress = 3, func(played, _ int) {
		if played > 50 {
			stop()
		}
	}
	part, err := train.Run(ctx, program, options)
	if !errors.Is(err, context.Canceled) || part.Games != 64 {
		t.Fatalf("it stopped after %d games: %v", part.Games, err)
	}
	play(t, program, part.Bot)
	options.Resume = part.Bot
	if rest, err := train.Run(t.Context(), program, options); err != nil || rest.Resumed != 64 || !bytes.Equal(rest.Bot, whole) {
		t.Errorf("going on from game %d gave another bot: %v", rest.Resumed, err)
	}
	if other := trained(t, program, train.Options{Setup: interp.Setup{Seed: 1}, Games: 200}); bytes.Equal(other, whole) {
		t.Error("another seed gave the same bot")
	}
}

// Were any of these in its features, it would learn to read them.
func TestABotLearnsNoSecret(t *testing.T) {
	for name, hiding := range map[string]string{
		"a hidden variable":   `secret = random(1..2)`,
		"the other's card":    `secret = random(1..2); create (if secret == 1 then "One" else "Two") into last(seats).hand`,
		"its own hidden card": `secret = random(1..2); create (if secret == 1 then "One" else "Two") into first(seats).vault`,
	} {
		program := compile(t, `game "Guess"
players 2
zone hand per player, private
zone vault per player, hidden
private var secret: int
card "One": card
card "Two": card
phase game {
  `+hiding+`
  end_game for [if (choose 1..2 by first(seats)) == secret then first(seats) else last(seats)]
}`)
		if wins := play(t, program, trained(t, program, train.Options{Games: 2000})).Seats[0].Wins; wins > 240 {
			t.Errorf("%s: it guesses right %d times in 400", name, wins)
		}
	}
}

func FuzzReadBot(f *testing.F) {
	file, err := os.ReadFile("testdata/weather_v1.bot")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file)
	f.Add(file[:len(file)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if bot, err := interp.ReadBot(data); (bot == nil) == (err == nil) {
			t.Errorf("%v, %v", bot, err)
		}
	})
}
