// Package serve plays many games at once by JSON-RPC 2.0, one message a line. docs/protocol.md
// describes the methods.
//
// Calls are answered one at a time, in order, so nothing here needs a lock.
package serve

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"time"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/dsl"
)

const (
	maxMessageMB = 16
	maxBatch     = 10_000
	maxGames     = 10_000
)

// Options change what a server allows.
type Options struct {
	// NoFiles keeps `ruleset` to the games inside the binary.
	NoFiles bool
	// Encoding is that of the tables on disk that are not Unicode, or nil.
	Encoding encoding.Encoding
	// Timeout bounds one call, and MemoryMB all open games together. 0 is the default.
	Timeout  time.Duration
	MemoryMB int
}

type server struct {
	programs programs
	games    map[int64]*openGame
	lastID   int64 // never used again, so that a stale ID cannot reach another game
	timeout  time.Duration
	deadline deadline
	memory   ledger
}

func newServer(options Options) *server {
	return &server{
		programs: programs{noFiles: options.NoFiles, encoding: options.Encoding, compiler: compiler{make(chan struct{}, 1)}},
		games:    map[int64]*openGame{},
		timeout:  cmp.Or(options.Timeout, DefaultSeconds*time.Second),
		memory:   ledger{limit: cmp.Or(options.MemoryMB, DefaultMemoryMB) << 20, users: map[*dsl.Program]int{}},
	}
}

// Run answers messages until the input ends. It fails only if a stream does.
func Run(in io.Reader, out io.Writer, options Options) error { return newServer(options).run(in, out) }

func (s *server) run(in io.Reader, out io.Writer) error {
	reader, writer := bufio.NewReader(in), bufio.NewWriter(out)
	defer s.deadline.stop()
	for {
		line, fits, readErr := input.ReadLine(reader, maxMessageMB<<20)
		if readErr != nil && readErr != io.EOF {
			return readErr
		}
		if fits {
			s.answerLine(writer, line)
		} else {
			writeLine(writer, failure(nil, refuse(codeLimit, "this message is larger than the limit of %d MB", maxMessageMB)))
		}
		if brokenLineWaits(reader) {
			continue
		}
		if err := writer.Flush(); err != nil || readErr == io.EOF {
			return err
		}
	}
}

// brokenLineWaits lets a run of broken lines be answered with few writes. No call can delay them.
func brokenLineWaits(reader *bufio.Reader) bool {
	waiting, _ := reader.Peek(reader.Buffered()) // which cannot fail
	next, _, whole := bytes.Cut(waiting, []byte("\n"))
	return whole && !json.Valid(next)
}

// writeLine leaves errors to Flush, which reports the first.
func writeLine(w *bufio.Writer, response []byte) {
	if response != nil {
		w.Write(response)
		w.WriteByte('\n')
	}
}
