package repl

import (
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/internal/bytecode"
)

func (s *session) stop(where string) error {
	switch where = strings.TrimPrefix(where, "at "); {
	case s.is(where, "on"):
		s.match.Stops.Always = true
		s.print(s.Say("You will be asked every decision."))
	case s.is(where, "off"):
		s.match.Stops = match.Stops{}
		s.print(s.Say("Forced choices will pass by themselves."))
	default:
		phases := s.declaredAs(bytecode.OfPhase, s.phaseNames(), where)
		if len(phases) != 1 {
			choices := append([]string{s.Say("on"), s.Say("off")}, s.shownNames(bytecode.OfPhase, s.phaseNames())...)
			return s.noSuch(bytecode.Message("there is no phase '{name}'"), where, choices)
		}
		s.match.Stops.Phases = append(s.match.Stops.Phases, phases[0])
		s.print(s.Say("You will be asked every decision in {phase}.", s.shownName(bytecode.OfPhase, phases[0])))
	}
	return nil
}

func (s *session) phaseNames() (names []string) {
	for _, phase := range bytecode.Unwrap(s.game().Program()).Phases {
		if phase.Text != "" && phase.Text[0] != ' ' { // a table's own phase starts with a space
			names = append(names, phase.Text)
		}
	}
	return distinct(names)
}

func (s *session) judge(setting string) error {
	if !s.is(setting, "on") && !s.is(setting, "off") {
		return s.Fail("type 'judge on' or 'judge off', not '{typed}'", fit.Short(folded(setting)))
	}
	s.screen.Judge = s.is(setting, "on")
	if s.screen.TakesTurns() {
		s.terminal.handTo(s.screen.Seated())
	}
	return s.board("")
}
