// Package examples embeds the small games that show the language, a folder each.
package examples

import "embed"

// Files holds every game's folder. The programs beside them are left out.
//
//go:embed */*.fuda */*.md */*.csv */*/*.fuda
var Files embed.FS
