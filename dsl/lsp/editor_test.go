package lsp_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/text/encoding/japanese"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/rulesets"
)

type location struct {
	URI   string
	Range text.Range
}

type diagnostic struct {
	Range              text.Range
	Severity           int
	Code, Message      string
	RelatedInformation []struct{ Location location }
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type edit struct {
	Range   text.Range
	NewText string
}

type workspaceEdit struct{ Changes map[string][]edit }

type object = map[string]any

// editor is a client in a folder whose name a URI has to encode.
type editor struct {
	*testing.T
	conn      *jsonrpc2.Conn
	root      string
	version   int
	published chan publication
	shown     map[string]publication
	count     int // of publications
	ended     chan error
}

func openBuiltIn(name string) (*dsl.Ruleset, error) {
	files, err := dsl.ReadDir(rulesets.Files, name)
	if err != nil {
		return nil, errors.New("there is no ruleset " + name)
	}
	return dsl.Parse(files...), nil
}

func connect(t *testing.T, files map[string]string) *editor {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	e := &editor{T: t, root: filepath.Join(home, "札 100%#"), published: make(chan publication, 1000), shown: map[string]publication{}, ended: make(chan error, 1)}
	e.write(".git/HEAD", "")
	for name, content := range files {
		e.write(name, content)
	}
	client, server := net.Pipe()
	settings := lsp.Server{Open: openBuiltIn, Encoding: japanese.ShiftJIS}
	go func() { e.ended <- settings.Serve(t.Context(), server, server) }()
	listen := jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var p publication
		err := json.Unmarshal(*request.Params, &p)
		e.published <- p
		return nil, err
	})
	e.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(client, jsonrpc2.VSCodeObjectCodec{}), listen)
	return e
}

func start(t *testing.T, files map[string]string, settings object) *editor {
	e := connect(t, files)
	call[object](e, "initialize", object{"rootUri": e.uri("."), "initializationOptions": settings})
	return e
}

func (e *editor) write(name, content string) {
	path := filepath.Join(e.root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.root, name)), "/")}).String()
}

func (e *editor) notify(method string, params object) {
	if err := e.conn.Notify(e.Context(), method, params); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) open(uri, content string) {
	e.version++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "version": e.version, "text": content}})
}

func (e *editor) change(uri, content string) {
	e.version++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": uri, "version": e.version}, "contentChanges": []object{{"text": content}}})
}

func (e *editor) waitUntil(done func() bool) {
	e.Helper()
	for !done() {
		select {
		case p := <-e.published:
			e.shown[p.URI] = p
			e.count++
		case <-time.After(time.Minute):
			e.Fatalf("still waiting; the editor shows %+v", e.shown)
		}
	}
}

// diagnostics waits for those of the file that was changed last.
func (e *editor) diagnostics(uri string) []diagnostic {
	e.Helper()
	e.waitUntil(func() bool { return e.shown[uri].Version == e.version })
	return e.shown[uri].Diagnostics
}

func at(uri string, line, character int) object {
	position := text.Position{Line: line, Character: character}
	return object{"textDocument": object{"uri": uri}, "position": position, "range": text.Range{Start: position, End: position}}
}

func span(line, start, end int) text.Range {
	return text.Range{Start: text.Position{Line: line, Character: start}, End: text.Position{Line: line, Character: end}}
}

func call[Result any](e *editor, method string, params any) (result Result) {
	e.Helper()
	if err := e.conn.Call(e.Context(), method, params, &result); err != nil {
		e.Fatalf("%s: %v", method, err)
	}
	return result
}

// failure is the code and message with which a request is refused.
func (e *editor) failure(method string, params object) jsonrpc2.Error {
	e.Helper()
	refusal, ok := errors.AsType[*jsonrpc2.Error](e.conn.Call(e.Context(), method, params, new(json.RawMessage)))
	if !ok {
		e.Fatalf("%s was not refused", method)
	}
	return *refusal
}

func applied(content string, edits []edit) string {
	doc := text.New(content)
	for i := len(edits) - 1; i >= 0; i-- {
		content = content[:doc.Offset(edits[i].Range.Start, text.UTF16)] + edits[i].NewText + content[doc.Offset(edits[i].Range.End, text.UTF16):]
	}
	return content
}
