package model

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Live is the part of a program that can run.
type Live struct {
	Abilities []*Ability
	// Definitions says, by ID, of which there can be an object.
	Definitions []bool
	// Fields are the program's, less the flags of abilities that cannot run.
	Fields []*Field
	// Callers counts the places that call or offer each function.
	Callers map[*Func]int
	Recalls []*Node
	// Derived has the stats that continuous effects change, and Formulas those that depend on
	// parameters, which count as derived too.
	Derived, Formulas map[*Field]bool
	ControlDerived    bool
	// NameSets says that some set may hold cards' names.
	NameSets bool
	// KeptPool is the size of the largest pool that is stored or passed on whole, as a list.
	KeptPool int

	search *search
	// InOrder has the lists in variables whose order some rule can read.
	InOrder map[*Field]bool
}

// LiveInPlay is what some game or scenario can run. A card gets into a game only through code
// that names it, such as a deck's, so the other cards of a large pool cost nothing.
func (p *Program) LiveInPlay() Live {
	s := p.newSearch()
	for _, deck := range p.Decks {
		s.addBodies(deck.Func)
	}
	for _, scenario := range p.Scenarios {
		s.addBodies(scenario.Funcs...)
	}
	return s.finish()
}

// Admit goes on into more code. It reports whether that has added nothing but pure functions.
func (l Live) Admit(funcs []*Func) bool {
	s := l.search
	before := s.extent()
	s.addBodies(funcs...)
	s.drain()
	return s.extent() == before
}

// extent changes whenever more is found live, except for pure functions.
func (s *search) extent() [2]any {
	l, verbs := &s.live, 0
	for f := range l.Callers {
		if f.Sort != Pure {
			verbs++
		}
	}
	return [2]any{
		[...]int{s.found, verbs, len(l.Recalls), len(l.Derived), len(l.InOrder), l.KeptPool},
		[...]bool{l.ControlDerived, l.NameSets},
	}
}

type search struct {
	follow    func(*Node)
	found     int // abilities and definitions
	program   *Program
	live      Live
	abilities []bool          // by ID
	naming    []*Field        // those whose values are cards' names
	pools     map[*int64]bool // by TableID
	waiting   []*Node
	counted   map[*Node]bool // the parts of an action share nodes
	orderless []*Node        // lists that the node in hand only searches, counts or adds to
}

// newSearch starts from the rules.
func (p *Program) newSearch() *search {
	s := &search{
		program: p, abilities: make([]bool, len(p.Abilities)), pools: map[*int64]bool{}, counted: map[*Node]bool{},
		live:    Live{Definitions: make([]bool, len(p.Definitions)), Callers: map[*Func]int{}, Derived: map[*Field]bool{}},
		waiting: []*Node{p.Core.Main, p.Core.ResolveUrgent, p.Core.IsLooping, p.Core.Evaluation.Body},
	}
	s.live.InOrder = map[*Field]bool{}
	s.waiting = append(s.waiting, p.Core.WatchState.TriggerIf)
	for _, a := range p.Abilities[1:] {
		if a.Owner == nil && (a.Keyword == nil || a.Keyword.InPlace == nil) {
			s.addAbility(a)
		}
	}
	for _, phase := range p.Phases[1:] {
		s.waiting = append(s.waiting, phase.Func.Body, phase.Begin, phase.End)
	}
	for _, rule := range p.StateRules {
		s.waiting = append(s.waiting, rule.Test, rule.Body)
	}
	s.addBodies(slices.Concat(p.Measures, p.Preferences, p.ShownDefs, p.Invariants)...)
	for _, f := range p.Verbs {
		s.addBodies(f.Skip, f.Chooser)
	}
	for _, rule := range p.DeckRules {
		s.addBodies(rule.Func)
	}
	for _, zone := range p.Zones {
		s.addBodies(zone.Audience)
	}
	for _, field := range p.Fields {
		if s.noteType(field.Type); field.Type.Base == bc.Definition {
			s.naming = append(s.naming, field)
		}
	}
	for _, field := range s.naming {
		s.addNamed(field, field.Default)
	}
	s.addBodies(p.Reprint, p.Core.GiveNotice, p.Core.Withdraw)
	s.live.Formulas = map[*Field]bool{}
	for _, d := range p.Definitions[1:] {
		for field := range d.Formulas {
			s.live.Derived[field], s.live.Formulas[field] = true, true
		}
	}
	// A parameter can be set to any card.
	if slices.ContainsFunc(p.Params, func(param *Param) bool { return param.Field.Type.Base == bc.Definition }) {
		for _, d := range p.Definitions[1:] {
			if p.IsCard(d) && !d.Private {
				s.addDefinition(d.ID)
			}
		}
	}
	return s
}

