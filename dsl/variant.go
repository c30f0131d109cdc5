package dsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// Variant is an optional change to a game's rules.
type Variant struct {
	Name, About string
	// Requires names the variants that come with it, and Excludes those that cannot.
	Requires, Excludes []string
}

func (r *Ruleset) headers() (headers []*syntax.VariantHeader) {
	for _, tree := range r.trees {
		for _, variant := range tree.Variants {
			headers = append(headers, variant.Header)
		}
	}
	return headers
}

// limitVariants reports the first variant too many, and then leaves them all out. The limit bounds
// the work of Check, which compiles each.
func (r *Ruleset) limitVariants() {
	seen := map[string]bool{}
	for _, header := range r.headers() {
		for _, name := range header.Names {
			if seen[name.Text] = true; len(seen) > syntax.MaxVariants {
				r.mistakes = append(r.mistakes, diag.Diagnostic{Pos: name.Pos, Code: "limit", Message: syntax.TooManyVariants})
				for _, tree := range r.trees {
					tree.Variants = nil
				}
				return
			}
		}
	}
}

// Variants lists the game's variants. One can be declared in several parts.
func (r *Ruleset) Variants() (variants []Variant) {
	for _, header := range r.headers() {
		for _, name := range header.Names {
			i := slices.IndexFunc(variants, func(v Variant) bool { return v.Name == name.Text })
			if i < 0 {
				i, variants = len(variants), append(variants, Variant{Name: name.Text})
			}
			variants[i].add(header)
		}
	}
	return variants
}

func (v *Variant) add(header *syntax.VariantHeader) {
	if header.About != nil {
		v.About = header.About.Text
	}
	for _, name := range header.Requires {
		v.Requires = append(v.Requires, name.Text)
	}
	for _, name := range header.Excludes {
		if name.Text != v.Name {
			v.Excludes = append(v.Excludes, name.Text)
		}
	}
}

func (r *Ruleset) variantNames() (names []string) {
	for _, variant := range r.Variants() {
		names = append(names, variant.Name)
	}
	return names
}

func (r *Ruleset) baseAndEachVariant() [][]string {
	choices := [][]string{nil}
	for _, name := range r.variantNames() {
		choices = append(choices, []string{name})
	}
	return choices
}

func (r *Ruleset) checkHeaders(errs *diag.List) {
	names := r.variantNames()
	for _, header := range r.headers() {
		for _, name := range slices.Concat(header.Requires, header.Excludes) {
			if !slices.Contains(names, name.Text) {
				errs.Errorf(name.Pos, "unknown-name", "%s", bytecode.Unknown("variant", name.Text, names))
			}
		}
	}
}

// selectVariants adds what the variants require, and orders them by declaration, each after
// its requirements, so that the order in which they were asked for changes nothing.
func (r *Ruleset) selectVariants(asked []string) (selected []string, err error) {
	all, names := r.Variants(), r.variantNames()
	asked = slices.Concat(r.always, asked)
	for _, name := range asked {
		if !slices.Contains(names, name) {
			return nil, &SettingError{bytecode.Unknown("variant", name, names)}
		}
	}
	visited := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if i := slices.Index(names, name); i >= 0 && !visited[name] {
			visited[name] = true
			for _, required := range all[i].Requires {
				add(required)
			}
			selected = append(selected, name)
		}
	}
	for _, name := range names {
		if slices.Contains(asked, name) {
			add(name)
		}
	}
	for _, variant := range all {
		for _, excluded := range variant.Excludes {
			if visited[variant.Name] && visited[excluded] {
				return nil, conflict(all, variant, excluded)
			}
		}
	}
	return selected, nil
}

func conflict(all []Variant, variant Variant, excluded string) error {
	var others []string
	for _, other := range all {
		if other.Name != variant.Name && !excludes(all, variant.Name, other.Name) && !excludes(all, other.Name, variant.Name) {
			others = append(others, other.Name)
		}
	}
	choices := variant.Name + " combines with no other variant"
	if len(others) > 0 {
		choices = variant.Name + " combines with " + strings.Join(others, ", ")
	}
	return &SettingError{fmt.Sprintf("the variants %s and %s conflict; choose one (%s)", variant.Name, excluded, choices)}
}

// excludes reports whether one variant rules out another, or something that the other requires.
func excludes(all []Variant, name, other string) bool {
	find := func(name string) Variant {
		return all[slices.IndexFunc(all, func(v Variant) bool { return v.Name == name })]
	}
	ruledOut := find(name).Excludes
	for _, variant := range all {
		if slices.Contains(find(name).Requires, variant.Name) {
			ruledOut = slices.Concat(ruledOut, variant.Excludes)
		}
	}
	return slices.ContainsFunc(append(slices.Clone(find(other).Requires), other), func(n string) bool { return slices.Contains(ruledOut, n) })
}
