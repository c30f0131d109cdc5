package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var textNumber = Check{
	Code: "text-number",
	Doc: `A card's own text has other numbers than the text that is made from its rules.

The two are matched number by number, in digits or in words, and in each language that has a text for the card.
A number that is left over is reported, unless the card accounts for it: by its name, a stat that the text or
the rules name, a card that they name, or what its verbs do. A text that shares no term with the rules is taken
for flavour, and need not have their numbers.`,
	Run: func(p *Pass) {
		for _, t := range p.cardTexts() {
			p.reportText(t.at, t.number)
		}
	},
}

// wrongNumber is a message, or "".
func (t cardText) wrongNumber(inside verbNumbers) string {
	extra, lacking := t.unmatched()
	strays := slices.DeleteFunc(slices.Clone(extra), func(n int64) bool { return n <= 1 || t.accountsFor(n, inside) })
	isOne := slices.Contains(lacking, 1)
	lacking = slices.DeleteFunc(lacking, func(n int64) bool { return n == 1 })
	switch {
	case len(strays) > 0 && len(lacking) > 0:
		return fmt.Sprintf("the text says %d, but the rules say %d", strays[0], lacking[0])
	case len(extra) > 0 && len(lacking) > 0:
		return fmt.Sprintf("the text says %d, but the rules say %d", extra[0], lacking[0])
	case len(strays) > 0 && isOne:
		return fmt.Sprintf("the text says %d, but the rules say 1", strays[0])
	case len(strays) > 0 && slices.Contains(numbersIn(width.Fold.String(t.asTyped)), strays[0]):
		return fmt.Sprintf("the text says %d, but this card's rules have no such number", strays[0])
	case len(lacking) > 0 && t.omits(slices.Max(lacking)):
		return fmt.Sprintf("the rules say %d, but the text has no such number", slices.Max(lacking))
	}
	return ""
}

var digits = regexp.MustCompile(`\d{1,3}(,\d{3})+\b|\d+`)

func numbersIn(comparable string) (found []int64) {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	for rest := comparable; strings.ContainsFunc(rest, isDigit); {
		rest = rest[strings.IndexFunc(rest, isDigit):]
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isDigit))]
		if after := rest[len(word):]; len(after) > 1 && after[0] == ',' && isDigit(rune(after[1])) {
			word = digits.FindString(rest)
		}
		if n, err := strconv.ParseInt(strings.ReplaceAll(word, ",", ""), 10, 64); err == nil {
			found = append(found, n)
		}
		rest = rest[len(word):]
	}
	return found
}

// omits reports whether a text is about the rules, and lacks a number that they print. It may count one by one.
func (t cardText) omits(n int64) bool {
	isPrinted := slices.Contains(numbersIn(prose.Comparable(t.Whole)), n)
	isSaid := slices.Contains(numbersIn(t.written), n) || int64(strings.Count(t.written, "one ")) >= n
	return n > 1 && isPrinted && !isSaid && t.describes()
}

// unmatched pairs off the numbers of the text with those of the rules, and returns what is left of each.
func (t cardText) unmatched() (extra, lacking []int64) {
	extra = numbersIn(t.written)
	take := func(n int64) bool {
		i := slices.Index(extra, n)
		if i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		}
		return i >= 0
	}
	lacking = slices.DeleteFunc(slices.Clone(t.Numbers), take)
	if len(lacking) > 0 && len(extra) > 0 {
		others := otherWays(t.card)
		lacking = slices.DeleteFunc(lacking, func(n int64) bool { return slices.ContainsFunc(others[n], take) })
	}
	for _, n := range t.Explained {
		take(n)
	}
	return extra, lacking
}

