package repl

import (
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// folded also drops underscores, since a name is shown with spaces where its source has them.
func folded(name string) string { return strings.ReplaceAll(bytecode.Fold(name), "_", "") }

// matching returns the names that are what was typed, or else those that contain it.
func matching(names []string, typed string) []string {
	var whole, partial []string
	key := folded(typed)
	for _, name := range distinct(names) {
		if folded(name) == key {
			whole = append(whole, name)
		} else if strings.Contains(folded(name), key) {
			partial = append(partial, name)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return partial
}

func distinct(names []string) (unique []string) {
	met := map[string]bool{}
	for _, name := range names {
		if !met[name] {
			unique, met[name] = append(unique, name), true
		}
	}
	return unique
}
