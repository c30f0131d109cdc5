// Package input holds what several commands must know of their input before they read it.
package input

import (
	"path"
	"strings"

	"github.com/fuda/fuda/dsl/source"
)

// IsWorkbook reports whether a file is named like a workbook.
func IsWorkbook(name string) bool { return strings.EqualFold(path.Ext(name), ".xlsx") }

// IsSource reports whether a file is named like one that an author writes a game in.
func IsSource(name string) bool {
	return source.IsFuda(name) || source.IsTable(name) || IsWorkbook(name)
}
