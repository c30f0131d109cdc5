package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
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
			judge: p.World.Judge(approx.AnyCards), program: p.Program, inPlay: p.World.InPlay, changing: reaching(p.canChange), mover: newMover(),
			shapes: map[*model.Func][]*shape{}, own: map[*model.Definition][]*shape{}, holders: map[holderKey]*model.Definition{},
			watched: map[*model.Func]bool{},
		}
		var links []*link
		for _, a := range p.Live.Abilities {
			if a.Body != nil && a.Event != nil && !a.Next && !a.Optional && a.Once == nil && !g.changing.in(a.Match) {
				links, g.watched[a.Event] = append(links, &link{ability: a, graph: g}), true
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
	judge    *approx.Judge
	program  *model.Program
	inPlay   uint64
	changing reaches
	mover    *mover
	watched  map[*model.Func]bool
	shapes   map[*model.Func][]*shape
	own      map[*model.Definition][]*shape // those about one card, which only its own abilities are tried on
	holders  map[holderKey]*model.Definition
}

type holderKey struct {
	keyword *model.Field
	kinds   uint64
}

// shape is an event, and what its arguments can be.
type shape struct {
	event *model.Func
	args  []approx.Value
	next  []*cause // by the abilities so far that it can set off
}

// link is an ability that always goes on once its event has happened.
type link struct {
	graph   *loopGraph
	ability *model.Ability
	self    approx.Value
	causes  []*cause
	does    []*model.Func

	creates, brings, removes bool // cards: new ones, into play, out of play
}

// cause is an event that an ability leads to.
type cause struct {
	by     *link
	event  *model.Func
	args   []approx.Value
	shapes []*shape
	usesUp bool // it is about a card that has been moved for it
}

// stranger stands for the card in an event when it is tried on the abilities of other cards.
var stranger = &model.Definition{}

// canChange is true of what a condition could read in order to stop a loop.
func (g *game) canChange(n *model.Node) bool {
	switch n.Op {
	case model.Get:
		return n.Field.Holder != model.OfGame && (!n.Field.Printed || g.Live.Derived[n.Field]) || n.Field.Holder == model.OfGame && n.Field.Type.Base != bc.Player
	case model.LocalRef:
		return n.Local.Mutable && n.Local.Name != "" && n.Type.Base != bc.Object
	case model.Eq:
		return n.Args[0].Type == model.Int
	case model.Count, model.Any, model.Recall, model.Lt, model.Le, model.Pick, model.Ask, model.Can, model.Do, model.Choose:
		return true
	}
	return n.Is(bc.Room)
}

func (l *link) follow() {
	g, a := l.graph, l.ability
	if l.self = selfOf(a); a.Self != nil && a.Owner == nil {
		key := holderKey{a.Keyword, a.Kinds}
		if g.holders[key] == nil {
			g.holders[key] = &model.Definition{}
		}
		l.self.Card = g.holders[key]
	}
	args := narrowedArguments(g.judge, a, l.self)
	for i, binding := range a.Bindings {
		g.judge.Bind(binding, args[i])
	}
	g.judge.Watch(a.Prepare, l)
	g.judge.Watch(a.Body, l)
}

// narrowedArguments is what an event's arguments can be when a listener applies.
func narrowedArguments(judge *approx.Judge, a *model.Ability, self approx.Value) (args []approx.Value) {
	judge.Reset().Bind(a.Self, self)
	defer judge.Forget(judge.Assume(a.Match, true))
	for _, binding := range a.Bindings {
		args = append(args, judge.Value(&model.Node{Op: model.LocalRef, Type: binding.Type, Local: binding}))
	}
	return args
}

// Guards implements approx.Watcher.
func (l *link) Guards(test *model.Node) bool { return l.graph.changing.in(test) }

// Does implements approx.Watcher.
func (l *link) Does(n *model.Node, args []approx.Value) {
	g, f := l.graph, n.Func
	if cards, _ := approx.Transfer(n); cards != nil && cards.Type.Base == bc.Definition {
		l.creates = true
	} else if cards != nil {
		l.brings, l.removes = l.brings || args[1].Bits&g.inPlay != 0, l.removes || args[1].Bits&^g.inPlay != 0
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
		c.usesUp = g.mover.moves(f, s).zones != 0 || (l.brings || l.removes) && args[s].Card == nil
	}
	c.shapes = g.shapesOf(f, args)
	l.causes = append(l.causes, c)
}

func (g *loopGraph) shapesOf(event *model.Func, args []approx.Value) (shapes []*shape) {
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
	without := func(kept *model.Definition) []approx.Value {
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
	for _, s := range slices.Concat(g.shapes[l.ability.Event], g.own[l.self.Card]) {
		if s.event == l.ability.Event && matches(g.judge, l.ability, l.self, s.args) {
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
		if !canMeet(c.by.ability, cycle[0].by.ability) || !matches(g.judge, next.ability, next.self, c.args) || c.event.Require != nil && !restores(cycle, c.event) {
			return false
		}
	}
	return true
}

// restores reports whether another verb in a cycle changes what an event requires, as readying does for resting.
func restores(cycle []*cause, event *model.Func) bool {
	read := map[*model.Field]bool{}
	model.Reach(func(n *model.Node) { read[n.Field] = n.Op == model.Get }, event.Require)
	writes := func(n *model.Node) bool {
		field, _ := approx.Written(n)
		return field != nil && read[field]
	}
	return !event.Body.Has(writes) || slices.ContainsFunc(cycle, func(c *cause) bool {
		return slices.ContainsFunc(c.by.does, func(f *model.Func) bool { return f != event && f.Body.Has(writes) })
	})
}

func reportLoop(p *Pass, cycle []*cause) {
	events := []string{cycle[0].by.ability.Event.Name}
	var notes []diag.Note
	for _, c := range cycle {
		a := c.by.ability
		events = append(events, c.event.Name)
		notes = append(notes, diag.Note{Pos: a.Pos, Message: fmt.Sprintf("%s answers '%s' with '%s'", ownerName(a), a.Event.Name, c.event.Name)})
	}
	// The warning has to stand in the game's own files.
	if i := slices.IndexFunc(notes, func(n diag.Note) bool { return isOwn(n.Pos) }); i >= 0 {
		p.Warnf(notes[i].Pos, "this can go round for ever: %s; add 'may', 'once per turn' or a condition", strings.Join(events, " -> ")).Related = notes
	}
}

func isPrivate(a *model.Ability) bool { return a.Card() != nil && a.Card().Private }

// canMeet keeps a private card, which is there for a test, from being held against the cards of later files.
func canMeet(earlier, later *model.Ability) bool {
	return !isPrivate(earlier) || earlier.Pos.Filename == later.Pos.Filename
}

func ownerName(a *model.Ability) string {
	switch {
	case a.Card() != nil:
		return `"` + a.Card().Name.Text + `"`
	case a.Keyword != nil:
		return "the keyword '" + a.Keyword.Name.Text + "'"
	case a.Owner != nil:
		return "a lasting effect"
	}
	return "a rule"
}
