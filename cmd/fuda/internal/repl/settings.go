package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/internal/bytecode"
)

func (s *session) stop(where string) error {
	switch where = strings.TrimPrefix(where, "at "); folded(where) {
	case "on":
		s.match.Stops.Always = true
		s.print("You will be asked every decision.")
	case "off":
		s.match.Stops = match.Stops{}
		s.print("Forced choices will pass by themselves.")
	default:
		phases := matching(s.phaseNames(), where)
		if len(phases) != 1 {
			return usage.Unknown("phase", fit.Short(where), append([]string{"on", "off"}, s.phaseNames()...))
		}
		s.match.Stops.Phases = append(s.match.Stops.Phases, phases[0])
		s.print("You will be asked every decision in " + phases[0] + ".")
	}
	return nil
}

func (s *session) phaseNames() (names []string) {
	for _, phase := range bytecode.Unwrap(s.game().Program()).Phases {
		if phase.Text != "" {
			names = append(names, phase.Text)
		}
	}
	return distinct(names)
}

func (s *session) judge(setting string) error {
	if setting = folded(setting); setting != "on" && setting != "off" {
		return fmt.Errorf("type 'judge on' or 'judge off', not '%s'", fit.Short(setting))
	}
	s.screen.Judge = setting == "on"
	if s.screen.TakesTurns() {
		s.terminal.handTo(s.screen.Seated())
	}
	return s.board("")
}

func (s *session) names(language string) error {
	languages := []string{"en", "ja"}
	if language = folded(language); !slices.Contains(languages, language) {
		return usage.Unknown("language", fit.Short(language), languages)
	}
	s.match.SetLanguage(language)
	return s.board("")
}
