package syntax

import (
	"slices"
	"sort"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// Revisions parses one version of a file after another, and gives the same nodes for a declaration
// whose text is the same. Its zero value is ready for use.
//
// An edit moves all that follows it, and nodes hold their places. So they are not given the places
// that they have in the file. Each declaration's lines are added to the end of an archive, where they
// never move, and are parsed there. Real turns a place in the archive into that in the latest version.
type Revisions struct {
	archive  strings.Builder
	nextLine int
	pieces   []*piece // in the archive's order
	known    map[pieceKey][]*piece

	text     string        // of the latest version
	tokens   []lexer.Token // kept for their room
	file     *File
	mistakes []diag.Diagnostic
	earlier  map[pieceKey][]*piece // while a version is parsed, those of the last that it has not claimed
	room     int                   // for the lines of its declarations
}

// archiveLine is where the archive's lines start. No file has so many, so real places are told from its own.
const archiveLine = 1 << 26

// pieceKey is all that a declaration's tokens depend on.
type pieceKey struct {
	lines          string
	column, tokens int
}

// piece is a top-level declaration or a variant.
type piece struct {
	key            pieceKey
	archived, real Pos // of its first token
	rules          []*Rule
	decl           *Decl
	variant        *Variant
}

// Parse is like the function. It returns nil for a file with so many declarations to a line that the
// archive would be far larger.
func (r *Revisions) Parse(name, text string, errs *diag.List) *File {
	if r.file == nil || text != r.text {
		r.parse(name, text)
	}
	if r.room < 0 {
		return nil
	}
	for _, mistake := range r.mistakes {
		errs.Add(mistake)
	}
	file := *r.file
	file.Spoilt = slices.Clip(file.Spoilt)
	return &file
}

func (r *Revisions) parse(name, text string) {
	const slack = 1 << 16
	if r.archive.Len() > 4*len(text)+slack {
		*r = Revisions{} // most of it is of no more use
	}
	var errs diag.List
	r.earlier, r.known, r.room = r.known, make(map[pieceKey][]*piece, len(r.known)), 2*len(text)+slack
	f := &fileParser{revisions: r, tokens: r.tokens}
	r.file = f.parse(name, text, &errs)
	r.text, r.tokens, r.mistakes = text, f.tokens, errs.Sorted()
	for _, unclaimed := range r.earlier {
		for _, p := range unclaimed {
			p.key, p.rules, p.decl, p.variant = pieceKey{}, nil, nil, nil
		}
	}
	r.earlier = nil
}

// Archive is the text that the nodes' offsets are in.
func (r *Revisions) Archive() string { return r.archive.String() }

// Real is where a place of the latest version's tree is in its text. Any other place stays as it is.
func (r *Revisions) Real(at Pos) Pos {
	if at.Line < archiveLine {
		return at
	}
	p := r.pieces[sort.Search(len(r.pieces), func(i int) bool { return r.pieces[i].archived.Line > at.Line })-1]
	return moved(at, p.archived, p.real)
}

func moved(at, from, to Pos) Pos {
	at.Offset, at.Line = at.Offset-from.Offset+to.Offset, at.Line-from.Line+to.Line
	return at
}

// topLevel is fileParser.topLevel, unless the last version had the same.
func (r *Revisions) topLevel(f *fileParser, chunk []lexer.Token, rules []*Rule) (*Decl, *Variant) {
	if r.room < 0 {
		return nil, nil
	}
	first, last := chunk[0].Pos, chunk[len(chunk)-1].Pos
	start, end := strings.LastIndexAny(f.text[:first.Offset], "\r\n")+1, last.Offset+lineLength(f.text[last.Offset:])
	if strings.HasPrefix(f.text[end:], "\r\n") {
		end++
	}
	key := pieceKey{f.text[start:min(end+1, len(f.text))], first.Column, len(chunk)}
	r.room -= len(key.lines)
	alike := r.earlier[key]
	if len(alike) > 0 && slices.Equal(alike[0].rules, rules) {
		p := alike[0]
		p.real, r.earlier[p.key], r.known[p.key] = first, alike[1:], append(r.known[p.key], p)
		return p.decl, p.variant
	}

	p := &piece{key: key, archived: first, real: first, rules: rules}
	p.archived.Offset, p.archived.Line = r.archive.Len()+first.Offset-start, archiveLine+r.nextLine
	p.key.lines = strings.Clone(key.lines) // or it would keep a whole version in memory, and so would a token
	r.archive.WriteString(key.lines + ";\n")
	r.pieces, r.nextLine = append(r.pieces, p), r.nextLine+last.Line-first.Line+2
	chunk = slices.Clone(chunk)
	for i, t := range chunk {
		chunk[i].Value, chunk[i].Pos = strings.Clone(t.Value), moved(t.Pos, p.real, p.archived)
	}
	mistakes := f.mistakes
	decl, variant := f.topLevel(chunk, rules)
	if f.mistakes == mistakes && mistakes < maxMistakes {
		p.decl, p.variant, r.known[p.key] = decl, variant, append(r.known[p.key], p)
	}
	return decl, variant
}
