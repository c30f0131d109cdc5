package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// modifiers are the words after an ability's head.
type modifiers struct {
	class           *syntax.Name
	period, oncePer *model.Phase
	atOnce          bool
	tags            []*model.Field
	label           string
}

// modifiers refuses those whose first word is not in allowed; a label counts as `"`.
func (x context) modifiers(written []syntax.Modifier, allowed, what string) (m modifiers) {
	for _, w := range written {
		word := `"`
		switch {
		case w.Class != nil:
			word, m.class = "as", w.Class
		case w.Period != nil:
			word, m.period = "this", x.phase(x.scope, w.Period)
		case w.OncePer != nil:
			word, m.oncePer = "once", x.phase(x.scope, w.OncePer)
		case w.AtOnce:
			word, m.atOnce = "at", true
		case w.Tag != nil:
			if word = "#"; x.resolve(x.scope, syntax.Name(*w.Tag), nsTag) != nil {
				m.tags = append(m.tags, x.scope.find(w.Tag.Text, nsTag).field)
			}
		default:
			m.label = w.Label.Text
		}
		if !slices.Contains(strings.Fields(allowed), word) {
			hint := ""
			if word == "this" {
				hint = "; only an effect made by a statement has a duration, so put this inside an ability such as play { ... }"
			}
			x.errorf(w.Pos, "modifier", "this does not apply to %s%s", what, hint)
		}
	}
	return m
}

func (c *checker) newDefinition(name bc.Name, at pos, kind *model.Kind) *model.Definition {
	d := &model.Definition{Name: name, Pos: at, ID: int64(len(c.program.Definitions)), Kind: kind, Printed: map[*model.Field][]int64{}}
	c.program.Definitions = append(c.program.Definitions, d)
	return d
}

// newAbility starts an ability, and returns the context of its code. It has a self if given a
// type for it, and a you if asked.
func (x context) newAbility(at pos, role bc.Role, self model.Type, hasYou bool) (*model.Ability, context) {
	a := &model.Ability{ID: int32(len(x.program.Abilities)), Pos: at, Role: role, Rules: x.entry.ruleNumbers()}
	a.Holder = x.newLocal("", model.Of(bc.Object, x.kinds.object.Mask))
	if self != model.Void {
		a.Self = x.newLocal("self", self)
	}
	if hasYou {
		a.You = x.newLocal("you", model.Player)
	}
	x.program.Abilities = append(x.program.Abilities, a)
	x = x.bind(a.Self, a.You)
	x.pure, x.result, x.inLoop, x.paying = "", &model.Type{}, false, false
	return a, x
}

// announced checks an ability that becomes an item: it may have targets and, with clauses,
// conditions and costs.
func (x context) announced(a *model.Ability, m modifiers, body *syntax.Block, withClauses bool) {
	a.Label = cmp.Or(m.label, a.Label)
	a.Item = x.newDefinition(bc.Name{Text: a.Label}, a.Pos, x.kinds.item)
	a.Item.Abilities = []*model.Ability{a}
	for _, tag := range m.tags {
		a.Item.Printed[tag] = []int64{1}
	}
	x.targets = &targets{known: x.locals}
	var clauses, rest []*syntax.Stmt
	if rest = body.Stmts; withClauses {
		clauses, rest = splitClauses(body)
	}
	var payments []*model.Node
	for _, clause := range clauses {
		switch {
		case clause.Require != nil:
			untargeted := x
			untargeted.targets = nil
			test := untargeted.requirement(clause.Require)
			a.Match, a.Conditions = and(a.Match, test), append(a.Conditions, required(clause, test, a.Rules))
		case clause.Cost != nil:
			payable, payment, weight := x.cost(clause.Cost)
			a.Conditions = append(a.Conditions, x.affordable(clause, payable, nil))
			a.Match, payments, a.Costs = and(a.Match, payable), append(payments, payment), a.Costs+weight
		default:
			rest = slices.Insert(slices.Clone(rest), 0, clause)
		}
	}
	effect := x.statements(body.Pos, rest)
	if exist := x.targets.exist(0, len(x.targets.list)); withClauses && exist != nil {
		a.Match, a.Conditions = and(a.Match, exist), append(a.Conditions, model.Condition{Test: exist, Pos: exist.Pos, Kind: bc.ReasonTarget, Cited: true})
	}
	if len(payments) > 0 {
		free := get(a.Pos, x.library.find("free", nsStat).field, ref(a.Pos, a.Holder))
		payments = []*model.Node{when(not(free), seq(a.Pos, payments...)), instr(bc.Paid, a.Pos, model.Void)}
	}
	if len(x.targets.list) > 0 || len(payments) > 0 {
		a.Prepare = seq(a.Pos, x.chooseTargets(a), seq(a.Pos, payments...))
	}
	a.Body = node(model.Inline, a.Pos, model.Void, seq(a.Pos, x.recheckTargets(a.Pos), effect))
}

