package types

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A language is put together last, when all that it can name is known. Later words replace earlier
// ones: the library's, then each `aka`, then the game's blocks in the order of its edits.
//
// The library's blocks are about every module, and a bundle can hold older modules than they were
// written for. So what does not fit is passed over there, and only a test reports it.

// maxLanguages bounds the work of checking, since each language looks at every card.
const maxLanguages = 100

// attribute is a named text that a translation can have.
type attribute struct {
	sorts string // of the translations that take it
	// values gives the {values} that it must have. With nil, its braces are not checked here.
	values func(subject any) (placeholders []string, refusal string)
}

const verbSorts = "verb effect event action"

var attributes = map[string]attribute{
	"says":    {verbSorts, saysValues},
	"option":  {"verb action", optionValues},
	"text":    {"card", nil},
	"reads":   {verbSorts + " def stat var param const keyword tag zone kind value phase step ability trigger", nil},
	"counter": {"kind stat var", nil},
	"plural":  {"kind stat var", nil},
}

func saysValues(subject any) (placeholders []string, refusal string) {
	f := subject.(*typed.Func)
	if f.Sort == typed.Effect || f.Says != nil {
		return nil, `'says' is for an event or an action that has none; a line is translated by: text "..." = "..."`
	}
	line, _ := f.PlainLine()
	return bc.Placeholders(line), ""
}

func optionValues(subject any) (placeholders []string, refusal string) {
	switch f := subject.(*typed.Func); {
	case f.Sort != typed.Action:
		return nil, "only an action is an option"
	case len(f.Params) > 1:
		return []string{"{" + f.Params[0].Name + "}"}, ""
	}
	return nil, ""
}

// translator builds one language.
type translator struct {
	*game
	*subjects
	language *typed.Language
	input    resolve.Input
	// order has the subjects as they were given words, so that the last of a name wins in the catalogue.
	order []any
	given map[slot]origin
	uses  map[line][]resolve.Use // for an editor; see noteValues

	// The block that is being read, and where its mistakes go.
	block resolve.LanguageBlock
	errs  *diag.List
}

// slot is a subject's name, or one of its attributes.
type slot struct {
	subject   any
	attribute string
}

type origin struct {
	pos   pos
	block resolve.LanguageBlock
}

func (g *game) checkLanguages(input resolve.Input, cards []generated) {
	if !g.translates {
		return
	}
	g.translates = false // the scenarios come next, and no player reads those
	blocks := g.names.LanguageBlocks()
	all := g.listSubjects(blocks, cards)
	var declared []string
	for _, block := range blocks {
		code := block.Header.Code
		if block.InLibrary || slices.Contains(declared, code.Text) {
			continue
		} else if len(declared) == maxLanguages {
			g.errorf(code.Pos, "limit", "a game has at most %d languages", maxLanguages)
			return
		}
		declared = append(declared, code.Text)
	}
	for _, code := range slices.Compact(slices.Sorted(slices.Values(append(declared, input.Reading...)))) {
		t := &translator{
			game: g, subjects: all, input: input, given: map[slot]origin{},
			language: &typed.Language{Code: code, Translations: map[any]*typed.Translation{}},
		}
		t.read(blocks, true)
		t.readAliases()
		t.read(blocks, false)
		t.nameGenerated(cards)
		t.language.Catalogue = t.catalogue()
		g.program.Languages = append(g.program.Languages, t.language)
	}
}

func (t *translator) read(blocks []resolve.LanguageBlock, ofLibrary bool) {
	for _, block := range blocks {
		if block.Header.Code.Text != t.language.Code || block.InLibrary != ofLibrary {
			continue
		}
		t.block, t.errs = block, t.game.errs
		if ofLibrary {
			t.errs = cmp.Or(t.input.LibraryMistakes, &diag.List{})
		} else {
			t.language.Declared = cmp.Or(t.language.Declared, &block.Header.Code.Pos)
		}
		if module := block.Header.Module; module != nil && !ofLibrary {
			t.errs.Errorf(module.Pos, "translation", "'for' is only for the library's languages; leave it out")
		}
		for _, written := range block.Translations {
			t.translate(written)
		}
	}
}

