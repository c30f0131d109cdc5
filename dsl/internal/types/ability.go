package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// modifiers are the words after an ability's head.
type modifiers struct {
	class           *syntax.Name
	period, oncePer *typed.Phase
	atOnce          bool
	tags            []*typed.Field
	label           string
}

const onlyStatementsLast = "; only an effect made by a statement has a duration, " +
	"so put this inside an ability such as play { ... }"

// modifiers refuses those whose first word is not in allowed; a label counts as `"`.
func (x context) modifiers(written []syntax.Modifier, allowed, what string) (m modifiers) {
	for _, w := range written {
		word, hint := `"`, ""
		switch {
		case w.Class != nil:
			word, m.class = "as", w.Class
		case w.Period != nil:
			word, m.period = "this", x.phase(x.scope, w.Period)
			hint = onlyStatementsLast
		case w.Until != nil:
			word, hint = "until", onlyStatementsLast
		case w.While != nil:
			word = "while"
		case w.OncePer != nil:
			word, m.oncePer = "once", x.phase(x.scope, w.OncePer)
		case w.AtOnce:
			word, m.atOnce = "at", true
		case w.Tag != nil:
			word = "#"
			if tag := x.lookup(x.scope, syntax.Name(*w.Tag), resolve.Tags); tag != nil {
				m.tags = append(m.tags, tag.field)
			}
		default:
			m.label = x.plainText(*w.Label, w.Aliases...)
		}
		if !slices.Contains(strings.Fields(allowed), word) {
			x.errorf(w.Pos, "modifier", "this does not apply to %s%s", what, hint)
		}
	}
	return m
}

// newAbility starts an ability, and returns the context of its code. self and you may be nil.
func (x context) newAbility(at pos, role bc.Role, self, you *typed.Local) (*typed.Ability, context) {
	a := &typed.Ability{Site: typed.At(at), Role: role, Rules: x.entry.RuleNumbers(), Self: self, You: you}
	x.program.Abilities = append(x.program.Abilities, a)
	x = x.bind(self, you)
	x.pure, x.result, x.inLoop, x.paying = "", &typed.VoidType, false, false
	a.Implicit = x.implicit
	return a, x
}

// announced checks an ability that becomes an item, and so may have targets. A card's own hook
// also has conditions and costs.
func (x context) announced(a *typed.Ability, m modifiers, body *syntax.Block, withClauses bool) {
	a.Label, a.Tags, a.Implicit = cmp.Or(m.label, a.Label), m.tags, x.implicit
	x.targets = &targets{ability: a, known: x.locals}
	var clauses, stmts []*syntax.Stmt
	if withClauses {
		clauses, _ = splitClauses(body)
		x.advance = a
	}
	for _, clause := range clauses {
		switch {
		case clause.Require != nil:
			a.Clauses = append(a.Clauses, x.require(clause, a.Rules))
		case clause.Cost != nil:
			a.Clauses = append(a.Clauses, x.cost(clause, nil))
		default:
			stmts = append(stmts, clause)
		}
	}
	a.Body = x.statements(body.Pos, append(stmts, body.Stmts[len(clauses):]...))
	for _, target := range a.Targets {
		target.Chooser = x.you(a.Pos())
	}
}

var roles = map[string]bc.Role{
	"on": bc.RoleTrigger, "modify": bc.RoleModify, "replace": bc.RoleReplace, "prevent": bc.RoleReplace,
	"forbid": bc.RoleForbid, "as": bc.RoleModify,
}

var modifiersOfRole = map[bc.Role]string{
	bc.RoleTrigger: `at # "`, bc.RoleModify: `as "`, bc.RoleReplace: `as "`, bc.RoleForbid: `"`,
}

