package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var triggerLoop = Check{
	Code: "trigger-loop",
	Doc: `Triggers, with any replacements between them, that can set each other off for ever. The warning stands
at the one that is declared last, and its notes go round the cycle.

An ability breaks a cycle if it has 'may', 'next' or 'once per', or a condition on anything that can change,
and so does a step that uses cards up. Targets count as chosen for the worst. Cycles of more than six
abilities, or through state rules, are not found.`,
	Run: func(p *Pass) {
		g := &loopGraph{
			game: p.game, judge: p.World.Judge(approx.AnyCards), changing: reaching(p.canChange), mover: newMover(p.Game),
			shapes: map[*typed.Func][]*shape{}, own: map[*typed.Card][]*shape{}, holders: map[holderKey]*typed.Card{},
			watched: map[*typed.Func]bool{},
		}
		var links []*link
		for _, a := range p.Listening {
			if a.Pattern == nil || a.Role == bc.RoleForbid || a.Next || a.Chooser != nil || a.OncePer != nil {
				continue
			}
			if !slices.ContainsFunc(code.Match(a), g.changing.in) {
				links, g.watched[a.Pattern.Event] = append(links, &link{ability: a, graph: g}), true
			}
		}
		for _, l := range links {
			l.follow()
		}
		for _, l := range links {
			if cycle := g.add(l); cycle != nil {
				reportLoop(p, cycle)
			}
		}
	},
}

// The graph's vertices are shapes of event, of which there are few, and its edges are abilities.
// These bounds keep the work for one ability the same however many cards there are.
const (
	maxShapes    = 32 // for one event
	maxCycle     = 6
	maxLoopSteps = 200
)

type loopGraph struct {
	*game
	judge    *approx.Judge
	changing reaches
	mover    *mover
	watched  map[*typed.Func]bool
	shapes   map[*typed.Func][]*shape
	own      map[*typed.Card][]*shape // those about one card, which only its own abilities are tried on
	holders  map[holderKey]*typed.Card
}

type holderKey struct {
	keyword *typed.Field
	kind    *typed.Kind
}

// shape is an event, and what its arguments can be.
type shape struct {
	event *typed.Func
	args  []approx.Value
	next  []*cause // by the abilities so far that it can set off
}

// link is an ability that always goes on once its event has happened.
type link struct {
	graph   *loopGraph
	ability *typed.Ability
	self    approx.Value
	causes  []*cause
	does    []*typed.Func

	creates, brings, removes bool // cards: new ones, into play, out of play
}

// cause is an event that an ability leads to.
type cause struct {
	by     *link
	event  *typed.Func
	args   []approx.Value
	shapes []*shape
	usesUp bool // it is about a card that has been moved for it
}

// stranger stands for the card in an event when it is tried on the abilities of other cards.
var stranger = &typed.Card{}

// canChange is true of what a condition could read in order to stop a loop.
func (g *game) canChange(n typed.Node) bool {
	if field := code.FieldRead(n); field != nil && field.Holder == typed.OfGame {
		return field.Type.Base != bc.Player
	} else if field != nil {
		return !field.Printed() || g.Derived[field]
	}
	switch n := n.(type) {
	case *typed.LocalRef:
		return n.Local.Mutable && n.Type().Base != bc.Object
	case *typed.Binary:
		switch n.Op {
		case typed.Eq, typed.Ne:
			return n.X.Type() == typed.IntType
		case typed.Lt, typed.Le, typed.Gt, typed.Ge, typed.Overlaps:
			return true
		}
	case *typed.Builtin:
		return n.Name != typed.Now && n.Name != typed.Number
	case *typed.Native:
		return g.Reads(n)&^bc.StatePlayers != 0 && n.Name != "exists"
	case *typed.Past, *typed.Would, *typed.May, *typed.Ask, *typed.Can, *typed.Do, *typed.Choose:
		return true
	}
	return false
}

func (l *link) follow() {
	g, a := l.graph, l.ability
	l.self = g.selfOf(a)
	if a.Kind != nil || a.Keyword != nil {
		key := holderKey{a.Keyword, a.Kind}
		if g.holders[key] == nil {
			g.holders[key] = &typed.Card{}
		}
		l.self.Card = g.holders[key]
	}
	for i, arg := range narrowedArguments(g.judge, a, l.self) {
		g.judge.Bind(a.Pattern.Bindings[i], arg)
	}
	g.judge.Watch(a.Body, l)
}

