// Package stdlib embeds fuda's standard library: the prelude, and the modules that `use` names.
package stdlib

import "embed"

// Files holds a .fuda file for each module.
//
//go:embed *.fuda
var Files embed.FS
