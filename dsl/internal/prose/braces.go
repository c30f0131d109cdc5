package prose

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Author is the card's own text with its braces filled in, or "" if it has none for readers of this language.
func (w *Writer) Author(card *typed.Card) string {
	if text, ok := w.language.Attribute(card, "text"); ok {
		return w.Filled(text, card, card.Pos.Filename)
	}
	text := w.written(card)
	isTranslated := w.ownGrammar && w.language.Declared != nil && !strings.ContainsFunc(text, isNotLatin)
	if isTranslated && len(w.Rules(card)) > 0 {
		return "" // the game has this language, and the text is not in it
	}
	return w.Filled(text, card, card.Pos.Filename)
}

func isNotLatin(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek)
}

func (w *Writer) written(card *typed.Card) string {
	setting := card.Printed(w.game.Core.Text)
	if setting == nil {
		return ""
	}
	value, _ := w.fixed(setting.Values[0])
	text, _ := value.(typed.Text)
	return string(text)
}

// Filled puts values in those braces of a text that name a constant, a parameter or a stat of the card.
// Other braces stay as they are. card is nil for a rule; file is where the text stands.
func (w *Writer) Filled(text string, card *typed.Card, file string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	var filled strings.Builder
	for {
		before, after, closed := strings.Cut(text, "}")
		if !closed {
			return filled.String() + text
		}
		open := strings.LastIndexByte(before, '{')
		if words, ok := w.braced(before[open+1:], card, file); ok && open >= 0 {
			filled.WriteString(before[:open] + words)
		} else {
			filled.WriteString(before + "}")
		}
		text = after
	}
}

func (w *Writer) braced(name string, card *typed.Card, file string) (words string, ok bool) {
	name, isOwn := strings.CutPrefix(norm.NFKC.String(strings.TrimSpace(name)), "self.")
	var e typed.Expr
	rank := 0
	offer := func(value typed.Expr, level int, declaredIn string) {
		level *= 3
		if declaredIn == file {
			level += 2
		} else if !bc.InLibrary(declaredIn) {
			level++
		}
		if level > rank {
			e, rank = value, level
		}
	}
	for _, named := range w.declared(name) {
		switch named := named.(type) {
		case *typed.Constant:
			if named.Value != nil && !isOwn {
				offer(named.Value, 1, named.Pos.Filename)
			}
		case *typed.Field:
			if named.Sort == typed.Parameter && !isOwn {
				offer(&typed.Get{Head: typed.Typed(named.Pos, named.Type), Field: named}, 1, named.Pos.Filename)
			} else if value := w.statValue(card, named); value != nil {
				offer(value, 2, named.Pos.Filename)
			}
		}
	}
	if e == nil {
		return "", false
	}
	value, ok := w.fixed(e)
	if text, isText := value.(typed.Text); isText || !ok {
		return string(text), ok
	}
	return unescaper.Replace(w.constant(e.Type(), value).say("")), true
}

// statValue is nil unless the card has the stat, or the keyword with one argument. A flag has no
// words, so {flying} stays as it is typed.
func (w *Writer) statValue(card *typed.Card, field *typed.Field) typed.Expr {
	if card == nil || !field.Printed() || !field.Kinds.Has(card.Kind.ID) || field == w.game.Core.Text {
		return nil
	}
	switch s := card.Printed(field); {
	case s != nil && len(s.Values) == 1 && s.Values[0].Type() != typed.BoolType:
		return s.Values[0]
	case s == nil && field.Type == typed.IntType:
		return &typed.Const{Head: typed.Typed(field.Pos, field.Type), Value: typed.Int(0)}
	}
	return nil
}

func (w *Writer) declared(name string) []any {
	if w.byName == nil {
		w.byName = map[string][]any{}
		for _, c := range w.game.Constants {
			w.byName[c.Name] = append(w.byName[c.Name], c)
		}
		for _, f := range w.game.Fields {
			if f.Sort != typed.KeywordParam {
				w.byName[f.Name.Text] = append(w.byName[f.Name.Text], f)
			}
		}
	}
	return w.byName[name]
}

// fixed works out a value that is known before play: a constant, or what depends only on parameters.
func (w *Writer) fixed(e typed.Expr) (value typed.Value, ok bool) {
	switch e := e.(type) {
	case *typed.Const:
		return e.Value, true
	case *typed.Get:
		if e.Field.Sort == typed.Parameter {
			return w.setting(e.Field), true
		}
	case *typed.Negative:
		if n, ok := w.fixedNumber(e.X); ok {
			return typed.Int(-n), true
		}
	case *typed.Not:
		if x, ok := w.fixed(e.X); ok {
			return typed.Bool(typed.Ordinal(x) == 0), true
		}
	case *typed.Conditional:
		if test, ok := w.fixed(e.Test); ok && typed.Ordinal(test) != 0 {
			return w.fixed(e.Then)
		} else if ok {
			return w.fixed(e.Else)
		}
	case *typed.Binary:
		return w.calculated(e.Op, e.X, e.Y)
	case *typed.Builtin:
		if e.Each == nil && (e.Name == typed.Min || e.Name == typed.Max) {
			x, xKnown := w.fixedNumber(e.X)
			y, yKnown := w.fixedNumber(e.Y)
			if e.Name == typed.Min {
				return typed.Int(min(x, y)), xKnown && yKnown
			}
			return typed.Int(max(x, y)), xKnown && yKnown
		}
	}
	return nil, false
}

func (w *Writer) setting(param *typed.Field) typed.Value {
	if value, ok := w.Settings[param]; ok {
		return value
	}
	switch {
	case param.Default != nil:
		return param.Default.Value
	case param.Type == typed.IntType:
		return typed.Int(0)
	case param.Type == typed.BoolType:
		return typed.Bool(false)
	}
	return nil
}

func (w *Writer) fixedNumber(e typed.Expr) (n int64, ok bool) {
	if !slices.Contains([]bc.Base{bc.Int, bc.Bool, bc.Enum}, e.Type().Base) || isCollection(e.Type()) {
		return 0, false
	}
	value, ok := w.fixed(e)
	return typed.Ordinal(value), ok
}

func (w *Writer) calculated(op typed.Op, left, right typed.Expr) (value typed.Value, ok bool) {
	y, ok := w.fixedNumber(right)
	if !ok {
		return nil, false
	}
	x, ok := w.fixedNumber(left)
	if !ok || y == 0 && (op == typed.Div || op == typed.Mod) {
		return nil, false
	}
	switch op {
	case typed.Div:
		return typed.Int(bc.FloorDiv(x, y)), true
	case typed.Mod:
		return typed.Int(x - bc.FloorDiv(x, y)*y), true
	}
	value, ok = map[typed.Op]typed.Value{
		typed.Add: typed.Int(x + y), typed.Sub: typed.Int(x - y), typed.Mul: typed.Int(x * y),
		typed.Eq: typed.Bool(x == y), typed.Ne: typed.Bool(x != y), typed.Lt: typed.Bool(x < y),
		typed.Le: typed.Bool(x <= y), typed.Gt: typed.Bool(x > y), typed.Ge: typed.Bool(x >= y),
		typed.And: typed.Bool(x != 0 && y != 0), typed.Or: typed.Bool(x != 0 || y != 0),
	}[op]
	return value, ok
}
