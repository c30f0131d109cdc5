package check

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (x context) suggestLocals(fits func(model.Type) bool) {
	for b := x.names; b != nil; b = b.outer {
		x.suggest(Suggestion{Symbol: Symbol{Name: b.name, Sort: SortLocal, Type: x.typeInWords(b.value.Type)}, Fits: fits(b.value.Type)})
	}
}

// suggestValues lists what can start an expression. A local or a value of another type stays,
// since a dot may lead from it to the right one.
func (x context) suggestValues(name syntax.Name, hint model.Type) {
	if !x.reach(name.Text, Cursor) {
		return
	}
	fits := func(t model.Type) bool {
		return hint.Base != bc.Void && t.Member().Type == hint.Member().Type && (t.Base != bc.Object || t.Kinds&hint.Kinds != 0)
	}
	spaces := []namespace{nsValue, nsEnumValue, nsType, nsZone, nsPhase}
	switch hint.Base {
	case bc.Enum:
		for i, value := range x.enumNames(hint.Enum) {
			declared := x.index.enumValues[hint.Enum][i]
			x.suggest(Suggestion{Symbol: x.index.Symbols[declared], Declared: declared, Fits: x.local(value) == nil})
		}
		spaces = []namespace{nsValue}
	case bc.Zone:
		spaces = []namespace{nsZone, nsValue}
	case bc.Phase:
		spaces = []namespace{nsPhase, nsValue}
	case bc.Int, bc.Player:
		spaces = []namespace{nsValue}
	case bc.Object:
		spaces = []namespace{nsValue, nsType, nsEnumValue, nsZone}
	}
	x.suggestLocals(fits)
	for name, e := range x.scope.visible(spaces...) {
		if x.pure != printedValue || e.space != nsValue || e.decl.Const != nil && fits(x.constantOf(e).Type) {
			x.suggestEntry(name, e, fits(x.typeOf(e)) && (e.fn == nil || len(e.fn.Params) == 0))
		}
	}
	if hint == model.Bool {
		x.suggestGrammar("true", "false")
	}
	if x.pure == printedValue {
		return
	}
	for name, e := range x.scope.visible(nsStat) {
		if describes(e) && slices.Contains(spaces, nsType) {
			x.suggestEntry(name, e, false)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		x.suggest(Suggestion{Symbol: Symbol{Name: name, Sort: SortFunction, Type: builtins[name].usage}})
	}
	switch hint.Base {
	case bc.Object, bc.Player:
		x.suggestGrammar("each", "a", "target", "choose", "player", "none")
	case bc.Bool, bc.Void:
		x.suggestGrammar("not", "during", "can", "may", "do", "choose", "ask", "if", "player", "true", "false", "none")
	}
}

// describes reports whether a declaration can be an adjective.
func describes(e *entry) bool {
	return e.space == nsEnumValue || e.fn != nil && len(e.fn.Params) == 1 && (e.fn.Result == model.Bool || e.fn.Result == model.Void) ||
		e.field != nil && e.field.Type == model.Bool && e.field.Holder != model.OfGame
}

// suggestNouns lists what can follow an adjective. After any other word, nothing can.
func (x context) suggestNouns(word, noun *syntax.Expr) {
	if noun.Kind != syntax.Ident || !x.reach(noun.Text, Cursor) {
		return
	}
	spaces := []namespace{nsValue, nsStat, nsPlayerStat, nsEnumValue}
	if e := x.scope.find(word.Text, spaces...); word.Kind != syntax.TagLit && (e == nil || !describes(e) || x.local(word.Text) != nil) {
		return
	}
	for name, e := range x.scope.visible(append([]namespace{nsType}, spaces...)...) {
		if e.kind != nil || describes(e) {
			x.suggestEntry(name, e, e.kind != nil)
		}
	}
	x.suggestGrammar("player")
}

func (x context) suggestAdjectives(word *syntax.Expr, subject model.Type) {
	if word.Kind == syntax.TagLit || !x.reach(word.Text, Cursor) {
		return
	}
	for name, e := range x.scope.visible(nsType, nsValue, nsStat, nsPlayerStat, nsEnumValue) {
		if e.kind != nil && e.kind.Mask&subject.Kinds != 0 {
			x.suggestEntry(name, e, false)
		} else if describes(e) {
			if test := x.adjectiveOf(e, word.Pos, ref(word.Pos, x.newLocal("", subject))); test != nil && test.Type != model.Bad {
				x.suggestEntry(name, e, false)
			}
		}
	}
}

func (x context) suggestProperties(name syntax.Name, holder *model.Node, spaces []namespace) {
	if !x.reach(name.Text, Cursor) {
		return
	}
	for name, e := range x.scope.visible(spaces...) {
		if x.offers(e, holder.Type) {
			x.suggestEntry(name, e, e.space != nsValue)
		}
	}
	for _, intrinsic := range slices.Sorted(maps.Keys(intrinsics[holder.Type.Base])) {
		if value := x.intrinsic(holder, intrinsic, name.Pos); value != nil {
			x.suggest(Suggestion{Symbol: Symbol{Name: intrinsic, Sort: string(nsStat), Type: x.describe(value.Type)}, Fits: true})
		}
	}
}

// addVerbs adds those of a sort or a narrower one: every action is an event.
func (x context) addVerbs(widest model.Sort) {
	for name, e := range x.scope.visible(nsVerb) {
		if e.fn.Sort >= widest {
			x.suggest(Suggestion{Symbol: Symbol{Name: name, Sort: sortOf(e.decl), Type: usage(e.fn), Decl: e.decl}, Declared: e.at.Pos, Fits: true})
		}
	}
}

func (x context) suggestVerbs(name syntax.Name, widest model.Sort) {
	if !x.reach(name.Text, Cursor) {
		return
	}
	if x.addVerbs(widest); widest == model.Action {
		x.suggestGrammar("choose", "option")
		x.suggestGrammar(slices.DeleteFunc(slices.Sorted(maps.Keys(x.optionLabels)), func(label string) bool { return !syntax.IsName(label) })...)
	}
}

func (x context) suggestStatements(name syntax.Name) {
	if !x.reach(name.Text, Cursor) {
		return
	}
	if x.placing != nil {
		for name, e := range x.scope.visible(nsZone) {
			x.suggestEntry(name, e, true)
		}
		if x.entry.space == nsDeck {
			return
		}
	}
	x.addVerbs(model.Effect)
	x.suggestLocals(func(model.Type) bool { return false })
	for name, e := range x.scope.visible(nsValue) {
		if e.fn == nil || len(e.fn.Params) == 0 {
			x.suggestEntry(name, e, false)
		}
	}
	x.suggestGrammar("if", "for", "while", "repeat", "let", "var", "return", "may", "choose", "ask", "queue", "require", "cost", "says",
		"on", "modify", "replace", "prevent", "forbid", "each", "target")
	if x.entry.original != nil {
		x.suggestGrammar("original")
	}
	if x.inLoop {
		x.suggestGrammar("break", "continue")
	}
}

func (x context) suggestPrepositions(phrase *syntax.Phrase, f *model.Func) {
	last := len(phrase.Args) - 1
	if last < 0 || !x.reach(phrase.Args[last].Value.Text, nextArgument) {
		return
	}
	open := func(word string) bool {
		return slices.Contains(f.Prepositions, word) && !slices.ContainsFunc(phrase.Args[:last], func(a syntax.Argument) bool { return a.Preposition.Text == word })
	}
	for i, word := range f.Prepositions {
		if open(word) && word != unspoken {
			x.suggest(Suggestion{Symbol: Symbol{Name: word, Sort: SortWord, Type: x.typeInWords(f.Params[i].Type)}, Fits: last > 0 || !open("")})
		}
	}
}

func (x context) addStats(kinds uint64) {
	for name, e := range x.scope.visible(nsStat) {
		if e.field.Printed && kinds&^e.field.Kinds == 0 {
			x.suggestEntry(name, e, true)
		}
	}
}

func (x context) suggestStats(name syntax.Name, kinds uint64) {
	if x.reach(name.Text, Cursor) {
		x.addStats(kinds)
	}
}

// suggestInside looks for the cursor in arguments that are still too few to be checked.
func (x context) suggestInside(args []*syntax.Expr) {
	for i := 0; x.searching() && i < len(args); i++ {
		x.expr(args[i], model.Void)
	}
}

func (x context) suggestInSettings(phrase *syntax.Phrase, takers []*model.Field) {
	for i := 0; x.searching() && i < min(len(phrase.Args), len(takers)); i++ {
		x.expr(phrase.Args[i].Value, takers[i].Type)
	}
}

// suggestMembers also reads the condition of a `while`, which may have no ability to do so yet.
func (x context) suggestMembers(m *syntax.Member, o owner) {
	if x.searching() && m.While != nil && o.kinds != 0 {
		x.bind(x.newLocal("self", model.Of(bc.Object, o.kinds)), x.newLocal("you", model.Player)).test(m.While.Condition)
	}
	if m.Simple == nil || m.Simple.Head.Phrase == nil || !x.reach(m.Simple.Head.Phrase.Verb.Text, Cursor) {
		return
	}
	if o.printed != nil && !o.nested {
		x.addStats(o.kinds)
	}
	if o.kinds != 0 {
		for name, e := range x.scope.visible(nsHook, nsTrigger) {
			x.suggestEntry(name, e, true)
		}
		x.suggestGrammar("self")
	}
	if x.suggestGrammar("on", "modify", "replace", "prevent", "forbid", "may", "while", "each"); o.kind != nil && !o.nested {
		x.suggestGrammar("var", "private")
	}
}

func (c *checker) suggestZoneOptions(name syntax.Name) {
	if c.reach(name.Text, Cursor) {
		c.suggestGrammar("shared", "per player", "per card", "public", "private", "hidden", "seen by", "ordered", "in play", "by", "holds", "of", "spills to")
	}
}

func (s *script) suggestSteps(step *syntax.Step) {
	if expect := step.Expect; s.searching() && expect != nil && expect.Condition != nil && expect.Condition.Text == Cursor {
		s.suggestGrammar("event", "no event", "error", "invariants")
	}
	if step.Move == nil || !s.reach(step.Move.Seat.Text, Cursor) {
		return
	}
	s.suggestGrammar("given", "players", "decks", "seed", "start at", "under", "not under")
	if len(s.including) == 0 {
		s.suggestGrammar(s.seats()...)
		s.suggestGrammar("cases", "expect", "resolve all", "pass until", "do")
	}
}
