package bytecode

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the key under which a quoted name is looked up: case, spaces, the middle dot
// and title brackets do not count. The compiler and a running game must agree on it.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '・' || r == '·' || r == '《' || r == '》' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// Nearest returns the candidate that name most likely misspells, or "".
func Nearest(name string, candidates []string) string {
	const longestName = 200 // distance is quadratic, and nobody mistypes a longer name
	want := []rune(Fold(name))
	if len(want) > longestName {
		return ""
	}
	best, bestDistance := "", max(1, len(want)/3)*2+1
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		have := []rune(Fold(candidate))
		if candidate == name || len(have) > longestName {
			continue
		}
		distance := 2 * levenshtein.ComputeDistance(string(want), string(have))
		if distance == 4 && sameLetters(want, have) {
			distance = 1 // swapped letters are the likeliest slip
		}
		if distance < bestDistance && distance < 2*len(want) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Hint suggests the choice that name most likely misspells, as the end of a sentence, or is "".
func Hint(name string, choices []string) string {
	if near := Nearest(name, choices); near != "" {
		return "; did you mean '" + near + "'?"
	}
	return ""
}

// Unknown says that a name is none of the choices, and gives those.
func Unknown(what, name string, choices []string) string {
	start := "there is no " + what + " '" + name + "'"
	if len(choices) == 0 {
		return start + "; this game has none"
	}
	return start + Hint(name, choices) + " (the choices are " + strings.Join(choices, ", ") + ")"
}

func sameLetters(a, b []rune) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// Matches reports whether what a user typed is this name, or one of its aliases.
func (n Name) Matches(typed string) bool {
	key := Fold(typed)
	return Fold(n.Text) == key || slices.ContainsFunc(n.Aliases, func(a Alias) bool { return Fold(a.Text) == key })
}

// In returns the name's alias in a language, or else the name itself.
func (n Name) In(language string) string {
	if i := slices.IndexFunc(n.Aliases, func(a Alias) bool { return a.Language == language }); i >= 0 && language != "" {
		return n.Aliases[i].Text
	}
	return n.Text
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// Quote writes a text as a string of fuda, for the code that generates source.
func Quote(text string) string { return `"` + escapes.Replace(text) + `"` }

// Spaced is a declared name as players read it. Views name things so, and their readers match on that.
func Spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// PlayerName is what a player is called, counting from 1.
func PlayerName[N int | int64](player N) string { return "p" + strconv.Itoa(int(player)) }
