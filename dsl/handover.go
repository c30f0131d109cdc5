package dsl

import (
	"github.com/fuda/fuda/dsl/internal/check"
	"github.com/fuda/fuda/dsl/internal/handover"
)

func init() {
	handover.Inputs = func(ruleset handover.Ruleset) (inputs []check.Input) {
		r, choices := ruleset.(*Ruleset), [][]string{nil}
		for _, name := range r.variantNames() {
			choices = append(choices, []string{name})
		}
		for _, choice := range choices {
			if selected, err := r.selectVariants(choice); err == nil {
				inputs = append(inputs, check.Input{Library: r.libraryTrees, Files: r.trees, Variants: selected})
			}
		}
		return inputs
	}
}
