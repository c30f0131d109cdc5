package repl

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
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
func listed(options []interp.Option, l *bytecode.Language) (lines []optionLine) {
	for i := 0; i < len(options); {
		before, after, first, size := run(options[i:])
		if size < shortestRun {
			lines = append(lines, optionLine{strconv.Itoa(i + 1), i, options[i]})
			i++
			continue
		}
		text := before + l.Say("a number from {low} to {high}", first, first+size-1) + after
		if first != i+1 {
			text += l.Say(" (type {key} for {n}, {next key} for {next n}, and so on)", i+1, first, i+2, first+1)
		}
		lines = append(lines, optionLine{fmt.Sprintf("%d..%d", i+1, i+size), i, interp.Option{Text: text}})
		i += size
	}
	return lines
}

// run measures how many of the first options are the same words around consecutive numbers.
func run(options []interp.Option) (before, after string, first, size int) {
	text := options[0].Text
	number := cmp.Or(options[0].Argument.Name, text[strings.LastIndex(text, " ")+1:])
	at := strings.LastIndex(text, number)
	first, err := strconv.Atoi(number)
	if err != nil || at < 0 {
		return "", "", 0, 0
	}
	before, after = text[:at], text[at+len(number):]
	for size < len(options) && options[size].Card == "" && options[size].Text == before+strconv.Itoa(first+size)+after {
		size++
	}
	return before, after, first, size
}
