// Package server speaks the Language Server Protocol. Messages are handled one at a time, in the
// order of arrival; only diagnostics are worked out beside them.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

// The error codes that the protocol adds to JSON-RPC's.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

type server struct {
	workspace *workspace.Workspace
	changed   chan struct{} // holds one signal, however many changes there were
	shutDown  atomic.Bool

	// These are set once, before the first change.
	initialized bool
	editor      initializeParams
	encoding    text.Encoding
}

// Serve is lsp.Serve.
func Serve(ctx context.Context, in io.Reader, out io.Writer, open func(name string) (*dsl.Ruleset, error)) error {
	s := &server{workspace: workspace.New(open), changed: make(chan struct{}, 1), encoding: text.UTF16}
	messages := &frames{Writer: out, in: io.LimitedReader{R: in}}
	stream := jsonrpc2.NewBufferedStream(messages, messages)
	conn := jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	s.publishChanges(ctx, conn)
	if messages.tooLong.Load() {
		return errLongMessage
	} else if s.shutDown.Load() || ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.New("the editor left without a shutdown; an editor starts this server and speaks the Language Server Protocol to it")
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
	"initialize":                       taking((*server).initialize),
	"workspace/didChangeConfiguration": changing((*server).configure),
	"workspace/didChangeWatchedFiles":  changing(onDisk),
	"textDocument/didSave":             changing(onDisk),
	"textDocument/didOpen":             changing((*server).open),
	"textDocument/didChange":           changing((*server).edit),
	"textDocument/didClose":            changing((*server).close),
	"textDocument/completion":          asking(question.completion),
	"textDocument/hover":               asking(question.hover),
	"textDocument/definition":          asking(question.definition),
	"textDocument/references":          asking(question.references),
	"textDocument/prepareRename":       asking(question.prepareRename),
	"textDocument/rename":              asking(question.rename),
	"textDocument/documentSymbol":      asking(question.symbols),
	"textDocument/formatting":          asking(question.formatting),
	"textDocument/codeAction":          asking(question.codeActions),
	"workspace/symbol":                 taking((*server).findSymbols),
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			result, err = nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: internalError(fault).Error()}
		}
	}()
	do, params := handlers[request.Method], json.RawMessage("null")
	if request.Params != nil {
		params = *request.Params
	}
	switch method := request.Method; {
	case method == "exit":
		return nil, conn.Close()
	case s.shutDown.Load(), s.initialized && method == "initialize":
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "it is too late for " + method}
	case !s.initialized && method != "initialize":
		err = &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request is initialize"}
	case method == "initialized":
		return nil, s.watchFiles(ctx, conn)
	case method == "shutdown":
		s.shutDown.Store(true)
	case do == nil:
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + method}
	default:
		result, err = do(s, params)
		if _, coded := errors.AsType[*jsonrpc2.Error](err); err != nil && !coded {
			err = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
		}
		return result, err
	}
	if request.Notif {
		return nil, nil // the protocol has these dropped
	}
	return nil, err
}

func internalError(fault any) error {
	return fmt.Errorf("this is a fault in fuda, not in the game: %v", fault)
}

func (s *server) initialize(params initializeParams) (initializeResult, error) {
	s.initialized, s.editor = true, params
	for _, encoding := range slices.Backward(params.Capabilities.General.PositionEncodings) {
		if encoding == text.UTF8 || encoding == text.UTF16 || encoding == text.UTF32 {
			s.encoding = encoding
		}
	}
	s.workspace.Configure(workspace.Path(params.RootURI), params.InitializationOptions.value)
	return initializeResult{ServerInfo: serverInfo{"fuda"}, Capabilities: capabilities{
		PositionEncoding: s.encoding,
		Sync:             syncOptions{OpenClose: true, Change: syncWholeText, Save: true},
		Completion:       completionOptions{TriggerCharacters: []string{".", `"`, "#"}},
		Rename:           renameOptions{Prepare: true},
		Hover:            true, Definition: true, References: true, DocumentSymbol: true, WorkspaceSymbol: true, Formatting: true, CodeAction: true,
	}}, nil
}

const watchSources = `{"registrations": [{"id": "sources", "method": "workspace/didChangeWatchedFiles",
	"registerOptions": {"watchers": [{"globPattern": "**/*.{fuda,csv,tsv}"}]}}]}`

// watchFiles does not wait for the answer, which could not be read until this returns.
func (s *server) watchFiles(ctx context.Context, conn *jsonrpc2.Conn) (err error) {
	if s.editor.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		_, err = conn.DispatchCall(ctx, "client/registerCapability", json.RawMessage(watchSources))
	}
	return err
}

func (s *server) configure(params configurationParams) {
	if settings := params.Settings.value.Fuda; settings != nil {
		s.workspace.Configure(workspace.Path(s.editor.RootURI), settings.value)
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
