package serve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

type code int

// The first five are JSON-RPC's own; it leaves the range of the others to servers.
const (
	codeParse    code = -32700
	codeRequest  code = -32600
	codeMethod   code = -32601
	codeParams   code = -32602
	codeInternal code = -32603

	codeNoGame code = -32001
	codeLimit  code = -32002
	codeRules  code = -32003
	codeDeck   code = -32004
	codeSave   code = -32005
	codeNotNow code = -32006
	codeStale  code = -32007
)

const maxDiagnostics = 50

// refusal is the error member of a response.
type refusal struct {
	Code    code    `json:"code"`
	Message string  `json:"message"`
	Data    details `json:"data,omitzero"`
}

type details struct {
	Diagnostics []dsl.Diagnostic `json:"diagnostics,omitempty"`
	Omitted     int              `json:"omitted,omitempty"`
	Problems    []string         `json:"problems,omitempty"`
	Step        *int             `json:"step,omitempty"`
	Diverged    *divergence      `json:"diverged,omitempty"`
}

func (r *refusal) Error() string { return r.Message }

func refuse(c code, format string, args ...any) error {
	return &refusal{Code: c, Message: fmt.Sprintf(format, args...)}
}

// asRefusal gives the engine's errors their codes. One without a type is about a name or a value
// that the caller gave.
func asRefusal(err error) *refusal {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused
	}
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
		return &refusal{codeSave, err.Error(), details{Step: &diverged.Step, Diverged: divergenceOf(diverged)}}
	}
	if located, ok := errors.AsType[*dsl.Error](err); ok && len(located.Diagnostics) > 0 {
		all := located.Diagnostics
		first := all[max(slices.IndexFunc(all, func(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError }), 0)]
		shown := min(len(all), maxDiagnostics)
		first.Source = ""
		return &refusal{codeRules, first.String(), details{Diagnostics: all[:shown], Omitted: len(all) - shown}}
	}
	if illegal, ok := errors.AsType[*dsl.DeckError](err); ok {
		return &refusal{codeDeck, err.Error(), details{Problems: illegal.Problems}}
	}
	if _, ok := errors.AsType[*dsl.LimitError](err); ok {
		return &refusal{Code: codeLimit, Message: err.Error()}
	}
	is := func(target error) bool { return errors.Is(err, target) }
	if is(match.ErrStale) || is(match.ErrNotAsked) {
		return &refusal{Code: codeStale, Message: err.Error()}
	}
	if is(interp.ErrOver) || is(interp.ErrNothingToUndo) || is(interp.ErrOut) || is(match.ErrNoAction) {
		return &refusal{Code: codeNotNow, Message: err.Error()}
	}
	return &refusal{Code: codeParams, Message: err.Error()}
}
