package prose

import (
	"cmp"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// lexicon is a game's words in one language, each parsed when it is first wanted.
type lexicon struct {
	language *typed.Language // nil for English that the game leaves as it is
	// ownGrammar is false for English, and for a language that only has names, which then stand in English sentences.
	ownGrammar bool

	readings  map[any]reading.Reading
	phrases   map[string]reading.Reading
	ruleSets  map[string]reading.Rules
	templates map[string]*reading.Template
	forms     map[[2]string]formed // by text and form
	terms     map[any]piece
	verbs     map[*typed.Func]verbReading
}

// englishPhrases are read here, and not with a game, so that any checked tree can be put into English.
var englishPhrases = sync.OnceValue(func() map[string]string { return libraryPhrases(bc.English) })

const phrasesFile = "_phrases.fuda"

func libraryPhrases(code string) map[string]string {
	file := "languages/" + code + phrasesFile
	text, _ := stdlib.Languages.ReadFile(file) // embedded, so it is there
	phrases := map[string]string{}
	for _, decl := range syntax.Parse(file, string(text), &diag.List{}).Decls {
		for i := 0; decl.Language != nil && i < len(decl.Language.Translations); i++ {
			t := decl.Language.Translations[i]
			phrases[t.Subject().Text] = syntax.Joined(t.Words).Text
		}
	}
	return phrases
}

func newLexicon(language *typed.Language) lexicon {
	_, hasGrammar := language.Find(phraseKey("line"))
	return lexicon{
		language: language, ownGrammar: hasGrammar && language.Code != bc.English,
		readings: map[any]reading.Reading{}, phrases: map[string]reading.Reading{},
		ruleSets: map[string]reading.Rules{}, templates: map[string]*reading.Template{},
		forms: map[[2]string]formed{}, terms: map[any]piece{}, verbs: map[*typed.Func]verbReading{},
	}
}

// IsNeeded reports whether every language must have a phrase. The others are for those that want them.
func IsNeeded(phrase string) bool {
	_, inEnglish := englishPhrases()[phrase]
	return inEnglish && phrase != "number_words" && !strings.HasPrefix(phrase, reading.RulesPrefix)
}

func phraseKey(name string) typed.Key { return bc.TermOf(bc.OfPhrase, name) }

func triggerClass(a *typed.Ability) typed.Key { return bc.TermOf(bc.OfTrigger, a.Trigger) }

func (l *lexicon) isEnglish() bool { return !l.ownGrammar }

// grammar is empty for a phrase that only some languages have. The checker has refused what does not parse.
func (l *lexicon) grammar(name string) reading.Reading {
	r, known := l.phrases[name]
	if known {
		return r
	}
	text, ok := l.language.Find(phraseKey(name))
	if !ok {
		text, ok = englishPhrases()[name]
	}
	if ok {
		r, _ = reading.Parse(text)
	}
	l.phrases[name] = r
	return r
}

// source is the first template of a phrase.
func (l *lexicon) source(name string) string {
	if templates := l.grammar(name)[""]; templates != nil {
		return templates[0].Source
	}
	return ""
}

func (l *lexicon) rules(form string) reading.Rules {
	rules, known := l.ruleSets[form]
	if known || form == "" {
		return rules
	}
	text, ok := l.language.Find(phraseKey(reading.RulesPrefix + form))
	if !ok && l.isEnglish() {
		text, ok = englishPhrases()[reading.RulesPrefix+form]
	}
	if ok {
		rules, _ = reading.ParseRules(text)
	}
	l.ruleSets[form] = rules
	return rules
}

// formed is a text after the first of a form's rules that matches it, if one has.
type formed struct {
	text    string
	changed bool
}

func (l *lexicon) formed(text, form string) formed {
	f, known := l.forms[[2]string{text, form}]
	if !known {
		f.text, f.changed = l.rules(form).First(text)
		l.forms[[2]string{text, form}] = f
	}
	return f
}

// template parses what rules have made. If they have spoilt it, it stands as plain words.
func (l *lexicon) template(source string) *reading.Template {
	if l.templates[source] == nil {
		t, err := reading.ParseTemplate(source)
		if err != nil {
			t = &reading.Template{Source: source, Parts: []reading.Part{{Words: source}}}
		}
		l.templates[source] = t
	}
	return l.templates[source]
}

func (l *lexicon) translated(english string) string { return l.language.Text(english) }

func (l *lexicon) counter(subject any) string {
	text, _ := l.language.Attribute(subject, "counter")
	return text
}

func (w *Writer) reading(subject any) reading.Reading {
	w.said(subject)
	return w.parsed(subject)
}

func (w *Writer) parsed(subject any) reading.Reading {
	r, known := w.readings[subject]
	if known {
		return r
	}
	text, ok := w.language.Attribute(subject, "reads")
	if !ok && w.isEnglish() {
		text, ok = w.game.Readings[subject]
	}
	if ok {
		r, _ = reading.Parse(text)
	}
	if plural, ok := w.language.Attribute(subject, "plural"); ok {
		r = withForm(r, "plural", w.template(escaper.Replace(plural)))
	}
	w.readings[subject] = r
	return r
}

// withForm is a copy of a reading with other templates for one form.
func withForm(r reading.Reading, form string, templates ...*reading.Template) reading.Reading {
	whole := reading.Reading{}
	for name, others := range r {
		whole[name] = others
	}
	whole[form] = templates
	return whole
}

func (w *Writer) name(subject any, declared string) string {
	w.said(subject)
	words, ok := w.language.Find(subject)
	if f, isFunc := subject.(*typed.Func); !ok && isFunc && f.Sort == typed.Def && w.language != nil {
		words = w.namesake(declared)
	}
	if words == "" && !w.isEnglish() {
		w.untranslated = append(w.untranslated, bc.Spaced(declared))
	}
	return cmp.Or(words, bc.Spaced(declared))
}

// namesake translates a def such as `you.ruler` by the kind or the enum that it is named after.
func (w *Writer) namesake(name string) string {
	for _, sort := range []bc.Sort{bc.OfKind, bc.OfEnum} {
		if words, ok := w.language.Catalogue.Find(bc.TermOf(sort, name)); ok {
			return words
		}
	}
	return ""
}

func (w *Writer) cardName(card *typed.Card) string {
	w.said(card)
	return w.language.Name(card)
}

// term is a noun that is declared: its reading, or else its name.
func (w *Writer) term(subject any, declared bc.Name) piece {
	w.said(subject)
	if p, known := w.terms[subject]; known {
		return p
	}
	r, untranslated := w.parsed(subject), len(w.untranslated)
	_, isTranslated := w.language.Find(subject)
	if _, hasOwn := w.language.Attribute(subject, "reads"); r[""] == nil || isTranslated && !hasOwn {
		r = withForm(r, "", w.template(escaper.Replace(w.name(subject, declared.Text))))
	}
	p := w.worded(r, "", nil)
	if len(w.untranslated) == untranslated { // each line must learn anew of a name that has no translation
		w.terms[subject] = p
	}
	return p
}
