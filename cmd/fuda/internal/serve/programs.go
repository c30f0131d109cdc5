package serve

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/decklist"
)

// A program's memory goes by the size of its sources, so the cache is bounded by that too.
const (
	maxPrograms    = 32
	maxCachedBytes = 16 << 20
)

type digest = [sha256.Size]byte

// programs keeps the programs that were used last. A game keeps its own alive after that.
type programs struct {
	noFiles  bool
	encoding encoding.Encoding
	compiler compiler
	recent   []*cached // the latest first
}

type cached struct {
	program *dsl.Program
	// A program is found by what new asked for, or by the sources that its saves hold.
	recipe, sources digest
	size            int
	listed          map[int]string // the names of the decks that the recipe's lists became, by seat
}

// recipe is what new compiles.
type recipe struct {
	Ruleset  string
	Sources  []dsl.File
	Variants []string
	Lists    map[int]string // deck lists, by seat
	OnDisk   digest
}

func (c *programs) fromRecipe(ctx context.Context, r recipe) (entry *cached, err error) {
	if r.Ruleset != "" && !c.noFiles {
		if r.OnDisk, err = load.Digest(r.Ruleset); err != nil {
			return nil, err
		}
	}
	text, err := encode(r)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(text)
	if entry := c.find(func(e *cached) bool { return e.recipe == key }); entry != nil {
		return entry, nil
	}
	listed := map[int]string{}
	program, err := c.compiler.run(ctx, func() (*dsl.Program, error) { return c.compileWithLists(r, listed) })
	if err != nil {
		return nil, err
	}
	bundle, err := program.Bundle()
	if err != nil {
		return nil, err
	}
	entry, err = c.share(bundle, func([]byte) (*dsl.Program, error) { return program, nil })
	if err != nil {
		return nil, err
	}
	entry.recipe, entry.listed = key, listed
	return entry, nil
}

// compileWithLists notes the names of the decks that the recipe's lists become.
func (c *programs) compileWithLists(r recipe, listed map[int]string) (*dsl.Program, error) {
	program, err := c.compile(r)
	if err != nil {
		return nil, err
	}
	for _, seat := range slices.Sorted(maps.Keys(r.Lists)) {
		list, err := decklist.Read(program, fmt.Sprintf("p%d_list", seat+1), []byte(r.Lists[seat]))
		if err != nil {
			return nil, err
		}
		if program, listed[seat], err = list.Declare(program); err != nil {
			return nil, err
		}
	}
	return program, nil
}

func (c *programs) compile(r recipe) (*dsl.Program, error) {
	if r.Ruleset == "" {
		if err := distinct(r.Sources); err != nil {
			return nil, err
		}
		return dsl.Parse(r.Sources...).Compile(r.Variants...)
	}
	ruleset, err := c.read(r.Ruleset)
	if err != nil {
		return nil, err
	}
	if r.Sources != nil {
		if err := distinct(slices.Concat(ruleset.Files(), r.Sources)); err != nil {
			return nil, err
		}
		ruleset = ruleset.With(r.Sources...)
	}
	return ruleset.Compile(r.Variants...)
}

func (c *programs) read(name string) (*dsl.Ruleset, error) {
	if c.noFiles {
		return load.Embedded(name)
	}
	return load.Ruleset(name, c.encoding)
}

// distinct refuses namesakes, which a diagnostic could not tell apart.
func distinct(files []dsl.File) error {
	seen := map[string]bool{}
	for _, file := range files {
		if seen[file.Name] {
			return refuse(codeParams, "two sources are called '%s'; rename one", file.Name)
		}
		seen[file.Name] = true
	}
	return nil
}

func (c *programs) fromBundle(ctx context.Context, bundle []byte) (*dsl.Program, error) {
	entry, err := c.share(bundle, func(bundle []byte) (*dsl.Program, error) {
		return c.compiler.run(ctx, func() (*dsl.Program, error) {
			ruleset, err := dsl.OpenBundle(bundle)
			if err != nil {
				return nil, err
			}
			return ruleset.Compile()
		})
	})
	if err != nil {
		return nil, err
	}
	return entry.program, nil
}

// share finds or makes the entry for a bundle. It compiles the very text that it has hashed, so no
// save can put another program under these sources.
func (c *programs) share(bundle []byte, compile func(bundle []byte) (*dsl.Program, error)) (*cached, error) {
	bundle = canonical(bundle)
	key := sha256.Sum256(bundle)
	if entry := c.find(func(e *cached) bool { return e.sources == key }); entry != nil {
		return entry, nil
	}
	program, err := compile(bundle)
	if err != nil {
		return nil, err
	}
	entry := &cached{program: program, sources: key, size: len(bundle)}
	c.add(entry)
	return entry, nil
}

// canonical undoes the spacing, escapes and order of keys that a client has given a bundle.
func canonical(bundle []byte) []byte {
	var content any
	if json.Unmarshal(bundle, &content) != nil {
		return bundle // whoever opens it says what is wrong
	}
	text, _ := encode(content) // it came from JSON
	return text
}

func (c *programs) find(matches func(*cached) bool) *cached {
	i := slices.IndexFunc(c.recent, matches)
	if i < 0 {
		return nil
	}
	entry := c.recent[i]
	c.recent = slices.Insert(slices.Delete(c.recent, i, i+1), 0, entry)
	return entry
}

func (c *programs) add(entry *cached) {
	kept, size := []*cached{entry}, entry.size
	for _, older := range c.recent {
		if size += older.size; size > maxCachedBytes || len(kept) == maxPrograms {
			break
		}
		kept = append(kept, older)
	}
	c.recent = kept
}
