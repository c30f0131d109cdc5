package decklist

import (
	"regexp"
	"slices"
	"strings"
)

// The words of deck-building sites, as headingKey gives them.
var (
	mainWords  = []string{"deck", "decklist", "main", "maindeck", "mainboard", "デッキ", "デッキリスト", "メイン", "メインデッキ"}
	asideWords = []string{"side", "sideboard", "sidedeck", "maybeboard", "サイド", "サイドボード", "サイドデッキ"}
	totalWords = []string{"total", "totalcard", "cardtotal", "grandtotal", "subtotal", "sum", "合計", "計", "小計", "総数", "全", "合計枚数"}
)

var (
	decorated = regexp.MustCompile(`^(?:[◆◇■□▼▽]|--|==|\*\*.*\*\*$|【.*】\s*(?:\(.*\))?$|\[.*\]\s*(?:\(.*\))?$)|:$`)
	subtotal  = regexp.MustCompile(`(?i)[(\[]?\s*(?:[x×]\s*)?\b(\d+)\s*(?:枚|cards?)?\s*[)\]]?[:\s]*$`)
	// "50 cards", "12 units"
	countedFirst = regexp.MustCompile(`^(\d+)\s+(\D+)$`)
	// A title, or a fact that a site adds to a list.
	labelled = regexp.MustCompile(`(?i)^(?:(?:deck\s*name|name|title|author|format|date|created by|デッキ名|作者|作成者)\s*:|https?://\S+$)`)
)

// splitHeading gives a heading's words, and its count or "".
func splitHeading(text string) (words, count string) {
	const ornaments = " \t,;\"'◆◇■□▼▽●★【】[]<>=-*:!|"
	text = strings.Trim(text, ornaments)
	if m := subtotal.FindStringSubmatch(text); m != nil && m[0] != text {
		return strings.Trim(strings.TrimSuffix(text, m[0]), ornaments), m[1]
	} else if m := countedFirst.FindStringSubmatch(text); m != nil {
		if key := headingKey(m[2]); key == "card" {
			return totalWords[0], m[1]
		}
		return m[2], m[1]
	}
	return text, ""
}

// knownHeading follows a heading that names a zone, a kind or a part of a list, or a total.
func (r *reader) knownHeading(text string) bool {
	words, count := splitHeading(text)
	switch key := headingKey(words); {
	case key == "":
		return false
	case slices.Contains(totalWords, key):
		r.checkTotal(count)
	case r.game.zones[key] != "":
		r.zone, r.aside = r.game.zones[key], ""
		r.open(zoneLevel, count)
	case slices.Contains(mainWords, key):
		r.zone, r.aside = r.game.mainZone, ""
		r.open(zoneLevel, count)
	case slices.Contains(asideWords, key):
		r.aside = words
		r.open(zoneLevel, "")
	case r.game.kinds[key]:
		r.subheading(count)
	default:
		return false
	}
	return true
}

// subheading ends the part for a zone that cards reach by their kind anyway. Under any other
// zone's heading, it only groups that zone's cards.
func (r *reader) subheading(count string) {
	if r.zone != r.game.mainZone && r.game.dealt[r.zone] > 0 {
		r.zone = ""
	}
	r.open(groupLevel, count)
}
