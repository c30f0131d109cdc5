// Package rulesets embeds the games that ship with fuda, a folder each.
package rulesets

import "embed"

// Files holds every ruleset's folder.
//
//go:embed */*
var Files embed.FS
