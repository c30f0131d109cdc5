package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// value writes a cell as fuda, by the type of its stat. What is in none of the forms that people
// type is copied, so a cell can also hold an expression.
func (p *parser) value(card *draft, t syntax.Type, c cell) {
	if t.Shape == "" {
		if literal, ok := p.literal(t.Names, c.text, c); ok {
			card.add(c.start, literal)
		} else {
			card.copy(c)
		}
		return
	}
	open, shut := "[", "]"
	if t.Shape == arguments {
		open, shut = "", ""
	}
	if literals, ok := p.literals(t, c); ok {
		card.add(c.start, open+strings.Join(literals, ", ")+shut)
	} else if strings.HasPrefix(c.text, "[") {
		card.copy(c)
	} else {
		card.add(c.start, open)
		card.copy(c)
		card.add(c.end(), shut)
	}
}

func (p *parser) literals(t syntax.Type, c cell) (literals []string, ok bool) {
	text := c.text
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	if strings.Contains(text, `"`) {
		return nil, false
	}
	dividers := ",;、，､；\n"
	if p.values[t.Names[0].Text] != nil {
		dividers += "/／|"
	}
	for i, part := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(dividers, r) }) {
		names := t.Names
		if t.Shape == arguments {
			names = names[min(i, len(names)-1):][:1]
		}
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		literal, ok := p.literal(names, part, c)
		if !ok {
			return nil, false
		}
		literals = append(literals, literal)
	}
	return literals, len(literals) > 0
}

func (p *parser) literal(typeNames []syntax.Name, text string, c cell) (literal string, ok bool) {
	if len(typeNames) != 1 {
		return "", false
	}
	switch name := typeNames[0].Text; {
	case name == "text":
		return bytecode.Quote(tidy(text)), true
	case name == "definition":
		return bytecode.Quote(tidy(text)), !strings.HasPrefix(text, `"`)
	case name == "bool":
		truth, ok := truths[bytecode.Fold(text)]
		return strconv.FormatBool(truth), ok
	case name == "int":
		return p.number(text, c)
	case len(p.values[name].find(text)) > 0:
		return backquote(p.spelling(p.values[name], text, c)), true
	}
	return "", false
}

func (p *parser) isYes(c cell) bool {
	yes, ok := truths[bytecode.Fold(c.text)]
	if !ok && c.text != "" {
		p.errs.Errorf(c.start, "table", "yes or no is needed here, not '%.40s'", c.text)
	}
	return yes
}

// truths lacks x, which is a tick to some and a cross to others. Spreadsheets translate TRUE.
var truths = map[string]bool{
	"true": true, "yes": true, "y": true, "1": true, "○": true, "◯": true, "〇": true, "✓": true, "✔": true, "はい": true, "あり": true,
	"false": false, "no": false, "n": false, "0": false, "×": false, "いいえ": false, "なし": false,
	"wahr": true, "vrai": true, "verdadero": true, "falsch": false, "faux": false, "falso": false,
}

var (
	signs      = strings.NewReplacer("−", "-", "–", "-", "‐", "-")
	numeric    = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+|%|-)?$`)
	bracketed  = regexp.MustCompile(`^\([\d.,]+\)$`)
	noNumber   = regexp.MustCompile(`^(?i:n/a|nan|-?inf|-+|\?+)$`)
	decimal    = regexp.MustCompile(`^[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d{1,2})?$`)
	grouped    = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.0+)?$`)
	eitherWay  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	groupMarks = strings.NewReplacer(",", "", ".", "", "'", "", " ", "")
)

// number reads a whole number as spreadsheets write one.
func (p *parser) number(written string, c cell) (literal string, ok bool) {
	text := strings.TrimPrefix(signs.Replace(norm.NFKC.String(written)), "'") // the mark for "keep as text"
	if bracketed.MatchString(text) {
		p.errs.Errorf(c.start, "ambiguous", "a number in brackets is negative in accounts; write it without them, with a minus sign if it is")
		return "0", true
	} else if !numeric.MatchString(text) && !noNumber.MatchString(text) {
		return "", false
	}
	// Where commas part the cells, they are not decimal marks.
	if eitherWay.MatchString(text) && (p.separator != ',' || strings.Contains(text, ".")) {
		p.errs.Errorf(c.start, "ambiguous", "%s can be %s or have a decimal mark; write the number with digits only", text, groupMarks.Replace(text))
		return "0", true
	}
	if m := grouped.FindStringSubmatch(text); m != nil {
		text = groupMarks.Replace(m[1])
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	literal = strconv.FormatFloat(value, 'f', -1, 64)
	if err != nil || !decimal.MatchString(text) || strings.Contains(literal, ".") {
		p.errs.Errorf(c.start, "table", "a whole number is needed here, not '%.40s'", written)
	} else if math.Abs(value) > math.MaxInt32 {
		p.errs.Errorf(c.start, "table", "this number is too large; the largest is %d", math.MaxInt32)
	}
	return literal, true
}

// tidy gives letters, digits and kana their usual widths. Punctuation stays as it is written.
func tidy(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch fullWidth := r >= '０' && r <= 'ｚ' && (unicode.IsLetter(r) || unicode.IsDigit(r)); {
		case fullWidth, r >= '｡' && r <= 'ﾟ':
			out.WriteString(norm.NFKC.String(string(r)))
		case r != '\n' && r != '\u3000' && unicode.IsSpace(r):
			out.WriteByte(' ')
		default:
			out.WriteRune(r)
		}
	}
	return norm.NFC.String(out.String())
}

// tidyName also puts a name on one line, with single spaces.
func tidyName(text string) string { return strings.Join(strings.Fields(tidy(text)), " ") }

func backquote(name string) string {
	if name == "" {
		return ""
	}
	return "`" + name + "`"
}
