package lint

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var nameCollision = Check{
	Code: "name-collision",
	Doc: `Two names of one sort that differ only in letter case, width, spaces, '・' or '《》'. Deck lists, the prompt and
quoted names ignore those, so they cannot tell the two apart.

A card's aliases count as its names. Private cards are left out. Two variants also collide if two letters are
swapped, because a misspelt part of a variant quietly starts a new one.`,
	Run: func(p *Pass) {
		type key struct{ space, folded string }
		type name struct {
			text string
			pos  diag.Pos
		}
		first := make(map[key]name, 2*len(p.Cards))
		add := func(space, text string, pos diag.Pos, quote string) {
			k := key{space, bc.Fold(text)}
			if other, ok := first[k]; !ok {
				first[k] = name{text, pos}
			} else if other.text != text && other.pos != pos {
				p.Warnf(pos, "%[1]s%[2]s%[1]s and %[1]s%[3]s%[1]s are one name once case, width and spaces are ignored; rename one", quote, text, other.text).
					Related = []diag.Note{{Pos: other.pos, Message: "the other is declared here"}}
			}
		}
		for _, d := range p.Cards {
			if !d.Private {
				add("", d.Name.Text, d.Pos, `"`)
				for _, alias := range d.Name.Aliases {
					add("", alias.Text, d.Pos, `"`)
				}
			}
		}
		for _, d := range p.Declared {
			add(d.Space, d.Name, d.Pos, "'")
		}
		checkVariantNames(p)
	},
}

// checkVariantNames takes the spelling with a description, or else the first, for the right one.
func checkVariantNames(p *Pass) {
	headers := slices.SortedStableFunc(slices.Values(p.Source.variants), func(a, b *syntax.VariantHeader) int {
		return cmp.Compare(len(cmp.Or(b.About, &syntax.Text{}).Text), len(cmp.Or(a.About, &syntax.Text{}).Text))
	})
	known := map[string]syntax.Name{}
	for _, header := range headers {
		for _, name := range header.Names {
			letters := []rune(bc.Fold(name.Text))
			other, ok := known[string(letters)]
			for i := 1; i < len(letters) && !ok; i++ {
				swapped := slices.Clone(letters)
				swapped[i-1], swapped[i] = letters[i], letters[i-1]
				if !unicode.IsDigit(letters[i-1]) || !unicode.IsDigit(letters[i]) {
					other, ok = known[string(swapped)]
				}
			}
			if !ok {
				known[string(letters)] = name
			} else if other.Text != name.Text {
				p.Warnf(name.Pos, "this starts a new variant '%s'; did you mean '%s'?", name.Text, other.Text).
					Related = []diag.Note{{Pos: other.Pos, Message: "the other is declared here"}}
			}
		}
	}
}
