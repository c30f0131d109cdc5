package check

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Identify gives the sort and the name of a declaration. The sort is empty if it declares no name.
func Identify(decl *syntax.Decl) (sort string, name syntax.Name) {
	space, name, _ := identify(decl)
	if space == nsRule && decl.Always != nil {
		return "always", name
	} else if space == nsRule {
		return "state rule", name
	}
	return sortOf(decl), name
}

// written lists the declarations of all files and variants, whether they apply or not.
func (c *checker) written() (decls []*syntax.Decl, headers []*syntax.VariantHeader) {
	for _, file := range slices.Concat(c.input.Library, c.input.Files) {
		decls = append(decls, file.Decls...)
		for _, variant := range file.Variants {
			decls, headers = append(decls, variant.Decls...), append(headers, variant.Header)
		}
	}
	return decls, headers
}

// startIndex notes the rules, variants and modules, which all of a game can name.
func (c *checker) startIndex() {
	if c.index == nil {
		return
	}
	decls, headers := c.written()
	for _, decl := range decls {
		if decl.Rule != nil && (decl.Rule.Text != nil || c.index.words[word{wordRule, decl.Rule.Number.Text, nil}] == pos{}) {
			c.noteWord(syntax.Name(decl.Rule.Number), wordRule, nil)
			c.index.Symbols[decl.Rule.Number.Pos] = Symbol{Name: decl.Rule.Number.Text, Sort: wordRule, Decl: decl}
		}
	}
	for _, decl := range decls {
		if decl.Rule != nil {
			c.noteWordUse(syntax.Name(decl.Rule.Number), wordRule, nil)
		}
		for _, module := range decl.Use {
			start := pos{Filename: bc.LibraryFolder + module.Text + ".fuda", Line: 1, Column: 1}
			c.index.Symbols[start] = Symbol{Name: module.Text, Sort: SortModule, Fixed: "it is a module of the standard library"}
			c.note(module, start, "")
		}
	}
	for _, header := range headers {
		for _, name := range header.Names {
			if header.About != nil || c.index.words[word{wordVariant, name.Text, nil}] == (pos{}) {
				c.noteWord(name, wordVariant, nil)
			}
		}
	}
	for _, header := range headers {
		for _, name := range slices.Concat(header.Names, header.Requires, header.Excludes) {
			c.noteWordUse(name, wordVariant, nil)
		}
		for _, name := range slices.Concat(header.Requires, header.Excludes) {
			c.suggestWords(name, wordVariant, slices.Collect(maps.Keys(c.variants)))
		}
	}
}

// finishIndex comes last, when the types of defs are known.
func (c *checker) finishIndex() {
	if c.index == nil {
		return
	}
	c.checkDormant()
	for _, e := range c.entries {
		for ; e != nil && e.space != nsPolicy; e = e.original {
			c.index.Symbols[e.at.Pos] = c.symbolOf(e)
		}
	}
	decls, _ := c.written()
	for _, decl := range decls {
		if decl.Rename == nil {
			continue
		}
		name := decl.Rename.New.Name
		if e := c.user.find(name.Text, spaceOfKeyword[decl.Rename.Old.Keyword]); e != nil && e.name != name.Text {
			c.noteUse(name, e)
		}
	}
}

// checkDormant reads the code that is otherwise checked only where it is used.
func (c *checker) checkDormant() {
	for _, e := range c.all(nsPosition) {
		if !e.used || c.index.cursor != nil {
			c.ruledOut(e.scope, &e.decl.Position.Steps, map[*entry]bool{})
			c.blankScript(e).position(e.at)
		}
	}
	for _, e := range c.all(nsTrigger) {
		_, x := c.contextOf(e).newAbility(e.at.Pos, bc.RoleTrigger, model.Of(bc.Object, c.kinds.card.Mask), true)
		x.targets = &targets{known: x.locals}
		x.block(e.decl.Trigger.Body)
	}
}

func (c *checker) symbolOf(e *entry) Symbol {
	symbol := Symbol{Name: e.name, Sort: string(e.space)}
	if e.space != nsEnumValue && (e.space != nsStat && e.space != nsPlayerStat || e.decl.Keyword != nil) {
		symbol.Sort, _ = Identify(e.decl)
		symbol.Decl = e.decl
	}
	switch {
	case e.space == nsValue || symbol.Decl == nil:
		symbol.Type = c.typeInWords(c.typeOf(e))
	case e.space == nsPhase && e.name == "game":
		symbol.Fixed = "play starts there"
	case e.space == nsCard && e.decl.Card.Generators != nil:
		symbol.Fixed = "one declaration makes several cards"
	}
	return symbol
}

// typeOf is the type of a name in an expression, as far as it is known, and for a def its result.
func (c *checker) typeOf(e *entry) model.Type {
	switch {
	case e.field != nil:
		return e.field.Type
	case e.constant != nil:
		return e.constant.Type
	case e.values != nil:
		return e.values[0].Type
	case e.zone != nil:
		return model.Of(bc.Zone, e.zone.Kinds)
	case e.phase != nil:
		return model.Scalar(bc.Phase)
	case e.kind != nil:
		return model.Of(bc.Object, e.kind.Mask).As(bc.Set)
	case e.enum != 0:
		return enumType(e.enum).As(bc.Set)
	case e.fn != nil:
		return e.fn.Result
	}
	return model.Void
}
