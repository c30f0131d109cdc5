package syntax

import (
	"fmt"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/language"
)

// checkLanguages refuses two letters after `aka` that are no language's code. The slip would otherwise
// hide the alias from its readers in silence.
func checkLanguages(tokens []lexer.Token) *mistake {
	for i := 1; i+1 < len(tokens); i++ {
		code := tokens[i]
		if tokens[i-1].Value != "aka" || code.Type != tokIdent || len(code.Value) != 2 || tokens[i+1].Type != tokString {
			continue
		}
		if err := checkCode(code.Value, code.Pos); err != nil {
			return err
		}
	}
	return nil
}

func checkCode(code string, at Pos) *mistake {
	if isLanguage(code) {
		return nil
	}
	if meant := likelyLanguage(code); meant != "" {
		return &mistake{at, fmt.Sprintf("'%s' is not the code of a language; did you mean '%s'?", code, meant)}
	}
	return &mistake{at, fmt.Sprintf("'%s' is not the code of a language, such as 'en' or 'ja'", code)}
}

func isLanguage(code string) bool {
	_, err := language.ParseBase(code)
	return err == nil
}

// likelyLanguage reads a code as a country's, such as jp, or else as two swapped letters.
func likelyLanguage(code string) string {
	if country, err := language.ParseRegion(code); err == nil && country.IsCountry() {
		spoken, _ := language.Make("und-" + code).Base()
		return spoken.String()
	}
	if swapped := code[1:] + code[:1]; isLanguage(swapped) {
		return swapped
	}
	return ""
}
