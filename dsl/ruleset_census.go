package dsl

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/dsl/source"
)

// largeRuleset is the size in bytes from which reading a ruleset can take more than a moment.
const largeRuleset = 256 << 10

// countSources starts the census with the prelude and the source files, before they are parsed.
// Tables follow later, since the sources say how to read them.
func (r *Ruleset) countSources() (*syntax.Census, *diag.Diagnostic) {
	size := 0
	for _, file := range r.files {
		size += len(file.Text)
	}
	census := &syntax.Census{Large: size > largeRuleset}
	for _, file := range slices.Concat(r.library[:1], r.files) {
		if !source.IsTable(file.Name) {
			census.File(file.Name, file.Text)
		}
	}
	refusal := census.Refusal(false)
	if refusal != nil && slices.ContainsFunc(r.files, mayOverride) {
		refusal = census.Refusal(true)
	}
	return census, refusal
}

func mayOverride(file File) bool {
	return source.IsTable(file.Name) && strings.Contains(strings.ToLower(file.Text), "override")
}

func (r *Ruleset) countTables(census *syntax.Census, vocabulary *table.Vocabulary) *diag.Diagnostic {
	if !census.Large {
		return nil
	}
	for _, file := range r.files {
		if source.IsTable(file.Name) {
			if refusal := table.Count(file.Name, file.Text, vocabulary, census); refusal != nil {
				return refusal
			}
		}
	}
	return census.Refusal(false)
}

// giveUp leaves a ruleset that is past a limit with no declarations, and that one mistake.
func (r *Ruleset) giveUp(refusal diag.Diagnostic) {
	r.mistakes = []diag.Diagnostic{refusal}
	r.trees = []*syntax.File{{Name: refusal.Pos.Filename, Spoilt: []string{"game", "use"}}}
}
