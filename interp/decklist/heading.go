package decklist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// The words of deck-building sites, as headingKey gives them.
var (
	mainWords = []string{"deck", "decklist", "main", "maindeck", "mainboard", "デッキ", "デッキリスト", "メイン", "メインデッキ"}
	sideWords = []string{"side", "sideboard", "sidedeck", "sb", "サイド", "サイドボード", "サイドデッキ"}
	// A game may keep these parts in a zone of another name, which a card then reaches by its kind.
	partWords = []string{"extra", "extradeck", "エクストラ", "エクストラデッキ", "commander", "companion"}
	// These head facts about the deck.
	factWords  = []string{"about", "metadata", "shop", "quest"}
	totalWords = []string{"total", "totalcard", "cardtotal", "grandtotal", "subtotal", "sum", "合計", "計", "小計", "総数", "全", "合計枚数"}
)

var (
	decorated = regexp.MustCompile(`^(?:[◆◇■□▼▽]|--|==|\*\*.*\*\*$|【.*】\s*(?:\(.*\))?$|\[.*\]\s*(?:\(.*\))?$)|:$`)
	subtotal  = regexp.MustCompile(`(?i)[(\[]?\s*(?:[x×]\s*)?\b(\d+)\s*(?:枚|cards?)?\s*[)\]]?[:\s]*$`)
	// "50 cards", "12 units"
	countedFirst = regexp.MustCompile(`^(\d+)\s+(\D+)$`)
	// Forge's "Name=Owls", and Arena's "Name Owls"
	fact = regexp.MustCompile(`^[\w ]+=|^Name\s`)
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
	case slices.Contains(totalWords, key):
		r.checkTotal(count)
	case r.game.zoneOf(key) != "" || slices.Contains(mainWords, key):
		r.enter(words)
		r.open(zoneLevel, count)
	case slices.Contains(sideWords, key) || key == "maybeboard" || slices.Contains(partWords, key) && !r.game.kinds[key]:
		r.enter(words)
		r.open(zoneLevel, "")
	case key != "" && r.game.kinds[key]:
		r.subheading(count)
	case slices.Contains(factWords, key) && count == "" && (r.total == 0 || strings.HasPrefix(text, "[")):
		r.facts = true
	default:
		return false
	}
	return true
}

// zoneOf returns the zone that a heading's key names, or "".
func (c *catalogue) zoneOf(key string) string {
	switch {
	case c.zones[key] != "":
		return c.zones[key]
	case slices.Contains(mainWords, key):
		return c.mainZone
	case slices.Contains(sideWords, key):
		return c.sideboard
	case key == "commander":
		return cmp.Or(c.zones["command"], c.zones["commandzone"])
	case slices.Contains(partWords, key):
		return cmp.Or(c.zones[key+"deck"], c.zones[strings.TrimSuffix(key, "deck")])
	}
	return ""
}

// enter sends the cards that follow to the part of the deck that has a name, or with "" by their kind.
func (r *reader) enter(name string) {
	words, _ := splitHeading(name)
	key := headingKey(words)
	r.zone, r.aside, r.facts = r.game.zoneOf(key), "", false
	if r.zone == "" && !slices.Contains(mainWords, key) && !r.game.kinds[key] {
		r.aside = words
	}
	r.short = key == "commander" || key == "companion"
	r.namesSideboard = r.namesSideboard || r.zone == r.game.sideboard && r.zone != ""
}

// subheading ends the part for a zone that cards reach by their kind anyway. Under any other
// zone's heading, it only groups that zone's cards.
func (r *reader) subheading(count string) {
	if r.zone != r.game.mainZone && r.game.dealt[r.zone] > 0 {
		r.zone = ""
	}
	r.open(groupLevel, count)
}
