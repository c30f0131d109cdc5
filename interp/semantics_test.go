package interp_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
)

// TestSemantics runs the scenarios of each game in testdata. A game is a file or a folder.
func TestSemantics(t *testing.T) {
	games, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games {
		if game.Name() == "saves" || game.Name() == "corpus" {
			continue // samples of the save format
		}
		files, err := dsl.ReadDir(os.DirFS("testdata"), game.Name())
		if err != nil {
			t.Fatal(err)
		}
		t.Run(game.Name(), func(t *testing.T) {
			t.Parallel()
			passScenarios(t, files...)
			if len(files) > 1 && !t.Failed() {
				passInOtherOrders(t, files)
			}
		})
	}
}

func passInOtherOrders(t *testing.T, files []dsl.File) {
	slices.Reverse(files)
	random := rand.New(rand.NewPCG(1, 1))
	for range 4 {
		passScenarios(t, files...)
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	}
}

func passScenarios(t *testing.T, files ...dsl.File) {
	t.Helper()
	results, err := scenario.Run(dsl.Parse(files...), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(results) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, result := range results {
		if result.Failure != nil {
			t.Errorf("%s %v\n%s\n%s", result.Name, result.Variants, result.Failure, strings.Join(result.Log[max(len(result.Log)-20, 0):], "\n"))
		}
	}
}
