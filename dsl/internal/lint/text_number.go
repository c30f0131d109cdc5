package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var textNumber = Check{
	Code: "text-number",
	Doc: `A number in a card's printed text, in plain or full-width digits, that the card's abilities do not have.

A number counts if it is in the abilities, the keywords, the verbs and defs that they use or the cards that they
name; or if it is a stat that they use, that the text names, or that few cards of the kind have. 0 and 1 often go
without saying, so they are reported only if the effect has a number that the text lacks. Words such as "two"
are not read.`,
	Run: func(p *Pass) {
		t := &texts{
			Pass: p, ofFunc: map[*typed.Func]numbers{}, ofKeyword: map[*typed.Field]numbers{}, given: map[statOfKind]int{},
		}
		for _, keyword := range p.Fields {
			t.ofKeyword[keyword] = numbers{}
			for _, a := range keyword.Abilities {
				t.ability(a, nil, t.ofKeyword[keyword])
			}
		}
		for _, card := range p.Cards {
			if card.Private {
				continue
			}
			t.given[statOfKind{nil, card.Kind}]++
			for _, s := range settings(card) {
				t.given[statOfKind{s.Field, card.Kind}]++
			}
		}
		for _, card := range p.Cards {
			for _, s := range card.Settings {
				if s.Field != p.Core.Text {
					continue
				}
				if text, ok := fixedValue(s.Values[0]).(typed.Text); ok {
					t.check(card, string(text), s.Pos())
				}
			}
		}
	},
}

