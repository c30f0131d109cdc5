package command

import (
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/serve"
)

// Serve answers JSON-RPC on standard input until it ends.
func Serve(r *Request) error {
	return serve.Run(r.Stdin, r.Stdout, serve.Options{
		NoFiles: r.NoFiles, Encoding: r.Encoding, Timeout: time.Duration(r.Timeout) * time.Second, MemoryMB: r.MemoryMB,
	})
}
