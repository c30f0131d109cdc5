package types

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Saves and scenarios name abilities and options by their English labels. So each label is made in English,
// and noted with what a language needs to say it in its own way.

// notedText is a text among the program's.
type notedText struct {
	*typed.Wording
	aliases []bc.Alias
}

// note lists a text that players read, for the languages.
func (g *game) note(text typed.Wording, aliases []syntax.Alias) {
	if !g.translates || text.Text == "" {
		return
	}
	if g.recall != nil && g.recall.notes != nil {
		*g.recall.notes = append(*g.recall.notes, noting{text, aliases})
		return
	}
	noted, known := g.texts[text.Text]
	if !known {
		noted.Wording = new(text)
		g.program.Texts = append(g.program.Texts, noted.Wording)
	}
	noted.HasValues, noted.Optional = noted.HasValues || text.HasValues, noted.Optional && text.Optional
	noted.aliases = append(noted.aliases, resolve.NameOf("", aliases).Aliases...)
	g.texts[text.Text] = noted
}

// plainText notes a text in which braces mean nothing, and returns it.
func (g *game) plainText(text syntax.Text, aliases ...syntax.Alias) string {
	g.note(typed.Wording{Words: typed.Words(text)}, aliases)
	return text.Text
}

// madeText notes English that the compiler has made, with the message and terms that say the same in any
// language. It returns the English.
func (g *game) madeText(at pos, english string, message bc.Message, terms ...bc.Term) string {
	g.note(typed.Wording{Words: typed.Words{Pos: at, Text: english}, Optional: true}, nil)
	return g.program.Phrases.Note(english, message, terms...)
}

// nameText is madeText for the name of one thing.
func (g *game) nameText(at pos, english string, term bc.Term) string {
	return g.madeText(at, english, bc.Message("{name}"), term)
}

// usualLabels starts a phrasebook with the options that any game can have.
func usualLabels() bc.Phrasebook {
	return bc.Phrasebook{
		typed.LabelYes: {Message: bc.Message("yes")}, typed.LabelNo: {Message: bc.Message("no")},
		typed.LabelDone: {Message: bc.Message("done")}, typed.LabelNone: {Message: bc.Message("choose nothing")},
	}
}

// listText is madeText for a list of texts.
func (g *game) listText(at pos, texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	terms := make([]bc.Term, len(texts))
	for i, text := range texts {
		terms[i] = bc.TermOf(bc.OfText, text)
	}
	typed.Joined(g.program.Phrases, bc.Message("{one}, {other}"), terms)
	english := strings.Join(texts, ", ")
	g.note(typed.Wording{Words: typed.Words{Pos: at, Text: english}, Optional: true}, nil)
	return english
}

// declineText notes the word that takes no action at a menu. The library's languages have the usual one.
func (g *game) declineText(at pos, word string) {
	if word == "pass" {
		g.madeText(at, word, bc.Message("pass"))
		return
	}
	g.plainText(syntax.Text{Pos: at, Text: word})
}

var roleMessages = map[string]bc.Message{
	"on": bc.Message("on {event}"), "modify": bc.Message("modify {event}"), "replace": bc.Message("replace {event}"),
	"prevent": bc.Message("prevent {event}"), "forbid": bc.Message("forbid {event}"), "as": bc.Message("as {event}"),
}

// listenerLabel is for a listener that has no label of its own.
func (g *game) listenerLabel(l *syntax.Listener, pattern *typed.Pattern, next bool) string {
	at, verb := l.Head.Pos, bc.Spaced(l.Pattern.Verb.Text)
	event := bc.TermOf(bc.OfVerb, verb)
	if pattern != nil && pattern.Event != nil && l.Head.Role != "as" {
		event = typed.TermOf(pattern.Event)
	}
	if next {
		verb = g.program.Phrases.Note("next "+verb, bc.Message("next {event}"), event)
		event = bc.TermOf(bc.OfText, verb)
	}
	return g.madeText(at, l.Head.Role+" "+verb, roleMessages[l.Head.Role], event)
}

// changeLabel is one part of a `gets`, roughly as it is written. Other languages show no code: where a value
// is not a number or an enum's, they only say what changes.
func (g *game) changeLabel(written syntax.Change, c typed.Change) string {
	at, english := written.Name.Pos, ""
	if written.Keyword != nil {
		english = written.Keyword.String()
	} else {
		english = fmt.Sprintf("%s %s %s", written.Name.Text, written.Operator, written.Value)
	}
	switch {
	case c.Copy:
		return g.madeText(at, english, bc.Message("a copy"))
	case c.Kind != nil && c.Lost:
		return g.madeText(at, english, bc.Message("not {kind}"), typed.TermOf(c.Kind))
	case c.Kind != nil:
		return g.nameText(at, english, typed.TermOf(c.Kind))
	case c.Field == nil:
		return g.madeText(at, english, bc.Message("a change of controller"))
	case !c.Assigns:
		return g.nameText(at, english, typed.TermOf(c.Field))
	}
	stat, sign := typed.TermOf(c.Field), bc.Term{Name: written.Operator[:1]}
	switch value := valueOf(c.Values[0]).(type) {
	case typed.Int:
		number := bc.Term{Name: strconv.Itoa(int(value))}
		return g.madeText(at, english, bc.Message("{stat} {sign} {value}"), stat, sign, number)
	case *typed.EnumValue:
		return g.madeText(at, english, bc.Message("{stat} {sign} {value}"), stat, sign, typed.TermOf(value))
	}
	return g.madeText(at, english, bc.Message("a change of {stat}"), stat)
}
