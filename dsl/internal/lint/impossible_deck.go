package lint

import (
	"fmt"
	"math"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var impossibleDeck = Check{
	Code: "impossible-deck",
	Doc: `A deck rule that no deck can meet: it asks for cards that the game does not have, for more than a zone
holds or than the limit on copies leaves, or it contradicts another rule.

It compares the conditions that are joined by 'and', and counts of cards against fixed numbers.`,
	Run: func(p *Pass) {
		d := &deckRules{Pass: p, judge: p.World.Judge(approx.TheseCards)}
		you := code.Ref(&typed.Local{Name: "you", Type: typed.PlayerType})
		for _, rule := range p.DeckRules {
			f := rule.Func
			test := approx.Expand(f.Value, map[*typed.Local]typed.Expr{f.Params[0].Local: you})
			if problem, notes := d.add(f, test); problem != "" {
				p.Warnf(f.Pos, "no deck can meet this rule: %s", problem).Related = notes
			} else {
				p.Clear(f.Pos)
			}
		}
	},
}

// deckRules are the rules so far, which the judge takes to hold.
type deckRules struct {
	*Pass
	judge          *approx.Judge
	met            []deckTest
	counts, copies []deckLimit
}

type deckTest struct {
	rule *typed.Func
	test typed.Expr
}

// deckLimit bounds the number of some cards, or of those of one name among them.
type deckLimit struct {
	rule   *typed.Func
	cards  typed.Expr
	lo, hi int64
}

func (l deckLimit) note(format string, args ...any) diag.Note {
	return diag.Note{Pos: l.rule.Pos, Message: fmt.Sprintf("'%s' ", l.rule.Name) + fmt.Sprintf(format, args...)}
}

func (d *deckRules) add(rule *typed.Func, test typed.Expr) (problem string, notes []diag.Note) {
	if d.judge.Reset().Value(test).False() {
		return "it never holds with this game's cards and zones", nil
	}
	for _, earlier := range d.met {
		if d.judge.Reset().Assume(earlier.test, true); d.judge.Value(test).False() {
			return "it contradicts another", []diag.Note{{Pos: earlier.rule.Pos, Message: "a deck that meets '" + earlier.rule.Name + "' cannot meet it"}}
		}
	}
	counts, copies := d.counts, d.copies
	for _, part := range code.Conjuncts(test) {
		d.noteLimit(rule, part)
	}
	if problem, notes = d.conflict(); problem != "" {
		d.counts, d.copies = counts, copies
		return problem, slices.DeleteFunc(notes, func(n diag.Note) bool { return n.Pos == rule.Pos })
	}
	d.met = append(d.met, deckTest{rule, test})
	return "", nil
}

func (d *deckRules) noteLimit(rule *typed.Func, test typed.Expr) {
	if all := builtin(test, typed.All); all != nil {
		if amount, limit := limitOn(rule, all.Y); countsNamesakes(amount, all) {
			limit.cards = all.X
			d.copies = append(d.copies, limit)
		}
		return
	}
	amount, limit := limitOn(rule, test)
	if guarded, ok := amount.(*typed.Conditional); ok && fixedValue(guarded.Then) != nil {
		amount = guarded.Else // against an empty selection
	}
	if count := builtin(amount, typed.Count); count != nil && count.X.Type().IsObjects() {
		limit.cards = count.X
		d.counts = append(d.counts, limit)
	} else if most := builtin(amount, typed.Max); most != nil && countsNamesakes(most.Y, most) {
		limit.cards = most.X
		d.copies = append(d.copies, limit)
	}
}

// builtin returns e if it applies a function, or nil.
func builtin(e typed.Expr, name typed.BuiltinName) *typed.Builtin {
	if b, ok := e.(*typed.Builtin); ok && b.Name == name {
		return b
	}
	return nil
}

var mirrored = map[typed.Op]typed.Op{
	typed.Eq: typed.Eq, typed.Lt: typed.Gt, typed.Le: typed.Ge, typed.Gt: typed.Lt, typed.Ge: typed.Le,
}

// limitOn returns what a condition compares with a fixed number, or nil, and the bounds that this sets.
func limitOn(rule *typed.Func, test typed.Expr) (typed.Expr, deckLimit) {
	limit := deckLimit{rule: rule, lo: math.MinInt32, hi: math.MaxInt32}
	comparison, ok := test.(*typed.Binary)
	if !ok {
		return nil, limit
	}
	amount, op := comparison.X, comparison.Op
	n, ok := fixedNumber(comparison.Y)
	if !ok {
		amount, op = comparison.Y, mirrored[op]
		n, ok = fixedNumber(comparison.X)
	}
	switch {
	case !ok:
		return nil, limit
	case op == typed.Eq:
		limit.lo, limit.hi = n, n
	case op == typed.Lt:
		limit.hi = n - 1
	case op == typed.Le:
		limit.hi = n
	case op == typed.Gt:
		limit.lo = n + 1
	case op == typed.Ge:
		limit.lo = n
	}
	return amount, limit
}

// countsNamesakes reports whether e is count(c.definition in S), inside a function that goes through S as c.
func countsNamesakes(e typed.Expr, over *typed.Builtin) bool {
	count := builtin(e, typed.Count)
	if count == nil {
		return false
	}
	in, ok := count.X.(*typed.Binary)
	if !ok || in.Op != typed.Within || !approx.Same(in.Y, over.X) {
		return false
	}
	named, ok := in.X.(*typed.Convert)
	if !ok || named.How != typed.CardsNamed {
		return false
	}
	name, ok := named.X.(*typed.Property)
	return ok && name.Name == typed.DefinitionOf && code.LocalIn(name.Of) == over.Each
}

// within reports whether some cards are always among some others.
func within(part, whole typed.Expr) bool {
	if approx.Same(part, whole) {
		return true
	}
	switch part := part.(type) {
	case *typed.Where:
		return within(part.Of, whole)
	case *typed.Qualified:
		return within(part.Of, whole)
	case *typed.Binary:
		switch part.Op {
		case typed.Except, typed.Outside:
			return within(part.X, whole)
		case typed.Intersect, typed.Within:
			return within(part.X, whole) || within(part.Y, whole)
		case typed.Union:
			return within(part.X, whole) && within(part.Y, whole)
		}
	}
	return false
}

func (d *deckRules) conflict() (problem string, notes []diag.Note) {
	// Narrow selections go first, so that more of them are found to be apart.
	parts := slices.SortedStableFunc(slices.Values(d.counts), func(a, b deckLimit) int {
		return a.cards.Type().Kinds.Len() - b.cards.Type().Kinds.Len()
	})
	for _, whole := range d.counts {
		notes = []diag.Note{whole.note("allows at most %d", whole.hi)}
		var needed int64
		var kinds bc.Bits
		for _, part := range parts {
			if part.lo <= 0 || !within(part.cards, whole.cards) {
				continue
			}
			need := part.note("needs at least %d", part.lo)
			if part.lo > whole.hi {
				return fmt.Sprintf("%d cards do not fit among %d", part.lo, whole.hi), []diag.Note{notes[0], need}
			}
			if own := part.cards.Type().Kinds; !own.Meets(kinds) && own != whole.cards.Type().Kinds {
				needed, kinds, notes = needed+part.lo, kinds.Union(own), append(notes, need)
			}
		}
		if needed > whole.hi {
			return fmt.Sprintf("%d cards of different kinds do not fit among %d", needed, whole.hi), notes
		}
		for _, limit := range d.copies {
			if whole.lo <= 0 || !within(whole.cards, limit.cards) {
				continue
			}
			if names := d.names(whole.cards, whole.lo); names*limit.hi < whole.lo {
				return fmt.Sprintf("it takes %d cards, but the game has %d to choose from, with at most %d of each", whole.lo, names, limit.hi),
					[]diag.Note{whole.note("needs at least %d", whole.lo), limit.note("limits the copies")}
			}
		}
	}
	return "", nil
}

// names counts the definitions that a selection can hold, until it has enough.
func (d *deckRules) names(cards typed.Expr, enough int64) (n int64) {
	for _, card := range d.Cards {
		if n < enough && !card.Private && d.judge.Reset().MayHold(cards, card) {
			n++
		}
	}
	return n
}
