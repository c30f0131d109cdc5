package script

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// SetUp writes the lines that seat a scenario's players as seating.Set has seated those of m.
func SetUp(program *dsl.Program, m *vm.Machine, decks []string, params map[string]string) (lines []string) {
	// Under another variant, the seats or the decks may not exist.
	var others []string
	for _, variant := range program.Ruleset().Variants() {
		if !slices.Contains(program.Variants(), variant.Name) {
			others = append(others, variant.Name)
		}
	}
	if others != nil {
		lines = append(lines, "not under "+strings.Join(others, ", "))
	}
	code := m.Program
	if m.Seats() != code.DefaultPlayers {
		lines = append(lines, fmt.Sprint("players ", m.Seats()))
	}
	if names, _ := seating.DeckNames(code, m.Seats(), decks); names != nil { // Set has accepted them
		var written []string
		for _, name := range names {
			listed := slices.ContainsFunc(program.Ruleset().Files(), func(f dsl.File) bool { return f.Name == name+bytecode.DeckListSuffix })
			if listed || !plainName.MatchString(name) {
				name = "`" + name + "`"
			}
			written = append(written, name)
		}
		lines = append(lines, "decks "+strings.Join(written, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		param := code.Params[slices.IndexFunc(code.Params, func(p bytecode.Param) bool { return p.Name == name })]
		lines = append(lines, fmt.Sprintf("given { %s = %s }", name, Literal(code, m.Capture(param.Operand.Type, m.Words(param.Operand)))))
	}
	return lines
}

var plainName = regexp.MustCompile(`^[a-z]\w*$`)

// Literal writes numbers, truths, cards' names or an enum's values as source.
func Literal(code *bytecode.Program, value state.Value) string {
	var items []string
	for _, member := range value.Members {
		item := wording.Reader{Program: code}.Value(state.Value{Type: value.Type.Element(), Members: []int64{member}})
		if value.Type.Base == bytecode.Enum && member != 0 {
			item = code.Enums[value.Type.Enum].Values[member-1].Text
		} else if value.Type.Base == bytecode.Definition && member != 0 {
			item = bytecode.Quote(code.Definitions[member].Name.Text)
		}
		items = append(items, item)
	}
	if value.Type.Shape == bytecode.One {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// UnderVariants makes a file of declarations that hold only under a program's variants, and
// counts the lines that it puts before them.
func UnderVariants(program *dsl.Program, declarations string) (file string, linesBefore int) {
	variants := program.Variants()
	if len(variants) == 0 {
		return declarations + "\n", 0
	}
	// The last variant brings those that it requires, which is often all.
	file = "variant " + variants[len(variants)-1] + " {\n" + strings.ReplaceAll(Indent(declarations), "\n  \n", "\n\n") + "\n}\n"
	if len(variants) == 1 {
		return file, 1
	}
	return "// Run this with --variant " + strings.Join(variants, " --variant ") + "\n" + file, 2
}

// Indent moves every line one level in.
func Indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }
