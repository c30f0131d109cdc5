// Package server speaks the Language Server Protocol. Messages are handled one at a time, in the
// order of arrival; only diagnostics are worked out beside them.
package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

// The error codes that the protocol adds to JSON-RPC's.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

type server struct {
	conn      *connection
	workspace *workspace.Workspace
	changed   chan struct{} // holds one signal, however many changes there were
	shutDown  atomic.Bool

	// These are set once, before the first change.
	initialized bool
	editor      documentCapabilities
	searchKinds kinds
	watches     bool // the editor can be asked to watch files
	encoding    text.Encoding
}

const forEditors = "an editor starts this server and speaks the Language Server Protocol to it"

// Serve is lsp.Serve.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options workspace.Options) error {
	s := &server{conn: newConnection(in, out), workspace: workspace.New(options), changed: make(chan struct{}, 1)}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() { end(s.listen(ctx)) }()
	err := s.publishChanges(ctx)
	left := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case left && s.shutDown.Load():
		return nil
	case left:
		return errors.New("the editor left without a shutdown; " + forEditors)
	}
	return err
}

// listen answers messages until the editor leaves, which is io.EOF.
func (s *server) listen(ctx context.Context) error {
	for {
		content, err := s.conn.read()
		if err != nil || ctx.Err() != nil {
			return err
		}
		m, refusal := parse(content)
		switch {
		case refusal != nil:
			err = s.conn.reply(m.ID, nil, refusal)
		case m.Method == "exit":
			return io.EOF
		case m.Method != "": // the answer to watchFiles is of no use
			err = s.answer(m)
		}
		if err != nil {
			return err
		}
	}
}

func (s *server) answer(m message) error {
	result, err := s.handle(m)
	refusal, coded := errors.AsType[*jsonrpc2.Error](err)
	if err != nil && !coded {
		refusal = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	switch {
	case m.ID != nil:
		return s.conn.reply(m.ID, result, refusal)
	case refusal != nil:
		return s.conn.notify("window/logMessage", logMessage{severityError, m.Method + ": " + refusal.Message})
	}
	return nil
}

type handler func(*server, json.RawMessage) (any, error)

func taking[Params, Result any](do func(*server, Params) (Result, error)) handler {
	return func(s *server, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return do(s, params)
	}
}

// changing is for a notification after which the diagnostics may differ.
func changing[Params any](do func(*server, Params)) handler {
	return taking(func(s *server, params Params) (*struct{}, error) {
		do(s, params)
		select {
		case s.changed <- struct{}{}:
		default:
		}
		return nil, nil
	})
}

func onDisk(*server, struct{}) {}

var handlers = map[string]handler{
	"initialize":                          taking((*server).initialize),
	"workspace/didChangeConfiguration":    changing((*server).configure),
	"workspace/didChangeWorkspaceFolders": changing((*server).changeFolders),
	"workspace/didChangeWatchedFiles":     changing(onDisk),
	"textDocument/didSave":                changing(onDisk),
	"textDocument/didOpen":                changing((*server).open),
	"textDocument/didChange":              changing((*server).edit),
	"textDocument/didClose":               changing((*server).close),
	"textDocument/completion":             asking(question.completion),
	"textDocument/hover":                  asking(question.hover),
	"textDocument/definition":             asking(question.definition),
	"textDocument/references":             asking(question.references),
	"textDocument/prepareRename":          asking(question.prepareRename),
	"textDocument/rename":                 asking(question.rename),
	"textDocument/documentSymbol":         asking(question.symbols),
	"textDocument/formatting":             asking(question.formatting),
	"textDocument/codeAction":             asking(question.codeActions),
	"workspace/symbol":                    taking((*server).findSymbols),
}

func (s *server) handle(request message) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			result, err = nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: internalError(fault).Error()}
		}
	}()
	do, params := handlers[request.Method], null
	if request.Params != nil {
		params = request.Params
	}
	switch method := request.Method; {
	case s.shutDown.Load(), s.initialized && method == "initialize":
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "it is too late for " + method}
	case !s.initialized && method != "initialize":
		err = &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request is initialize"}
	case method == "initialized":
		return nil, s.watchFiles()
	case method == "shutdown":
		s.shutDown.Store(true)
	case do == nil:
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + method}
	default:
		return do(s, params)
	}
	if request.ID == nil {
		return nil, nil // the protocol has these dropped
	}
	return nil, err
}

func internalError(fault any) error {
	return fmt.Errorf("this is a fault in fuda, not in the game: %v", fault)
}

func (s *server) initialize(params initializeParams) (initializeResult, error) {
	announced := params.Capabilities.value
	s.initialized, s.editor, s.encoding = true, announced.TextDocument.value, text.UTF16
	s.searchKinds = announced.Workspace.value.Symbol.value.SymbolKind.value
	s.watches = announced.Workspace.value.DidChangeWatchedFiles.value.DynamicRegistration
	for _, encoding := range slices.Backward(announced.General.value.PositionEncodings) {
		if encoding == text.UTF8 || encoding == text.UTF16 || encoding == text.UTF32 {
			s.encoding = encoding
		}
	}
	folders := paths(params.WorkspaceFolders)
	if root := cmp.Or(workspace.Path(params.RootURI), params.RootPath); folders == nil && root != "" {
		folders = []string{root}
	}
	s.workspace.ChangeFolders(folders, nil)
	s.workspace.Configure(params.InitializationOptions.value)
	offered := capabilities{
		PositionEncoding: s.encoding,
		Sync:             syncOptions{OpenClose: true, Change: syncWholeText, Save: true},
		Completion:       completionOptions{TriggerCharacters: []string{".", `"`, "#"}},
		Workspace:        json.RawMessage(`{"workspaceFolders": {"supported": true, "changeNotifications": true}}`),
		CodeAction:       s.editor.takesFixes(),

		Hover: true, Definition: true, References: true, Rename: true,
		DocumentSymbol: true, WorkspaceSymbol: true, Formatting: true,
	}
	if s.editor.Rename.value.PrepareSupport {
		offered.Rename = renameOptions{Prepare: true}
	}
	return initializeResult{offered, serverInfo{"fuda"}}, nil
}

func paths(folders []folder) (paths []string) {
	for _, folder := range folders {
		paths = append(paths, workspace.Path(folder.URI))
	}
	return paths
}

func (s *server) changeFolders(params foldersParams) {
	s.workspace.ChangeFolders(paths(params.Event.Added), paths(params.Event.Removed))
}

const watchSources = `{"registrations": [{"id": "sources", "method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.{fuda,csv,tsv}"}]}}]}`

func (s *server) watchFiles() error {
	if !s.watches {
		return nil
	}
	return s.conn.write(message{ID: []byte("1"), Method: "client/registerCapability", Params: []byte(watchSources)})
}

func (s *server) configure(params configurationParams) {
	if settings := params.Settings.value.Fuda; settings != nil {
		s.workspace.Configure(settings.value)
	}
}

func (s *server) open(params documentParams) { s.workspace.Set(params.TextDocument) }

func (s *server) edit(params documentParams) {
	for _, change := range params.ContentChanges {
		params.TextDocument.Text = change.Text
		s.workspace.Set(params.TextDocument)
	}
}

func (s *server) close(params documentParams) { s.workspace.Close(params.TextDocument.URI) }
