package lint

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var impossibleDeck = Check{
	Code: "impossible-deck",
	Doc: `A deck rule that no deck can meet: it asks for cards that the game does not have, for more than a zone
holds or than the limit on copies leaves, or it contradicts another rule.

It compares the conditions that are joined by 'and', and counts of cards against fixed numbers.`,
	Run: func(p *Pass) {
		d := &deckRules{Pass: p, judge: p.World.Judge(approx.TheseCards)}
		you := &model.Node{Op: model.LocalRef, Type: model.Player, Local: &model.Local{Name: "you", Type: model.Player}}
		for _, rule := range p.Program.DeckRules {
			f := rule.Func
			if problem, notes := d.add(f, approx.Expand(f.Body, map[*model.Local]*model.Node{f.Params[0]: you})); problem != "" {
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
	rule *model.Func
	test *model.Node
}

// deckLimit bounds the number of some cards, or of those of one name among them.
type deckLimit struct {
	rule   *model.Func
	cards  *model.Node
	lo, hi int64
}

func (l deckLimit) note(format string, args ...any) diag.Note {
	return diag.Note{Pos: l.rule.Pos, Message: fmt.Sprintf("'%s' ", l.rule.Name) + fmt.Sprintf(format, args...)}
}

func (d *deckRules) add(rule *model.Func, test *model.Node) (problem string, notes []diag.Note) {
	if d.judge.Reset().Value(test).False() {
		return "it never holds with this game's cards and zones", nil
	}
	for _, earlier := range d.met {
		if d.judge.Reset().Assume(earlier.test, true); d.judge.Value(test).False() {
			return "it contradicts another", []diag.Note{{Pos: earlier.rule.Pos, Message: "a deck that meets '" + earlier.rule.Name + "' cannot meet it"}}
		}
	}
	counts, copies := d.counts, d.copies
	for _, part := range test.Conjuncts() {
		d.noteLimit(rule, part)
	}
	if problem, notes = d.conflict(); problem != "" {
		d.counts, d.copies = counts, copies
		return problem, slices.DeleteFunc(notes, func(n diag.Note) bool { return n.Pos == rule.Pos })
	}
	d.met = append(d.met, deckTest{rule, test})
	return "", nil
}

func (d *deckRules) noteLimit(rule *model.Func, test *model.Node) {
	// `all(c: S, copies <= 4)` is: not any(S where not (copies <= 4)).
	if test.Op == model.Not && test.Args[0].Op == model.Any && test.Args[0].Args[0].Op == model.Filter {
		filter := test.Args[0].Args[0]
		if inner := filter.Args[1]; inner.Op == model.Not {
			if amount, limit := d.limitOn(rule, inner.Args[0]); amount != nil && countsNamesakes(amount, filter.Local, filter.Args[0]) {
				limit.cards = filter.Args[0]
				d.copies = append(d.copies, limit)
			}
		}
		return
	}
	switch amount, limit := d.limitOn(rule, test); {
	case amount == nil:
	case amount.Op == model.Count && amount.Args[0].Type.Wide():
		limit.cards = amount.Args[0]
		d.counts = append(d.counts, limit)
	default:
		if limit.cards = greatestCopies(amount); limit.cards != nil {
			d.copies = append(d.copies, limit)
		}
	}
}

// limitOn returns what a condition compares with a fixed number, and the bounds that this sets.
func (d *deckRules) limitOn(rule *model.Func, test *model.Node) (*model.Node, deckLimit) {
	comparison := test
	if test.Op == model.Not {
		comparison = test.Args[0]
	}
	if comparison.Op != model.Eq && comparison.Op != model.Lt && comparison.Op != model.Le || comparison.Args[0].Type != model.Int {
		return nil, deckLimit{}
	}
	amount, fixed := comparison.Args[0], comparison.Args[1]
	if amount.Op == model.Const {
		amount, fixed = fixed, amount
	}
	// A stand-in, because the judge keeps no facts about what has variables of its own.
	stand := &model.Node{Op: model.LocalRef, Type: model.Int, Local: &model.Local{Type: model.Int}}
	plain := *comparison
	plain.Args = slices.Clone(plain.Args)
	plain.Args[slices.Index(plain.Args, amount)] = stand
	d.judge.Reset().Assume(&plain, test == comparison)
	bounds := d.judge.Value(stand)
	if fixed.Op != model.Const {
		return nil, deckLimit{}
	}
	return amount, deckLimit{rule: rule, lo: bounds.Lo, hi: bounds.Hi}
}

// greatestCopies returns S if n is max(c: S, count(c.definition in S)), perhaps guarded against an empty S.
func greatestCopies(n *model.Node) *model.Node {
	if n.Op == model.Cond && n.Args[1].Op == model.Const {
		n = n.Args[2]
	}
	i := slices.IndexFunc(n.Args, func(step *model.Node) bool { return step.Op == model.For })
	if n.Op != model.Seq || i < 0 || len(n.Args[i].Args[1].Args) != 2 {
		return nil
	}
	loop := n.Args[i]
	key := loop.Args[1].Args[0]
	rises := func(n *model.Node) bool { return n.Op == model.Lt && n.Args[1].Local == key.Local }
	if key.Op != model.Let || !countsNamesakes(key.Args[0], loop.Local, loop.Args[0]) || !loop.Args[1].Has(rises) {
		return nil
	}
	return loop.Args[0]
}

// countsNamesakes reports whether n is count(card.definition in cards).
func countsNamesakes(n *model.Node, card *model.Local, cards *model.Node) bool {
	if n.Op != model.Count || n.Args[0].Op != model.Intersect || !approx.Same(n.Args[0].Args[1], cards) {
		return false
	}
	named := n.Args[0].Args[0]
	if named.Op != model.Filter || named.Args[0].Op != model.All || named.Args[1].Op != model.Eq {
		return false
	}
	name := named.Args[1].Args[1]
	return name.Is(bc.DefinitionOf) && name.Args[0].Local == card
}

// within reports whether some cards are always among some others.
func within(part, whole *model.Node) bool {
	switch {
	case approx.Same(part, whole):
		return true
	case part.Op == model.Filter || part.Op == model.Except:
		return within(part.Args[0], whole)
	case part.Op == model.Intersect:
		return within(part.Args[0], whole) || within(part.Args[1], whole)
	}
	return part.Op == model.Union && within(part.Args[0], whole) && within(part.Args[1], whole)
}

func (d *deckRules) conflict() (problem string, notes []diag.Note) {
	// Narrow selections go first, so that more of them are found to be apart.
	parts := slices.SortedStableFunc(slices.Values(d.counts), func(a, b deckLimit) int {
		return bits.OnesCount64(a.cards.Type.Kinds) - bits.OnesCount64(b.cards.Type.Kinds)
	})
	for _, whole := range d.counts {
		notes = []diag.Note{whole.note("allows at most %d", whole.hi)}
		var needed int64
		var kinds uint64
		for _, part := range parts {
			if part.lo <= 0 || !within(part.cards, whole.cards) {
				continue
			}
			need := part.note("needs at least %d", part.lo)
			if part.lo > whole.hi {
				return fmt.Sprintf("%d cards do not fit among %d", part.lo, whole.hi), []diag.Note{notes[0], need}
			}
			if own := part.cards.Type.Kinds; own&kinds == 0 && own != whole.cards.Type.Kinds {
				needed, kinds, notes = needed+part.lo, kinds|own, append(notes, need)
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
func (d *deckRules) names(cards *model.Node, enough int64) (n int64) {
	for _, card := range d.Program.Definitions[1:] {
		if n < enough && d.Program.IsCard(card) && !card.Private && d.judge.Reset().MayHold(cards, card) {
			n++
		}
	}
	return n
}
