package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/board"
	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// maxLogDepth leaves room for the text of a line with a long chain of causes.
const maxLogDepth = 15

// Title names a game with its variants.
func Title(program *dsl.Program) string {
	if variants := program.Variants(); len(variants) > 0 {
		return program.Title() + " (" + strings.Join(variants, ", ") + ")"
	}
	return program.Title()
}

// Recount prints a game's log as a spectator or the judge saw it, and how the game stands.
func Recount(game *interp.Game, config Config) {
	s := &session{Config: config, game: game, seated: nobody, marks: map[int]int{}}
	s.showNews()
	if game.Over() {
		s.showResult()
	} else {
		s.print("", seatName(game.Decision().Seat)+" is to choose.")
	}
}

func (s *session) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(s.Out, fit.Printable(line))
	}
}

// draw prints what package board has drawn, in which the only escapes are its own colours.
func (s *session) draw(drawing string) {
	out := s.Out
	if s.terminal.hasColour() {
		out = console.Raw(out)
	}
	fmt.Fprint(out, drawing)
}

func (s *session) looks() board.Options {
	return board.Options{Viewer: s.viewer(), Colour: s.terminal.hasColour()}
}

// showNews shows the log since the person at the screen last saw it. Through a pipe the screen
// cannot be cleared, so people who share one are told once, of what they all know.
func (s *session) showNews() {
	viewer := s.viewer()
	if len(s.humans) > 1 && !s.Judge && !s.takesTurns() {
		viewer = interp.Spectator
	}
	lines := s.game.Log(viewer, s.marks[s.seated])
	for seat := nobody; seat < s.game.Players(); seat++ {
		if seat == s.seated || !s.takesTurns() {
			s.marks[seat] = s.game.Steps() + 1
		}
	}
	if len(lines) > 0 {
		s.print("")
		s.showLog(lines)
	}
}

func (s *session) showLog(log []interp.LogLine) {
	for _, line := range log {
		s.print(logLine("", line)...)
	}
}

func logLine(lead string, line interp.LogLine) []string {
	lead += strings.Repeat("  ", min(line.Depth, maxLogDepth))
	words := strings.Fields(line.Text)
	if len(line.Rules) > 0 {
		words = append(words, "["+strings.Join(line.Rules, ", ")+"]")
	}
	return fit.Pieces(lead, strings.Repeat(" ", len(lead)+4), words)
}

// showPosition shows the position, unless it reads as it did last time.
func (s *session) showPosition() {
	view, err := s.game.View(s.viewer())
	if err != nil {
		s.complain(err)
	} else if position := board.Draw(view, s.looks()); position != s.position {
		s.position = position
		s.draw("\n" + position)
	}
}

func (s *session) showDecision() {
	if s.game.Over() {
		s.showResult()
		return
	} else if !s.deciding() {
		s.print("", "The bots are paused; press Enter to let them go on.")
		return
	}
	decision := s.game.Decision()
	view, _ := s.game.View(s.viewer()) // showPosition has reported any error, and the options can do without
	s.print("")
	s.print(fit.Text(seatName(decision.Seat)+" to choose: ", "    ", decision.Prompt)...)
	options, _ := offered(decision)
	lines, width := listed(options), 0
	for _, option := range lines {
		width = max(width, len(option.keys))
	}
	described := map[string]bool{}
	for _, option := range lines {
		lead := fmt.Sprintf("  %*s  ", width, option.keys)
		indent := strings.Repeat(" ", len(lead)+2)
		s.print(fit.Text(lead, indent, option.Text)...)
		if reminder := reminder(option.Card, view); reminder != "" && !described[option.Card] {
			described[option.Card] = true
			s.print(fit.Text(indent, indent, reminder)...)
		}
	}
}

// reminder gives the stats and text of a card that the position shows only by name.
func reminder(name string, view interp.View) string {
	cards := visibleIn(view.Zones)
	i := slices.IndexFunc(cards, func(c placedCard) bool { return c.Name == name && !c.inPlay })
	if i < 0 {
		return ""
	}
	if stats := board.Summary(view, cards[i].Card); stats != "" {
		return strings.TrimSpace(stats + ". " + cards[i].Text)
	}
	return cards[i].Text
}

func (s *session) showResult() {
	result := s.game.Result()
	var winners, scores []string
	for _, seat := range result.Winners {
		winners = append(winners, seatName(seat))
	}
	for seat, score := range result.Scores {
		scores = append(scores, fmt.Sprintf("%s %d", seatName(seat), score))
	}
	outcome := "a draw"
	if len(winners) > 0 {
		outcome = strings.Join(winners, " and ") + " won"
	}
	s.print("")
	s.print(fit.Text("Game over: ", "  ", outcome+".")...)
	s.print(fit.List("Scores: ", "  ", scores)...)
}
