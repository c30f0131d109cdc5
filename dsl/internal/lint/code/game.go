// Package code cuts a typed game into routines, finds those that can run, and says what a piece of
// code reads and writes.
//
// It fills in the calls that nobody wrote, as a [typed.Do] like any other: the start of the game,
// `begin` and `end` around each phase, `create` for a list of cards, and the verb that `original` runs.
package code

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Routine is a piece of code that runs as a whole: a function, an ability, a phase or a state rule.
type Routine struct {
	Func    *typed.Func
	Ability *typed.Ability
	Phase   *typed.Phase
	Rule    *typed.Rule
	Parts   []typed.Node
	// Steps are those of its nodes that act, name a value, loop or start other code. They are few,
	// and a search of all the nodes of a large pool is slow.
	Steps []typed.Node
	// Live is false for a verb or a lasting effect that only scenarios use, or nothing does.
	Live bool
	// Holds lets a check pass over the routines that have nothing for it.
	Holds Contents
	Index int // among the game's

	read bool
}

// Contents is a set of sorts of node.
type Contents uint8

// The sorts that Contents tells apart.
const (
	Branches   Contents = 1 << iota // an If, a Conditional or a While
	Tests                           // any other node with a condition, but for a pattern
	Names                           // a Let or a For, or an ability left behind, which may have one
	Sequences                       // a block of several statements
	References                      // a card's name, or an AbilityOf
)

func contentsOf(n typed.Node) Contents {
	switch n := n.(type) {
	case *typed.If, *typed.Conditional, *typed.While:
		return Branches
	case *typed.Where, *typed.Require, *typed.Modes:
		return Tests
	case *typed.Ability:
		if n.While != nil || n.If != nil {
			return Tests
		}
	case *typed.Let, *typed.For, *typed.Lasting, *typed.Queue:
		return Names
	case *typed.Block:
		if len(n.Stmts) > 1 {
			return Sequences
		}
	case *typed.Const:
		if _, ok := n.Value.(*typed.Card); ok {
			return References
		}
	case *typed.AbilityOf:
		return References
	}
	return 0
}

// Walk visits all of a routine's code, but not what it calls or leaves behind.
func (r *Routine) Walk(visit func(typed.Node)) {
	for _, part := range r.Parts {
		Walk(part, visit)
	}
}

// Game is a program with its routines. Every card counts, whether or not a deck has it yet.
type Game struct {
	*typed.Program
	Routines []*Routine // without decks and scenarios
	Start    []*typed.Do
	// Listening has the abilities that can run.
	Listening []*typed.Ability
	// Derived has the stats that continuous effects change.
	Derived map[*typed.Field]bool

	funcs     map[*typed.Func]*Routine
	abilities map[*typed.Ability]*Routine
	nested    map[*typed.Ability]bool
	implied   map[typed.Node][]*typed.Do
	waiting   []*Routine
}

// NewGame reads a program once.
func NewGame(p *typed.Program) *Game {
	g := &Game{
		Program: p, Derived: map[*typed.Field]bool{}, funcs: map[*typed.Func]*Routine{},
		abilities: map[*typed.Ability]*Routine{}, nested: map[*typed.Ability]bool{}, implied: map[typed.Node][]*typed.Do{},
	}
	g.listRoutines()
	core := p.Core
	g.Start = []*typed.Do{phaseEvent(core.Run, core.Game), call(core.Game.Pos, core.EndOnScore)}
	for _, f := range []*typed.Func{core.Run, core.EndOnScore, core.ResolveUrgent, core.IsLooping, core.Withdraw} {
		g.reach(g.Routine(f))
	}
	for i := 0; i < len(g.waiting); i++ { // it grows
		g.readSteps(g.waiting[i])
	}
	for i := 0; i < len(g.Routines); i++ { // and so does this
		r := g.Routines[i]
		g.readSteps(r)
		if r.Ability != nil && r.Live {
			g.Listening = append(g.Listening, r.Ability)
		}
	}
	return g
}

func (g *Game) listRoutines() {
	ofRules := map[*typed.Ability]bool{}
	for _, rule := range g.Rules {
		for _, a := range rule.Abilities {
			ofRules[a] = true
		}
	}
	for _, a := range g.Abilities {
		r := g.add(&Routine{Ability: a, Parts: []typed.Node{a}})
		if a.Card != nil || a.Kind != nil || a.Keyword != nil || ofRules[a] {
			g.reach(r)
		} else {
			g.abilities[a], g.nested[a] = r, true
		}
	}
	for _, phase := range g.Phases {
		parts := []typed.Node{phaseEvent(g.Core.Begin, phase), phase.Body, phaseEvent(g.Core.End, phase)}
		g.reach(g.add(&Routine{Phase: phase, Parts: parts}))
	}
	for _, rule := range g.Rules {
		if rule.Test != nil {
			g.reach(g.add(&Routine{Rule: rule, Parts: []typed.Node{rule.Test, rule.Body}}))
		}
	}
	for _, f := range slices.Concat(g.Verbs, g.Measures, g.StrategyDefs(), g.ShownDefs, g.Invariants, g.Defs) {
		g.Routine(f)
	}
}

