package analysis

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// cursor is a place where something is being typed.
type cursor struct {
	*source
	// A completion replaces typed, and the stand-in replaces hole, which has the rest of the word.
	typed, hole Span
	standIn     string
	inText      bool
	unclosed    bool // the text has no closing quote yet
	declaration Span
}

// newCursor returns nil in a comment or a number.
func newCursor(s *source, offset int) *cursor {
	line := s.LineOf(offset)
	lineStart := s.Start(line)
	before, after := s.Text[lineStart:offset], s.Text[offset:max(offset, lineStart+len(s.Line(line)))]
	open := openQuote(before)
	if strings.HasPrefix(open, "//") {
		return nil
	}
	word := before[len(strings.TrimRightFunc(before, syntax.IsNamePart)):]
	if strings.HasPrefix(open, "`") {
		word = open
	}
	c := &cursor{source: s, standIn: resolve.Cursor, declaration: s.declarationAround(line)}
	c.typed = Span{s.name, offset - len(word), offset}
	c.hole = Span{s.name, c.typed.Start, offset + len(after) - len(strings.TrimLeftFunc(after, syntax.IsNamePart))}
	switch {
	case strings.HasPrefix(open, `"`):
		c.enterText(open, after)
	case open != "" && strings.HasPrefix(s.Text[c.hole.End:], "`"):
		c.hole.End++
		c.typed = c.hole
	case word != "" && word[0] >= '0' && word[0] <= '9':
		return nil
	}
	return c
}

// openQuote is the unfinished text, backquoted name or comment that a line ends in, or "".
func openQuote(line string) string {
	for line != "" {
		size := 1
		if strings.HasPrefix(line, "//") {
			return line
		} else if line[0] == '"' || line[0] == '`' {
			if size = nameSize(line); size == 0 {
				return line
			}
		}
		line = line[size:]
	}
	return ""
}

func (c *cursor) enterText(open, after string) {
	start, offset := c.typed.End-len(open), c.typed.End
	size := nameSize(open + after)
	// If a quote is left over, the one that seemed to close this text opens the next.
	c.unclosed = size == 0 || strings.HasPrefix(openQuote((open + after)[size:]), `"`)
	if c.hole.End = start + size; c.unclosed {
		c.hole.End = offset
	}
	if brace := strings.LastIndexAny(open, "{}"); brace >= 0 && open[brace] == '{' {
		brackets, _ := syntax.Unclosed(open[brace:])
		c.standIn, c.unclosed = c.standIn+brackets+`}"`, false
		return
	}
	c.hole.Start, c.standIn, c.inText = start, `"`+c.standIn+`"`, true
	if c.typed.Start = start + 1; !c.unclosed {
		c.typed.End = c.hole.End - 1
	}
}

// declarationAround goes by the lines that start at the margin, since braces may be missing.
func (s *source) declarationAround(line int) Span {
	words := syntax.DeclarationWords()
	starts := func(line int) bool {
		text := s.Line(line)
		return slices.Contains(words, text[:nameSize(text)])
	}
	first, next := line, line+1
	for first > 0 && !starts(first) {
		first--
	}
	for next < s.Lines() && !starts(next) {
		next++
	}
	return Span{s.name, s.Start(first), s.Start(next)}
}

// before is the declaration up to the cursor.
func (c *cursor) before() string { return c.Text[c.declaration.Start:c.hole.Start] }

// headSoFar lists the words of the declaration that the cursor is in the head of. It
// reports false inside a body.
func (c *cursor) headSoFar() (words []string, inHead bool) {
	depth := 0
	for _, l := range syntax.Lexemes(c.before() + resolve.Cursor) {
		if l.Starts && depth == 0 {
			words = nil
		}
		switch {
		case l.Class == syntax.Comment, len(words) == 0 && (l.Value == "private" || l.Value == "override"):
		case l.Value == "{" && (depth > 0 || len(words) == 0 || words[0] != "variant"):
			depth++
		case l.Value == "}":
			depth = max(depth-1, 0)
		default:
			words = append(words, l.Value)
		}
	}
	return words[:max(len(words)-1, 0)], depth == 0
}

var endsInValue = regexp.MustCompile("(?:([\\pL\\pN_]+)|[\"`)\\]])[\\pZ\t]+$")

// followsValue reports whether a preposition could come next.
func (c *cursor) followsValue() bool {
	match := endsInValue.FindStringSubmatch(c.Text[c.Start(c.LineOf(c.hole.Start)):c.hole.Start])
	return match != nil && c.standIn == resolve.Cursor && !syntaxWord(match[1])
}
