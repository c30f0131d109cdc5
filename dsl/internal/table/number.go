package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	signs      = strings.NewReplacer("−", "-", "–", "-", "‐", "-")
	numeric    = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+|%|-)?$`)
	bracketed  = regexp.MustCompile(`^\([\d.,]+\)$`)
	decimal    = regexp.MustCompile(`^[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d{1,2})?$`)
	grouped    = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.0+)?$`)
	eitherWay  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	groupMarks = strings.NewReplacer(",", "", ".", "", "'", "", " ", "")
)

// number reads a whole number as spreadsheets write one. It is not ok, and silent, for what is no number at all.
func (p *parser) number(c cell) (literal string, ok bool) {
	text := strings.TrimPrefix(signs.Replace(norm.NFKC.String(c.text)), "'") // the mark for "keep as text"
	if bracketed.MatchString(text) {
		p.errs.Errorf(c.start, "ambiguous", "%s can be %s or, as a number in brackets is negative in accounts, -%[2]s; "+
			"write one of those", text, strings.Trim(text, "()"))
		return "0", true
	} else if !numeric.MatchString(text) {
		return "", false
	}
	// Where commas part the cells, they are not decimal marks.
	if eitherWay.MatchString(text) && (p.separator != ',' || strings.Contains(text, ".")) {
		p.errs.Errorf(c.start, "ambiguous", "%s can be %s or have a decimal mark; write the number with digits only",
			text, groupMarks.Replace(text))
		return "0", true
	}
	if m := grouped.FindStringSubmatch(text); m != nil {
		text = groupMarks.Replace(m[1])
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	literal = strconv.FormatFloat(value, 'f', -1, 64)
	if err != nil || !decimal.MatchString(text) || strings.Contains(literal, ".") {
		p.misfit(c, "a whole number")
	} else if math.Abs(value) > math.MaxInt32 {
		p.errs.Errorf(c.start, "table", "this number is too large; the largest is %d", math.MaxInt32)
	}
	return literal, true
}

var (
	date      = regexp.MustCompile(`^(?:\d\d?/\d\d?/(?:19|20)\d\d|(?:19|20)\d\d/\d\d?/\d\d?)$`)
	thousands = regexp.MustCompile(`(?:^|\D)[1-9]\d{0,2},0\d\d\b|^[1-9]\d{0,2}(?: \d{3})+$`)
)

// numbers cuts a list of numbers, which spaces and + can part too.
func (p *parser) numbers(c cell) (parts []cell) {
	if date.MatchString(c.text) {
		p.errs.Errorf(c.start, "ambiguous", "%s can be a date or three numbers; put commas between numbers", c.text)
	} else if thousands.MatchString(c.text) {
		p.errs.Errorf(c.start, "ambiguous", "'%s' can be one large number or several; "+
			"write a number with digits only, and a comma and a space before the next", shown(c))
	}
	for _, part := range c.split(commas + slashes) {
		if decimal.MatchString(part.text) {
			parts = append(parts, part)
		} else {
			parts = append(parts, part.split(spaces)...)
		}
	}
	return parts
}
