package main

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
)

// completeCommand is what the scripts of 'fuda completion' call, so that they never go out of date.
const completeCommand = "__complete"

var botNames = []string{"random", "greedy", "mcts"}

// offer is what can stand for a word.
type offer struct {
	names []string
	files bool
	kept  string // the start of the word, such as "--deck=", which the names come after
}

// complete takes the words up to the cursor. It prints "files" or "names", then the start of the
// last word that stays, then each name that fits the rest.
func complete(w io.Writer, words []string) error {
	if len(words) == 0 {
		return nil
	}
	word := words[len(words)-1]
	offered, lines := offerFor(words[:len(words)-1], word), []string{"names"}
	if offered.files {
		lines[0] = "files"
	}
	lines = append(lines, offered.kept)
	for _, name := range offered.names {
		if strings.HasPrefix(name, word[len(offered.kept):]) && !strings.ContainsFunc(name, specialToShells) {
			lines = append(lines, name)
		}
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// specialToShells keeps a stranger's ruleset from putting a command on the line.
func specialToShells(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
}

func offerFor(before []string, word string) offer {
	if len(before) == 0 || slices.Equal(before, []string{"help"}) {
		return offer{names: commandNames()}
	}
	sub, err := findSubcommand(before[0])
	if err != nil {
		return offer{}
	}
	request := &command.Request{}
	flags := sub.flagSet(request)
	_ = flags.Parse(before[1:]) // the line is not finished, and what has been read is enough
	request.Ruleset = flags.Arg(0)
	if flag := flagWithValue(flags, before[len(before)-1]); flag != nil {
		return sub.offerValue(flag, word, request)
	}
	if name, value, joined := strings.Cut(word, "="); joined && flagWithValue(flags, name) != nil {
		offered := sub.offerValue(flagWithValue(flags, name), value, request)
		offered.kept = name + "=" + offered.kept
		return offered
	}
	if !strings.HasPrefix(word, "-") {
		if offered := sub.offerOperand(flags.NArg()); offered.files || offered.names != nil {
			return offered
		}
	}
	return offer{names: append(flagNames(flags), "--help")}
}

func flagWithValue(flags *pflag.FlagSet, word string) (found *pflag.Flag) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.NoOptDefVal == "" && (word == "--"+flag.Name || flag.Shorthand != "" && word == "-"+flag.Shorthand) {
			found = flag
		}
	})
	return found
}

func shippedGames() []string { return slices.Concat(load.BuiltIn(), load.Examples()) }

func (s subcommand) offerOperand(given int) offer {
	switch {
	case s.takesRuleset() && given == 0:
		return offer{names: shippedGames(), files: true}
	case s.operand == shellOperand && given == 0:
		return offer{names: command.Shells()}
	}
	return offer{files: given < len(strings.Fields(s.operand)) || strings.HasSuffix(s.operand, "...")}
}

func (s subcommand) offerValue(flag *pflag.Flag, value string, request *command.Request) offer {
	switch strings.TrimPrefix(flag.Name, "compare-") {
	case "from":
		return offer{names: shippedGames()}
	case "variant", "against":
		return offer{names: request.VariantNames()}
	case "deck":
		// Files would bury the few names, so they come only when no name fits.
		names := request.DeckNames()
		return offer{names: names, files: !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, value) })}
	case "bots":
		offered := offer{names: botNames, kept: value[:strings.LastIndex(value, ",")+1]}
		if s.name == "repl" {
			offered.names = append([]string{"human"}, botNames...)
		}
		return offered
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	return offer{files: strings.Contains(placeholder, "FILE")}
}
