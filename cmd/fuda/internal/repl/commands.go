package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// command is a word at the prompt. Its error is errQuit, or a hint for the person who typed it.
type command struct {
	// An argument in brackets can be left out.
	name, argument, summary string
	run                     func(s *session, argument string) error
}

func commands() []command {
	return []command{
		{"board", "", "show the position again", (*session).board},
		{"zone", "NAME", "show a zone's cards; 'zone p2 NAME' for one seat's", (*session).zone},
		{"card", "NAME", `show a card, or add one: card "NAME": KIND { ... }`, (*session).card},
		{"rule", "NUMBER", "show a rule's text", (*session).rule},
		{"log", "", "show all that has happened, with numbers for 'why'", (*session).log},
		{"why", "[N]", "explain the last thing that happened, or line N of the log", (*session).why},
		{"why", "CARD STAT", "list a stat's printed value, and each effect on it", nil},
		{"why", "not ACTION", "name the rule, timing, cost or target against an action", nil},
		{"hint", "[BOT]", "ask a bot what it would do in your seat", (*session).hint},
		{"undo", "[N]", "take back the last line that changed the game, or N of them", (*session).undo},
		{"concede", "[SEAT]", "give up the game, at any decision", (*session).concede},
		{"save", "FILE", "write the game to a file", (*session).save},
		{"load", "FILE", "go on with a saved game in place of this one", (*session).load},
		{"record", "FILE", "write what was played as a scenario", (*session).record},
		{"reload", "[FILE]", "read the ruleset's files again, and keep the game", (*session).reload},
		{"given", "STATEMENTS", "set up a position, in the words of a scenario", (*session).do},
		{"do", "STATEMENTS", "change the game as a judge would; the same as 'given'", (*session).do},
		{"eval", "EXPRESSION", "show an expression's value", (*session).eval},
		{"fix", "OUTCOME", "settle the next die roll or draw that offers it", (*session).fix},
		{"judge", "on|off", "show every seat's secrets, or stop showing them", (*session).judge},
		{"stop", "on|off|PHASE", "be asked forced choices too: always, never, or there", (*session).stop},
		{"names", "en|ja", "show cards' names in that language", (*session).names},
		{"help", "", "show this list", (*session).help},
		{"quit", "", "leave the game", func(*session, string) error { return errQuit }},
	}
}

var synonyms = map[string]string{"?": "help", "h": "help", "q": "quit", "exit": "quit"}

// commandMark before a word makes it the command, whatever the game's options are.
const commandMark = "/"

func findCommand(typed string) (command, bool) {
	name := strings.TrimPrefix(strings.ToLower(plain(typed)), commandMark)
	if synonym, ok := synonyms[name]; ok {
		name = synonym
	}
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i >= 0 {
		return all[i], true
	}
	return command{}, false
}

func (s *session) run(c command, argument string) error {
	if c.argument != "" && c.argument[0] != '[' && argument == "" {
		return fmt.Errorf("type '%s %s' to %s", c.name, c.argument, c.summary)
	}
	return c.run(s, argument)
}

func (s *session) help(string) error {
	row := func(typed, summary string) {
		lead := fmt.Sprintf("  %-17s ", typed)
		s.print(fit.Text(lead, strings.Repeat(" ", len(lead)), summary)...)
	}
	row("2", "take that option; '1 3 2' gives a whole payment or order")
	row("WORDS", "take the option that they fit, and answer its questions too")
	row("(Enter)", "show the options again")
	row(commandMark+"COMMAND", "give a command that has the same words as an option")
	for _, c := range commands() {
		row(c.name+" "+c.argument, c.summary)
	}
	row("... anyway", "after save, record or reload: go ahead although something is lost")
	return nil
}

// isMove reports whether a line that begins with a command's word is meant for the game, whose
// actions and labels can have any name. It is if it has an option's exact words, or if options
// begin with the same word and the rest fits too. Otherwise a bare word is the command.
func (s *session) isMove(line string) bool {
	if !s.screen.Deciding() || folded(line) == "quit" || strings.HasPrefix(plain(line), commandMark) {
		return false
	}
	name, argument := cutWord(line)
	shared := false
	for _, option := range s.game().Decision().Options {
		if folded(option.Text) == folded(line) {
			return true
		}
		first, _ := cutWord(strings.ReplaceAll(option.Text, "_", " "))
		shared = shared || folded(first) == folded(name)
	}
	if !shared || argument == "" {
		return false
	}
	if c, _ := findCommand(name); c.argument == "" {
		return true
	}
	err := s.match.Try(func(game *interp.Game) error { return newAnswerer(game).answer(plain(line)) })
	return err == nil || errors.As(err, new(*vagueError)) || errors.As(err, new(*dsl.Error))
}

func (s *session) isAction(name string) bool {
	return nameLength([]word{{text: name}}, s.game().Actions()) > 0
}
