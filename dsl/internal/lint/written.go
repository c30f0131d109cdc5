package lint

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// written is what the checks need of the syntax, which the model has folded away.
type written struct {
	title      diag.Pos // the game's, or else its first declaration
	blocks     []*syntax.Block
	conditions []condition
	byPlace    map[diag.Pos]condition // made when first needed
	variants   []*syntax.VariantHeader
	locals     []local
	bodies     map[diag.Pos]diag.Pos // the '{' of each ability
	texts      map[diag.Pos]diag.Pos // the printed text of each card
	constants  map[string]bool       // the names of all consts

	decl  *syntax.Decl
	scope []syntax.Name
}

// condition stands after `if`, `while`, `where` or `require`.
type condition struct {
	*syntax.Expr
	decl   *syntax.Decl
	ofLoop bool
}

// local is declared by `let`, `var` or `for`.
type local struct {
	syntax.Name
	hides  *syntax.Name
	unused bool
}

func (w *written) read(files []File, library []*syntax.File) {
	w.bodies, w.texts, w.constants = map[diag.Pos]diag.Pos{}, map[diag.Pos]diag.Pos{}, map[string]bool{}
	trees := slices.Clone(library)
	for _, f := range files {
		trees = append(trees, f.Tree)
	}
	for i, tree := range trees {
		decls := slices.Clone(tree.Decls)
		for _, variant := range tree.Variants {
			decls, w.variants = append(decls, variant.Decls...), append(w.variants, variant.Header)
		}
		for _, decl := range decls {
			if decl.Const != nil {
				w.constants[decl.Const.Name.Text] = true
			}
			if i >= len(library) && (w.title.Line == 0 || decl.Game != nil) {
				w.title = decl.Pos
			}
			if i >= len(library) && decl.Scenario == nil && decl.Position == nil {
				w.decl, w.scope = decl, nil
				inspect(decl, w.visit)
			}
		}
	}
}

func (w *written) visit(node any) (descend bool) {
	switch n := node.(type) {
	case *syntax.Block:
		w.block(n)
		return false
	case *syntax.Members:
		for _, member := range n.List {
			w.scoped(member)
		}
		return false
	case *syntax.Member:
		if n.Simple != nil && n.Simple.Head.Phrase != nil && n.Simple.Head.Phrase.Verb.Text == textStat && w.decl.Card != nil {
			w.texts[w.decl.Card.Name.Pos] = n.Pos
		}
	case *syntax.Hook:
		w.bodies[n.Name.Pos] = n.Body.Pos
	case *syntax.Listener:
		if w.condition(n.Condition); n.Body != nil {
			w.bodies[n.Head.Pos] = n.Body.Pos
		}
	case *syntax.DefParam:
		w.scope = append(w.scope, n.Name)
	case *syntax.ActionParam:
		w.scope = append(w.scope, n.Name)
	case *syntax.VerbParam:
		w.scope = append(w.scope, *cmp.Or(n.Each, n.Name))
	case *syntax.For:
		w.declare(n.Name, &n.Loop.Value, false)
	case *syntax.Expr:
		w.expression(n)
	default:
		w.noteCondition(node)
	}
	return true
}

func (w *written) expression(e *syntax.Expr) {
	switch {
	case e.Kind == syntax.Bind:
		w.scope = append(w.scope, syntax.Name{Pos: e.Pos, Text: e.Text})
	case e.Kind == syntax.Cond:
		w.condition(e.Args[0])
	case e.Kind == syntax.Binary && e.Text == "where":
		w.condition(e.Args[1])
	}
}

func (w *written) noteCondition(node any) {
	switch n := node.(type) {
	case *syntax.Stmt:
		if n.While != nil {
			w.conditions = append(w.conditions, condition{&n.While.Value, w.decl, true})
		}
	case *syntax.If:
		w.condition(&n.First.Value)
	case *syntax.Else:
		if n.If != nil {
			w.condition(&n.If.Value)
		}
	case *syntax.Require:
		w.condition(&n.Condition)
	case *syntax.Mode:
		w.condition(n.Condition)
	case *syntax.Triggers:
		w.condition(n.Condition)
	case *syntax.WhileMember:
		w.condition(n.Condition)
	case *syntax.StateRule:
		w.condition(n.Condition)
	}
}

func (w *written) condition(e *syntax.Expr) {
	if e != nil {
		w.conditions = append(w.conditions, condition{Expr: e, decl: w.decl})
	}
}

// scoped visits a node, and forgets the names that it declares.
func (w *written) scoped(node any) {
	outer := len(w.scope)
	inspect(node, w.visit)
	w.scope = w.scope[:outer]
}

func (w *written) block(b *syntax.Block) {
	if len(b.Stmts) > 1 {
		w.blocks = append(w.blocks, b)
	}
	outer := len(w.scope)
	var lastUse map[string]int // by statement; most blocks never need it
	for i, s := range b.Stmts {
		if w.scoped(s); s.Let != nil || s.Var != nil {
			binding := cmp.Or(s.Let, s.Var)
			if lastUse == nil {
				lastUse = map[string]int{}
				for later := i + 1; later < len(b.Stmts); later++ {
					eachName(b.Stmts[later], func(name string) { lastUse[name] = later })
				}
			}
			w.declare(binding.Name, &binding.Value, lastUse[binding.Name.Text] <= i)
		}
	}
	w.scope = w.scope[:outer]
}

func (w *written) declare(name syntax.Name, value *syntax.Expr, unused bool) {
	if name.Text == "you" || name.Text == "self" || strings.HasPrefix(name.Text, "_") {
		return // `you` and `self` are handed on unseen, and are meant to be set anew
	}
	l := local{Name: name, unused: unused}
	// `var n = n` makes a copy on purpose.
	if i := slices.IndexFunc(w.scope, func(outer syntax.Name) bool { return outer.Text == name.Text }); i >= 0 && !mentions(value, name.Text) {
		outer := w.scope[i]
		l.hides = &outer
	}
	w.locals, w.scope = append(w.locals, l), append(w.scope, name)
}

func mentions(e *syntax.Expr, name string) (found bool) {
	eachName(e, func(used string) { found = found || used == name })
	return found
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// eachName gives the names that some syntax uses, with those inside its texts.
func eachName(node any, yield func(string)) {
	inspect(node, func(node any) bool {
		switch n := node.(type) {
		case *syntax.Expr:
			yield(n.Text)
		case *syntax.Text:
			for _, inside := range placeholder.FindAllString(n.Text, -1) {
				for _, l := range syntax.Lexemes(inside) {
					yield(norm.NFKC.String(strings.Trim(l.Value, "`")))
				}
			}
		}
		return true
	})
}

var posType = reflect.TypeFor[diag.Pos]()

// inspect gives visit a pointer to each node of a syntax tree, in order. It reflects, so that it
// holds for whatever nodes the grammar has.
func inspect(node any, visit func(node any) (descend bool)) {
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			if v.Type() != posType && v.CanInterface() && visit(v.Addr().Interface()) {
				for i := range v.NumField() {
					walk(v.Field(i))
				}
			}
		}
	}
	walk(reflect.ValueOf(node))
}

// lastPlace is where the last word of an expression starts.
func lastPlace(e *syntax.Expr) (last diag.Pos) {
	inspect(e, func(node any) bool {
		if e, ok := node.(*syntax.Expr); ok {
			last = slices.MaxFunc([]diag.Pos{last, e.Pos, e.OpPos}, func(a, b diag.Pos) int { return a.Offset - b.Offset })
		}
		return true
	})
	return last
}
