package types

import (
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// `def X = choose in advance 0..9` declares a value that is chosen once for an ability, before its
// modes and targets. An ability has it if one of its costs names it, and can then read it anywhere.

const advanceUsage = "a value that is chosen in advance is declared as in 'def X = choose in advance 0..9', " +
	"and an ability's cost names it"

func (x context) advanceDef(f *typed.Func, e *syntax.Expr) {
	w := e.Choice
	if len(f.Params) > 0 || w.Count != nil || w.Any || w.Optional || w.Chooser != nil {
		x.errorf(e.Pos, "target", advanceUsage)
	}
	f.Value = x.members(w.Options, typed.VoidType)
	f.Question = x.madeText(e.Pos, "choose "+f.Name, bc.Message("choose {what}"), typed.TermOf(f))
	f.Result = f.Value.Type()
	if prompt := x.template(w.Prompt); prompt != nil && len(prompt.Values) > 0 {
		x.errorf(prompt.Pos(), "target", "this question cannot have {values}")
	} else if prompt != nil && prompt.Words[0] != "" {
		f.Question = prompt.Words[0]
	}
}

// chosenInAdvance is the value that has been chosen from a def's options.
func (x context) chosenInAdvance(options *typed.Call) typed.Expr {
	a, at := x.advance, options.Pos()
	if options.Type() == typed.BadType {
		return bad(at)
	}
	if a != nil {
		for _, known := range a.Advance {
			if known.Options.Def == options.Def {
				return ref(at, known.Local)
			}
		}
	}
	if a == nil || !x.paying {
		return x.fail(at, "target", "'%s' is read before it is chosen; an ability has it after a cost that names it, "+
			"as in 'cost pay %[1]s', and not in a 'require'", options.Def.Name)
	}
	local := &typed.Local{Site: typed.At(at), Name: options.Def.Name, Type: options.Type().Member(), Used: true}
	options.Implicit = a.Implicit
	a.Advance = append(a.Advance, &typed.Advance{Local: local, Options: options, Chooser: x.you(at)})
	return ref(at, local)
}
