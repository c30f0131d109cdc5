package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// mistake ends the parsing of one declaration. Hand-written productions panic with it,
// because participle would try other branches after a returned error and blame those.
type mistake struct {
	pos     Pos
	message string
}

func fail(pos Pos, format string, args ...any) {
	panic(&mistake{pos, fmt.Sprintf(format, args...)})
}

func unexpected(found *lexer.Token, wanted string) { panic(mismatch(found, wanted)) }

func mismatch(found *lexer.Token, wanted string) *mistake {
	what := describe(found)
	if found.Type == tokEnd && found.Value != "\n" {
		what = "'" + cmp.Or(found.Value, "}") + "'" // a '}' ends a statement too
	}
	message := fmt.Sprintf("expected %s, found %s", wanted, what)
	switch {
	case found.Type == tokKeyword && strings.HasPrefix(wanted, "a name"):
		message += fmt.Sprintf(", which is a reserved word; pick another name, or write `%s`", found.Value)
	case found.Value == "=" && wanted == "'{'":
		message += "; to compare, write '=='"
	case found.Value == "==" && wanted != aValue:
		message += "; to assign, write '='"
	case found.Value == "gets":
		message += "; say which cards: write 'each' before them"
	}
	return &mistake{found.Pos, message}
}

var closers = map[string]string{"{": "}", "(": ")", "[": "]"}

func neverClosed(opener *lexer.Token) *mistake {
	return &mistake{opener.Pos, fmt.Sprintf("this '%s' is never closed; add the missing '%s'", opener.Value, closers[opener.Value])}
}

func closesNothing(closer *lexer.Token) *mistake {
	return &mistake{closer.Pos, fmt.Sprintf("this '%s' closes nothing; remove it", closer.Value)}
}

func indexAt(tokens []lexer.Token, pos Pos) int {
	return slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Pos == pos })
}

// advised adds the fix for a habit from another language, known by the tokens around the mistake.
func (m *mistake) advised(tokens []lexer.Token) *mistake {
	at := indexAt(tokens, m.pos)
	if at < 2 {
		return m
	}
	sort, before, found := tokens[0].Value, tokens[at-1].Value, tokens[at]
	switch {
	case found.Value == "+" && at+1 < len(tokens) && tokens[at+1].Value == "+":
		m.message += "; to add one, write '+= 1'"
	case found.Type == tokInt && before == "." && tokens[at-2].Type == tokInt:
		m.message = "numbers are whole; there are no fractions"
	case found.Value == "(" && at == 2 && (sort == "effect" || sort == "event" || sort == "action"):
		m.message = "a verb's parameters go without brackets, as in: deal n: int to c: card"
	case found.Value == "," && at > 3 && (sort == "effect" || sort == "event" || sort == "action") && !slices.ContainsFunc(tokens[:at], isBraceOrAt):
		m.message += "; join parameters with a word, as in: ram a: ship with b: ship"
	case found.Value == ")" && at == 3 && before == "(":
		m.message += "; with no parameters, leave the brackets out"
	case (found.Type == tokInt || found.Type == tokString) && before == ":" && sort == "card" && tokens[at-2].Type == tokIdent:
		m.message = "a card gives a stat its value without a colon, as in: level 2"
	}
	return m
}

// itemOf says what the innermost block that is open after these tokens holds.
func itemOf(tokens []lexer.Token) string {
	var open []int
	for i, t := range tokens {
		if t.Value == "{" {
			open = append(open, i)
		} else if t.Value == "}" && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	switch sort := tokens[0].Value; {
	case len(open) > 1 && tokens[open[len(open)-1]-1].Value == "choose":
		return "a mode's label in quotes"
	case len(open) > 1:
	case sort == "enum" || tokens[1].Value == "enum":
		return "a name"
	case slices.Contains([]string{"card", "kind", "extend", "keyword", "always"}, sort):
		return "a stat, a keyword or an ability"
	case sort == "scenario" || sort == "position":
		return "a line such as 'given', 'p1:' or 'expect'"
	case sort == "table":
		return "'ignore', 'column', 'columns', 'kind', 'deck' or 'pile'"
	case sort == "replacements":
		return "'order', 'chooser' or 'skip'"
	}
	return "a statement"
}

const (
	aName    = "a name"
	aText    = "a text in quotes"
	aValue   = "a value"
	aLineEnd = "the end of the line"
)

// wantedWords says in an author's words what each production starts with.
var wantedWords = map[string]string{
	"<end>": aLineEnd, "Block": "'{'", "Members": "'{'", "Steps": "'{'",
	"Text": aText, "Game": "the game's title in quotes", "Rule": "a rule number in quotes",
	"Card": "the card's name in quotes", "Scenario": "the scenario's name in quotes",
	"Number": "a number", "Players": "a number", "Expr": aValue, "Phrase": "a verb", "Replacements": "an event",
	"ZoneOption": "a property of the zone, such as 'per player' or 'shared'", "Extend": "'kind', 'enum' or 'player'",
	"Table": "a table's name in quotes, or '{'", "Ignore": "a heading in quotes, 'others' or 'row'",
	"ColumnAs": "a heading in quotes", "Rows": "a row's number",
	"DeclReference": "a sort of declaration, such as 'action'", "Rename": "a sort of declaration, such as 'zone'",
}

// reword turns participle's message, which quotes the grammar, into one for authors.
func reword(err error, tokens []lexer.Token) *mistake {
	var token *participle.UnexpectedTokenError
	if !errors.As(err, &token) {
		var other participle.Error
		errors.As(err, &other)
		return &mistake{other.Position(), "this declaration is not complete"}
	}
	message := token.Message()
	at := strings.LastIndex(message, " (expected ")
	if at < 0 && len(tokens) > 0 && tokens[0].Value == "zone" {
		return mismatch(&token.Unexpected, "',' or the end of the line")
	} else if at < 0 {
		return mismatch(&token.Unexpected, "the end of the declaration")
	}
	grammar := strings.TrimSuffix(message[at+len(" (expected "):], ")")
	wanted := strings.Join(firstWords(grammar), " or ")
	if wanted == "'}'" {
		return strayItem{&token.Unexpected}.among(tokens)
	}
	return mismatch(&token.Unexpected, wanted)
}

// strayItem is a token that neither starts an item of its block nor closes it. It is thrown like a
// mistake, since only the whole declaration shows what the block holds.
type strayItem struct{ *lexer.Token }

func (s strayItem) among(tokens []lexer.Token) *mistake {
	if found := indexAt(tokens, s.Pos); found > 1 {
		return mismatch(s.Token, itemOf(tokens[:found]))
	}
	return mismatch(s.Token, "'}'")
}

// firstWords describes what can start a grammar fragment: each alternative's first element.
func firstWords(grammar string) (words []string) {
	starts, depth := true, 0
	for _, element := range strings.Fields(grammar) {
		bare := strings.Trim(element, "()*?+")
		if strings.HasPrefix(bare, `"`) {
			element = strings.Replace(element, bare, "", 1)
		}
		depth += strings.Count(element, "(") - strings.Count(element, ")")
		switch {
		case bare == "|":
			starts = true
			continue
		case !starts:
		case strings.HasPrefix(bare, `"`):
			words = append(words, "'"+strings.Trim(bare, `"`)+"'")
		case wantedWords[bare] != "":
			words = append(words, wantedWords[bare])
		case len(words) == 0:
			words = append(words, "a name")
		}
		if starts = false; depth <= 0 {
			break
		}
	}
	return words
}

func isBraceOrAt(t lexer.Token) bool { return t.Value == "{" || t.Value == "at" }
