package dsl

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/format"
	"github.com/fuda/fuda/dsl/source"
)

// Format returns a source file's text in the one layout, with the same meaning and comments. A
// table of cards is returned as it is. The error is an *Error, with the file's syntax errors.
func Format(file File) (string, error) {
	if source.IsTable(file.Name) {
		return file.Text, nil
	}
	var errs diag.List
	if text, ok := format.Source(file.Name, file.Text, &errs); ok {
		return text, nil
	}
	return "", &Error{(&Ruleset{files: []File{file}}).diagnostics(&errs)}
}
