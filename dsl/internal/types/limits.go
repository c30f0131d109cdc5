package types

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// budget counts values, statements and abilities as they are written out. A short text can stand
// for a huge game, through generated cards and verbs that take selectors.
type budget struct {
	parts int
	// inEntries are the parts of the cards and the scenarios.
	inEntries, largestEntry int
	errs                    *diag.List
}

// tooLarge is thrown to end the check, which has then reported it.
type tooLarge struct{}

func (b *budget) spend(at pos, parts int) {
	b.parts += parts
	if b.parts > syntax.MaxParts {
		b.giveUp(at, syntax.TooManyParts)
	}
}

// endEntry takes the parts since a mark for those of one card or scenario.
func (b *budget) endEntry(mark int) {
	b.inEntries, b.largestEntry = b.inEntries+b.parts-mark, max(b.largestEntry, b.parts-mark)
}

func (b *budget) giveUp(at pos, message string) {
	b.errs.Errorf(at, "limit", "%s", message)
	panic(tooLarge{})
}

// withinBudget runs a check until the game proves too large.
func withinBudget(check func()) {
	defer func() {
		if thrown := recover(); thrown != nil && thrown != (tooLarge{}) {
			panic(thrown)
		}
	}()
	check()
}