func (t *translator) translate(written *syntax.Translation) {
	if written.Words == nil && written.Attributes == nil {
		t.errs.Errorf(written.Sort.Pos, "translation", `this gives no words; add = "..."`)
		return
	}
	for _, s := range t.find(written) {
		// An override keeps its name, but the text of what it replaces would mislead.
		outdated := t.predates(s)
		if written.Words != nil && !(t.block.InLibrary && s.renamed) && !(outdated && written.Sort.Text == "rule") {
			t.name(s, syntax.Joined(written.Words))
		}
		for _, a := range written.Attributes {
			if !outdated || a.Name.Text != "text" {
				t.attribute(s, written.Sort.Text, a)
			}
		}
	}
}

// predates reports whether the block was written for what a subject was before its override.
func (t *translator) predates(s subject) bool {
	elsewhere := s.changedIn != "" && s.changedIn != t.block.Header.Code.Pos.Filename
	return elsewhere && t.block.Variant == "" && !t.block.Override
}

func (t *translator) name(s subject, words syntax.Text) {
	sort := typed.TermOf(s.node).Sort
	isName := !slices.Contains([]bc.Sort{bc.OfRule, bc.OfText, bc.OfMessage, bc.OfPhrase}, sort)
	switch {
	case isName && strings.Contains(words.Text, "\n"):
		t.errs.Errorf(words.Pos, "translation", `a name is on one line; remove the \n`)
	case sort != bc.OfMessage && sort != bc.OfPhrase && strings.TrimSpace(words.Text) == "":
		t.errs.Errorf(words.Pos, "translation", "this translation is empty; leave the line out until it is written")
	case sort == bc.OfPhrase && phraseProblem(typed.TermOf(s.node).Name, words) != "":
		t.errs.Errorf(words.Pos, "reading", "%s", phraseProblem(typed.TermOf(s.node).Name, words))
	case s.template != "" && !t.hasValues(words, bc.Placeholders(s.template)):
	case t.claim(slot{s.node, ""}, words.Pos):
		t.of(s.node).Words = &typed.Words{Pos: words.Pos, Text: words.Text}
	}
}

func (t *translator) attribute(s subject, sort string, written syntax.Attribute) {
	name, words := written.Name, syntax.Joined(written.Words)
	takes := func(name string) bool { return slices.Contains(strings.Fields(attributes[name].sorts), sort) }
	if !takes(name.Text) {
		choices := slices.DeleteFunc(slices.Sorted(maps.Keys(attributes)), func(name string) bool { return !takes(name) })
		hint := "; it takes " + cmp.Or(strings.Join(choices, ", "), `only = "..."`)
		hint = cmp.Or(bc.Hint(name.Text, choices), hint)
		t.errs.Errorf(name.Pos, "translation", "%s has no '%s'%s", typed.Article(sort), name.Text, hint)
		return
	}
	if values := attributes[name.Text].values; values != nil {
		wanted, refusal := values(s.node)
		problem := cmp.Or(refusal, valueProblem(words.Text, wanted))
		if problem != "" && !t.predates(s) {
			t.errs.Errorf(words.Pos, "translation", "%s", problem)
		}
		if problem != "" {
			return
		}
		t.noteSlots(s.node, written.Words)
	}
	if name.Text == "reads" && !t.fitsReading(s, written.Words) {
		return
	}
	if t.claim(slot{s.node, name.Text}, name.Pos) {
		translation := t.of(s.node)
		if translation.Attributes == nil {
			translation.Attributes = map[string]typed.Words{}
		}
		translation.Attributes[name.Text] = typed.Words{Pos: words.Pos, Text: words.Text}
	}
}

// hasValues reports whether a text has just some {values}, and else says how it differs.
func (t *translator) hasValues(words syntax.Text, wanted []string) bool {
	problem := valueProblem(words.Text, wanted)
	if problem != "" {
		t.errs.Errorf(words.Pos, "translation", "%s", problem)
	}
	return problem == ""
}

