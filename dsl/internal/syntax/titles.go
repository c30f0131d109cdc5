package syntax

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

var hasTitle = setOf([]string{"card", "game", "scenario"})

// checkTitles refuses a line break in a quoted name or an alias, where it could forge a line of output.
func checkTitles(tokens []lexer.Token) *mistake {
	for i := 1; i < len(tokens); i++ {
		t := &tokens[i]
		if t.Type != tokString || !strings.Contains(t.Value, `\n`) {
			continue
		}
		isAlias := tokens[i-1].Value == "aka" || i > 1 && tokens[i-2].Value == "aka" && tokens[i-1].Type == tokIdent
		if (isAlias || i == 1 && hasTitle[tokens[0].Value]) && strings.Contains(unquote(t), "\n") {
			return &mistake{t.Pos, `a name is on one line; remove the \n`}
		}
	}
	return nil
}
