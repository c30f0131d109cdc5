package types

import (
	"iter"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// completer lists what can be written at an editor's cursor. Each method is given the name that is
// about to be looked up, and does nothing unless that is the stand-in.
type completer struct{ x context }

func (c completer) at(name string) bool { return c.x.index.Reach(name, resolve.Cursor) }

func (c completer) grammar(words ...string) { c.x.index.SuggestGrammar(words...) }

func (c completer) add(name string, o *object, fits bool) {
	c.x.index.SuggestEntry(name, o.Entry, fits)
}

func (c completer) addSymbol(name, sort, about string, fits bool) {
	c.x.index.Suggest(resolve.Suggestion{Symbol: resolve.Symbol{Name: name, Sort: sort, Type: about}, Fits: fits})
}

func (c completer) visible(spaces ...resolve.Space) iter.Seq2[string, *object] {
	return func(yield func(string, *object) bool) {
		for name, e := range c.x.scope.Visible(spaces...) {
			if !yield(name, c.x.of(e)) {
				return
			}
		}
	}
}

func (c completer) addLocals(fits func(typed.Type) bool) {
	for b := c.x.locals; b != nil; b = b.outer {
		c.addSymbol(b.name, resolve.SortLocal, c.x.typeInWords(b.value.Type()), fits(b.value.Type()))
	}
}

// spacesFor has the spaces whose names can start a value of some type.
func spacesFor(hint typed.Type) []resolve.Space {
	switch hint.Base {
	case bc.Enum, bc.Int, bc.Player:
		return []resolve.Space{resolve.Values}
	case bc.Zone:
		return []resolve.Space{resolve.Zones, resolve.Values}
	case bc.Phase:
		return []resolve.Space{resolve.Phases, resolve.Values}
	case bc.Object:
		return []resolve.Space{resolve.Values, resolve.Types, resolve.EnumValues, resolve.Zones}
	}
	return []resolve.Space{resolve.Values, resolve.EnumValues, resolve.Types, resolve.Zones, resolve.Phases}
}

// values lists what can start an expression. A local or a value of another type stays,
// since a dot may lead from it to the right one.
func (c completer) values(name syntax.Name, hint typed.Type) {
	if !c.at(name.Text) {
		return
	}
	x, spaces, isPrinted := c.x, spacesFor(hint), c.x.pure == printedValue
	fits := func(t typed.Type) bool {
		return hint.Base != bc.Void && sameMembers(t, hint) && (t.Base != bc.Object || t.Kinds.Meets(hint.Kinds))
	}
	if hint.Base == bc.Enum {
		for _, value := range hint.Enum.Values {
			symbol := x.index.Symbols[value.Pos]
			x.index.Suggest(resolve.Suggestion{Symbol: symbol, Declared: value.Pos, Fits: !x.isLocal(symbol.Name)})
		}
	}
	c.addLocals(fits)
	for name, o := range c.visible(spaces...) {
		isConstant := o.Space == resolve.Values && o.Decl.Const != nil
		if isPrinted && isConstant {
			x.constantOf(o)
		}
		if !isPrinted || o.Space != resolve.Values || isConstant && fits(o.valueType()) {
			c.add(name, o, fits(o.valueType()) && (o.fn == nil || len(o.fn.Params) == 0))
		}
	}
	if hint == typed.BoolType {
		c.grammar("true", "false")
	}
	if isPrinted {
		return
	}
	for name, o := range c.visible(resolve.Stats) {
		if o.mayDescribe() && slices.Contains(spaces, resolve.Types) {
			c.add(name, o, false)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		c.addSymbol(name, resolve.SortFunction, builtins[name].usage, false)
	}
	switch hint.Base {
	case bc.Object, bc.Player:
		c.grammar("each", "a", "target", "choose", "player", "none")
	case bc.Bool, bc.Void:
		c.grammar("not", "during", "can", "may", "do", "choose", "ask", "if", "player", "true", "false", "none")
	}
}

// mayDescribe reports whether a declaration can be an adjective.
func (o *object) mayDescribe() bool {
	switch {
	case o.fn != nil:
		return len(o.fn.Params) == 1 && (o.fn.Result == typed.BoolType || o.fn.Result == typed.VoidType)
	case o.field != nil:
		return o.field.Type == typed.BoolType && o.field.Holder != typed.OfGame
	}
	return o.Space == resolve.EnumValues
}

var kindsAndAdjectives = []resolve.Space{
	resolve.Types, resolve.Values, resolve.Stats, resolve.PlayerStats, resolve.EnumValues,
}

// nouns lists what can follow an adjective. After any other word, nothing can.
func (c completer) nouns(word, noun *syntax.Expr) {
	if noun.Kind != syntax.Ident || !c.at(noun.Text) {
		return
	}
	o := c.x.find(word.Text, kindsAndAdjectives[1:]...)
	if word.Kind != syntax.TagLit && (o == nil || !o.mayDescribe() || c.x.isLocal(word.Text)) {
		return
	}
	for name, o := range c.visible(kindsAndAdjectives...) {
		if o.kind != nil || o.mayDescribe() {
			c.add(name, o, o.kind != nil)
		}
	}
	c.grammar("player")
}

func (c completer) adjectives(word *syntax.Expr, subject typed.Type) {
	if word.Kind == syntax.TagLit || !c.at(word.Text) {
		return
	}
	for name, o := range c.visible(kindsAndAdjectives...) {
		if o.kind != nil && o.kind.Mask.Meets(subject.Kinds) {
			c.add(name, o, false)
		} else if o.mayDescribe() {
			if adjective, _ := c.x.asAdjective(o, word.Pos, subject); adjective != nil {
				c.add(name, o, false)
			}
		}
	}
}

func (c completer) properties(name syntax.Name, holder typed.Expr) {
	if !c.at(name.Text) {
		return
	}
	t := holder.Type()
	for name, o := range c.visible(spacesAfterDot(t)...) {
		if o.follows(t) {
			c.add(name, o, o.Space != resolve.Values)
		}
	}
	for _, word := range slices.Sorted(maps.Keys(properties[t.Base])) {
		if value := c.x.property(holder, syntax.Name{Text: word}); value != nil {
			c.addSymbol(word, string(resolve.Stats), c.x.describe(value.Type()), true)
		}
	}
}

// addVerbs adds those of a sort or a narrower one: every action is an event.
func (c completer) addVerbs(widest typed.Sort) {
	for name, o := range c.visible(resolve.Verbs) {
		if o.fn != nil && o.fn.Sort >= widest {
			symbol := resolve.Symbol{Name: name, Sort: resolve.SortOf(o.Decl), Type: usage(o.fn), Decl: o.Decl}
			c.x.index.Suggest(resolve.Suggestion{Symbol: symbol, Declared: o.At.Pos, Fits: true})
		}
	}
}

func (c completer) verbs(name syntax.Name, widest typed.Sort) {
	if !c.at(name.Text) {
		return
	}
	c.addVerbs(widest)
	if widest != typed.Action {
		return
	}
	c.grammar("choose", "option")
	for _, label := range slices.Sorted(maps.Keys(c.x.labels.options)) {
		if syntax.IsName(label) {
			c.grammar(label)
		}
	}
}

func (c completer) statements(name syntax.Name) {
	if !c.at(name.Text) {
		return
	}
	if c.x.placing != nil {
		for name, o := range c.visible(resolve.Zones) {
			c.add(name, o, true)
		}
		if c.x.entry.Space == resolve.Decks {
			return
		}
	}
	c.addVerbs(typed.Effect)
	c.addLocals(func(typed.Type) bool { return false })
	for name, o := range c.visible(resolve.Values) {
		if o.fn == nil || len(o.fn.Params) == 0 {
			c.add(name, o, false)
		}
	}
	c.grammar("if", "for", "while", "repeat", "let", "var", "return", "may", "choose", "ask", "queue",
		"require", "cost", "says", "on", "modify", "replace", "prevent", "forbid", "each", "target")
	if c.x.entry.Original != nil {
		c.grammar("original")
	}
	if c.x.inLoop {
		c.grammar("break", "continue")
	}
}

func (c completer) prepositions(phrase *syntax.Phrase, f *typed.Func) {
	last := len(phrase.Args) - 1
	if last < 0 || !c.x.index.Reach(phrase.Args[last].Value.Text, resolve.ArgumentCursor) {
		return
	}
	open := func(word string) bool {
		given := slices.ContainsFunc(phrase.Args[:last], func(a syntax.Argument) bool { return a.Preposition.Text == word })
		return !given && paramAfter(f.Params, word) >= 0
	}
	for _, param := range f.Params {
		if word := param.Preposition; open(word) && word != typed.Unspoken {
			c.addSymbol(word, resolve.SortWord, c.x.typeInWords(param.Type), last > 0 || !open(""))
		}
	}
}

func (c completer) addStats(kinds bc.Bits) {
	for name, o := range c.visible(resolve.Stats) {
		if isPrintedOn(o.field, kinds) {
			c.add(name, o, true)
		}
	}
}

func (c completer) stats(name syntax.Name, kinds bc.Bits) {
	if c.at(name.Text) {
		c.addStats(kinds)
	}
}

// inside looks for the cursor in arguments that are still too few to be checked.
func (c completer) inside(args []*syntax.Expr) {
	for i := 0; c.x.index.Searching() && i < len(args); i++ {
		c.x.expr(args[i], typed.VoidType)
	}
}

func (c completer) insideSetting(phrase *syntax.Phrase, takers []*typed.Field) {
	for i := 0; c.x.index.Searching() && i < min(len(phrase.Args), len(takers)); i++ {
		c.x.expr(phrase.Args[i].Value, takers[i].Type)
	}
}

// members also reads the condition of a `while`, which may have no ability to do so yet.
func (c completer) members(m *syntax.Member, o owner) {
	if c.x.index.Searching() && m.While != nil && o.kinds != "" {
		c.x.bind(newLocal("self", anObject(o.kinds)), newYou()).test(m.While.Condition)
	}
	if m.Simple == nil || m.Simple.Head.Phrase == nil || !c.at(m.Simple.Head.Phrase.Verb.Text) {
		return
	}
	if o.settings != nil && !o.nested {
		c.addStats(o.kinds)
	}
	if o.kinds != "" {
		for name, hook := range c.visible(resolve.Hooks, resolve.Triggers) {
			c.add(name, hook, true)
		}
		c.grammar("self")
	}
	c.grammar("on", "when", "as", "modify", "replace", "prevent", "forbid", "may", "while", "each")
	if o.kind != nil && !o.nested {
		c.grammar("var", "private", "public")
	}
}

func (g *game) suggestKinds(name syntax.Name, s *resolve.Scope) {
	if !g.index.Reach(name.Text, resolve.Cursor) {
		return
	}
	for name, e := range s.Visible(resolve.Types) {
		if g.of(e).kind != nil {
			g.index.SuggestEntry(name, e, !e.Home.IsLibrary)
		}
	}
}

func (s *script) suggestSteps(step *syntax.Step) {
	if e := step.Expect; s.index.Searching() && e != nil && e.Condition != nil && e.Condition.Text == resolve.Cursor {
		s.index.SuggestGrammar("event", "no event", "error", "invariants")
	}
	if step.Move == nil || !s.index.Reach(step.Move.Seat.Text, resolve.Cursor) {
		return
	}
	s.index.SuggestGrammar("given", "players", "decks", "seed", "start at", "under", "not under")
	if len(s.including) == 0 {
		s.index.SuggestGrammar(s.seats()...)
		s.index.SuggestGrammar("cases", "expect", "resolve all", "pass until", "do")
	}
}
