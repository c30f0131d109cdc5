package dsl

import (
	"github.com/fuda/fuda/dsl/internal/codegen"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lower"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/internal/bytecode"
)

// checkLimits finds the errors that compiling would. That takes longer than all the rest of a check,
// so it is left out for a game that is nowhere near them.
func checkLimits(tree *typed.Program, errs *diag.List) {
	const margin = 4
	if generousMemory(tree) > bytecode.MaxMemory/margin || limitedSharedAbilities(tree) > codegen.MaxKeywordLimits {
		codegen.CheckLimits(lower.Lower(tree), errs)
	}
}

// generousMemory is far more words than a game needs: it gives each part of the code, each variable and
// each slot the room of the largest value. Cards and scenarios share their registers, so the largest
// stands for all. A game with too many slots has too many of these words too.
func generousMemory(tree *typed.Program) int {
	const sharing = 8 // cards' code is at a few heights of the call graph, and each has its own registers
	values := tree.Size.Rules + sharing*tree.Size.LargestEntry + len(tree.Fields)*tree.MaxPlayers
	for _, zone := range tree.Zones {
		slots := 1
		if zone.Index != nil {
			slots = len(zone.Index.Values)
		}
		values += slots * (tree.MaxPlayers + 1)
	}
	for _, a := range tree.Abilities {
		if a.Keyword != nil {
			values += 4 // the sets of its flags
		}
	}
	longest := max(bytecode.MaxObjects/64, tree.ListLimit)
	if tree.Size.ListsCards {
		longest = max(longest, len(tree.Cards))
	}
	longest = max(longest, len(tree.Cards)/64) // a set of their names
	note := func(value typed.Expr) {
		if fixed, ok := value.(*typed.Const); !ok {
			values++ // it depends on parameters, and is kept in a variable
		} else if list, ok := fixed.Value.(typed.List); ok {
			longest = max(longest, len(list))
		}
	}
	notePrinted := func(settings []typed.Setting) {
		for _, setting := range settings {
			for _, value := range setting.Values {
				note(value)
			}
		}
	}
	for _, field := range tree.Fields {
		if field.Default != nil {
			note(field.Default)
		}
	}
	for _, kind := range tree.Kinds {
		notePrinted(kind.Defaults)
	}
	for _, card := range tree.Cards {
		notePrinted(card.Settings)
	}
	return values * (longest + 1)
}

// limitedSharedAbilities counts those with `once per` of the keyword or the kind that has most.
func limitedSharedAbilities(tree *typed.Program) (most int) {
	counts := map[[2]any]int{}
	for _, a := range tree.Abilities {
		if a.OncePer != nil && (a.Keyword != nil || a.Kind != nil) {
			owner := [2]any{a.Keyword, a.Kind}
			counts[owner]++
			most = max(most, counts[owner])
		}
	}
	return most
}
