package table

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// A cell is data. It is read by the type of its stat and written out as a literal or a name, so
// nothing in it is ever worked out.

// What can part the values in a cell.
const (
	commas  = ",;、，､；\n"
	slashes = "/／|"
	spaces  = " \u00a0\u3000+＋&・"
)

var (
	dash     = regexp.MustCompile(`^[-‐‑–—―−－ー]+$`)
	quoted   = regexp.MustCompile(`^"(?:\\.|[^"\\])*"$`)
	nameLike = regexp.MustCompile(`^[\pL_][\pL\pM\pN_ ]*$`)
	sum      = regexp.MustCompile(`[\d)] ?[-+*/] ?[\w(]|^=`)
)

// arguments writes the cell of a stat, or of a keyword that may take several values.
func (p *parser) arguments(card *draft, types []syntax.Type, c cell) {
	if len(types) == 1 {
		p.value(card, types[0], c, false)
		return
	}
	dividers := commas
	if p.values[types[0].Names[0].Text] != nil {
		dividers += slashes
	}
	for i, part := range c.unbracketed().split(dividers) {
		if i > 0 {
			card.add(part.start, ", ")
		}
		p.value(card, types[min(i, len(types)-1)], part, true)
	}
}

func (p *parser) value(card *draft, t syntax.Type, c cell, isPart bool) {
	name := t.Names[0].Text
	isWords := name == "text" || name == "definition"
	if t.Shape == "" || !isWords && p.constants[identifier(c.text)] {
		card.add(c.start, p.literal(name, c, isPart))
		return
	}
	var parts []cell
	switch inner := c.unbracketed(); {
	case isWords:
		parts = inner.split(commas)
	case name == "int" && key(c.text) != "none":
		parts = p.numbers(inner)
	case key(c.text) != "none" || p.values[name]["none"] != nil:
		for _, part := range inner.split(commas + slashes) {
			parts = append(parts, p.members(p.values[name], part)...)
		}
	}
	card.add(c.start, "[")
	for i, part := range parts {
		if i > 0 {
			card.add(part.start, ", ")
		}
		card.add(part.start, p.literal(name, part, true))
	}
	card.add(c.start, "]")
}

// members cuts "Bird Ghost" or "Deep Blue+Red" into values of an enum, which may have several words.
func (p *parser) members(values words, c cell) []cell {
	const mostWords = 64
	pieces := c.split(spaces)
	if len(pieces) < 2 || len(pieces) > mostWords || slices.Contains(values[key(c.text)], c.text) {
		return []cell{c}
	}
	readings := make([][][]cell, len(pieces)+1) // up to two, of the pieces from each on
	readings[len(pieces)] = [][]cell{nil}
	for i, first := range slices.Backward(pieces) {
		for j := i; j < len(pieces); j++ {
			value := first
			value.text = c.text[first.offset-c.offset : pieces[j].offset-c.offset+len(pieces[j].text)]
			for _, rest := range readings[j+1] {
				if len(readings[i]) < 2 && values[key(value.text)] != nil {
					readings[i] = append(readings[i], append([]cell{value}, rest...))
				}
			}
		}
	}
	switch all := readings[0]; {
	case len(all) == 0 && values[key(c.text)] == nil:
		return pieces // the message is about the word that is no value
	case len(all) == 0:
		return []cell{c}
	case len(all) > 1:
		spelt := func(parts []cell) string {
			var names []string
			for _, part := range parts {
				names = append(names, values.find(part.text)[0])
			}
			return strings.Join(names, ", ")
		}
		p.errs.Errorf(c.start, "ambiguous", "'%s' can be '%s' or '%s'; write one of them exactly",
			shown(c), spelt(all[0]), spelt(all[1]))
	}
	return readings[0][0]
}

