package prose

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// This file words what stands in the way of an action. Each text is a clause without a full stop, or "" if
// there is nothing to add to the runtime's own words.

// Obstacle says what is so in place of a requirement, or what a cost is.
func (w *Writer) Obstacle(attempt bc.Attempt, reason bc.Reason) string {
	switch clause := w.clauseAt(w.attempted(attempt), reason.Site).(type) {
	case *typed.Require:
		return w.clause(w.fact(clause.Test, reason.Facts))
	case *typed.Cost:
		if clause.Do != nil && len(w.reading(clause.Do.Verb)) == 0 && len(attempt.Amounts) == 0 {
			return "" // a name such as "afford" adds nothing
		} else if clause.Do != nil {
			return w.clause(w.chained("costs", w.steps([]typed.Node{workedOut(clause.Do, attempt.Amounts)}, false)))
		} else if steps := w.steps(clause.Body.Stmts, false); len(steps) > 0 {
			return w.clause(w.chained("costs", steps))
		}
	}
	return ""
}

// workedOut is a phrase with numbers in place of their formulas.
func workedOut(do *typed.Do, amounts map[bc.Site]int64) *typed.Do {
	known := *do
	known.Args = slices.Clone(do.Args)
	for i, arg := range do.Args {
		if arg.Value == nil || arg.Value.Type() != typed.IntType {
			continue
		}
		if n, ok := amounts[diag.Site(arg.Value.Pos())]; ok {
			known.Args[i].Value = &typed.Const{Head: typed.Typed(arg.Value.Pos(), typed.IntType), Value: typed.Int(n)}
		}
	}
	return &known
}

// NoOption says what an argument would have to be, to be among its parameter's options.
func (w *Writer) NoOption(attempt bc.Attempt, param int) string {
	action := w.attempted(attempt)
	if action == nil {
		return ""
	}
	p := action.Params[param]
	argument := &typed.LocalRef{Head: typed.Typed(action.Pos, p.Type), Local: p.Local}
	return w.clause(w.polar(w.membership(argument, p.Options), false))
}

// Moment names the phases in which an action is offered, unless one of them is running or they are too many to help.
func (w *Writer) Moment(action string, running []int64) bc.Moment {
	const most = 3
	verb := w.attempted(bc.Attempt{Action: action})
	isRunning := func(p *typed.Phase) bool { return slices.Contains(running, int64(p.ID)) }
	var others []*typed.Phase
	for _, outer := range w.game.Phases {
		if !isRunning(outer) {
			continue
		}
		asks, inner := w.offers(outer, verb)
		if asks != nil {
			return bc.Moment{}
		}
		for _, phase := range inner {
			if !isRunning(phase) && !slices.Contains(others, phase) && w.leadsTo(phase, verb, map[*typed.Phase]bool{}) {
				others = append(others, phase)
			}
		}
	}
	if len(others) == 1 && others[0].Name.Text == "turn" { // which would say nothing
		return w.Moment(action, append(slices.Clip(running), int64(others[0].ID)))
	}
	if len(others) == 0 || len(others) > most {
		return bc.Moment{}
	}
	var names []piece
	for _, phase := range others {
		names = append(names, w.phase(phase))
	}
	asksOthers := func(p *typed.Phase) bool {
		asks, _ := w.offers(p, verb)
		return slices.ContainsFunc(asks, func(ask *typed.Ask) bool { return !isActive(ask.Player) })
	}
	return bc.Moment{Phases: w.clause(w.listed("or", names)), OwnTurn: !slices.ContainsFunc(w.game.Phases, asksOthers)}
}

// isActive reports whether an expression is the library's active player.
func isActive(e typed.Expr) bool {
	get, ok := e.(*typed.Get)
	return ok && get.Field.Name.Text == "active" && bc.InLibrary(get.Field.Pos.Filename)
}

// offers lists where a phase's own code asks for an action, and the phases that it runs.
func (w *Writer) offers(phase *typed.Phase, action *typed.Func) (asks []*typed.Ask, inner []*typed.Phase) {
	seen := map[*typed.Func]bool{}
	var visit func(typed.Node) bool
	visit = func(n typed.Node) bool {
		if ask, ok := n.(*typed.Ask); ok && slices.Contains(ask.Menu.Actions, action) {
			asks = append(asks, ask)
		}
		switch do, ok := n.(*typed.Do); {
		case !ok:
		case do.Verb == w.game.Core.Run:
			if fixed, ok := do.Args[0].Value.(*typed.Const); ok && fixed.Value != nil {
				inner = append(inner, fixed.Value.(*typed.Phase).WithAttached()...)
			}
		case !seen[do.Verb]:
			seen[do.Verb] = true
			for part := range do.Verb.Parts() {
				typed.Inspect(part, visit)
			}
		}
		return true
	}
	typed.Inspect(phase.Body, visit)
	return asks, inner
}

