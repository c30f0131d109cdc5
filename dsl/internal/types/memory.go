package types

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Memory carries the members of cards from one check of a game to the next. Its zero value is ready
// for use. A check with it spoils the tree that the last one gave.
//
// All else is checked from the start, but into the same nodes: a declaration that stands where it did
// gets the *typed.Kind or the *typed.Func that it had, filled anew. So an old card's code points into
// the new tree. It is taken over if the card's syntax is the same and so are the premises, which are
// all that the code before the cards was checked from. What it added to the game is then added again.
// A card that names another, or has a mistake, is always checked.
type Memory struct {
	nodes    map[nodeKey]any
	premises []any
	cards    map[*typed.Card]*checkedCard
}

type nodeKey struct {
	sort any // a nil pointer of the node's type
	at   typed.Site
	name string
}

// recall is a check's use of a Memory.
type recall struct {
	last, next Memory
	// marks are what a card can set in other declarations, and is not yet set.
	marks []*bool
	notes *[]noting // of the card that is being checked
}

type noting struct {
	text    typed.Wording
	aliases []syntax.Alias
}

type checkedCard struct {
	decl      *syntax.Decl
	edition   *typed.Edition
	settings  []typed.Setting
	own       []*typed.Ability
	abilities []*typed.Ability // at any depth
	parts     int

	marks                    []int
	notes                    []noting
	phrases                  []madePhrase
	options, labels, decline []string
	gains                    []typed.Gain
	changing                 bc.Bits
}

type madePhrase struct {
	english string
	bc.Phrase
}

func (m *Memory) recall() *recall {
	if m == nil {
		return nil
	}
	r := &recall{last: *m}
	r.next.nodes, r.next.cards = make(map[nodeKey]any, len(m.nodes)), make(map[*typed.Card]*checkedCard, len(m.cards))
	return r
}

// declared gives a declaration its node: the one that it had in the last check, if any.
func declared[Node any](g *game, at pos, name string, node *Node) *Node {
	if g.recall == nil {
		return node
	}
	key := nodeKey{(*Node)(nil), typed.At(at), name}
	if g.recall.next.nodes[key] != nil {
		return node
	}
	if old, ok := g.recall.last.nodes[key].(*Node); ok {
		*old, node = *node, old
	}
	g.recall.next.nodes[key] = node
	return node
}

// dependOn notes facts that the cards decide. Code of a card that has used some is not kept.
func (g *game) dependOn(facts ...any) {
	g.dependencies++
	if g.recall != nil && g.recall.marks == nil {
		g.recall.next.premises = append(g.recall.next.premises, facts...)
	}
}

// dependOnCard takes nil for a name that is no card's.
func (g *game) dependOnCard(card *typed.Card) {
	if card == nil {
		g.dependOn(card)
	} else {
		g.dependOn(card, card.ID, card.Kind)
	}
}

// checkCardsAgain is for a check with a Memory.
func (g *game) checkCardsAgain(input resolve.Input, cards []generated) {
	r := g.recall
	g.dependOnRules(input)
	if !slices.Equal(r.last.premises, r.next.premises) {
		r.last.cards = nil
	}
	r.marks = g.unsetMarks()
	isSet := make([]bool, len(r.marks))
	for _, c := range cards {
		checked := r.last.cards[c.card]
		isLasting := checked != nil && checked.decl == c.context.entry.Decl && g.budget.parts+checked.parts <= syntax.MaxParts
		if isLasting {
			c.card.Settings, c.card.Abilities = checked.settings, checked.own
			g.program.Abilities = append(g.program.Abilities, checked.abilities...)
			g.budget.parts += checked.parts
			g.budget.endEntry(g.budget.parts - checked.parts)
		} else {
			checked, isLasting = c.context.checkCardApart(c.card)
		}
		if isLasting {
			c.card.Edition, r.next.cards[c.card] = checked.edition, checked
		}
		g.addShared(checked)
		for _, i := range checked.marks {
			isSet[i] = true
		}
	}
	for i, mark := range r.marks {
		*mark = isSet[i]
	}
}

// dependOnRules adds the premises that every check has.
func (g *game) dependOnRules(input resolve.Input) {
	note := func(decls []*syntax.Decl) {
		for _, d := range decls {
			if d.Card == nil && d.Scenario == nil {
				g.dependOn(d)
			}
		}
	}
	for _, file := range slices.Concat(input.Library, input.Files) {
		note(file.Decls)
		for _, variant := range file.Variants {
			g.dependOn(variant)
		}
	}
	for _, kind := range g.program.Kinds {
		g.dependOn(kind) // cards imply some
	}
}

func (g *game) unsetMarks() []*bool {
	marks := []*bool{&g.program.Size.ListsCards}
	for _, e := range g.names.Entries {
		if e.Space != resolve.Cards && e.Space != resolve.Scenarios {
			marks = append(marks, &e.Used)
		}
	}
	return unset(append(marks, g.verbMarks()...))
}

func (g *game) verbMarks() (marks []*bool) {
	for _, f := range slices.Concat(g.program.Verbs, g.program.Defs) {
		marks = append(marks, &f.Named, &f.Watched)
	}
	return marks
}

func unset(marks []*bool) []*bool {
	return slices.DeleteFunc(marks, func(mark *bool) bool { return *mark })
}

// checkCardApart leaves what the card adds to all declarations' sets for addShared.
func (x context) checkCardApart(card *typed.Card) (c *checkedCard, isLasting bool) {
	g, p := x.game, x.program
	c = &checkedCard{decl: x.entry.Decl, edition: new(typed.Edition)}
	doubts := func() int { return g.dependencies + g.errs.Reports() + g.names.Misses() + len(g.handovers) }
	doubted, parts, abilities := doubts(), g.budget.parts, len(p.Abilities)
	phrases, labels, gains, changing := p.Phrases, g.labels, p.Gains, p.Changing
	p.Phrases, p.Gains, p.Changing, g.recall.notes = bc.Phrasebook{}, nil, "", &c.notes
	g.labels.options, g.labels.abilities, g.labels.declines = map[string]bool{}, map[string]bool{}, nil

	x.checkCard(card)

	c.settings, c.own, c.abilities = card.Settings, card.Abilities, slices.Clone(p.Abilities[abilities:])
	c.parts, c.gains, c.changing, c.decline = g.budget.parts-parts, p.Gains, p.Changing, g.labels.declines
	c.options, c.labels = slices.Collect(maps.Keys(g.labels.options)), slices.Collect(maps.Keys(g.labels.abilities))
	for english, phrase := range p.Phrases {
		c.phrases = append(c.phrases, madePhrase{english, phrase})
	}
	for i, mark := range g.recall.marks {
		if *mark {
			c.marks, *mark = append(c.marks, i), false
		}
	}
	p.Phrases, g.labels, p.Gains, p.Changing, g.recall.notes = phrases, labels, gains, changing, nil
	return c, doubts() == doubted
}

func (g *game) addShared(c *checkedCard) {
	p := g.program
	for _, n := range c.notes {
		g.note(n.text, n.aliases)
	}
	for _, made := range c.phrases {
		p.Phrases.Note(made.english, made.Message, made.Terms...)
	}
	for _, option := range c.options {
		g.labels.options[option] = true
	}
	for _, label := range c.labels {
		g.labels.abilities[label] = true
	}
	for _, gain := range c.gains {
		if !slices.Contains(p.Gains, gain) {
			p.Gains = append(p.Gains, gain)
		}
	}
	g.labels.declines, p.Changing = append(g.labels.declines, c.decline...), p.Changing.Union(c.changing)
}
