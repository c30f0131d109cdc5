package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"
)

// scanner never fails: what it cannot read becomes a bad token, which spoils one declaration.
type scanner struct {
	text     string
	pos      Pos
	tokens   []lexer.Token
	brackets int // open ( and [, inside which a line break ends nothing
	count    int // of tokens and comments
	lastEnd  int // the offset after the last token

	braces        int // that are open, apart from a variant's
	inVariantHead bool

	strays map[rune]string // what was said of each, since a file may hold millions
	words  map[string]string

	onlyCounts   bool // keeps just the last tokens
	keepsLexemes bool
	lexemes      []Lexeme
}

var operators = strings.Fields(`.. += -= *= == != <= >= -> { } ( ) [ ] , : . = + - * / % < > | ?`)

var misplacedSymbols = map[rune]string{
	'&': "write 'and'", '!': "write 'not'", '\'': `text goes in double quotes (")`,
	'“': `write a plain "`, '”': `write a plain "`, '「': `write a plain "`, '」': `write a plain "`,
	'《': `a card's name goes in double quotes (")`, '・': `a card's name goes in double quotes (")`,
	'、': "write a plain ','", '#': "a tag is written #name, and a comment starts with //",
}

func scan(text string, start Pos) []lexer.Token {
	return (&scanner{text: text, pos: start}).all()
}

// all leaves some text unread only if there are too many tokens.
func (s *scanner) all() []lexer.Token {
	for s.text != "" && s.count <= MaxTokens {
		s.next()
	}
	s.endStatement("\n")
	return s.tokens
}

func (s *scanner) next() {
	switch c := s.text[0]; {
	case c == ' ':
		s.text, s.pos.Offset, s.pos.Column = s.text[1:], s.pos.Offset+1, s.pos.Column+1
	case c > '9' && c < utf8.RuneSelf && inASCIIName[c]:
		s.word(tokIdent, s.nameEnd(1))
	default:
		s.nextOther()
	}
}

func (s *scanner) nextOther() {
	r, size := utf8.DecodeRuneInString(s.text)
	switch {
	case r == '\n' || r == '\r':
		s.lineBreak()
	case r == ';':
		s.endStatement(";")
		s.skip(size)
	case unicode.IsSpace(r) || r == '\ufeff':
		s.skip(size)
	case strings.HasPrefix(s.text, "//"):
		s.comment(lineLength(s.text))
	case strings.HasPrefix(s.text, "/*"):
		s.emit(tokBad, "a comment starts with // and runs to the end of its line", s.blockComment())
	case strings.HasPrefix(s.text, "||"):
		s.emit(tokBad, "'||' has no meaning here; write 'or'", 2)
	case strings.HasPrefix(s.text, "``"):
		s.emit(tokBad, "this name is empty; write it between the backquotes", 2)
	case r == '"':
		s.quoted(tokString, '"')
	case r == '`':
		s.quoted(tokIdent, '`')
	case r == '#' && s.nameEnd(1) > 1:
		s.word(tokTag, s.nameEnd(1))
	case unicode.IsDigit(r):
		s.word(tokInt, s.nameEnd(0))
	case unicode.IsLetter(r):
		s.word(tokIdent, s.nameEnd(0))
	default:
		s.punctuation(r, size)
	}
}

// blockComment is the size of a comment in the style of C, as far as it is on this line.
func (s *scanner) blockComment() int {
	for i := range len(s.text) {
		if s.text[i] == '\n' || s.text[i] == '\r' || strings.HasSuffix(s.text[:i], "*/") {
			return i
		}
	}
	return len(s.text)
}

// isUTF16 knows the encoding by its byte-order mark, or by the zero half of a first letter.
func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") || len(text) > 1 && (text[0] == 0) != (text[1] == 0)
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

var inASCIIName = func() (parts [utf8.RuneSelf]bool) {
	for c := range parts {
		parts[c] = isNamePart(rune(c))
	}
	return parts
}()

// nameEnd returns the end of the characters from offset on that a name can have.
func (s *scanner) nameEnd(offset int) int {
	for ; offset < len(s.text); offset++ {
		if c := s.text[offset]; c >= utf8.RuneSelf {
			return s.run(offset, isNamePart)
		} else if !inASCIIName[c] {
			break
		}
	}
	return offset
}

