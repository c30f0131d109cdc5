package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

// command is a word at the prompt. Its error is errQuit, or a hint for the person who typed it.
type command struct {
	name, argument, summary string
	run                     func(s *session, argument string) error
}

func commands() []command {
	return []command{
		{"board", "", "show the whole position, with every pile spelt out", (*session).board},
		{"zone", "NAME", "show a zone's cards and their stats; 'zone p2 NAME' for one seat's", (*session).zone},
		{"card", "NAME", "show a card's text and stats, by its name or an option's number", (*session).card},
		{"log", "", "show all that has happened", (*session).log},
		{"help", "", "show this list", (*session).help},
		{"quit", "", "leave the game", func(*session, string) error { return errQuit }},
	}
}

var synonyms = map[string]string{"?": "help", "h": "help", "q": "quit", "exit": "quit"}

// obey runs a command. Its only error is errQuit: after any other the game goes on.
func (s *session) obey(line string) error {
	err := s.runCommand(line)
	if err == nil || errors.Is(err, errQuit) {
		return err
	}
	s.complain(err)
	return nil
}

func (s *session) runCommand(line string) error {
	words := strings.Fields(line)
	name, argument := strings.ToLower(words[0]), strings.Join(words[1:], " ")
	if synonym, ok := synonyms[name]; ok {
		name = synonym
	}
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		return s.unknownCommand(line, usage.Hint(name, names))
	}
	c := commands()[i]
	if c.argument != "" && argument == "" {
		return fmt.Errorf("type '%s %s' to %s", c.name, c.argument, c.summary)
	}
	return c.run(s, argument)
}

func (s *session) unknownCommand(line, hint string) error {
	for i, option := range s.game.Decision().Options {
		if hasPrefix(option.Text, line) || folded(option.Card) == folded(line) {
			return fmt.Errorf("options go by number: type %d for '%s'", i+1, option.Text)
		}
	}
	if hint == "" {
		hint = "; " + s.howToChoose()
	}
	return fmt.Errorf("there is no command '%s'%s", fit.Short(line), hint)
}

func (s *session) help(string) error {
	const row = "  %-9s  %s"
	s.print(fmt.Sprintf(row, "1, 2, ...", "take that option"), fmt.Sprintf(row, "(Enter)", "show the options again"))
	for _, c := range commands() {
		s.print(fmt.Sprintf(row, c.name+" "+c.argument, c.summary))
	}
	return nil
}

func (s *session) log(string) error {
	lines, _ := s.game.Log(s.logViewer(), 0)
	if len(lines) == 0 {
		s.print("Nothing has happened yet.")
	}
	s.print(logLines(lines)...)
	return nil
}

func (s *session) board(string) error {
	board, err := s.look()
	if err != nil {
		return err
	}
	board.whole = true
	s.print(board.lines()...)
	s.showDecision()
	return nil
}
