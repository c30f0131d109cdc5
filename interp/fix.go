package interp

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fuda/fuda/internal/bytecode"
)

// Fix makes the next die roll, draw or other chance that offers an outcome give it. The outcome
// is a number, a card's name, a player or an enum's value. It is a step.
func (g *Game) Fix(outcome string) error {
	if g.Over() {
		return ErrOver
	}
	words, err := g.outcome(outcome)
	if err != nil {
		return err
	}
	return g.play(step{Fix: words})
}

// outcome turns what a user has typed into the name that the journal keeps.
func (g *Game) outcome(typed string) (string, error) {
	if unquoted, err := strconv.Unquote(typed); err == nil {
		typed = unquoted
	}
	if n, err := strconv.ParseInt(bytecode.Fold(typed), 10, 32); err == nil {
		return strconv.FormatInt(n, 10), nil
	}
	names := []bytecode.Name{{Text: "true"}, {Text: "false"}}
	for seat := range g.Players() {
		names = append(names, bytecode.Name{Text: bytecode.PlayerName(seat + 1)})
	}
	for _, definition := range g.machine.Program.Definitions {
		if definition.IsCard {
			names = append(names, definition.Name)
		}
	}
	for _, enum := range g.machine.Program.Enums {
		for _, value := range enum.Values {
			aliases := append(slices.Clip(value.Aliases), bytecode.Alias{Text: value.Text})
			names = append(names, bytecode.Name{Text: bytecode.Spaced(value.Text), Aliases: aliases})
		}
	}
	var texts []string
	for _, name := range names {
		texts = append(texts, name.Text)
	}
	if slices.Contains(texts, typed) {
		return typed, nil
	}
	if i := slices.IndexFunc(names, func(name bytecode.Name) bool { return name.Matches(typed) }); i >= 0 {
		return texts[i], nil
	}
	if hint := bytecode.Hint(typed, texts); hint != "" {
		return "", fmt.Errorf("chance cannot give '%s'%s", typed, hint)
	}
	return "", fmt.Errorf("chance cannot give '%s'; name a number, a card, a player or an enum's value", typed)
}
