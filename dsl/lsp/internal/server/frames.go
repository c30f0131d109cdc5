package server

import (
	"bufio"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
)

const maxMessageMB = 64

var errLongMessage = fmt.Errorf("a message to the language server has at most %d MB", maxMessageMB)

// frames is both the stream and its codec, so that it can end the input inside a message that is too long.
type frames struct {
	jsonrpc2.VSCodeObjectCodec
	io.Writer
	in      io.LimitedReader
	tooLong atomic.Bool
}

func (f *frames) Read(buffer []byte) (int, error) {
	f.tooLong.Store(f.in.N == 0)
	return f.in.Read(buffer)
}

func (f *frames) ReadObject(stream *bufio.Reader, message any) error {
	f.in.N = maxMessageMB << 20
	return f.VSCodeObjectCodec.ReadObject(stream, message)
}

func (*frames) Close() error { return nil }
