// Package lsp is the language server that `fuda lsp` runs.
package lsp

import (
	"context"
	"io"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp/internal/server"
)

// Serve speaks the Language Server Protocol until the editor leaves or ctx ends. It is an error
// if the editor leaves without asking for a shutdown.
//
// If the editor's setting `ruleset` names no folder or source file, open is asked for it; that is
// how a program offers games of its own. It may be nil.
func Serve(ctx context.Context, in io.Reader, out io.Writer, open func(name string) (*dsl.Ruleset, error)) error {
	return server.Serve(ctx, in, out, open)
}
