package types

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// checkReadings lists each declaration's `reads`. An override without one keeps that of what it
// replaces, but a renaming does not, since the old words would bring the old name back.
func (g *game) checkReadings() {
	for _, e := range g.names.Entries {
		sort, subject, _ := g.subjectOf(e)
		if sort == "" || e.Removed {
			continue
		}
		if f, ok := subject.(*typed.Func); ok {
			f.Renamed = f.Name != e.Name
		}
		if e.Reads == nil {
			continue
		}
		clause := syntax.Joined(e.Reads.Parts)
		g.program.Readings[subject] = clause.Text
		if bc.InLibrary(clause.Pos.Filename) {
			continue // a test checks those
		}
		g.noteSlots(subject, e.Reads.Parts)
		if problem := readingProblem(subject, clause.Text, false); problem != "" {
			g.errorf(clause.Pos, "reading", "%s", problem)
		}
	}
}

var slotName = regexp.MustCompile(`\{ *([^{}|:= ]+)`)

// noteSlots tells an editor which parameter each slot names.
func (g *game) noteSlots(subject any, parts []syntax.Text) {
	if g.index == nil {
		return
	}
	declared := map[string]pos{}
	for f, _ := subject.(*typed.Func); f != nil; f = f.Original {
		for _, param := range f.Params {
			declared[param.Name] = cmp.Or(declared[param.Name], param.Pos())
		}
	}
	if keyword, ok := subject.(*typed.Field); ok {
		for _, param := range keyword.Params {
			declared[param.Param] = param.Pos
		}
	}
	for _, part := range parts {
		for _, at := range slotName.FindAllStringSubmatchIndex(part.Text, -1) {
			if name := part.Text[at[2]:at[3]]; declared[name].Filename != "" {
				g.index.Note(syntax.Name{Pos: placeIn(&part, at[2]), Text: name}, declared[name], "")
			}
		}
	}
}

// slots are what a reading can name. Those that are needed must be in its plain form.
type slots struct {
	name         string
	known, needs []string
	forms        string // the labels that mean something, apart from those that a language adds
}

const (
	verbForms = "when equal result prevent trigger next until trigger_whose next_whose until_whose"
	statForms = "of is exists with adjective equals whose label line set unset increase reduce multiply add remove " +
		"gets_set gets_unset gets_increase gets_reduce gets_multiply gets_add gets_remove"
)

func slotsOf(subject any) (s slots) {
	s.name = typed.TermOf(subject).Name
	switch subject := subject.(type) {
	case *typed.Func:
		s.forms = verbForms
		if subject.Sort == typed.Def {
			s.known, s.forms = []string{"value"}, "is exists equals in close"
		}
		for f := subject; f != nil; f = f.Original {
			for _, param := range f.Params {
				s.known = append(s.known, param.Name)
			}
		}
		s.known = append(s.known, "you", "self", "who")
	case *typed.Field:
		s.known, s.forms = []string{"it", "value", "stat"}, statForms
		if subject.Sort == typed.Keyword || subject.Sort == typed.Tag {
			s.known, s.forms = []string{"self"}, "reminder"
		}
		for _, param := range subject.Params {
			s.known, s.needs = append(s.known, param.Param), append(s.needs, param.Param)
		}
	case *typed.Zone:
		s.known, s.forms = []string{"zone"}, "the in from into"
	case *typed.Hook:
		s.known, s.needs = []string{"effect", "cost", "test", "name"}, []string{"effect"}
	case typed.Key:
		s.known, s.needs = []string{"event"}, []string{"event"}
	}
	return s
}

// readingProblem says what is wrong with a declaration's reading, or is "".
func readingProblem(subject any, text string, isTranslation bool) string {
	if strings.Contains(text, "\n") {
		return `a reading is on one line; remove the \n`
	}
	r, err := reading.Parse(text)
	if err != nil {
		return "in this reading, " + err.Error()
	}
	s := slotsOf(subject)
	for _, form := range r.Forms() {
		if problem := s.formProblem(form, isTranslation); problem != "" {
			return problem
		}
		for _, t := range r[form] {
			if strings.TrimSpace(t.Source) == "" {
				return "this reading is empty; write its words, or leave it out"
			}
			for part := range t.Slots() {
				if !slices.Contains(s.known, part.Slot) {
					return s.unknown(part.Slot)
				}
			}
			if name := s.leftOut(subject, t); name != "" && form == "" {
				return fmt.Sprintf("this reading leaves out {%s}, so a card's text would not say it", name)
			}
		}
	}
	return ""
}

// formProblem lets a translation have any label that is not near a known one, since a language can have
// forms of its own. A known form can be narrowed by another, as in result_not.
func (s slots) formProblem(form string, isTranslation bool) string {
	known := append(strings.Fields(s.forms), "plural", "possessive", "not")
	if form == "" || slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(form+"_", k+"_") }) {
		return ""
	}
	if hint := bc.Hint(form, known); hint != "" {
		return fmt.Sprintf("a reading has no form '%s'%s", form, hint)
	} else if isTranslation {
		return ""
	}
	const message = "a reading of '%s' has no form '%s'; it has %s. If the word is to be printed, give it a capital"
	return fmt.Sprintf(message, s.name, form, strings.Join(known, ", "))
}

func (s slots) unknown(name string) string {
	own := slices.DeleteFunc(slices.Clone(s.known), func(name string) bool {
		return name == "you" || name == "self" || name == "who" || name == "value" && s.forms != statForms
	})
	if len(own) == 0 {
		return fmt.Sprintf("this reading has {%s}, but '%s' has no parameters", name, s.name)
	}
	if hint := bc.Hint(name, own); hint != "" {
		return fmt.Sprintf("'%s' has no parameter '%s'%s", s.name, name, hint)
	}
	return fmt.Sprintf("'%s' has no parameter '%s'; it has {%s}", s.name, name, strings.Join(slices.Compact(own), "}, {"))
}

// leftOut names a parameter that a template must tell, and does not. One with a default can be left
// out: a card that gives it has it added by its preposition.
func (s slots) leftOut(subject any, t *reading.Template) string {
	for _, name := range s.needs {
		if !t.Tells(name) {
			return name
		}
	}
	f, _ := subject.(*typed.Func)
	for i := 0; f != nil && i < len(f.Params); i++ {
		told := f.Params[i].Optional
		for named := f; named != nil && i < len(named.Params); named = named.Original {
			told = told || t.Tells(named.Params[i].Name)
		}
		if !told {
			return f.Params[i].Name
		}
	}
	return ""
}

// phraseProblem says what is wrong with a part of the grammar, or is "".
func phraseProblem(name string, text syntax.Text) string {
	var err error
	if strings.HasPrefix(name, reading.RulesPrefix) {
		_, err = reading.ParseRules(text.Text)
	} else {
		_, err = reading.Parse(text.Text)
	}
	if err != nil {
		return "in this phrase, " + err.Error()
	}
	return ""
}

// fitsReading reports whether a translated reading can be used. The library's is not for what a game has renamed.
func (t *translator) fitsReading(s subject, parts []syntax.Text) bool {
	if !t.block.InLibrary {
		t.noteSlots(s.node, parts)
	}
	words := syntax.Joined(parts)
	problem := readingProblem(s.node, words.Text, true)
	if problem != "" && !t.predates(s) {
		t.errs.Errorf(words.Pos, "reading", "%s", problem)
	}
	return problem == "" && !(t.block.InLibrary && s.renamed)
}
