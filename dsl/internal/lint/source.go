package lint

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Source is a game's files as they are written, in all variants.
type Source struct {
	// Messages lists those of fuda itself, and the phrases of card text, which each language needs.
	Messages func() []bc.Term
	// Real gives the place in a file as it is Written.
	Real func(diag.Pos) diag.Pos

	files    map[string]*file
	title    diag.Pos // the game's, or else its first declaration
	variants []*syntax.VariantHeader
}

// File is one of a game's own files.
type File struct {
	Tree *syntax.File
	// Text is what the offsets of the tree are in. Left empty, it is as Written.
	Text, Written string
	// IsTable says that Text is not fuda, so that no range or fix can be worked out in it.
	IsTable bool
}

type file struct {
	File
	// A large file's lexemes would take ten times its size, so only one declaration's are kept.
	starts  []diag.Pos     // of the file and its declarations
	decls   []*syntax.Decl // in order
	current int            // which of those the lexemes are from
	lexemes []syntax.Lexeme

	hasScenarios bool
}

// NewSource lists each file's declarations once, for all checks.
func NewSource(files []File) *Source {
	s := &Source{files: map[string]*file{}, Real: func(at diag.Pos) diag.Pos { return at }}
	for _, f := range files {
		f.Written = strings.TrimPrefix(f.Written, "\ufeff")
		f.Text = cmp.Or(f.Text, f.Written)
		decls := slices.Clone(f.Tree.Decls)
		for _, variant := range f.Tree.Variants {
			decls, s.variants = append(decls, variant.Decls...), append(s.variants, variant.Header)
		}
		starts := []diag.Pos{{Line: 1}}
		slices.SortFunc(decls, func(a, b *syntax.Decl) int { return a.Pos.Offset - b.Pos.Offset })
		for _, decl := range decls {
			starts = append(starts, decl.Pos)
			if s.title.Line == 0 || decl.Game != nil {
				s.title = decl.Pos
			}
		}
		hasScenarios := slices.ContainsFunc(decls, func(d *syntax.Decl) bool { return d.Scenario != nil || d.Position != nil })
		s.files[f.Tree.Name] = &file{File: f, starts: starts, decls: decls, hasScenarios: hasScenarios}
	}
	return s
}

// declarationAt is the one that a place is in, or nil for the library's.
func (s *Source) declarationAt(pos diag.Pos) *syntax.Decl {
	if f := s.files[pos.Filename]; f != nil {
		if next := sort.Search(len(f.decls), func(i int) bool { return f.decls[i].Pos.Offset > pos.Offset }); next > 0 {
			return f.decls[next-1]
		}
	}
	return nil
}

// lastWord is where the last word of the condition at a place starts, or with part, that of its first
// operand of `and` or `or`.
func (s *Source) lastWord(pos diag.Pos, part bool) (last diag.Pos) {
	var condition *syntax.Expr
	inspect(s.declarationAt(pos).Whole(), func(node any) bool {
		e, ok := node.(*syntax.Expr)
		isJunction := ok && e.Kind == syntax.Binary && (e.Text == "and" || e.Text == "or")
		if ok && condition == nil && e.Pos == pos && !(part && isJunction) {
			condition = e
		}
		return condition == nil
	})
	inspect(condition, func(node any) bool {
		if e, ok := node.(*syntax.Expr); ok {
			last = slices.MaxFunc([]diag.Pos{last, e.Pos, e.OpPos}, func(a, b diag.Pos) int { return a.Offset - b.Offset })
		}
		return true
	})
	return last
}

// from returns a file and its lexemes from a place to the next declaration, or none if no lexeme starts there.
// They last until the next call.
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
	f.current, f.lexemes = next-1, syntax.AppendLexemes(f.lexemes[:0], f.Text[start.Offset:end])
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

var posType = reflect.TypeFor[diag.Pos]()

// inspect gives visit a pointer to each node of a syntax tree, in order. It reflects, so that it
// holds for whatever nodes the grammar has.
func inspect(node any, visit func(node any) (descend bool)) {
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			if v.Type() != posType && v.CanInterface() && visit(v.Addr().Interface()) {
				for i := range v.NumField() {
					walk(v.Field(i))
				}
			}
		}
	}
	walk(reflect.ValueOf(node))
}
