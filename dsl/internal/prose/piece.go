package prose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/reading"
)

// piece is a part of a text. It is built from the tree, but put into words only when a template comes
// to its slot: so pronouns follow the order of each language, and the template picks the form.
type piece struct {
	say     func(form string) string // nil if there is nothing to say
	keys    []string                 // what {slot=key} can test
	counter string                   // the word that counts such things
	of      *referent                // what it mentions, or nil
	many    bool
	quiet   bool // it goes without saying, as a default does
	apart   bool // it is too long for a place in [ ], and follows its preposition

	// Of a statement:
	long     bool      // it has several sentences
	compound bool      // it ends in a part whose scope would take in what follows
	doer     *referent // who acts, if verb is set
	verb     *piece    // the statement without its doer
}

// with has the pieces for a template's slots.
type with []slot

type slot struct {
	name string
	piece
}

// get is absent for a slot that has no piece.
func (slots with) get(name string) piece {
	if s := slots.find(name); s != nil {
		return s.piece
	}
	return piece{}
}

func (slots with) find(name string) *slot {
	for i := range slots {
		if slots[i].name == name {
			return &slots[i]
		}
	}
	return nil
}

func (slots *with) set(name string, p piece) {
	if s := slots.find(name); s != nil {
		s.piece = p
	} else {
		*slots = append(*slots, slot{name, p})
	}
}

// The keys that are not names or numbers.
const (
	keyYou    = "you"
	keySelf   = "self"
	keyMany   = "many"
	keyNone   = "none"
	keyFixed  = "fixed"  // a value that is known before play
	keyLetter = "letter" // a number that is called X
	keyOwners = "owners" // the zone of whoever owns the card that goes there
	keyBare   = "bare"   // a noun with no words around it yet
	keyShort  = "short"  // a word or two, which can take a possessive
)

// Characters of private use stand in for what has a meaning in a template.
const stopMark = "\ue000"

var (
	escaper   = strings.NewReplacer("{", "\ue001", "}", "\ue002", "[", "\ue003", "]", "\ue004")
	unescaper = strings.NewReplacer("\ue001", "{", "\ue002", "}", "\ue003", "[", "\ue004", "]")
)

func (p piece) is(key string) bool {
	switch {
	case key == keyMany:
		return p.many
	case key == keyShort && p.of != nil && p.of.known:
		return true
	}
	return key == p.counter || slices.Contains(p.keys, key)
}

func (p piece) keyed(keys ...string) piece {
	if p.keys == nil {
		p.keys = keys
	} else if len(keys) > 0 {
		p.keys = slices.Concat(p.keys, keys)
	}
	return p
}

func (p piece) absent() bool { return p.say == nil || p.quiet }

// in fixes a piece's form.
func (p piece) in(form string) piece {
	say := p.say
	p.say = func(string) string { return say(form) }
	return p
}

// like gives a piece the number and the counter of the noun that it is built on.
func (p piece) like(noun piece) piece {
	p.many, p.counter = noun.many, noun.counter
	return p
}

// words is a name or a number.
func (w *Writer) words(text string) piece {
	return piece{say: func(form string) string { return w.inflected(escaper.Replace(text), form) }}
}

func (w *Writer) inflected(text, form string) string {
	if form == "" {
		return text
	}
	return w.formed(text, form).text
}

// phrase is a part of the grammar.
func (w *Writer) phrase(name string, slots with) piece { return w.worded(w.grammar(name), "", slots) }

// either is a form of a declaration's reading if it has one, or else a part of the grammar.
func (w *Writer) either(r reading.Reading, form, phrase string, slots with) piece {
	if best(r[form], slots) != nil {
		return w.worded(r, form, slots)
	}
	return w.phrase(phrase, slots)
}

// worded fills in one variant of a reading.
func (w *Writer) worded(r reading.Reading, variant string, slots with) piece {
	return piece{say: func(form string) string { return w.sayWith(r, variant, slots, unamended, form) }}
}

func unamended(t *reading.Template) *reading.Template { return t }

// amended is like worded, but can change the template once that is picked.
func (w *Writer) amended(
	r reading.Reading, variant string, slots with, amend func(*reading.Template) *reading.Template,
) piece {
	return piece{say: func(form string) string { return w.sayWith(r, variant, slots, amend, form) }}
}

func (w *Writer) sayWith(
	r reading.Reading, variant string, slots with, amend func(*reading.Template) *reading.Template, form string,
) string {
	both := cmp.Or(variant, form)
	if variant != "" && form != "" {
		both = variant + "_" + form
	}
	if t := best(r[both], slots); t != nil {
		return w.fill(amend(t).Parts, slots, "")
	}
	t := best(r[variant], slots)
	if t == nil {
		return ""
	}
	return w.inflect(amend(t), slots, form)
}

