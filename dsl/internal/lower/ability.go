package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// newAbility starts an ability, with its self and you and the conditions of its `while`.
func (l code) newAbility(from *typed.Ability) *model.Ability {
	a := &model.Ability{
		ID: int32(len(l.out.Abilities)), Pos: from.Pos(), Role: from.Role, Label: from.Label, Rules: from.Rules,
		Zones: cmp.Or(from.Zones, l.everyZone), Holder: l.newLocal("", objectOf(l.tree.Core.Object.Mask)),
		Self: l.declare(from.Self), You: l.declare(from.You), ReadsSelf: from.Self != nil && from.Self.Used,
		Next: from.Next, AtOnce: from.AtOnce, OfState: from.OfState, Shapes: from.Shapes,
	}
	if from.Role == bc.RoleTrigger && from.Body != nil && len(from.Body.Stmts) == 1 {
		may, ok := from.Body.Stmts[0].(*typed.May)
		a.Declinable = ok && may.Else == nil
	}
	a.Match = l.all(from.While)
	l.out.Abilities = append(l.out.Abilities, a)
	return a
}

// ownAbilities lowers those of a card, a kind, a keyword or the game.
func (t *tables) ownAbilities(abilities []*typed.Ability) {
	limited := 0
	for _, from := range abilities {
		l := t.newCode()
		if from.Keyword != nil {
			for _, param := range t.fields[from.Keyword].Amounts {
				l.arguments = append(l.arguments, t.newLocal("", param.Type))
			}
		}
		if from.OncePer != nil && from.Card != nil {
			limited++
		}
		l.member(from, limited)
	}
}

// member lowers one of those. On a card, it is the last of so many with a `once per`.
func (l code) member(from *typed.Ability, limited int) {
	if from.Role == bc.RoleLayer {
		l.ownChange(from)
		return
	}
	a := l.ownAbility(from)
	if from.Role == bc.RoleHook {
		a.Index = l.hooks[from.Hook]
		l.announced(a, from)
	} else {
		l.listener(a, from)
	}
	if from.OncePer != nil && from.Card != nil {
		a.Once = l.onceFlag(from.OncePer, limited)
	} else if from.OncePer != nil {
		a.Once = l.onceFlag(from.OncePer, -int(a.ID))
	}
}

func (l code) ownAbility(from *typed.Ability) *model.Ability {
	a := l.newAbility(from)
	switch {
	case from.Card != nil:
		a.Owner = l.out.Definitions[from.Card.ID]
		a.Owner.Abilities = append(a.Owner.Abilities, a)
	case from.Keyword != nil:
		a.Keyword, a.Arguments = l.fields[from.Keyword], l.arguments
	case from.Kind != nil:
		a.Kinds, a.Keyword = from.Kind.Mask, l.out.Kinds[from.Kind.ID].Flag
	}
	return a
}

// announced lowers an ability that becomes an item.
func (l code) announced(a *model.Ability, from *typed.Ability) {
	at := a.Pos
	a.Item = l.newDefinition(bc.Name{Text: a.Label}, at, l.tree.Core.Item)
	a.Item.Abilities = []*model.Ability{a}
	for _, tag := range from.Tags {
		a.Item.Printed[l.fields[tag]] = isSet
	}
	l.targets = &targets{from: from.Implicit, values: l.advanceValues(from)}
	c, effect := l.clauses(from.Clauses), l.block(from.Body)
	a.Match, a.Conditions, a.Costs = and(append([]*model.Node{a.Match}, c.tests...)...), c.conditions, c.weight
	// A trigger without its targets still waits, and counts as having lost them.
	if exist := l.targets.possible(); (from.Hook != nil || from.OfState) && exist != nil {
		a.Match = and(a.Match, exist)
		a.Conditions = append(a.Conditions, model.Condition{Test: exist, Pos: exist.Pos, Kind: bc.ReasonTarget, Cited: true})
	}
	if finish := l.tree.Core.FinishPaying; from.Hook != nil && finish.Original != nil {
		last := call{at: at, verb: finish, implicit: from.Implicit, args: []*model.Node{ref(at, a.Holder)}}
		c.payments = append(c.payments, l.payWith(last))
	}
	payment := seq(at)
	if c.payments != nil {
		free := get(at, l.fields[l.tree.Core.Free], ref(at, a.Holder))
		payment = seq(at, when(not(free), seq(at, c.payments...)), apply("paid", at, model.Void))
	}
	if l.targets.list != nil || c.payments != nil {
		a.Prepare = seq(at, append(l.chooseTargets(a).Args, payment)...)
	}
	a.Body = node(model.Inline, at, model.Void, l.recheckTargets(at, effect))
	l.targetRoutines(a)
	l.forecasts.abilities = append(l.forecasts.abilities, announcement{a, l.targets, effect, from.Hook != nil})
}

