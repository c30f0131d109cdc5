package decklist

import (
	"regexp"
	"slices"
	"strings"
)

// A name can hold digits, brackets and commas, so no pattern can take a line apart alone. A line
// is read in every way that the patterns allow, and the game's cards decide among the readings.

// reading is one way to take a line.
type reading struct {
	name, count string // count is "" if the line has none
	ordinal     string // the line's number in a numbered list
}

const (
	// number takes in what only looks like a count, so that it is reported and not read in part.
	number = `(-?\d+(?:[.,]\d+)*)`
	times  = `[x×✕✖*]`
	copies = `(?:枚|copies|copy|pcs)`
)

var (
	bullet  = regexp.MustCompile(`^(?:[-*+–—]\s+|-(\D)|[・•●○◆◇■□▼▽★☆>]\s*)(?:\[[ x]\]\s)?`)
	ordinal = regexp.MustCompile(`^[(#]?(\d+)[.):、](\D.*)$`)
	// A set code with a collector's number, a foil mark, or a remark.
	suffix = regexp.MustCompile(`\s*(?:[(\[]\d*[A-Za-z][\w:/-]*[)\]](?:\s+[A-Za-z-]*\d+[a-z★]?)?(?:\s+\*[A-Z]\*)?|\s(?:#|//).*|\s[A-Z]{2,}\d*[- ][A-Z]*\d+|\s<\w+>)$`)
	// The same before a name, or a card's own number.
	prefix = regexp.MustCompile(`^(?:\[\d*[A-Z][\w:/*★+-]*\]|[A-Z][A-Z\d]*[-/][A-Z]*\d+\s)\s*`)

	countFirst = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^` + number + `\s*(?:` + times + `|` + copies + `|[-–]\s)\s*(.+)$`),
		regexp.MustCompile(`(?i)^(?:` + times + `\s*)?` + number + `\s*([^\d\s.,].*)$`),
		regexp.MustCompile(`^` + number + `\s+(\d.*)$`),
		regexp.MustCompile(`(?i)^` + number + `\s+cop(?:y|ies) of\s+(.+)$`),
		regexp.MustCompile(`(?i)^\[` + number + times + `?\]\s*(.+)$`),
		// Forge's set and picture, and its + for a foil.
		regexp.MustCompile(`^` + number + `\s+([^|]+)\|[A-Z\d_]+(?:\|\S*)*$`),
		regexp.MustCompile(`^` + number + `\s+([^|]+)\+\|[A-Z\d_]+(?:\|\S*)*$`),
	}
	countLast = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(.+?)\s*(?:` + times + `|[:=]|\s[-–—]\s|\.{2,})\s*` + number + `\s*` + copies + `?$`),
		regexp.MustCompile(`(?i)^(.+?)\s*[(\[]` + times + `?` + number + copies + `?[)\]]$`),
		regexp.MustCompile(`(?i)^(.*?\D)` + number + `\s*(?:` + copies + `|` + times + `)?$`),
	}
	countCell = regexp.MustCompile(`(?i)^` + times + `?\s*` + number + `\s*(?:` + copies + `|` + times + `)?$`)
)

// readings lists the ways to take a line, the likeliest first.
func readings(line string) (all []reading) {
	line = strings.TrimSpace(bullet.ReplaceAllString(line, "$1"))
	starts := []reading{{name: line}}
	if m := ordinal.FindStringSubmatch(line); m != nil {
		starts = slices.Insert(starts, 0, reading{name: strings.TrimSpace(m[2]), ordinal: m[1]})
	}
	var uncounted []reading
	for _, start := range starts {
		for _, text := range withoutSuffix(start.name) {
			for _, pattern := range countFirst {
				if m := pattern.FindStringSubmatch(text); m != nil {
					all = append(all, reading{m[2], m[1], start.ordinal})
				}
			}
			for _, pattern := range countLast {
				if m := pattern.FindStringSubmatch(text); m != nil {
					for _, name := range withoutSuffix(strings.TrimSpace(m[1])) {
						all = append(all, reading{name, m[2], start.ordinal})
					}
				}
			}
			uncounted = append(uncounted, reading{text, "", start.ordinal})
		}
	}
	all = append(all, uncounted...)
	for _, w := range all {
		if short := prefix.ReplaceAllString(w.name, ""); short != w.name && short != "" {
			all = append(all, reading{short, w.count, w.ordinal})
		}
	}
	return all
}

var timesSuffix = regexp.MustCompile(`(?i)[(\[]` + times + `\d+[)\]]$|[)\]]\s+` + times + `\d+$`)

func withoutSuffix(text string) []string {
	if short := suffix.ReplaceAllString(text, ""); short != text && short != "" && !timesSuffix.MatchString(text) {
		return []string{short, text}
	}
	return []string{text}
}
