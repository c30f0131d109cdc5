package bot

import (
	"io/fs"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/rulesets"
)

var (
	greedy = Spec{Kind: Greedy}
	mcts50 = Spec{Kind: MCTS, Playouts: 50}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compile(t testing.TB, source string) *dsl.Program {
	t.Helper()
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: source}).Compile()
	must(t, err)
	return program
}

func builtIn(t testing.TB, name string, variants ...string) *dsl.Program {
	t.Helper()
	var fsys fs.FS = rulesets.Files
	if _, err := fs.Stat(fsys, name); err != nil {
		fsys = examples.Files
	}
	files, err := dsl.ReadDir(fsys, name)
	must(t, err)
	program, err := dsl.Parse(files...).Compile(variants...)
	must(t, err)
	return program
}

// game is a machine with its history.
type game struct {
	*vm.Machine
	t       testing.TB
	history sample.History
}

func start(t testing.TB, program *dsl.Program, seed uint64, decks ...string) *game {
	t.Helper()
	m, err := seating.Set(program, 0, decks, nil)
	must(t, err)
	m.KeepTrace()
	m.Seed(seed, 0)
	g := &game{Machine: m, t: t}
	g.history.Begin(m)
	g.history.Note(sample.Step{Act: sample.Start})
	must(t, m.Start(0))
	m.Trace = nil
	return g
}

func (g *game) take(option int) {
	g.t.Helper()
	g.history.Note(sample.Choice(g.Machine, option))
	must(g.t, g.Choose(option))
}

// words is an option as its seat reads it.
func (g *game) words(option int) string {
	options := wording.Reader{Program: g.Program, Seats: 1 << g.Decision().Player}.Options(g.Machine)
	for i, text := range wording.Distinct(options) {
		if options[i].Number == option {
			return text
		}
	}
	return ""
}

func (g *game) say(answers ...string) *game {
	g.t.Helper()
	for _, answer := range answers {
		var offered []string
		for n := 0; n < g.Decision().Options && (n == 0 || offered[n-1] != answer); n++ {
			offered = append(offered, g.words(n))
		}
		if offered[len(offered)-1] != answer {
			g.t.Fatalf("%q is not among %q", answer, offered)
		}
		g.take(len(offered) - 1)
	}
	return g
}

func (g *game) move(b *Bot, seed uint64) string {
	random := vm.Generator(seed, 0)
	b.History = &g.history
	return g.words(roomy(b.Choose(g.Machine, &random)))
}

// match plays a bot against others, in each seat in turn.
func match(t testing.TB, program *dsl.Program, spec, against Spec, games int) (wins int, score int64) {
	b, others := New(spec), New(against)
	for number := range games {
		g, random := start(t, program, uint64(number)), vm.Generator(uint64(number), 1)
		player := 1 + number%g.Seats()
		for b.History, others.History = &g.history, &g.history; g.Status() == vm.Deciding; {
			if g.Decision().Player == player {
				g.take(roomy(b.Choose(g.Machine, &random)))
			} else {
				g.take(roomy(others.Choose(g.Machine, &random)))
			}
		}
		wins, score = wins+int(g.Winners()>>player&1), score+g.Score(player)
	}
	return wins, score
}

// roomy is for a search in a game that has room enough.
func roomy[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
