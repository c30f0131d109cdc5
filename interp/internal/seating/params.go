package seating

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

func setParam(m *vm.Machine, name, text string) error {
	var valid []string
	for _, param := range m.Program.Params {
		valid = append(valid, param.Name)
	}
	i := slices.Index(valid, name)
	if i < 0 {
		return choices("parameter", name, valid)
	}
	param := m.Program.Params[i]
	words, items := m.Words(param.Operand), []string{text}
	if param.Operand.Type.Shape == bytecode.List {
		items = splitList(m.Program, param, text)
		if len(items) > m.Program.MaxList {
			return refuse("%s takes at most %d values", name, m.Program.MaxList)
		}
		if err := m.Fit(len(items)); err != nil {
			return err
		}
		words[0], words = int64(len(items)), words[1:]
	}
	for i, item := range items {
		value, err := parseValue(m.Program, param, item)
		if err != nil {
			return err
		}
		words[i] = value
	}
	return nil
}

func parseValue(code *bytecode.Program, param bytecode.Param, text string) (int64, error) {
	if param.Operand.Type.Base == bytecode.Definition {
		return parseCard(code, param, text)
	}
	text = bytecode.Fold(text)
	names := []bytecode.Name{{Text: "false"}, {Text: "true"}}
	switch t := param.Operand.Type; t.Base {
	case bytecode.Int:
		value, err := strconv.ParseInt(text, 10, 32)
		if err != nil || value < param.Min || value > param.Max {
			return 0, refuse("%s must be a whole number from %d to %d, not '%s'", param.Name, param.Min, param.Max, text)
		}
		return value, nil
	case bytecode.Enum:
		names = append([]bytecode.Name{{}}, code.Enums[t.Enum].Values...)
	}
	var valid []string
	for value, name := range names {
		if name.Text == "" {
			continue
		}
		if valid = append(valid, name.Text); name.Matches(text) {
			return int64(value), nil
		}
	}
	return 0, choices("value of "+param.Name, text, valid)
}

// splitList cuts at commas, but not at those inside a card's name. Nothing at all is the empty list.
func splitList(code *bytecode.Program, param bytecode.Param, text string) (items []string) {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	parts := strings.Split(text, ",")
	if param.Operand.Type.Base != bytecode.Definition {
		return parts
	}
	names, longest := map[string]bool{}, 1
	for _, name := range cardNames(code) {
		names[bytecode.Fold(name.text)], longest = true, max(longest, 1+strings.Count(name.text, ","))
	}
	for len(parts) > 0 {
		n := min(longest, len(parts))
		for n > 1 && !names[bytecode.Fold(strings.Join(parts[:n], ","))] {
			n--
		}
		items, parts = append(items, strings.Join(parts[:n], ",")), parts[n:]
	}
	return items
}

type cardName struct {
	text string
	card int64
}

// cardNames has each name and alias of the cards that are not private.
func cardNames(code *bytecode.Program) (names []cardName) {
	for id, d := range code.Definitions {
		if !d.IsCard || d.Private {
			continue
		}
		names = append(names, cardName{d.Name.Text, int64(id)})
		for _, alias := range d.Name.Aliases {
			names = append(names, cardName{alias.Text, int64(id)})
		}
	}
	return names
}

// parseCard finds a card as a name in quotes does: an exact match wins over a loose one.
func parseCard(code *bytecode.Program, param bytecode.Param, text string) (int64, error) {
	text = strings.TrimSpace(text)
	folded := bytecode.Fold(text)
	var loose []int64
	var valid []string
	names := cardNames(code)
	if i := slices.IndexFunc(names, func(name cardName) bool { return name.text == text }); i >= 0 {
		return names[i].card, nil
	}
	for _, name := range names {
		if bytecode.Fold(name.text) == folded && !slices.Contains(loose, name.card) {
			loose = append(loose, name.card)
		}
		valid = append(valid, name.text)
	}
	switch len(loose) {
	case 0:
		return 0, choices("card", text, valid)
	case 1:
		return loose[0], nil
	}
	first, second := code.Definitions[loose[0]].Name.Text, code.Definitions[loose[1]].Name.Text
	return 0, refuse(`in %s, '%s' could be "%s" or "%s"; write the name exactly`, param.Name, text, first, second)
}
