package check

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (x context) phaseBody() *model.Node {
	x.result = &model.Type{}
	return node(model.Inline, x.entry.at.Pos, model.Void, x.block(x.entry.decl.Phase.Body))
}

// coreCall does a verb of the prelude.
func (x context) coreCall(verb string, at pos, args ...*model.Node) *model.Node {
	return x.deed(call{at: at, verb: x.library.find(verb, nsVerb), args: args})
}

func (c *checker) checkPhases() {
	for _, e := range c.all(nsPhase) {
		x, value := c.contextOf(e), phaseValue(e.at.Pos, e.phase)
		e.fn.Body, e.phase.Begin, e.phase.End = x.phaseBody(), x.coreCall("begin", e.at.Pos, value), x.coreCall("end", e.at.Pos, value)
	}
	game := c.user.use("game", nsPhase)
	if game == nil {
		if !c.spoilt["game"] && !c.spoilt["use"] {
			c.errorf(c.start(), "incomplete", "nothing says how this game is played; declare 'phase game { ... }', or write 'use turns'")
		}
		return
	}
	x, at := c.contextOf(game), game.at.Pos
	c.program.Core.Main = seq(at, x.coreCall("run", at, phaseValue(at, game.phase)), x.coreCall("end_on_score", at))
	c.program.Core.IsLooping = x.coreCall("is_looping", at, constant(at, model.Of(bc.Object, c.kinds.item.Mask), 0))
	c.program.Core.ResolveUrgent = x.coreCall("resolve_urgent", at)
	c.program.Core.Evaluation = c.library.find("evaluation", nsValue).fn
}

func (c *checker) checkRules() {
	for _, e := range c.all(nsRule) {
		if e.decl.Always != nil {
			c.contextOf(e).checkMembers(&e.decl.Always.Members, owner{label: spaced(e.name)})
		} else {
			c.contextOf(e).stateRule(e.decl.StateRule)
		}
	}
	for _, e := range c.all(nsMeasure) {
		f := c.newFunc(e, model.Pure)
		x := c.contextOf(e).purely("a measure")
		if f.Body = x.expr(&e.decl.Measure.Value, model.Void); f.Body.Type != model.Bool {
			f.Body = x.coerce(f.Body, model.Int)
		}
		f.Result, c.program.Measures = model.Int, append(c.program.Measures, f)
	}
	for _, e := range c.all(nsInvariant) {
		f := c.newFunc(e, model.Pure)
		f.Body, f.Result = c.contextOf(e).purely("an invariant").condition(&e.decl.Invariant.Value), model.Bool
		c.program.Invariants = append(c.program.Invariants, f)
	}
	for _, e := range c.all(nsTag) {
		if means := e.decl.Tag.Means; means != nil {
			if verb := c.resolve(e.scope, *means, nsVerb); verb != nil {
				e.field.Means = verb.fn
			}
		}
	}
}

func (x context) stateRule(written *syntax.StateRule) {
	rule := &model.StateRule{Name: spaced(written.Name.Text), Rules: x.entry.ruleNumbers()}
	if written.For != nil {
		rule.Test = x.purely("a state rule's selection").members(&written.For.Options, model.Void)
		rule.Local = x.namedLocal(written.For.Name, rule.Test.Type)
	} else {
		rule.Test = x.test(written.Condition)
	}
	x.result = &model.Type{}
	rule.Body = node(model.Inline, written.Name.Pos, model.Void, x.bind(rule.Local).block(&written.Body))
	x.program.StateRules = append(x.program.StateRules, rule)
}

func (c *checker) citation(number syntax.Text) {
	if c.noteWordUse(syntax.Name(number), wordRule, nil); !c.rules[number.Text] {
		c.unknown(syntax.Name(number), wordRule, slices.Collect(maps.Keys(c.rules)), `declare it with: rule "`+number.Text+`" "its text"`)
	}
}

