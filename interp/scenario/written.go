package scenario

import (
	"regexp"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

var (
	stepToken = regexp.MustCompile("\"(?:\\\\.|[^\"\\\\])*\"|`[^`]*`|//.*|[][(){};]")
	// A step goes on after a line that ends, or before one that starts, in these ways.
	openEnd   = regexp.MustCompile(`(?:[-+*/%=<>,:]|\b(?:and|or|not|in|is|except|otherwise|where|then|else))$`)
	openStart = regexp.MustCompile(`^\s*(?:and|or|except|otherwise|where|then|else)\b`)
	citation  = regexp.MustCompile(`\s+cites\s+"[^"]*"$`)
)

// written returns the step at a site on one line, without the rule that it cites.
func written(ruleset *dsl.Ruleset, site bytecode.Site) string {
	var parts []string
	runes := []rune(ruleset.Line(site.File, site.Line))
	line, depth := string(runes[min(max(site.Col-1, 0), len(runes)):]), 0
	const mostLines = 50
	for n, ended := 1, false; !ended && n <= mostLines; n++ {
		for _, match := range stepToken.FindAllStringIndex(line, -1) {
			switch line[match[0]] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			}
			if ended = depth < 0 || depth == 0 && line[match[0]] == ';'; ended || line[match[0]] == '/' {
				line = line[:match[0]]
				break
			}
		}
		part := strings.TrimSpace(line)
		if head, opens := strings.CutSuffix(part, " {"); opens && n == 1 {
			return head // of a scenario or a `do` block
		}
		parts, line = append(parts, part), ruleset.Line(site.File, site.Line+n)
		ended = ended || depth == 0 && !openEnd.MatchString(part) && !openStart.MatchString(line)
	}
	return citation.ReplaceAllString(strings.Join(parts, " "), "")
}