func valueProblem(text string, wanted []string) string {
	have := bc.Placeholders(text)
	for _, name := range have {
		if slices.Contains(wanted, name) {
			continue
		}
		if wanted == nil {
			return "this has " + name + ", but there are no values to put in it"
		}
		return "there is no value " + name + " here; the values are " + strings.Join(wanted, ", ")
	}
	for _, name := range wanted {
		if !slices.Contains(have, name) {
			return "this leaves out " + name + "; a translation has the same {values}, in any order"
		}
	}
	if words, _ := bc.Split(text); strings.Contains(words[len(words)-1], "{") {
		return "a '{' in this text is never closed"
	}
	return ""
}

// claim refuses words for what already has some from the same level.
func (t *translator) claim(s slot, at pos) bool {
	earlier, taken := t.given[s]
	b := earlier.block
	if taken && b.InLibrary == t.block.InLibrary && b.Variant == t.block.Variant && b.Override == t.block.Override {
		const message = "this is already translated at %s; remove one, or put this one in an 'override language'"
		t.errs.Errorf(at, "duplicate", message, diag.Where(earlier.pos))
		return false
	}
	t.given[s] = origin{at, t.block}
	return true
}

func (t *translator) of(subject any) *typed.Translation {
	if t.language.Translations[subject] == nil {
		t.language.Translations[subject] = &typed.Translation{}
	}
	t.order = append(t.order, subject)
	return t.language.Translations[subject]
}

// readAliases takes the first `aka` in the language. That of a line of the log counts if its values fit.
func (t *translator) readAliases() {
	for _, s := range t.aliased {
		i := slices.IndexFunc(s.aliases, func(a bc.Alias) bool { return a.Language == t.language.Code })
		if i >= 0 && (s.template == "" || valueProblem(s.aliases[i].Text, bc.Placeholders(s.template)) == "") {
			t.of(s.node).Words = &typed.Words{Pos: s.pos, Text: s.aliases[i].Text}
		}
	}
}

// nameGenerated puts the generators' values in the names of the cards that they make, and names the
// kinds that only cards name.
func (t *translator) nameGenerated(cards []generated) {
	for _, c := range cards {
		name, ok := t.language.Find(c.card)
		if !ok || c.context.entry.Decl.Card.Generators == nil {
			continue
		}
		for b := c.context.locals; b != nil; b = b.outer {
			words, ok := t.language.Find(valueOf(b.value))
			if !ok {
				words = spell(valueOf(b.value), t.language.Code)
			}
			name = strings.ReplaceAll(name, "{"+b.name+"}", words)
		}
		t.language.Translations[c.card].Words.Text = name
	}
	for _, kind := range t.program.Kinds {
		if _, named := t.language.Find(kind); named || !kind.Implied {
			continue
		}
		var names []string
		for _, parent := range kind.Parents {
			names = append(names, t.language.Name(parent))
		}
		t.of(kind).Words = &typed.Words{Pos: kind.Pos, Text: strings.Join(names, " ")}
	}
}

func (t *translator) catalogue() *bc.Language {
	words := make(map[bc.Term]string, len(t.order))
	for _, subject := range t.order {
		term := typed.TermOf(subject)
		if name, ok := t.language.Find(subject); ok {
			words[term] = name
		}
		if text, ok := t.language.Attribute(subject, "option"); ok {
			words[bc.TermOf(bc.OfAction, term.Name)] = text
		}
	}
	catalogue := &bc.Language{Code: t.language.Code, Words: words, Phrases: t.program.Phrases}
	for _, f := range t.program.Verbs {
		if f.Sort == typed.Effect || f.Says != nil || catalogue.IsEnglish() {
			continue
		}
		english, _ := f.PlainLine()
		line, ok := t.language.Attribute(f, "says")
		if !ok {
			line = listLine(f, catalogue)
		}
		words[bc.TermOf(bc.OfText, english)] = line
	}
	return catalogue
}

// listLine is a verb's name and a list of its values, since prepositions cannot be translated one by one.
func listLine(f *typed.Func, l *bc.Language) string {
	english, _ := f.PlainLine()
	line, values, player := l.Name(bc.OfVerb, f.Name), bc.Placeholders(english), ""
	if f.Sort == typed.Action {
		player, values = values[0], values[1:]
	}
	if len(values) > 0 {
		line = l.Say("{name} ({detail})", line, l.List(values))
	}
	if player != "" {
		line = l.Say("{who}: {what}", player, line)
	}
	return line
}
