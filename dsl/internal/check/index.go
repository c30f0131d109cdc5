package check

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Index is what each name was taken to mean. One index can gather several checks of a game,
// under different variants. Without one, the functions named note... do nothing.
type Index struct {
	Symbols map[diag.Pos]Symbol
	Uses    map[Use]bool

	// These are about the check in progress.
	words      map[word]pos
	enumValues map[int32][]pos
	cursor     *completion
}

// Symbol is a declared name.
type Symbol struct {
	Name string
	Sort string // such as "zone", "event" or "local"
	Type string // in an author's words, or ""
	// Decl is nil for a part of a declaration, such as a stat or a local.
	Decl *syntax.Decl
	// Fixed says why the name cannot be changed, or is empty.
	Fixed string
}

// Use ties a name to a declaration. It has none if the language itself gives the name its meaning.
// The checker also looks up names that nobody wrote, such as the `you` of a choice, so At is not
// sure to spell Name.
type Use struct {
	At, Declared diag.Pos
	Name         string
	About        string // the type of a local here, or what a built-in name is
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{Symbols: map[diag.Pos]Symbol{}, Uses: map[Use]bool{}} }

// Add checks a game for the index alone.
func (index *Index) Add(input Input) {
	index.words, index.enumValues = map[word]pos{}, map[int32][]pos{}
	input.index = index
	Check(input, &diag.List{})
}

// The sorts of symbol that are no declaration's.
const (
	SortLocal  = "local"
	SortModule = "module"
)

// word is a name that is kept in no scope.
type word struct {
	sort, name string
	event      *model.Func // of a class
}

const (
	wordClass   = "class of replacement"
	wordLayer   = "layer"
	wordRule    = "rule"
	wordVariant = "variant"
)

func (c *checker) note(name syntax.Name, declared pos, about string) {
	c.index.Uses[Use{At: name.Pos, Declared: declared, Name: name.Text, About: about}] = true
}

func (c *checker) noteUse(name syntax.Name, e *entry) {
	if c.index != nil && e != nil && e.space != nsPolicy { // a policy's name is a use of its event
		c.note(name, e.at.Pos, "")
	}
}

func (c *checker) noteBuiltIn(name syntax.Name, about string) {
	if c.index != nil {
		c.note(name, pos{}, about)
	}
}

func (x context) noteIntrinsic(name syntax.Name, holder, result model.Type) {
	switch {
	case x.index == nil:
	case holder.Is(bc.Zone) && result.Is(bc.Enum):
		x.noteUse(name, x.scope.find(name.Text, nsType))
	default:
		x.noteBuiltIn(name, name.Text+": "+x.describe(result))
	}
}

func (c *checker) typeInWords(t model.Type) string {
	if t == model.Bad || t == model.Void {
		return ""
	}
	return c.describe(t)
}

// noteLocal returns the origin for a binding.
func (c *checker) noteLocal(name syntax.Name, t model.Type) *syntax.Name {
	if c.index == nil || name.Pos == (pos{}) {
		return nil
	}
	symbol := Symbol{Name: name.Text, Sort: SortLocal, Type: c.typeInWords(t)}
	if slices.Contains(implicitNames, name.Text) {
		symbol.Fixed = "it is handed to the defs and verbs that are called"
	}
	c.index.Symbols[name.Pos] = symbol
	return new(name)
}

// namedLocal is newLocal, for a name that the author has declared.
func (c *checker) namedLocal(name syntax.Name, t model.Type) *model.Local {
	local := c.newLocal(name.Text, t)
	if origin := c.noteLocal(name, t); origin != nil {
		if c.origins == nil {
			c.origins = map[*model.Local]*syntax.Name{}
		}
		c.origins[local] = origin
	}
	return local
}

func (c *checker) noteBinding(e *syntax.Expr, b *binding) {
	if c.index == nil {
		return
	}
	var declared pos
	if b.origin != nil {
		declared = b.origin.Pos
	}
	c.note(nameIn(e), declared, strings.TrimSuffix(b.name+": "+c.typeInWords(b.value.Type), ": "))
}

func (c *checker) noteEnumValue(name syntax.Name, enum *entry) {
	if c.index != nil {
		c.index.Symbols[name.Pos] = Symbol{Name: name.Text, Sort: string(nsEnumValue), Type: article(enum.display.Text)}
		c.index.enumValues[enum.enum] = append(c.index.enumValues[enum.enum], name.Pos)
	}
}

func (c *checker) noteValue(name syntax.Name, enum int32, i int) {
	if c.index != nil {
		c.note(name, c.index.enumValues[enum][i], "")
	}
}

func (x context) noteAdjective(name syntax.Name, found *entry, subject model.Type) {
	if x.index == nil || found.space != nsEnumValue {
		x.noteUse(name, found)
	} else if field, value := x.statWithValue(found, subject, name.Pos); field != nil {
		x.note(name, value.Pos, "")
	}
}

// noteCard gives a loosely spelt name as the card spells it.
func (c *checker) noteCard(name syntax.Name, card cardName) {
	if c.index != nil {
		c.note(syntax.Name{Pos: name.Pos, Text: card.text}, card.definition.Pos, "")
	}
}

// noteGenerators ties a card's other names to its first, and each {name} in them to its generator.
func (x context) noteGenerators(card *syntax.Card) {
	if x.index == nil {
		return
	}
	names := []*syntax.Text{&card.Name}
	for i, alias := range card.Aliases {
		names = append(names, &card.Aliases[i].Text)
		x.note(syntax.Name(alias.Text), card.Name.Pos, "")
	}
	for _, name := range names {
		for _, span := range placeholder.FindAllStringIndex(name.Text, -1) {
			if b := x.local(name.Text[span[0]+1 : span[1]-1]); b != nil {
				x.noteBinding(&syntax.Expr{OpPos: placeIn(name, span[0]+1), Text: b.name}, b)
				x.noteSpellsCard(b)
			}
		}
	}
}

// noteSpellsCard fixes the name of an enum value that has no alias to stand in a card's name.
func (x context) noteSpellsCard(generator *binding) {
	if value := generator.value; value.Type.Is(bc.Enum) {
		declared := x.index.enumValues[value.Type.Enum][value.Int-1]
		if symbol := x.index.Symbols[declared]; x.fill("{"+generator.name+"}", "") == symbol.Name {
			symbol.Fixed = "the names of cards are made from it; first give it an 'aka' for those"
			x.index.Symbols[declared] = symbol
		}
	}
}

// noteTranslations reads the {values} in a line's other languages.
func (x context) noteTranslations(says *syntax.Says) {
	for i := 0; x.index != nil && i < len(says.Aliases); i++ {
		x.template(&says.Aliases[i].Text)
	}
}

func (c *checker) noteWord(name syntax.Name, sort string, event *model.Func) {
	if c.index == nil {
		return
	}
	symbol := Symbol{Name: name.Text, Sort: sort}
	if sort == wordLayer && slices.Contains(usualLayers, name.Text) {
		symbol.Fixed = "effects that name no layer look for it"
	}
	c.index.Symbols[name.Pos], c.index.words[word{sort, name.Text, event}] = symbol, name.Pos
}

func (c *checker) noteWordUse(name syntax.Name, sort string, event *model.Func) {
	if c.index == nil {
		return
	}
	if declared, ok := c.index.words[word{sort, name.Text, event}]; ok && declared != name.Pos {
		c.note(name, declared, "")
	}
}
