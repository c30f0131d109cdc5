// Package prose writes a card's rules as the text that would be printed on it.
//
// It knows no language. It walks the typed tree and decides what there is to say: a target, a
// condition, a loop over players. The words for each such part are a phrase in the library's language
// files, and those for a verb, a def or a stat are its reading; see package reading. What has no
// reading is said by its name and its prepositions, so every card has a text.
//
// A walk builds [piece] values, which become words only when a template reaches their slots. That is
// how one tree gives both "deal 3 damage to target unit" and a sentence that names its target first,
// each with its pronouns in the right places. A template asks for a form of a piece, such as its plural
// or its past; a piece that has no such form gets it from the language's rules.
//
// Some things are left out on purpose: lines of the log, labels and questions, classes of
// replacement, and the abilities that a card has from its kind, which are the game's rules.
package prose

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Writer makes the texts of one game in one language. It is for one goroutine.
type Writer struct {
	// Settings has the values of the game's parameters. Those that it lacks have their defaults.
	Settings types.Settings

	game *typed.Program
	lexicon
	scene
	covers         map[bc.Bits]*typed.Kind
	selves         map[bc.Bits]piece // what a card calls itself
	counters       map[typed.Type]string
	sharedCounters map[bc.Bits]string
	secondPerson   piece
	byName         map[string][]any // the constants, parameters and stats, by name

	reminders map[reminderKey]*Account

	account *Account // nil unless one is being kept
	isAside bool     // what is being built only explains, or is a default
}

// New returns a writer for a language, such as "en" or "ja". The tree must have been checked with
// the library's words in any language but English.
func New(game *typed.Program, language string) *Writer {
	w := &Writer{
		game: game, lexicon: newLexicon(game.Language(language)), covers: map[bc.Bits]*typed.Kind{},
		selves: map[bc.Bits]piece{}, counters: map[typed.Type]string{}, sharedCounters: map[bc.Bits]string{},
		reminders: map[reminderKey]*Account{},
	}
	w.locals, w.aliases, w.named = map[*typed.Local]*referent{}, map[*typed.Local]typed.Expr{}, map[typed.Expr]*referent{}
	w.secondPerson = piece{say: func(form string) string { return w.phrase("you", nil).say(form) }}.keyed(keyYou, keyShort)
	return w
}

// Text is what a player reads on a card: the author's text, or else the made one with its reminders.
func (w *Writer) Text(card *typed.Card) string {
	if text := w.Author(card); text != "" {
		return text
	}
	return strings.Join(w.lines(card, true), "\n")
}

// Rules is the text made from the card's keywords and abilities: the keywords, then a line for each ability.
func (w *Writer) Rules(card *typed.Card) []string { return w.lines(card, false) }

func (w *Writer) lines(card *typed.Card, reminds bool) (lines []string) {
	var marks []piece
	var notes []string
	kinds := bc.BitsOf(card.Kind.ID)
	for _, s := range Printed(card) {
		if r := w.parsed(s.Field); s.Field.Sort == typed.Stat && r["label"] == nil && r["line"] == nil {
			continue
		}
		w.newScene(kinds)
		switch reminder := w.remind(s, kinds, reminds); {
		case !w.isSet(s):
		case reminder != "":
			notes = append(notes, w.plainLine("reminder", with{{"keyword", w.mark(s)}, {"text", w.words(reminder)}}))
		case s.Field.Sort != typed.Stat:
			marks = append(marks, w.mark(s))
		case w.statIn(s, "label").say != nil:
			marks = append(marks, w.statIn(s, "label"))
		case w.statIn(s, "line").say != nil:
			notes = append(notes, w.line(w.statIn(s, "line")))
		}
	}
	if marks != nil {
		lines = append(lines, w.plainLine("keywords", with{{"keywords", w.joined("comma", "comma", marks)}}))
	}
	lines = append(lines, notes...)
	for _, a := range card.Abilities {
		w.newScene(kinds)
		lines = append(lines, w.line(w.ability(a)))
	}
	return lines
}

func (w *Writer) plainLine(phrase string, slots with) string {
	return w.tidied(w.phrase(phrase, slots).say(""))
}

// statIn is absent unless the stat's reading has a form. Most stats are not a part of the text.
func (w *Writer) statIn(s *typed.Setting, form string) piece {
	if w.parsed(s.Field)[form] == nil {
		return piece{}
	}
	slots := with{{"it", w.mention(w.self)}}
	if len(s.Values) > 0 {
		slots.set("value", w.aside(func() piece { return w.value(s.Values[0]) }))
	}
	if best(w.parsed(s.Field)[form], slots) == nil {
		return piece{}
	}
	return w.worded(w.parsed(s.Field), form, slots)
}

