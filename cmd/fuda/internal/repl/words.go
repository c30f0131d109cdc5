package repl

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longestPhrase is the most words that are tried as one name or option.
const longestPhrase = 24

// word is a word that was typed, or a whole name in quotes.
type word struct {
	text   string
	quoted bool
	// last says that a comma follows.
	last bool
}

var wordPattern = regexp.MustCompile(`"[^"]*"?|[,、]|[^\s,、"]+`)

func splitWords(line string) (words []word) {
	for _, text := range wordPattern.FindAllString(line, -1) {
		if text != "," && text != "、" {
			words = append(words, word{text: strings.Trim(text, `"`), quoted: text[0] == '"'})
		} else if len(words) > 0 {
			words[len(words)-1].last = true
		}
	}
	return words
}

func joined(words []word) string {
	var texts []string
	for _, w := range words {
		texts = append(texts, w.text)
	}
	return strings.Join(texts, " ")
}

// phraseLength is how many of the first words can belong together.
func phraseLength(words []word) int {
	words = words[:min(len(words), longestPhrase)]
	if comma := slices.IndexFunc(words, func(w word) bool { return w.last }); comma >= 0 {
		return comma + 1
	}
	return len(words)
}

// nameLength is how many of the first words make the longest of the names, or 0.
func nameLength(words []word, names []string) int {
	for n := phraseLength(words); n > 0; n-- {
		key := folded(joined(words[:n]))
		if slices.ContainsFunc(names, func(name string) bool { return folded(name) == key }) {
			return n
		}
	}
	return 0
}

// nearest suggests the choice that the first words misspell, as the end of a sentence, or is "".
func (s *session) nearest(words []word, choices []string) string {
	for n := phraseLength(words); n > 0; n-- {
		if hint := s.words().Hint(joined(words[:n]), choices); hint != "" {
			return hint
		}
	}
	return ""
}

var prepositions = strings.Fields("to from on onto in into with by for at as of against")

func (w word) isPreposition() bool {
	return !w.quoted && slices.Contains(prepositions, strings.ToLower(w.text))
}

// isFiller reports whether a word may only lead up to an answer.
func (w word) isFiller() bool {
	return w.isPreposition() || !w.quoted && slices.Contains([]string{"choose", "and", "then"}, strings.ToLower(w.text))
}

func cutWord(line string) (first, rest string) {
	if space := strings.IndexFunc(line, unicode.IsSpace); space >= 0 {
		return line[:space], strings.TrimSpace(line[space:])
	}
	return line, ""
}

// plain turns full-width characters into ordinary ones.
func plain(text string) string { return norm.NFKC.String(text) }

func isNumber(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
