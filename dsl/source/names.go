// Package source is for programs that fetch a game's files themselves, as from an upload or a
// workbook. It holds what they must agree on with the compiler: file names, encodings, sizes, and
// the text form of a sheet. A program that uses dsl.ReadDir needs none of it.
package source

import (
	"path"
	"strings"
)

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

// IsFuda reports whether a file is named like source text.
func IsFuda(name string) bool { return hasExtension(name, ".fuda") }

// IsTable reports whether a file is named like a table of cards: .csv, .tsv or a workbook's sheet.
func IsTable(name string) bool {
	_, _, isSheet := CutSheet(name)
	return isSheet || hasExtension(name, ".csv") || hasExtension(name, ".tsv")
}
