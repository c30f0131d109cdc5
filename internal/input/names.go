// Package input holds what the readers of users' files agree on: names, encodings and sizes.
package input

import (
	"path"
	"strings"
)

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

// IsFuda reports whether a file is named like source text.
func IsFuda(name string) bool { return hasExtension(name, ".fuda") }

// IsTable reports whether a file is named like a table of cards: .csv, .tsv or a workbook's sheet.
func IsTable(name string) bool {
	return hasExtension(name, ".csv") || hasExtension(name, ".tsv") || IsSheet(name)
}

// IsWorkbook reports whether a file is named like a workbook, which only the commands read.
func IsWorkbook(name string) bool { return hasExtension(name, ".xlsx") }

// IsSource reports whether a file is named like one that an author writes a game in.
func IsSource(name string) bool { return IsFuda(name) || IsTable(name) || IsWorkbook(name) }
