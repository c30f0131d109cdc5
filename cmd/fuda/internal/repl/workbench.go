package repl

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/internal/bytecode"
)

var (
	// notCode matches what can hold a brace that does not count.
	notCode = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*`)
	// declaration matches what follows "card" in a new one.
	declaration = regexp.MustCompile(`^"((?:[^"\\]|\\.)*)"[^:{]*[:{]`)
)

func openBraces(source string) int {
	code := notCode.ReplaceAllString(source, "")
	return strings.Count(code, "{") - strings.Count(code, "}")
}

// readBlock reads more lines until the braces that a line opens are closed.
func (s *session) readBlock(first string) (string, error) {
	lines, size := []string{first}, len(first)
	for open := openBraces(first); open > 0; {
		line, err := s.input.read("... ")
		if err != nil {
			s.print(s.Say("The braces were not closed, so nothing was done."))
			return "", err
		}
		// The rest of a block that is too long is read all the same, or it would be taken for commands.
		if open, size = open+openBraces(line), size+1+len(line); size <= maxLineBytes {
			lines = append(lines, line)
		}
	}
	if size > maxLineBytes {
		return "", errLongLine
	}
	return strings.Join(lines, "\n"), nil
}

// change takes a step of the workbench, which makes the game worth keeping.
func (s *session) change(step func(string) error, text string) error {
	err := step(text)
	s.played = s.played || err == nil
	return err
}

func (s *session) do(statements string) error {
	statements, err := s.readBlock(statements)
	if err != nil {
		return err
	}
	if err := s.needJudge(s.Say("changing the game")); err != nil {
		return err
	}
	if block := strings.TrimSpace(statements); strings.HasPrefix(block, "{") && strings.HasSuffix(block, "}") {
		statements = block[1 : len(block)-1]
	}
	if err := s.change(s.match.Do, statements); err != nil {
		return err
	}
	s.moved = true
	return nil
}

func (s *session) eval(expression string) error {
	if err := s.needJudge(s.Say("'{name}'", s.Say("eval"))); err != nil {
		return err
	}
	value, err := s.game().Eval(expression)
	if err == nil {
		s.print(fit.Text("", "  ", value)...)
	}
	return err
}

func (s *session) fix(outcome string) error {
	if err := s.needJudge(s.Say("'{name}'", s.Say("fix"))); err != nil {
		return err
	}
	outcome = unquoted(plain(outcome))
	if err := s.change(s.match.Fix, outcome); err != nil {
		return err
	}
	s.print(s.Say("The next chance that offers {outcome} will give it.", outcome))
	s.keep()
	return nil
}

func (s *session) addCard(name, firstLine string) error {
	source, err := s.readBlock("card " + firstLine)
	if err != nil {
		return err
	}
	if err := s.change(s.match.Add, source); err != nil {
		return errors.Join(err, s.Fail("the card was not added"))
	}
	how := fmt.Sprintf(`%s %s: "%s"`, s.Say("given"), s.ownZone(), name)
	advice := bytecode.Message("To hold one, type '{line}'.")
	if s.needJudge("") != nil {
		advice = bytecode.Message("To hold one, type 'judge on', then '{line}'.")
	}
	s.print(s.Say("Added {card}.", name), s.Say(advice, how))
	s.keep()
	return nil
}

// ownZone names, as source would, the first zone that only its seat can see: most likely a hand.
func (s *session) ownZone() string {
	view, _ := s.game().View(s.screen.Viewer()) // without a view, the advice is only less exact
	for _, zone := range view.Zones {
		if zone.Private && zone.Owner == max(s.screen.Seated(), 0) {
			return match.SeatName(zone.Owner) + "." + strings.ReplaceAll(zone.Name, " ", "_")
		}
	}
	return "ZONE"
}