// settings lists all that is printed on a card, with what its kinds give it.
func settings(card *typed.Card) (list []*typed.Setting) {
	add := func(more []typed.Setting) {
		for i := range more {
			if card.Printed(more[i].Field) == &more[i] {
				list = append(list, &more[i])
			}
		}
	}
	add(card.Settings)
	for _, kind := range card.Kind.Lineage {
		add(kind.Defaults)
	}
	return list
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

// numbers has those that a card can account for, without their signs. Those that are true are
// amounts that its own abilities write out.
type numbers map[int64]bool

func (ns numbers) add(n int64, written bool) { ns[max(n, -n)] = written || ns[max(n, -n)] }

// addValue takes the numbers in a printed value, and the length of a list.
func (ns numbers) addValue(t typed.Type, value typed.Value) {
	add := func(n int64) { ns.add(n, n <= 1) }
	switch value := value.(type) {
	case typed.List:
		add(int64(len(value)))
		for _, item := range value {
			ns.addValue(t, item)
		}
	case typed.Set:
		for n := range bc.Bits(value).All() {
			ns.addValue(t, typed.Int(n))
		}
	case typed.Range:
		add(value.Low)
		add(value.High)
	case typed.Int:
		if t.Base == bc.Int {
			add(int64(value))
		}
	}
}

func (ns numbers) addSetting(s *typed.Setting) {
	for i := 0; s != nil && i < len(s.Values); i++ {
		ns.addValue(s.Values[i].Type(), fixedValue(s.Values[i]))
	}
}

// addAmounts takes the operands that are plain numbers.
func (ns numbers) addAmounts(operands ...typed.Expr) {
	for _, operand := range operands {
		if n, ok := fixedNumber(operand); ok {
			ns.add(n, true)
		}
	}
}

func (ns numbers) addAll(others numbers) {
	for n := range others {
		ns.add(n, false)
	}
}

type statOfKind struct {
	field *typed.Field // nil counts all the kind's cards
	kind  *typed.Kind
}

type texts struct {
	*Pass
	ofFunc    map[*typed.Func]numbers
	ofKeyword map[*typed.Field]numbers
	given     map[statOfKind]int
}

var digits = regexp.MustCompile(`\d{1,3}(,\d{3})+\b|\d+`)

// numbersIn reads full-width digits too, but not signs such as ① and ².
func numbersIn(text string) (found []int64) {
	plain := strings.Map(func(r rune) rune {
		if r >= '０' && r <= '９' || r == '，' {
			return r - '０' + '0'
		}
		return r
	}, text)
	for _, word := range digits.FindAllString(plain, -1) {
		if n, err := strconv.ParseInt(strings.ReplaceAll(word, ",", ""), 10, 64); err == nil {
			found = append(found, n)
		}
	}
	return found
}

func (t *texts) check(card *typed.Card, text string, at diag.Pos) {
	printed := numbersIn(text)
	if len(printed) == 0 {
		return
	}
	has, folded := numbers{}, bc.Fold(text)
	for _, a := range card.Abilities {
		t.ability(a, card, has)
	}
	has.addNames(card)
	for _, s := range settings(card) {
		field := s.Field
		named := strings.Contains(folded, bc.Fold(field.Name.Text)) ||
			slices.ContainsFunc(field.Name.Aliases, func(a bc.Alias) bool { return strings.Contains(folded, bc.Fold(a.Text)) })
		rare := 4*t.given[statOfKind{field, card.Kind}] < t.given[statOfKind{nil, card.Kind}]
		if named || rare || field.Sort == typed.Keyword || len(card.Abilities) == 0 {
			has.addSetting(s)
		}
		has.addAll(t.ofKeyword[field])
	}
	var unprinted []int64
	for n, written := range has {
		if written && n > 1 && !slices.Contains(printed, n) {
			unprinted = append(unprinted, n)
		}
	}
	for _, n := range printed {
		if written, ok := has[n]; n > 1 && !ok || n <= 1 && !written && len(unprinted) > 0 {
			hint := ""
			if len(unprinted) > 0 {
				hint = fmt.Sprintf("; they have %d, which the text has not", slices.Min(unprinted))
			}
			warning := t.Warnf(at, "the text says %d, but this card's abilities have no such number%s", n, hint)
			if len(card.Abilities) == 1 {
				warning.Related = []diag.Note{{Pos: card.Abilities[0].Pos(), Message: "this is what it does"}}
			}
			return
		}
	}
	t.Clear(at)
}

func (ns numbers) addNames(card *typed.Card) {
	for _, alias := range append(slices.Clip(card.Name.Aliases), bc.Alias{Text: card.Name.Text}) {
		for _, n := range numbersIn(alias.Text) {
			ns.add(n, n <= 1)
		}
	}
}

// ability adds the numbers of an ability, which is card's own unless that is nil.
func (t *texts) ability(a *typed.Ability, card *typed.Card, has numbers) {
	if a.OncePer != nil || a.Next {
		has.add(1, true)
	}
	code.Walk(a, func(n typed.Node) {
		has.addNode(n)
		if inner := code.LeftBehind(n); inner != nil {
			t.ability(inner, card, has)
		}
		if f := code.Callee(n); f != nil {
			has.addAll(t.function(f))
		}
		if card == nil {
			return
		}
		if field := code.FieldRead(n); field != nil {
			has.addSetting(card.Printed(field))
		}
		if gets, ok := n.(*typed.Gets); ok {
			has.addTotals(card, gets)
		}
	})
}

// addTotals is for "this has 5000 power there", which may be written as a bonus.
func (ns numbers) addTotals(card *typed.Card, gets *typed.Gets) {
	for _, change := range gets.Changes {
		printed := card.Printed(change.Field)
		ns.addSetting(printed)
		if printed == nil || len(printed.Values) != 1 || len(change.Values) != 1 || change.Op == typed.Becomes {
			continue
		}
		base, _ := fixedNumber(printed.Values[0])
		bonus, _ := fixedNumber(change.Values[0])
		ns.add(base+bonus, false)
		ns.add(base-bonus, false)
	}
}

func (ns numbers) addNode(n typed.Node) {
	switch n := n.(type) {
	case *typed.Const:
		ns.addConstant(n)
	case *typed.Binary:
		ns.addOperands(n)
	case *typed.Negative:
		ns.addAmounts(n.X)
	case *typed.Assign:
		if _, local := code.Assigned(n); local != nil || n.Op != typed.Becomes {
			ns.addAmounts(n.Value)
		}
	case *typed.Gets:
		for _, change := range n.Changes {
			ns.addAmounts(change.Values...)
		}
	case *typed.Create:
		for _, card := range n.Cards {
			ns.add(card.Count, card.Count <= 1)
		}
	case *typed.Do:
		for _, arg := range n.Args {
			ns.addAmounts(arg.Value)
			if arg.Quantifier == typed.A {
				ns.add(1, true)
			}
		}
	case *typed.Target:
		ns.add(int64(n.Count), false)
		ns.add(1, true) // "1 unit"
	case *typed.Choose, *typed.Past:
		ns.add(1, true)
	case *typed.Modes:
		ns.add(1, true) // "choose 1"
		for i := range n.Modes {
			ns.add(int64(i+1), false) // they may be numbered
		}
	case *typed.Builtin:
		if n.Name == typed.Random && n.Type() != typed.IntType {
			ns.add(1, true)
		}
	}
}

func (ns numbers) addConstant(c *typed.Const) {
	switch value := c.Value.(type) {
	case typed.Int:
		if c.Type() == typed.IntType {
			ns.add(int64(value), false)
		}
	case *typed.Card:
		ns.addNames(value)
		for _, s := range settings(value) {
			ns.addSetting(s)
		}
	default:
		if c.Type().Base == bc.Int {
			ns.addValue(c.Type(), value)
		}
	}
}

func (ns numbers) addOperands(e *typed.Binary) {
	switch e.Op {
	case typed.Add, typed.Sub, typed.Mul, typed.Div, typed.Mod:
		ns.addAmounts(e.X, e.Y)
	case typed.Lt, typed.Le, typed.Gt, typed.Ge: // "3 or less" may be written `< 4`
		for _, operand := range []typed.Expr{e.X, e.Y} {
			if n, ok := fixedNumber(operand); ok {
				ns.add(n-1, false)
				ns.add(n+1, false)
			}
		}
	}
}

// function has the numbers in a function and in the effects and defs that it uses. What other
// events go on to do is not the card's to say.
func (t *texts) function(f *typed.Func) numbers {
	if t.ofFunc[f] != nil {
		return t.ofFunc[f]
	}
	has := numbers{}
	t.ofFunc[f] = has
	t.Routine(f).Walk(func(n typed.Node) {
		has.addNode(n)
		if inner := code.LeftBehind(n); inner != nil {
			t.ability(inner, nil, has)
		}
		if callee := code.Callee(n); callee != nil && callee.Sort <= typed.Effect {
			has.addAll(t.function(callee))
		}
	})
	return has
}
