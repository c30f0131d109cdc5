package interp

import "slices"

// Note is a remark that a player left during a game. It changes nothing, and a save keeps it.
type Note struct {
	// Step is how many steps the game had. After an undo to before that, the note is at the last step.
	Step int `json:"step"`
	// Seat counts from 0, and By is the player's name, if they gave one.
	Seat int    `json:"seat"`
	By   string `json:"by,omitempty"`
	Text string `json:"text"`
}

// AddNote leaves a note with the game.
func (g *Game) AddNote(note Note) { g.notes = append(slices.Clip(g.notes), note) }

// Notes lists the notes in the order in which they were left.
func (g *Game) Notes() []Note { return notesUpTo(g.notes, g.Steps()) }

func notesUpTo(notes []Note, steps int) []Note {
	return mapped(notes, func(note Note) Note {
		note.Step = min(max(note.Step, 0), steps)
		return note
	})
}
