package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// ReadAtMost reads up to a limit. Any other error than a *dsl.LimitError is the reader's.
func ReadAtMost(r io.Reader, name string, megabytes int) ([]byte, error) {
	limit := int64(megabytes) << 20
	tooLarge := &dsl.LimitError{Message: fmt.Sprintf("%s is larger than %d MB, the most that fuda reads in a file of its kind", source.Printable(name), megabytes)}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return nil, tooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

// ReadLine passes over the rest of a line that does not fit, without keeping it.
func ReadLine(reader *bufio.Reader, mostBytes int) (line []byte, fits bool, err error) {
	for fits, err = true, bufio.ErrBufferFull; err == bufio.ErrBufferFull; {
		var part []byte
		part, err = reader.ReadSlice('\n')
		part = bytes.TrimSuffix(part, []byte("\n"))
		if fits = fits && len(line)+len(part) <= mostBytes; fits {
			line = append(line, part...)
		}
	}
	return line, fits, err
}
