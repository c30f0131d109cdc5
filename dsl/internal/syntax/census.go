package syntax

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// The limits on a whole game. The checker holds a game to them, and a Census finds most games
// that pass them before they are parsed.
const (
	MaxCards     = 100_000
	MaxGenerated = 1000 // cards from one declaration
	MaxParts     = 2_000_000
	MaxDeclared  = 1000 // kinds, zones, phases, or values of one enum
	MaxVariants  = 100
	// LettersInAPart makes a card's name count by its length, since generators repeat it.
	LettersInAPart = 16
)

// The refusals for those limits.
var (
	TooManyCards     = fmt.Sprintf("a game has at most %d different cards", MaxCards)
	TooManyGenerated = fmt.Sprintf("one declaration makes at most %d cards", MaxGenerated)
	TooManyParts     = fmt.Sprintf("written out in full, a game has at most %d values, statements and abilities", MaxParts)
	TooManyValues    = fmt.Sprintf("an enum has at most %d values", MaxDeclared)
	TooManyKinds     = fmt.Sprintf("a game has at most %d kinds; use tags or an enum for finer sorts", MaxDeclared)
	TooManyZones     = fmt.Sprintf("a game has at most %d zones; 'by' gives one zone many slots", MaxDeclared)
	TooManyPhases    = fmt.Sprintf("a game has at most %d phases and steps", MaxDeclared)
	TooManyBranches  = fmt.Sprintf("an 'if' has at most %d branches", MaxNesting)
	TooManyVariants  = fmt.Sprintf("a game has at most %d variants", MaxVariants)
)

// Census measures a game from its tokens, in a small share of the time and memory that parsing takes.
//
// Each count is a lower bound, so that no legal game is refused. A declaration that anything removes
// or renames counts for nothing, one that is overridden counts as the least of its versions, and
// so does whatever only the checker can work out, such as a range that ends at a constant.
type Census struct {
	// Large says that the game is costly to read. A small one is refused only for what it stands for:
	// its other limits are left to the parser and the checker, which go on to report every mistake.
	Large bool

	words int

	entries  []*entry
	named    map[entryKey]*entry
	variants map[string]bool
	// ruledOut says that some position holds 'not under', so any scenario may be left out.
	ruledOut bool
	// tried counts the tokens of the declarations that were parsed on suspicion.
	tried   int
	rows    int // of tables, with a name of their own
	refusal *diag.Diagnostic
}

// entryKey is a declaration's keyword and name.
type entryKey struct{ sort, name string }

// entry is what one declaration adds to a game.
type entry struct {
	entryKey
	pos     Pos
	variant string
	extends bool // it adds to the enum or the kind of this name
	gone    bool

	parts  int
	values int    // of an enum
	stats  int    // to which a kind gives a default, which each of its cards is given
	kind   string // of a card, or a kind's parent
	// A card is made once for each of copies, and for each value of each of enums.
	copies int
	enums  []string
}

func (c *Census) add(e *entry) {
	if c.named == nil {
		c.named = map[entryKey]*entry{}
	}
	other := c.named[e.entryKey]
	switch {
	case e.extends:
		c.entries = append(c.entries, e)
	case other == nil:
		c.entries, c.named[e.entryKey] = append(c.entries, e), e
	default:
		other.gone = other.gone || e.gone
		other.parts, other.values = min(other.parts, e.parts), min(other.values, e.values)
		other.copies, other.enums, other.stats, other.kind = min(other.copies, e.copies), nil, 0, ""
		if e.variant == "" {
			other.variant = ""
		}
	}
}

// Row counts the card in a table's row: its cells of stats, and the text of its abilities. It
// reports whether further rows can matter: they cannot once the rows alone are too many cards.
func (c *Census) Row(at Pos, name, kind string, stats int, abilities ...string) (goOn bool) {
	e := &entry{entryKey: entryKey{"card", name}, pos: at, kind: kind, copies: 1, parts: 2 * stats}
	for _, text := range abilities {
		parts := partCounter{members: true}
		parts.open()
		eachToken(text, at, func(w window) {
			c.words++
			parts.count(w)
		})
		e.parts += parts.total
	}
	known := len(c.entries)
	c.add(e)
	c.rows += len(c.entries) - known
	return c.rows <= MaxCards
}

