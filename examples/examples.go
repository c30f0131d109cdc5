// Package examples embeds the small games that show the language, a folder each.
package examples

import "embed"

// Files holds every example's folder.
//
//go:embed */*
var Files embed.FS
