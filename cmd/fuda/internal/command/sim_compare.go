package command

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

// Comparison is what the --compare flags change. A variant or a file is added, or with OLD=NEW
// takes the place of another.
type Comparison struct {
	Deck           string
	Variants, With []string
	Params         map[string]string
}

// sameGame copies a request, so that one can be compiled or changed without the other.
func (r *Request) sameGame() *Request {
	other := *r
	other.Variants, other.With = slices.Clone(r.Variants), slices.Clone(r.With)
	other.Setup.Decks, other.Setup.Params = slices.Clone(r.Setup.Decks), map[string]string{}
	maps.Copy(other.Setup.Params, r.Setup.Params)
	return &other
}

// changed returns the request for a comparison's second side, and the change in words. Without a
// comparison it is nil.
func (r *Request) changed() (changed *Request, about string, err error) {
	changed = r.sameGame()
	var changes []string
	if deck := r.Compare.Deck; deck != "" {
		changed.Setup.Decks = append([]string{deck}, changed.Setup.Decks[min(len(r.Setup.Decks), 1):]...)
		changes = append(changes, "the deck "+deck)
	}
	for _, variant := range r.Compare.Variants {
		words, err := addOrReplace(&changed.Variants, "variant", variant)
		if err != nil {
			return nil, "", err
		}
		changes = append(changes, "the variant "+words)
	}
	for _, file := range r.Compare.With {
		words, err := addOrReplace(&changed.With, "with", file)
		if err != nil {
			return nil, "", err
		}
		changes = append(changes, words)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Compare.Params)) {
		changed.Setup.Params[name] = r.Compare.Params[name]
		changes = append(changes, name+"="+r.Compare.Params[name])
	}
	if changes == nil {
		return nil, "", nil
	}
	return changed, strings.Join(changes, " and "), nil
}

var ownFileHint = map[string]string{"with": "; if that is one of the game's own files, give only the new one, and mark its cards 'override'"}

// addOrReplace applies NEW or OLD=NEW to the values of a flag.
func addOrReplace(values *[]string, flag, change string) (words string, err error) {
	old, replacement, replaces := strings.Cut(change, "=")
	if _, err := os.Stat(change); !replaces || err == nil {
		*values = append(*values, change)
		return change, nil
	}
	i := slices.IndexFunc(*values, func(value string) bool { return filepath.Clean(value) == filepath.Clean(old) })
	if i < 0 {
		return "", usage.Errorf("--compare-%s %s replaces '%s', so it needs --%s %s too%s", flag, change, old, flag, old, ownFileHint[flag])
	}
	(*values)[i] = replacement
	return replacement + " in place of " + old, nil
}