func (g *Game) add(r *Routine) *Routine {
	r.Index, g.Routines = len(g.Routines), append(g.Routines, r)
	return r
}

// Routine is that of a function.
func (g *Game) Routine(f *typed.Func) *Routine {
	if g.funcs[f] == nil {
		g.funcs[f] = g.add(&Routine{Func: f, Parts: slices.Collect(f.Parts()), Live: f.Sort == typed.Def})
	}
	return g.funcs[f]
}

// Nested reports whether a statement leaves the ability behind.
func (g *Game) Nested(a *typed.Ability) bool { return g.nested[a] }

func (g *Game) reach(r *Routine) {
	if r != nil && !r.Live {
		r.Live, g.waiting = true, append(g.waiting, r)
	}
}

func (g *Game) readSteps(r *Routine) {
	if r.read {
		return
	}
	r.read = true
	r.Walk(func(n typed.Node) {
		r.Holds |= contentsOf(n)
		switch n := n.(type) {
		case *typed.Do, *typed.Ask, *typed.Lasting, *typed.Queue, *typed.Gets,
			*typed.Let, *typed.Assign, *typed.While, *typed.Native:
			g.addStep(r, n)
		case *typed.Call:
			g.Routine(n.Def)
		case *typed.Original:
			if n.Verb != nil {
				do := call(n.Pos(), n.Verb, n.Args...)
				do.Implicit = n.Implicit
				g.imply(r, n, do)
			}
		case *typed.Create:
			for _, card := range n.Cards {
				g.imply(r, n, call(n.Pos(), g.Core.Create, card.Card, n.Zone))
			}
		}
	})
}

func (g *Game) imply(r *Routine, by typed.Node, do *typed.Do) {
	g.implied[by] = append(g.implied[by], do)
	g.addStep(r, do)
}

// Implied lists the calls that an Original or a Create stands for.
func (g *Game) Implied(n typed.Node) []*typed.Do { return g.implied[n] }

func (g *Game) addStep(r *Routine, n typed.Node) {
	r.Steps = append(r.Steps, n)
	g.Starts(n, func(started *Routine) {
		if r.Live {
			g.reach(started)
		}
	})
	if gets, ok := n.(*typed.Gets); ok && r.Live {
		for _, change := range gets.Changes {
			for _, field := range g.Changed(change) {
				g.Derived[field] = true
			}
		}
	}
}

// Starts yields the routines that a step names: its verb, a menu's actions, or the ability that it leaves behind.
func (g *Game) Starts(n typed.Node, yield func(*Routine)) {
	switch n := n.(type) {
	case *typed.Do:
		if n.Expansion == nil {
			yield(g.Routine(n.Verb))
		}
	case *typed.Ask:
		for _, action := range n.Menu.Actions {
			yield(g.Routine(action))
		}
	default:
		if r := g.abilities[LeftBehind(n)]; r != nil {
			yield(r)
		}
	}
}

// Changed lists the fields that a part of `gets` changes.
func (g *Game) Changed(change typed.Change) []*typed.Field {
	if change.Field == nil {
		return nil
	}
	fields := append([]*typed.Field{change.Field}, change.Field.Params...)
	if change.Field == g.Core.Blank {
		for _, field := range g.Fields {
			if field.Sort == typed.Keyword {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func call(pos diag.Pos, verb *typed.Func, args ...typed.Expr) *typed.Do {
	do := &typed.Do{Head: typed.Typed(pos, verb.Result), Phrase: typed.Phrase{Verb: verb}}
	for i, arg := range args {
		do.Args = append(do.Args, typed.Arg{Param: i, Value: arg})
	}
	return do
}

func phaseEvent(verb *typed.Func, phase *typed.Phase) *typed.Do {
	return call(phase.Pos, verb, &typed.Const{Head: typed.Typed(phase.Pos, typed.PhaseType), Value: phase})
}

// Ref is a use of a local that stands nowhere.
func Ref(local *typed.Local) *typed.LocalRef {
	return &typed.LocalRef{Head: typed.Typed(diag.Pos{}, local.Type), Local: local}
}

// IsAnnounced reports whether an ability becomes an item.
func IsAnnounced(a *typed.Ability) bool { return a.Role == bc.RoleHook || a.Role == bc.RoleTrigger }

// Event is the one that an ability listens to, or nil.
func Event(a *typed.Ability) *typed.Func {
	if a.Pattern == nil {
		return nil
	}
	return a.Pattern.Event
}

// Match lists the conditions under which an ability applies.
func Match(a *typed.Ability) (tests []typed.Node) {
	for _, test := range a.While {
		tests = append(tests, test)
	}
	if a.Pattern != nil {
		for _, arg := range a.Pattern.Args {
			if arg.Test != nil {
				tests = append(tests, arg.Test)
			}
		}
	}
	if a.If != nil {
		tests = append(tests, a.If)
	}
	return tests
}
