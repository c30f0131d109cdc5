package format_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// TestMain sets defaults, which the flags change. One check scrambles every file once; for a longer
// run, give -rapid.checks=20.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// pieces is this test's own reading of a file, so that a fault of the lexer cannot hide itself.
var pieces = regexp.MustCompile("//.*|\"(?:\\\\.|[^\"\\\\\n])*\"|`[^`\n]*`|#?[\\pL\\pN\\pM_]+|[-+*=!<>]=|\\.\\.|->|\n+| +|.")

func commentsOf(text string) []string {
	return slices.DeleteFunc(pieces.FindAllString(text, -1), func(p string) bool { return !strings.HasPrefix(p, "//") })
}

// scramble changes all that has no meaning and that the formatter does not keep.
func scramble(text string, random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	space := func() string { return pick(" ", " ", "  ", "\t", "\u3000", "      ") }
	isSymbol := func(piece string) bool { return strings.Trim(piece, "{}()[],:;.=+-*/%<>|?!") == "" }
	lineEnd, wide := pick("\n", "\r\n", "\r"), random.IntN(4) == 0
	all := slices.Concat([]string{"\n"}, pieces.FindAllString(text, -1), []string{"\n"})
	var out strings.Builder
	out.WriteString(pick("", "\ufeff", lineEnd))
	for i := 1; i < len(all)-1; i++ {
		before, piece, after := all[i-1], all[i], all[i+1]
		switch {
		case piece[0] == '\n':
			out.WriteString(pick("", space()) + lineEnd)
			if len(piece) > 1 {
				out.WriteString(strings.Repeat(pick("", space())+lineEnd, 1+random.IntN(3)))
			}
		case piece[0] == ' ':
			needed := before[0] == '\n' || after == "(" || after == "[" || isSymbol(before) == isSymbol(after) || before == "/"
			if needed || random.IntN(2) == 0 {
				out.WriteString(space())
			}
		default:
			if before[0] != '\n' && piece != "(" && piece != "[" && random.IntN(3) == 0 {
				out.WriteString(space())
			}
			if wide && isSymbol(piece) && !strings.Contains(piece, "/") && random.IntN(4) == 0 {
				piece = width.Widen.String(piece)
			}
			out.WriteString(piece)
		}
	}
	return out.String()
}

func scrambled(t *rapid.T, file dsl.File) dsl.File {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, file.Name), 0))
	return dsl.File{Name: file.Name, Text: scramble(file.Text, random)}
}

// sourcesIn reads each folder that a pattern matches.
func sourcesIn(t *testing.T, patterns ...string) (folders [][]dsl.File) {
	const root = "../../.."
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, path := range paths {
			if info, err := os.Stat(path); err != nil || !info.IsDir() {
				continue
			}
			files, err := dsl.ReadDir(os.DirFS(path), ".")
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(files, func(f dsl.File) bool { return !source.IsTable(f.Name) }) {
				folders = append(folders, files)
			}
		}
	}
	if len(folders) == 0 {
		t.Fatalf("nothing matches %v", patterns)
	}
	return folders
}

// reformatted scrambles and formats some files, and checks all that can be seen in their text.
func reformatted(t *rapid.T, files []dsl.File) []dsl.File {
	files = slices.Clone(files)
	for i, file := range files {
		if source.IsTable(file.Name) {
			continue
		}
		got := formatted(t, scrambled(t, file).Text)
		for what, diff := range map[string]string{
			"scrambling changes the layout":   cmp.Diff(formatted(t, file.Text), got),
			"formatting again changes it":     cmp.Diff(got, formatted(t, got)),
			"formatting changes the comments": cmp.Diff(commentsOf(file.Text), commentsOf(got)),
		} {
			if diff != "" {
				t.Fatalf("%s: %s:\n%s", file.Name, what, diff)
			}
		}
		files[i].Text = got
	}
	return files
}

func TestScrambledFilesGetOneLayout(t *testing.T) {
	files := slices.Concat(sourcesIn(t, "stdlib", "interp/testdata")...)
	rapid.Check(t, func(t *rapid.T) { reformatted(t, files) })
}

func TestScrambledGamesKeepTheirBytecode(t *testing.T) {
	games := sourcesIn(t, "rulesets/*", "examples/*")
	rapid.Check(t, func(t *rapid.T) {
		for _, files := range games {
			before := dsl.Parse(files...)
			choices := [][]string{nil}
			for _, variant := range before.Variants() {
				choices = append(choices, []string{variant.Name})
			}
			variants := rapid.SampledFrom(choices).Draw(t, "variants")
			want, got := codeOf(t, before, variants), codeOf(t, dsl.Parse(reformatted(t, files)...), variants)
			if !reflect.DeepEqual(want, got) { // many times faster than the diff
				t.Fatalf("the bytecode differs:\n%s", cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })))
			}
		}
	})
}

// codeOf is all of a compiled game, with its scenarios, but for the positions.
func codeOf(t *rapid.T, ruleset *dsl.Ruleset, variants []string) *bytecode.Program {
	program, err := ruleset.Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	code := bytecode.Unwrap(program)
	clearSites(reflect.ValueOf(code))
	code.Fingerprint, code.Rebuild, code.Language, code.Prose = nil, nil, nil, nil // from the text
	return code
}

func clearSites(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[bytecode.Site]():
		v.SetZero()
	case v.Kind() == reflect.Pointer && !v.IsNil():
		clearSites(v.Elem())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			clearSites(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			clearSites(v.Field(i))
		}
	}
}
