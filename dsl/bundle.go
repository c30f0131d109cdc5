package dsl

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/input"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

const (
	bundleFormat  = "fuda-bundle"
	bundleVersion = 2
)

type bundleHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// bundle holds sources, not bytecode: compiling takes milliseconds, the bytecode stays free
// to change, and a bundle from a stranger can do nothing that source text cannot.
type bundle struct {
	bundleHeader
	// Checksum catches accidents, not forgers. Without one, a bundle is taken as it is.
	Checksum string            `json:"checksum"`
	Variants shortList[string] `json:"variants"`
	Files    shortList[File]   `json:"files"`
	Library  shortList[File]   `json:"library"`
	// FromVersion1 names the files that were first stored in that format.
	FromVersion1 shortList[string] `json:"from_version_1,omitempty"`
}

// Bundle returns the program as one self-contained file, for [OpenBundle]: its sources, the
// library's modules that they use, and its variants. The error is a *LimitError.
func (p *Program) Bundle() ([]byte, error) {
	b := bundle{
		bundleHeader: bundleHeader{bundleFormat, bundleVersion}, Variants: append([]string{}, p.variants...),
		Files: slices.DeleteFunc(p.ruleset.Files(), p.ruleset.isNotes), Library: p.ruleset.library[1:],
	}
	for _, file := range slices.Concat(b.Files, b.Library) {
		if p.ruleset.storedAs[file.Name] == 1 {
			b.FromVersion1 = append(b.FromVersion1, file.Name)
		}
	}
	b.Checksum = b.sum()
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(b); err != nil {
		return nil, err
	} else if data.Len() > source.MaxBundleMB<<20 {
		return nil, errHugeBundle
	}
	return data.Bytes(), nil
}

// fingerprint covers what a bundle would hold, but not folders and the kind of line end, which
// differ between hosts.
func (r *Ruleset) fingerprint() string {
	hash := sha256.New()
	for _, file := range slices.Concat(slices.DeleteFunc(r.Files(), r.isNotes), r.library[1:]) {
		text := strings.ReplaceAll(string([]rune(file.Text)), "\r\n", "\n") // as a bundle holds it, if it is not UTF-8
		fmt.Fprintf(hash, "%q %d\n%s", path.Base(strings.ReplaceAll(file.Name, `\`, "/")), len(text), text)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

var errHugeBundle = &LimitError{fmt.Sprintf("a bundle has at most %d MB", source.MaxBundleMB)}

// sum goes by content, so that a bundle can pass through a program that lays JSON out in its own way.
func (b *bundle) sum() string {
	hash := sha256.New()
	add := func(text string) {
		text = string([]rune(text)) // as JSON will hold it, if it is not UTF-8
		fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	for _, variant := range b.Variants {
		add(variant)
	}
	for _, file := range slices.Concat(b.Files, b.Library) {
		add(file.Name)
		add(file.Text)
	}
	for _, name := range b.FromVersion1 {
		add(name)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// OpenBundle reads and verifies a bundle. The variants that it was compiled with always apply.
// Its sources are checked like any others, by Check or Compile. The error is an *OpenError or
// a *LimitError.
func OpenBundle(data []byte) (*Ruleset, error) {
	if len(data) > source.MaxBundleMB<<20 {
		return nil, errHugeBundle
	}
	var b bundle
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := json.Unmarshal(data, &b)
	if errors.Is(err, errLongList) {
		return nil, err
	} else if err != nil { // a later version may have another shape
		json.Unmarshal(data, &b.bundleHeader) // what it leaves empty is reported below
	}
	switch {
	case b.Format == "" && err != nil && bytes.Contains(data, []byte(bundleFormat)):
		return nil, &OpenError{Message: "this bundle is damaged or cut off; compile it again"}
	case b.Format != bundleFormat:
		return nil, &OpenError{Message: "this is not a bundle from 'fuda compile'; a source file's name must end in .fuda"}
	case b.Version > bundleVersion:
		return nil, &OpenError{Message: fmt.Sprintf("this bundle has format version %d, but this fuda reads version %d; update fuda", b.Version, bundleVersion), Newer: true}
	case err != nil || len(b.Files) == 0:
		return nil, damagedBundle("its files cannot be read")
	}
	if err := b.verify(); err != nil {
		return nil, err
	}
	if b.Version == 1 {
		b.upgradeTables()
	}
	ruleset := (&Ruleset{pinned: b.Library, always: b.Variants, storedAs: b.versions()}).With(b.Files...)
	if _, err := ruleset.selectVariants(nil); err != nil && len(ruleset.mistakes) == 0 {
		return nil, damagedBundle(source.Printable(err.Error()))
	} else if err != nil {
		ruleset.always = nil // a mistake has hidden a variant, and is the thing to report
	}
	return ruleset, nil
}

// upgradeTables makes the tables of a version 1 bundle say what they meant.
func (b *bundle) upgradeTables() {
	if !slices.ContainsFunc(b.Files, isTable) {
		return
	}
	rules := (&Ruleset{pinned: b.Library}).With(slices.DeleteFunc(slices.Clone(b.Files), isTable)...)
	vocabulary := table.NewVocabulary(rules.libraryTrees, rules.trees)
	for i, file := range b.Files {
		if isTable(file) {
			b.Files[i].Text = table.FromVersion1(file.Name, file.Text, vocabulary)
		}
	}
}

// versions gives the format version that each file was first stored with.
func (b *bundle) versions() map[string]int {
	versions := map[string]int{}
	for _, file := range slices.Concat(b.Files, b.Library) {
		versions[file.Name] = b.Version
	}
	for _, name := range b.FromVersion1 {
		if versions[name] != 0 {
			versions[name] = 1
		}
	}
	return versions
}

func damagedBundle(why string) error {
	return &OpenError{Message: fmt.Sprintf("this bundle is damaged: %s; compile it again", why)}
}

// verify finds what no compiler could have written.
func (b *bundle) verify() error {
	all := slices.Concat(b.Files, b.Library)
	if _, err := pastLimit(b.Files); err != nil {
		return err
	} else if _, err := pastLimit(b.Library); err != nil {
		return err
	}
	switch {
	case b.Version < 1:
		return damagedBundle(fmt.Sprintf("there is no format version %d", b.Version))
	case b.Checksum != "" && b.Checksum != b.sum():
		return damagedBundle("its checksum does not match")
	case slices.ContainsFunc(b.Variants, func(name string) bool { return !isPlainName(name) }):
		return damagedBundle("no variant can have the name that it gives")
	}
	for i, file := range all {
		if !isPlainName(file.Name) || bytecode.InLibrary(file.Name) != (i >= len(b.Files)) {
			return damagedBundle(fmt.Sprintf("no file can have the name %.80q", file.Name))
		}
	}
	return nil
}

func isPlainName(name string) bool {
	const longestPath = 4096
	return len(name) <= longestPath && source.Printable(name) == name
}

var errLongList = &LimitError{fmt.Sprintf("a bundle has at most %d files", input.MaxFiles)}

// shortList is refused before its length can use up the memory.
type shortList[T string | File] []T

func (l *shortList[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if first, err := decoder.Token(); err != nil || first != nil && first != json.Delim('[') {
		return errors.New("not a list")
	}
	for decoder.More() {
		var item T
		if len(*l) == input.MaxFiles {
			return errLongList
		} else if err := decoder.Decode(&item); err != nil {
			return err
		}
		*l = append(*l, item)
	}
	return nil
}
