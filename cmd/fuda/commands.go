package main

import (
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

type subcommand struct {
	name, summary string
	takesRuleset  bool
	flags         []flagGroup
	run           func(*command.Request) error
}

var subcommands = []subcommand{
	{"list", "list the built-in rulesets, with their variants and decks", false, []flagGroup{jsonFlag}, command.List},
	{"check", "parse and type-check", true, []flagGroup{jsonFlag}, command.Check},
	{"lint", "check, then warn of what is legal but probably wrong", true, []flagGroup{jsonFlag}, command.Lint},
	{"compile", "write a self-contained bundle, or print the bytecode", true, []flagGroup{compileFlags}, command.Compile},
	{"test", "run the scenarios", true, []flagGroup{testFlags, jsonFlag}, command.Test},
	{"repl", "play a game, at the prompt or from a pipe", true, []flagGroup{setupFlags, replFlags}, command.REPL},
	{"sim", "play many games between bots", true, []flagGroup{setupFlags, batchFlags, simFlags, jsonFlag}, command.Sim},
	{"tree", "walk a small game's whole tree", true, []flagGroup{setupFlags, treeFlags, jsonFlag}, command.Tree},
	{"fuzz", "check invariants in random games", true, []flagGroup{setupFlags, batchFlags, jsonFlag}, command.Fuzz},
}

func findSubcommand(name string) (subcommand, error) {
	var names []string
	for _, sub := range subcommands {
		names = append(names, sub.name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return subcommands[i], nil
	}
	return subcommand{}, usage.Unknown("command", name, append(names, "help"))
}

func (s subcommand) flagSet(request *command.Request) *pflag.FlagSet {
	flags := pflag.NewFlagSet(s.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	if s.takesRuleset {
		rulesetFlags(flags, request)
	}
	for _, define := range s.flags {
		define(flags, request)
	}
	return flags
}
