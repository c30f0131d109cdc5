// Package console keeps a stranger's text from controlling a terminal. Every command prints through it.
package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

type safeWriter struct {
	out     io.Writer
	name    string
	partial []byte // a character that the last write cut short
	failure error
}

// Safe returns a writer that spells out every control character but line feed and tab, as \u001b.
// That is JSON's escape too, so JSON keeps its meaning. A byte that is not UTF-8 becomes U+FFFD.
// Its errors call the stream by the name given.
func Safe(out io.Writer, name string) io.Writer { return &safeWriter{out: out, name: name} }

func (w *safeWriter) Write(data []byte) (int, error) {
	rest := data
	if len(w.partial) > 0 {
		rest = slices.Concat(w.partial, data)
	}
	plain := 0
	for plain < len(rest) && (rest[plain] >= ' ' && rest[plain] <= '~' || rest[plain] == '\n') {
		plain++
	}
	safe, rest := rest[:plain:plain], rest[plain:]
	for utf8.FullRune(rest) {
		r, size := utf8.DecodeRune(rest)
		if rest = rest[size:]; IsControl(r) && r != '\n' && r != '\t' {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	w.partial = slices.Clone(rest)
	if _, err := w.out.Write(safe); err != nil {
		cause := cmp.Or(errors.Unwrap(err), err) // without the system call
		w.failure = cmp.Or(w.failure, fmt.Errorf("cannot write to %s: %w", w.name, cause))
		return 0, w.failure
	}
	return len(data), nil
}

// Failure is the first error of a writer from Safe, or nil. So a command need not check each line that it prints.
func Failure(w io.Writer) error {
	if safe, ok := w.(*safeWriter); ok {
		return safe.failure
	}
	return nil
}

// IsControl reports whether a terminal may obey a character, or reorder a line for it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Raw undoes Safe, for fuda's own escapes and for a protocol that counts bytes.
func Raw(w io.Writer) io.Writer {
	if safe, ok := w.(*safeWriter); ok {
		return safe.out
	}
	return w
}

// IsTerminal reports whether what is written ends on a terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := Raw(w).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