func (w *Writer) leadsTo(phase *typed.Phase, action *typed.Func, seen map[*typed.Phase]bool) bool {
	if seen[phase] {
		return false
	}
	seen[phase] = true
	asks, inner := w.offers(phase, action)
	return asks != nil || slices.ContainsFunc(inner, func(p *typed.Phase) bool { return w.leadsTo(p, action, seen) })
}

// attempted starts a scene in which an action's parameters go by the names of their arguments.
func (w *Writer) attempted(attempt bc.Attempt) *typed.Func {
	w.newScene(w.game.Core.Card.Mask)
	i := slices.IndexFunc(w.game.Verbs, func(f *typed.Func) bool { return f.Sort == typed.Action && f.Name == attempt.Action })
	if i < 0 {
		return nil
	}
	action := w.game.Verbs[i]
	for i, name := range attempt.Arguments {
		param := action.Params[i]
		w.locals[param.Local] = &referent{t: param.Type, fixed: w.words(name)}
	}
	w.locals[action.Params[len(action.Params)-1].Local] = w.you
	return action
}

// clauseAt finds a requirement or a cost of an action, or else of an ability, whose scene it then starts.
func (w *Writer) clauseAt(action *typed.Func, site bc.Site) typed.Node {
	isThere := func(clause typed.Node) bool { return diag.Site(clause.Pos()) == site }
	if action != nil {
		if i := slices.IndexFunc(action.Clauses, isThere); i >= 0 {
			return action.Clauses[i]
		}
	}
	for _, a := range w.game.Abilities {
		if i := slices.IndexFunc(a.Clauses, isThere); i >= 0 && a.Self != nil && !asksKeyword(a.Clauses[i]) {
			w.newScene(a.Self.Type.Kinds)
			w.locals[a.Self], w.locals[a.You] = w.self, w.you
			for _, advance := range a.Advance {
				w.locals[advance.Local] = &referent{t: advance.Local.Type, fixed: w.advance(advance)}
			}
			return a.Clauses[i]
		}
	}
	return nil
}

// asksKeyword reports whether some code reads a keyword's argument, which only a card's own text knows.
func asksKeyword(code typed.Node) bool {
	return typed.Has(code, func(n typed.Node) bool {
		_, is := n.(*typed.KeywordArg)
		return is
	})
}

// fact follows facts into the defs that they name, as far as one that the author has given words.
func (w *Writer) fact(code typed.Expr, facts []bc.Fact) (p piece) {
	if len(facts) == 0 {
		return piece{}
	}
	var test typed.Expr
	typed.Inspect(code, func(n typed.Node) bool {
		if e, ok := n.(typed.Expr); ok && test == nil && typed.IsTest(e) && diag.Site(e.Pos()) == facts[0].Site {
			test = e
		}
		return test == nil
	})
	if test == nil {
		return piece{}
	}
	if call := w.defCalled(test); call != nil && !w.hasWordsFor(call.Def, facts[0].Holds) {
		w.inline(call, func(body typed.Expr) { p = w.fact(body, facts[1:]) })
	}
	if p.say == nil && !w.isTangled(test) {
		return w.condition(test, facts[0].Holds)
	}
	return p
}

// isTangled reports whether a test would read as a formula, once the defs in it are spelt out.
func (w *Writer) isTangled(test typed.Expr) bool {
	return typed.Has(test, func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.Conditional, *typed.Item:
			return true
		case *typed.LocalRef:
			return w.aliases[n.Local] != nil && w.isTangled(w.aliases[n.Local])
		case *typed.Call:
			tangled := false
			if len(n.Args) > 1 && len(w.reading(n.Def)) == 0 {
				w.inline(n, func(body typed.Expr) { tangled = w.isTangled(body) })
			}
			return tangled
		}
		return false
	})
}

// hasWordsFor reports whether a def's reading can be trusted for an outcome. The grammar's own "not" reaches only
// the first verb, which would make "A and B" into "not A and B".
func (w *Writer) hasWordsFor(def *typed.Func, holds bool) bool {
	r := w.reading(def)
	return holds && len(r) > 0 || !holds && (r["not"] != nil || r["is_not"] != nil)
}

// defCalled is nil unless a test is a def, as a call or as an adjective.
func (w *Writer) defCalled(test typed.Expr) *typed.Call {
	if is, ok := test.(*typed.Is); ok && is.Adjective.Def != nil {
		return &typed.Call{Def: is.Adjective.Def, Args: []typed.Expr{is.X}, Implicit: is.Adjective.Implicit}
	}
	call, _ := test.(*typed.Call)
	return call
}

// clause is "" if the language lacks a word for it.
func (w *Writer) clause(p piece) string {
	if p.say == nil {
		return ""
	}
	text := w.tidied(strings.ReplaceAll(w.explained(p).say(""), stopMark, w.plain("stop")))
	if slices.ContainsFunc(w.untranslated, func(name string) bool { return strings.Contains(text, name) }) {
		return ""
	}
	return text
}
