// Package spreadsheet keeps a text in a CSV from being read as a formula, a number or a date.
package spreadsheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A CSV cannot say that a cell is text: quotes or not, a spreadsheet reads it as if it were typed,
// in its own language. These are the words that it may take for part of a value, in English,
// German, French, Spanish, Italian, Portuguese, Dutch and Japanese.
var (
	truths = strings.Fields("true false wahr falsch vrai faux verdadero falso vero verdadeiro waar onwaar")
	// calendar also counts by its first three letters, or more.
	calendar = strings.Fields(`
		january february march april may june july august september october november december
		januar februar märz mrz mai juni juli oktober dezember
		janvier février mars avril juin juillet août septembre octobre novembre décembre
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
		janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
		januari februari maart mrt mei augustus
		monday tuesday wednesday thursday friday saturday sunday`)
	units = strings.Fields("usd eur gbp jpy chf kr 令和 平成 昭和 大正 明治 午前 午後 日午前 日午後")
	// suffixes count only after a number: "3 p" is a time, but "P3" is not.
	suffixes = strings.Fields("a p m am pm e t z st nd rd th de 年 月 日 時 分 秒 円")

	letters = regexp.MustCompile(`\pL+`)
	eraDate = regexp.MustCompile(`^[mtshr]\d+[./-]\d+[./-]\d+$`)
)

// Inert puts an apostrophe before a text that a spreadsheet would retype.
func Inert(text string) string {
	if isRetyped(strings.ToLower(strings.TrimSpace(norm.NFKC.String(text)))) {
		return "'" + text
	}
	return text
}

func isRetyped(text string) bool {
	firstDigit := strings.IndexFunc(text, unicode.IsDigit)
	switch {
	case text == "":
		return false
	// These start a formula or an error, and an apostrophe would be dropped.
	case strings.ContainsAny(text[:1], "=+-@#'"), slices.Contains(truths, text), eraDate.MatchString(text):
		return true
	case firstDigit < 0:
		return !letters.MatchString(text)
	}
	for _, at := range letters.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		starts := func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) }
		isSuffix := at[0] > firstDigit && slices.Contains(suffixes, word)
		if !isSuffix && !slices.Contains(units, word) && !slices.ContainsFunc(calendar, starts) {
			return false
		}
	}
	return true
}
