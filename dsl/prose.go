package dsl

import (
	"maps"
	"slices"
	"sync"

	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

// texts words a compiled game's cards and rules in one language. Compiling does none of this work:
// the game is checked again when a text is first wanted, and a card is worded when it is first shown.
type texts struct {
	tree func() *typed.Program // nil for a language that the game does not have

	mutex    sync.Mutex
	writer   *prose.Writer
	settings bytecode.Settings // that the writer and the cards are for
	cards    map[int]string
}

// settledTexts are the texts under one game's settings.
type settledTexts struct {
	*texts
	language string
	under    bytecode.Settings
}

func (b *builds) prose(language string, settings bytecode.Settings) bytecode.Texts {
	t, known := b.texts.Load(language)
	if !known {
		t, _ = b.texts.LoadOrStore(language, &texts{tree: sync.OnceValue(func() *typed.Program {
			tree, _ := b.ruleset.worded(language, b.variants) // it has compiled, so only the language can be wrong
			return tree
		})})
	}
	return settledTexts{t.(*texts), language, settings}
}

// worded is a tree that a prose.Writer can put into a language. English needs none of the library's files.
func (r *Ruleset) worded(language string, variants []string) (*typed.Program, error) {
	if language != bytecode.English {
		return r.checkedIn(language, variants)
	}
	return r.checkedWith(variants)
}

// Card implements bytecode.Texts.
func (t settledTexts) Card(definition int, current string) string {
	tree := t.tree()
	if tree == nil || definition < 1 || definition > len(tree.Cards) {
		return current
	}
	card := tree.Cards[definition-1]
	if current != prose.Stored(tree, card) {
		return tree.Language(t.language).Text(current)
	}
	defer t.settle(tree)()
	if _, known := t.cards[definition]; !known {
		t.cards[definition] = t.writer.Text(card)
	}
	return t.cards[definition]
}

// Rule implements bytecode.Texts.
func (t settledTexts) Rule(rule bytecode.Rule) string {
	if t.language == bytecode.English && rule.Written == "" || t.tree() == nil {
		return rule.Text
	}
	defer t.settle(t.tree())()
	return t.writer.Rule(rule)
}

// Obstacle implements bytecode.Texts.
func (t settledTexts) Obstacle(attempt bytecode.Attempt, reason bytecode.Reason) string {
	return written(t, func(w *prose.Writer) string { return w.Obstacle(attempt, reason) })
}

// NoOption implements bytecode.Texts.
func (t settledTexts) NoOption(attempt bytecode.Attempt, param int) string {
	return written(t, func(w *prose.Writer) string { return w.NoOption(attempt, param) })
}

// Moment implements bytecode.Texts.
func (t settledTexts) Moment(action string, running []int64) bytecode.Moment {
	return written(t, func(w *prose.Writer) bytecode.Moment { return w.Moment(action, running) })
}

func written[T any](t settledTexts, write func(*prose.Writer) T) (nothing T) {
	if t.tree() == nil {
		return nothing
	}
	defer t.settle(t.tree())()
	return write(t.writer)
}

// settle locks the writer, and readies it for these settings.
func (t settledTexts) settle(tree *typed.Program) (unlock func()) {
	t.mutex.Lock()
	if t.writer == nil {
		t.writer = prose.New(tree, t.language)
	}
	if t.cards == nil || !maps.EqualFunc(t.settings, t.under, slices.Equal) {
		t.settings, t.cards = t.under, map[int]string{}
		t.writer.Settings = types.SettingsOf(tree, t.under)
	}
	return t.mutex.Unlock
}
