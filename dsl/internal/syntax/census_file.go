package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// window is a token with its neighbours.
type window []lexer.Token

const reach = 2 // of a window, to each side

func (w window) at(offset int) *lexer.Token { return &w[reach+offset] }

func (w window) value(offset int) string { return w[reach+offset].Value }

// eachToken visits a text's tokens without keeping them.
func eachToken(text string, start Pos, visit func(window)) {
	const batch = 1024
	edge := [reach]lexer.Token{{Type: tokEnd}, {Type: tokEnd}}
	room := make([]lexer.Token, 0, min(len(text)/2, batch)+4*reach)
	s := &scanner{text: text, pos: start, tokens: append(room, edge[:]...)}
	for done := false; !done; {
		for s.text != "" && len(s.tokens) < batch {
			s.next()
		}
		unsettled := 1 // the scanner may take its last line end back
		if done = s.text == ""; done {
			s.endStatement("\n")
			s.tokens, unsettled = append(s.tokens, edge[:]...), 0
		}
		i := 0
		for ; i+2*reach < len(s.tokens)-unsettled; i++ {
			visit(s.tokens[i : i+2*reach+1])
		}
		s.tokens = append(s.tokens[:0], s.tokens[i:]...)
	}
}

// fileCensus cuts one file's tokens into declarations, and makes an entry of each.
type fileCensus struct {
	*Census
	text         string
	declarations int
	variant      string // whose braces are open

	// The rest is about the declaration under way, if it has any tokens.
	start, last Pos
	tokens      int
	head        []lexer.Token // before its first brace, without 'private' and 'override'
	depth       int           // of braces
	parts       partCounter
	suspect     bool  // it may be past one of the parser's limits
	stretch     int   // operators and brackets since the last line end or brace
	branches    []int // of the 'if' under way at each depth
	conditional bool  // it holds 'under'
}

// File counts a source file.
func (c *Census) File(name, text string) {
	if !isBinary(text) {
		f := &fileCensus{Census: c, text: strings.TrimPrefix(text, "\ufeff")}
		eachToken(f.text, Pos{Filename: name, Line: 1, Column: 1}, f.next)
	}
}

func (f *fileCensus) next(w window) {
	t := w.at(0)
	f.words++
	inLanguage := len(f.head) > 0 && f.head[0].Value == "language"
	// A declaration whose braces do not match ends where the parser would take it to, and counts for nothing.
	if f.depth > 0 && t.Pos.Column == f.start.Column && t.Value != "var" && startsDeclaration[t.Value] && !inLanguage {
		f.reset()
	}
	switch {
	case f.refusal != nil:
	case f.tokens == 0 && t.Value == "}":
		f.variant = ""
	case f.depth == 0 && t.Type == tokEnd:
		f.last = t.Pos
		f.finish()
		f.reset()
	case f.depth == 0 && t.Value == "{" && len(f.head) > 1 && f.head[0].Value == "variant":
		f.openVariant()
		f.reset()
	default:
		f.take(w)
	}
}

func (f *fileCensus) reset() {
	*f = fileCensus{Census: f.Census, text: f.text, declarations: f.declarations, variant: f.variant, head: f.head[:0]}
}

func (f *fileCensus) take(w window) {
	t := w.at(0)
	if f.tokens++; f.tokens == 1 {
		f.start = t.Pos
	}
	switch inHead := f.depth == 0 && !f.parts.begun; {
	case !inHead:
		f.parts.count(w)
	case len(f.head) == 0 && isPrefix(*t):
	case len(f.head) > 0 && (t.Value == "{" || t.Value == "=" && isFormula[f.head[0].Value]):
		f.parts.begin(f.head[0].Value, w)
	case len(f.head) < maxDeclarationTokens:
		f.head = append(f.head, *t)
		if w.value(1) == ":" {
			f.parts.bind(t.Value)
		}
	}
	switch {
	case t.Value == "{":
		f.depth, f.stretch = f.depth+1, 0
	case t.Value == "}":
		f.depth, f.stretch = max(0, f.depth-1), 0
	case t.Type == tokEnd:
		f.stretch, f.branches = 0, f.branches[:min(len(f.branches), f.depth)]
	case t.Value == "else" && w.value(-1) == "}" && f.depth < MaxNesting:
		f.branch(w)
	case t.Type == tokBad:
		f.suspect = true
	case t.Type == tokIdent && t.Value == "under":
		f.conditional = true
	case t.Type != tokInt && t.Value != "," && t.Value != ")" && t.Value != "]":
		f.stretch++
	}
	// A pair of brackets is up to three levels of an expression.
	f.suspect = f.suspect || f.depth >= MaxNesting || f.stretch > MaxNesting/3
}

func (f *fileCensus) branch(w window) {
	f.branches = append(f.branches, make([]int, max(0, f.depth+1-len(f.branches)))...)
	f.branches[f.depth]++
	if f.branches[f.depth] > MaxNesting && f.Large {
		f.refuse(w.at(1).Pos, TooManyBranches)
	}
}

var isFormula = setOf(strings.Fields("def const measure invariant legal"))