// Printed lists a card's settings, and then those that it has from its kinds.
func Printed(card *typed.Card) (list []*typed.Setting) {
	list = make([]*typed.Setting, 0, len(card.Settings)+2)
	add := func(settings []typed.Setting) {
		for i := range settings {
			if card.Printed(settings[i].Field) == &settings[i] {
				list = append(list, &settings[i])
			}
		}
	}
	add(card.Settings)
	for _, kind := range card.Kind.Lineage {
		add(kind.Defaults)
	}
	return list
}

// isSet is false for a setting that only says false, 0 or none.
func (w *Writer) isSet(s *typed.Setting) bool {
	if len(s.Values) == 0 || len(s.Field.Params) > 0 {
		return true
	}
	value, ok := w.fixed(s.Values[0])
	return !ok || value != nil && value != typed.Bool(false) && value != typed.Int(0)
}

// Reminder says what a keyword does, or is "" if only the rules know. Its parameters are letters.
func (w *Writer) Reminder(keyword *typed.Field) string {
	return w.remind(&typed.Setting{Field: keyword}, keyword.Kinds, true)
}

// Reminder is a keyword as a card has it, and what it does there.
type Reminder struct{ Keyword, Text string }

// Reminders explains those of a card's keywords that have something to explain.
func (w *Writer) Reminders(card *typed.Card) (list []Reminder) {
	for _, s := range Printed(card) {
		if text := w.remind(s, bc.BitsOf(card.Kind.ID), w.isSet(s)); text != "" {
			list = append(list, Reminder{w.plainLine("keywords", with{{"keywords", w.mark(s)}}), text})
		}
	}
	return list
}

func (w *Writer) remind(s *typed.Setting, kinds bc.Bits, wanted bool) string {
	keyword := s.Field
	if !wanted || keyword.Sort != typed.Keyword && keyword.Sort != typed.Tag {
		return ""
	}
	key, isShared := reminderKey{keyword: keyword, kinds: kinds}, w.account != nil && len(s.Values) <= 1
	if isShared && len(s.Values) == 1 {
		key.argument, isShared = literalNumber(s.Values[0])
	}
	if !isShared {
		return w.reminder(s, kinds)
	}
	if w.reminders[key] == nil {
		w.reminders[key] = w.accountOf(func() string { return w.reminder(s, kinds) })
	}
	w.account.add(w.reminders[key])
	return w.reminders[key].Whole
}

// reminderKey is all that the account of a reminder depends on. Most cards of a pool share a few.
type reminderKey struct {
	keyword  *typed.Field
	kinds    bc.Bits
	argument typed.Int
}

func literalNumber(e typed.Expr) (n typed.Int, ok bool) {
	if fixed, isFixed := e.(*typed.Const); isFixed && fixed.From == nil {
		n, ok = fixed.Value.(typed.Int)
	}
	return n, ok
}

func (w *Writer) reminder(s *typed.Setting, kinds bc.Bits) string {
	keyword := s.Field
	w.isAside = true
	defer func() { w.isAside = false }()
	start := func() with {
		w.newScene(kinds)
		slots := with{{"self", w.mention(w.self)}}
		w.arguments = map[*typed.Field]piece{}
		for i, param := range keyword.Params {
			if i < len(s.Values) {
				slots.set(param.Param, w.unheard(func() piece { return w.value(s.Values[i]) }))
			} else {
				slots.set(param.Param, w.letter(""))
			}
			w.arguments[param] = slots.get(param.Param)
		}
		return slots
	}
	if r := w.reading(keyword); r["reminder"] != nil {
		return w.line(w.worded(r, "reminder", start()))
	}
	var text string
	for _, a := range keyword.Abilities {
		start()
		text += w.plain("between_lines") + w.line(w.ability(a))
	}
	return strings.TrimSpace(text)
}

// Steps words a block, such as the body of a phase, with a line for each statement.
func (w *Writer) Steps(block *typed.Block) (lines []string) {
	if block == nil {
		return nil
	}
	w.newScene(w.game.Core.Card.Mask)
	for _, step := range w.steps(block.Stmts, false) {
		lines = append(lines, w.line(step))
		w.endSentence()
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
