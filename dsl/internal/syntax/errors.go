package syntax

import (
	"errors"
	"fmt"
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
	message := fmt.Sprintf("expected %s, found %s", wanted, describe(found))
	switch {
	case wanted == "":
		message = describe(found) + " does not belong here"
	case found.Type == tokKeyword && strings.HasPrefix(wanted, "a name"):
		message += fmt.Sprintf(", which is a reserved word; pick another name, or write `%s`", found.Value)
	case found.Value == "=" && wanted == "'{'":
		message += "; to compare, write '=='"
	}
	return &mistake{found.Pos, message}
}

// wantedWords says in an author's words what each production starts with.
var wantedWords = map[string]string{
	"<end>": "the end of the line", "Block": "'{'", "Members": "'{'", "Steps": "'{'",
	"Text": "a text in quotes", "Game": "the game's title in quotes", "Rule": "a rule number in quotes",
	"Card": "the card's name in quotes", "Scenario": "the scenario's name in quotes", "Says": "a text in quotes, or 'nothing'",
	"Number": "a number", "Players": "a number", "Expr": "a value", "If": "a condition", "Guarded": "a value",
	"Require": "a condition", "Expect": "a condition", "WhileMember": "'in' and a zone, or a condition",
	"Phrase": "a verb", "Replacements": "an event", "Body": "a verb or '{'", "Move": "an action, or 'choose'",
	"ZoneOption": "a property of the zone, such as 'per player' or 'shared'", "Extend": "'kind', 'enum' or 'player'",
	"Given": "'{' or the name of a position", "Else": "'if' or '{'", "Triggers": "'before' or 'if'",
	"DeclReference": "a sort of declaration, such as 'action'", "Rename": "a sort of declaration, such as 'zone'",
}

// reword turns participle's message, which quotes the grammar, into one for authors.
func reword(err error) *mistake {
	var token *participle.UnexpectedTokenError
	if !errors.As(err, &token) {
		var other participle.Error
		errors.As(err, &other)
		return &mistake{other.Position(), "this declaration is not complete"}
	}
	message := token.Message()
	at := strings.LastIndex(message, " (expected ")
	if at < 0 {
		return mismatch(&token.Unexpected, "")
	}
	grammar := strings.TrimSuffix(message[at+len(" (expected "):], ")")
	wanted := strings.Join(firstWords(grammar), " or ")
	if wanted == "'}'" && token.Unexpected.Type != lexer.EOF {
		wanted = ""
	}
	return mismatch(&token.Unexpected, wanted)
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
