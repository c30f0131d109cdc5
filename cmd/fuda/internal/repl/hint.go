package repl

import (
	"cmp"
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
		return s.Fail("there is nothing to hint at; {advice}", s.howToChoose())
	}
	name = plain(name)
	moves, err := s.match.Hint(cmp.Or(name, match.HintBot))
	if err != nil {
		return err
	}
	decision := s.game().Decision()
	number, text := shownAs(decision, moves[0].Option)
	if len(moves) == 1 {
		s.print(fit.Text("", "  ", s.Say("There is only option {n}: {option}.", number, text))...)
		return nil
	}
	if name == "" && s.words().IsEnglish() {
		name = match.HintBot
	}
	advice := s.Say("{bot} would take option {n}: {option}.", cmp.Or(name, s.Say("A bot")), number, text)
	s.print(fit.Text("", "  ", advice)...)
	if moves[0].Unsearched {
		s.print(fit.Text("", "  ", s.Say("That is a pick at random: it found no game that fits all that you have seen."))...)
	}
	if moves[0].Tries == 0 {
		return nil
	}
	s.print(s.Say("  tries  wins  evaluation  option"))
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