var roles = map[string]bc.Role{
	"on": bc.RoleTrigger, "modify": bc.RoleModify, "replace": bc.RoleReplace, "prevent": bc.RoleReplace, "forbid": bc.RoleForbid,
}

// listener checks a trigger, a replacement or a prohibition, and returns its modifiers.
// own lists the modifiers that its place allows; class is a trigger's declared class, or nil.
func (x context) listener(a *model.Ability, l *syntax.Listener, own string, class *entry) modifiers {
	head := l.Head
	p := x.pattern(&l.Pattern, a.Role)
	a.Event, a.Bindings, a.Together, a.Next, a.Optional = p.event, p.bindings, p.together, head.Next, head.Optional
	a.Match = and(a.Match, p.match, p.inside.test(l.Condition))
	a.Label = cmp.Or(a.Label, head.Role+" "+spaced(l.Pattern.Verb.Text))
	allowed := map[bc.Role]string{bc.RoleTrigger: `at # "`, bc.RoleModify: `as "`, bc.RoleReplace: `as "`, bc.RoleForbid: `"`}[a.Role]
	m := x.modifiers(l.Modifiers, allowed+" "+own, "'"+head.Role+"' here")
	a.Label = cmp.Or(m.label, a.Label)
	body, inside := l.Body, p.body.narrowed(a.Match)
	if class != nil {
		if m.atOnce = m.atOnce || class.decl.Trigger.AtOnce; body == nil {
			body, inside = class.decl.Trigger.Body, inside.visiting(class)
			inside.result = x.result
		}
	}
	hasBody := head.Role != "prevent" && head.Role != "forbid"
	switch {
	case hasBody && body == nil:
		x.errorf(head.Pos, "ability", "'%s' needs a block that says what happens: { ... }", head.Role)
	case !hasBody && body != nil:
		x.errorf(body.Pos, "ability", "'%s' takes no block; to do something instead, write 'replace'", head.Role)
	case head.Optional && (a.Role == bc.RoleTrigger || a.Role == bc.RoleForbid):
		x.errorf(head.Pos, "ability", "only a replacement can start with 'may'; in a trigger, put 'may' inside the block")
	case a.Role == bc.RoleForbid && (head.Next || m.oncePer != nil):
		x.errorf(head.Pos, "ability", "a prohibition is never used up; write 'prevent'")
	case a.Role == bc.RoleTrigger:
		a.AtOnce = m.atOnce
		inside.announced(a, m, body, false)
	case a.Role != bc.RoleForbid:
		inside.replacement(a, m, body)
	}
	return m
}

func (x context) replacement(a *model.Ability, m modifiers, body *syntax.Block) {
	a.Body = node(model.Inline, a.Pos, model.Void, x.block(body))
	if a.Optional {
		a.Prepare = x.yesOrNo(a.Pos, words(a.Pos, "use "+a.Label+"?"))
	}
	switch event := a.Event; {
	case event == nil:
		return
	case m.class != nil:
		a.Index = x.classOf(event, *m.class)
	case len(event.Classes) > 0:
		x.errorf(a.Pos, "modifier", "this game applies the replacements of '%s' in classes; add 'as' and one of: %s", event.Name, strings.Join(event.Classes, ", "))
	}
	if a.Event.Chooser == nil {
		a.Event.Chooser = x.defaultChooser(a.Event)
	}
}