// listener checks a trigger, a replacement or a prohibition, and returns its modifiers.
// own lists the modifiers that its place allows; class is a trigger's declared class, or nil.
func (x context) listener(a *typed.Ability, l *syntax.Listener, own string, class *resolve.Entry) modifiers {
	head, p := l.Head, x.patternOf(l, a.Role)
	a.Shapes, a.Rechecks = head.Role == "as", l.Rechecks
	a.Pattern, a.If, a.Next = p.Pattern, p.inside.test(l.Condition), head.Next
	x.checkTargetPattern(a)
	m := x.modifiers(l.Modifiers, modifiersOfRole[a.Role]+" "+own, "'"+head.Role+"' here")
	a.Label, a.OncePer = cmp.Or(m.label, a.Label), m.oncePer
	if a.Label == "" {
		a.Label = x.listenerLabel(l, p.Pattern, head.Next)
	}
	body, inside := l.Body, p.body.assumingAll(a.While).assumingAll(p.tests()).assuming(a.If, true)
	if class != nil {
		a.Trigger, m.atOnce = class.Display.Text, m.atOnce || class.Decl.Trigger.AtOnce
		if body == nil {
			body, inside = class.Decl.Trigger.Body, inside.visiting(class)
			inside.result, a.ClassBody = x.result, true
		}
	}
	switch hasBody := head.Role != "prevent" && head.Role != "forbid"; {
	case hasBody && body == nil:
		x.errorf(head.Pos, "ability", "'%s' needs a block that says what happens: { ... }", head.Role)
	case !hasBody && body != nil:
		x.errorf(body.Pos, "ability", "'%s' takes no block; to do something instead, write 'replace'", head.Role)
	case head.Optional && (a.Role == bc.RoleTrigger || a.Role == bc.RoleForbid):
		x.errorf(head.Pos, "ability", "only a replacement can start with 'may'; in a trigger, put 'may' inside the block")
	case a.Role == bc.RoleForbid && (head.Next || m.oncePer != nil):
		x.errorf(head.Pos, "ability", "a prohibition is never used up; write 'prevent'")
	case a.Rechecks && a.Role != bc.RoleTrigger:
		x.errorf(l.Condition.Pos, "ability", "only a trigger waits, to be tested again; write a plain 'if'")
	case a.Role == bc.RoleTrigger:
		a.AtOnce = m.atOnce
		inside.announced(a, m, body, false)
	case a.Role != bc.RoleForbid:
		inside.replacement(a, m, body, head.Optional)
		x.mustModify(a)
	}
	return m
}

func (x context) replacement(a *typed.Ability, m modifiers, body *syntax.Block, optional bool) {
	a.Implicit = x.implicit
	if body != nil {
		a.Body = x.block(body)
	}
	if optional {
		a.Chooser = x.you(a.Pos())
	}
	switch event := a.Pattern.Event; {
	case event == nil:
	case m.class != nil:
		a.Class = x.classOf(event, *m.class)
	case a.Shapes:
		a.Class = shapingClass(a)
	case len(event.Classes) > 0:
		const message = "this game applies the replacements of '%s' in classes; add 'as' and one of: %s"
		x.errorf(a.Pos(), "modifier", message, event.Name, strings.Join(event.Classes, ", "))
	}
}

// leftBehind starts an ability that a statement leaves behind, with the self and you of this place.
func (x context) leftBehind(at pos, role bc.Role) (*typed.Ability, context) {
	var self, you *typed.Local
	if outer := x.implicit.Self; outer != nil {
		self = newLocal("self", outer.Type())
		x.handovers.add(at, nil, self, outer)
	}
	if outer := x.implicit.You; outer != nil {
		you = newYou()
		x.handovers.add(at, nil, you, outer)
	}
	// An item has copies of the locals that it uses; a lasting effect keeps its own from use to use.
	x.copied = nil
	if role == bc.RoleTrigger || role == bc.RoleHook {
		x.copied = x.locals
	}
	a, inner := x.newAbility(at, role, self, you)
	a.Zones = bc.BitsOf(x.core.Lasting.ID)
	return a, inner
}

func (x context) lastingListener(l *syntax.Listener) typed.Node {
	at := l.Head.Pos
	if !x.mayAct(at, "a lasting effect") {
		return refused(at)
	}
	a, inner := x.leftBehind(at, roles[l.Head.Role])
	m := inner.listener(a, l, "this until while once", nil)
	return &typed.Lasting{Site: a.Site, Ability: a, Period: m.period, Ends: x.ends(l.Modifiers), Implicit: x.implicit}
}

func (x context) queue(at pos, q *syntax.Queue) typed.Node {
	if !x.mayAct(at, "'queue'") {
		return refused(at)
	}
	a, inner := x.leftBehind(at, bc.RoleHook)
	a.Label = x.program.Phrases.Make(bc.Message("delayed effect"))
	inner.announced(a, x.modifiers(q.Modifiers, `# "`, "'queue'"), &q.Body, false)
	return &typed.Queue{Site: a.Site, Ability: a, Implicit: x.implicit}
}
