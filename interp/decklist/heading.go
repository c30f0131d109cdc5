package decklist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
)

// The words of deck-building sites, as headingKey gives them.
var (
	mainWords  = []string{"deck", "decklist", "main", "maindeck", "mainboard", "デッキ", "デッキリスト", "メイン", "メインデッキ"}
	asideWords = []string{"side", "sideboard", "sidedeck", "maybeboard", "サイド", "サイドボード", "サイドデッキ"}
	totalWords = []string{"total", "totalcard", "sum", "合計", "計"}
)

var (
	decorated = regexp.MustCompile(`^(?:[◆◇■□▼▽]|--|==|【.*】\s*(?:\(.*\))?$|\[.*\]\s*(?:\(.*\))?$)|:$`)
	subtotal  = regexp.MustCompile(`(?i)[(\[]?\s*\d+\s*(?:枚|cards?)?\s*[)\]]?[:\s]*$`)
)

func headingWords(text string) string {
	const ornaments = " \t,;\"'◆◇■□▼▽●★【】[]<>=-*:!"
	return strings.Trim(subtotal.ReplaceAllString(strings.Trim(text, ornaments), ""), ornaments)
}

// knownHeading follows a heading that names a zone, a kind or a part of a list, or a total.
func (r *reader) knownHeading(text string) bool {
	words := headingWords(text)
	switch key := headingKey(words); {
	case key == "":
		return false
	case r.game.zones[key] != "":
		r.zone, r.aside = r.game.zones[key], ""
	case slices.Contains(mainWords, key):
		r.zone, r.aside = r.game.mainZone, ""
	case slices.Contains(asideWords, key):
		r.aside = words
	case r.game.kinds[key]:
		r.subheading()
	case slices.Contains(totalWords, key):
		r.report(dsl.SeverityWarning, "skipped as a total; the lines above it have %d cards", r.total)
	default:
		return false
	}
	return true
}

// subheading ends the part for a zone that cards reach by their kind anyway. Under any other
// zone's heading, it only groups that zone's cards.
func (r *reader) subheading() {
	if r.zone != r.game.mainZone && r.game.dealt[r.zone] > 0 {
		r.zone = ""
	}
}
