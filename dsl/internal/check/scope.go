package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// namespace is also the word for its members in messages.
type namespace string

const (
	nsValue      namespace = "name"
	nsEnumValue  namespace = "value"
	nsType       namespace = "kind"
	nsZone       namespace = "zone"
	nsVerb       namespace = "verb"
	nsPhase      namespace = "phase"
	nsStat       namespace = "stat"
	nsPlayerStat namespace = "player stat"
	nsTag        namespace = "tag"
	nsMenu       namespace = "menu"
	nsHook       namespace = "ability"
	nsTrigger    namespace = "trigger class"
	nsCard       namespace = "card"
	nsDeck       namespace = "deck"
	nsRule       namespace = "rule"
	nsMeasure    namespace = "measure"
	nsInvariant  namespace = "invariant"
	nsPolicy     namespace = "replacement policy"
	nsPosition   namespace = "position"
	nsScenario   namespace = "scenario"
)

type key struct {
	space namespace
	name  string
}

// scope is a file's private names, the user's names or the library's. The library's code
// never sees the user's scope, so shadowing a name does not rebind it.
type scope struct {
	parent  *scope
	names   map[key]*entry
	library bool
	// effort is what all scopes have spent on finding names that a wrong one may stand for.
	effort *int
}

// maxEffort is about a second's work. Later errors go without a suggestion, or a file of
// nothing but mistakes would take quadratic time.
const maxEffort = 500_000

func newScope(parent *scope, library bool) *scope {
	s := &scope{parent: parent, names: map[key]*entry{}, library: library, effort: new(int)}
	if parent != nil {
		s.effort = parent.effort
	}
	return s
}

// afford reports whether a search through some names may go ahead, and if so charges for it.
func (s *scope) afford(names int) bool {
	if *s.effort >= maxEffort {
		return false
	}
	*s.effort += names
	return true
}

// entry is a declared name, and what has been made of it so far.
type entry struct {
	key
	at       syntax.Name
	display  bc.Name
	decl     *syntax.Decl
	scope    *scope // where its code looks up names
	home     *scope // where it is listed
	variant  string
	original *entry // what it overrides
	used     bool
	removed  bool
	state    progress

	kind     *model.Kind
	enum     int32
	values   []*model.Node // the enum values of this name
	zone     *model.Zone
	field    *model.Field
	fn       *model.Func
	defaults []*syntax.Expr // of a verb's parameters
	lazy     []bool         // which of them are selectors
	constant *model.Node
	phase    *model.Phase
	menu     *model.Menu
	index    int
}

type progress uint8

const (
	unchecked progress = iota
	checking
	checked
)

// find looks a name up in the nearest scope that has it in any of the namespaces.
func (s *scope) find(name string, spaces ...namespace) *entry {
	for ; s != nil; s = s.parent {
		for _, space := range spaces {
			if e := s.names[key{space, name}]; e != nil && !e.removed {
				return e
			}
		}
	}
	return nil
}

func (s *scope) use(name string, spaces ...namespace) *entry {
	e := s.find(name, spaces...)
	if e != nil {
		e.used = true
	}
	return e
}

func (s *scope) list(spaces ...namespace) (names []string) {
	const skippedForOne = 16 // passing over a name is cheaper than comparing it
	for ; s != nil && s.afford(len(s.names)/skippedForOne); s = s.parent {
		for k, e := range s.names {
			if !e.removed && slices.Contains(spaces, k.space) {
				names = append(names, k.name)
			}
		}
	}
	return names
}

// resolve is use, with an error if the name is unknown.
func (c *checker) resolve(s *scope, name syntax.Name, space namespace) *entry {
	e := s.use(name.Text, space)
	if c.noteUse(name, e); e == nil {
		c.suggestAll(name, s, space)
		c.unknown(name, string(space), s.list(space), c.otherMeaning(s, name.Text))
	}
	return e
}

func (c *checker) otherMeaning(s *scope, name string) string {
	if e := s.find(name, nsZone, nsType, nsVerb, nsPhase, nsStat, nsPlayerStat, nsValue, nsTag, nsHook); e != nil && e.space != nsValue {
		return fmt.Sprintf("'%s' is %s", name, article(string(e.space)))
	}
	return ""
}

// unknown reports a name with the nearest candidate, else with the hint, else with all
// candidates if they are few.
func (c *checker) unknown(name syntax.Name, what string, candidates []string, hint string) {
	if c.suggestWords(name, what, candidates); c.spoilt[name.Text] {
		return
	}
	quote := func(s string) string { return "'" + s + "'" }
	if what == string(nsCard) {
		quote = func(s string) string { return `"` + s + `"` }
	}
	if !c.library.afford(len(candidates)) {
		candidates = nil
	}
	const fewEnough = 8
	message := fmt.Sprintf("there is no %s %s", what, quote(name.Text))
	slices.Sort(candidates)
	switch near := bc.Nearest(name.Text, candidates); {
	case near != "":
		message += "; did you mean " + quote(near) + "?"
	case hint != "":
		message += "; " + hint
	case len(candidates) > 0 && len(candidates) <= fewEnough:
		message += "; the choices are " + strings.Join(slices.Compact(candidates), ", ")
	}
	c.errorf(name.Pos, "unknown-name", "%s", message)
}

func article(noun string) string {
	if noun != "" && strings.ContainsRune("aeio", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

// all returns the live entries of a namespace, in order of declaration.
func (c *checker) all(space namespace) (found []*entry) {
	for _, e := range c.entries {
		if e.space == space && !e.removed {
			found = append(found, e)
		}
	}
	return found
}

func (e *entry) ruleNumbers() (numbers []string) {
	for _, rule := range e.decl.Rules {
		numbers = append(numbers, rule.Number.Text)
	}
	return numbers
}