// inflect hands a form on to the slot that asks for it. With no such slot, the form's rules change
// the template, or if they find nothing there, the finished words.
func (w *Writer) inflect(t *reading.Template, slots with, form string) string {
	if form == "" {
		return w.fill(t.Parts, slots, "")
	}
	for part := range t.Slots() {
		if part.Form == reading.SameForm {
			return w.fill(t.Parts, slots, form)
		}
	}
	if source := w.formed(t.Source, form); source.changed {
		return w.fill(w.template(source.text).Parts, slots, "")
	}
	return w.inflected(w.fill(t.Parts, slots, ""), form)
}

// best picks the template that tests most, then tells most, and needs least that is absent.
func best(templates []*reading.Template, slots with) (found *reading.Template) {
	most := 0
	for _, t := range templates {
		if score, fits := fit(t, slots); fits && (found == nil || score > most) {
			found, most = t, score
		}
	}
	return found
}

func fit(t *reading.Template, slots with) (score int, fits bool) {
	told := make([]string, 0, 8)
	for part, optional := range t.Slots() {
		p := slots.get(part.Slot)
		switch {
		case part.Only != "" && !p.is(part.Only):
			return 0, false
		case part.Only != "":
			score += 100
		case p.absent() && !optional:
			score--
		}
		if !p.absent() && part.Tells() && !slices.Contains(told, part.Slot) {
			told = append(told, part.Slot)
		}
	}
	if len(t.Parts) > 0 && slots.get(t.Parts[0].Slot).is(keySelf) {
		score += 2 // a card would rather speak of what it does
	}
	return score + 10*len(told), true
}

func (w *Writer) fill(parts []reading.Part, slots with, form string) string {
	if w.isSpent() {
		return ellipsis
	}
	text := make([]string, 0, 12)
	isLacking := func(part reading.Part) bool {
		p := slots.get(part.Slot)
		return part.Slot != "" && part.Slot != reading.Stop && (p.absent() || p.apart)
	}
	for _, part := range parts {
		switch p := slots.get(part.Slot); {
		case part.Optional != nil:
			if !slices.ContainsFunc(part.Optional, isLacking) {
				text = append(text, w.fill(part.Optional, slots, form))
			}
		case part.Slot == "":
			text = append(text, part.Words)
		case part.Slot == reading.Stop:
			w.endSentence()
			text = append(text, stopMark)
		case part.Only != "":
		case part.Choices != nil:
			text = append(text, agreeing(part.Choices, p))
		case part.Form == "counter":
			text = append(text, cmp.Or(p.counter, w.plain("counter")))
		case p.say == nil:
		case part.Form == "capital":
			text = append(text, capital(p.say("")))
		case part.Form == reading.SameForm:
			text = append(text, p.say(form))
		default:
			text = append(text, p.say(part.Form))
		}
	}
	return strings.Join(text, "")
}

// agreeing picks the words for one, for several, or for "you", which are the last that are given.
func agreeing(choices []string, p piece) string {
	choice := choices[0]
	if p.is(keyYou) {
		choice = choices[len(choices)-1]
	} else if p.many {
		choice = choices[min(1, len(choices)-1)]
	}
	if p.say != nil && strings.Contains(choice, reading.Itself) {
		return strings.Replace(choice, reading.Itself, p.say(""), 1)
	}
	return choice
}

// plain is a phrase without slots.
func (w *Writer) plain(name string) string { return w.phrase(name, nil).say("") }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 || unicode.IsUpper(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// listed joins pieces as "a, b and c", with a phrase for the last two.
func (w *Writer) listed(last string, items []piece) piece { return w.joined("comma", last, items) }

func (w *Writer) joined(between, last string, items []piece) piece {
	switch n := len(items); n {
	case 0:
		return piece{}
	case 1:
		return items[0]
	default:
		return w.phrase(last, with{{"first", w.joined(between, between, items[:n-1])}, {"second", items[n-1]}})
	}
}

// line finishes a text: its sentences get their capitals and stops.
func (w *Writer) line(p piece) string {
	if p.say == nil {
		return ""
	}
	text := w.phrase("line", with{{"text", p}}).say("")
	sentences := strings.Split(text, stopMark)
	for i := range sentences {
		sentences[i] = capital(sentences[i])
	}
	return w.tidied(strings.Join(sentences, w.plain("stop")))
}

func (w *Writer) tidied(text string) string {
	if w.account != nil {
		return text // nobody reads it, and the rules take most of the time
	}
	return unescaper.Replace(strings.TrimSpace(w.rules("tidy").All(text)))
}
