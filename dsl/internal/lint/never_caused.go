package lint

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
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
		for _, a := range p.Live.Abilities {
			switch {
			case a.Event == nil:
			case p.Live.Callers[a.Event] == 0:
				p.Warnf(a.Pos, "nothing in this game causes '%s', so this never applies", a.Event.Name).Related = declaredAt(a.Event)
			case !matches(judge, a, selfOf(a), caused[a.Event]) && matches(judge, a, selfOf(a), nil):
				p.Warnf(a.Pos, "nothing in this game causes '%s' with arguments that fit this pattern, so this never applies", a.Event.Name).Related = declaredAt(a.Event)
			default:
				p.Clear(a.Pos)
			}
		}
	},
}

func declaredAt(f *model.Func) []diag.Note {
	return []diag.Note{{Pos: f.Pos, Message: "'" + f.Name + "' is declared here"}}
}

// matches reports whether a listener can apply to an event with some arguments; with nil, to any.
func matches(judge *approx.Judge, a *model.Ability, self approx.Value, args []approx.Value) bool {
	judge.Reset().Bind(a.Self, self)
	for i, arg := range args {
		judge.Bind(a.Bindings[i], arg)
	}
	return !judge.Value(a.Match).False()
}

// causedArguments joins all that each event is ever given. An action, or an event whose
// arguments are modified, is left out: it can be given anything.
func causedArguments(p *Pass, judge *approx.Judge) map[*model.Func][]approx.Value {
	caused := map[*model.Func][]approx.Value{}
	for _, r := range p.Routines {
		if !r.Live || r.Phase != nil && !p.Flow.runs(r.Func) {
			continue
		}
		for _, n := range r.Steps {
			if n.Op != model.Do || n.Func.Sort != model.Event {
				continue
			}
			earlier := caused[n.Func]
			if earlier == nil {
				caused[n.Func] = make([]approx.Value, len(n.Func.Params))
			}
			for i, param := range n.Func.Params {
				arg := approx.Any(param.Type)
				switch param.Type.Base {
				case bc.Object:
					arg.Kinds = cmp.Or(n.Args[i].Type.Kinds, arg.Kinds)
				case bc.Zone, bc.Phase, bc.Enum:
					arg = judge.Reset().Value(n.Args[i])
				}
				if earlier != nil {
					arg = arg.Join(earlier[i])
				}
				caused[n.Func][i] = arg
			}
		}
	}
	for _, a := range p.Live.Abilities {
		for i, binding := range a.Bindings {
			if a.Role == bc.RoleModify && caused[a.Event] != nil && a.Body.Has(func(n *model.Node) bool { return assigns(n, binding) }) {
				caused[a.Event][i] = approx.Any(binding.Type)
			}
		}
	}
	return caused
}

// assigns reports whether n sets a local, or one card's value of an event's argument.
func assigns(n *model.Node, local *model.Local) bool {
	return n.Op == model.Assign && (n.Args[0].Local == local || n.Args[0].Is(bc.Item) && n.Args[0].Args[0].Local == local)
}
