package command

import (
	"context"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp"
)

// LSP serves an editor on standard input and output.
func LSP(r *Request) error {
	open := func(name string) (*dsl.Ruleset, error) { return load.Ruleset(name, r.Encoding) }
	return lsp.Server{Open: open, Encoding: r.Encoding}.Serve(context.Background(), r.Stdin, console.Raw(r.Stdout))
}
