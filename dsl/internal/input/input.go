// Package input holds the rules for a ruleset's folder, which the language server follows too.
package input

import (
	"errors"
	"fmt"

	"github.com/fuda/fuda/dsl/source"
)

// The limits on a ruleset's files together.
const (
	MaxRulesetMB = 32
	MaxFiles     = 10_000
)

// TooLarge is why a file past source.MaxSourceMB is refused.
var TooLarge = fmt.Sprintf("this file is larger than %d MB, the most that fuda reads; split it into smaller files", source.MaxSourceMB)

// ErrNotAFile refuses what could keep a reader waiting for ever.
var ErrNotAFile = errors.New("it is a pipe or a device, not an ordinary file")

// ErrLink refuses what could lead out of a ruleset's folder.
var ErrLink = errors.New("it is a symbolic link, and a ruleset reads nothing outside its folder; put a copy in its place")
