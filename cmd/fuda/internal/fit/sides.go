package fit

import "strings"

// SideBySide sets two lists of texts in columns, each text level with its counterpart.
func SideBySide(left, right []string) (lines []string) {
	const margin, divider = "  ", " | "
	const width = (columns - len(margin) - len(divider)) / 2
	for i := range max(len(left), len(right)) {
		a, b := narrow(at(left, i), width), narrow(at(right, i), width)
		for j := range max(len(a), len(b)) {
			lines = append(lines, strings.TrimRight(margin+widths.FillRight(at(a, j), width)+divider+at(b, j), " "))
		}
	}
	return lines
}

func at(texts []string, i int) string {
	if i < len(texts) {
		return texts[i]
	}
	return ""
}

// narrow is Text for a column.
func narrow(text string, width int) (lines []string) {
	const indent = "  "
	line := ""
	for _, word := range strings.Fields(text) {
		if line == "" {
			line = word
		} else if Width(line+" "+word) <= width {
			line += " " + word
		} else {
			lines, line = append(lines, line), indent+word
		}
		for Width(line) > width {
			head := widths.Truncate(line, width, "")
			lines, line = append(lines, head), indent+line[len(head):]
		}
	}
	return append(lines, line)
}
