package command

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// cardEdit is a --set CARD.STAT=VALUE. It becomes a table that overrides the card, so a save has it too.
type cardEdit struct{ card, stat, value string }

func (e cardEdit) String() string { return e.card + "." + e.stat + "=" + e.value }

// cutStat reads CARD.STAT. No parameter and no stat has a dot in its name, though a card can.
func cutStat(name string) (card, stat string, ok bool) {
	dot := strings.LastIndex(name, ".")
	if dot < 0 {
		return "", "", false
	}
	return strings.Trim(name[:dot], `" `), strings.TrimSpace(name[dot+1:]), true
}

// takeCardEdits moves them from the parameters to the sources.
func (r *Request) takeCardEdits() (edits []cardEdit) {
	for _, name := range slices.Sorted(maps.Keys(r.Setup.Params)) {
		card, stat, ok := cutStat(name)
		if !ok {
			continue
		}
		edit := cardEdit{card, stat, r.Setup.Params[name]}
		delete(r.Setup.Params, name)
		var table strings.Builder
		csv.NewWriter(&table).WriteAll([][]string{{"name", "override", stat}, {card, "yes", edit.value}}) // to memory
		edits = append(edits, edit)
		file := dsl.File{Name: fmt.Sprint(load.EditPrefix, len(edits), ".csv"), Text: table.String()}
		r.deckSources = append(slices.Clip(r.deckSources), file)
	}
	return edits
}

// checkEdits refuses one that has changed nothing, as when a variant has the last word on the card.
func checkEdits(program *dsl.Program, edits []cardEdit) error {
	code := bytecode.Unwrap(program)
	for _, edit := range edits {
		if strings.TrimSpace(edit.value) == "" {
			return usage.Errorf("--set %s needs a value", edit)
		}
		wanted, err := strconv.ParseInt(edit.value, 10, 64)
		if got, ok := code.PrintedNumber(code.CardNamed(edit.card), edit.stat); err == nil && ok && got != wanted {
			return usage.Errorf("--set %s has no effect, since a variant overrides the card; it stays %d", edit, got)
		}
	}
	return nil
}

// misnamed explains a failure to compile with edits, if one names no card or no stat of it.
func (r *Request) misnamed(edits []cardEdit) error {
	ruleset, err := load.Ruleset(r.Ruleset, r.Encoding, r.With...)
	if err != nil {
		return nil
	}
	program, err := ruleset.Compile(r.Variants...)
	if err != nil {
		return err
	}
	code := bytecode.Unwrap(program)
	for _, edit := range edits {
		var names []string
		card := code.CardNamed(edit.card)
		if card == nil {
			for _, other := range program.Cards() {
				names = append(names, other.Name)
			}
			return usage.Errorf("--set %s: there is no card '%s'%s", edit, edit.card, bytecode.Hint(edit.card, names))
		}
		for _, stat := range code.Stats {
			if stat.Printed && stat.Kinds.Has(int(card.Kind)) {
				names = append(names, stat.Name.Text)
			}
		}
		if !slices.Contains(names, edit.stat) {
			const message = "--set %s: %s has no printed stat '%s' (the choices are %s)"
			return usage.Errorf(message, edit, card.Name.Text, edit.stat, strings.Join(names, ", "))
		}
	}
	return nil
}
