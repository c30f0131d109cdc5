// Package rulesets embeds the games that ship with fuda, a folder each.
package rulesets

import "embed"

// Files holds the sources and the README in every ruleset's folder.
//
//go:embed */*.fuda */*/*.fuda */README.md
var Files embed.FS
