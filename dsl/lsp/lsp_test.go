package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/text/encoding/unicode"

	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

const (
	rules = "game \"G\"\nkind unit { atk: int }\nphase game { for u in unit { says \"{u.atk}\" } }\n"
	// 𠮷 is two UTF-16 units, so atk is at 19.
	cards = "card \"𠮷札\": unit { atk 1 }\n"
)

var folder = map[string]string{"game.fuda": "\ufeff" + strings.ReplaceAll(rules, "\n", "\r\n"), "sets/cards.fuda": cards}

func errorsOf(diagnostics []diagnostic) (messages []string) {
	for _, d := range diagnostics {
		if d.Severity == 1 {
			messages = append(messages, d.Message)
		}
	}
	return messages
}

func TestDiagnosticsFollowBuffersAndDisk(t *testing.T) {
	e := start(t, folder, nil)
	game, set := e.uri("game.fuda"), e.uri("sets/cards.fuda")
	e.open(game, strings.ReplaceAll(rules, "atk", "atc"))
	e.waitUntil(func() bool { return len(errorsOf(e.shown[set].Diagnostics)) == 1 })
	if got := e.shown[set].Diagnostics[0]; got.Range != span(0, 19, 22) || got.Code != "unknown-name" {
		t.Errorf("the closed file has %+v", got)
	}
	e.write("sets/cards.fuda", strings.ReplaceAll(cards, "atk", "atc"))
	e.notify("workspace/didChangeWatchedFiles", object{})
	e.waitUntil(func() bool { return len(errorsOf(e.shown[set].Diagnostics)) == 0 })

	unsaved := e.uri("sets/unsaved.fuda")
	e.open(unsaved, `card "B": unit { atc true }`)
	if got := errorsOf(e.diagnostics(unsaved)); len(got) != 1 || !strings.Contains(got[0], "needs a number") {
		t.Errorf("a file that is not on the disk has %q", got)
	}
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": unsaved}})
	e.waitUntil(func() bool { return len(e.shown[unsaved].Diagnostics) == 0 })
}

func TestABurstOfEditsIsCheckedFewTimes(t *testing.T) {
	e := start(t, map[string]string{"game.fuda": rules}, nil)
	uri := e.uri("game.fuda")
	e.open(uri, rules)
	const edits = 300
	for i := range edits {
		e.change(uri, fmt.Sprintf("%sdef d = x%d", rules, i))
	}
	if got := errorsOf(e.diagnostics(uri)); len(got) != 1 || !strings.Contains(got[0], "'x299'") || e.count > edits/10 {
		t.Errorf("after %d publications: %q", e.count, got)
	}
}

func TestEncodingsAndTheEditorsSpellingOfURIs(t *testing.T) {
	for encoding, atk := range map[string]int{"": 19, "utf-16": 19, "utf-8": 23, "utf-32": 18} {
		e := connect(t, folder)
		call[object](e, "initialize", object{"capabilities": object{"general": object{"positionEncodings": []string{"ebcdic", encoding}}}})
		uri := strings.Replace(e.uri("sets/cards.fuda"), "%E6%9C%AD", "%e6%9c%ad", 1)
		e.open(uri, cards)
		want := []location{{e.uri("game.fuda"), span(1, 12, 15)}}
		if got := call[[]location](e, "textDocument/definition", at(uri, 0, atk)); !slices.Equal(got, want) {
			t.Errorf("%q: the definition is %v", encoding, got)
		}
		want = []location{{e.uri("game.fuda"), span(2, 38, 41)}, {uri, span(0, atk, atk+3)}}
		if got := call[[]location](e, "textDocument/references", at(uri, 0, atk)); !slices.Equal(got, want) {
			t.Errorf("%q: the references are %v", encoding, got)
		}
	}
}

