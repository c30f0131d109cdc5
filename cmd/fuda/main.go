// Fuda checks, tests, plays and simulates card games written in the fuda language.
//
// Run "fuda help" for the commands, or see docs/commands.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	return command.Report(stderr, dispatch(args, &command.Request{Stdin: stdin, Stdout: stdout, Stderr: stderr}))
}

func dispatch(args []string, request *command.Request) error {
	if len(args) == 0 {
		fmt.Fprintln(request.Stderr, overview())
		return usage.Errorf("name a command")
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "--help", "-h":
		return help(request.Stdout, args)
	case completeCommand:
		return complete(request.Stdout, args)
	case "--version":
		name = "version"
	}
	sub, err := findSubcommand(name)
	if err != nil {
		return err
	}
	if err := sub.parse(args, request); errors.Is(err, pflag.ErrHelp) {
		return help(request.Stdout, []string{name})
	} else if err != nil {
		return err
	}
	return sub.run(request)
}

// parse fills in a request from the words after the command's name.
func (s subcommand) parse(args []string, request *command.Request) error {
	name, flags := s.name, s.flagSet(request)
	if err := flags.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return err
	} else if err != nil {
		return flagError(flags, err)
	}
	switch operands := flags.Args(); {
	case s.operand == "" && len(operands) > 0:
		return usage.Errorf("%s takes no arguments, but got '%s'", name, operands[0])
	case (s.operand == pathOperands || s.operand == shardOperands) && len(operands) == 0:
		return usage.Errorf("%s needs at least one file", name)
	case s.operand == pathOperands || s.operand == shardOperands:
		request.Paths = operands
	case s.operand == saveOperand && len(operands) != 1:
		return usage.Errorf("%s takes one file, written by 'save' at the prompt", name)
	case s.operand == folderOperand && (len(operands) != 1 || operands[0] == ""):
		return usage.Errorf("%s takes one folder, new or empty; name a game to copy with --from", name)
	case s.operand == shellOperand && len(operands) != 1:
		return usage.Errorf("%s takes one shell: %s", name, strings.Join(command.Shells(), " or "))
	case s.operand == deckOperands && len(operands) != 2:
		return usage.Errorf("%s takes a ruleset and then one file with a deck list", name)
	case s.operand == deckOperands:
		request.List = operands[1]
	case request.Resume && len(operands) > 0:
		return usage.Errorf("--resume goes on with the game that was left last, so it takes no '%s'", operands[0])
	case s.operand == rulesetOperand && len(operands) == 0 && !request.Resume:
		return usage.Errorf("%s needs a ruleset: a name from 'fuda list', a folder, a .fuda file or a bundle", name)
	case len(operands) > 1:
		return usage.Errorf("%s takes one ruleset, but also got '%s'; add files with --with", name, operands[1])
	}
	request.Ruleset, request.SeedGiven = flags.Arg(0), flags.Changed("seed")
	for _, flag := range []string{"variant", "with", "deck", "players", "set"} {
		if flags.Changed(flag) {
			request.GameFlag = flag
		}
	}
	return nil
}
