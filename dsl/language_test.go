package dsl

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// messageArguments says how many of the first arguments of a call are messages.
var messageArguments = map[string]int{"Say": 1, "Fail": 1, "Message": 1, "newCommand": 3}

var saidInTemplate = regexp.MustCompile(`[{(]say "([^"]+)"`)

// messagesInGo gives each message that the Go code has, with one place where it stands.
func messagesInGo(t *testing.T) map[string]string {
	files, found := token.NewFileSet(), map[string]string{}
	err := filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".html") {
			page, err := os.ReadFile(name)
			for _, said := range saidInTemplate.FindAllSubmatch(page, -1) {
				found[string(said[1])] = name
			}
			return err
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		ast.Inspect(file, func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				return true
			}
			called := ""
			switch f := call.Fun.(type) {
			case *ast.Ident:
				called = f.Name
			case *ast.SelectorExpr:
				called = f.Sel.Name
			}
			// The machine has a Fail of its own, for a rule that goes wrong.
			if called == "Fail" && strings.Contains(filepath.ToSlash(name), "interp/internal/") {
				return true
			}
			for _, arg := range call.Args[:min(len(call.Args), messageArguments[called])] {
				if text := literalText(arg); text != "" {
					found[text] = files.Position(arg.Pos()).String()
				}
			}
			return true
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func literalText(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return literalText(e.X) + literalText(e.Y)
	}
	return ""
}

func TestJapaneseHasJustTheMessagesOfTheGoCode(t *testing.T) {
	t.Parallel()
	inGo := messagesInGo(t)
	tree, err := Parse(File{"a.fuda", "game \"G\"\nphase game { }"}).checkedIn("ja", nil)
	if err != nil {
		t.Fatal(err)
	}
	japanese := tree.Language("ja").Catalogue
	for message, place := range inGo {
		if _, ok := japanese.Find(bytecode.TermOf(bytecode.OfMessage, message)); !ok {
			t.Errorf("%s: Japanese lacks: message %s", place, bytecode.Quote(message))
		}
	}
	for _, term := range libraryMessages() {
		if term.Sort == bytecode.OfMessage && inGo[term.Name] == "" {
			t.Errorf("no Go code has the message %q", term.Name)
		}
	}
}

func TestLibraryLanguagesParse(t *testing.T) {
	files, err := ReadDir(stdlib.Languages, languageFolder)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		var errs diag.List
		for _, decl := range syntax.Parse(file.Name, file.Text, &errs).Decls {
			if decl.Language == nil {
				continue
			}
			module := decl.Language.Header.Module
			if module != nil && module.Text != prelude && !slices.Contains(modules(), module.Text) {
				errs.Errorf(module.Pos, "", "there is no such module")
			}
		}
		for _, d := range errs.Sorted() {
			t.Errorf("%s: %s", diag.Where(d.Pos), d.Message)
		}
	}
}

// A game passes over what does not fit in the library's languages, so only this test sees it.
func TestEachModuleHasItsJapanese(t *testing.T) {
	t.Parallel()
	reported := map[string]bool{}
	report := func(module, problem string) {
		if !reported[problem] {
			reported[problem] = true
			t.Errorf("%s: %s", module, problem)
		}
	}
	for _, module := range append([]string{prelude}, modules()...) {
		host := "game \"G\"\nlanguage ja { game = \"試\" }\nuse turns, " + module
		ruleset := Parse(File{"host.fuda", host})
		var errs, mistakes diag.List
		input := ruleset.readIn("ja").checkerInput(nil)
		input.LibraryMistakes = &mistakes
		types.Check(input, &errs, nil)
		for _, d := range append(errs.Sorted(), mistakes.Sorted()...) {
			report(module, diag.Where(d.Pos)+": "+d.Message)
		}
		warnings, _ := ruleset.Lint()
		for _, d := range warnings {
			for i := 0; d.Code == "untranslated" && i < len(d.Related); i++ {
				report(module, "Japanese lacks: "+d.Related[i].Message)
			}
		}
	}
}
