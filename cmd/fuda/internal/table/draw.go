package table

import (
	"cmp"
	"errors"
	"html/template"
	"net"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/mat"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// draw gives the parts of a screen's page, each under the id of its element.
func (t *Table) draw(s *screen) map[string]template.HTML {
	g := t.game
	parts := map[string]template.HTML{"key": template.HTML(g.key), "epoch": template.HTML(g.epoch)}
	scene, failure := g.scene(s)
	if failure == nil {
		parts["board"], parts["hand"], failure = g.cards.Draw(scene)
	} else {
		parts["board"], parts["hand"] = "", ""
	}
	part := func(name string, data any) {
		html, err := execute(g.pages, name, data)
		parts[name], failure = html, errors.Join(failure, err)
	}
	part("phases", g.phases(scene.View))
	part("ask", g.ask(s, scene))
	part("lines", g.entries(s, framedLines))
	part("tools", g.tools(s))
	if s.role == forHost {
		part("links", t.guests())
		part("past", g.past(s))
	}
	part("alerts", t.alerts(s, failure))
	return parts
}

func (g *game) scene(s *screen) (scene mat.Scene, err error) {
	scene.Seat = g.seatAt(s)
	awaited := g.awaited(s)
	for seat := range g.Seats {
		about := ""
		switch {
		case seat == scene.Seat:
			about = g.say().Say("you")
		case g.match.IsPerson(seat):
		case g.say().IsEnglish(): // as a bot's name is
			about = "bot: " + filepath.Base(g.match.Player(seat))
		default:
			about = g.say().Say("bot")
		}
		scene.Seats = append(scene.Seats, mat.Seat{Name: g.name(seat), About: about, Waiting: seat == awaited})
	}
	shown, err := g.shownGame(s)
	if err == nil {
		scene.View, err = shown.View(g.viewer(s))
	}
	return scene, err
}

// awaited is the seat that a screen may be told the game waits for, or match.Nobody. While the game plays on by itself
// it names none, since that would tell when a bot has a choice.
func (g *game) awaited(s *screen) int {
	if g.busy || g.played().AskedInSecret(g.viewer(s)) {
		return match.Nobody
	}
	seat, _ := g.played().Asked()
	return seat
}

type phases struct {
	// Turn has the phases of a turn, and Inner the one that runs inside the present one.
	Turn  []phase
	Inner string
	Stats []stat
}

type phase struct {
	Name string
	Now  bool
}

type stat struct {
	Name  string
	Words []word
}

func (g *game) phases(view interp.View) (p phases) {
	labels := view.PhaseLabels
	if labels == nil {
		labels = view.Phases
	}
	if len(labels) > 1 { // the outermost is the game itself
		p.Inner = cmp.Or(labels[len(labels)-1], view.Phases[len(labels)-1])
	}
	for _, term := range g.printed.Turn {
		at := slices.Index(view.Phases, bytecode.Spaced(term.ID))
		if at >= 0 || len(g.printed.Turn) > 1 { // a lone one is no order of play
			p.Turn = append(p.Turn, phase{term.Name, at >= 0})
		}
		if at >= 0 && at == len(labels)-1 {
			p.Inner = ""
		}
	}
	for _, s := range view.Stats {
		p.Stats = append(p.Stats, stat{cmp.Or(s.Label, s.Name), g.words(s.Value)})
	}
	return p
}

type tools struct {
	Seat    int
	Name    string
	Plays   bool
	CanGive bool
	Stops   bool
	// IsWatched says that another person plays at another screen.
	IsWatched, Hurries bool
}

func (g *game) tools(s *screen) tools {
	seat := g.seatAt(s)
	if seat == match.Nobody {
		return tools{Seat: seat}
	}
	own := g.Seats[seat]
	return tools{
		Seat: seat, Name: own.Name, Plays: true, CanGive: !g.played().Over() && g.played().Playing(seat),
		Stops: own.Stops, IsWatched: len(g.apartFrom(seat)) > 0, Hurries: own.Hurries,
	}
}

type guest struct {
	Seat      int
	Name, URL string
	seat
}

type guests struct {
	Seats      []guest
	Spectators string
	// Local says that the links work only on this machine.
	Local bool
}

func (t *Table) guests() guests {
	links := t.Links()
	all := guests{Spectators: links.Spectator, Local: t.Public == nil && t.listener.Addr().(*net.TCPAddr).IP.IsLoopback()}
	for _, link := range links.Seats {
		all.Seats = append(all.Seats, guest{link.Seat, t.game.name(link.Seat), link.URL, t.game.Seats[link.Seat]})
	}
	return all
}

type alerts struct {
	// Errors and Problems are for the host alone.
	Errors, Problems []string
	// Diverged is the step from which the game can go on under the new rules, or 0.
	Diverged int
	// Uninvited are the seats that can be played only by a link which has yet to be opened.
	Uninvited []string
	Notices   []string
	Proposal  *proposed
}

type proposed struct {
	Number        int
	Text, Missing string
	Asked, Own    bool
}

func (t *Table) alerts(s *screen, failure error) (a alerts) {
	g := t.game
	if g.Judge && g.hasGuests() {
		a.Notices = append(a.Notices, g.say().Say("The host can see every hidden card."))
	}
	if p := g.proposal; p != nil {
		a.Proposal = &proposed{p.number, p.text, g.say().List(g.missingNames()), p.missing[s.role], p.by == s.role}
	}
	if s.role != forHost {
		if failure != nil || g.failure != nil {
			a.Notices = append(a.Notices, g.say().Say("A rule has failed. The game stays where it was."))
		}
		return a
	}
	for _, err := range []error{failure, g.failure, g.mistake} {
		if err != nil {
			a.Errors = append(a.Errors, err.Error())
		}
	}
	if g.unkept != nil {
		a.Errors = append(a.Errors, g.say().Say("This game is not being kept on disk: {cause}", g.unkept))
	}
	if g.diverged != nil {
		a.Diverged = g.diverged.step
	}
	if t.watcher.err != nil && slices.ContainsFunc(g.folders, func(f face.Folder) bool { return f != "" }) {
		a.Errors = append(a.Errors, g.say().Say("Saved edits will not be noticed: {cause}", t.watcher.err))
	}
	for i, seat := range g.Seats {
		if seat.Away && !seat.Joined {
			a.Uninvited = append(a.Uninvited, g.name(i))
		}
	}
	a.Problems = g.problems
	return a
}
