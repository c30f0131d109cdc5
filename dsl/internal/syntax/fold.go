package syntax

import "github.com/alecthomas/participle/v2/lexer"

// A syntax tree takes 25 times the memory of its text, and in a huge game nearly all of it is cards. So
// there a card's members are parsed for their mistakes and dropped, and parsed again whenever they are needed.

// folded is the text of a card's members, from its opening brace on.
type folded struct {
	text string
	at   Pos
}

// fold takes the tokens that the card was parsed from, and the text that their offsets are in.
func (c *Card) fold(tokens []lexer.Token, text string) {
	if c.Members == nil {
		return
	}
	open, closing := 0, tokens[len(tokens)-1]
	for tokens[open].Value != "{" {
		open++
	}
	c.Members, c.folded = nil, &folded{text[tokens[open].Pos.Offset : closing.Pos.Offset+1], tokens[open].Pos}
}

// Body is the card's members, or nil.
func (c *Card) Body() *Members { return c.BodyIn(&Scratch{}) }

// BodyIn is Body, for a caller that is done with the last members that it has got with the same scratch.
func (c *Card) BodyIn(s *Scratch) *Members {
	if c.Members != nil || c.folded == nil {
		return c.Members
	}
	feed := feeds.Get().(*feed)
	defer feeds.Put(feed)
	feed.scanned = (&scanner{text: c.folded.text, pos: c.folded.at, tokens: feed.scanned[:0]}).all()
	s.exprs.used, s.phrases.used, s.simples.used, s.members.used, s.stmts.used = 0, 0, 0, 0, 0
	return new((&parser{PeekingLexer: feed.load(feed.scanned, c.folded.at), scratch: s}).members())
}

// Scratch has the commonest nodes of one card's members, to be used again for the next card's.
type Scratch struct {
	exprs   spares[Expr]
	phrases spares[Phrase]
	simples spares[Simple]
	members spares[Member]
	stmts   spares[Stmt]
}

type spares[Node any] struct {
	nodes []*Node
	used  int
}

func (s *spares[Node]) take() *Node {
	if s.used == len(s.nodes) {
		s.nodes = append(s.nodes, new(Node))
	}
	node := s.nodes[s.used]
	s.used++
	*node = *new(Node)
	return node
}

// newNode takes a node from the parser's scratch, if it has one.
func newNode[Node any](p *parser, from func(*Scratch) *spares[Node]) *Node {
	if p.scratch == nil {
		return new(Node)
	}
	return from(p.scratch).take()
}

func spareExprs(s *Scratch) *spares[Expr]     { return &s.exprs }
func sparePhrases(s *Scratch) *spares[Phrase] { return &s.phrases }
func spareSimples(s *Scratch) *spares[Simple] { return &s.simples }
func spareMembers(s *Scratch) *spares[Member] { return &s.members }
func spareStmts(s *Scratch) *spares[Stmt]     { return &s.stmts }

// Whole is the declaration with all its nodes, for code that walks them by reflection. nil stays nil.
func (d *Decl) Whole() *Decl {
	if d == nil || d.Card == nil || d.Card.folded == nil {
		return d
	}
	whole, card := *d, *d.Card
	card.Members, card.folded, whole.Card = card.Body(), nil, &card
	return &whole
}
