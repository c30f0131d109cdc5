package table

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// Vocabulary is the words of a game that a heading or a cell can hold.
type Vocabulary struct {
	kinds, stats words
	values       map[string]words       // by enum
	types        map[string]syntax.Type // by stat or keyword
	spoilt       map[string]bool        // the words of declarations that have a syntax error
}

// words finds declared names by any spelling of them or of their aliases.
type words map[string][]string

var joiners = strings.NewReplacer("_", "", "-", "")

// key lets "Hit Points" stand for hit_points.
func key(text string) string { return joiners.Replace(bytecode.Fold(text)) }

func (w words) add(name syntax.Name, aliases []syntax.Alias) {
	spellings := []string{name.Text}
	for _, alias := range aliases {
		spellings = append(spellings, alias.Text.Text)
	}
	for _, spelling := range spellings {
		if k := key(spelling); k != "" && !slices.Contains(w[k], name.Text) {
			w[k] = append(w[k], name.Text)
		}
	}
}

// find lists the names that a text can mean. One that is spelt just so hides the others.
func (w words) find(text string) []string {
	names := w[key(text)]
	if exact := identifier(text); slices.Contains(names, exact) {
		return []string{exact}
	}
	return names
}

// NewVocabulary collects the words of some declarations, which need not be checked yet.
func NewVocabulary(decls []*syntax.Decl, spoilt []string) *Vocabulary {
	v := &Vocabulary{kinds: words{}, stats: words{}, values: map[string]words{}, types: map[string]syntax.Type{}, spoilt: map[string]bool{}}
	for _, word := range spoilt {
		v.spoilt[word] = true
	}
	for _, decl := range decls {
		switch {
		case decl.Extend != nil:
			v.addKind(decl.Extend.Kind)
			v.addEnum(decl.Extend.Enum)
		case decl.Keyword != nil:
			v.addStat(decl.Keyword.Name, decl.Keyword.Aliases, keywordType(decl.Keyword))
		default:
			v.addKind(decl.Kind)
			v.addEnum(decl.Enum)
		}
	}
	for _, decl := range decls {
		if decl.Rename != nil && decl.Rename.Old.Name != nil {
			v.rename(decl.Rename.Old.Keyword, decl.Rename.Old.Name.Text, decl.Rename.New)
		}
	}
	return v
}

func (v *Vocabulary) addStat(name syntax.Name, aliases []syntax.Alias, t syntax.Type) {
	v.stats.add(name, aliases)
	v.types[name.Text] = t
}

func (v *Vocabulary) addKind(kind *syntax.Kind) {
	if kind == nil {
		return
	}
	if v.kinds.add(kind.Term.Name, kind.Term.Aliases); kind.Members == nil {
		return
	}
	for _, member := range kind.Members.List {
		if member.Stat != nil {
			v.addStat(member.Stat.Field.Name, member.Stat.Field.Aliases, member.Stat.Field.Type)
		}
	}
}

func (v *Vocabulary) addEnum(enum *syntax.Enum) {
	if enum == nil {
		return
	}
	name := enum.Term.Name.Text
	if v.values[name] == nil {
		v.values[name] = words{}
	}
	for _, value := range enum.Values {
		v.values[name].add(value.Name, value.Aliases)
	}
}

func (v *Vocabulary) rename(keyword, old string, to syntax.Term) {
	switch keyword {
	case "kind":
		v.kinds.add(to.Name, to.Aliases)
	case "enum":
		v.values[to.Name.Text] = v.values[old]
	case "stat", "keyword":
		v.addStat(to.Name, to.Aliases, v.types[old])
	}
}

// arguments is the shape of a keyword's cell, whose type has a name for each argument.
const arguments = "arguments"

func keywordType(keyword *syntax.Keyword) syntax.Type {
	if len(keyword.Params) == 0 {
		return syntax.Type{Names: []syntax.Name{{Text: "bool"}}}
	}
	t := syntax.Type{Shape: arguments}
	for _, param := range keyword.Params {
		t.Names = append(t.Names, param.Type.Names[0])
	}
	if len(t.Names) == 1 {
		t.Shape = ""
	}
	return t
}
