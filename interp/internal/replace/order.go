package replace

import (
	"cmp"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

func (e *Events) fits(event *bc.Event, ability int64, args []int64) bool {
	return e.abilities.Matches(ability, args) && (event.Skip == 0 || !e.skipped(event, ability, args))
}

func (e *Events) skipped(event *bc.Event, ability int64, args []int64) bool {
	info := e.s.Ability(ability)
	return e.machine.Invoke(event.Skip, int64(info.Class), args) != 0 ||
		info.Prevents && e.machine.Invoke(event.Skip, bc.Preventions, args) != 0
}

// Gather drops the rows that are forbidden or whose cards have gone, and lists the replacements of
// the first class that has any. If several compete, it returns who picks.
// With unhindered, nothing forbids or replaces the event.
func (e *Events) Gather(list bc.Addr, unhindered bool) (chooser int64) {
	top, event := e.top()
	for _, row := range e.rowsOf(rowLive, 0) {
		gone := event.OverCards && !e.s.Exists(row[1+event.Subject])
		if gone || event.Forbid != 0 && !unhindered && e.abilities.Forbidden(event, row[1:]) {
			row[0] = rowDead
		}
	}
	size := &e.s.Memory()[list]
	*size = 0
	if event.Replace == 0 || unhindered {
		return 0
	}
	listeners := e.abilities.ListenInSight(event.Replace)
	for _, ability := range listeners {
		class, best := e.s.Ability(ability).Class, e.s.List(list)
		later := len(best) > 0 && class > e.s.Ability(best[0]).Class
		if later || slices.Contains(e.applied[top.inherited:], ability) || e.fittingRows(ability) == 0 {
			continue
		}
		if len(best) > 0 && class < e.s.Ability(best[0]).Class {
			*size = 0
		}
		if !e.hasTwin(e.s.List(list), ability) {
			e.s.Push(list, ability)
		}
	}
	e.abilities.Release(listeners)
	if *size < 2 {
		return 0
	}
	if found := e.s.List(list); e.s.Ability(found[0]).Shapes {
		found[0], *size = slices.MinFunc(found, func(a, b int64) int { return cmp.Compare(e.age(a), e.age(b)) }), 1
		return 0
	}
	rivals, rows := e.rivals(e.s.List(list))
	*size = int64(len(rivals))
	for _, row := range e.rowsOf(rowLive, int64(bits.TrailingZeros64(rows))) {
		return e.chooser(event, rivals, row[1:])
	}
	return 0
}

// age is when an ability's holder came to be; the game's own come first.
func (e *Events) age(ability int64) int64 {
	if holder := e.s.Current(e.s.Holder(ability)); holder != nil {
		return holder.Since()
	}
	return 0
}

// fittingRows has a bit for each row that a replacement applies to; the last bit stands for
// all from there on.
func (e *Events) fittingRows(ability int64) (rows uint64) {
	_, event := e.top()
	for n, row := range e.rowsOf(rowLive, 0) {
		if e.fits(event, ability, row[1:]) {
			rows |= 1 << min(n, 63)
		}
	}
	return rows
}

// rivals cuts a list down to its first replacement and those that compete with it for
// some card, and returns their rows. The others have no order to settle with these.
func (e *Events) rivals(abilities []int64) (rivals []int64, rows uint64) {
	n := 1
	rows = e.fittingRows(abilities[0])
	for i := 1; i < len(abilities); i++ {
		if fitting := e.fittingRows(abilities[i]); fitting&rows != 0 {
			abilities[n], abilities[i] = abilities[i], abilities[n]
			rows, i = rows|fitting, n
			n++
		}
	}
	return abilities[:n], rows
}

// hasTwin reports whether a waiting effect with the same result is listed already.
func (e *Events) hasTwin(listed []int64, ability int64) bool {
	info, holder := e.s.Ability(ability), e.s.Holder(ability)
	if info.ReadsSelf || holder == 0 || e.s.Definition(holder).IsCard {
		return false
	}
	return slices.ContainsFunc(listed, func(other int64) bool {
		twin := e.s.Holder(other)
		return state.AbilityID(other) == state.AbilityID(ability) &&
			e.s.Facts(twin).Controller() == e.s.Facts(holder).Controller() && e.s.SameKept(twin, holder)
	})
}

// chooser asks the ruleset who picks. Its function gets the players whose replacements compete.
func (e *Events) chooser(event *bc.Event, abilities, args []int64) int64 {
	var controllers int64
	for _, ability := range abilities {
		if holder := e.s.Holder(ability); holder != 0 {
			controllers |= 1 << e.s.Facts(holder).Controller()
		}
	}
	if player := e.machine.Invoke(event.Chooser, controllers&^1, args); e.s.Playing(player) {
		return player
	}
	return state.After(uint64(e.s.Word(e.s.Layout().Players)), bc.MaxPlayers)
}

// Begin chooses the rows that a replacement fits, before its body runs.
func (e *Events) Begin(ability int64) {
	top, event := e.top()
	for _, row := range e.rowsOf(rowLive, 0) {
		if e.fits(event, ability, row[1:]) {
			row[0] = rowChosen
		}
	}
	e.applied, top.replacing = append(e.applied, ability), true
}

// Accept is for a replacement that is sure to apply, since an optional one can be declined. It
// spends the replacement's use, and returns the replacement.
func (e *Events) Accept() (ability int64) {
	ability = e.applied[len(e.applied)-1]
	e.s.Use(ability)
	if log := e.machine.Log(); log != nil && e.s.Holder(ability) != 0 {
		e.recordReplacement(log, ability)
	}
	return ability
}

// End comes after its body.
func (e *Events) End() {
	top, _ := e.top()
	if log := e.machine.Log(); log != nil && top.entry != 0 {
		e.recordOutcome(log, top)
	}
	top.replacing, top.entry = false, 0
	for _, row := range e.rowsOf(rowChosen, 0) {
		row[0] = rowLive
	}
}
