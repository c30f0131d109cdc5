package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

// ask shows a decision, and obeys commands until one of its options has been taken.
func (s *session) ask(decision interp.Decision) error {
	s.showNews()
	s.showPosition()
	s.showDecision()
	for {
		line, err := s.readLine(seatName(decision.Seat) + "> ")
		if err != nil {
			return err
		}
		number, err := strconv.Atoi(line)
		switch {
		case line == "":
			s.showDecision()
		case errors.Is(err, strconv.ErrSyntax):
			if err := s.obey(line); err != nil {
				return err
			}
		case number < 1 || number > len(decision.Options):
			s.complain(fmt.Errorf("there is no option %s; %s", fit.Short(line), s.howToChoose()))
		case s.choose(number - 1):
			return nil
		default:
			s.print("That option failed, so the game is still at this decision.")
			s.showDecision()
		}
	}
}

func (s *session) howToChoose() string {
	if options := len(s.game.Decision().Options); options > 1 {
		return fmt.Sprintf("type a number from 1 to %d, or 'help'", options)
	}
	return "type 1, or 'help'"
}

func (s *session) complain(err error) { fmt.Fprintln(s.Err, fit.Printable(err.Error())) }

// readLine returns a line with its full-width characters made plain, or errQuit at the end.
func (s *session) readLine(prompt string) (string, error) {
	fmt.Fprint(s.Out, prompt)
	line, err := s.input.ReadString('\n')
	if err != nil && line == "" {
		fmt.Fprintln(s.Out)
		if errors.Is(err, io.EOF) {
			return "", errQuit
		}
		return "", fmt.Errorf("cannot read the input: %w", err)
	}
	line = strings.TrimSpace(norm.NFKC.String(strings.TrimPrefix(line, "\ufeff")))
	if !isTerminal(s.In) {
		s.print(fit.Short(line)) // as a terminal would, so that the transcript reads the same
	}
	return line, nil
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
