package fuzz

import (
	"regexp"
	"slices"

	"github.com/fuda/fuda/dsl"
)

// reducible matches what a game may do without: a line, a statement or member, or a block's contents.
var reducible = []*regexp.Regexp{
	regexp.MustCompile(`(?m)^.*\n`),
	regexp.MustCompile(`;[^;{}\n]*(\{[^{}\n]*(\{[^{}\n]*\}[^{}\n]*)*\})?`),
	regexp.MustCompile(`[^;{}\n]*;`),
}

// reduce cuts a game down for as long as it checks clean and differs from the reference.
func reduce(text string, seed uint64) (string, error) {
	const otherSeeds = 20 // a cut changes which options the answers pick
	var l lockstep
	var difference error
	differs := func(text string) bool {
		program, err := dsl.Parse(dsl.File{Name: "generated.fuda", Text: text}).Compile()
		for try := uint64(0); err == nil && try <= otherSeeds; try++ {
			if found := l.playBothWays(program, seed+try); isBreach(found) {
				seed, difference = seed+try, found
				return true
			}
		}
		return false
	}
	for before := ""; before != text; {
		before = text
		for _, pattern := range reducible {
			for _, at := range slices.Backward(pattern.FindAllStringIndex(text, -1)) {
				if shorter := text[:at[0]] + text[at[1]:]; differs(shorter) {
					text = shorter
				}
			}
		}
	}
	return text, difference
}