func lineLength(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// run returns the end of the characters from offset on that satisfy ok.
func (s *scanner) run(offset int, ok func(rune) bool) int {
	if n := strings.IndexFunc(s.text[offset:], func(r rune) bool { return !ok(r) }); n >= 0 {
		return offset + n
	}
	return len(s.text)
}

func (s *scanner) skip(size int) {
	s.pos.Offset += size
	s.pos.Column += utf8.RuneCountInString(s.text[:size])
	s.text = s.text[size:]
}

func (s *scanner) emit(kind lexer.TokenType, value string, size int) {
	if s.keepsLexemes {
		s.keep(kind, value, size)
	}
	s.countBraces(kind, value)
	if s.count++; s.onlyCounts && len(s.tokens) > 1 {
		s.tokens = append(s.tokens[:0], *s.last())
	}
	s.tokens = append(s.tokens, lexer.Token{Type: kind, Value: value, Pos: s.pos})
	s.skip(size)
	s.lastEnd = s.pos.Offset
}

var beforeFirst = &lexer.Token{Type: tokEnd}

func (s *scanner) last() *lexer.Token {
	if len(s.tokens) == 0 {
		return beforeFirst
	}
	return &s.tokens[len(s.tokens)-1]
}

func (s *scanner) lineBreak() {
	isMember := len(s.tokens) > 1 && s.last().Type == tokKeyword && s.tokens[len(s.tokens)-2].Value == "."
	if s.brackets == 0 && (isMember || !continuesAfter[s.last().Value]) {
		s.endStatement("\n")
	}
	if strings.HasPrefix(s.text, "\r\n") {
		s.skip(1)
	}
	s.skip(1)
	s.pos.Line++
	s.pos.Column = 1
}

func (s *scanner) endStatement(value string) {
	if last := s.last(); last.Type != tokEnd && last.Value != "{" {
		s.emit(tokEnd, value, 0)
	}
}

func (s *scanner) word(kind lexer.TokenType, size int) {
	value := s.text[:size]
	if size > maxNameLength || !isASCII(value) {
		if flaw := flawIn(value, "name", maxNameLength); flaw != "" {
			s.emit(tokBad, flaw, size)
			return
		}
		value = s.normalised(value)
	}
	if kind == tokIdent && reserved[value] {
		kind = tokKeyword
		if s.last().Value == "\n" && continuesBefore[value] {
			s.tokens = s.tokens[:len(s.tokens)-1]
		}
	}
	if s.continuesHead(value, size) {
		s.tokens = s.tokens[:len(s.tokens)-1]
	}
	if s.brackets > 0 && s.pos.Column == 1 && startsDeclaration[value] && s.nameFollows(size) {
		s.brackets = 0 // an unclosed bracket must not swallow the rest of the file
		s.endStatement("\n")
	}
	s.emit(kind, value, size)
}

// normalised remembers its answers, which are slow to work out.
func (s *scanner) normalised(word string) string {
	const longestKeyword, remembered = 12 * utf8.UTFMax, 10_000
	if s.onlyCounts && !s.keepsLexemes && len(word) > longestKeyword {
		return word
	}
	value, ok := s.words[word]
	if ok {
		return value
	}
	value = norm.NFKC.String(word)
	if s.words == nil {
		s.words = map[string]string{}
	}
	if len(s.words) < remembered {
		s.words[word] = value
	}
	return value
}

// nameFollows tells `card "Bolt"` and `zone hand` from `card in hand` and `players)`.
func (s *scanner) nameFollows(offset int) bool {
	start := s.run(offset, func(r rune) bool { return r == ' ' || r == '\t' || r == '\u3000' })
	word := s.text[start:s.nameEnd(start)]
	return word != "" && !reserved[word] || strings.HasPrefix(s.text[start:], `"`)
}

// quoted keeps the quotes in the token, so that its text can never pass for a keyword.
func (s *scanner) quoted(kind lexer.TokenType, quote byte) {
	i := 1
	for ; i < len(s.text) && s.text[i] != '\n' && s.text[i] != '\r'; i++ {
		if s.text[i] == quote {
			what, longest := "name", maxNameLength
			if kind == tokString {
				what, longest = "text", maxTextLength
			}
			if flaw := flawIn(s.text[1:i], what, longest); flaw != "" {
				s.emit(tokBad, flaw, i+1)
			} else {
				s.emit(kind, s.text[:i+1], i+1)
			}
			return
		}
		if kind == tokString && s.text[i] == '\\' && (strings.HasPrefix(s.text[i:], `\"`) || strings.HasPrefix(s.text[i:], `\\`)) {
			i++
		}
	}
	s.emit(tokBad, fmt.Sprintf("the closing %c is missing on this line", quote), i)
}

// flawIn says what keeps a name or a text from being shown to a player, or "".
func flawIn(written, what string, longest int) string {
	length := 0
	for i, r := range written {
		switch length++; {
		case ' ' <= r && r <= '~' && length <= longest:
		case r == utf8.RuneError && !strings.HasPrefix(written[i:], "\ufffd"):
			return notUTF8
		case unicode.IsControl(r):
			return fmt.Sprintf("this %s holds the control character %q; remove it", what, r)
		case length > longest:
			return fmt.Sprintf("a %s has at most %d characters", what, longest)
		}
	}
	return ""
}

const notUTF8 = "this is not UTF-8 text; save the file as UTF-8"

func (s *scanner) punctuation(r rune, size int) {
	for _, op := range operators {
		if op[0] != s.text[0] || !strings.HasPrefix(s.text, op) {
			continue
		}
		kind := tokPunct
		switch op {
		case "(", "[":
			s.brackets++
			if s.lastEnd == s.pos.Offset {
				kind = tokAttached
			}
		case ")", "]":
			s.brackets = max(0, s.brackets-1)
		case "{":
			s.brackets = 0
		case "}":
			s.brackets = 0
			if s.last().Value != "," {
				s.endStatement("") // so that every item of a block ends alike
			}
		}
		s.emit(kind, op, len(op))
		return
	}
	if s.strays == nil {
		s.strays = map[rune]string{}
	}
	if s.strays[r] == "" {
		s.strays[r] = strayCharacter(r)
	}
	s.emit(tokBad, s.strays[r], size)
}

func strayCharacter(r rune) string {
	if r == utf8.RuneError {
		return notUTF8
	}
	if unicode.IsControl(r) {
		return fmt.Sprintf("there is a control character here, %q; remove it", r)
	}
	if hint, ok := misplacedSymbols[r]; ok {
		return fmt.Sprintf("'%c' has no meaning here; %s", r, hint)
	}
	if plain := norm.NFKC.String(string(r)); len(plain) == 1 && plain != string(r) {
		return fmt.Sprintf("%q is a full-width character; write a plain '%s'", r, plain)
	}
	return fmt.Sprintf("%q has no meaning here; to use it in a name, put the name in backquotes", r)
}
