// Package rulesets embeds the games that ship with fuda, a folder each.
package rulesets

import "embed"

// Files holds the sources in every ruleset's folder.
//
//go:embed */*.fuda */*/*.fuda
var Files embed.FS