// Allowance is how many parts the checker lets a large game have beyond MaxParts. It counts some
// that tokens do not show, such as the arguments that a phrase leaves to their defaults. Without an
// allowance, a game that is written out plainly could pass the census, and be refused after a long wait.
func (c *Census) Allowance() int {
	if !c.Large {
		return 0
	}
	return c.words / 4
}

func (c *Census) refuse(at Pos, message string) {
	if c.refusal == nil {
		c.refusal = &diag.Diagnostic{Pos: at, Code: "limit", Message: message}
	}
}

// Refusal returns the first limit that the game, or one of its variants, is sure to pass, or nil.
// With pending, tables that can override its cards have yet to be counted.
func (c *Census) Refusal(pending bool) *diag.Diagnostic {
	if c.refusal != nil {
		return c.refusal
	}
	entries := slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool {
		return e.gone || e.sort == "scenario" && c.ruledOut || e.sort == "card" && pending
	})
	sizes := c.sizes(entries)
	totals := map[string]*total{"": {}}
	// A variant comes with the base game, so that is counted first.
	for _, inVariant := range []bool{false, true} {
		for _, e := range entries {
			if (e.variant != "") != inVariant {
				continue
			}
			if totals[e.variant] == nil {
				totals[e.variant] = new(*totals[""])
			}
			if message := totals[e.variant].add(e, sizes, c.Large); message != "" {
				return &diag.Diagnostic{Pos: e.pos, Code: "limit", Message: message}
			}
		}
	}
	return nil
}

// sizes gives the base game's enums their values, and its kinds their defaults with those inherited.
func (c *Census) sizes(entries []*entry) map[entryKey]int {
	own := map[entryKey]int{}
	for _, e := range entries {
		if declared := c.named[e.entryKey]; e.variant == "" && e.values+e.stats > 0 && (declared == nil || !declared.gone) {
			own[e.entryKey] += e.values + e.stats
		}
	}
	sizes := map[entryKey]int{}
	for _, e := range entries {
		if e.sort == "enum" {
			sizes[e.entryKey] = own[e.entryKey]
		} else if e.sort == "kind" && !e.extends && len(sizes) < 2*MaxDeclared {
			var lineage []*entry
			for kind := e; kind != nil && len(lineage) < 10 && !slices.Contains(lineage, kind); {
				lineage, sizes[e.entryKey] = append(lineage, kind), sizes[e.entryKey]+own[kind.entryKey]
				kind = c.named[entryKey{"kind", kind.kind}]
			}
		}
	}
	return sizes
}

// total is a game under one variant.
type total struct{ cards, parts, kinds, zones, phases int }

// add returns the refusal for the first limit that the game now passes, or "".
func (t *total) add(e *entry, sizes map[entryKey]int, large bool) string {
	copies, parts := 1, e.parts
	switch {
	case e.sort == "card":
		copies, parts = e.copies, parts+sizes[entryKey{"kind", e.kind}]
		for _, enum := range e.enums {
			copies = min(copies*sizes[entryKey{"enum", enum}], MaxGenerated+1)
		}
		if copies > MaxGenerated {
			return ifLarge(large, TooManyGenerated)
		}
		t.cards += copies
	case e.sort == "enum" && max(e.values, sizes[e.entryKey]) > MaxDeclared:
		return ifLarge(large, TooManyValues)
	case e.extends:
	case e.sort == "kind":
		t.kinds++
	case e.sort == "zone":
		t.zones++
	case e.sort == "phase":
		t.phases++
	}
	t.parts += copies * parts
	switch {
	case t.cards > MaxCards:
		return TooManyCards
	case t.parts > MaxParts:
		return TooManyParts
	case t.kinds > MaxDeclared:
		return ifLarge(large, TooManyKinds)
	case t.zones > MaxDeclared:
		return ifLarge(large, TooManyZones)
	case t.phases > MaxDeclared:
		return ifLarge(large, TooManyPhases)
	}
	return ""
}

func ifLarge(large bool, refusal string) string {
	if large {
		return refusal
	}
	return ""
}
