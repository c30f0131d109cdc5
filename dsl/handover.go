package dsl

import (
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/resolve"
)

// forEditors lets the language server reach the syntax trees by no exported name.
type forEditors = handover.Handle

func (r *Ruleset) checkerInputs() (inputs []resolve.Input) {
	for _, choice := range r.baseAndEachVariant() {
		if selected, err := r.selectVariants(choice); err == nil {
			inputs = append(inputs, r.checkerInput(selected))
		}
	}
	return inputs
}
