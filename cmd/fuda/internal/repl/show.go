package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

// maxLogDepth leaves room for the text of a line with a long chain of causes.
const maxLogDepth = 15

func (s *session) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(s.Out, fit.Printable(line))
	}
}

func (s *session) look() (board, error) {
	viewer := s.boardViewer()
	view, err := s.game.View(viewer)
	return board{View: view, viewer: viewer}, err
}

// showNews shows the log since it was last shown.
func (s *session) showNews() {
	var lines []interp.LogLine
	if lines, s.logMark = s.game.Log(s.logViewer(), s.logMark); len(lines) > 0 {
		s.print("")
		s.print(logLines(lines)...)
	}
}

func logLines(log []interp.LogLine) (lines []string) {
	for _, line := range log {
		indent, words := strings.Repeat("  ", min(line.Depth, maxLogDepth)), strings.Fields(line.Text)
		if len(line.Rules) > 0 {
			words = append(words, "["+strings.Join(line.Rules, ", ")+"]")
		}
		lines = append(lines, fit.Pieces(indent, indent+"    ", words)...)
	}
	return lines
}

// showPosition shows the position, unless it reads as it did last time.
func (s *session) showPosition() {
	board, err := s.look()
	if err != nil {
		fmt.Fprintln(s.Err, err)
		return
	}
	lines := board.lines()
	if position := strings.Join(lines, "\n"); position != s.position {
		s.position = position
		s.print("")
		s.print(lines...)
	}
}

func (s *session) showDecision() {
	decision := s.game.Decision()
	board, _ := s.look() // showPosition has reported any error, and the options can do without
	cards := visibleCards(board.Zones)
	s.print("")
	s.print(fit.Text(seatName(decision.Seat)+" to choose: ", "    ", decision.Prompt)...)
	options, width := listed(decision.Options), 0
	for _, option := range options {
		width = max(width, len(option.keys))
	}
	described := map[string]bool{}
	for _, option := range options {
		lead := fmt.Sprintf("  %*s  ", width, option.keys)
		indent := strings.Repeat(" ", len(lead)+2)
		s.print(fit.Text(lead, indent, option.Text)...)
		if reminder := reminder(option.Card, cards); reminder != "" && !described[option.Card] {
			described[option.Card] = true
			s.print(fit.Text(indent, indent, reminder)...)
		}
	}
}

// reminder gives the stats and text of a card that the position shows only by name.
func reminder(name string, cards []placedCard) string {
	i := slices.IndexFunc(cards, func(c placedCard) bool { return c.Name == name && !c.inPlay })
	if i < 0 || selfEvident(cards[i].Card) {
		return ""
	}
	stats := details(interp.Card{Stats: cards[i].Stats}, printed)
	if len(stats) == 0 {
		return cards[i].Text
	}
	return strings.TrimSpace(strings.Join(stats, ", ") + ". " + cards[i].Text)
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
