package interp

import "github.com/fuda/fuda/interp/internal/wording"

// Viewer is whose eyes a view or a log is for.
type Viewer int

// Spectator sees what all the seats know, and Judge sees everything.
const (
	Spectator Viewer = -1
	Judge     Viewer = -2
)

// Seat is the viewer who sits there. A seat that the game does not have sees as a Spectator does,
// so no number from outside can name the Judge.
func Seat(seat int) Viewer { return max(Viewer(seat), Spectator) }

func (g *Game) reader(viewer Viewer) wording.Reader {
	reader := wording.Reader{Program: g.machine.Program, Language: g.language, Seats: 1<<(g.Players()+1) - 2}
	if viewer == Judge {
		reader.Seats = 0
	} else if viewer >= 0 && int(viewer) < g.Players() {
		reader.Seats = 2 << viewer
	}
	return reader
}

// identifying is a reader who also has ids for the cards of the present position.
func (g *Game) identifying(viewer Viewer) wording.Reader {
	reader := g.reader(viewer)
	reader.ID = g.identifier(reader.Seats)
	return reader
}

// SetLanguage picks the language of cards' names in views, options and logs, such as "ja". A
// card without a name in it keeps its own.
func (g *Game) SetLanguage(language string) { g.language, g.options = language, nil }