// listener lowers a trigger, a replacement or a prohibition.
func (l code) listener(a *model.Ability, from *typed.Ability) {
	bindings, match := l.pattern(from.Pattern)
	a.Event, a.Bindings, a.Together = l.function(from.Pattern.Event), bindings, l.declare(from.Pattern.Together)
	a.Match = and(a.Match, match, l.expr(from.If))
	switch a.Role {
	case bc.RoleTrigger:
		l.announced(a, from)
		if from.Rechecks {
			a.Body = when(l.expr(from.If), a.Body)
		}
	case bc.RoleModify, bc.RoleReplace:
		l.replacement(a, from)
	}
}

// pattern returns the event's arguments, and the condition that they match, which may be nil.
func (l code) pattern(p *typed.Pattern) (bindings []*model.Local, match *model.Node) {
	for _, binding := range p.Bindings {
		bindings = append(bindings, l.declare(binding))
	}
	for _, arg := range p.Args {
		match = and(match, l.expr(arg.Test))
	}
	return bindings, match
}

func (l code) replacement(a *model.Ability, from *typed.Ability) {
	a.Index, a.Body, a.Optional = from.Class, l.inline(a.Pos, model.Void, from.Body), from.Chooser != nil
	a.Prevents = from.Body == nil
	if a.Optional {
		prompt := l.madeWords(a.Pos, bc.Message("use {ability}?"), bc.TermOf(bc.OfText, a.Label))
		q := l.question(a.Pos, l.expr(from.Chooser), prompt, from.Implicit)
		q.discreet = true
		a.Prepare = q.yesOrNo(nil)
	}
	if a.Event.Chooser == nil {
		a.Event.Chooser = l.defaultChooser(a.Event)
	}
}

func policyFunc(event *model.Func, at pos, first *model.Local, args []*model.Local, body *model.Node) *model.Func {
	return &model.Func{
		Name: "policy of " + event.Name, Pos: at, Params: append([]*model.Local{first}, args...),
		Result: body.Type, Body: body, Subject: -1,
	}
}

func (l code) policy(policy *typed.Policy) {
	at, event := policy.Pattern.Pos(), l.function(policy.Pattern.Event)
	args, _ := l.pattern(policy.Pattern)
	event.PolicyRules = policy.Rules
	if policy.Chooser != nil {
		event.Chooser = policyFunc(event, at, l.declare(policy.Claimants), args, l.expr(policy.Chooser))
	}
	class, skipped := l.newLocal("", model.Int), boolean(at, false)
	for _, skip := range policy.Skips {
		skipped = or(skipped, and(compare(model.Eq, ref(at, class), number(at, int64(skip.Class))), l.expr(skip.If)))
		event.Skip = policyFunc(event, at, class, args, skipped)
	}
}

// defaultChooser lets the affected player pick: the controller of the event's first card,
// or its first player.
func (t *tables) defaultChooser(f *model.Func) *model.Func {
	chooser := constant(f.Pos, model.Player, 0)
	for i, param := range slices.Backward(f.Params) {
		switch value := ref(f.Pos, param); {
		case f.Subject >= 0 && i != f.Subject:
		case param.Type.Is(bc.Object):
			chooser = cond(isSome(value), apply("controller", f.Pos, model.Player, value), chooser)
		case param.Type.Is(bc.Player):
			chooser = value
		}
	}
	return policyFunc(f, f.Pos, t.newLocal("", model.Player.As(bc.Set)), f.Params, chooser)
}
