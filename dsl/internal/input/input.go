// Package input holds the rules for a ruleset's folder, which the language server follows too.
package input

import "errors"

// The limits on a ruleset's files together.
const (
	MaxRulesetMB = 32
	MaxFiles     = 10_000
)

// ErrNotAFile refuses what could keep a reader waiting for ever.
var ErrNotAFile = errors.New("it is a pipe or a device, not an ordinary file")
