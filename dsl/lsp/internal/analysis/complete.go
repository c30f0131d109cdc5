package analysis

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/types"
	filetype "github.com/fuda/fuda/dsl/source"
)

// Completion is something that can be written at the cursor.
type Completion struct {
	Name, Sort, Detail string
	NewText            string
	Markdown           string
	// Fits marks what has the type that is expected.
	Fits bool
}

// Complete lists what can be written at an offset, the likeliest first, and what it would replace.
// It is the editor that narrows the list to what has been typed.
func (g *Game) Complete(file string, offset int) (completions []Completion, replaced Span) {
	c := newCursor(g.source(file), offset)
	if c == nil || filetype.IsTable(file) {
		return nil, Span{}
	}
	parsed := g
	if g.typing == file {
		parsed = g.similar
	}
	inputs := handover.Inputs(parsed.ruleset())
	suggestions := c.suggestions(inputs)
	rank := func(s resolve.Suggestion) int {
		return slices.Index([]bool{s.Fits, s.Sort == resolve.SortLocal, s.Sort != resolve.SortWord && s.Sort != resolve.SortFunction, true}, true)
	}
	slices.SortStableFunc(suggestions, func(a, b resolve.Suggestion) int { return rank(a) - rank(b) })
	const mostDescribed = 300 // a pool of cards would make each answer huge
	rules := rulesOf(inputs)
	for i, s := range suggestions {
		completion := Completion{Name: s.Name, Sort: s.Sort, Detail: detail(s.Symbol), NewText: c.written(s), Fits: s.Fits}
		if s.Declared.Filename != "" && i < mostDescribed {
			completion.Markdown = g.describe(s.Symbol, s.Declared.Filename, g.offset(s.Declared), rules)
		}
		completions = append(completions, completion)
	}
	return completions, c.typed
}

func (c *cursor) written(s resolve.Suggestion) string {
	switch {
	case c.inText && c.unclosed:
		return escaped(s.Name) + `"`
	case c.inText:
		return escaped(s.Name)
	case s.Sort == resolve.SortWord:
		return s.Name
	}
	return spell(s.Name)
}

func (c *cursor) suggestions(inputs []resolve.Input) (found []resolve.Suggestion) {
	switch words, inHead := c.headSoFar(); {
	case !inHead || c.standIn != resolve.Cursor:
	case len(words) == 0:
		return grammar(syntax.DeclarationWords()...)
	case len(words) == 1 && words[0] == "extend":
		return grammar("kind", "enum", "player")
	case words[0] == "use":
		return modules(words)
	}
	if c.followsValue() {
		found = c.ask(inputs, resolve.NextArgument)
	}
	return append(found, c.ask(inputs, c.standIn)...)
}

// ask tries the base game, and then the variants that the declaration names.
func (c *cursor) ask(inputs []resolve.Input, standIn string) []resolve.Suggestion {
	repaired, ok := c.repaired(standIn)
	if !ok {
		return nil
	}
	tree := syntax.Parse(c.name, repaired, &diag.List{})
	for i, choice := range inputs {
		own := slices.IndexFunc(choice.Files, func(f *syntax.File) bool { return f.Name == c.name })
		if own < 0 || i > 0 && !slices.ContainsFunc(choice.Variants, func(name string) bool { return strings.Contains(c.before(), name) }) {
			continue
		}
		choice.Files = slices.Clone(choice.Files)
		choice.Files[own] = tree
		// A variant that is still unclosed is unknown to the game as it was parsed.
		for _, variant := range tree.Variants {
			if name := variant.Header.Names[0]; c.LineOf(c.declaration.Start) == name.Pos.Line-1 && !slices.Contains(choice.Variants, name.Text) {
				choice.Variants = slices.Concat(choice.Variants, texts(variant.Header.Requires), []string{name.Text})
			}
		}
		if found, reached := types.Suggest(choice, c.name); reached {
			return found
		}
	}
	return nil
}

func texts(names []syntax.Name) (texts []string) {
	for _, name := range names {
		texts = append(texts, name.Text)
	}
	return texts
}

func grammar(words ...string) (found []resolve.Suggestion) {
	for _, word := range words {
		found = append(found, resolve.Suggestion{Symbol: resolve.Symbol{Name: word, Sort: resolve.SortWord}})
	}
	return found
}

func modules(listed []string) (found []resolve.Suggestion) {
	for _, file := range library() {
		if name := moduleName(file.Name); name != "prelude" && !slices.Contains(listed, name) {
			found = append(found, resolve.Suggestion{
				Symbol: resolve.Symbol{Name: name, Sort: resolve.SortModule}, Declared: diag.Pos{Filename: file.Name, Line: 1, Column: 1},
			})
		}
	}
	return found
}