func TestWhichFilesFormAGame(t *testing.T) {
	const other = "game \"H\"\nkind beast\nphase game {}\n"
	files := map[string]string{
		"g/game.fuda": rules, "g/sets/a.fuda": cards, "g/inner/game.fuda": other, "g/.old/a.fuda": "broken",
		"singles/g.fuda": rules, "singles/h.fuda": other,
		"apart/rules/game.fuda": rules, "mine/a.fuda": cards, "mine/more.csv": "name,kind,atk\n\x8e\x44,unit,1\n",
	}
	const deck = "deck d { pending: \"𠮷札\" }\n"
	for _, test := range []struct {
		file, text string
		settings   object
		want       string // in the first error
	}{
		{"g/sets/deep/b.fuda", deck, nil, ""},
		{"g/.drafts/b.fuda", deck, nil, ""},
		{"g/b.fuda", `card "B": beast`, nil, "no kind 'beast'"},
		{"g/inner/b.fuda", `card "B": beast`, nil, ""},
		{"g/b.fuda", deck, object{"ruleset": "gate-ruler"}, ""},
		{"singles/g.fuda", rules, object{"ruleset": "gate-ruler"}, ""},
		{"apart/cards/b.fuda", cards, object{"ruleset": "apart"}, ""},
		{"mine/b.fuda", `card "B": unit { stk 1 }`, object{"ruleset": "gate-ruler"}, ""},
		{"mine/b.fuda", `card "B": unit { stk 1 }`, object{"ruleset": "g"}, "'stk'"},
		{"mine/b.fuda", `def d = "札"`, object{"ruleset": "gate-ruler"}, "no card"},
		{"mine/b.fuda", `def d = "札"`, object{"ruleset": "gate-ruler", "with": []string{"mine"}}, ""},
		{"mine/b.fuda", "", object{"ruleset": "gate-rular"}, "setting 'ruleset': there is no ruleset"},
		{"mine/b.fuda", `card "B": unit {`, nil, "never closed"},
	} {
		e := start(t, files, test.settings)
		e.open(e.uri(test.file), test.text)
		e.diagnostics(e.uri(test.file))
		call[*object](e, "shutdown", nil)
		var got []string
		for _, p := range e.shown {
			got = append(got, errorsOf(p.Diagnostics)...)
		}
		if all := strings.Join(got, "\n"); !strings.Contains(all, test.want) || test.want == "" && all != "" {
			t.Errorf("%s with %v: got %q, want %q", test.file, test.settings, got, test.want)
		}
	}
}

func TestALoneFileForABuiltInGame(t *testing.T) {
	e := start(t, nil, nil)
	const uri = "untitled:Untitled-1"
	e.open(uri, `card "B": unit { pierce, stk x }`)
	if got := e.diagnostics(uri); len(got) != 1 || !strings.Contains(got[0].Message, "setting 'ruleset'") {
		t.Errorf("without the setting: %+v", got)
	}
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"fuda": object{"ruleset": "gate-ruler"}}})
	e.waitUntil(func() bool { return len(errorsOf(e.shown[uri].Diagnostics)) == 1 })
	if got := call[[]location](e, "textDocument/definition", at(uri, 0, 18)); len(got) != 1 || !strings.HasSuffix(got[0].URI, "/keywords.fuda") {
		t.Errorf("pierce is at %v", got)
	}
	if got := e.failure("textDocument/prepareRename", at(uri, 0, 18)); !strings.Contains(got.Message, "belongs to the game") {
		t.Errorf("renaming pierce: %v", got)
	}
}

func TestDefinitionInTheLibrary(t *testing.T) {
	e := start(t, nil, nil)
	uri := e.uri("game.fuda")
	e.open(uri, rules+"def foe = opponent")
	target := call[[]location](e, "textDocument/definition", at(uri, 3, 12))[0]
	path := workspace.Path(target.URI)
	content, err := os.ReadFile(path)
	cache, _ := os.UserCacheDir()
	if err != nil || !strings.HasPrefix(path, cache) || filepath.Base(path) != "prelude.fuda" {
		t.Fatalf("%s: %v", path, err)
	}
	line := target.Range.Start.Line
	if info, _ := os.Stat(path); info.Mode()&0o222 != 0 || !strings.HasPrefix(strings.Split(string(content), "\n")[line], "def opponent =") {
		t.Errorf("line %d of a file with mode %v", line, info.Mode())
	}
	e.open(target.URI, string(content))
	if got := call[struct{ Contents struct{ Value string } }](e, "textDocument/hover", at(target.URI, line, 16)); !strings.Contains(got.Contents.Value, "def next(") {
		t.Errorf("inside the copy, next is %q", got)
	}
}

func TestRenameAndSymbols(t *testing.T) {
	e := start(t, folder, nil)
	uri := e.uri("sets/cards.fuda")
	e.open(uri, cards)
	request := at(uri, 0, 20)
	request["newName"] = "攻撃"
	want := map[string][]edit{uri: {{span(0, 19, 22), "攻撃"}}, e.uri("game.fuda"): {{span(1, 12, 15), "攻撃"}, {span(2, 38, 41), "攻撃"}}}
	if diff := cmp.Diff(want, call[workspaceEdit](e, "textDocument/rename", request).Changes); diff != "" {
		t.Error(diff)
	}
	type symbol struct {
		Name     string
		Location location
	}
	if got := call[[]symbol](e, "textDocument/documentSymbol", request); !slices.Equal(got, []symbol{{"𠮷札", location{uri, span(0, 5, 10)}}}) {
		t.Errorf("the file's symbols are %v", got)
	}
	if got := call[[]symbol](e, "workspace/symbol", object{"query": "UNI"}); !slices.Equal(got, []symbol{{"unit", location{e.uri("game.fuda"), span(1, 5, 9)}}}) {
		t.Errorf("the search finds %v", got)
	}
}

