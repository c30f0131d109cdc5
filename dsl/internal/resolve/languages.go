package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// LanguageBlock is a `language` declaration that applies.
type LanguageBlock struct {
	*syntax.Language
	InLibrary, Override bool
	Variant             string
}

// LanguageBlocks lists the library's blocks for the modules in use, and then the game's in the order of edits.
func (n *Names) LanguageBlocks() (blocks []LanguageBlock) {
	for _, file := range n.input.Languages {
		for _, decl := range file.Decls {
			if decl.Language != nil && n.uses(decl.Language.Header.Module) {
				blocks = append(blocks, LanguageBlock{Language: decl.Language, InLibrary: true})
			}
		}
	}
	own := n.unnamed(func(d *syntax.Decl) bool { return d.Language != nil })
	slices.SortStableFunc(own, func(a, b *Entry) int {
		return cmp.Or(n.editOrder(a)-n.editOrder(b), falseFirst(a.Decl.Override, b.Decl.Override))
	})
	for _, e := range own {
		blocks = append(blocks, LanguageBlock{Language: e.Decl.Language, Override: e.Decl.Override, Variant: e.Variant})
	}
	return blocks
}

func (n *Names) uses(module *syntax.Name) bool {
	return module == nil || slices.ContainsFunc(n.input.Library, func(file *syntax.File) bool {
		return file.Name == bc.LibraryFolder+module.Text+".fuda"
	})
}

// Variants lists all that are declared, whether they apply or not.
func (n *Names) Variants() []string { return slices.Sorted(maps.Keys(n.variants)) }

// InOtherVersion reports whether a name or a text stands in a declaration that does not apply: one in another
// variant, or one that has been overridden or removed. Its translation is then no mistake.
func (n *Names) InOtherVersion(word string) bool {
	if n.otherWords != nil {
		return n.otherWords[word]
	}
	n.otherWords = map[string]bool{}
	note := func(word string) { n.otherWords[word], n.otherWords[bc.Spaced(word)] = true, true }
	for _, file := range n.input.Files {
		for _, variant := range file.Variants {
			for _, decl := range variant.Decls {
				if decl.Language == nil {
					decl.EachWord(note)
				}
			}
		}
	}
	for _, e := range n.Entries {
		if e.Removed {
			e.Decl.EachWord(note)
		}
		for old := e.Original; old != nil; old = old.Original {
			old.Decl.EachWord(note)
		}
	}
	return n.otherWords[word]
}

// IsRewritten reports whether a rule of the rulebook has had another text before its present one.
func (n *Names) IsRewritten(number string) bool { return n.rewritten[number] }
