package repl

import (
	"errors"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// RecountDiverged is Recount for a save that replays only in part: the rest is told as the save has it.
// It returns the error as the reader may see it.
func RecountDiverged(diverged *interp.DivergedError, config Config) error {
	s := &session{Config: config}
	if diverged.Game != nil {
		s = watching(diverged.Game, config)
		s.print(Title(s.game().Program(), s.Language))
		s.showNews()
	}
	return s.showLater(diverged, config.Judge)
}

// showLater lists the steps of a save that could not be replayed, and returns the error to show. A choice
// can be a secret, and so can the options that it did not fit, so only the judge reads those.
func (s *session) showLater(diverged *interp.DivergedError, judge bool) error {
	s.print("", s.Say("From step {n} on, as it was played:", diverged.Step))
	for _, later := range diverged.Later {
		what, log := later.What, later.Log
		if !judge {
			what, log = inPublic(later), later.PublicLog
		}
		s.print(s.Say("step {n}: {what}", later.Step, what))
		for _, line := range log {
			s.print(logLine("  ", line)...)
		}
	}
	if judge {
		return diverged
	}
	public := *diverged
	public.What, public.Err = inPublic(diverged.Later[0]), errors.New("--judge shows why, and each choice")
	return &public
}

func inPublic(step interp.SavedStep) string {
	switch {
	case step.Step == 0:
		return step.What
	case step.Seat == nobody:
		return "the workbench is used"
	}
	return match.SeatName(step.Seat) + " chooses"
}
