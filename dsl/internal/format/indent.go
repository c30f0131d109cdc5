package format

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/syntax"
)

// line is a line of the result, which has code, a comment or both.
type line struct {
	indent        int
	code, comment string
	afterBlank    bool
}

// opener is a brace or a bracket that is still open.
type opener struct {
	isBrace bool
	// indent is that of its closer: of its statement for a brace, of its line for a bracket.
	indent int
}

type page struct {
	lexemes   []syntax.Lexeme
	roles     roles
	lines     []line
	open      []opener
	statement int // the indent of the line on which the current statement starts
}

func layOut(lexemes []syntax.Lexeme, roles roles) []line {
	p := &page{lexemes: lexemes, roles: roles}
	for from, to := 0, 0; from < len(lexemes); from = to {
		for to < len(lexemes) && lexemes[to].Line == lexemes[from].Line {
			to++
		}
		p.addLine(from, to)
	}
	return p.lines
}

func (p *page) addLine(from, to int) {
	var l line
	first := p.lexemes[from]
	if n := len(p.lines); n > 0 && first.Line > p.lexemes[from-1].Line+1 {
		afterOpener := p.lines[n-1].code != "" && isOpener(p.codeBefore(from))
		l.afterBlank = !afterOpener && !isCloser(first.Value)
	}
	if last := p.lexemes[to-1]; last.Class == syntax.Comment {
		l.comment = last.Text
		to--
	}
	if from < to {
		l.indent = p.indentAt(from)
		p.indentComments(l.indent, isCloser(first.Value))
		l.code = p.code(from, to, l.indent)
	}
	p.lines = append(p.lines, l)
}

// indentComments puts the comment lines above a line of code in line with it, or inside what it closes.
func (p *page) indentComments(indent int, closes bool) {
	if closes {
		indent++
	}
	for i := len(p.lines) - 1; i >= 0 && p.lines[i].code == ""; i-- {
		p.lines[i].indent = indent
	}
}

func (p *page) indentAt(i int) int {
	inner := opener{isBrace: true, indent: -1}
	if len(p.open) > 0 {
		inner = p.open[len(p.open)-1]
	}
	switch first := p.lexemes[i]; {
	case isCloser(first.Value):
		return inner.indent
	case !inner.isBrace || p.startsStatement(first):
		return inner.indent + 1
	case p.codeBefore(i) == "}" && first.Value != "reads", first.Value == "{":
		return p.statement // the `else` or `then` of a block
	}
	return p.statement + 1
}

func (p *page) code(from, to, indent int) string {
	var code strings.Builder
	for i := from; i < to; i++ {
		l := p.lexemes[i]
		if i > from && p.spaced(i) {
			code.WriteByte(' ')
		}
		code.WriteString(l.Text)
		if p.startsStatement(l) {
			p.statement = indent
		}
		switch l.Value {
		case "{":
			p.open = append(p.open, opener{true, p.statement})
		case "(", "[":
			p.open = append(p.open, opener{false, indent})
		case "}":
			p.statement = p.open[len(p.open)-1].indent
			fallthrough
		case ")", "]":
			p.open = p.open[:len(p.open)-1]
		}
	}
	return code.String()
}

func (p *page) startsStatement(l syntax.Lexeme) bool { return l.Starts || p.roles[l.Offset]&item != 0 }

// codeBefore is the last token before i, or "".
func (p *page) codeBefore(i int) string {
	for i--; i >= 0; i-- {
		if p.lexemes[i].Class != syntax.Comment {
			return p.lexemes[i].Value
		}
	}
	return ""
}

func isOpener(token string) bool { return token == "{" || token == "(" || token == "[" }
func isCloser(token string) bool { return token == "}" || token == ")" || token == "]" }
