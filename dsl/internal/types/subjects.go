package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// subject is something that a language can give words to.
type subject struct {
	node    any // see [typed.Language]
	pos     pos // where it was first declared
	aliases []bc.Alias
	// template has the {values} that its words must have, or is empty if braces mean nothing in them.
	template         string
	renamed, private bool
	// changedIn is the file that overrides the game's own declaration of it, if any does.
	changedIn string
	declared  *syntax.Name // for an editor; nil if it has no declaration
}

// subjects are listed by the word that starts a translation, and the name after that.
type subjects struct {
	named    map[[2]string][]subject
	ofSort   map[string][]string // the names, for suggestions
	distinct map[string]bool     // by sort: whether those are without repeats
	aliased  []subject
	wanted   map[string]bool // the names that translations have; a large pool has many others
}

// sameSort maps the words that mean the same in a translation to one of them.
var sameSort = map[string]string{
	"step": "phase", "keyword": "stat", "var": "stat", "effect": "verb", "event": "verb", "action": "verb",
	"always": "state rule", "option": "text",
}

func (all *subjects) add(sort string, s subject, names ...string) {
	for _, name := range slices.Compact(names) {
		if name != "" {
			all.ofSort[sort] = append(all.ofSort[sort], name)
		}
		if key := [2]string{sort, name}; all.wanted[name] {
			all.named[key] = append(all.named[key], s)
		}
	}
	if len(s.aliases) > 0 {
		all.aliased = append(all.aliased, s)
	}
}

func (g *game) listSubjects(blocks []resolve.LanguageBlock, cards []generated) *subjects {
	p, all := g.program, &subjects{
		named: map[[2]string][]subject{}, ofSort: map[string][]string{}, distinct: map[string]bool{}, wanted: map[string]bool{},
	}
	all.aliased = make([]subject, 0, len(cards))
	for _, block := range blocks {
		for _, written := range block.Translations {
			name := written.Subject().Text
			all.wanted[name], all.wanted[bc.Spaced(name)] = true, true
		}
	}
	all.add("game", subject{node: bc.TermOf(bc.OfGame, p.Title.Text), aliases: p.Title.Aliases}, "", p.Title.Text)
	for _, e := range g.names.Entries {
		sort, node, name := g.subjectOf(e)
		if sort == "" || e.Removed {
			continue
		}
		s := subject{
			node: node, pos: e.First().At.Pos, aliases: name.Aliases, declared: &e.First().At,
			renamed: name.Text != e.Name, private: e.Decl.Private, changedIn: changedIn(e),
		}
		all.add(sort, s, name.Text, e.Name)
	}
	for _, enum := range p.Enums {
		for _, value := range enum.Values {
			name := &syntax.Name{Pos: value.Pos, Text: value.Name.Text}
			s := subject{node: value, pos: value.Pos, aliases: value.Name.Aliases, declared: name}
			all.add("value", s, name.Text, enum.Name+"."+name.Text)
		}
	}
	for _, c := range cards {
		written := c.context.entry.Decl.Card
		s := subject{node: c.card, pos: c.card.Pos, aliases: c.card.Name.Aliases, declared: (*syntax.Name)(&written.Name)}
		s.changedIn = changedIn(c.context.entry)
		all.add("card", s, c.card.Name.Text)
		if written.Name.Text != c.card.Name.Text {
			all.add("card", subject{node: c.card, pos: c.card.Pos, template: written.Name.Text}, written.Name.Text)
		}
	}
	for _, rule := range p.Rules {
		all.add("state rule", subject{node: rule, pos: rule.Pos, declared: &syntax.Name{Pos: rule.Pos}}, rule.Name)
	}
	for _, rule := range p.Rulebook {
		s := subject{node: bc.TermOf(bc.OfRule, rule.Number)}
		if g.names.IsRewritten(rule.Number) {
			s.changedIn = rule.Site.File
		}
		all.add("rule", s, rule.Number)
	}
	for _, name := range g.names.Variants() {
		all.add("variant", subject{node: bc.TermOf(bc.OfVariant, name)}, name)
	}
	for _, text := range p.Texts {
		s := subject{node: bc.TermOf(bc.OfText, text.Text), pos: text.Pos, aliases: g.texts[text.Text].aliases}
		if text.HasValues {
			s.template = text.Text
		}
		all.add("text", s, text.Text)
	}
	return all
}

func changedIn(e *resolve.Entry) string {
	if e.Original == nil || e.Original.Scope.IsLibrary && e.Variant == "" {
		return ""
	}
	return e.Decl.Pos.Filename
}

// subjectOf gives no sort for a declaration that has no words, or that is listed apart.
func (g *game) subjectOf(e *resolve.Entry) (sort string, node any, name bc.Name) {
	switch o := g.objects[e]; {
	case e.Space == resolve.Triggers:
		return "trigger", bc.TermOf(bc.OfTrigger, e.Display.Text), e.Display
	case o == nil:
	case o.kind != nil:
		return "kind", o.kind, e.Display
	case o.enum != nil:
		return "enum", o.enum, e.Display
	case o.zone != nil:
		return "zone", o.zone, e.Display
	case o.phase != nil:
		return "phase", o.phase, e.Display
	case o.menu != nil:
		return "menu", o.menu, e.Display
	case o.hook != nil:
		return "ability", o.hook, e.Display
	case o.deck != nil:
		return "deck", o.deck, e.Display
	case o.constant != nil:
		return "const", o.constant, e.Display
	case o.field != nil && o.field.Sort == typed.Tag:
		return "tag", o.field, e.Display
	case o.field != nil && o.field.Sort == typed.Parameter:
		return "param", o.field, e.Display
	case o.field != nil:
		return "stat", o.field, o.field.Name
	case o.fn != nil && e.Space == resolve.Verbs:
		return "verb", o.fn, e.Display
	case o.fn != nil:
		return "def", o.fn, e.Display
	}
	return "", nil, name
}