// otherWays has the numbers that can stand for one of the rules: "3 or less" for `< 4`, and for a bonus, its total.
func otherWays(card *typed.Card) map[int64][]int64 {
	ways := map[int64][]int64{}
	for _, a := range card.Abilities {
		typed.Inspect(a, func(node typed.Node) bool {
			switch node := node.(type) {
			case *typed.Binary:
				if n, ok := fixedNumber(node.Y); ok && node.Op == typed.Lt {
					ways[n] = append(ways[n], n-1)
				} else if ok && node.Op == typed.Gt {
					ways[n] = append(ways[n], n+1)
				}
			case *typed.Gets:
				for _, change := range node.Changes {
					addTotal(ways, card.Printed(change.Field), change)
				}
			}
			return true
		})
	}
	return ways
}

func addTotal(ways map[int64][]int64, printed *typed.Setting, change typed.Change) {
	if printed == nil || len(printed.Values) != 1 || len(change.Values) != 1 {
		return
	}
	base, _ := fixedNumber(printed.Values[0])
	if bonus, ok := fixedNumber(change.Values[0]); ok && change.Op == typed.Add {
		ways[bonus] = append(ways[bonus], base+bonus)
	} else if ok && change.Op == typed.Sub {
		ways[bonus] = append(ways[bonus], base-bonus)
	}
}

// fixedValue is nil for what is not fixed before play.
func fixedValue(e typed.Expr) typed.Value {
	if c, ok := e.(*typed.Const); ok {
		return c.Value
	}
	return nil
}

func fixedNumber(e typed.Expr) (n int64, ok bool) {
	value, ok := fixedValue(e).(typed.Int)
	return int64(value), ok && e.Type() == typed.IntType
}

// accountsFor reports whether a number that the rules do not say has some other source on the card.
func (t cardText) accountsFor(n int64, inside verbNumbers) bool {
	isSpokenOf := func(f *typed.Field) bool {
		return t.speaksOf(f) || len(t.card.Abilities) == 0 || slices.ContainsFunc(spellings(f.Name), t.names)
	}
	if slices.Contains(t.Numbers, n) || slices.Contains(t.Explained, n) || cardHas(t.card, n, isSpokenOf) {
		return true
	}
	for term := range t.Terms {
		switch term := term.(type) {
		case *typed.Card:
			if cardHas(term, n, func(*typed.Field) bool { return true }) {
				return true
			}
		case *typed.Func:
			if slices.Contains(inside.of(term), n) {
				return true
			}
		}
	}
	return false
}

// cardHas looks for a number in a card's names, and in some of its stats.
func cardHas(card *typed.Card, n int64, wanted func(*typed.Field) bool) bool {
	for _, name := range spellings(card.Name) {
		if slices.Contains(numbersIn(name), n) {
			return true
		}
	}
	for _, s := range prose.Printed(card) {
		for _, value := range s.Values {
			if wanted(s.Field) && valueHas(value, n) {
				return true
			}
		}
	}
	return false
}

// valueHas also counts the length of a list, as of the symbols in a cost.
func valueHas(e typed.Expr, n int64) bool {
	list, _ := fixedValue(e).(typed.List)
	return int64(len(list)) == n || e.Type().Base == bc.Int && slices.Contains(prose.Numbers(fixedValue(e)), n)
}

// verbNumbers has the numbers in each function, and in the effects and defs that it uses. What other
// events go on to do is not the card's to say.
type verbNumbers map[*typed.Func][]int64

func (v verbNumbers) of(f *typed.Func) []int64 {
	if found, ok := v[f]; ok {
		return found
	}
	v[f] = nil
	var found []int64
	for part := range f.Parts() {
		typed.Inspect(part, func(node typed.Node) bool {
			if e, ok := node.(*typed.Const); ok {
				if n, ok := fixedNumber(e); ok {
					found = append(found, max(n, -n))
				}
			}
			if callee := code.Callee(node); callee != nil && callee.Sort <= typed.Effect {
				found = append(found, v.of(callee)...)
			}
			return true
		})
	}
	v[f] = slices.Compact(slices.Sorted(slices.Values(found)))
	return v[f]
}
