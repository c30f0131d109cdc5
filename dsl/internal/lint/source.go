package lint

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// Source is a game's files as they are written, in all variants.
type Source struct {
	files map[string]*file
	written
}

// File is one of a game's own files.
type File struct {
	Tree *syntax.File
	Text string
	// IsTable says that Text is not fuda, so that no range or fix can be worked out in it.
	IsTable bool
}

type file struct {
	File
	// A large file's lexemes would take ten times its size, so only one declaration's are kept.
	starts  []diag.Pos // of the file and its declarations
	current int        // which of those the lexemes are from
	lexemes []syntax.Lexeme
}

// NewSource reads the syntax trees once, for all checks.
func NewSource(files []File, library []*syntax.File) *Source {
	s := &Source{files: map[string]*file{}}
	for _, f := range files {
		f.Text = strings.TrimPrefix(f.Text, "\ufeff")
		starts := []diag.Pos{{Line: 1}}
		for _, decl := range f.Tree.Decls {
			starts = append(starts, decl.Pos)
		}
		for _, variant := range f.Tree.Variants {
			for _, decl := range variant.Decls {
				starts = append(starts, decl.Pos)
			}
		}
		slices.SortFunc(starts, func(a, b diag.Pos) int { return a.Offset - b.Offset })
		s.files[f.Tree.Name] = &file{File: f, starts: starts}
	}
	s.written.read(files, library)
	return s
}

// from returns a file and its lexemes from a place to the next declaration, or none if no lexeme starts there.
func (s *Source) from(pos diag.Pos) (*file, []syntax.Lexeme) {
	f := s.files[pos.Filename]
	if f == nil || f.IsTable {
		return nil, nil
	}
	i, ok := slices.BinarySearchFunc(f.around(pos.Offset), pos.Offset, func(l syntax.Lexeme, offset int) int { return l.Offset - offset })
	if !ok {
		return nil, nil
	}
	return f, f.lexemes[i:]
}

// around reads the declaration that an offset is in, and all up to the next.
func (f *file) around(offset int) []syntax.Lexeme {
	next := sort.Search(len(f.starts), func(i int) bool { return f.starts[i].Offset > offset })
	if f.lexemes != nil && f.current == next-1 {
		return f.lexemes
	}
	start, end := f.starts[next-1], len(f.Text)
	if next < len(f.starts) {
		end = f.starts[next].Offset
	}
	f.current, f.lexemes = next-1, syntax.Lexemes(f.Text[start.Offset:end])
	for i := range f.lexemes {
		f.lexemes[i].Offset += start.Offset
		f.lexemes[i].Line += start.Line - 1
	}
	return f.lexemes
}

// place is the position of an offset on a line.
func (f *file) place(line, offset int) diag.Pos {
	start := strings.LastIndexAny(f.Text[:offset], "\r\n") + 1
	return diag.Pos{Filename: f.Tree.Name, Offset: offset, Line: line, Column: utf8.RuneCountInString(f.Text[start:offset]) + 1}
}

func (f *file) after(l syntax.Lexeme) diag.Pos { return f.place(l.Line, l.Offset+len(l.Text)) }

var nesting = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

// withEnd ends a finding after the word at its End, or else at its Pos, and after the brackets that are then open.
func (s *Source) withEnd(d diag.Diagnostic) diag.Diagnostic {
	f, lexemes := s.from(d.Pos)
	last, depth := d.End.Offset, 0
	d.End = diag.Pos{}
	for _, l := range lexemes {
		if depth += nesting[l.Value]; l.Offset >= last && depth <= 0 {
			d.End = f.after(l)
			break
		}
	}
	return d
}

// statement cuts lexemes at the end of the statement, member or declaration that they start with.
func statement(lexemes []syntax.Lexeme) []syntax.Lexeme {
	depth, size := 0, 0
	for i, l := range lexemes {
		if l.Class == syntax.Comment {
			continue
		}
		if i > 0 && depth == 0 && (l.Starts || l.Value == ";") || depth+nesting[l.Value] < 0 {
			break
		}
		depth, size = depth+nesting[l.Value], i+1
	}
	return lexemes[:size]
}

// deletion removes the statement at a place, and its line if it has that to itself.
func (s *Source) deletion(title string, pos diag.Pos) *diag.Fix {
	f, lexemes := s.from(pos)
	if f == nil {
		return nil
	}
	lexemes = statement(lexemes)
	end := f.after(lexemes[len(lexemes)-1])
	start := strings.LastIndexAny(f.Text[:pos.Offset], "\r\n") + 1
	if rest := strings.TrimLeft(f.Text[end.Offset:], " \t\r"); strings.TrimSpace(f.Text[start:pos.Offset]) == "" && strings.HasPrefix(rest, "\n") {
		pos, end = f.place(pos.Line, start), f.place(end.Line+1, len(f.Text)-len(rest)+1)
	}
	return &diag.Fix{Title: title, Edits: []diag.Edit{{Pos: pos, End: end}}}
}

// surrounding puts text before and after the word at a place, if that is the word expected.
func (s *Source) surrounding(title string, pos diag.Pos, before, word, after string) *diag.Fix {
	f, lexemes := s.from(pos)
	if f == nil || lexemes[0].Value != word {
		return nil
	}
	return &diag.Fix{Title: title, Edits: []diag.Edit{{Pos: pos, End: f.after(lexemes[0]), NewText: before + lexemes[0].Text + after}}}
}
