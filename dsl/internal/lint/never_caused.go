package lint

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var neverCaused = Check{
	Code: "never-caused",
	Doc: `A trigger, a replacement or a prohibition whose event nothing causes, or never with the arguments that
its pattern asks for: a phase that is never run, a zone that nothing moves to, another kind of card.

Scenarios do not count as causes. Each argument is judged apart from the others.`,
	Run: func(p *Pass) {
		judge := p.World.Judge(approx.AnyCards)
		caused := causedArguments(p, judge)
		for _, a := range p.Listening {
			switch event := code.Event(a); {
			case event == nil || event == p.Core.WatchState || p.isCleared(a.Pos()):
			case event == p.Core.Target || event == p.Core.TargetPlayer: // any choice of a target causes these
			case !p.Routine(event).Live:
				p.Warnf(a.Pos(), "nothing in this game causes '%s', so this never applies", event.Name).Related = declaredAt(event)
			case !matches(judge, a, p.selfOf(a), caused[event]) && matches(judge, a, p.selfOf(a), nil):
				p.Warnf(a.Pos(), "nothing in this game causes '%s' with arguments that fit this pattern, "+
					"so this never applies", event.Name).Related = declaredAt(event)
			default:
				p.Clear(a.Pos())
			}
		}
	},
}

func declaredAt(f *typed.Func) []diag.Note {
	return []diag.Note{{Pos: f.Pos, Message: "'" + f.Name + "' is declared here"}}
}

// matches reports whether a listener can apply to an event with some arguments; with nil, to any.
func matches(judge *approx.Judge, a *typed.Ability, self approx.Value, args []approx.Value) bool {
	judge.Reset().Bind(a.Self, self)
	for i, arg := range args {
		judge.Bind(a.Pattern.Bindings[i], arg)
	}
	return judge.MayMeet(code.Match(a)...)
}

// causedArguments joins all that each event is ever given. An action, or an event whose
// arguments are modified, is left out: it can be given anything.
func causedArguments(p *Pass, judge *approx.Judge) map[*typed.Func][]approx.Value {
	caused := map[*typed.Func][]approx.Value{}
	note := func(do *typed.Do) {
		earlier := caused[do.Verb]
		if earlier == nil {
			caused[do.Verb] = make([]approx.Value, len(do.Verb.Params))
		}
		for _, arg := range do.Args {
			v := givenValue(judge, arg.Value, do.Verb.Params[arg.Param].Type, do.Verb == p.Core.Run)
			if earlier != nil {
				v = v.Join(earlier[arg.Param])
			}
			caused[do.Verb][arg.Param] = v
		}
	}
	note(p.Start[0])
	for _, r := range p.Routines {
		if !r.Live || r.Phase != nil && !p.Flow.runs(r) {
			continue
		}
		for _, n := range r.Steps {
			if do, ok := n.(*typed.Do); ok && do.Verb.Sort == typed.Event {
				note(do)
			}
		}
	}
	for _, a := range p.Listening {
		if a.Role != bc.RoleModify || caused[a.Pattern.Event] == nil {
			continue
		}
		code.Walk(a.Body, func(n typed.Node) {
			_, local := code.Assigned(n)
			if i := slices.Index(a.Pattern.Bindings, local); i >= 0 {
				caused[a.Pattern.Event][i] = approx.Any(local.Type)
			}
		})
	}
	return caused
}

// givenValue is what an argument can be. A phase that is run brings those that are attached to it.
func givenValue(judge *approx.Judge, arg typed.Expr, t typed.Type, isRun bool) approx.Value {
	v := approx.Any(t)
	switch t.Base {
	case bc.Object:
		t.Kinds = cmp.Or(arg.Type().Kinds, t.Kinds)
		v = approx.Any(t)
	case bc.Zone, bc.Phase, bc.Enum:
		v = judge.Reset().Value(arg)
	}
	if named, ok := arg.(*typed.Const); ok && isRun && named.Value != nil {
		for _, phase := range named.Value.(*typed.Phase).WithAttached() {
			v.Bits = v.Bits.Union(approx.Only(phase.ID))
		}
	}
	return v
}