// narrowedArguments is what an event's arguments can be when a listener applies.
func narrowedArguments(judge *approx.Judge, a *typed.Ability, self approx.Value) (args []approx.Value) {
	judge.Reset().Bind(a.Self, self)
	defer judge.Forget(0)
	for _, test := range code.Match(a) {
		judge.Assume(test.(typed.Expr), true)
	}
	for _, binding := range a.Pattern.Bindings {
		args = append(args, judge.Value(code.Ref(binding)))
	}
	return args
}

// Guards implements approx.Watcher.
func (l *link) Guards(test typed.Expr) bool { return l.graph.changing.in(test) }

// Does implements approx.Watcher.
func (l *link) Does(f *typed.Func, args []approx.Value) {
	g := l.graph
	switch code.TransferBy(f) {
	case code.Creates:
		l.creates = true
	case code.Moves:
		l.brings = l.brings || args[1].Bits.Meets(g.World.InPlay)
		l.removes = l.removes || !args[1].Bits.Within(g.World.InPlay)
	}
	if !slices.Contains(l.does, f) {
		l.does = append(l.does, f)
	}
	if !g.watched[f] || f.Subject >= 0 && args[f.Subject].False() {
		return
	}
	c := &cause{by: l, event: f, args: args}
	for i, param := range f.Params {
		switch param.Type.Base {
		case bc.Object, bc.Zone, bc.Phase, bc.Enum:
			args[i] = args[i].Plain(param.Type)
		default:
			args[i] = approx.Any(param.Type)
		}
	}
	if s := f.Subject; s >= 0 {
		args[s].Lo, args[s].Hi = 1, 1
		c.usesUp = !g.mover.moves(f, s).zones.IsEmpty() || (l.brings || l.removes) && args[s].Card == nil
	}
	c.shapes = g.shapesOf(f, args)
	l.causes = append(l.causes, c)
}

func (g *loopGraph) shapesOf(event *typed.Func, args []approx.Value) (shapes []*shape) {
	intern := func(list []*shape, args []approx.Value) []*shape {
		i := slices.IndexFunc(list, func(s *shape) bool { return s.event == event && slices.Equal(s.args, args) })
		if i < 0 && len(list) < maxShapes {
			i, list = len(list), append(list, &shape{event: event, args: args})
		}
		if i >= 0 {
			shapes = append(shapes, list[i])
		}
		return list
	}
	// without hides which cards the arguments are, but for one.
	without := func(kept *typed.Card) []approx.Value {
		hidden := slices.Clone(args)
		for i := range hidden {
			if hidden[i].Card != nil && hidden[i].Card != kept {
				hidden[i].Card = stranger
			}
		}
		return hidden
	}
	for _, arg := range args {
		if arg.Card != nil {
			g.own[arg.Card] = intern(g.own[arg.Card], without(arg.Card))
		}
	}
	g.shapes[event] = intern(g.shapes[event], without(nil))
	return shapes
}

// add returns a cycle that an ability closes, or else makes it part of the graph.
func (g *loopGraph) add(l *link) []*cause {
	if len(l.causes) == 0 {
		return nil
	}
	var inputs []*shape
	for _, s := range slices.Concat(g.shapes[l.ability.Pattern.Event], g.own[l.self.Card]) {
		if s.event == l.ability.Pattern.Event && matches(g.judge, l.ability, l.self, s.args) {
			inputs = append(inputs, s)
		}
	}
	if cycle := g.search(l, inputs); cycle != nil {
		return cycle
	}
	for _, s := range inputs {
		for _, c := range l.causes {
			if len(s.next) < maxLoopSteps && !slices.ContainsFunc(s.next, c.isLike) {
				s.next = append(s.next, c)
			}
		}
	}
	return nil
}

func (c *cause) isLike(other *cause) bool {
	return c.by.ability.Role == other.by.ability.Role && c.usesUp == other.usesUp &&
		isPrivate(c.by.ability) == isPrivate(other.by.ability) && slices.Equal(c.shapes, other.shapes)
}

