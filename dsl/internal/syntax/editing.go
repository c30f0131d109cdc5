package syntax

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// DeclarationWords lists the words that can start a declaration.
func DeclarationWords() []string { return slices.Sorted(maps.Keys(startsDeclaration)) }

// IsNamePart reports whether a character can be in a name without backquotes.
func IsNamePart(r rune) bool { return isNamePart(r) }

// IsName reports whether a text is a name as it stands, without backquotes.
func IsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return (first == '_' || unicode.IsLetter(first)) && strings.TrimFunc(text, isNamePart) == "" && !reserved[norm.NFKC.String(text)]
}

// Unclosed returns the round and square brackets, and then the braces, that would close what a
// text leaves open.
func Unclosed(text string) (brackets, braces string) {
	depth := 0
	for _, t := range scan(text, Pos{Line: 1, Column: 1}) {
		switch t.Value {
		case "{":
			depth, brackets = depth+1, ""
		case "}":
			depth, brackets = max(depth-1, 0), ""
		case "(", "[":
			if len(brackets) < MaxNesting {
				brackets = closers[t.Value] + brackets
			}
		case ")", "]":
			brackets = brackets[min(1, len(brackets)):]
		}
	}
	return brackets, strings.Repeat("}", depth)
}
