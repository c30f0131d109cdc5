// Package gamegen writes small random games as fuda source, for tests that play them in two ways.
//
// A game grows from the form "game" in a grammar. A form is source text with holes:
//
//	$int        any form of the sort "int"
//	$unit1      the same text wherever it stands in this form
//	$int[it]    a form that may use the local name `it`; see locals
//	$#          a number that no other form has, for names
//
// Most words that forms use are declared by a feature, and a game has only a few features. It
// takes no form that needs another, and prefers those that use its own. So games stay small, what
// one form changes another is likely to read, and the compiler meets games that lack a mechanism.
//
// To cover a new part of the language, add a line to a table of forms, and a feature if the line
// needs a declaration. A form must check clean wherever its sort can stand, and must end.
package gamegen

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// locals gives the sort of each name that a hole can bring into scope.
var locals = map[string]string{
	"it": "unit", "self": "unit", "c": "unit", "d": "unit", "cs": "units", "n": "int", "you": "player", "p": "player",
}

const (
	featuresPerGame = 6
	// featureWeight is how much likelier a form is for using one of the game's features.
	featureWeight = 4
)

// form is a parsed entry of a table.
type form struct {
	texts    []string // before each hole, and after the last
	holes    []hole
	features []string
	// recursive is set if a hole can lead back to the form's own sort.
	recursive bool
	// looksAtEnd is set if it uses `top` or `bottom`, which a lasting value about `it` may not.
	looksAtEnd bool
}

type hole struct {
	sort, label string
	binds       []string
}

var (
	holePattern = regexp.MustCompile(`\$([a-z_]+|#)(\d?)(?:\[([a-z ]+)\])?`)
	wordPattern = regexp.MustCompile(`[A-Za-z_]+`)
	declaredBy  = indexFeatures()
	grammar     = parseTables(queries, changes, abilities, frames)
)

func parse(text string) *form {
	f := &form{texts: holePattern.Split(text, -1)}
	for _, match := range holePattern.FindAllStringSubmatch(text, -1) {
		f.holes = append(f.holes, hole{match[1], match[2], strings.Fields(match[3])})
	}
	for _, word := range wordPattern.FindAllString(strings.Join(f.texts, " "), -1) {
		f.looksAtEnd = f.looksAtEnd || word == "top" || word == "bottom"
		if name := declaredBy[word]; name != "" && !slices.Contains(f.features, name) {
			f.features = append(f.features, name)
		}
	}
	return f
}

func indexFeatures() map[string]string {
	index := map[string]string{}
	for name := range features {
		for word := range strings.FieldsSeq(name) {
			index[word] = name
		}
	}
	return index
}

func parseTables(tables ...map[string][]string) map[string][]*form {
	sorts := map[string][]*form{}
	for _, table := range tables {
		for sort, texts := range table {
			for _, text := range texts {
				sorts[sort] = append(sorts[sort], parse(text))
			}
		}
	}
	for sort, forms := range sorts {
		for _, f := range forms {
			f.recursive = leadsTo(sorts, f, sort, map[string]bool{})
		}
	}
	return sorts
}

func leadsTo(sorts map[string][]*form, f *form, sort string, seen map[string]bool) bool {
	for _, h := range f.holes {
		if h.sort == sort {
			return true
		}
		if seen[h.sort] {
			continue
		}
		seen[h.sort] = true
		if slices.ContainsFunc(sorts[h.sort], func(next *form) bool { return leadsTo(sorts, next, sort, seen) }) {
			return true
		}
	}
	return false
}

// writer writes one game.
type writer struct {
	random   *rand.Rand
	features []string
	numbers  int
	taken    func(*form)
}

// Game returns the source of a game, which depends on the seed alone.
func Game(seed uint64) string { return write(seed, func(*form) {}) }

func write(seed uint64, taken func(*form)) string {
	w := &writer{random: rand.New(rand.NewPCG(seed, 0)), taken: taken}
	names := slices.Sorted(maps.Keys(features))
	for _, i := range w.random.Perm(len(names))[:featuresPerGame] {
		w.include(names[i])
	}
	text := fmt.Sprintf("game \"Generated %d\"\n%s\n", seed, w.expand("game", nil, 0))
	for len(w.features) > 0 {
		declaration := parse(features[w.features[0]])
		w.features = w.features[1:] // so that no function calls itself without end
		text += w.fill(declaration, nil, 0) + "\n"
	}
	return text
}

// include adds a feature, and those that its declaration uses.
func (w *writer) include(name string) {
	if slices.Contains(w.features, name) {
		return
	}
	w.features = append(w.features, name)
	for _, used := range parse(features[name]).features {
		w.include(used)
	}
}

// expand writes a form of a sort. depth counts the recursive forms around it.
func (w *writer) expand(sort string, scope []string, depth int) string {
	for _, name := range slices.Backward(scope) {
		if locals[name] == sort && w.random.IntN(5) < 3 {
			return name
		}
	}
	// Most queries stay shallow: one that reads many things is woken by any, which hides a missed change.
	f := w.pick(sort, w.random.IntN(4) < 2*depth-1)
	for f.looksAtEnd && slices.Contains(scope, "it") {
		f = w.pick(sort, false)
	}
	w.taken(f)
	if f.recursive {
		depth++
	}
	return w.fill(f, scope, depth)
}

// pick draws a form that the game's features allow.
func (w *writer) pick(sort string, shallow bool) *form {
	var picked *form
	total := 0
	for _, f := range grammar[sort] {
		weight := 1
		if len(f.features) > 0 {
			weight = featureWeight
		}
		if shallow && f.recursive || slices.ContainsFunc(f.features, w.lacks) {
			continue
		}
		total += weight
		if w.random.IntN(total) < weight {
			picked = f
		}
	}
	switch {
	case picked != nil:
		return picked
	case shallow:
		return w.pick(sort, false)
	}
	panic("gamegen: the sort " + sort + " needs a form that uses no feature")
}

func (w *writer) lacks(feature string) bool { return !slices.Contains(w.features, feature) }

func (w *writer) fill(f *form, scope []string, depth int) string {
	w.numbers++
	labelled := map[string]string{"#": strconv.Itoa(w.numbers)}
	var text strings.Builder
	for i, h := range f.holes {
		filling, known := labelled[h.sort+h.label]
		if !known {
			filling = w.expand(h.sort, slices.Concat(scope, h.binds), depth)
		}
		if h.label != "" {
			labelled[h.sort+h.label] = filling
		}
		text.WriteString(f.texts[i] + filling)
	}
	return text.String() + f.texts[len(f.holes)]
}
