package command

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
)

// filesOnDisk are the user's own .fuda files: not a built-in ruleset's, a bundle's or the library's.
func (r *Request) filesOnDisk() (files []dsl.File) {
	paths := r.With
	if !slices.Contains(load.BuiltIn(), r.Ruleset) {
		paths = append([]string{r.Ruleset}, paths...)
	}
	for _, path := range paths {
		own, _ := load.Sources(path) // what is no source has nothing to fix
		files = append(files, own...)
	}
	return files
}

// applyFixes changes all the files or none, and returns the warnings that are left.
func (r *Request) applyFixes(ruleset *dsl.Ruleset, diagnostics []dsl.Diagnostic) ([]dsl.Diagnostic, error) {
	onDisk, before := r.filesOnDisk(), ruleset.Files()
	own := slices.DeleteFunc(slices.Clone(before), func(f dsl.File) bool {
		return !slices.ContainsFunc(onDisk, func(g dsl.File) bool { return filepath.Clean(f.Name) == filepath.Clean(g.Name) && f.Text == g.Text })
	})
	texts, n := fixedFiles(own, diagnostics)
	if n == 0 {
		return diagnostics, nil
	}
	var edits []store.Edit
	after := slices.Clone(before)
	for i, file := range after {
		if text, ok := texts[file.Name]; ok {
			after[i].Text = text
			edits = append(edits, store.Edit{Path: file.Name, Old: file.Text, New: text})
		}
	}
	mended, err := r.withFiles(after)
	if err != nil {
		return nil, err
	}
	left, err := mended.Lint(r.Variants...)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(left, func(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError }); i >= 0 {
		fmt.Fprintf(r.Stderr, "nothing was fixed, because the game would no longer compile: %s\n", left[i].Message)
		return diagnostics, nil
	}
	if err := store.Rewrite(edits...); err != nil {
		return nil, err
	}
	fmt.Fprintf(r.Stderr, "fixed %s in %s\n", counted(n, "warning"), counted(len(texts), "file"))
	return left, nil
}

// withFiles is the ruleset with new texts. A bundle keeps its own library and variants.
func (r *Request) withFiles(files []dsl.File) (*dsl.Ruleset, error) {
	base, err := load.Ruleset(r.Ruleset, r.Encoding)
	if err != nil {
		return nil, err
	}
	if own := base.Files(); len(own) <= len(files) && slices.Equal(own, files[:len(own)]) {
		return base.With(files[len(own):]...), nil
	}
	return dsl.Parse(files...), nil
}

// fixedFiles returns the new text of each of the files that has fixes, and how many those are.
// A fix that overlaps an earlier one waits for the next run.
func fixedFiles(files []dsl.File, diagnostics []dsl.Diagnostic) (texts map[string]string, n int) {
	texts = map[string]string{}
	for _, file := range files {
		var edits []dsl.Edit
		for _, d := range diagnostics {
			if d.Fix != nil && d.File == file.Name && (len(edits) == 0 || follows(d.Fix.Edits[0], edits[len(edits)-1])) {
				edits, n = append(edits, d.Fix.Edits...), n+1
			}
		}
		if len(edits) > 0 {
			texts[file.Name] = edited(file.Text, edits)
		}
	}
	return texts, n
}

func follows(e, earlier dsl.Edit) bool {
	return cmp.Or(e.Line-earlier.EndLine, e.Col-earlier.EndCol) >= 0
}

var lineEnd = regexp.MustCompile("\r\n|\r|\n")

// edited applies edits that are in order, and keeps the byte-order mark and the line endings.
func edited(text string, edits []dsl.Edit) string {
	starts := []int{len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
	for _, end := range lineEnd.FindAllStringIndex(text, -1) {
		starts = append(starts, end[1])
	}
	offset := func(line, col int) int {
		at := starts[line-1]
		for range col - 1 {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
		return at
	}
	var result strings.Builder
	done := 0
	for _, e := range edits {
		result.WriteString(text[done:offset(e.Line, e.Col)] + e.NewText)
		done = offset(e.EndLine, e.EndCol)
	}
	return result.String() + text[done:]
}
