package fuzz

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/gamegen"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/train"
	"github.com/fuda/fuda/rulesets"
)

var pairs = flag.Int("pairs", 200, "how many pairs of generated games to compare as twins")

func TestGeneratedTwinsReadTheSame(t *testing.T) {
	const gamesEach, maxAnswers = 8, 24
	verdicts := map[verdict]int{}
	for seed := *firstSeed; verdicts[same]+verdicts[sameOdds] < *pairs; seed++ {
		if seed > *firstSeed+uint64(*pairs) {
			t.Fatalf("only %d twins are found", verdicts[same])
		}
		source := gamegen.Hidden(seed)
		o := openFiles(t, dsl.File{Name: "hidden.fuda", Text: source})
		pupil := trained(t, o)
		for game := range uint64(gamesEach) {
			found, err := twinAtRandom(o, seed, game, maxAnswers, pupil)
			if err != nil {
				t.Fatalf("seed %d, game %d: %v\n%s", seed, game, err, source)
			}
			verdicts[found]++
		}
	}
	t.Logf("%d pairs are the same for one seed, and %d over many", verdicts[same], verdicts[sameOdds])
	if verdicts[sameOdds] > 1+*pairs/20 {
		t.Error("too many draw their samples apart")
	}
}

var (
	twinsEach = flag.Int("twins", 2, "how many pairs to compare in each real game")
	folders   = flag.String("folders", "", "more games for those, with commas between")
)

func TestTwinsOfRealGamesReadTheSame(t *testing.T) {
	games := map[string]fs.FS{}
	for _, fsys := range []fs.FS{rulesets.Files, examples.Files} {
		entries, _ := fs.ReadDir(fsys, ".") // embedded
		for _, entry := range entries {
			games[entry.Name()] = fsys
		}
	}
	for folder := range strings.FieldsFuncSeq(*folders, func(r rune) bool { return r == ',' }) {
		games[filepath.Base(folder)] = os.DirFS(filepath.Dir(folder))
	}
	for name, fsys := range games {
		t.Run(name, func(t *testing.T) {
			files, err := dsl.ReadDir(fsys, name)
			if err != nil {
				t.Fatal(err)
			}
			o, verdicts := openFiles(t, files...), map[verdict]int{}
			pupil := trained(t, o)
			for game := uint64(0); verdicts[same]+verdicts[sameOdds] < *twinsEach; game++ {
				if verdicts[noTwin] > 20**twinsEach {
					t.Fatalf("only %d twins are found", verdicts[same])
				}
				found, err := twinAtRandom(o, 0, game, maxTwinSteps, pupil)
				if verdicts[found]++; err != nil {
					t.Fatalf("game %d: %v", game, err)
				}
			}
			t.Logf("%d the same, %d over many seeds, %d without a twin", verdicts[same], verdicts[sameOdds], verdicts[noTwin])
		})
	}
}

func openFiles(t *testing.T, files ...dsl.File) *opening {
	t.Helper()
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatalf("%v\n%s", err, files[0].Text)
	}
	o, err := open(program, bytecode.Unwrap(program), interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// trained has played a few games, after which each of its features has some weight.
func trained(t *testing.T, o *opening) adviser {
	t.Helper()
	result, err := train.Run(t.Context(), o.program, train.Options{Games: 32, Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	bot, err := interp.ReadBot(result.Bot)
	if err != nil {
		t.Fatal(err)
	}
	return adviser{"a trained bot", bot}
}

// twinAtRandom plays up to so many random answers, and stops short of the end. Half of the time
// it reads for the seat that is then asked.
func twinAtRandom(o *opening, seed, game uint64, most int, pupil adviser) (verdict, error) {
	m, random := o.usual.Clone(), vm.Generator(seed, game)
	m.Seed(game, 0)
	var answers, asked []int
	err := m.Start(0)
	for ; err == nil && len(answers) < most && m.Status() == vm.Deciding; err = m.Choose(answers[len(answers)-1]) {
		answers, asked = append(answers, vm.Below(random.Uint64(), m.Decision().Options)), append(asked, m.Decision().Player)
	}
	if err != nil {
		if o, err = o.roomier(err); err != nil {
			return noTwin, err
		}
		return twinAtRandom(o, seed, game, most, pupil)
	}
	steps, seat := vm.Below(random.Uint64(), len(answers)), vm.Below(random.Uint64(), m.Seats())
	if game%2 == 0 {
		seat = asked[steps] - 1
	}
	return checkTwin(o, game, answers[:steps], seat, pupil)
}
