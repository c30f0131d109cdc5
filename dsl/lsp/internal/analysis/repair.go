package analysis

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
)

// What may be missing after the cursor: inside the open brackets, and after them.
var (
	innerEndings = []string{"", " this game", " then 0 else 0", " else 0"}
	outerEndings = []string{"", " {}", " gets x", " = 0", ": x", " at x {}", " for x", " to x", " if x", " shared", " of x", " for x {}"}
)

// repaired is the file with a stand-in at the cursor, and the declaration there made to parse.
// It keeps as much as it can, and every line its number.
func (c *cursor) repaired(standIn string) (file string, ok bool) {
	head, rest := c.before()+standIn, c.Text[c.hole.End:c.declaration.End]
	whole := func(declaration string) (string, bool) {
		return c.Text[:c.declaration.Start] + declaration + c.Text[c.declaration.End:], true
	}
	if mistakeIn(head+rest) == 0 {
		return whole(head + rest)
	}
	later := text.New(rest)
	const mostLinesDropped = 5
	for range mostLinesDropped + 1 {
		brackets, braces := syntax.Unclosed(head)
		if ending, ok := endingOf(head, brackets, braces); ok {
			if kept := head + ending + rest[len(later.Line(0)):]; mistakeIn(kept) == 0 {
				return whole(kept)
			}
			return whole(head + ending + braces + strings.Repeat("\n", later.Lines()-1))
		}
		if head, ok = withoutBrokenLine(head, mistakeIn(head+brackets+braces)); !ok {
			break
		}
	}
	return "", false
}

// mistakeIn is the line of the first syntax error, from 1, or 0.
func mistakeIn(declaration string) int {
	var errs diag.List
	if syntax.Parse("", declaration, &errs); errs.Len() == 0 {
		return 0
	}
	return errs.Sorted()[0].Pos.Line
}

func endingOf(head, brackets, braces string) (ending string, ok bool) {
	lastLine := text.New(head).Lines()
	for _, inner := range innerEndings {
		for _, outer := range outerEndings {
			ending = inner + brackets + outer
			if line := mistakeIn(head + ending + braces); line < lastLine {
				return ending, line == 0
			}
		}
	}
	return "", false
}

// withoutBrokenLine empties the line of a mistake, but for its braces. For a mistake on the last
// line it takes the one before, which may be unfinished. The first line has to stay.
func withoutBrokenLine(head string, mistake int) (string, bool) {
	doc := text.New(head)
	for line := min(mistake, doc.Lines()-1) - 1; line > 0; line-- {
		written := doc.Line(line)
		_, opened := syntax.Unclosed(written)
		skeleton := strings.Repeat(" while true {", len(opened))
		if strings.HasPrefix(strings.TrimSpace(written), "}") {
			skeleton = " };" + skeleton
		}
		if strings.TrimSpace(written) != "" && written != skeleton {
			return head[:doc.Start(line)] + skeleton + head[doc.Start(line)+len(written):], true
		}
	}
	return "", false
}
