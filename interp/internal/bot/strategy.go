package bot

import (
	"errors"
	"slices"
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A strategy takes an option for the first of its preferences that has one. Conditions are tested in a sample,
// so what the seat has not seen they can only guess. If none has an option, the actions that the strategy names
// are left out, and its other bot picks among the rest.

// follow puts the strategy's move first, if it has one.
func (b *Bot) follow(m *vm.Machine) (decided bool, err error) {
	at := slices.IndexFunc(m.Program.Strategies, func(s bc.Strategy) bool { return s.Name == b.spec.Strategy })
	if at < 0 {
		return false, nil // an edit of the rules has taken it away
	}
	preferences, reading := m.Program.Strategies[at].Preferences, reading{Bot: b, root: m}
	for i := range preferences {
		best, err := reading.best(&preferences[i])
		if err != nil {
			return false, err
		}
		if best >= 0 {
			b.moves[0], b.moves[best] = b.moves[best], b.moves[0]
			b.moves[0].Value = 1
			return true, nil
		}
	}
	b.drop(func(move Move) bool {
		return slices.ContainsFunc(preferences, func(p bc.Preference) bool {
			return p.About == bc.ForAction && isAbout(m, &p, m.Option(move.Option))
		})
	})
	return false, nil
}

func isAbout(m *vm.Machine, p *bc.Preference, option vm.Option) bool {
	group, isMenu := option.Group, m.Prompt().Menu
	labelled := group.Domain == bc.Labelled
	switch p.About {
	case bc.ForAction:
		return isMenu && !group.Decline && m.Program.Events[group.Action].Name == p.Action
	case bc.ForDeclining:
		return group.Decline
	case bc.ForCards:
		return !isMenu && !labelled && group.Options.Type.Base == bc.Object && m.Definition(option.Value).IsCard
	case bc.ForNumbers:
		return !isMenu && !labelled && group.Options.Type.Base == bc.Int
	}
	return !isMenu && labelled && strings.EqualFold(group.Label, p.Label)
}

// reading tests preferences in the search's game, which it loads when it first needs one.
type reading struct {
	*Bot
	root            *vm.Machine
	loaded, sampled bool
	numbering       sample.Numbering
}

// best returns the index of the move that a preference takes, or -1.
func (r *reading) best(p *bc.Preference) (best int, err error) {
	best, top := -1, int64(0)
	for i, move := range r.moves {
		option := r.root.Option(move.Option)
		if !isAbout(r.root, p, option) {
			continue
		}
		ref, _ := r.root.ObjectIn(option)
		if err := r.load(!p.Plain || ref != 0 && r.root.Gist(move.Option).Card == 0); errors.Is(err, sample.ErrNone) {
			r.Unsearched = true
			return -1, nil
		} else if err != nil {
			return -1, err
		}
		value := r.game.Option(r.numbering.Of(move.Option)).Value
		holds, err := r.game.Eval(p.Test, int64(r.player), value)
		if err != nil || holds[0] != 0 && p.Rank == 0 {
			return i, err
		} else if holds[0] == 0 {
			continue
		}
		rank, err := r.game.Eval(p.Rank, int64(r.player), value)
		if err != nil {
			return -1, err
		}
		if best < 0 || rank[0] > top {
			best, top = i, rank[0]
		}
	}
	return best, nil
}

// load takes a copy of the true game if nothing but a known card's name will be read.
func (r *reading) load(needsSample bool) (err error) {
	switch {
	case r.sampled || r.loaded && !needsSample:
	case needsSample:
		r.loaded = false
		if err = r.beginSamples(r.root); err == nil {
			r.numbering, err = r.samples.Deal(&r.game, 0)
		}
		r.sampled = err == nil
	default:
		r.game.CopyFrom(r.root)
		r.loaded, r.numbering = true, nil
	}
	return err
}
