package interp

import "github.com/fuda/fuda/interp/internal/vm"

// correction is a mended fault of the engine or the prelude, which can change the course of a game
// that was saved before it.
type correction struct {
	revision int    // the first that has it
	what     string // for users
	// met, if it is set, reports whether a machine has done what an earlier revision would not have.
	// Its mark must outlast Machine.CopyFrom, since a step that fails is rolled back. Without it,
	// the correction is named for every earlier save that diverges.
	met func(*vm.Machine) bool
}

// corrections is in order of revision. Revision 0 is the first release. A correction that is made after
// a release takes the next revision.
var corrections = []correction{
	{revision: 1, what: "state rules and continuous effects notice every change that they read"},
	{revision: 1, what: "a chain of triggers that comes to an end is not called a draw"},
	{revision: 1, what: "a reference to a card that has moved, or was deleted, reads that card's last known values"},
	{revision: 1, what: "a keyword that a card is given twice is two abilities"},
	{revision: 1, what: "a condition that reads the order of a shuffled zone has a steady value"},
	{revision: 1, what: "'self' and 'other' are right in the pattern of a verb that moves its card"},
	{revision: 1, what: "a verb does nothing to none"},
	{revision: 1, what: "'values' and 'sorted' keep every member when their value looks at the top of a zone or does a verb"},
	{revision: 1, what: "a set that held a deleted card does not hold a card that is made later"},
}

// revision is that of this engine.
func revision() int { return corrections[len(corrections)-1].revision }

// correctionsSince returns those that may have changed m's game from what it was at a revision, and
// whether one surely has.
func correctionsSince(revision int, m *vm.Machine) (possible []string, sure bool) {
	for _, c := range corrections {
		if c.revision > revision && (c.met == nil || c.met(m)) {
			possible, sure = append(possible, c.what), sure || c.met != nil
		}
	}
	return possible, sure
}
