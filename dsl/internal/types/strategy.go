package types

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (g *game) checkStrategies() {
	for _, e := range g.names.All(resolve.Strategies) {
		written, x := e.Decl.Strategy, g.contextOf(e).purely("a strategy")
		if slices.Contains(bc.BuiltInBots, e.Name) || e.Name == "human" {
			g.errorf(e.At.Pos, "duplicate", "'%s' already has a meaning for --bots; give the strategy another name", e.Name)
		}
		strategy := &typed.Strategy{Name: e.Name, Fallback: x.fallback(written)}
		for i := range written.Preferences {
			if preference, ok := x.preference(&written.Preferences[i]); ok {
				strategy.Preferences = append(strategy.Preferences, preference)
			}
		}
		g.program.Strategies = append(g.program.Strategies, strategy)
	}
}

func (x context) fallback(s *syntax.Strategy) string {
	switch {
	case s.Fallback == nil:
		return "greedy"
	case !slices.Contains(bc.BuiltInBots, s.Fallback.Text):
		x.errorf(s.Fallback.Pos, "unknown", "a strategy falls back on random, greedy, mcts or mcts:N, not '%s'%s",
			s.Fallback.Text, bc.Hint(s.Fallback.Text, bc.BuiltInBots))
	case s.Playouts != nil && (s.Fallback.Text != "mcts" || s.Playouts.Value < 1 || s.Playouts.Value > bc.MaxPlayouts):
		x.errorf(s.Playouts.Pos, "type", "only mcts takes a number, from 1 to %d", bc.MaxPlayouts)
	case s.Playouts != nil:
		return fmt.Sprint("mcts:", s.Playouts.Value)
	}
	return s.Fallback.Text
}

func (x context) preference(line *syntax.Preference) (p typed.Preference, ok bool) {
	at, value := line.Pos, line.Value
	option, ok := x.optionsOf(line, &p.Preference)
	if !ok {
		return p, false
	}
	if p.About == bc.ForLabel {
		value = nil
	}
	if option == typed.VoidType && (value != nil || line.Rank != nil) {
		x.errorf(at, "type", "'%s' leaves nothing to pick from; only 'if' can follow it", line.Head.Text)
		return p, false
	}
	def := func(result typed.Type, body func(x context, picks typed.Expr) typed.Expr) *typed.Func {
		f, you, it := x.newFunc(x.entry, typed.Def), newYou(), newLocal("it", option)
		inside, picks := x.bind(you), x.test(&syntax.Expr{Pos: at, Kind: syntax.Word, Text: "true"})
		switch {
		case option == typed.VoidType:
			it.Type = typed.IntType
		case value == nil:
			inside = inside.bind(it)
		default:
			picks = inside.is(ref(value.Pos, it), value)
			inside = inside.withName(syntax.Name{Pos: at, Text: "it"}, retyped(ref(at, it), x.narrowed(option, picks)))
		}
		f.Params, f.Result, f.Value = []*typed.Param{{Local: you}, {Local: it}}, result, body(inside, picks)
		return f
	}
	p.TestDef = def(typed.BoolType, func(x context, picks typed.Expr) typed.Expr {
		if line.Condition == nil {
			return picks
		}
		return binary(at, typed.BoolType, typed.And, picks, x.test(line.Condition))
	})
	if line.Rank != nil && !isBad(p.TestDef.Value) {
		p.RankDef = def(typed.IntType, func(x context, _ typed.Expr) typed.Expr { return x.value(line.Rank, typed.IntType) })
	}
	p.Plain = line.Condition == nil && line.Rank == nil && (value == nil || value.Kind == syntax.TextLit)
	return p, true
}

// narrowed is the type of a card that has passed a test of `is`.
func (x context) narrowed(t typed.Type, test typed.Expr) typed.Type {
	switch test := test.(type) {
	case *typed.IsKind:
		t.Kinds = x.overlap(t.Kinds, test.Kind.Mask)
	case *typed.Binary:
		if test.Op == typed.In && t.Is(bc.Object) {
			t.Kinds = x.overlap(t.Kinds, test.Y.Type().Kinds)
		}
	}
	return t
}

// optionsOf says which options a line is about, and returns their type; that is void if each stands alone.
func (x context) optionsOf(line *syntax.Preference, p *bc.Preference) (typed.Type, bool) {
	head, value := *cmp.Or(line.Head, &syntax.Name{Pos: line.Pos, Text: "choose"}), line.Value
	if verb := x.find(head.Text, resolve.Verbs); verb == nil || verb.fn == nil || verb.fn.Sort != typed.Action {
		switch isNumber := value != nil && (value.Kind == syntax.IntLit || value.Text == ".."); {
		case head.Text == "pass":
			p.About = bc.ForDeclining
			return typed.VoidType, true
		case head.Text == "choose" && isNumber:
			p.About = bc.ForNumbers
			return typed.IntType, true
		case head.Text == "choose":
			p.About = bc.ForCards
			return anObject(x.core.Card.Mask), true
		case head.Text == "answer" && value != nil && value.Kind == syntax.TextLit:
			p.About, p.Label = bc.ForLabel, value.Text
			return typed.VoidType, x.isAnswer(value)
		case head.Text == "answer":
			x.errorf(head.Pos, "type", "'answer' takes an option's words in quotes, such as \"yes\"")
			return typed.VoidType, false
		}
	}
	verb := x.verb(head)
	if verb == nil {
		return typed.VoidType, false
	}
	if verb.fn.Sort != typed.Action {
		x.errorf(head.Pos, "type", "'%s' is no action; a strategy's line starts with an action, 'pass', 'choose' or 'answer'", head.Text)
		return typed.VoidType, false
	}
	p.About, p.Action = bc.ForAction, verb.fn.Name
	if first := verb.fn.Params[0]; first.Options != nil {
		return first.Type, true
	}
	return typed.VoidType, true
}

// isAnswer refuses words that no question offers, as their line would never be taken.
func (x context) isAnswer(words *syntax.Expr) bool {
	offered := slices.Sorted(maps.Keys(x.labels.options))
	if slices.ContainsFunc(offered, func(label string) bool { return strings.EqualFold(label, words.Text) }) {
		return true
	}
	x.errorf(words.Pos, "unknown", "no question has the option '%s'%s", words.Text, bc.Hint(words.Text, offered))
	return false
}
