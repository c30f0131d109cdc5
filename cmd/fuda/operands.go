package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

// parse fills in a request from the words after the command's name.
func (s subcommand) parse(args []string, request *command.Request) error {
	name, flags := s.name, s.flagSet(request)
	if err := checkDashes(flags, args); err != nil {
		return err
	}
	if err := parseOnce(flags, args); errors.Is(err, pflag.ErrHelp) {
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
	case request.Resume && len(operands) > 1:
		return usage.Errorf("--resume takes one game's number, but also got '%s'", operands[1])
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
