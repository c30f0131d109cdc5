package format

import "github.com/fuda/fuda/dsl/internal/syntax"

// spaced reports whether a space goes between the lexeme at i and the one before, on one line.
func (p *page) spaced(i int) bool {
	left, right := p.lexemes[i-1], p.lexemes[i]
	switch left.Value {
	case "(", "[", ".", "..", "?":
		return false
	case "{":
		return right.Value != "}"
	case "-":
		if p.roles[left.Offset]&negation != 0 {
			return right.Value == "-"
		}
	}
	switch right.Value {
	case ")", "]", ",", ";", ":", ".", "..":
		return false
	case "(", "[":
		if p.roles[left.Offset]&declared != 0 {
			return false
		}
		// After a value the space has a meaning: `f(x)` is a call, and `f (x)` a phrase.
		return !right.Attached || !p.endsValue(i-1)
	}
	return true
}

func (p *page) endsValue(i int) bool {
	switch l := p.lexemes[i]; l.Class {
	case syntax.Operand:
		return p.roles[l.Offset]&keyword == 0
	case syntax.ReservedWord:
		return l.Value == "true" || l.Value == "false" || l.Value == "none" || p.codeBefore(i) == "."
	default:
		return l.Value == ")" || l.Value == "]"
	}
}
