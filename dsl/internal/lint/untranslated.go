package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var untranslated = Check{
	Code: "untranslated",
	Doc: `Something that players can read, and that a language which the game declares has no words for. The warning gives the
line to add. What the library and fuda itself say is listed in one warning, at the language.

A file from outside the game's folder is left out, unless it has that language too. So is a file of scenarios, and
a name of one character.`,
	Run: func(p *Pass) {
		lacks := map[diag.Pos]*diag.Diagnostic{}
		for _, l := range p.Languages {
			if l.Declared == nil || l.Code == bc.English {
				continue
			}
			folders, ofLibrary := p.Source.foldersOf(l.Code), []diag.Note(nil)
			for _, g := range gaps(p.game, l) {
				within := func(folder string) bool {
					return folder == "." || strings.HasPrefix(slashed(g.pos.Filename), folder+"/")
				}
				switch earlier := lacks[g.pos]; {
				case !isOwn(g.pos):
					ofLibrary = append(ofLibrary, diag.Note{Pos: *l.Declared, Message: g.line})
				case !slices.ContainsFunc(folders, within) || p.Source.isForTests(g.pos.Filename):
				case earlier != nil:
					earlier.Related = append(earlier.Related, diag.Note{Pos: g.pos, Message: l.Code + " lacks: " + g.line})
				default:
					lacks[g.pos] = p.Warnf(g.pos, "%s lacks: %s", l.Code, g.line)
				}
			}
			if ofLibrary != nil {
				p.Warnf(*l.Declared, "%s lacks these words of the library and of fuda itself", l.Code).Related = ofLibrary
			}
		}
	},
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// foldersOf lists the game's folder, and those of the files that have a language.
func (s *Source) foldersOf(code string) []string {
	folders := []string{path.Dir(slashed(s.title.Filename))}
	for name, f := range s.files {
		has := func(d *syntax.Decl) bool { return d.Language != nil && d.Language.Header.Code.Text == code }
		if slices.ContainsFunc(f.decls, has) {
			folders = append(folders, path.Dir(slashed(name)))
		}
	}
	return folders
}

// isForTests reports whether a file has scenarios, and is not the whole game.
func (s *Source) isForTests(name string) bool {
	f := s.files[name]
	return f != nil && f.hasScenarios && name != s.title.Filename
}

// gap is something that a language lacks, as the line that would give it.
type gap struct {
	pos  diag.Pos
	line string
}

type gapList struct {
	*typed.Language
	gaps []gap
	met  map[string]bool
}

func (l *gapList) add(pos diag.Pos, line string) {
	if !l.met[line] {
		l.gaps, l.met[line] = append(l.gaps, gap{pos, line}), true
	}
}

// need notes a subject that has no words.
func (l *gapList) need(subject any, pos diag.Pos, sort, name string) {
	if _, ok := l.Find(subject); !ok {
		l.add(pos, strings.TrimSpace(sort+" "+name)+` = "..."`)
	}
}

// named is need for a declared name.
func (l *gapList) named(subject any, pos diag.Pos, sort, name string) {
	if utf8.RuneCountInString(name) == 1 || strings.HasPrefix(name, " ") { // a table's own declarations start so
		return
	}
	if !syntax.IsName(name) {
		name = "`" + name + "`"
	}
	l.need(subject, pos, sort, name)
}

// keyed is need for what is known by its English, or by its number.
func (l *gapList) keyed(sort bc.Sort, key string, pos diag.Pos) {
	l.need(bc.TermOf(sort, key), pos, string(sort), bc.Quote(key))
}

func gaps(g *game, language *typed.Language) []gap {
	l := &gapList{Language: language, met: map[string]bool{}}
	l.need(bc.TermOf(bc.OfGame, g.Title.Text), g.Source.title, "game", "")
	for _, header := range g.Source.variants {
		for _, name := range header.Names {
			l.named(bc.TermOf(bc.OfVariant, name.Text), name.Pos, "variant", name.Text)
		}
	}
	l.cards(g.Program)
	l.vocabulary(g.Program)
	l.verbs(g)
	for _, rule := range g.Rulebook {
		if rule.Text != "" {
			l.keyed(bc.OfRule, rule.Number, g.Source.placeOf(rule.Site))
		}
	}
	for _, text := range g.Texts {
		if !text.Optional {
			l.keyed(bc.OfText, text.Text, text.Pos)
		}
	}
	for _, term := range g.Source.Messages() {
		if term.Sort == bc.OfMessage {
			l.keyed(term.Sort, term.Name, diag.Pos{})
		} else if prose.IsNeeded(term.Name) {
			l.named(term, diag.Pos{}, string(term.Sort), term.Name)
		}
	}
	return l.gaps
}

// placeOf is the start of the declaration at a site.
func (s *Source) placeOf(site bc.Site) diag.Pos {
	if f := s.files[site.File]; f != nil {
		i, found := slices.BinarySearchFunc(f.decls, site, func(d *syntax.Decl, site bc.Site) int {
			return cmp.Or(d.Pos.Line-site.Line, d.Pos.Column-site.Col)
		})
		if found {
			return f.decls[i].Pos
		}
	}
	return diag.Pos{}
}

func (l *gapList) cards(p *typed.Program) {
	writer := prose.New(p, l.Code)
	for _, card := range p.Cards {
		l.need(card, card.Pos, "card", bc.Quote(card.Name.Text))
		// A text that is not translated gives way to the made one, if there is one.
		if _, ok := l.Attribute(card, "text"); !ok && card.Abilities == nil && card.Printed(p.Core.Text) != nil &&
			writer.Rules(card) == nil {
			l.add(card.Pos, "card "+bc.Quote(card.Name.Text)+` { text "..." }`)
		}
	}
	l.inCardTexts(p, writer)
	for _, deck := range p.Decks {
		l.named(deck, deck.Pos, "deck", deck.Name.Text)
	}
}

// inCardTexts needs the verbs and defs that a made text can only name.
func (l *gapList) inCardTexts(p *typed.Program, writer *prose.Writer) {
	named, met := map[*typed.Func]bool{}, map[any]bool{}
	for _, card := range p.Cards {
		if !usesSomethingNew(card, met) {
			continue // a large pool has few verbs, and wording all of it would be slow
		}
		account := writer.Account(card)
		for subject := range account.Terms {
			if f, ok := subject.(*typed.Func); ok && hasWords(strings.ToLower(account.Whole), prose.Comparable(f.Name)) {
				named[f] = true
			}
		}
	}
	for _, f := range slices.Concat(p.Verbs, p.Defs) {
		if _, isRead := l.Attribute(f, "reads"); named[f] && !isRead && f.Sort == typed.Def {
			l.named(f, f.Pos, "def", f.Name)
		} else if named[f] && !isRead {
			l.named(f, f.Pos, "verb", f.Name)
		}
	}
}

// usesSomethingNew reports whether a card has a verb, a def or a keyword that is not yet met, and notes them all.
func usesSomethingNew(card *typed.Card, met map[any]bool) bool {
	before := len(met)
	for _, s := range card.Settings {
		met[s.Field] = true
	}
	for _, a := range card.Abilities {
		typed.Inspect(a, func(n typed.Node) bool {
			switch n := n.(type) {
			case *typed.Pattern:
				met[[1]*typed.Func{n.Event}] = true // it is worded otherwise than when it is done
			case *typed.Adjective:
				met[n.Def] = true
			default:
				met[code.Callee(n)] = true
			}
			return true
		})
	}
	return len(met) > before
}

func (l *gapList) vocabulary(p *typed.Program) {
	for _, kind := range p.Kinds {
		l.named(kind, kind.Pos, "kind", kind.Name.Text)
	}
	for _, enum := range p.Enums {
		l.named(enum, enum.Pos, "enum", enum.Name)
		for _, value := range enum.Values {
			l.named(value, value.Pos, "value", value.Name.Text)
		}
	}
	for _, zone := range p.Zones {
		l.named(zone, zone.Pos, "zone", zone.Name.Text)
	}
	for _, phase := range p.Phases {
		l.named(phase, phase.Pos, "phase", phase.Name.Text)
	}
	sorts := map[typed.FieldSort]string{
		typed.Variable: "var", typed.Stat: "stat", typed.Tag: "tag", typed.Keyword: "keyword",
	}
	for _, field := range p.Fields {
		if sort := sorts[field.Sort]; sort != "" && !field.Hidden {
			l.named(field, field.Pos, sort, field.Name.Text)
		}
	}
	for _, hook := range p.Hooks {
		l.named(hook, hook.Pos, "ability", hook.Name)
	}
	for _, menu := range p.Menus {
		if _, isMade := p.Phrases[menu.Prompt]; isMade {
			l.named(menu, menu.Pos, "menu", menu.Name)
		}
	}
	for _, rule := range p.Rules {
		if rule.Test != nil {
			l.named(rule, rule.Pos, "state rule", strings.ReplaceAll(rule.Name, " ", "_"))
		} else {
			l.named(rule, rule.Pos, "always", strings.ReplaceAll(rule.Name, " ", "_"))
		}
	}
}

// verbs needs the name of each that a line, a label, a question or an option is made from.
func (l *gapList) verbs(g *game) {
	shown := map[bc.Term]bool{}
	for _, phrase := range g.Phrases {
		for _, term := range phrase.Terms {
			shown[term] = true
		}
	}
	for _, def := range g.ShownDefs {
		shown[typed.TermOf(def)] = true
	}
	for _, r := range g.Routines {
		for _, n := range r.Steps {
			if do, ok := n.(*typed.Do); ok {
				l.arguments(do, shown)
			}
		}
	}
	for _, f := range g.Verbs {
		_, hasLine := l.Attribute(f, "says")
		if f.Sort == typed.Action || shown[typed.TermOf(f)] || f.Sort == typed.Event && f.Says == nil && !hasLine {
			l.named(f, f.Pos, "verb", f.Name)
		}
	}
	for _, f := range g.Defs {
		if _, ok := l.Catalogue.Find(typed.TermOf(f)); !ok && shown[typed.TermOf(f)] {
			l.named(f, f.Pos, "def", f.Name)
		}
	}
}

// arguments notes a verb whose argument is chosen, since the question names it, and needs each text that it is given.
func (l *gapList) arguments(do *typed.Do, shown map[bc.Term]bool) {
	for _, arg := range do.Args {
		if arg.Pick != nil && arg.Quantifier == typed.A {
			shown[typed.TermOf(do.Verb)] = true
		}
		if fixed, ok := arg.Value.(*typed.Const); ok {
			if text, ok := fixed.Value.(typed.Text); ok {
				l.keyed(bc.OfText, string(text), fixed.Pos())
			}
		}
	}
}