// literal writes one value. In a part of a cell, quotes keep a text's commas inside it.
func (p *parser) literal(typeName string, c cell, isPart bool) string {
	values := p.values[typeName]
	truth, isTruth := truths[bytecode.Fold(c.text)]
	if values != nil {
		c.text = strings.TrimPrefix(c.text, typeName+".")
	}
	switch {
	case (typeName == "definition" || typeName == "text" && isPart) && quoted.MatchString(c.text):
		return c.text
	case typeName == "text" || typeName == "definition":
		return bytecode.Quote(tidy(unmarked(c.text)))
	case values.find(c.text) != nil:
		return backquote(p.spelling(values, c))
	case typeName == "bool" && isTruth:
		return strconv.FormatBool(truth)
	case p.constants[identifier(c.text)] || p.spoilt[c.text] && nameLike.MatchString(c.text):
		return backquote(identifier(c.text))
	case typeName == "bool":
		return strconv.FormatBool(p.isYes(c))
	case typeName == "int":
		if literal, ok := p.number(c); ok {
			return literal
		}
		p.misfit(c, "a whole number")
	case key(c.text) == "none":
	case values != nil:
		choices := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(values))...))))
		p.errs.Errorf(c.start, "unknown-name", "%s", bytecode.Unknown(typeName, shown(c), choices))
	case nameLike.MatchString(c.text):
		return backquote(identifier(c.text)) // of a zone or a phase
	default:
		p.misfit(c, "a value of '"+typeName+"'")
	}
	return "none"
}

func (p *parser) misfit(c cell, needed string) {
	hint := bytecode.Hint(c.text, slices.Collect(maps.Keys(p.constants)))
	if sum.MatchString(c.text) {
		hint = "; a cell is never worked out, so write the result, or the name of a const"
	}
	p.errs.Errorf(c.start, "table", "%s is needed here, not '%s'%s", needed, shown(c), hint)
}

// truths lacks x; see noteTick. Spreadsheets translate TRUE.
var truths = map[string]bool{
	"true": true, "yes": true, "y": true, "1": true, "はい": true, "あり": true,
	"○": true, "◯": true, "〇": true, "●": true,
	"✓": true, "✔": true, "✔\ufe0f": true, "☑": true, "✅": true,
	"false": false, "no": false, "n": false, "0": false, "×": false, "☐": false, "いいえ": false, "なし": false,
	"wahr": true, "vrai": true, "verdadero": true, "verdadeiro": true, "vero": true, "waar": true,
	"falsch": false, "faux": false, "falso": false, "onwaar": false,
}

func isNo(text string) bool {
	yes, ok := truths[bytecode.Fold(text)]
	return ok && !yes
}

func (p *parser) isYes(c cell) bool {
	yes, ok := truths[bytecode.Fold(c.text)]
	if !ok && c.text != "" && key(c.text) != "x" {
		p.misfit(c, "yes or no")
	}
	return yes || key(c.text) == "x"
}

// noteTick refuses an x, which is a tick, in a column that has another sign for one: there it is likely a cross.
func (p *parser) noteTick(column column, c cell) {
	if !column.field.holds("bool") {
		return
	}
	signs := p.ticks[column.field]
	if key(c.text) == "x" && signs.x.text == "" {
		signs.x = c
	} else if truths[c.text] && strings.ContainsAny(c.text, "○◯〇●✓✔☑✅") {
		signs.other = c
	}
	p.ticks[column.field] = signs
	if signs.x.text != "" && signs.other.text != "" {
		p.errs.Errorf(signs.x.start, "ambiguous", "in a column that has %s too, x can be a tick or a cross; write yes or no",
			signs.other.text)
	}
}

// unmarked drops the apostrophe that keeps a dash, or what looks like a spreadsheet's error, as text.
func unmarked(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && (dash.MatchString(rest) || source.Mangled(rest) != "") {
		return rest
	}
	return text
}

// shown is a cell's text for a message.
func shown(c cell) string {
	const longest = 40
	text := []rune(tidyName(c.text))
	return string(text[:min(len(text), longest)])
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
