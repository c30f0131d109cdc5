// Package command does the work of fuda's commands, a file each.
package command

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// Request is a parsed command line, and the streams to use. A command reads the fields that it
// has flags for.
type Request struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Ruleset is the operand, which for some commands is a saved game, a new folder or a game to resume.
	Ruleset  string
	With     []string
	Variants []string
	JSON     bool
	// Language is what --language gives; see [Request.language].
	Language string
	// Force lets an output replace a file of another sort.
	Force bool
	// Encoding is that of the tables and deck lists that are not Unicode, or nil.
	Encoding encoding.Encoding

	Setup     interp.Setup
	SeedGiven bool
	Bots      []string
	Judge     bool
	Resume    bool
	// GameFlag is one of the flags given that describe a new game, or "".
	GameFlag string

	Simulation
	Serving
	// Game is the number of a batch's game to open at the prompt, or 0.
	Game int

	// Paths are the operands of a command that takes several.
	Paths          []string
	CheckOnly, Fix bool
	NoFiles        bool // serve reads no ruleset from disk
	Timeout        int  // of a call to serve, in seconds
	MemoryMB       int  // for all of serve's games

	Rulebook, AsCSV bool
	Paper, Style    string

	List    string // the deck command's second operand
	From    string
	Against string
	Output  string
	Dump    bool
	Filter  string
	Cover   bool
	Verbose bool
	Games   int
	Jobs    int
	Limit   int

	// deckSources declare the decks that --deck gave as files, which are at deckPaths, and the stats that --set gave.
	deckSources []dsl.File
	deckPaths   []string
	// trained has the bots that --bots gave as files.
	trained map[string]*interp.Bot
}

func (r *Request) load() (*dsl.Ruleset, error) {
	ruleset, err := load.Ruleset(r.Ruleset, r.Encoding, r.With...)
	if err == nil && len(r.deckSources) > 0 {
		ruleset = ruleset.With(r.deckSources...)
	}
	return ruleset, err
}

func (r *Request) program() (*dsl.Program, error) {
	edits := r.takeCardEdits()
	ruleset, err := r.load()
	if err != nil {
		return nil, err
	}
	program, err := ruleset.Compile(r.Variants...)
	if err == nil {
		err = checkEdits(program, edits)
	} else if edits != nil {
		err = cmp.Or(r.misnamed(edits), err)
	}
	if err != nil {
		return nil, err
	}
	return r.withDeckLists(program)
}

// runBatch times a batch of games. Ctrl-C ends it early, which is no error.
func runBatch[T any](play func(context.Context) (T, error)) (result T, seconds float64, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the games in progress
	start := time.Now()
	if result, err = play(ctx); errors.Is(err, context.Canceled) {
		err = nil
	}
	return result, time.Since(start).Seconds(), err
}
