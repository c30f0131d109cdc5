package main

import (
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

const rulesetOperand, saveOperand, folderOperand, deckOperands = "RULESET", "FILE", "DIR", "RULESET FILE"

const shellOperand, anyRuleset = "SHELL", "[RULESET]"

// These operands stand for one or more.
const pathOperands, shardOperands = "PATH...", "FILE..."

type subcommand struct {
	name, summary string
	operand       string
	flags         []flagGroup
	run           func(*command.Request) error
}

var subcommands = []subcommand{
	{"list", "list the built-in rulesets, with their variants and decks", "", []flagGroup{jsonFlag}, command.List},
	{"new", "start a game: a small one, or a copy of a built-in one", folderOperand, []flagGroup{newFlags}, command.New},
	{"check", "parse and type-check", rulesetOperand, []flagGroup{jsonFlag}, command.Check},
	{"lint", "check, then warn of what is legal but probably wrong", rulesetOperand, []flagGroup{lintFlags, jsonFlag}, command.Lint},
	{"fmt", "rewrite sources in the one layout", pathOperands, []flagGroup{fmtFlags}, command.Format},
	{"doc", "print a reference, a rulebook, or the cards as data", rulesetOperand, []flagGroup{docFlags, languageFlag}, command.Doc},
	{"print", "write a page of cards to print and cut out", rulesetOperand, []flagGroup{printFlags, styleFlag, languageFlag}, command.Print},
	{"deck", "check a deck list against the deck rules", deckOperands, []flagGroup{tableFlags, jsonFlag}, command.Deck},
	{"compile", "write a self-contained bundle, or print the bytecode", rulesetOperand, []flagGroup{compileFlags}, command.Compile},
	{"test", "run the scenarios", rulesetOperand, []flagGroup{testFlags, jsonFlag}, command.Test},
	{"diff", "show the rulings whose outcome a variant changes", rulesetOperand, []flagGroup{diffFlags, jsonFlag}, command.Diff},
	{"play", "play in a browser: against bots, at one screen, or by link", anyRuleset,
		[]flagGroup{setupFlags, replFlags, judgeFlag, languageFlag, playFlags, styleFlag, jsonFlag}, command.Play},
	{"repl", "play a new or a saved game, at the prompt or from a pipe", rulesetOperand, []flagGroup{setupFlags, replFlags, judgeFlag, languageFlag}, command.REPL},
	{"replay", "print the log of a saved game", saveOperand, []flagGroup{judgeFlag, languageFlag}, command.Replay},
	{"sim", "play many games between bots", rulesetOperand, []flagGroup{setupFlags, batchFlags, simFlags, jsonFlag}, command.Sim},
	{"train", "let a bot learn a game by playing itself", rulesetOperand, []flagGroup{setupFlags, trainFlags}, command.Train},
	{"balance", "train bots, play them, and report which seats, decks and cards are off", rulesetOperand, []flagGroup{setupFlags, balanceFlags, jsonFlag}, command.Balance},
	{"merge", "combine the JSON results of sim's shards", shardOperands, []flagGroup{mergeFlags, jsonFlag}, command.Merge},
	{"tree", "walk a small game's whole tree", rulesetOperand, []flagGroup{setupFlags, treeFlags, jsonFlag}, command.Tree},
	{"fuzz", "check invariants in random games", rulesetOperand, []flagGroup{setupFlags, batchFlags, jsonFlag}, command.Fuzz},
	{"serve", "play games by JSON-RPC on standard input and output", "", []flagGroup{serveFlags, encodingFlag}, command.Serve},
	{"lsp", "run the language server, for an editor", "", []flagGroup{lspFlags, encodingFlag}, command.LSP},
	{"completion", "print a script that completes commands in bash or zsh", shellOperand, nil, command.Completion},
	{"version", "print the version of fuda, its language and its formats", "", []flagGroup{jsonFlag}, command.Version},
}

func commandNames() (names []string) {
	for _, sub := range subcommands {
		names = append(names, sub.name)
	}
	return append(names, "help")
}

func findSubcommand(name string) (subcommand, error) {
	if i := slices.IndexFunc(subcommands, func(s subcommand) bool { return s.name == name }); i >= 0 {
		return subcommands[i], nil
	}
	return subcommand{}, usage.Unknown("command", name, commandNames())
}

func (s subcommand) takesRuleset() bool {
	return s.operand == rulesetOperand || s.operand == anyRuleset || s.operand == deckOperands
}

func (s subcommand) flagSet(request *command.Request) *pflag.FlagSet {
	flags := pflag.NewFlagSet(s.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	if s.takesRuleset() {
		rulesetFlags(flags, request)
	}
	for _, define := range s.flags {
		define(flags, request)
	}
	return flags
}
