package dsl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

const (
	bundleFormat  = "fuda-bundle"
	bundleVersion = 1
)

// bundle holds sources, not bytecode: compiling takes milliseconds, the bytecode stays free
// to change, and a bundle from a stranger can do nothing that source text cannot.
type bundle struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Variants []string `json:"variants"`
	Files    []File   `json:"files"`
	Library  []File   `json:"library"`
}

// Bundle returns the program as one self-contained file, for OpenBundle.
func (p *Program) Bundle() ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(bundle{bundleFormat, bundleVersion, append([]string{}, p.variants...), p.ruleset.files, p.ruleset.library[1:]})
	return data.Bytes(), err
}

// OpenBundle reads a bundle. The variants that it was compiled with always apply.
func OpenBundle(data []byte) (*Ruleset, error) {
	var header struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := json.Unmarshal(data, &header)
	switch {
	case err != nil && bytes.Contains(data, []byte(bundleFormat)):
		return nil, fmt.Errorf("this bundle is damaged or cut off (%w); compile it again", err)
	case err != nil || header.Format != bundleFormat:
		return nil, errors.New("this is not a bundle from 'fuda compile'; a source file's name must end in .fuda")
	case header.Version != bundleVersion:
		return nil, fmt.Errorf("this bundle has format version %d, but this fuda reads version %d; update fuda", header.Version, bundleVersion)
	}
	var b bundle
	if err := json.Unmarshal(data, &b); err != nil || len(b.Files) == 0 {
		return nil, errors.New("this bundle is damaged: its files cannot be read; compile it again")
	}
	return (&Ruleset{pinned: b.Library, always: b.Variants}).With(b.Files...), nil
}