func (c *checker) checkDecks() {
	for i, e := range c.all(nsDeck) {
		f := c.newFunc(e, model.Effect)
		f.Params = []*model.Local{c.newLocal("you", model.Player)}
		x := c.contextOf(e).bind(f.Params...)
		x.placing = &placing{}
		x.listingOnly(&e.decl.Deck.Body)
		f.Body, e.index = x.block(&e.decl.Deck.Body), i
		deck := &model.Deck{Name: e.display, Func: f, Size: x.placing.cards}
		if about := e.decl.Deck.About; about != nil {
			deck.About = about.Text
		}
		c.program.Decks = append(c.program.Decks, deck)
	}
	if e := c.setting("decks", func(d *syntax.Decl) bool { return d.Decks != nil }); e != nil {
		c.program.DefaultDecks = c.deckIndexes(e.scope, e.decl.Decks)
	} else if len(c.program.Decks) > 0 {
		c.program.DefaultDecks = []int{0}
	}
	for _, e := range c.all(nsValue) {
		if rule := e.decl.DeckRule; rule != nil {
			c.program.DeckRules = append(c.program.DeckRules, &model.DeckRule{Message: rule.Message.Text, Func: e.fn})
		}
	}
}

func (x context) listingOnly(b *syntax.Block) {
	for _, s := range b.Stmts {
		if s.Simple == nil || s.Simple.Head.Placements == nil {
			x.errorf(s.Pos, "statement", `a deck only lists cards by zone, as in: deck: 4 "Name", 2 "Other Name"`)
		}
	}
}

func (c *checker) deckIndexes(s *scope, names []syntax.Name) (indexes []int) {
	for _, name := range names {
		if deck := c.resolve(s, name, nsDeck); deck != nil {
			indexes = append(indexes, deck.index)
		}
	}
	return indexes
}

// placing is what a deck or a position has listed so far.
type placing struct {
	cards  int
	labels []binding
}

// placement checks `zone: 2 "Name", "Other" as label`. In an ordered zone the first is on top.
func (x *context) placement(s *syntax.SimpleHead) *model.Node {
	at, zone := s.Subject.Pos, x.expr(s.Subject, model.Of(bc.Zone, 0))
	if zone.Op == model.Family {
		zone = x.zoneValue(at, zone.Zone, x.you(at), constant(at, enumType(zone.Zone.Index), zone.Int))
	}
	if zone = x.coerce(zone, model.Of(bc.Zone, 0)); !x.mayAct(at, "new cards") {
		return nil
	}
	return x.share(zone, func(place *model.Node) *model.Node {
		stmts := seq(at)
		for _, p := range s.Placements {
			card := x.placed(p.Card)
			if p.Count > bc.MaxObjects {
				card = x.fail(p.Card.Pos, "limit", "a game has at most %d cards", bc.MaxObjects)
			}
			made := instr(bc.Create, p.Card.Pos, model.Of(bc.Object, card.Type.Kinds), card, place)
			owner := x.implicit("you", at)
			if p.Owner != nil {
				owner = x.typed(p.Owner, model.Player)
			}
			if made = instr(bc.Adopt, at, made.Type, made, owner); x.placing != nil {
				x.placing.cards += int(p.Count)
				made = x.mustFit(made, place, p)
			}
			if p.Count != 1 {
				made = loop(x.newLocal("", model.Int), collect(at, model.Int.As(bc.Range), number(at, 1), number(at, p.Count)), made)
			}
			stmts.Args = append(stmts.Args, made)
		}
		if zone.Op == model.Place && zone.Zone.Ordered {
			slices.Reverse(stmts.Args)
		}
		return stmts
	})
}

func (x context) placed(e *syntax.Expr) *model.Node {
	if e.Kind == syntax.Ident && x.local(e.Text) == nil && x.scope.find(e.Text, nsValue) == nil {
		return x.fail(e.Pos, "syntax", "expected a card's name in quotes, found '%s'", e.Text)
	}
	return x.typed(e, model.Of(bc.Definition, x.kinds.card.Mask))
}

// mustFit makes a full zone an error, where play would just leave the card out, and notes a label.
func (x *context) mustFit(made, zone *model.Node, p syntax.Placement) *model.Node {
	at := p.Card.Pos
	full := when(not(instr(bc.Room, at, model.Bool, zone)), instrK(bc.Fault, x.text("there is no room for this card in its zone"), at, model.Void))
	if p.Label == nil {
		return seq(at, full, made)
	}
	n := len(x.placing.labels)
	if n == len(x.labels) {
		x.labels = append(x.labels, x.addField(&model.Field{Type: model.Of(bc.Object, x.kinds.card.Mask), Hidden: true}))
	}
	stored, value := get(at, x.labels[n]), invalid(at)
	if made.Type.Kinds != 0 {
		value = instr(bc.Follow, at, made.Type, stored)
	}
	*x = x.withName(*p.Label, value)
	x.placing.labels = append(x.placing.labels, *x.names)
	return seq(at, full, assign(stored, made))
}
