package fuzz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// A game's twin, for one seat, has other unseen cards, dice and secret choices, but has shown the seat the
// same facts at every step. Those are compared as numbers, without order or words. So whatever else the
// seat reads differently in the two has come from something that it should not know. The reading goes through
// the public API, as a front end's does.

const twins = "twins"

// maxTwinSteps bounds how far into a game its twin is looked for.
const maxTwinSteps = 200

// refusedOneIn pairs are asked why not, which takes longer than all the rest.
const refusedOneIn = 3

// verdict is what has come of looking for a twin.
type verdict uint8

const (
	noTwin verdict = iota
	// sameOdds says that the two give other samples for one seed, but a bot thinks the same over many.
	sameOdds
	same
)

// checkTwin compares a game, after some answers, with a twin if one is found. The error is a *audit.Breach.
// Trained bots take no samples, so they must think the same for each seed.
func checkTwin(o *opening, seed uint64, answers []int, seat int, trained ...adviser) (verdict, error) {
	g, ok := replayed(o, seed, answers)
	if !ok {
		return noTwin, nil // a game can fail for the size of its log alone
	}
	twin, err := g.Twin(seat, seed)
	if errors.Is(err, interp.ErrNoSample) {
		return noTwin, nil
	} else if err != nil {
		return noTwin, &audit.Breach{Invariant: twins, Message: "a twin cannot be played: " + err.Error()}
	}
	p := pair{[2]*interp.Game{g, twin}, seat, seed + uint64(len(answers))}
	if err := cmp.Or(p.compare(shown), p.compare(explained)); err != nil {
		return same, err
	}
	for _, a := range trained {
		if err := p.compare(a.advised); err != nil {
			return same, err
		}
	}
	searching, seldom := advisers(o.program, p.seed), false
	for i := 0; i < len(searching) && err == nil; i++ {
		err = p.compare(searching[i].advised)
		seldom = err != nil && p.seldomDiffers(searching[i])
	}
	if err == nil && vm.Below(state.Mix(seed, int64(len(answers))), refusedOneIn) == 0 {
		err = p.compare(refused)
	}
	if err == nil || !seldom && !p.drawsApart(searching[0]) {
		return same, err
	}
	err = nil
	for _, a := range searching {
		err = cmp.Or(err, p.compareOdds(a.bot))
	}
	return sameOdds, err
}

// pair is a game and its twin. Where there is too much to read, the seed picks.
type pair struct {
	games [2]*interp.Game
	seat  int
	seed  uint64
}

func (p pair) compare(read func(g *interp.Game, seat int, seed uint64) transcript) error {
	ours := append(read(p.games[0], p.seat, p.seed), "no more")
	theirs := append(read(p.games[1], p.seat, p.seed), "no more")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return p.breach(ours[i], theirs[i])
		}
	}
	return nil
}

func (p pair) breach(ours, theirs string) error {
	return &audit.Breach{Invariant: twins, Message: fmt.Sprintf(
		"after %d decisions %s reads\n  %s\nbut in a game that differs only in what it has not seen, it reads\n  %s",
		p.games[0].Steps(), bytecode.PlayerName(int64(p.seat+1)), ours, theirs)}
}

// seldomDiffers reports whether a bot thinks the same in both for nearly all other seeds. A search that is stuck
// turns to short cuts, which few seeds come to.
func (p pair) seldomDiffers(a adviser) bool {
	const seeds, few = 32, 3
	differing := 0
	for i := 0; i < seeds && differing <= few; i++ {
		if p.seed++; p.compare(a.advised) != nil {
			differing++
		}
	}
	return differing <= few
}

// drawsApart reports whether the two give other samples for one seed. A search takes short cuts by what the true game
// has done, so it can come to the same games in another order, if only for a few seeds in a hundred.
func (p pair) drawsApart(a adviser) bool {
	const seeds = 200
	for seed := range uint64(seeds) {
		var futures [2]transcript
		for i, g := range p.games {
			sample, err := g.Sample(p.seat, seed)
			if err != nil {
				continue
			}
			view, err := sample.View(interp.Judge)
			futures[i].add("", view, err)
			futures[i] = append(futures[i], a.advised(sample, p.seat, seed)...) // for its private variables
		}
		if !slices.Equal(futures[0], futures[1]) {
			return true
		}
	}
	return false
}

// compareOdds has a bot think with many seeds, and compares how often it makes each move.
func (p pair) compareOdds(bot *interp.Bot) error {
	const seeds, deviations = 64, 5
	asked, options := p.games[0].Asked()
	if asked != p.seat {
		return nil
	}
	counts := make([][2]float64, options)
	for i, g := range p.games {
		for seed := range uint64(seeds) {
			counts[bot.Moves(g, seed)[0].Option][i]++
		}
	}
	for option, n := range counts {
		if both := n[0] + n[1]; (n[0]-n[1])*(n[0]-n[1]) > deviations*deviations*both*(1-both/(2*seeds)) {
			const hint = "the hint '%s' for %v seeds in %d"
			text := p.games[0].Decision().Options[option].Text
			return p.breach(fmt.Sprintf(hint, text, n[0], seeds), fmt.Sprintf(hint, text, n[1], seeds))
		}
	}
	return nil
}

// replayed plays some answers in a Game. The machine plays along, to turn its numbers for them into the game's.
func replayed(o *opening, seed uint64, answers []int) (g *interp.Game, ok bool) {
	setup, m := o.setup, o.usual.Clone()
	setup.Seed = seed
	m.Seed(seed, 0)
	g, err := interp.New(o.program, setup)
	ok = err == nil && m.Start(0) == nil
	for i := 0; i < len(answers) && ok; i++ {
		listed := wording.Reader{Program: m.Program, Seats: 1 << m.Decision().Player}.List(m)
		option := slices.IndexFunc(listed, func(o wording.Option) bool { return o.Number == answers[i] })
		ok = g.Choose(option) == nil && m.Choose(answers[i]) == nil
	}
	return g, ok
}
