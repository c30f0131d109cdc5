package repl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/interp"
)

// shortestRun is the fewest options that share a line. Fewer are quicker read one by one.
const shortestRun = 6

// optionLine is an option, or a run of them, with what a person types to take it.
type optionLine struct {
	keys  string
	first int // its place among the options
	interp.Option
}

// offered returns the options that differ in their results, and the game's index for each.
func offered(decision interp.Decision) (options []interp.Option, indexes []int) {
	for i, option := range decision.Options {
		if !option.Duplicate {
			options, indexes = append(options, option), append(indexes, i)
		}
	}
	return options, indexes
}

// listed numbers the options, and folds each long run that counts up.
func listed(options []interp.Option) (lines []optionLine) {
	for i := 0; i < len(options); {
		label, first, size := run(options[i:])
		if size < shortestRun {
			lines = append(lines, optionLine{strconv.Itoa(i + 1), i, options[i]})
			i++
			continue
		}
		text := fmt.Sprintf("%sa number from %d to %d", label, first, first+size-1)
		if first != i+1 {
			text += fmt.Sprintf(" (type %d for %d, %d for %d, and so on)", i+1, first, i+2, first+1)
		}
		lines = append(lines, optionLine{fmt.Sprintf("%d..%d", i+1, i+size), i, interp.Option{Text: text}})
		i += size
	}
	return lines
}

// run measures how many of the first options are one label before consecutive numbers.
func run(options []interp.Option) (label string, first, size int) {
	text := options[0].Text
	label = text[:strings.LastIndex(text, " ")+1]
	first, err := strconv.Atoi(text[len(label):])
	for err == nil && size < len(options) && options[size].Card == "" && options[size].Text == label+strconv.Itoa(first+size) {
		size++
	}
	return label, first, size
}