// search goes breadth first, so that the cycle shown is a shortest one.
func (g *loopGraph) search(l *link, inputs []*shape) []*cause {
	type step struct {
		*cause
		before, length int
	}
	var steps []step
	for _, c := range l.causes {
		steps = append(steps, step{c, -1, 1})
	}
	seen := map[*shape]bool{}
	for i := 0; i < len(steps) && len(inputs) > 0; i++ {
		for _, s := range steps[i].shapes {
			if slices.Contains(inputs, s) {
				var cycle []*cause
				for at := i; at >= 0; at = steps[at].before {
					cycle = slices.Insert(cycle, 0, steps[at].cause)
				}
				if g.goesOn(cycle) {
					return cycle
				}
			}
			if !seen[s] && steps[i].length < maxCycle {
				seen[s] = true
				for _, c := range s.next[:min(len(s.next), max(maxLoopSteps-len(steps), 0))] {
					steps = append(steps, step{c, i, steps[i].length + 1})
				}
			}
		}
	}
	return nil
}

// goesOn tests a cycle with the cards that it is really about, and for what would run out.
func (g *loopGraph) goesOn(cycle []*cause) bool {
	var triggers, usesUp, creates, brings, removes bool
	for _, c := range cycle {
		triggers, usesUp = triggers || c.by.ability.Role == bc.RoleTrigger, usesUp || c.usesUp
		creates, brings, removes = creates || c.by.creates, brings || c.by.brings, removes || c.by.removes
	}
	if !triggers || usesUp && !creates && !(brings && removes) {
		return false // replacements alone apply once each
	}
	for i, c := range cycle {
		next := cycle[(i+1)%len(cycle)].by
		if !canMeet(c.by.ability, cycle[0].by.ability) || !matches(g.judge, next.ability, next.self, c.args) {
			return false
		}
		if !restores(cycle, c.event) {
			return false
		}
	}
	return true
}

// restores is false if an event changes what it requires and no other verb in a cycle does,
// as readying does for resting.
func restores(cycle []*cause, event *typed.Func) bool {
	if event.Sort == typed.Action {
		return true // its conditions are for the menu
	}
	read := map[*typed.Field]bool{}
	code.Reach(func(n typed.Node) { read[code.FieldRead(n)] = true }, event.Clauses...)
	writes := func(n typed.Node) bool {
		variable, _ := code.Assigned(n)
		return variable != nil && read[variable.Field]
	}
	var own []*typed.Func // with what it overrides
	for f := event; f != nil; f = f.Original {
		own = append(own, f)
	}
	spoils := func(f *typed.Func) bool { return code.Has(f.Body, writes) }
	return !slices.ContainsFunc(own, spoils) || slices.ContainsFunc(cycle, func(c *cause) bool {
		return slices.ContainsFunc(c.by.does, func(f *typed.Func) bool { return !slices.Contains(own, f) && spoils(f) })
	})
}

func reportLoop(p *Pass, cycle []*cause) {
	events := []string{cycle[0].by.ability.Pattern.Event.Name}
	var notes []diag.Note
	for _, c := range cycle {
		a := c.by.ability
		events = append(events, c.event.Name)
		message := fmt.Sprintf("%s answers '%s' with '%s'", p.ownerName(a), a.Pattern.Event.Name, c.event.Name)
		notes = append(notes, diag.Note{Pos: a.Pos(), Message: message})
	}
	// The warning has to stand in the game's own files.
	if i := slices.IndexFunc(notes, func(n diag.Note) bool { return isOwn(n.Pos) }); i >= 0 {
		p.Warnf(notes[i].Pos, "this can go round for ever: %s; add 'may', 'once per turn' or a condition",
			strings.Join(events, " -> ")).Related = notes
	}
}

func isPrivate(a *typed.Ability) bool { return a.Card != nil && a.Card.Private }

// canMeet keeps a private card, which is there for a test, from being held against the cards of later files.
func canMeet(earlier, later *typed.Ability) bool {
	return !isPrivate(earlier) || earlier.Pos().Filename == later.Pos().Filename
}

func (g *game) ownerName(a *typed.Ability) string {
	switch {
	case a.Card != nil:
		return `"` + a.Card.Name.Text + `"`
	case a.Keyword != nil:
		return "the keyword '" + a.Keyword.Name.Text + "'"
	case g.Nested(a):
		return "a lasting effect"
	}
	return "a rule"
}
