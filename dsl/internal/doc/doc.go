// Package doc describes a checked game in Markdown.
package doc

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Game is what there is to describe.
type Game struct {
	Program  *typed.Program
	Terms    []resolve.Term
	Variants []Variant
	Sources  map[string]string     // by file name, with the library's but without tables
	Cells    map[syntax.Pos]string // the abilities of the cards in tables, by the place of the card's name
}

// Variant is an optional change to the rules.
type Variant struct {
	Name, About        string
	Requires, Excludes []string
	Applied            bool
}

type page struct {
	Game
	out      strings.Builder
	excerpts map[string]*syntax.Excerpts
}

// Markdown returns the whole page.
func Markdown(game Game) string {
	p := &page{Game: game, excerpts: map[string]*syntax.Excerpts{}}
	for name, text := range game.Sources {
		p.excerpts[name] = syntax.NewExcerpts(text)
	}
	for _, section := range []func(){p.title, p.kinds, p.vocabulary, p.variants, p.decks, p.rules, p.library, p.cards} {
		section()
	}
	return withoutControls(p.out.String()) // a listing has its comments, which can hold anything
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
}

func (p *page) title() {
	title, players := plain(p.Program.Title.Text), fmt.Sprint(p.Program.MinPlayers)
	if others := aliases(p.Program.Title); others != "" {
		title += " (" + others + ")"
	}
	if p.Program.MaxPlayers > p.Program.MinPlayers {
		players += fmt.Sprint(" to ", p.Program.MaxPlayers)
	}
	fmt.Fprintf(&p.out, "# %s\n\nPlayers: %s.\n", title, players)
}

func aliases(name bc.Name) string {
	var texts []string
	for _, alias := range name.Aliases {
		texts = append(texts, plain(alias.Text))
	}
	return strings.Join(texts, ", ")
}

func (p *page) variants() {
	var rows [][]string
	for _, v := range p.Variants {
		applied := ""
		if v.Applied {
			applied = "yes"
		}
		rows = append(rows, []string{code(v.Name), plain(v.About), codes(v.Requires), codes(v.Excludes), applied})
	}
	p.table("## Variants", []string{"Variant", "About", "Requires", "Excludes", "Applied here"}, rows)
}

func (p *page) decks() {
	var rows, rules [][]string
	var sources []string
	for _, deck := range p.Program.Decks {
		rows = append(rows, []string{code(deck.Name.Text), aliases(deck.Name), plain(deck.About)})
	}
	for _, term := range p.Terms {
		if term.Decl.Deck != nil {
			sources = append(sources, p.excerpts[term.Decl.Pos.Filename].Whole(term.Decl.Pos))
		} else if rule := term.Decl.DeckRule; rule != nil {
			rules = append(rules, []string{plain(rule.Message.Text), cited(term)})
		}
	}
	p.table("## Decks", []string{"Deck", "Also", "About"}, rows)
	p.listing(sources)
	p.table("## Deck rules", []string{"A legal deck", "Rules"}, rules)
}

func (p *page) rules() {
	var rows [][]string
	for _, rule := range byNumber(p.Program.Rulebook) {
		rows = append(rows, []string{plain(rule.Number), plain(rule.Text)})
	}
	p.table("## Rules", []string{"Rule", "Text"}, rows)
}

func byNumber(rules []bc.Rule) []bc.Rule {
	return slices.SortedStableFunc(slices.Values(rules), func(a, b bc.Rule) int {
		return strings.Compare(padded(a.Number), padded(b.Number))
	})
}

// padded widens the numbers in a text, so that 2 sorts before 10.
func padded(text string) string {
	return digits.ReplaceAllStringFunc(text, func(n string) string { return fmt.Sprintf("%20s", n) })
}

var digits = regexp.MustCompile(`\d+`)

// library describes each module by the comment that opens it.
func (p *page) library() {
	var rows [][]string
	for _, file := range slices.Sorted(maps.Keys(p.Sources)) {
		if !bc.InLibrary(file) {
			continue
		}
		var about []string
		for line := range strings.Lines(p.Sources[file]) {
			comment, ok := strings.CutPrefix(line, "//")
			if !ok {
				break
			}
			about = append(about, strings.Fields(comment)...)
		}
		// The library's comments are Markdown already.
		rows = append(rows, []string{code(module(file)), strings.ReplaceAll(strings.Join(about, " "), "|", `\|`)})
	}
	p.table("## Library", []string{"Module", "About"}, rows)
}

// module names the library's module in a file, or is "" for a file of the game.
func module(file string) string {
	if !bc.InLibrary(file) {
		return ""
	}
	return strings.TrimSuffix(strings.TrimPrefix(file, bc.LibraryFolder), ".fuda")
}
