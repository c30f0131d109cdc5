package command

import (
	"embed"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
)

//go:embed completion.bash completion.zsh
var completionScripts embed.FS

// Shells lists those that Completion has a script for.
func Shells() []string { return []string{"bash", "zsh"} }

// Completion prints the script for the shell that is its operand.
func Completion(r *Request) error {
	script, err := completionScripts.ReadFile("completion." + r.Ruleset)
	if err != nil {
		return usage.Unknown("shell", r.Ruleset, Shells())
	}
	_, err = r.Stdout.Write(script)
	return err
}

// VariantNames lists the ruleset's variants, or none if it cannot be read.
func (r *Request) VariantNames() (names []string) {
	for _, variant := range r.rulesetSoFar().Variants() {
		names = append(names, variant.Name)
	}
	return names
}

// DeckNames lists the ruleset's decks, or none if it does not compile.
func (r *Request) DeckNames() (names []string) {
	program, err := r.rulesetSoFar().Compile(r.Variants...)
	if err != nil {
		return nil
	}
	for _, deck := range program.Decks() {
		names = append(names, deck.Name)
	}
	return names
}

// rulesetSoFar is an empty ruleset where the line names none that can be read.
func (r *Request) rulesetSoFar() *dsl.Ruleset {
	if ruleset, err := r.load(); err == nil {
		return ruleset
	}
	return dsl.Parse()
}
