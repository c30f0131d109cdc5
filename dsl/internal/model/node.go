package model

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Op is what a Node does.
type Op uint8

// The operations. a, b and c are the node's Args.
const (
	Const    Op = iota // Int; zero for a collection is the empty one
	LongSet            // the constant set whose words are in Table
	LocalRef           // Local
	Get                // Field, of a if it is not the game's
	Apply              // the operation Row on a and b, with the number Int
	ApplyOn            // the operation Row on a, b and c, with no result
	Call               // the pure Func, with its arguments, then self and you

	Eq
	Lt
	Le
	Not
	And
	Or
	Cond // if a then b else c; also the statement

	Union
	Intersect
	Except
	Otherwise  // a, or b if a is empty or none
	Member     // a is in b
	Any        // a has members
	Count      // of a's members
	Filter     // the members Local of a for which b holds
	Collect    // the set, list or range of Args
	Place      // Zone of the holder a, slot b
	Family     // Zone of whoever owns the card, slot Int
	Contents   // of the zone a
	Everywhere // the contents of all places of Zone
	All        // all objects
	InPlay
	During // the phase a is running
	IsKind // a is of one of the Kinds
	Pool   // the definitions in Table; only to loop over or pick from

	Seq     // Args in order; the value of the last
	Let     // Local = a
	Assign  // a = b
	While   // a, b
	For     // Local in a, b
	Recall  // for each Func that has happened in the phase Int, with Locals its arguments, a
	Subsets // for Local, each set of b members of a, c
	Break
	Continue
	Return
	Inline // a, which Return leaves

	Do         // the verb Func, with its arguments, then self and you
	Can        // that verb's requirements hold and nothing forbids it
	Allowed    // nothing forbids it
	Choose     // the player a (none: chance) picks from b; c asks, with the Say after it; Labels[0] declines; with Int, always asked
	Pick       // b asks a, with the Say c, for one of the Labels whose conditions follow; its number
	Ask        // a takes an action of Menu; Labels[0] declines
	End        // the top (as Row says) or bottom b cards of the zone a
	Spawn      // an object of Definition with source a and controller b, keeping the rest
	Change     // the derived Field of a, or with none its controller, = b; a keyword's arguments follow
	Say        // Labels and Args, in turns; with Int, the last of Args is who reads it
	RunPhase   // a
	CheckState // apply state rules
)

// Structural reports whether an operation reads and changes nothing but through its Args, and what it calls.
func (op Op) Structural() bool {
	switch op {
	case Const, LongSet, LocalRef, Call, Eq, Lt, Le, Not, And, Or, Cond, Union, Intersect, Except, Otherwise, Member, Any, Count, Filter,
		Place, Family, Pool, Seq, Let, Assign, While, For, Subsets, Break, Continue, Return, Inline, Can, Change, Say:
		return true
	}
	return false
}

// Node is an expression or a statement.
type Node struct {
	Op   Op
	Row  *bc.Operation // of Apply, ApplyOn and End
	Type Type
	Pos  diag.Pos
	Args []*Node

	Int   int64
	Local *Local
	Field *Field
	Func  *Func
	Zone  *Zone
	*Details
}

// SearchForGreatest, as the Int of a For, says that its body is
// `let key = ...; if best < key { best = key; winner = member }`, and that those start as bc.Least and none.
const SearchForGreatest = 1

// Details is what few nodes need, and is kept apart because a large pool has millions. It is nil
// unless the operation HasDetails.
type Details struct {
	Kinds      bc.Bits
	Labels     []string
	Source     string // of a Say: its text, with the {values} in it
	Table      []int64
	Locals     []*Local
	Menu       *Menu
	Definition *Definition
	Round      bool // the Choose is one of an open number, so a rehearsal tries only its last option
	Discreet   bool // see [bc.Prompt]
}

// TableID tells Tables apart. The pools of one kind share theirs, which can be long.
func (d *Details) TableID() *int64 {
	if len(d.Table) == 0 {
		return nil
	}
	return &d.Table[0]
}

