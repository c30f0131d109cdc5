package interp

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
)

// correction is a mended fault of the engine or the prelude, which can change the course of a game
// that was saved before it.
type correction struct {
	revision int    // the first that has it
	what     string // for users
	// concerns, if it is set, reports whether a game has what the fault was in.
	concerns func(*bytecode.Program) bool
}

// corrections is in order of revision. Revision 0 is the first release. A correction that is made after
// a release takes the next revision.
var corrections = []correction{
	{revision: 1, what: "state rules and continuous effects notice every change that they read", concerns: hasReaders},
	{revision: 1, what: "a check in the middle of a state rule leaves alone the rules that are being applied", concerns: hasStateRules},
	{revision: 1, what: "a chain of triggers that comes to an end is not called a draw", concerns: hasChains},
	{revision: 1, what: "a reference to a card that has moved, or was deleted, reads that card's last known values"},
	{revision: 1, what: "a keyword that a card is given twice is two abilities", concerns: uses(bytecode.Grant)},
	{revision: 1, what: "a condition that reads the order of a shuffled zone has a steady value", concerns: shufflesAtOnce},
	{revision: 1, what: "'self' and 'other' are right in the pattern of a verb that moves its card", concerns: uses(bytecode.Moved)},
	{revision: 1, what: "'values' and 'sorted' keep every member when their value looks at the top of a zone or does a verb", concerns: uses(bytecode.Append)},
	{revision: 1, what: "a continuous effect that has begun goes on in later layers, to the same cards"},
	{revision: 1, what: "a set that held a deleted card holds neither that nor a card that is made later"},
	{revision: 1, what: "an ability that loses a player as a target still acts on its other targets", concerns: keeps(bytecode.Player)},
	{revision: 1, what: "an ability fizzles if it chose 'up to' some targets and has lost them all", concerns: keeps(bytecode.Bool)},
	{revision: 1, what: "players follow hidden cards as they could at a table, and no further", concerns: hidesHeaps},
}

// revision is that of this engine.
func revision() int { return corrections[len(corrections)-1].revision }

// correctionsSince returns those that may have changed a game from what it was at a revision.
func correctionsSince(revision int, program *bytecode.Program) (possible []string) {
	for _, c := range corrections {
		if c.revision > revision && (c.concerns == nil || c.concerns(program)) {
			possible = append(possible, c.what)
		}
	}
	return possible
}

func uses(op bytecode.Op) func(*bytecode.Program) bool {
	return func(p *bytecode.Program) bool {
		return slices.ContainsFunc(p.Traced.Instrs, func(in bytecode.Instr) bool { return in.Op == op })
	}
}

func hasStateRules(p *bytecode.Program) bool { return len(p.StateRules) > 1 }

func hasReaders(p *bytecode.Program) bool { return hasStateRules(p) || len(p.Layers) > 0 }

func hasChains(p *bytecode.Program) bool { return hasStateRules(p) || uses(bytecode.Notice)(p) }

func shufflesAtOnce(p *bytecode.Program) bool {
	return slices.ContainsFunc(p.Zones, func(zone bytecode.ZoneDecl) bool { return zone.Eager })
}

// keeps holds of a game in which an ability with targets keeps a value of some type.
func keeps(base bytecode.Base) func(*bytecode.Program) bool {
	return func(program *bytecode.Program) bool {
		return slices.ContainsFunc(program.Abilities, func(a bytecode.AbilityInfo) bool {
			return a.Prepare != 0 && slices.ContainsFunc(a.Kept, func(k bytecode.Kept) bool { return k.Type.Base == base })
		})
	}
}

func hidesHeaps(p *bytecode.Program) bool {
	return slices.ContainsFunc(p.Zones, func(zone bytecode.ZoneDecl) bool {
		return !zone.Internal && !zone.Ordered && zone.Visibility != bytecode.Public
	})
}
