package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// self and you are handed from caller to callee without being written. Whether a function needs
// one is known only when all code has been checked, since it may need it only to hand it on. So each
// such step is recorded, and at the end a need spreads from callee to caller until it reaches a
// place that has a self or a you of its own, or one that has none, which is an error.

var implicitNames = []string{"self", "you"}

type handover struct {
	typed.Site
	callee   *typed.Func
	to, from *typed.Local // from is nil where there is none
}

type handovers []handover

// add records that a callee's self or you, which may be nil, gets a value, which may be nil.
func (h *handovers) add(at pos, callee *typed.Func, to *typed.Local, value typed.Expr) {
	from := localIn(value)
	if to != nil && (value == nil || from != nil && !from.Used) {
		*h = append(*h, handover{typed.At(at), callee, to, from})
	}
}

// settle spreads the needs. It is for when all that the steps can call has been checked, and keeps only
// those that are errors.
func (h *handovers) settle(first int) {
	steps := (*h)[first:]
	for changed := true; changed; {
		changed = false
		for _, step := range steps {
			if step.to.Used && step.from != nil && !step.from.Used {
				step.from.Used, changed = true, true
			}
		}
	}
	unmet := slices.DeleteFunc(steps, func(step handover) bool { return step.from != nil || !step.to.Used })
	*h = (*h)[:first+len(unmet)]
}

func (h *handovers) check(errs *diag.List) {
	h.settle(0)
	for _, step := range *h {
		errs.Errorf(step.Pos(), "no-subject", "'%s' uses '%s', but %s", step.callee.Name, step.to.Name, missing(step.to.Name))
	}
}

func missing(name string) string {
	if name == "you" {
		return "no player is 'you' here; name the player, or write 'let you = ...' first"
	}
	return "no card is 'self' here; name the card, or write 'let self = ...' first"
}

// handTo gives a function the self and you of this place.
func (x context) handTo(f *typed.Func, at pos) *typed.Implicit {
	x.handovers.add(at, f, f.Self, x.implicit.Self)
	x.handovers.add(at, f, f.You, x.implicit.You)
	return x.implicit
}

// you is the player on whose behalf the code runs.
func (x context) you(at pos) typed.Expr { return x.value(identAt(at, "you"), typed.PlayerType) }

// identAt is a name that nobody wrote.
func identAt(at pos, name string) *syntax.Expr {
	return &syntax.Expr{Pos: at, OpPos: at, Kind: syntax.Ident, Text: name}
}