// HasDetails reports whether the operation's nodes have Details.
func (op Op) HasDetails() bool {
	return op == IsKind || op == LongSet || op == Pool || op == Recall || op == Choose || op == Pick || op == Ask || op == Spawn || op == Say
}

// Local is a parameter or local variable.
type Local struct {
	ID      int // in order of declaration
	Name    string
	Type    Type
	Mutable bool
}

// Walk visits n and everything inside it, but not what it calls. n may be nil.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// Has reports whether n or anything inside it passes the test.
func (n *Node) Has(test func(*Node) bool) bool {
	if n == nil {
		return false
	}
	if test(n) {
		return true
	}
	for _, arg := range n.Args {
		if arg.Has(test) {
			return true
		}
	}
	return false
}

// Mentions reports whether n uses a local.
func (n *Node) Mentions(local *Local) bool {
	return n.Has(func(n *Node) bool { return n.Op == LocalRef && n.Local == local })
}

// Extends reports whether n is a variable's own list and more, which can then be appended in place.
// A join is `let longer = LIST; for each in MORE { append }; longer`.
func (n *Node) Extends(variable *Node) bool {
	if n.Op != Seq || len(n.Args) != 3 || n.Args[0].Op != Let || n.HasEffects() {
		return false
	}
	is := func(n *Node, local *Local) bool { return n.Op == LocalRef && n.Local == local }
	longer, list, loop := n.Args[0].Local, n.Args[0].Args[0], n.Args[1]
	if loop.Op != For || !is(n.Args[2], longer) {
		return false
	}
	add := loop.Args[1]
	return add.Row == bc.Append.Row() && is(add.Args[0], longer) && is(add.Args[1], loop.Local) &&
		list.Op == variable.Op && list.Local == variable.Local && list.Field == variable.Field
}

// HasEffects reports whether n can change the game or stop for a decision.
func (n *Node) HasEffects() bool {
	return n.Has(func(n *Node) bool {
		switch n.Op {
		case Do, Choose, Pick, Ask, End, Spawn, RunPhase, CheckState:
			return true
		case Assign:
			return n.Args[0].Op != LocalRef
		}
		return false
	})
}

// Reach visits the given code and all that it can call, each function once.
func Reach(visit func(*Node), roots ...*Node) {
	follow := follower(visit)
	for _, root := range roots {
		root.Walk(follow)
	}
}

// ReachPure is Reach for code that only looks at the game: of a verb, it visits only the requirement.
func ReachPure(visit func(*Node), roots ...*Node) {
	seen := map[*Func]bool{}
	var follow func(*Node)
	follow = func(n *Node) {
		visit(n)
		if (n.Op == Call || n.Op == Can) && !seen[n.Func] {
			seen[n.Func] = true
			if n.Op == Call {
				n.Func.Body.Walk(follow)
			} else {
				n.Func.Require.Walk(follow)
			}
		}
	}
	for _, root := range roots {
		root.Walk(follow)
	}
}

// follower makes a visit go on into each function the first time that it is called.
func follower(visit func(*Node)) func(*Node) {
	seen := map[*Func]bool{}
	var follow func(*Node)
	enter := func(f *Func) {
		if !seen[f] {
			seen[f] = true
			for _, part := range f.Parts() {
				part.Walk(follow)
			}
		}
	}
	follow = func(n *Node) {
		visit(n)
		if n.Func != nil && n.Op != Recall {
			enter(n.Func)
		}
		if n.Op == Ask {
			for _, action := range n.Menu.Actions {
				enter(action)
			}
		}
	}
	return follow
}

// Conjuncts lists the conditions that n joins with `and`. n may be nil.
func (n *Node) Conjuncts() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Op == And:
		return append(n.Args[0].Conjuncts(), n.Args[1].Conjuncts()...)
	}
	return []*Node{n}
}
