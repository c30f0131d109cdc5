// Package reading parses the texts that say how a declaration, or a part of the grammar, reads.
//
// A reading is one or more templates, parted by " | ". One with a label is a form, such as the
// wording of a verb after "when":
//
//	destroy {c}[ with {cause}] | when: {c} is destroyed
//
// In a template, {c} is a slot, {c:possessive} a slot in a form, and {n|a card|# cards} words that
// agree with a slot. What is in [ ] is left out if a slot there has nothing to say. {n=1} says
// nothing: the template is only for that value. {.} ends a sentence.
package reading

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// Reading has the templates of each form. The plain form is "".
type Reading map[string][]*Template

// Template is one way to word something.
type Template struct {
	Source string
	Parts  []Part
}

// Part is plain Words, a slot, or an Optional run of parts.
type Part struct {
	Words    string
	Slot     string
	Form     string   // of the slot
	Only     string   // the value that the slot must have
	Choices  []string // for one, for several, and perhaps for "you"
	Optional []Part
}

// The marks that a template can hold.
const (
	Stop      = "." // as a slot, the end of a sentence
	SameForm  = "*" // as a form, the one that the whole template is asked for
	Itself    = "#" // in a choice, the slot's own words
	separator = " | "
)

var label = regexp.MustCompile(`^([a-z_]+): ?`)

// Parse reads a reading.
func Parse(text string) (Reading, error) {
	r := Reading{}
	for source := range strings.SplitSeq(text, separator) {
		form := ""
		if found := label.FindStringSubmatch(source); found != nil {
			form, source = found[1], source[len(found[0]):]
		}
		t, err := ParseTemplate(source)
		if err != nil {
			return nil, err
		}
		r[form] = append(r[form], t)
	}
	return r, nil
}

// ParseTemplate reads one template, without a label.
func ParseTemplate(source string) (*Template, error) {
	var parts, outer []Part
	inside := false
	for rest := source; rest != ""; {
		at := strings.IndexAny(rest, "{}[]")
		if at < 0 {
			parts = append(parts, Part{Words: rest})
			break
		}
		if at > 0 {
			parts = append(parts, Part{Words: rest[:at]})
		}
		mark := rest[at]
		rest = rest[at+1:]
		switch {
		case mark == '{':
			slot, after, closed := strings.Cut(rest, "}")
			if !closed || strings.Contains(slot, "{") {
				return nil, errors.New("a '{' is never closed")
			}
			part := slotOf(slot)
			if part.Slot == "" {
				return nil, fmt.Errorf("'{%s}' names nothing", slot)
			}
			parts, rest = append(parts, part), after
		case mark == '[' && !inside:
			outer, parts, inside = parts, nil, true
		case mark == ']' && inside:
			parts, inside = append(outer, Part{Optional: parts}), false
		case mark == '[':
			return nil, errors.New("one '[' stands inside another")
		default:
			return nil, fmt.Errorf("a '%c' closes nothing", mark)
		}
	}
	if inside {
		return nil, errors.New("a '[' is never closed")
	}
	return &Template{source, parts}, nil
}

func slotOf(text string) (p Part) {
	text, choices, agrees := strings.Cut(text, "|")
	if agrees {
		p.Choices = strings.Split(choices, "|")
	}
	text, p.Only, _ = strings.Cut(text, "=")
	text, p.Form, _ = strings.Cut(text, ":")
	p.Slot = strings.TrimSpace(text)
	return p
}

// Slots yields the template's slots, and for each whether it is in [ ].
func (t *Template) Slots() iter.Seq2[Part, bool] {
	return func(yield func(Part, bool) bool) {
		for _, part := range t.Parts {
			if part.isSlot() && !yield(part, false) {
				return
			}
			for _, inner := range part.Optional {
				if inner.isSlot() && !yield(inner, true) {
					return
				}
			}
		}
	}
}

func (p Part) isSlot() bool { return p.Slot != "" && p.Slot != Stop }

// Tells reports whether a reader learns the slot's value from this part. Words that only agree do not tell.
func (p Part) Tells() bool {
	return p.Choices == nil || strings.Contains(strings.Join(p.Choices, ""), Itself)
}

// Tells reports whether a reader learns a slot's value from the template.
func (t *Template) Tells(slot string) bool {
	for part := range t.Slots() {
		if part.Slot == slot && part.Tells() {
			return true
		}
	}
	return false
}

// Forms lists the labels, in order.
func (r Reading) Forms() []string { return slices.Sorted(maps.Keys(r)) }

// Has reports whether any template of the reading has a slot in a form.
func (r Reading) Has(slot, form string) bool {
	for _, templates := range r {
		for _, t := range templates {
			for part := range t.Slots() {
				if part.Slot == slot && part.Form == form && part.Only == "" && part.Choices == nil {
					return true
				}
			}
		}
	}
	return false
}

// Rules make a form of any text, such as its plural. Each is written `pattern => replacement`.
type Rules []rule

type rule struct {
	pattern     *regexp.Regexp
	replacement string
	needs       string // a text without this cannot match, which is far quicker to find out
}

// RulesPrefix starts the name of a phrase that holds Rules, as in form_plural.
const RulesPrefix = "form_"

// ParseRules reads rules that are parted by " | ".
func ParseRules(text string) (rules Rules, err error) {
	for source := range strings.SplitSeq(text, separator) {
		from, to, found := strings.Cut(source, " =>")
		if !found {
			return nil, fmt.Errorf("'%s' is no rule; write one as in: y$ => ies", source)
		}
		pattern, err := regexp.Compile(from)
		if err != nil {
			return nil, err
		}
		rules = append(rules, rule{pattern, strings.TrimPrefix(to, " "), longestLiteral(from)})
	}
	return rules, nil
}

// longestLiteral is a run of characters that is in every match of a valid pattern. It may be empty.
func longestLiteral(pattern string) (longest string) {
	whole, _ := syntax.Parse(pattern, syntax.Perl)
	parts := []*syntax.Regexp{whole}
	if whole.Op == syntax.OpConcat {
		parts = whole.Sub
	}
	for _, part := range parts {
		if part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && len(string(part.Rune)) > len(longest) {
			longest = string(part.Rune)
		}
	}
	return longest
}

// First applies the first rule that matches, at its first match.
func (rules Rules) First(text string) (changed string, ok bool) {
	for _, r := range rules {
		if at := r.pattern.FindStringSubmatchIndex(text); at != nil {
			return text[:at[0]] + string(r.pattern.ExpandString(nil, r.replacement, text, at)) + text[at[1]:], true
		}
	}
	return text, false
}

// All applies each rule in turn, wherever it matches.
func (rules Rules) All(text string) string {
	for _, r := range rules {
		if strings.Contains(text, r.needs) {
			text = r.pattern.ReplaceAllString(text, r.replacement)
		}
	}
	return text
}