// find returns what a translation is about. Several things can have one name.
func (t *translator) find(written *syntax.Translation) []subject {
	word, name := written.Sort.Text, written.Subject()
	if name.Text == "" && word != "game" {
		t.errs.Errorf(name.Pos, "translation", "say which %s this is about, before the '='", word)
		return nil
	}
	sort := cmp.Or(sameSort[word], word)
	if word == "option" || sort == "state rule" {
		name.Text = bc.Spaced(name.Text)
	}
	if sort == "message" || sort == "phrase" {
		return t.ofLibrary(bc.TermOf(bc.Sort(sort), name.Text), name)
	}
	found := t.nearest(t.named[[2]string{sort, name.Text}])
	switch {
	case len(found) > 0:
		t.noteSubject(written, found[0])
	case t.block.InLibrary && t.block.Header.Module != nil && t.input.LibraryMistakes != nil:
		t.errs.Errorf(name.Pos, "unknown-name", "the module has no %s '%s'", word, name.Text)
	case t.block.InLibrary:
	case len(t.input.Variants) > 0 && t.block.Variant == "": // the base game's check reports it
	case t.names.InOtherVersion(cmp.Or(written.Member, &name).Text):
	default:
		t.names.Unknown(name, word, t.namesOf(sort), "")
	}
	return found
}

// namesOf lists each name of a sort once.
func (all *subjects) namesOf(sort string) []string {
	if !all.distinct[sort] {
		all.ofSort[sort], all.distinct[sort] = slices.Compact(slices.Sorted(slices.Values(all.ofSort[sort]))), true
	}
	return all.ofSort[sort]
}

// nearest keeps what a block means among namesakes. The game's blocks mean its own declarations before
// the library's, and the library's blocks mean only those.
func (t *translator) nearest(namesakes []subject) []subject {
	only := func(keep func(subject) bool) []subject {
		return slices.DeleteFunc(slices.Clone(namesakes), func(s subject) bool { return !keep(s) })
	}
	if len(namesakes) == 0 {
		return nil
	}
	// A text or a value is the same wherever it stands, and a stat of the game may be that of a module too.
	sort := typed.TermOf(namesakes[0].node).Sort
	switch module := t.block.Header.Module; {
	case sort == bc.OfText || sort == bc.OfValue && !t.block.InLibrary:
		return namesakes
	case t.block.InLibrary && module != nil:
		namesakes = only(func(s subject) bool { return s.pos.Filename == bc.LibraryFolder+module.Text+".fuda" })
	case t.block.InLibrary:
		namesakes = only(func(s subject) bool { return bc.InLibrary(s.pos.Filename) })
	case len(namesakes) > 1:
		if own := only(func(s subject) bool { return !bc.InLibrary(s.pos.Filename) }); len(own) > 0 {
			namesakes = own
		} else if public := only(func(s subject) bool { return !s.private }); len(public) > 0 {
			namesakes = public
		}
	}
	return slices.CompactFunc(slices.Clone(namesakes), func(a, b subject) bool { return a.node == b.node })
}

// ofLibrary finds a message or a phrase. Those that there are, are those that the library translates.
func (t *translator) ofLibrary(term bc.Term, name syntax.Name) []subject {
	s := subject{node: term}
	if term.Sort == bc.OfMessage {
		s.template = term.Name
	}
	if t.block.InLibrary || term.Sort == bc.OfPhrase && strings.HasPrefix(term.Name, reading.RulesPrefix) {
		return []subject{s}
	}
	known := t.input.Messages()
	if slices.Contains(known, term) {
		return []subject{s}
	}
	var candidates []string
	for _, other := range known {
		if other.Sort == term.Sort {
			candidates = append(candidates, other.Name)
		}
	}
	t.names.Unknown(name, string(term.Sort), candidates, "'fuda lint' lists those that a language lacks")
	return nil
}

// aliasCards gives cards the names that the game's languages have for them. It comes early, so that code and
// deck lists can name a card by those.
func (d *declarer) aliasCards() {
	aliases, owners := map[string][]bc.Alias{}, map[bc.Alias]string{}
	for _, block := range d.names.LanguageBlocks() {
		for _, written := range block.Translations {
			if written.Sort.Text != "card" || written.Words == nil || block.InLibrary {
				continue
			}
			name, words := written.Subject().Text, syntax.Joined(written.Words)
			alias := bc.Alias{Language: block.Header.Code.Text, Text: words.Text}
			if strings.TrimSpace(alias.Text) == "" || strings.Contains(alias.Text, "\n") {
				continue // it is reported with the rest of the language
			}
			if other, taken := owners[alias]; taken && other != name {
				d.errorf(words.Pos, "duplicate", `the card "%s" is already called "%s"`, other, alias.Text)
			}
			aliases[name], owners[alias] = append(aliases[name], alias), name
		}
	}
	for _, c := range d.cards {
		for _, alias := range aliases[c.card.Name.Text] {
			if !c.card.Private {
				d.names.AliasCard(c.context.entry, c.card, alias)
			}
		}
	}
}
