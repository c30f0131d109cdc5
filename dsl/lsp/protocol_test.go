package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl/lsp"
)

func TestBadMessagesAreAnsweredAndIDsComeBackAsSent(t *testing.T) {
	var in, out strings.Builder
	var want []string
	for i, test := range []struct{ sent, answer string }{
		{`{"jsonrpc":"2.0","id":-1,"method":"initialize","params":{"capabilities":[]}}`, `-1 ok`},
		{`{"jsonrpc":"2.0","id":2,"meth`, `null -32700`},
		{``, `null -32700`},
		{`{"id":3,"method":"a"} trailing`, `null -32700`},
		{`[]`, `null -32600`},
		{`{"id":{},"method":"a"}`, `null -32600`},
		{`{"id":4}`, `4 -32600`},
		{`{"id":5,"method":5}`, `5 -32600`},
		{`{"id":1,"result":null}`, ``},
		{`{"method":"$/setTrace"}`, ``},
		{`{"id":"7","method":"a"}`, `"7" -32601`},
		{`{"id":"","method":"a"}`, `"" -32601`},
		{`{"id":1.5,"method":"a"}`, `1.5 -32601`},
		{`{"id":18446744073709551616,"method":"a"}`, `18446744073709551616 -32601`},
		{`{"id":0,"method":"shutdown"}`, `0 ok`},
		{`{"method":"exit"}`, ``},
	} {
		header := []string{"Content-Length: %d", "content-length:%d", "Content-Type: a/b\r\nCONTENT-LENGTH: %d"}[i%3]
		fmt.Fprintf(&in, header+"\r\n\r\n%s", len(test.sent), test.sent)
		if test.answer != "" {
			want = append(want, test.answer)
		}
	}
	if err := lsp.Serve(t.Context(), strings.NewReader(in.String()), &out, nil); err != nil {
		t.Error(err)
	}
	var got []string
	for _, content := range regexp.MustCompile(`Content-Length: \d+\r\n\r\n`).Split(out.String(), -1)[1:] {
		var answer struct {
			ID, Result json.RawMessage
			Error      struct{ Code json.Number }
		}
		if err := json.Unmarshal([]byte(content), &answer); err != nil {
			t.Fatal(err)
		}
		if answer.Result != nil {
			answer.Error.Code += "ok"
		}
		got = append(got, fmt.Sprintf("%s %s", answer.ID, answer.Error.Code))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const announcesAll = `{"capabilities": {"workspace": {"symbol": {"symbolKind": {"valueSet": [22]}}}, "textDocument": {
	"hover": {"contentFormat": ["markdown", "plaintext"]},
	"completion": {"completionItem": {"documentationFormat": ["markdown"]}, "completionItemKind": {"valueSet": [20]}},
	"documentSymbol": {"symbolKind": {"valueSet": [22]}},
	"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
	"rename": {"prepareSupport": true}}}}`

func TestAnEditorIsSentOnlyWhatItAnnounced(t *testing.T) {
	const game = "game \"G\"\nenum colour { red }\nkind unit { tint: colour }\nphase game {}\n" +
		"card \"A\": unit { tint red }\ncard \"B\": uint\n"
	for announced, wantNew := range map[string]bool{announcesAll: true, `{"capabilities": {}}`: false} {
		e := connect(t, nil)
		uri := e.uri("game.fuda")
		check := func(method string, params any, newer, older string) {
			got := string(call[json.RawMessage](e, method, params))
			if strings.Contains(got, newer) != wantNew || strings.Contains(got, older) == wantNew {
				t.Errorf("%s, where the editor has announced (%v): %.600s", method, wantNew, got)
			}
		}
		check("initialize", json.RawMessage(announced), `"prepareProvider":true`, `"renameProvider":true`)
		e.open(uri, game)
		check("textDocument/hover", at(uri, 2, 6), "```", `"plaintext","value":"kind unit { tint: colour }\n`)
		check("textDocument/completion", at(uri, 4, 23), `"kind":"markdown"`, `"documentation":"`)
		check("textDocument/completion", at(uri, 4, 23), `"red","kind":20`, `"red","kind":12`)
		check("textDocument/documentSymbol", at(uri, 0, 0), `"red","kind":22`, `"red","kind":14`)
		check("workspace/symbol", object{"query": "red"}, `"kind":22`, `"kind":14`)
		check("textDocument/codeAction", at(uri, 5, 11), `"edit"`, `[]`)
	}
}

func TestSettingsStartFromAWorkspaceFolder(t *testing.T) {
	e := connect(t, map[string]string{"a/rules/game.fuda": rules, "b/rules/game.fuda": "// b\n" + rules})
	a, b := object{"uri": e.uri("a")}, object{"uri": e.uri("b")}
	call[object](e, "initialize", object{
		"rootUri": nil, "workspaceFolders": []object{a, b}, "initializationOptions": object{"ruleset": "rules"},
	})
	finds := func(file, folder string) {
		e.open(e.uri(file), cards)
		got := call[[]location](e, "textDocument/definition", at(e.uri(file), 0, 19))
		if len(got) != 1 || got[0].URI != e.uri(folder+"/rules/game.fuda") {
			t.Errorf("from %s, atk is at %v, not in %s", file, got, folder)
		}
	}
	finds("a/mine.fuda", "a")
	finds("b/mine.fuda", "b")
	finds("c/mine.fuda", "a")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{a}}})
	finds("c/mine.fuda", "b")
}

func TestAnEditorOnWindowsGetsItsOwnURIsFromWSL(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the server is not inside WSL")
	}
	e := start(t, folder, nil)
	distribution := os.Getenv("WSL_DISTRO_NAME")
	if distribution == "" {
		distribution = "Ubuntu"
	}
	shared := func(name string) string {
		return strings.Replace(e.uri(name), "file://", "file://wsl%24/"+distribution, 1)
	}
	e.open(shared("sets/cards.fuda"), cards)
	got := call[[]location](e, "textDocument/definition", at(shared("sets/cards.fuda"), 0, 19))
	if !slices.Equal(got, []location{{shared("game.fuda"), span(1, 12, 15)}}) {
		t.Errorf("the definition is %v", got)
	}
}
