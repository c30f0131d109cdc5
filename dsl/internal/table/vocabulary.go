package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// Vocabulary is the words of a game that a heading or a cell can hold, and what it says of its tables.
type Vocabulary struct {
	kinds, stats words
	values       map[string]words    // by enum
	fields       map[string]*field   // by each name of a stat or keyword
	parents      map[string][]string // by kind; a kind's new name has the old one
	constants    map[string]bool
	spoilt       map[string]bool // the words of declarations that have a syntax error
	// cardKinds are the game's own, or if it has none, those of the modules that it uses.
	cardKinds []string
	zones     []*syntax.Zone // the game's own first
	tables    []*syntax.Table
}

// field is a stat, or a keyword with a type for each argument.
type field struct {
	types     []syntax.Type
	kinds     []string // that declare it
	isKeyword bool
}

// holds reports whether a field is one value of a type.
func (f *field) holds(typeName string) bool {
	return f != nil && len(f.types) == 1 && f.types[0].Shape == "" && f.types[0].Names[0].Text == typeName
}

// words finds declared names by any spelling of them or of their aliases.
type words map[string][]string

var joiners = strings.NewReplacer("_", "", "-", "")

// key lets "Hit Points" stand for hit_points.
func key(text string) string {
	folded := bytecode.Fold(text)
	return cmp.Or(joiners.Replace(folded), folded)
}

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

// NewVocabulary collects the words of some files, which need not be checked yet. The library
// starts with the prelude.
func NewVocabulary(library, game []*syntax.File) *Vocabulary {
	v := &Vocabulary{
		kinds: words{}, stats: words{}, values: map[string]words{}, fields: map[string]*field{},
		parents: map[string][]string{}, constants: map[string]bool{}, spoilt: map[string]bool{},
	}
	all := slices.Concat(library, game)
	for _, file := range all {
		for _, word := range file.Spoilt {
			v.spoilt[word] = true
		}
	}
	for _, decl := range declarations(all) {
		v.add(decl)
	}
	for _, decl := range declarations(all) {
		if decl.Rename != nil && decl.Rename.Old.Name != nil {
			v.rename(decl.Rename.Old.Keyword, decl.Rename.Old.Name.Text, decl.Rename.New)
		}
	}
	for _, files := range [][]*syntax.File{game, library[min(1, len(library)):]} {
		hasKinds := v.cardKinds != nil
		for _, decl := range declarations(files) {
			if decl.Zone != nil {
				v.zones = append(v.zones, decl.Zone)
			} else if decl.Kind != nil && !hasKinds && v.isA(decl.Kind.Term.Name.Text, "card") {
				v.cardKinds = append(v.cardKinds, decl.Kind.Term.Name.Text)
			}
		}
	}
	slices.Sort(v.cardKinds)
	v.cardKinds = slices.Compact(v.cardKinds)
	return v
}

func declarations(files []*syntax.File) (decls []*syntax.Decl) {
	for _, file := range files {
		decls = append(decls, file.Decls...)
		for _, variant := range file.Variants {
			decls = append(decls, variant.Decls...)
		}
	}
	return decls
}

func (v *Vocabulary) add(decl *syntax.Decl) {
	switch {
	case decl.Extend != nil:
		v.addKind(decl.Extend.Kind)
		v.addEnum(decl.Extend.Enum)
	case decl.Kind != nil:
		v.addKind(decl.Kind)
		if name := decl.Kind.Term.Name.Text; name != "object" || decl.Kind.Parent != nil {
			v.parents[name] = append(v.parents[name], cmp.Or(decl.Kind.Parent, &syntax.Name{Text: "card"}).Text)
			for _, parent := range decl.Kind.Also {
				v.parents[name] = append(v.parents[name], parent.Text)
			}
		}
	case decl.Keyword != nil:
		v.addKeyword(decl.Keyword)
	case decl.Const != nil:
		v.constants[decl.Const.Name.Text] = true
	case decl.Def != nil && len(decl.Def.Params) == 0:
		v.constants[decl.Def.Name.Text] = true // the checker says if it is not fixed
	case decl.Table != nil:
		v.tables = append(v.tables, decl.Table)
	default:
		v.addEnum(decl.Enum)
	}
}

func (v *Vocabulary) addField(name syntax.Name, aliases []syntax.Alias, f *field) {
	if earlier := v.fields[name.Text]; earlier != nil {
		f.kinds = append(earlier.kinds, f.kinds...)
	}
	v.stats.add(name, aliases)
	v.fields[name.Text] = f
}

func (v *Vocabulary) addKind(kind *syntax.Kind) {
	if kind == nil {
		return
	}
	v.kinds.add(kind.Term.Name, kind.Term.Aliases)
	for _, member := range cmp.Or(kind.Members, &syntax.Members{}).List {
		if member.Stat != nil {
			stat := member.Stat.Field
			f := &field{types: []syntax.Type{stat.Type}, kinds: []string{kind.Term.Name.Text}}
			v.addField(stat.Name, stat.Aliases, f)
		}
	}
}

func (v *Vocabulary) addKeyword(keyword *syntax.Keyword) {
	f := &field{isKeyword: true}
	for _, param := range keyword.Params {
		f.types = append(f.types, param.Type)
	}
	if f.types == nil {
		f.types = []syntax.Type{{Names: []syntax.Name{{Text: "bool"}}}}
	}
	for _, kind := range cmp.Or(keyword.Kind, &syntax.Type{Names: []syntax.Name{{Text: "card"}}}).Names {
		f.kinds = append(f.kinds, kind.Text)
	}
	v.addField(keyword.Name, keyword.Aliases, f)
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
	switch name := to.Name.Text; {
	case keyword == "kind":
		v.kinds.add(to.Name, to.Aliases)
		v.parents[name], v.parents[old] = append(v.parents[name], old), append(v.parents[old], name)
	case keyword == "enum":
		v.values[name] = v.values[old]
	case keyword == "const" || keyword == "def":
		v.constants[name] = v.constants[old]
	case (keyword == "stat" || keyword == "keyword") && v.fields[old] != nil:
		v.stats.add(to.Name, to.Aliases)
		v.fields[name] = v.fields[old]
	}
}

// isA reports whether a kind is one of some others, or descends from one.
func (v *Vocabulary) isA(kind string, others ...string) bool {
	const mostKinds = 256 // more than a game can have
	line := []string{kind}
	for i := 0; i < len(line); i++ {
		if slices.Contains(others, line[i]) {
			return true
		}
		for _, parent := range v.parents[line[i]] {
			if len(line) < mostKinds && !slices.Contains(line, parent) {
				line = append(line, parent)
			}
		}
	}
	return false
}
