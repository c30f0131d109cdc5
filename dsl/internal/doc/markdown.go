package doc

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plain keeps an author's words from being read as Markdown, in a cell or a heading.
func plain(text string) string {
	var out strings.Builder
	runes := []rune(lineBreaks.Replace(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case strings.ContainsRune("\\`*[]<>|#&~$", r), r == '_' && !(inWord(i-1) && inWord(i+1)):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// fence returns at least so many backquotes, and more than any run of them in text.
func fence(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// code is a span of code for a cell.
func code(text string) string {
	if text == "" {
		return ""
	}
	text = strings.NewReplacer("|", `\|`, "\n", " ").Replace(lineBreaks.Replace(text))
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return fence(text, 1) + text + fence(text, 1)
}

func codes(texts []string) string {
	var spans []string
	for _, text := range texts {
		spans = append(spans, code(text))
	}
	return strings.Join(spans, ", ")
}

// table leaves out the columns that are empty, and with no rows, its heading too.
func (p *page) table(heading string, columns []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	var kept []int
	for i := range columns {
		if slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" }) {
			kept = append(kept, i)
		}
	}
	fmt.Fprintf(&p.out, "\n%s\n\n", heading)
	for _, row := range slices.Concat([][]string{columns, slices.Repeat([]string{"---"}, len(columns))}, rows) {
		for _, i := range kept {
			fmt.Fprintf(&p.out, "| %s ", row[i])
		}
		p.out.WriteString("|\n")
	}
}

func (p *page) listing(sources []string) {
	if text := lineBreaks.Replace(strings.Join(sources, "\n\n")); text != "" {
		fmt.Fprintf(&p.out, "\n%sfuda\n%s\n%[1]s\n", fence(text, 3), text)
	}
}
