package bot

import "github.com/fuda/fuda/interp/internal/vm"

// TrailLength is how many decisions a Trail keeps.
const TrailLength = 64

// Trail is a game's latest decisions, from which a bot works out which of them were secret. The
// game should run the code that keeps a log, though it needs no Trace: otherwise a choice that
// only the log tells is taken for a secret. The bots of one game can share it.
type Trail struct {
	steps [TrailLength]trailStep
	count int
}

type trailStep struct {
	before vm.Machine
	option int
	// For each player, whether the stretch that starts here has been examined, and has a secret.
	examined, secret uint16
}

// Reset is for a new game.
func (t *Trail) Reset() { t.count = 0 }

// Note records that an option of m's open decision is about to be taken.
func (t *Trail) Note(m *vm.Machine, option int) {
	step := t.step(t.count)
	step.before.CopyFrom(m)
	step.option, step.examined, step.secret = option, 0, 0
	t.count++
}

func (t *Trail) step(n int) *trailStep { return &t.steps[n%TrailLength] }

// stalls reports whether the deciding seat keeps acting, only to come back to the same menu and
// view. A search would go on doing so, since that puts a loss beyond its horizon.
func (t *Trail) stalls(m *vm.Machine) bool {
	const patience = 4
	if t == nil || !m.Prompt().Menu {
		return false
	}
	player, repeats := m.Decision().Player, 0
	view := m.Glance(player)
	for n := max(t.count-TrailLength, 0); n < t.count; n++ {
		if step := t.step(n); step.before.Decision() == m.Decision() && !step.before.Option(step.option).Group.Decline && step.before.Glance(player) == view {
			repeats++
		}
	}
	return repeats >= patience
}
