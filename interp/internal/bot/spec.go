package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/learn"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Kind is a way of choosing.
type Kind uint8

// The kinds. The first three are in the order of bytecode.BuiltInBots.
const (
	Random Kind = iota
	Greedy
	MCTS
	Trained
	Custom
)

const defaultPlayouts = 100

// Spec says which bot plays. The zero value is the random one.
type Spec struct {
	Kind     Kind
	Playouts int // for each decision of MCTS
	// Strategy, if it is set, names one that comes first. The kind then makes the other choices.
	Strategy string
	// Name is that of a Trained or Custom bot, and the one field after it is what plays.
	Name   string
	Policy *learn.Policy
	Choose *func(m *vm.Machine, seed uint64) (option int, err error)
}

// Parse reads "random", "greedy", "mcts", "mcts:N" or the name of one of a program's strategies. The program may be nil.
func Parse(text string, program *bytecode.Program) (Spec, error) {
	name, budget, hasBudget := strings.Cut(text, ":")
	spec := Spec{Kind: Kind(slices.Index(bytecode.BuiltInBots, name))}
	switch {
	case spec.Kind > MCTS:
		return parseStrategy(text, program)
	case spec.Kind != MCTS && hasBudget:
		return Spec{}, fmt.Errorf("the bot '%s' takes no number; write '%s', or 'mcts:N' for N playouts", name, name)
	case hasBudget:
		var err error
		spec.Playouts, err = strconv.Atoi(budget)
		if err != nil || spec.Playouts < 1 || spec.Playouts > bytecode.MaxPlayouts {
			const message = "the playouts in '%s' must be a whole number from 1 to %d, as in 'mcts:50'"
			return Spec{}, fmt.Errorf(message, text, bytecode.MaxPlayouts)
		}
	case spec.Kind == MCTS:
		spec.Playouts = defaultPlayouts
	}
	return spec, nil
}

func parseStrategy(name string, program *bytecode.Program) (Spec, error) {
	names := slices.Clone(bytecode.BuiltInBots)
	for i := 0; program != nil && i < len(program.Strategies); i++ {
		strategy := &program.Strategies[i]
		if strategy.Name == name {
			spec, err := Parse(strategy.Fallback, nil)
			spec.Strategy = name
			return spec, err
		}
		names = append(names, strategy.Name)
	}
	choices := strings.Join(slices.Insert(slices.Clone(names), len(bytecode.BuiltInBots), "mcts:N"), ", ")
	hint, _, _ := strings.Cut(name, ":")
	return Spec{}, fmt.Errorf("there is no bot '%s'%s (the choices are %s)", name, bytecode.Hint(hint, names), choices)
}

// IsRandom reports whether the bot does nothing but pick at random.
func (s Spec) IsRandom() bool { return s.Kind == Random && s.Strategy == "" }

// Searches reports whether the bot plays games out at each choice, and so is slow.
func (s Spec) Searches() bool { return (s.Kind == Greedy || s.Kind == MCTS) && s.Strategy == "" }

// String is what Parse reads, with the budget spelt out; or the bot's own name.
func (s Spec) String() string {
	switch {
	case s.Strategy != "" || s.Name != "":
		return cmp.Or(s.Name, s.Strategy)
	case s.Kind == MCTS:
		return "mcts:" + strconv.Itoa(s.Playouts)
	}
	return bytecode.BuiltInBots[s.Kind]
}

// Handle carries a Spec through the public API without exposing it: an interp.Bot embeds one.
type Handle struct{ spec Spec }

func (h Handle) unwrap() Spec { return h.spec }

// Wrap hides a spec in a handle.
func Wrap(spec Spec) Handle { return Handle{spec} }

// Unwrap returns the spec of an *interp.Bot.
func Unwrap(bot interface{ unwrap() Spec }) Spec { return bot.unwrap() }
