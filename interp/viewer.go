package interp

import (
	"cmp"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/wording"
)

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

// seatsOf has a bit for each player who must know a card for a viewer to see it.
func (g *Game) seatsOf(viewer Viewer) uint16 {
	if viewer == Judge {
		return 0
	} else if viewer >= 0 && int(viewer) < g.Players() {
		return 2 << viewer
	}
	return 1<<(g.Players()+1) - 2
}

// inEnglish is a viewer who reads as a save does.
func (g *Game) inEnglish(viewer Viewer) wording.Reader {
	return wording.Reader{Program: g.machine.Program, Seats: g.seatsOf(viewer)}
}

func (g *Game) reader(viewer Viewer) wording.Reader {
	reader := g.inEnglish(viewer)
	reader.Prose = func(language *bytecode.Language) bytecode.Texts { return view.Prose(g.machine, language) }
	if g.language.viewers != nil && g.language.viewers[g.viewerIndex(viewer)] != "" {
		reader.Language = g.words(g.language.viewers[g.viewerIndex(viewer)])
	} else if code := g.language.cardNames; code != "" {
		reader.CardNames = cmp.Or(g.words(code), &bytecode.Language{Code: code}) // an `aka` needs no declared language
	}
	return reader
}

// words is nil, and so English, for a language that the game does not have, as after a reload that has dropped it.
func (g *Game) words(code string) *bytecode.Language {
	language, _ := g.machine.Program.Language(code)
	return language
}

// identifying is a reader who also has ids for the cards of the present position.
func (g *Game) identifying(viewer Viewer) wording.Reader {
	reader := g.reader(viewer)
	reader.ID = g.identifier(reader.Seats)
	return reader
}

// languages are held by their codes, since the workbench and a reload change the program.
type languages struct {
	cardNames string
	viewers   *[readers]string // by viewerIndex; copies of a game share it, so it never changes
}

// SetLanguage picks the language of cards' names in views, options and logs, such as "ja". A
// card without a name in it keeps its own. It is for the viewers who have no language of their own.
func (g *Game) SetLanguage(language string) { g.language.cardNames, g.options = language, nil }

// SetViewerLanguage picks the language of all that one viewer reads: their questions and options, log and
// explanations, and in their views the cards' names and texts, the stats' values and the labels. What the
// language lacks stays in English. With "", the viewer has none of their own again. A save is the same in any
// language. The error is a *dsl.SettingError, which lists the languages that there are.
func (g *Game) SetViewerLanguage(viewer Viewer, language string) error {
	if language != "" {
		if _, err := g.machine.Program.Language(language); err != nil {
			return err
		}
	}
	var viewers [readers]string
	if g.language.viewers != nil {
		viewers = *g.language.viewers
	}
	viewers[g.viewerIndex(viewer)] = language
	g.language.viewers, g.options = &viewers, nil
	return nil
}

// viewerIndex tells a spectator from the only seat of a game for one, though the two see the same.
func (g *Game) viewerIndex(viewer Viewer) int {
	if viewer != Judge && (viewer < 0 || int(viewer) >= g.Players()) {
		viewer = Spectator
	}
	return int(viewer - Judge)
}
