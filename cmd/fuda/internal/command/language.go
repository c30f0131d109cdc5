package command

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// language is the code that --language gives. Without one, a terminal gets the locale's language if the
// game declares it, and a pipe or a file gets English, so that a script's output is the same everywhere.
func (r *Request) language(ruleset *dsl.Ruleset) (string, error) {
	if r.Language != "" {
		code := cmp.Or(baseLanguage(r.Language), r.Language)
		return code, ruleset.CheckLanguage(code)
	}
	locale := baseLanguage(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	if console.IsTerminal(r.Stdout) && slices.Contains(ruleset.Languages(), locale) {
		return locale, nil
	}
	return bytecode.English, nil
}

// baseLanguage reads "ja" from "ja_JP.UTF-8" or "ja-JP".
func baseLanguage(locale string) string {
	if end := strings.IndexAny(locale, "_-.@"); end >= 0 {
		locale = locale[:end]
	}
	return strings.ToLower(locale)
}
