package bot

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// Kind is a way of choosing.
type Kind uint8

// The kinds.
const (
	Random Kind = iota
	Greedy
	MCTS
)

var kindNames = []string{Random: "random", Greedy: "greedy", MCTS: "mcts"}

const (
	defaultPlayouts = 100
	maxPlayouts     = 100_000
)

// Spec says which bot plays. The zero value is the random one.
type Spec struct {
	Kind     Kind
	Playouts int // for each decision of MCTS
}

// Parse reads "random", "greedy", "mcts" or "mcts:N".
func Parse(text string) (Spec, error) {
	name, budget, hasBudget := strings.Cut(text, ":")
	switch name {
	case kindNames[Random], kindNames[Greedy]:
		if hasBudget {
			return Spec{}, fmt.Errorf("the bot '%s' takes no number; write '%s', or 'mcts:N' for N playouts", name, name)
		}
		if name == kindNames[Greedy] {
			return Spec{Kind: Greedy}, nil
		}
		return Spec{}, nil
	case kindNames[MCTS]:
		if !hasBudget {
			return Spec{MCTS, defaultPlayouts}, nil
		}
		playouts, err := strconv.Atoi(budget)
		if err != nil || playouts < 1 || playouts > maxPlayouts {
			return Spec{}, fmt.Errorf("the playouts in '%s' must be a whole number from 1 to %d, as in 'mcts:50'", text, maxPlayouts)
		}
		return Spec{MCTS, playouts}, nil
	}
	return Spec{}, fmt.Errorf("there is no bot '%s'%s (the choices are random, greedy, mcts, mcts:N)", text, bytecode.Hint(name, kindNames))
}

// String is what Parse reads, with the budget spelt out.
func (s Spec) String() string {
	if s.Kind == MCTS {
		return kindNames[MCTS] + ":" + strconv.Itoa(s.Playouts)
	}
	return kindNames[s.Kind]
}
