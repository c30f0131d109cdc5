package repl

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// hintLines is how many options a hint compares.
const hintLines = 4

func (s *session) hint(name string) error {
	if !s.screen.Deciding() {
		return fmt.Errorf("there is nothing to hint at; %s", s.howToChoose())
	}
	if name = plain(name); name == "" {
		name = match.HintBot
	}
	moves, err := s.match.Hint(name)
	if err != nil {
		return err
	}
	decision := s.game().Decision()
	number, text := shownAs(decision, moves[0].Option)
	if len(moves) == 1 {
		s.print(fit.Text("", "  ", fmt.Sprintf("There is only option %s: %s.", number, text))...)
		return nil
	}
	s.print(fit.Text("", "  ", fmt.Sprintf("%s would take option %s: %s.", name, number, text))...)
	if moves[0].Unsearched {
		s.print(fit.Text("", "  ", "That is a pick at random: it found no game that fits all that you have seen.")...)
	}
	if moves[0].Tries == 0 {
		return nil
	}
	s.print("  tries  wins  evaluation  option")
	for _, move := range moves[:min(len(moves), hintLines)] {
		if number, text := shownAs(decision, move.Option); move.Tries > 0 {
			lead := fmt.Sprintf("  %5d  %4d  %10.1f  ", move.Tries, move.Wins, move.Evaluation)
			s.print(fit.Text(lead, fmt.Sprintf("%*s", len(lead)+2, ""), number+"  "+text)...)
		}
	}
	return nil
}

// shownAs gives the number and words under which an option, or the one that it repeats, is listed.
func shownAs(decision interp.Decision, option int) (number, text string) {
	options, indexes := offered(decision)
	at, listed := slices.BinarySearch(indexes, option)
	for !listed && at > 0 {
		at--
		listed = options[at].Card == decision.Options[option].Card
	}
	return strconv.Itoa(at + 1), options[at].Text
}
