package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
)

// The sorts of output that are sources or hold them.
var (
	Bundle    = Sort{"a bundle", hasFormat("fuda-bundle")}
	Save      = Sort{"a saved game", hasFormat("fuda-save")}
	Recording = Sort{"a recording as 'record' left it", isSealed}
)

// hasFormat looks only at the outermost object, because a save holds a bundle.
func hasFormat(name string) func(io.Reader) bool {
	return func(content io.Reader) bool {
		decoder := json.NewDecoder(content)
		if open, _ := decoder.Token(); open != json.Delim('{') {
			return false
		}
		for decoder.More() {
			var value json.RawMessage
			key, err := decoder.Token()
			if err != nil || decoder.Decode(&value) != nil {
				return false
			}
			if key == "format" {
				return string(value) == `"`+name+`"`
			}
		}
		return false
	}
}

// diverges reports whether a file is a save that opens only up to some step.
func diverges(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() > source.MaxBundleMB<<20 || !Save.holds(path) {
		return false
	}
	data, _ := os.ReadFile(path) // what cannot be read is no such save
	_, err := interp.Load(data)
	_, diverged := errors.AsType[*interp.DivergedError](err)
	return diverged
}

const sealStart = "\n// 'record' replaces this file only while it is unedited: "

// Seal ends a recording with a checksum. A recording is source, so once it is edited it is the author's.
func Seal(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	return fmt.Appendf(nil, "%s%s%x\n", text, sealStart, sum[:8])
}

func isSealed(content io.Reader) bool {
	data, err := io.ReadAll(content)
	text := strings.ReplaceAll(string(data), "\r\n", "\n") // Git changes line ends by itself
	end := strings.LastIndex(text, sealStart)
	return err == nil && end >= 0 && string(Seal(text[:end])) == text
}