func (f *fileCensus) openVariant() {
	if f.variants == nil {
		f.variants = map[string]bool{}
	}
	f.variant = nameOf(&f.head[1]).Text
	for i := 1; i < len(f.head) && f.head[i].Type == tokIdent && (i == 1 || f.head[i-1].Value == ","); i += 2 {
		f.variants[nameOf(&f.head[i]).Text] = true
		if len(f.variants) > MaxVariants && f.Large {
			f.refuse(f.head[i].Pos, TooManyVariants)
		}
	}
}

// maxTried bounds the tokens that are parsed twice.
const maxTried = 200_000

func (f *fileCensus) finish() {
	if len(f.head) < 2 || !startsDeclaration[f.head[0].Value] {
		return
	}
	if f.variant == "" {
		f.declarations++
	}
	switch {
	case !f.Large:
	case f.declarations > maxDeclarations:
		f.refuse(f.start, tooManyDeclarations)
	case f.head[0].Value == "language": // its lines are parsed one by one
	case f.tokens > maxDeclarationTokens+2 && !f.suspect:
		f.refuse(f.start, tooLongADeclaration)
	case f.suspect && f.tried < maxTried:
		f.try()
	}
	f.ruledOut = f.ruledOut || f.conditional && f.head[0].Value == "position"
	if e := f.entry(); e != nil {
		f.add(e)
	}
}

// try parses the declaration, for its mistake if that is a limit. One of any size shows a depth or
// a length that is too great within its first tokens, if it is to be refused for that.
func (f *fileCensus) try() {
	s := &scanner{text: f.text[f.start.Offset:f.last.Offset], pos: f.start}
	for s.text != "" && len(s.tokens) <= maxDeclarationTokens+2 {
		s.next()
	}
	f.tried += len(s.tokens)
	chunk := s.tokens
	for len(chunk) > 1 && isPrefix(chunk[0]) {
		chunk = chunk[1:]
	}
	_, err := parseTokens(declParser(), chunk, endOf(chunk))
	if err != nil && (strings.Contains(err.message, " at most ") || strings.Contains(err.message, " more than ")) {
		f.refusal = &diag.Diagnostic{Pos: err.pos, Code: "syntax", Message: err.message}
	} else if s.text != "" {
		f.refuse(f.start, tooLongADeclaration)
	}
}

// entry is nil for a declaration that adds to no count.
func (f *fileCensus) entry() *entry {
	head := f.head
	e := &entry{variant: f.variant, copies: 1, parts: f.parts.total}
	switch head[0].Value {
	case "remove", "rename":
		head, e.gone = head[1:], true
	case "extend":
		head, e.extends = head[1:], true
	}
	if len(head) > 1 && (head[0].Value == "state" || head[0].Value == "legal") {
		head = head[1:]
	}
	if e.sort = sorts[head[0].Value]; e.sort == "" || len(head) < 2 {
		return nil
	}
	e.name, e.pos = strings.Trim(nameOf(&head[1]).Text, `"`), head[1].Pos
	has := func(word string) bool {
		return slices.ContainsFunc(head, func(t lexer.Token) bool { return t.Value == word })
	}
	if last := len(head) - 1; head[last-1].Value == ":" {
		e.kind = nameOf(&head[last]).Text
	}
	switch {
	case e.sort == "enum":
		e.values = f.parts.listed
	case e.sort == "kind":
		e.stats = f.parts.defaults
	case e.sort == "card":
		e.generate(head)
	case f.conditional && e.sort == "scenario", has("selector"): // it may never be written out
		e.parts = 0
	}
	return e
}

// sorts groups the keywords of the declarations that can override or remove one another.
var sorts = map[string]string{
	"card": "card", "enum": "enum", "kind": "kind", "zone": "zone", "phase": "phase", "step": "phase",
	"effect": "code", "event": "code", "action": "code", "def": "code", "const": "code", "measure": "code",
	"strategy":  "code",
	"invariant": "code", "keyword": "code", "always": "code", "rule": "code", "deck": "code", "scenario": "scenario",
}

// generate reads a card's aliases and its `for a in 1..9, b in suit, c in [x, y]`.
func (e *entry) generate(head []lexer.Token) {
	for i, t := range head {
		if t.Value == "aka" {
			e.parts++
		}
		if t.Type == tokString && !strings.Contains(t.Value, `\`) {
			e.parts += (len(t.Value) - len(`""`)) / LettersInAPart
		}
		if t.Value != "in" {
			continue
		}
		values, size := head[i+1:], 0
		ends := func(i int) bool { return i < len(values) && (values[i].Value == "," || values[i].Value == ":") }
		switch {
		case ends(1) && values[0].Type == tokIdent:
			e.enums, size = append(e.enums, nameOf(&values[0]).Text), 1
		case ends(3) && values[1].Value == "..":
			low, lowErr := strconv.ParseInt(values[0].Value, 10, 32)
			high, highErr := strconv.ParseInt(values[2].Value, 10, 32)
			if lowErr == nil && highErr == nil {
				size = int(min(max(0, high-low+1), MaxGenerated+1))
			}
		case len(values) > 0 && values[0].Value == "[":
			n := 1
			for ends(2*n) && values[2*n].Value == "," {
				n++
			}
			if ends(2*n+1) && values[2*n].Value == "]" {
				size = n
			}
		}
		e.copies = min(e.copies*size, MaxGenerated+1)
	}
}
