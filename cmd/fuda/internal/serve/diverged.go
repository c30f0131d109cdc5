package serve

import "github.com/fuda/fuda/interp"

// divergence is what a save holds beyond the step at which it stops fitting.
type divergence struct {
	Step        int         `json:"step"`
	Message     string      `json:"message"`
	Corrections []string    `json:"corrections"`
	Later       []savedStep `json:"later"`
}

type savedStep struct {
	Step   int    `json:"step"`
	Seat   *int   `json:"seat,omitempty"`
	What   string `json:"what"`
	Log    []line `json:"log"`
	Public []line `json:"public"`
}

func divergenceOf(e *interp.DivergedError) *divergence {
	later := mapped(e.Later, func(s interp.SavedStep) savedStep {
		step := savedStep{Step: s.Step, What: s.What, Log: mapped(s.Log, lineOf), Public: mapped(s.PublicLog, lineOf)}
		if s.Seat >= 0 {
			step.Seat = &s.Seat
		}
		return step
	})
	return &divergence{e.Step, e.Error(), append([]string{}, e.Corrections...), later}
}
