package repl

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/input"
)

// maxLineBytes also bounds the lines of one block together.
const maxLineBytes = 100_000

var (
	// errCancelled is Ctrl-C in the middle of a line.
	errCancelled = errors.New("cancelled")
	errLongLine  = fmt.Errorf("a line or a block at the prompt has at most %d bytes, so nothing was done", maxLineBytes)
)

// lineReader is a terminal or a pipe. At the end of the input its error is errEnd.
type lineReader interface {
	read(prompt string) (string, error)
}

type pipe struct {
	in  *bufio.Reader
	out io.Writer
}

func newPipe(in io.Reader, out io.Writer) pipe { return pipe{bufio.NewReader(in), out} }

func (p pipe) read(prompt string) (string, error) {
	fmt.Fprint(p.out, prompt)
	data, fits, err := input.ReadLine(p.in, maxLineBytes)
	line := strings.TrimRight(strings.TrimPrefix(string(data), "\ufeff"), "\r\n")
	// As a terminal would, so that the transcript reads the same.
	fmt.Fprintln(p.out, fit.Printable(fit.After(prompt, line)))
	switch {
	case !fits:
		return "", errLongLine
	case err == nil || line != "":
		return line, nil
	case errors.Is(err, io.EOF):
		return "", errEnd
	}
	return "", fmt.Errorf("cannot read the input: %w", err)
}

// hasCommand reports whether a line that is not a number comes next.
func (p pipe) hasCommand() bool {
	next, err := p.in.Peek(1)
	return err == nil && (next[0] < '0' || next[0] > '9')
}

type terminal struct {
	editor     *liner.State
	out        io.Writer
	interrupts chan os.Signal
	unguard    func()
	// history is by seat, since what a person typed can name their cards.
	history map[int][]string
	seat    int
}

// openTerminal returns nil unless both streams are the process's own terminal.
func openTerminal(in io.Reader, out io.Writer, complete func(line string) []string) *terminal {
	if in != os.Stdin || console.Raw(out) != os.Stdout || !term.IsTerminal(int(os.Stdin.Fd())) || !console.IsTerminal(out) {
		return nil
	}
	t := &terminal{out: console.Raw(out), interrupts: make(chan os.Signal, 1), history: map[int][]string{}}
	t.unguard = console.RestoreOnSignal(os.Stdin) // before the editor turns the echo off
	t.editor = liner.NewLiner()
	t.editor.SetMultiLineMode(true)
	t.editor.SetCtrlCAborts(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetCompleter(func(line string) []string { // the editor prints these itself
		return slices.DeleteFunc(complete(line), func(c string) bool { return strings.ContainsFunc(c, console.IsControl) })
	})
	signal.Notify(t.interrupts, os.Interrupt)
	return t
}

func (t *terminal) close() {
	signal.Stop(t.interrupts)
	t.editor.Close()
	t.unguard()
}

func (t *terminal) read(prompt string) (string, error) {
	line, err := t.editor.Prompt(prompt)
	t.interrupted() // one from before this line is not meant for the moves after it
	if errors.Is(err, liner.ErrPromptAborted) {
		return "", errCancelled
	} else if err != nil {
		fmt.Fprintln(t.out)
		return "", errEnd
	}
	if strings.TrimSpace(line) != "" {
		t.editor.AppendHistory(line)
		t.history[t.seat] = append(t.history[t.seat], line)
	}
	return line, nil
}

// interrupted reports whether Ctrl-C has been pressed since it was last asked.
func (t *terminal) interrupted() bool {
	if t == nil {
		return false
	}
	select {
	case <-t.interrupts:
		return true
	default:
		return false
	}
}

// handTo clears the screen and the lines scrolled off it, and changes to a seat's history.
func (t *terminal) handTo(seat int) {
	fmt.Fprint(t.out, "\x1b[H\x1b[2J\x1b[3J")
	t.seat = seat
	t.editor.ClearHistory()
	for _, line := range t.history[seat] {
		t.editor.AppendHistory(line)
	}
}

func (t *terminal) hasColour() bool {
	return t != nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
