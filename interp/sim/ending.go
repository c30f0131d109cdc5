package sim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

// wordEnding gives an ending's place in the code, and says it in words: those of its rule, if it has one.
func (s *side) wordEnding(ending vm.Ending) (how, words string) {
	code := s.first.code
	switch site := ending.Site; {
	case ending.StateRule != "":
		i := slices.IndexFunc(code.StateRules, func(r bytecode.StateRule) bool { return r.Name == ending.StateRule })
		words = fmt.Sprintf("the rule '%s' applied", bytecode.Spaced(ending.StateRule))
		cited := func(r bytecode.Rule) bool { return slices.Contains(code.StateRules[i].Rules, r.Number) }
		return "state rule " + ending.StateRule, words + s.ruleWhere(cited)
	case site.File != "":
		line := strings.TrimSpace(s.program.Ruleset().Line(site.File, site.Line))
		return fmt.Sprintf("%s:%d: %s", baseName(site.File), site.Line, line), s.wordSite(site)
	}
	return "played out, and decided by the scores", "played out, and decided by the scores"
}

var declaration = regexp.MustCompile(`^(?:override |private )*(card|phase|step|action|effect|event|keyword) ("[^"]*"|\pL[\pL\pN_]*)`)

// wordSite names the declaration that a line is in.
func (s *side) wordSite(site bytecode.Site) string {
	for line := site.Line; line > 0; line-- {
		found := declaration.FindStringSubmatch(s.program.Ruleset().Line(site.File, line))
		if found == nil {
			continue
		}
		words := fmt.Sprintf("the %s '%s' ended it", found[1], bytecode.Spaced(strings.Trim(found[2], `"`)))
		if found[1] == "phase" && found[2] == "game" {
			words = "played to its end"
		}
		// A rule stands right above its code, with its text on lines that are indented.
		for line--; strings.HasPrefix(s.program.Ruleset().Line(site.File, line), " "); line-- {
		}
		return words + s.ruleWhere(func(r bytecode.Rule) bool { return r.Site.File == site.File && r.Site.Line == line })
	}
	return fmt.Sprintf("line %d of %s ended it", site.Line, baseName(site.File))
}

func (s *side) ruleWhere(is func(bytecode.Rule) bool) string {
	for _, rule := range s.first.code.Rules {
		if is(rule) && rule.Text != "" {
			return fmt.Sprintf(" (%s: %s)", rule.Number, rule.Text)
		}
	}
	return ""
}
