package prose

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Author is the card's own text with its braces filled in, or "" if it has none for readers of this language.
func (w *Writer) Author(card *typed.Card) string {
	if text, ok := w.language.Attribute(card, "text"); ok {
		return w.filled(text, card, card.Pos.Filename)
	}
	text := cmp.Or(card.Written, Stored(w.game, card))
	isTranslated := w.ownGrammar && w.language.Declared != nil && !strings.ContainsFunc(text, isNotLatin)
	if isTranslated && len(w.Rules(card)) > 0 {
		return "" // the game has this language, and the text is not in it
	}
	return w.filled(text, card, card.Pos.Filename)
}

func isNotLatin(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek)
}

// Stored is a card's stat `text`, as the compiled game has it.
func Stored(game *typed.Program, card *typed.Card) string {
	setting := card.Printed(game.Core.Text)
	if setting == nil {
		return ""
	}
	value, _ := types.UnderDefaults(setting.Values[0])
	text, _ := value.(typed.Text)
	return string(text)
}

// filled puts values in those braces of a text that name a constant, a parameter or a stat of the card.
// Other braces stay as they are. card is nil for a rule; file is where the text stands.
func (w *Writer) filled(text string, card *typed.Card, file string) string {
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
	w.newScene(w.game.Core.Card.Mask)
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
	if fixed, ok := e.(*typed.Const); ok {
		return fixed.Value, true
	}
	isParameter := func(n typed.Node) bool {
		get, ok := n.(*typed.Get)
		return ok && get.Field.Sort == typed.Parameter
	}
	if !typed.Has(e, isParameter) {
		return nil, false
	}
	value, ok = w.Settings.Value(e)
	switch {
	case value == nil && e.Type() == typed.IntType:
		return typed.Int(0), ok
	case value == nil && e.Type() == typed.BoolType:
		return typed.Bool(false), ok
	}
	return value, ok
}

// FillBraces fills in the texts of cards and rules that a game is compiled with, for its default settings.
// What was written is kept, for other settings.
func FillBraces(game *typed.Program) {
	writer := sync.OnceValue(func() *Writer { return New(game, bc.English) })
	for i := range game.Rulebook {
		if rule := &game.Rulebook[i]; strings.Contains(rule.Text, "{") {
			rule.Written, rule.Text = rule.Text, writer().filled(rule.Text, nil, rule.Site.File)
		}
	}
	for _, card := range game.Cards {
		written := Stored(game, card)
		if !strings.Contains(written, "{") {
			continue
		}
		setting := *card.Printed(game.Core.Text)
		text := typed.Text(writer().filled(written, card, setting.Pos().Filename))
		setting.Values = []typed.Expr{&typed.Const{Head: typed.Typed(setting.Pos(), typed.TextType), Value: text}}
		isText := func(s typed.Setting) bool { return s.Field == game.Core.Text }
		card.Written, card.Settings = written, append(slices.DeleteFunc(slices.Clone(card.Settings), isText), setting)
	}
	for _, language := range game.Languages {
		w := New(game, language.Code)
		for _, rule := range game.Rulebook {
			if term := bc.TermOf(bc.OfRule, rule.Number); language.Catalogue.Words[term] != "" {
				language.Catalogue.Words[term] = w.Rule(rule)
			}
		}
	}
}

// Rule is the text of a rule of the rulebook, with its braces filled in.
func (w *Writer) Rule(rule bc.Rule) string {
	translated, _ := w.language.Find(bc.TermOf(bc.OfRule, rule.Number))
	return w.filled(cmp.Or(translated, rule.Written, rule.Text), nil, rule.Site.File)
}
