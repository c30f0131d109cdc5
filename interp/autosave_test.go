package interp_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
)

func TestAnAutosaveJoinsToTheGamesSave(t *testing.T) {
	g := start(t, compileDir(t, examples.Files, "hearts"), interp.Setup{Seed: 1})
	var autosave interp.Autosave
	var whole []byte
	var sequels [][]byte
	random, wholes := rand.New(rand.NewPCG(1, 1)), 0
	for turn := range 40 {
		switch {
		case turn == 10:
			g.AddNote(interp.Note{Step: 0, Text: "a note"})
		case turn == 20:
			must(t, g.Do("p1.score = 3"))
		case turn%4 == 3:
			must(t, g.Rewind(max(g.Steps()-1-random.IntN(2), 0)))
			playOn(t, g, random.Uint64(), random.IntN(2), nil)
		default:
			playOn(t, g, random.Uint64(), 1, nil)
		}
		data, isWhole, err := autosave.Next(g)
		must(t, err)
		if isWhole {
			whole, sequels, wholes = data, nil, wholes+1
		} else if data != nil {
			sequels = append(sequels, data)
		}
		if again, _, err := autosave.Next(g); again != nil || err != nil {
			t.Fatalf("with nothing new, got %q and %v", again, err)
		}
		if turn%5 == 4 {
			joined, err := interp.JoinSave(whole, sequels)
			must(t, err)
			wantSame(t, "the joined save", saveText(t, g), saveText(t, loadText(t, string(joined))))
		}
	}
	if wholes != 3 {
		t.Errorf("there were %d whole saves; want one for the start, the note and the statement", wholes)
	}
	for _, bad := range []string{"", "{", `{"from":0}`, `{"from":1000}`} {
		_, err := interp.JoinSave(whole, [][]byte{[]byte(bad)})
		if _, ok := errors.AsType[*dsl.OpenError](err); !ok {
			t.Errorf("the sequel %q gave %v", bad, err)
		}
	}
}
