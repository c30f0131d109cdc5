package syntax

// StateTrigger is `when CONDITION { }`.
type StateTrigger struct {
	Head      WhenHead
	Condition Expr
	Modifiers []Modifier
	Body      Block
}

// WhenHead is the word `when`, where it names no stat or ability. First is the word after it.
type WhenHead struct {
	Pos   Pos
	First string
}

// NotAState is the message for an event after `when`.
const NotAState = "a trigger starts with 'on', not 'when', unless it waits for a condition"

var startsCondition = setOf([]string{"not", "can", "during", "("})

// stateTrigger is nil where `when` starts none.
func (p *parser) stateTrigger() *StateTrigger {
	next, after := p.ahead(1), p.ahead(2)
	compares := next.Type == tokInt && after.Type != tokEnd && after.Value != "," && after.Value != "}"
	if next.Type != tokIdent && !startsCondition[next.Value] && !compares {
		return nil
	}
	head := WhenHead{Pos: p.Next().Pos, First: next.Value}
	if p.patternNext() {
		fail(head.Pos, NotAState)
	}
	return &StateTrigger{Head: head, Condition: *p.value(aValue), Modifiers: p.modifiers(), Body: p.block()}
}

// patternNext reports whether a preposition or a `?` comes before the block, outside any brackets.
func (p *parser) patternNext() bool {
	defer p.LoadCheckpoint(p.MakeCheckpoint())
	for t := p.Next(); !t.EOF() && t.Type != tokEnd; t = p.Next() {
		switch {
		case t.Value == "{" || t.Value == "(" || t.Value == "can" || t.Value == "would":
			return false
		case t.Value == "?" || isPreposition(t):
			return true
		}
	}
	return false
}
