package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A replacement comes before its event, when a card that is about to move is still the old object:
// what is written on it then is lost. So an event such as enter can have a second one beside it,
// as_enter, which it does once the new object is there. `as enter ...` is a `modify` of that one.

func (d *declarer) bindShaping() {
	for _, o := range d.all(resolve.Verbs) {
		part := o.Home.Own("as_"+o.Name, resolve.Verbs)
		if part != nil && !part.Removed && o.Decl.Event != nil && part.Decl.Event != nil {
			o.fn.As = d.of(part).fn
		}
	}
}

func (x context) patternOf(l *syntax.Listener, role bc.Role) pattern {
	phrase := &l.Pattern
	if l.Head.Role != "as" {
		return x.pattern(phrase, role)
	}
	const readOnly = bc.RoleReplace // the arguments are settled by then
	completer{x}.verbs(phrase.Verb, typed.Event)
	switch verb := x.verb(phrase.Verb); {
	case verb == nil:
	case verb.fn.As == nil:
		x.errorf(phrase.Verb.Pos, "pattern", "'%s' has no event 'as_%[1]s' for this to take part in; "+
			"write 'modify' to change it beforehand, or 'on' to follow it", verb.Name)
	default:
		if written, ok := x.arguments(phrase, verb.fn.As); ok {
			return x.patternFor(verb.fn.As, written, phrase, readOnly)
		}
	}
	return x.patternFor(nil, nil, phrase, readOnly)
}

// shapingClass puts those that name no class after all that do: the game's and a card's own, then the rest.
func shapingClass(a *typed.Ability) int {
	named := len(a.Pattern.Event.Classes)
	if a.Self == nil || isAboutSelf(a, a.Pattern.Event.Subject) {
		return named
	}
	return named + 1
}

func isAboutSelf(a *typed.Ability, param int) bool {
	return a.Self != nil && slices.ContainsFunc(a.Pattern.Args, func(arg typed.PatternArg) bool {
		return arg.Param == param && arg.Value != nil && localIn(unconverted(arg.Value)) == a.Self
	})
}

// comesBeforeShaping reports whether an ability changes or forbids its own card's part in such an event.
func comesBeforeShaping(a *typed.Ability) bool {
	event := a.Pattern.Event
	return event != nil && event.As != nil && a.Role != bc.RoleTrigger && isAboutSelf(a, event.Subject)
}

// mustModify refuses a `modify` of such an event that acts on the card, where `as` is meant.
func (x context) mustModify(a *typed.Ability) {
	event := a.Pattern.Event
	if a.Role != bc.RoleModify || event == nil || event.As == nil {
		return
	}
	changesEvent := typed.Has(a.Body, func(n typed.Node) bool {
		assign, ok := n.(*typed.Assign)
		if !ok {
			return false
		}
		_, isCell := assign.Target.(*typed.Cell)
		return isCell || slices.Contains(a.Pattern.Bindings, localIn(assign.Target))
	})
	if !changesEvent {
		x.errorf(a.Pos(), "ability", "'modify %s' comes before the card moves, and can only change the event's "+
			"arguments; to change the card, write 'as %[1]s'", event.Name)
	}
}
