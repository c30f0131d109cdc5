package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Scope says how much an answer may rest on.
type Scope uint8

// The scopes.
const (
	// AsWritten does not look into defs, which a variant may override.
	AsWritten Scope = iota
	// AnyCards holds whatever cards are added to the game.
	AnyCards
	// TheseCards holds for the cards that the game has.
	TheseCards
)

const (
	budget       = 20_000 // steps for one question
	maxDepth     = 24     // of calls
	maxRecursion = 4
)

// Judge answers questions about code. A local that it has not been told of can be anything.
type Judge struct {
	world *World
	scope Scope

	locals []binding
	frame  int // where the locals of the running function start
	facts  []fact
	calls  []*typed.Func
	steps  int

	// subject is the card whose membership of collections is followed, or nil.
	subject *typed.Card
	run
}

type binding struct {
	local *typed.Local
	value Value
}

// Judge starts with no locals.
func (w *World) Judge(scope Scope) *Judge { return &Judge{world: w, scope: scope} }

// Reset forgets all locals and assumptions.
func (j *Judge) Reset() *Judge {
	j.locals, j.facts = j.locals[:0], j.facts[:0]
	return j
}

// Bind gives a local its value. The local may be nil.
func (j *Judge) Bind(local *typed.Local, v Value) {
	if b := j.find(local); b != nil {
		b.value = v
	} else if local != nil {
		j.locals = append(j.locals, binding{local, v})
	}
}

func (j *Judge) find(local *typed.Local) *binding {
	for i := len(j.locals) - 1; i >= j.frame; i-- {
		if j.locals[i].local == local {
			return &j.locals[i]
		}
	}
	return nil
}

// Value is what an expression can be.
func (j *Judge) Value(e typed.Expr) Value {
	j.steps, j.stopped = 0, false
	if v := j.eval(e); j.steps <= budget {
		return v
	}
	return Any(e.Type())
}

// MayMeet reports whether some conditions, requirements and costs can all be met at once.
func (j *Judge) MayMeet(clauses ...typed.Node) bool {
	j.steps, j.stopped = 0, false
	return j.meets(clauses) || j.steps > budget
}

func (j *Judge) meets(clauses []typed.Node) bool {
	defer j.Forget(len(j.facts))
	for i, clause := range clauses {
		var tests []typed.Expr
		switch clause := clause.(type) {
		case typed.Expr:
			tests = []typed.Expr{clause}
		case *typed.Require:
			tests = []typed.Expr{clause.Test}
		case *typed.Cost:
			if tests = clause.Tests; clause.Do != nil && j.can(&clause.Do.Phrase).False() {
				return false
			}
		}
		for _, test := range tests {
			if j.size(test).False() {
				return false
			}
			if i+1 < len(clauses) && j.watcher == nil {
				j.assume(test, true)
			}
		}
	}
	return true
}

// MayHold reports whether a collection can have a card of a name.
func (j *Judge) MayHold(collection typed.Expr, card *typed.Card) bool {
	j.subject = card
	defer func() { j.subject = nil }()
	return j.holdsSubject(j.Value(collection))
}

func (j *Judge) holdsSubject(v Value) bool {
	return !v.lacksSubject && v.Kinds.Has(j.subject.Kind.ID) && (v.Card == nil || v.Card == j.subject)
}

// BindMember gives a local any member of a collection, or if card is not nil, one of that name. It
// reports whether there can be one.
func (j *Judge) BindMember(local *typed.Local, collection typed.Expr, card *typed.Card) bool {
	j.subject = card
	from := j.Value(collection)
	found := !from.False() && (card == nil || j.holdsSubject(from))
	if j.subject = nil; card != nil {
		j.Bind(local, OneOf(card).among(from))
	} else {
		j.Bind(local, from.member(local.Type))
	}
	return found
}

// MissingTarget returns a target in a block for which there can never be enough to choose, or nil.
// Of modes that are chosen in advance, one is enough.
func (j *Judge) MissingTarget(body *typed.Block) *typed.Target {
	j.steps, j.stopped = 0, false
	if missing := j.missingTarget(body); j.steps <= budget {
		return missing
	}
	return nil
}

func (j *Judge) missingTarget(body *typed.Block) (missing *typed.Target) {
	code.Inspect(body, func(n typed.Node) bool {
		if missing != nil {
			return false
		}
		switch n := n.(type) {
		case *typed.Let:
			if n.Local.Target != nil {
				j.Bind(n.Local, j.size(n.Local.Target))
			}
		case *typed.Target:
			if !n.UpTo && j.size(n.Options).Hi < int64(max(n.Count, 1)) {
				missing = n
			}
		case *typed.Modes:
			for _, mode := range n.Modes {
				missing = j.missingTarget(mode.Body)
				if missing == nil {
					break
				}
			}
			return false
		}
		return true
	})
	return missing
}

// usable reports whether a card may be able to use an ability of one sort.
func (j *Judge) usable(ability Value) bool {
	return slices.ContainsFunc(j.world.Hooks(ability.Card), func(a *typed.Ability) bool {
		return a.Hook == ability.hook && !j.inFrame(nil, typed.BoolType, func() Value {
			j.Bind(a.Self, OneOf(ability.Card))
			met := j.meets(append(code.Match(a), a.Clauses...))
			return truth(false, !met || len(a.Targets) > 0 && j.missingTarget(a.Body) != nil)
		}).False()
	})
}

// can is whether a phrase's requirements can be met.
func (j *Judge) can(p *typed.Phrase) Value {
	f := p.Verb
	for _, arg := range p.Args {
		if arg.Pick != nil && arg.Quantifier == typed.Each {
			return unsure // there may be nothing to do it to
		}
	}
	if !j.pick(p) {
		return no
	}
	if f.Subject >= 0 {
		switch subject := p.Arg(f.Subject).Value; {
		case subject.Type().Shape == bc.One && j.size(subject).False():
			return no
		case subject.Type().Shape != bc.One && f.Together == nil:
			return unsure
		}
	}
	if j.scope == AsWritten || f.Sort == typed.Action || f.TakesSelector() || len(f.Clauses) == 0 {
		return unsure
	}
	return j.enter(f, j.arguments(p), p.Implicit, typed.BoolType, func() Value {
		return truth(false, !j.meets(f.Clauses))
	})
}
