package check

import "github.com/fuda/fuda/dsl/internal/syntax"

// A short text can stand for a huge game, through generated cards and verbs that take selectors.
// These limits count what it stands for.
const (
	maxCards = 100_000
	maxParts = 2_000_000
	// lettersInAPart makes a generated name count by its length.
	lettersInAPart = 16
)

// tooLarge is thrown to end the check, which has then reported it.
type tooLarge struct{}

// grow counts values, statements and abilities as they are written out.
func (c *checker) grow(at syntax.Pos, parts int) {
	if c.parts += parts; c.parts > maxParts {
		c.giveUp(at, "written out in full, a game has at most %d values, statements and abilities", maxParts)
	}
}

func (c *checker) giveUp(at syntax.Pos, format string, limit int) {
	c.errorf(at, "limit", format, limit)
	panic(tooLarge{})
}

// withinLimits runs passes until the game proves too large.
func withinLimits(passes ...func()) {
	defer func() {
		if thrown := recover(); thrown != nil && thrown != (tooLarge{}) {
			panic(thrown)
		}
	}()
	for _, pass := range passes {
		pass()
	}
}
