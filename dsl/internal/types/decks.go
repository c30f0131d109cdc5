package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (g *game) checkDecks() {
	p := g.program
	for _, o := range g.all(resolve.Decks) {
		o.deck = g.contextOf(o.Entry).deck(o.Decl.Deck)
		p.Decks = append(p.Decks, o.deck)
	}
	if e := g.names.Setting("decks", func(d *syntax.Decl) bool { return d.Decks != nil }); e != nil {
		p.DefaultDecks = g.decksNamed(e.Scope, e.Decl.Decks)
	} else if len(p.Decks) > 0 {
		p.DefaultDecks = p.Decks[:1]
	}
	for _, o := range g.all(resolve.Values) {
		if rule := o.Decl.DeckRule; rule != nil {
			p.DeckRules = append(p.DeckRules, typed.DeckRule{Message: g.plainText(rule.Message), Func: o.fn})
		}
	}
}

func (x context) deck(written *syntax.Deck) *typed.Deck {
	for _, s := range written.Body.Stmts {
		if s.Simple == nil || s.Simple.Head.Placements == nil {
			x.errorf(s.Pos, "statement", `a deck only lists cards by zone, as in: deck: 4 "Name", 2 "Other Name"`)
		}
	}
	deck := &typed.Deck{Name: x.entry.Display, Pos: x.entry.At.Pos, Rules: x.entry.RuleNumbers(), Player: newYou()}
	if written.About != nil {
		deck.About = x.plainText(*written.About)
	}
	x.placing = &placing{}
	deck.Body = x.bind(deck.Player).block(&written.Body)
	deck.Size = x.placing.cards
	return deck
}

func (g *game) decksNamed(s *resolve.Scope, names []syntax.Name) (decks []*typed.Deck) {
	for _, name := range names {
		if o := g.lookup(s, name, resolve.Decks); o != nil {
			decks = append(decks, o.deck)
		}
	}
	return decks
}

// placing is what a deck or a position has listed so far.
type placing struct {
	cards  int
	labels []binding
}

// create checks `zone: 2 "Name", "Other" as label`, and adds its labels to x.
func (x *context) create(s *syntax.SimpleHead) typed.Node {
	at, zone := s.Subject.Pos, x.expr(s.Subject, anyZone)
	if bare := ownersZone(zone); bare != nil {
		yours := &typed.Place{Head: typed.Typed(at, zone.Type()), Zone: bare.Zone, Holder: x.you(at)}
		if bare.Slot != nil {
			yours.Slot = literal(at, bare.Slot.Enum.Type(), bare.Slot)
		}
		zone = yours
	}
	create := &typed.Create{Site: typed.At(at), Zone: x.coerce(zone, anyZone), Listed: x.placing != nil}
	if !x.mayAct(at, "new cards") {
		return refused(at)
	}
	for _, p := range s.Placements {
		card := typed.NewCard{Count: p.Count, Card: x.placed(p), Owner: x.implicit.You}
		if p.Owner != nil {
			card.Owner = x.value(p.Owner, typed.PlayerType)
		}
		if create.Listed {
			x.placing.cards += int(p.Count)
		}
		if create.Listed && p.Label != nil {
			card.Label = x.label(*p.Label, card.Card)
		}
		create.Cards = append(create.Cards, card)
	}
	return create
}

func (x context) placed(p syntax.Placement) typed.Expr {
	e := p.Card
	if e.Kind == syntax.Ident && !x.isLocal(e.Text) && x.scope.Find(e.Text, resolve.Values) == nil {
		return x.fail(e.Pos, "syntax", "expected a card's name in quotes, found '%s'", e.Text)
	}
	card := x.value(e, typed.Of(bc.Definition, x.core.Card.Mask))
	if p.Count > bc.MaxObjects {
		return x.fail(e.Pos, "limit", "a game has at most %d cards", bc.MaxObjects)
	}
	return card
}

func (x *context) label(name syntax.Name, card typed.Expr) *typed.Label {
	t := anObject(card.Type().Kinds)
	if t.Kinds == "" {
		t = typed.BadType
	}
	label := &typed.Label{Head: typed.Typed(name.Pos, t), Name: name.Text, Number: len(x.placing.labels)}
	*x = x.withName(name, label)
	x.placing.labels = append(x.placing.labels, *x.locals)
	return label
}
