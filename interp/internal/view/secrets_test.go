package view_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/seen"
	"github.com/fuda/fuda/rulesets"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reading is all that a seat is shown.
type reading struct {
	View    seen.View
	Prompt  string
	Options []string
	Log     []wording.Line
}

func read(t *testing.T, m *vm.Machine, player, since int) (r reading) {
	reader := wording.Reader{Program: m.Program, Seats: 1 << player}
	var err error
	r.View, err = view.Of(m.Clone(), reader)
	must(t, err)
	if r.Log = reader.Log(m.Trace.Entries, since); m.Status() == vm.Deciding && m.Decision().Player == player {
		r.Prompt, r.Options = reader.Prompt(m), wording.Distinct(reader.Options(m))
	}
	return r
}

func unseenPair(m *vm.Machine, player int, random *rand.Rand) (a, b int64, ok bool) {
	unseen := sample.Unseen(nil, m, player)
	for tries := 0; tries < 50 && len(unseen) > 1; tries++ {
		a, b = unseen[random.IntN(len(unseen))], unseen[random.IntN(len(unseen))]
		if ok = sample.Swappable(m, a, b); ok && m.ZoneOf(a) != m.ZoneOf(b) {
			break
		}
	}
	return a, b, ok
}

// playBoth makes the same random move in two games, if it finds one that both offer.
func playBoth(t *testing.T, m, twin *vm.Machine, random *rand.Rand) bool {
	if m.Status() != vm.Deciding || twin.Status() != vm.Deciding || m.Decision().Player != twin.Decision().Player {
		return false
	}
	n := random.IntN(m.Decision().Options)
	for other := range twin.Decision().Options {
		if m.Option(n) == twin.Option(other) {
			must(t, m.Choose(n))
			must(t, twin.Choose(other))
			return true
		}
	}
	return false
}

// compareTwins swaps two cards in a copy of a game. The two then play on in step, and must
// read the same to a seat until it sees one of the cards. It returns how often it compared them.
func compareTwins(t *testing.T, game *vm.Machine, player int, random *rand.Rand) (compared int) {
	m, twin, since := game.Clone(), game.Clone(), len(game.Trace.Entries)
	a, b, ok := unseenPair(m, player, random)
	if !ok {
		return 0
	}
	swapped := []string{m.Program.Definitions[m.Look(a).Definition].Name.Text, m.Program.Definitions[m.Look(b).Definition].Name.Text}
	sample.Swap(twin, a, b)
	must(t, twin.Reoffer())
	// Another seat's open question keeps its options, which may no longer be legal.
	playOn := m.Prompt().Menu || m.Decision().Player == player
	unseen := func(m *vm.Machine) bool {
		for _, entry := range m.Trace.Entries[since:] {
			for _, part := range entry.Parts {
				if slices.ContainsFunc(part.Sights, func(s state.Sight) bool {
					return s.Known>>player&1 != 0 && slices.Contains([]int64{m.Follow(a), m.Follow(b)}, m.Follow(s.Ref))
				}) {
					return false
				}
			}
		}
		return (m.Look(m.Follow(a)).Known|m.Look(m.Follow(b)).Known)>>player&1 == 0
	}
	for ; compared < 8 && unseen(m) && unseen(twin) && new(audit.Auditor).Promises(twin) == nil; compared++ {
		if diff := cmp.Diff(read(t, m, player, since), read(t, twin, player, since)); diff != "" {
			t.Fatalf("p%d can tell, %d moves later, that %q were swapped:\n%s", player, compared, swapped, diff)
		}
		if !playOn || !playBoth(t, m, twin, random) {
			return compared + 1
		}
	}
	return compared
}

// HC-24.
func TestSwappingUnseenCardsChangesNothingThatASeatReads(t *testing.T) {
	for _, fsys := range []fs.FS{rulesets.Files, examples.Files} {
		folders, err := fs.ReadDir(fsys, ".")
		must(t, err)
		for _, folder := range folders {
			t.Run(folder.Name(), func(t *testing.T) {
				t.Parallel()
				files, err := dsl.ReadDir(fsys, folder.Name())
				must(t, err)
				program, err := dsl.Parse(files...).Compile()
				must(t, err)
				const wanted = 150
				random, compared := rand.New(rand.NewPCG(24, 0)), 0
				for seed := uint64(0); compared < wanted; seed++ {
					if seed == 500 {
						t.Fatalf("only %d comparisons", compared)
					}
					m, err := seating.Set(program, 0, nil, nil)
					must(t, err)
					m.KeepTrace()
					m.Seed(seed, 0)
					must(t, m.Start(0))
					for decision := 0; m.Status() == vm.Deciding && compared < wanted; decision++ {
						if random.IntN(1+decision/4) == 0 {
							compared += compareTwins(t, m, 1+random.IntN(m.Seats()), random)
						}
						m.Trace.Seal()
						must(t, m.Choose(random.IntN(m.Decision().Options)))
					}
				}
			})
		}
	}
}

// A swap changes what cards are and leaves their slots alone, so it cannot show these leaks.
func TestAShuffledPileDoesNotShowWhichCardWasTaken(t *testing.T) {
	const game = `game "Pile"
zone pile shared, hidden, ordered
zone hand per player, private
card "Ant": card
card "Bee": card
card "Cat": card
phase game {
  for d in definitions(card) { create d into pile }
  let taken = first(%q in pile)
  move taken to first(seats).hand
  %s
  let n = choose 1..2 by last(seats)
}`
	for _, script := range []string{`move first(seats).hand to pile; shuffle pile`, `shuffle pile; reveal "Bee" in pile`} {
		var views []seen.View
		for _, taken := range []string{"Ant", "Cat"} {
			program, err := dsl.Parse(dsl.File{Name: "pile.fuda", Text: fmt.Sprintf(game, taken, script)}).Compile()
			must(t, err)
			m, err := seating.Set(program, 2, nil, nil)
			must(t, err)
			m.KeepTrace()
			must(t, m.Start(0))
			views = append(views, read(t, m, 2, 0).View)
		}
		if diff := cmp.Diff(views[0], views[1]); diff != "" {
			t.Errorf("after %s:\n%s", script, diff)
		}
	}
}
