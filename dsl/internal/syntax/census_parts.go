package syntax

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// partCounter counts the values, statements and abilities of one declaration from its tokens. It
// counts a token only where it is sure to begin one, or to be an operator.
type partCounter struct {
	total    int
	listed   int // the items directly in its braces
	defaults int // those of them that declare a stat with a default

	begun    bool
	ignores  bool // the declaration holds no code
	members  bool // its braces hold a card's members, which commas may separate
	scenario bool

	depth, brackets int
	starts          bool // an item starts at the next token
	counting        counting
	joined          bool // a comma goes on with the item
	declaresStat    bool
	afterVerb       bool // the last token started the item, and takes the next as its argument
	named           bool // the item names the members of a selection, whose 'where' is then no value

	// locals holds the first few names that the declaration binds. Before a dot, any other may be an enum's.
	locals []string
}

// counting says which tokens of an item are values.
type counting uint8

const (
	everything counting = iota
	noNames             // in a pattern, a name may be a kind or an adjective
	nothing
)

// begin takes the '{' or '=' after a declaration's head.
func (p *partCounter) begin(keyword string, w window) {
	p.begun, p.scenario = true, keyword == "scenario"
	switch keyword {
	case "card", "kind", "keyword", "always":
		p.members = true
	case "enum", "extend":
		p.members, p.ignores = true, true
	}
	if w.value(0) == "{" {
		p.open()
	}
}

func (p *partCounter) open() { p.depth, p.brackets, p.starts = p.depth+1, 0, true }

func (p *partCounter) count(w window) {
	t, top := w.at(0), p.members && p.depth == 1
	switch {
	case t.Value == "{":
		p.open()
	case t.Value == "}":
		p.depth, p.starts, p.counting, p.joined, p.afterVerb = p.depth-1, false, everything, false, false
	case t.Type == tokEnd, t.Value == "," && top && p.brackets == 0 && !p.joined:
		p.starts = true
	case p.starts:
		p.startItem(w)
	default:
		p.goOn(w)
	}
}

func (p *partCounter) startItem(w window) {
	t, next := w.at(0), w.value(1)
	p.starts, p.counting, p.joined = false, everything, t.Value == "while"
	p.named = t.Value == "for"
	p.afterVerb = t.Value == "each" ||
		t.Type == tokIdent && t.Value != "native" && t.Value != "cost" && t.Value != "triggers"
	p.declaresStat = p.members && p.depth == 1 && next == ":"
	if p.depth == 1 {
		p.listed++
	}
	isItem := true
	switch t.Value {
	case "(":
		p.brackets++
	case "require", "cost", "triggers":
		isItem = false
	case "says":
		isItem, p.counting = false, nothing
	case "on", "modify", "replace", "prevent", "forbid", "may":
		p.counting = noNames
	case "var", "private", "public":
		if p.members && p.depth == 1 {
			p.counting = nothing
		}
	}
	switch {
	case p.ignores || p.declaresStat:
		isItem, p.counting = !p.ignores, nothing
	case p.scenario && p.depth == 1:
		if isItem, p.counting = false, nothing; t.Value == "expect" {
			p.counting = noNames
		}
	case p.scenario && w.value(-1) == "{" && w.value(-2) != "given" && w.value(-2) != "do" && p.depth == 2:
		p.ignores, isItem, p.counting = true, false, nothing // a table of cases
	case t.Type == tokString:
		isItem = false // it may label a mode
	case t.Type == tokIdent && next == "on" && p.members:
		p.counting = noNames
	case t.Type == tokIdent && p.counting == everything && (next == "." || assignments[next]):
		p.total++ // the subject
	}
	if isItem {
		p.total++
	}
}

func (p *partCounter) goOn(w window) {
	switch w.value(0) {
	case "(", "[":
		p.brackets++
	case ")", "]":
		p.brackets--
	case ":":
		p.named = true
	case "where":
		if !p.named && p.counting != nothing {
			p.total++
		}
		p.named = true
	case "if":
		if p.counting == noNames && p.brackets == 0 && !p.scenario {
			p.counting = everything // the pattern has ended
		}
	case "gets":
		p.joined = true
	case "on":
		if p.brackets > 0 && p.counting == everything {
			p.counting = noNames // past events
		}
	case "=":
		if p.declaresStat {
			p.defaults++
		}
	}
	before := w.value(-1)
	if before == "let" || before == "?" || w.value(1) == ":" || before == "for" && w.value(1) == "in" {
		p.bind(w.value(0))
	}
	isSubject := p.counting == noNames && (w.value(0) == "self" || w.value(0) == "you") && w.value(-1) != "is"
	if p.counting != nothing && (isOperator(w) || isNumber(w) || isSubject || p.counting == everything && p.isName(w)) {
		p.total++
	}
	p.afterVerb = false
}

func (p *partCounter) bind(name string) {
	const most = 16
	if len(p.locals) < most {
		p.locals = append(p.locals, name)
	}
}

func isOperator(w window) bool {
	switch w.value(0) {
	case ".", "+", "-", "*", "/", "%", "..", "==", "!=", "<", "<=", ">", ">=", "and", "except", "otherwise", "is",
		"during", "do", "ask":
		return true
	case "or":
		return w.at(1).Type != tokString && w.value(-2) != "for"
	case "[":
		return w.at(0).Type != tokAttached
	case "not":
		return w.value(1) != "in" && w.value(-1) != "is"
	case "in":
		return w.value(-2) != "for" && w.value(-1) != "while" && w.value(-1) != "choose"
	case "true", "false", "none":
		return w.value(-1) != "is"
	}
	return false
}

// isNumber is false for the count in `3 "Energy"` and `target 2 unit`.
func isNumber(w window) bool {
	return w.at(0).Type == tokInt && !startsNoun(w.at(1)) && w.value(-1) != "target" && w.value(-2) != "up"
}

// isName reports whether a name or a text starts a value, as a variable, a call or an adjective.
func (p *partCounter) isName(w window) bool {
	if t := w.at(0); t.Type != tokIdent && t.Type != tokString || w.value(1) == ":" {
		return false
	}
	switch name := w.value(0); {
	case name == "target" || name == "a" || name == "an":
		return false
	case w.value(1) == "." && !neverEnums[name] && !slices.Contains(p.locals, name):
		return false // `colour.red` is one value
	}
	switch before := w.at(-1); before.Value {
	case "+", "-", "*", "/", "%", "..", "==", "!=", "<", "<=", ">", ">=", "=", "+=", "-=", "*=", "[",
		"and", "except", "otherwise", "if", "then", "else", "while", "return", "where", "to", "from", "with", "into",
		"by", "on", "each", "target", "a", "an", "require":
		return true
	case "of":
		return w.value(-2) != "set" && w.value(-2) != "list"
	case "in":
		return w.value(1) != "{" && w.value(1) != "," && w.value(1) != "(" && w.value(0) != "advance"
	case ",":
		return w.value(1) == "]" || w.value(1) == "," && p.brackets > 0
	case "or":
		return w.at(1).Type != tokEnd && w.value(1) != "{" // the word that declines, after 'ask'
	case "not":
		return w.value(-2) != "is"
	case "(":
		return w.value(-2) != "definitions" && w.value(-2) != "values"
	default:
		isLabel := w.at(0).Type == tokString && !endsItem(w.at(1)) && !isPreposition(w.at(1))
		return p.afterVerb && !isLabel
	}
}

var neverEnums = setOf([]string{"self", "you", "it", "opponent", "p1", "p2"})

func endsItem(t *lexer.Token) bool { return t.Type == tokEnd || t.Value == "," }