func (s *search) addBodies(funcs ...*Func) {
	for _, f := range funcs {
		if f != nil {
			s.waiting = append(s.waiting, f.Body)
		}
	}
}

func (s *search) addAbility(a *Ability) {
	if s.abilities[a.ID] {
		return
	}
	s.found++
	s.abilities[a.ID], s.waiting = true, append(s.waiting, a.Parts()...)
	if a.Item != nil {
		s.addDefinition(a.Item.ID)
	}
}

func (s *search) addDefinition(id int64) {
	if id == 0 || s.live.Definitions[id] {
		return
	}
	d := s.program.Definitions[id]
	s.found++
	s.live.Definitions[id] = true
	for _, a := range d.Abilities {
		s.addAbility(a)
	}
	for _, field := range s.naming {
		s.addNamed(field, d.Printed[field])
	}
}

// addNamed adds the cards in a printed stat, or in a variable's first value.
func (s *search) addNamed(field *Field, words []int64) {
	if field.Type.Shape == bc.List && len(words) > 0 {
		words = words[1:] // after its length
	}
	for _, id := range words {
		s.addDefinition(id)
	}
}

func (s *search) visit(n *Node) {
	s.noteType(n.Type)
	s.noteOrder(n)
	if n.Op == Let || n.Op == Assign || n.Op == Call || n.Op == Do {
		for _, arg := range n.Args {
			if arg != nil && arg.Op == Pool {
				s.live.KeptPool = max(s.live.KeptPool, len(arg.Table))
			}
		}
	}
	switch n.Op {
	case Const:
		if n.Type.Is(bc.Definition) {
			s.addDefinition(n.Int)
		}
	case Pool:
		s.live.NameSets = true // for a count of some of it, or a draw from them
		if !s.pools[n.TableID()] {
			s.pools[n.TableID()] = true
			for _, id := range n.Table {
				s.addDefinition(id)
			}
		}
	case Spawn:
		s.addDefinition(n.Definition.ID)
	case Change:
		if n.Field == nil {
			s.live.ControlDerived = true
		} else {
			s.live.Derived[n.Field] = true
			for _, a := range n.Field.InPlace {
				s.addAbility(a)
			}
		}
	case Do, Call, Ask, Recall:
		if !s.counted[n] {
			s.count(n)
		}
	}
}

// noteOrder relies on each node's being visited before those inside it.
func (s *search) noteOrder(n *Node) {
	isList := func(n *Node) bool { return n.Op == Get && n.Type.Shape == bc.List && len(n.Args) == 0 }
	switch n.Op {
	case Member, Any, Count:
		list := n.Args[len(n.Args)-1]
		for list.Op == Filter && !list.Args[1].HasEffects() {
			list = list.Args[0]
		}
		if isList(list) {
			s.orderless = append(s.orderless, list)
		}
	case Assign:
		if isList(n.Args[0]) {
			if s.orderless = append(s.orderless, n.Args[0]); n.Args[1].Extends(n.Args[0]) {
				s.orderless = append(s.orderless, n.Args[1].Args[0].Args[0])
			}
		}
	case Get:
		if at := slices.Index(s.orderless, n); at >= 0 {
			s.orderless = slices.Delete(s.orderless, at, at+1)
		} else if n.Type.Shape == bc.List {
			s.live.InOrder[n.Field] = true
		}
	}
}

func (s *search) noteType(t Type) {
	s.live.NameSets = s.live.NameSets || t.Base == bc.Definition && t.Shape == bc.Set
}

func (s *search) count(n *Node) {
	switch s.counted[n] = true; n.Op {
	case Ask:
		for _, action := range n.Menu.Actions {
			s.live.Callers[action]++
		}
	case Recall:
		s.live.Recalls = append(s.live.Recalls, n)
	default:
		s.live.Callers[n.Func]++
	}
}

func (s *search) drain() {
	for i := 0; i < len(s.waiting); i++ { // it grows
		s.waiting[i].Walk(s.follow)
	}
	s.waiting = nil
}

func (s *search) finish() Live {
	s.follow, s.live.search = follower(s.visit), s
	s.drain()
	idle := map[*Field]bool{}
	for _, a := range s.program.Abilities[1:] {
		if idle[a.Once] = true; s.abilities[a.ID] {
			s.live.Abilities = append(s.live.Abilities, a)
		}
	}
	for _, a := range s.live.Abilities {
		idle[a.Once] = false
	}
	s.live.Fields = slices.DeleteFunc(slices.Clone(s.program.Fields), func(f *Field) bool {
		return idle[f] || f.InPlace != nil && !s.live.Derived[f]
	})
	return s.live
}
