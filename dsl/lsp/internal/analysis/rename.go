package analysis

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// Renamable gives the name at an offset, or the reason why it cannot be changed.
func (g *Game) Renamable(file string, offset int) (Span, error) {
	m := g.names().at(file, offset)
	if _, err := g.spellings(m); err != nil {
		return Span{}, err
	}
	return m.Span, nil
}

// spellings lists the mentions that change with one. A card's other names stay, and so does the
// library's name for what the game has renamed.
func (g *Game) spellings(m *mention) (same []*mention, err error) {
	if m == nil {
		return nil, errors.New("there is no declared name here")
	}
	if m.symbol == nil && m.targets == nil {
		return nil, fmt.Errorf("'%s' is part of the language", m.name)
	}
	family := g.names().familyOf(m)
	for _, other := range family {
		if other.symbol != nil && other.symbol.Fixed != "" {
			return nil, fmt.Errorf("'%s' cannot be renamed: %s", m.name, other.symbol.Fixed)
		}
	}
	for _, other := range family {
		switch {
		case other.name != m.name:
		case bytecode.InLibrary(other.File):
			return nil, fmt.Errorf("'%s' belongs to the standard library; a 'rename' declaration gives it a name of the game's own", m.name)
		case !g.Editable(other.File):
			return nil, fmt.Errorf("'%s' belongs to the game that these files add to", m.name)
		default:
			same = append(same, other)
		}
	}
	return same, nil
}

// Rename changes the name at an offset everywhere. It tries the edits first, and refuses unless
// the game still compiles and every name means what it did.
func (g *Game) Rename(file string, offset int, written string) ([]Edit, error) {
	m := g.names().at(file, offset)
	same, err := g.spellings(m)
	if err != nil {
		return nil, err
	}
	if err := g.firstError(); err != nil {
		return nil, fmt.Errorf("an error can hide a use of the name, so mend this first: %w", err)
	}
	symbol := g.declarations(m)[0].symbol
	name, newText, err := readName(written, symbol.Sort)
	if err != nil || name == m.name {
		return nil, err
	}
	if other := g.namesake(m, symbol.Sort, name); other != nil {
		return nil, fmt.Errorf("there is already a %s '%s', at %s", symbol.Sort, name, g.where(other.Span))
	}
	var edits []Edit
	for _, m := range same {
		edits = append(edits, Edit{m.Span, newText})
	}
	renamed := g.edited(edits)
	if err := renamed.firstError(); err != nil {
		return nil, fmt.Errorf("with the name '%s', the game would not compile: %w", name, err)
	}
	if changed := g.names().firstChange(renamed.names()); changed != nil {
		return nil, fmt.Errorf("the name '%s' would change what is meant at %s", name, renamed.where(changed.Span))
	}
	return edits, nil
}

// readName gives what the author typed as the checker will know it, and as it is to be written.
func readName(written, sort string) (name, newText string, err error) {
	written = strings.TrimSpace(written)
	isText := sort == "card" || sort == "scenario" || sort == "rule"
	if sort == "tag" {
		written = strings.TrimPrefix(written, "#")
	}
	switch {
	case written == "" || strings.ContainsFunc(written, unicode.IsControl):
		return "", "", errors.New("a name is one line, and not empty")
	case isText:
		return written, escaped(written), nil
	case syntax.IsName(written), len(written) > 2 && written[0] == '`' && nameSize(written) == len(written):
		return norm.NFKC.String(strings.Trim(written, "`")), written, nil
	case syntaxWord(norm.NFKC.String(written)):
		return "", "", fmt.Errorf("'%s' is a reserved word; pick another name, or write it in backquotes", written)
	}
	return "", "", fmt.Errorf("'%s' is not a name, which has letters, digits and _, and starts with no digit; any other goes in backquotes", written)
}

// namesake finds a declaration that the new name would collide with or shadow. Locals, values and
// classes may share a name, as long as no use changes its meaning.
func (g *Game) namesake(m *mention, sort, name string) *mention {
	if sort == resolve.SortLocal || sort == "value" || sort == "class of replacement" {
		return nil
	}
	for _, other := range g.names().mentions {
		if s := other.symbol; s != nil && s.Sort == sort && s.Name == name && other.family() != m.family() {
			if s.Decl == nil || !s.Decl.Private {
				return other
			}
		}
	}
	return nil
}

func (g *Game) firstError() error {
	diagnostics, _ := g.ruleset().Check() // only a choice of variants can fail
	if len(diagnostics) == 0 {
		return nil
	}
	d := diagnostics[0]
	return fmt.Errorf("%s:%d: %s", filepath.Base(d.File), d.Line, d.Message)
}

func (g *Game) where(span Span) string {
	return fmt.Sprintf("%s:%d", filepath.Base(span.File), g.Document(span.File).LineOf(span.Start)+1)
}

// edited is the game after some edits, which are in order of place.
func (g *Game) edited(edits []Edit) *Game {
	files := slices.Clone(g.files)
	for i, file := range files {
		var text strings.Builder
		before, done := g.Document(file.Name).Text, 0
		for _, edit := range edits {
			if edit.File == file.Name {
				text.WriteString(before[done:edit.Start] + edit.NewText)
				done = edit.End
			}
		}
		files[i].Text = text.String() + before[done:]
	}
	return New(g.base, files)
}

// firstChange finds a mention in a renamed game that is not in the family where it was.
func (n *names) firstChange(after *names) *mention {
	before, now := n.families(), after.families()
	for i := range now {
		if i == len(before) || before[i] != now[i] {
			return after.mentions[i]
		}
	}
	if len(before) > len(now) {
		return after.mentions[len(now)-1]
	}
	return nil
}

// families numbers each mention by the first of its family.
func (n *names) families() (numbers []int) {
	first := map[*mention]int{}
	for i, m := range n.mentions {
		if _, seen := first[m.family()]; !seen {
			first[m.family()] = i
		}
		numbers = append(numbers, first[m.family()])
	}
	return numbers
}
