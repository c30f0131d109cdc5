package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// stops says where a person wants to be asked even a forced choice.
type stops struct {
	always bool
	phases []string // folded
}

func (s stops) at(game *interp.Game) bool {
	if s.always || len(s.phases) == 0 {
		return s.always
	}
	view, _ := game.View(interp.Spectator) // an error is reported when the position is shown
	return slices.ContainsFunc(view.Phases, func(phase string) bool { return slices.Contains(s.phases, folded(phase)) })
}

func (s *session) stop(where string) error {
	switch where = strings.TrimPrefix(where, "at "); folded(where) {
	case "on":
		s.stops.always = true
		s.print("You will be asked every decision.")
	case "off":
		s.stops = stops{}
		s.print("Forced choices will pass by themselves.")
	default:
		phases := matching(s.phaseNames(), where)
		if len(phases) != 1 {
			return usage.Unknown("phase", fit.Short(where), append([]string{"on", "off"}, s.phaseNames()...))
		}
		s.stops.phases = append(s.stops.phases, folded(phases[0]))
		s.print("You will be asked every decision in " + phases[0] + ".")
	}
	return nil
}

func (s *session) phaseNames() (names []string) {
	for _, phase := range bytecode.Unwrap(s.game.Program()).Phases {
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
	if s.Judge = setting == "on"; s.takesTurns() {
		s.terminal.handTo(s.seated)
	}
	return s.board("")
}

func (s *session) names(language string) error {
	languages := []string{"en", "ja"}
	if language = folded(language); !slices.Contains(languages, language) {
		return usage.Unknown("language", fit.Short(language), languages)
	}
	s.language = language
	s.game.SetLanguage(language)
	return s.board("")
}
