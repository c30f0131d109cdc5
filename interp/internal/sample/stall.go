package sample

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// A player stalls who has acted so often within so many steps, only to come back to the same menu and view.
const stallingActs, stallingSteps = 4, 64

// menu is one that the player was offered after some step.
type menu struct {
	step    int
	outline uint64
	glance  uint64 // only if the player has lately acted at one with the same outline, since it is slow
	acted   bool
}

func (w *witness) noteMenu(at int, r *record) {
	m := &w.now
	if m.Status() != vm.Deciding || m.Decision().Player != w.player || !m.Prompt().Menu || m.Decision().Options == 1 {
		return
	}
	w.menus = slices.DeleteFunc(w.menus, func(old menu) bool { return !old.acted || old.step < at-stallingSteps })
	now := menu{step: at, outline: m.Outline(w.player)}
	if slices.ContainsFunc(w.menus, func(old menu) bool { return old.outline == now.outline }) {
		now.glance = w.glance(r)
	}
	w.menus = append(w.menus, now)
}

func (w *witness) stalls() bool {
	if len(w.menus) == 0 {
		return false
	}
	now, acts := w.menus[len(w.menus)-1], 0
	for _, old := range w.menus {
		if old.acted && old.outline == now.outline && (old.glance == now.glance || old.glance == 0) {
			acts++
		}
	}
	return now.step == len(w.records)-1 && acts >= stallingActs
}
