package source

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode"
)

// The limits on what is read, with sizes in units of 2^20 bytes. A release may raise them.
const (
	MaxSourceMB   = 16
	MaxBundleMB   = 64
	MaxDeckListMB = 1
	MaxRows       = 100_000
)

// TooLargeError refuses a file for its size.
type TooLargeError struct {
	Name      string
	Megabytes int
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%s is larger than %d MB, the most that fuda reads in a file of its kind", Printable(e.Name), e.Megabytes)
}

// ReadAtMost reads up to a limit. Any other error than a *TooLargeError is the reader's.
func ReadAtMost(r io.Reader, name string, megabytes int) ([]byte, error) {
	limit := int64(megabytes) << 20
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return nil, &TooLargeError{name, megabytes}
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, &TooLargeError{name, megabytes}
	}
	return data, err
}

// Printable replaces what a terminal would take for a command.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '?'
		}
		return r
	}, text)
}
