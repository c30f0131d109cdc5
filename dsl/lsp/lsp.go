// Package lsp is the language server that `fuda lsp` runs.
package lsp

import (
	"context"
	"io"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp/internal/server"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

// Serve speaks the Language Server Protocol until the editor leaves or ctx ends. It is an error
// if the editor leaves without asking for a shutdown.
//
// If the editor's setting `ruleset` names no folder or source file, open is asked for it; that is
// how a program offers games of its own. It may be nil.
func Serve(ctx context.Context, in io.Reader, out io.Writer, open func(name string) (*dsl.Ruleset, error)) error {
	return Server{Open: open}.Serve(ctx, in, out)
}

// Server is a language server with more settings than [Serve] takes.
type Server struct {
	// Open is as for [Serve].
	Open func(name string) (*dsl.Ruleset, error)
	// Encoding is that of the tables on disk that are not Unicode, or nil.
	Encoding encoding.Encoding
}

// Serve is as the function [Serve].
func (s Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return server.Serve(ctx, in, out, workspace.Options(s))
}
