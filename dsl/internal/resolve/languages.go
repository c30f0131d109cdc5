package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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

// InSomeVariant reports whether a variant that does not apply has a name or a text, and so may declare it.
func (n *Names) InSomeVariant(word string) bool {
	if n.variantWords == nil {
		n.variantWords = map[string]bool{}
		for _, file := range n.input.Files {
			for _, variant := range file.Variants {
				for _, word := range variant.Words {
					n.variantWords[word], n.variantWords[strings.ReplaceAll(word, "_", " ")] = true, true
				}
			}
		}
	}
	return n.variantWords[word]
}
