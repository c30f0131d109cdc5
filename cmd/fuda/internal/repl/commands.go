package repl

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// command is a word at the prompt. Its error is errQuit, or a hint for the person who typed it.
type command struct {
	// An argument in brackets can be left out.
	name, argument, summary bytecode.Message
	run                     func(s *session, argument string) error
}

func newCommand(name, argument, summary bytecode.Message, run func(*session, string) error) command {
	return command{name, argument, summary, run}
}

func commands() []command {
	return []command{
		newCommand("board", "", "show the position again", (*session).board),
		newCommand("zone", "NAME", "show a zone's cards; 'zone p2 NAME' for one seat's", (*session).zone),
		newCommand("card", "NAME", `show a card, or add one: card "NAME": KIND { ... }`, (*session).card),
		newCommand("rule", "NUMBER", "show a rule's text", (*session).rule),
		newCommand("log", "", "show all that has happened, with numbers for 'why'", (*session).log),
		newCommand("why", "[N]", "explain the last thing that happened, or line N of the log", (*session).why),
		newCommand("why", "CARD STAT", "list a stat's printed value, and each effect on it", nil),
		newCommand("why", "SEAT score", "list each change of a seat's score, and its cause", nil),
		newCommand("why not", "ACTION", "name the rule, timing, cost or target against an action", (*session).whyNot),
		newCommand("hint", "[BOT]", "ask a bot what it would do in your seat", (*session).hint),
		newCommand("undo", "[N]", "take back the last line that changed the game, or N of them", (*session).undo),
		newCommand("concede", "[SEAT]", "give up the game, at any decision", (*session).concede),
		newCommand("save", "FILE", "write the game to a file", (*session).save),
		newCommand("load", "FILE", "go on with a saved game in place of this one", (*session).load),
		newCommand("record", "FILE", "write what was played as a scenario", (*session).record),
		newCommand("reload", "[FILE]", "read the ruleset's files again, and keep the game", (*session).reload),
		newCommand("given", "STATEMENTS", "set up a position, in the words of a scenario", (*session).do),
		newCommand("do", "STATEMENTS", "change the game as a judge would; the same as 'given'", (*session).do),
		newCommand("eval", "EXPRESSION", "show an expression's value", (*session).eval),
		newCommand("fix", "OUTCOME", "settle the next die roll or draw that offers it", (*session).fix),
		newCommand("judge", "on|off", "show every seat's secrets, or stop showing them", (*session).judge),
		newCommand("stop", "on|off|PHASE", "be asked forced choices too: always, never, or there", (*session).stop),
		newCommand("language", "CODE", "show everything in a language, such as en or ja", (*session).language),
		newCommand("names", "en|ja", "show only the cards' names in that language", (*session).names),
		newCommand("help", "", "show this list", (*session).help),
		newCommand("quit", "", "leave the game", (*session).quit),
	}
}

var synonyms = map[string]string{"?": "help", "h": "help", "q": "quit", "exit": "quit"}

// commandMark before a word makes it the command, whatever the game's options are.
const commandMark = "/"

func (s *session) findCommand(typed string) (command, bool) {
	name := strings.TrimPrefix(strings.ToLower(plain(typed)), commandMark)
	name = cmp.Or(synonyms[name], name)
	all := commands()
	isCalled := func(c command) bool { return string(c.name) == name || strings.ToLower(plain(s.Say(c.name))) == name }
	if i := slices.IndexFunc(all, isCalled); i >= 0 {
		return all[i], true
	}
	return command{}, false
}

func (s *session) run(c command, argument string) error {
	if c.argument != "" && c.argument[0] != '[' && argument == "" {
		return s.Fail("type '{command} {argument}' to {summary}", s.Say(c.name), s.Say(c.argument), s.Say(c.summary))
	}
	return c.run(s, argument)
}

func (s *session) quit(string) error { return errQuit }

func (s *session) help(string) error {
	rows := [][2]string{
		{"2", s.Say("take that option; '1 3 2' gives a whole payment or order")},
		{s.Say("WORDS"), s.Say("take the option that they fit, and answer its questions too")},
		{s.Say("(Enter)"), s.Say("show the options again")},
		{commandMark + s.Say("COMMAND"), s.Say("give a command that has the same words as an option")},
	}
	for _, c := range commands() {
		rows = append(rows, [2]string{s.Say(c.name) + " " + s.Say(c.argument), s.Say(c.summary)})
	}
	anyway := s.Say("after save, record or reload: go ahead although something is lost")
	rows = append(rows, [2]string{"... " + s.Say("anyway"), anyway})
	width := 0
	for _, row := range rows {
		width = max(width, fit.Width(row[0]))
	}
	for _, row := range rows {
		lead := "  " + row[0] + strings.Repeat(" ", width-fit.Width(row[0])+1)
		s.print(fit.Text(lead, strings.Repeat(" ", fit.Width(lead)), row[1])...)
	}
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
		first, _ := cutWord(bytecode.Spaced(option.Text))
		shared = shared || folded(first) == folded(name)
	}
	if !shared || argument == "" {
		return false
	}
	if c, _ := s.findCommand(name); c.argument == "" {
		return true
	}
	err := s.match.Try(func(game *interp.Game) error { return s.newAnswerer(game).answer(plain(line)) })
	return err == nil || errors.As(err, new(*vagueError)) || errors.As(err, new(*dsl.Error))
}

func (s *session) isAction(name string) bool {
	return nameLength([]word{{text: name}}, s.actionNames()) > 0
}
