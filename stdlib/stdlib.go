// Package stdlib embeds fuda's standard library: the prelude, and the modules that `use` names.
package stdlib

import "embed"

// Files holds a .fuda file for each module.
//
//go:embed *.fuda
var Files embed.FS

// Languages holds the library's words, and fuda's own messages, in the folder "languages".
//
//go:embed languages/*.fuda
var Languages embed.FS
