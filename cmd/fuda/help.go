package main

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

const (
	helpWidth    = 80
	aboutRuleset = "RULESET is a name from 'fuda list', a folder, a .fuda file or a bundle.\n"
)

func help(w io.Writer, topics []string) error {
	if len(topics) > 1 {
		return usage.Errorf("help takes one command, but also got '%s'", topics[1])
	}
	text := overview()
	if len(topics) == 1 && topics[0] != "help" {
		sub, err := findSubcommand(topics[0])
		if err != nil {
			return err
		}
		text = sub.help()
	}
	_, err := io.WriteString(w, text)
	return err
}

func overview() string {
	var text strings.Builder
	text.WriteString("fuda checks, tests, plays and simulates card games written in its language.\n\n")
	for _, sub := range subcommands {
		fmt.Fprintf(&text, "  %-22s  %s\n", sub.synopsis(), sub.summary)
	}
	fmt.Fprintf(&text, "  %-22s  %s\n\n%s", "fuda help COMMAND", "show a command's flags and examples", aboutRuleset)
	return text.String()
}

func (s subcommand) synopsis() string {
	return strings.TrimSpace("fuda " + s.name + " " + s.operand)
}

func (s subcommand) help() string {
	const boolValues = "[=true|false]" // pflag's reminder, which nobody needs
	flags := s.flagSet(&command.Request{}).FlagUsagesWrapped(helpWidth)
	text := fmt.Sprintf("%s: %s\n", s.synopsis(), s.summary)
	if flags != "" {
		text += "\n" + strings.ReplaceAll(flags, boolValues, strings.Repeat(" ", len(boolValues)))
	}
	if s.takesRuleset() {
		text += "\n" + aboutRuleset
	}
	return text + "\nFor example:\n  " + strings.Join(s.examples(), "\n  ") + "\n"
}

// helpExamples has a command line on each line, in an order in which they can all be run.
//
//go:embed help_examples.txt
var helpExamples string

func (s subcommand) examples() (lines []string) {
	for line := range strings.Lines(helpExamples) {
		if words := strings.Fields(line); words[1] == s.name {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
