package lint

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// badIgnore has no Run: it is about the findings of the others.
var badIgnore = Check{
	Code: "bad-ignore",
	Doc: `A lint:ignore comment that names no check, gives no reason, or silences nothing.

It cannot be silenced itself.`,
}

const ignoreMarker = "lint:ignore"

// ignore is a comment that silences the first finding of one check on some lines.
type ignore struct {
	pos, end    diag.Pos
	first, last int
	used        bool
}

type ignoreKey struct{ file, code string }

type ignores map[ignoreKey][]*ignore

func readIgnores(source *Source, found *diag.List) ignores {
	all := ignores{}
	for _, f := range source.files {
		if !strings.Contains(f.Written, ignoreMarker) {
			continue
		}
		written := &file{File: File{Tree: f.Tree, Text: f.Written, IsTable: f.IsTable}}
		for comment, ig := range written.ignores() {
			words := strings.Fields(comment)
			if problem := ignoreProblem(words); problem != "" {
				found.Add(ig.warning(problem))
				continue
			}
			key := ignoreKey{f.Tree.Name, words[0]}
			all[key] = append(all[key], ig)
		}
	}
	return all
}

func (ig *ignore) warning(message string) diag.Diagnostic {
	return diag.Diagnostic{Pos: ig.pos, End: ig.end, Warning: true, Code: badIgnore.Code, Message: message}
}

func ignoreProblem(words []string) string {
	var codes []string
	for _, check := range Checks {
		if check.Run != nil {
			codes = append(codes, check.Code)
		}
	}
	switch {
	case len(words) == 0:
		return "name one check and say why it is wrong here: // lint:ignore CODE reason"
	case !slices.Contains(codes, words[0]):
		if hint := bc.Hint(words[0], codes); hint != "" {
			return fmt.Sprintf("there is no check '%s'%s", words[0], hint)
		}
		return fmt.Sprintf("there is no check '%s' to silence; the choices are %s", words[0], strings.Join(codes, ", "))
	case len(words) == 1:
		return fmt.Sprintf("say why '%s' is silenced here, after its code", words[0])
	}
	return ""
}

var (
	ignoreComment = regexp.MustCompile(`^//\s*` + ignoreMarker + `\b(.*)`)
	ignoreInCell  = regexp.MustCompile(`//\s*` + ignoreMarker + `\b([^"\t]*)`)
	lineEnd       = regexp.MustCompile("\r\n|\r|\n")
)

// ignores gives what follows each marker, and the lines that it covers.
func (f *file) ignores() iter.Seq2[string, *ignore] {
	return func(yield func(string, *ignore) bool) {
		if f.IsTable {
			for i, line := range lineEnd.Split(f.Text, -1) {
				for _, at := range ignoreInCell.FindAllStringSubmatchIndex(line, -1) {
					pos := diag.Pos{Filename: f.Tree.Name, Line: i + 1, Column: utf8.RuneCountInString(line[:at[0]]) + 1}
					if !yield(line[at[2]:at[3]], &ignore{pos: pos, first: i + 1, last: i + 1}) {
						return
					}
				}
			}
			return
		}
		lexemes := syntax.Lexemes(f.Text)
		for i, l := range lexemes {
			if l.Class != syntax.Comment {
				continue
			}
			if match := ignoreComment.FindStringSubmatch(l.Text); match != nil {
				ig := &ignore{pos: f.place(l.Line, l.Offset), end: f.after(l)}
				if ig.first, ig.last = covered(lexemes, i); !yield(match[1], ig) {
					return
				}
			}
		}
	}
}

// covered is the line of code that a comment ends or stands above, to the end of what starts there.
func covered(lexemes []syntax.Lexeme, comment int) (first, last int) {
	start := comment
	for start > 0 && lexemes[start-1].Line == lexemes[comment].Line {
		start--
	}
	for start < len(lexemes) && lexemes[start].Class == syntax.Comment {
		start++
	}
	if start == len(lexemes) {
		return math.MaxInt32, 0
	}
	first = lexemes[start].Line
	for last = first; start < len(lexemes) && lexemes[start].Line == first && lexemes[start].Class != syntax.Comment; {
		start += max(len(statement(lexemes[start:])), 1)
		last = lexemes[start-1].Line
	}
	return first, last
}

// apply gives each comment one of a check's findings, and returns their places.
func (all ignores) apply(warnings []*diag.Diagnostic, real func(diag.Pos) diag.Pos) map[diag.Pos]bool {
	silenced := map[diag.Pos]bool{}
	warnings = slices.DeleteFunc(warnings, func(d *diag.Diagnostic) bool { return all[ignoreKey{d.Pos.Filename, d.Code}] == nil })
	slices.SortStableFunc(warnings, func(a, b *diag.Diagnostic) int {
		return cmp.Or(real(a.Pos).Line-real(b.Pos).Line, a.Pos.Column-b.Pos.Column)
	})
	for _, warning := range warnings {
		// The nearest comment goes first, so that an outer one is left for an outer finding.
		comments, line := all[ignoreKey{warning.Pos.Filename, warning.Code}], real(warning.Pos).Line
		above, _ := slices.BinarySearchFunc(comments, line+1, func(ig *ignore, line int) int { return ig.first - line })
		for _, ig := range slices.Backward(comments[max(above-syntax.MaxNesting, 0):above]) {
			if !silenced[warning.Pos] && !ig.used && line <= ig.last {
				ig.used, silenced[warning.Pos] = true, true
			}
		}
	}
	return silenced
}

func (all ignores) reportIdle(found *diag.List) {
	for key, comments := range all {
		for _, ig := range comments {
			if !ig.used {
				found.Add(ig.warning(fmt.Sprintf("there is no '%s' warning here to silence; remove this comment", key.code)))
			}
		}
	}
}
