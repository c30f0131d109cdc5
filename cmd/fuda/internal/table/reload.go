package table

import (
	"errors"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// reload replays the game under its files as they are now. If it cannot, the game stays, and the host is told why.
func (t *Table) reload() {
	t.lock(true)
	defer t.mutex.Unlock()
	g := t.game
	if g == nil {
		return
	}
	if g.diverged != nil && g.proposal != nil && g.proposal.by == forHost {
		g.proposal = nil // it may be to go on under rules that are no longer the files'
	}
	g.diverged = nil
	program, err := t.recompile()
	if err == nil && program != nil {
		err = t.useRules(program, false)
	}
	g.mistake = err
	if err == nil {
		t.redress()
	}
	t.watcher.watch(g.folders, g.Order)
	t.proceed()
}

// recompile gives nil if the sources are those in use.
func (t *Table) recompile() (*dsl.Program, error) {
	g := t.game
	if g.Order.Ruleset == "" {
		return nil, nil
	}
	ruleset, err := t.Shelf.Read(g.Order)
	if err != nil {
		return nil, err
	}
	files := ruleset.Files()
	var inUse, lists []dsl.File
	for _, file := range g.program().Ruleset().Files() {
		if load.IsFromFlag(file) {
			lists = append(lists, file)
		} else if !load.IsTyped(file) {
			inUse = append(inUse, file)
		}
	}
	if slices.Equal(files, inUse) {
		return nil, nil
	} else if lists != nil {
		ruleset = ruleset.With(lists...)
	}
	return ruleset.Compile(g.program().Variants()...)
}

func (t *Table) useRules(program *dsl.Program, anyway bool) error {
	g := t.game
	_, err := g.match.Reload(program, anyway)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && diverged.Game != nil {
		g.diverged = &divergence{program, diverged.Step}
	}
	if err == nil {
		g.jumped()
		g.announce(g.say().Say("The rules were reloaded."))
	}
	return err
}

// redress makes the look again, for the game's program and files as they are now.
func (t *Table) redress() {
	g := t.game
	look, err := t.newLook(g.Order, g.program())
	if err != nil {
		g.mistake = err
		return
	}
	g.look = look
	t.look.Store(look)
}

// reloadAnyway gives up the steps that no longer fit the rules.
func (t *Table) reloadAnyway(r request) error {
	g := t.game
	if g.diverged == nil {
		return g.stale()
	}
	program := g.diverged.program
	return t.propose(r.screen, g.say().Say("The host asks to go back to an earlier point."), func(t *Table) error {
		err := t.useRules(program, true)
		if err == nil {
			g.mistake = nil
			t.redress()
		}
		return err
	})
}