func TestFormatting(t *testing.T) {
	e := start(t, folder, nil)
	uri := e.uri("sets/cards.fuda")
	for content, want := range map[string]string{
		"// a\ncard \"𠮷札\":unit{atk   1}\n// b\n": "// a\n" + cards + "// b\n",
		"card \"𠮷札\":unit{atk 1}":                 cards,
		cards + "\n\n":                            cards,
		cards:                                     cards,
		"card   {":                                "card   {",
	} {
		e.open(uri, content)
		if got := applied(content, call[[]edit](e, "textDocument/formatting", at(uri, 0, 0))); got != want {
			t.Errorf("%q becomes %q", content, got)
		}
	}
}

func TestQuickFixes(t *testing.T) {
	e := connect(t, folder)
	call[object](e, "initialize", json.RawMessage(announcesAll))
	uri := e.uri("sets/cards.fuda")
	for content, want := range map[string]string{
		strings.Replace(cards, "unit", "uint", 1): cards,
	} {
		e.open(uri, content)
		actions := call[[]struct{ Edit workspaceEdit }](e, "textDocument/codeAction", at(uri, 0, 0))
		if len(actions) != 1 || applied(content, actions[0].Edit.Changes[uri]) != want {
			t.Errorf("%q: %+v", content, actions)
		}
	}
}

func TestLifeCycle(t *testing.T) {
	e := connect(t, nil)
	refuses := func(method string, params object, code int64) {
		if got := e.failure(method, params); got.Code != code {
			t.Errorf("%s: got %v, want code %d", method, got, code)
		}
	}
	refuses("textDocument/hover", nil, -32002)
	call[object](e, "initialize", object{"initializationOptions": []int{}, "rootUri": nil})
	refuses("textDocument/dance", nil, jsonrpc2.CodeMethodNotFound)
	refuses("textDocument/hover", object{"position": "here"}, jsonrpc2.CodeInvalidParams)
	if got := call[*object](e, "textDocument/hover", at(e.uri("missing.fuda"), 9, 9)); got != nil {
		t.Errorf("a missing file has the hover %v", got)
	}
	call[*object](e, "shutdown", nil)
	refuses("textDocument/hover", nil, jsonrpc2.CodeInvalidRequest)
	if e.notify("exit", nil); <-e.ended != nil {
		t.Error("an orderly exit is an error")
	}
	if e = start(t, nil, nil); e.conn.Close() != nil || <-e.ended == nil {
		t.Error("leaving without a shutdown is no error")
	}
}

func TestRenameInATableWithInvisibleMarks(t *testing.T) {
	const game = "game \"Case\"\nenum colour { red, blue }\nkind unit { label: text, tint: colour }\nphase game {}\n"
	const header = "name,kind,label,tint"
	for _, test := range []struct {
		rest string
		want text.Range
	}{
		{"\nOwl,unit,Kar\u00adten\u00adspiel,red\n", span(1, 23, 26)},
		{"\r\nOwl,unit,\u200b𠮷\u0085a,\u200ered\u200e\r\n", span(1, 16, 19)},
		{"\rOwl,unit,\"a\u00ad\rb\u00ad\",r\u00aded", span(2, 4, 8)},
	} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(header + test.rest)
		for _, saved := range []string{header + test.rest, "\ufeff" + header + test.rest, wide} {
			e := start(t, map[string]string{"game.fuda": game, "cards.csv": saved}, nil)
			table, want := e.uri("cards.csv"), []edit{{test.want, "amber"}}
			rename := func(request object) {
				request["newName"] = "amber"
				got := call[workspaceEdit](e, "textDocument/rename", request).Changes[table]
				if !slices.Equal(got, want) {
					t.Errorf("%q: the edits are %v, want %v", saved, got, want)
				}
			}
			rename(at(e.uri("game.fuda"), 1, 15))
			e.open(table, header+test.rest)
			rename(at(table, test.want.End.Line, test.want.End.Character))
		}
	}
}
