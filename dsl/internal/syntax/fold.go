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
func (c *Card) Body() *Members {
	if c.Members != nil || c.folded == nil {
		return c.Members
	}
	feed := feeds.Get().(*feed)
	defer feeds.Put(feed)
	feed.scanned = (&scanner{text: c.folded.text, pos: c.folded.at, tokens: feed.scanned[:0]}).all()
	return new(newParser(feed.load(feed.scanned, c.folded.at)).members())
}

// Whole is the declaration with all its nodes, for code that walks them by reflection. nil stays nil.
func (d *Decl) Whole() *Decl {
	if d == nil || d.Card == nil || d.Card.folded == nil {
		return d
	}
	whole, card := *d, *d.Card
	card.Members, card.folded, whole.Card = card.Body(), nil, &card
	return &whole
}
