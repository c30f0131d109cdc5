package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/cmd/fuda/internal/board"
	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// maxLogDepth leaves room for the text of a line with a long chain of causes.
const maxLogDepth = 15

// Title names a game with its variants.
func Title(program *dsl.Program, language string) string {
	l, variants := Words(program, language), program.Variants()
	title := l.Name(bytecode.OfGame, program.Title())
	if len(variants) == 0 {
		return title
	}
	for i, variant := range variants {
		name, _ := l.Find(bytecode.TermOf(bytecode.OfVariant, variant))
		variants[i] = cmp.Or(name, variant)
	}
	return l.Say("{name} ({detail})", title, l.List(variants))
}

// Recount prints a game's log as a spectator or the judge saw it, and how the game stands.
func Recount(game *interp.Game, config Config) {
	s := watching(game, config)
	s.showNews()
	if game.Over() {
		s.showResult()
	} else {
		s.print("", s.Say("{seat} is to choose.", match.SeatName(game.Decision().Seat)))
	}
}

// watching returns a session for a spectator or the judge, in which nobody plays.
func watching(game *interp.Game, config Config) *session {
	m := match.New(game, match.Config{})
	s := &session{Config: config, match: m, screen: m.ScreenFor()}
	s.screen.Judge = config.Judge
	_ = s.setLanguage(s.Language) // the command has checked it
	return s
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
	return board.Options{Viewer: s.screen.Viewer(), Colour: s.terminal.hasColour(), Language: s.words()}
}

// showNews shows the log since the person at the screen last saw it.
func (s *session) showNews() {
	if lines := s.screen.News(); len(lines) > 0 {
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

// showPosition shows the position, unless it reads as it did last time or a steady phase has shown it already.
func (s *session) showPosition() {
	view, err := s.game().View(s.screen.Viewer())
	if err != nil {
		s.complain(err)
		return
	}
	steady := view.Steady != "" && view.Steady == s.steady && s.position != ""
	s.steady = view.Steady
	if position := board.Draw(view, s.looks()); position != s.position && !steady {
		s.position = position
		s.draw("\n" + position)
	}
}

func (s *session) showDecision() {
	if s.game().Over() {
		s.showResult()
		return
	} else if !s.screen.Deciding() {
		s.print("", s.Say("The bots are paused; press Enter to let them go on."))
		return
	}
	decision := s.game().Decision()
	s.print("")
	s.print(fit.Text(s.Say("{seat} to choose: ", match.SeatName(decision.Seat)), "    ", decision.Prompt)...)
	options, indexes := offered(decision)
	lines, width := listed(options, s.words()), 0
	for _, option := range lines {
		width = max(width, len(option.keys))
	}
	reminders := s.reminders(indexes)
	for _, option := range lines {
		lead := fmt.Sprintf("  %*s  ", width, option.keys)
		indent := strings.Repeat(" ", len(lead)+2)
		s.print(fit.Text(lead, indent, option.Text)...)
		if reminder := reminders[option.first]; reminder != "" {
			s.print(fit.Text(indent, indent, reminder)...)
		}
	}
}

// reminders gives the stats and text of each of some options' cards. A name is described once, unless
// its copies differ: then each has its own stats.
func (s *session) reminders(options []int) []string {
	reminders := make([]string, len(options))
	view, _ := s.game().View(s.screen.Viewer()) // showPosition has reported any error, and the options can do without
	cards, err := s.game().OptionCards()
	if err != nil {
		return reminders
	}
	firsts, differ := map[string]int{}, map[string]bool{}
	for i, option := range options {
		card := cards[option]
		reminders[i] = board.Summary(view, card, s.words())
		if first, seen := firsts[card.Name]; !seen {
			firsts[card.Name] = i
		} else if reminders[first] != reminders[i] {
			differ[card.Name] = true
		}
	}
	for i, option := range options {
		card := cards[option]
		isFirst, isShown := firsts[card.Name] == i, func(stat interp.Stat) bool { return stat.Shown || stat.Changed }
		switch {
		case !differ[card.Name] && (!isFirst || card.Text == "" && !slices.ContainsFunc(card.Stats, isShown)):
			reminders[i] = ""
		case reminders[i] != "":
			reminders[i] += s.Say(". ")
		}
		if isFirst {
			reminders[i] += s.inOneLine(card.Text)
		}
	}
	return reminders
}

// inOneLine keeps a card's abilities apart: a line of keywords has no full stop of its own.
func (s *session) inOneLine(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[:len(lines)-1] {
		if last, _ := utf8.DecodeLastRuneInString(line); unicode.IsLetter(last) || unicode.IsDigit(last) {
			lines[i] += strings.TrimSpace(s.Say(". "))
		}
	}
	return strings.Join(lines, " ")
}

func (s *session) showResult() {
	result := s.game().Result()
	var winners, scores []string
	for _, seat := range result.Winners {
		winners = append(winners, match.SeatName(seat))
	}
	for seat, score := range result.Scores {
		scores = append(scores, fmt.Sprintf("%s %d", match.SeatName(seat), score))
	}
	outcome := s.Say("a draw.")
	if len(winners) > 0 {
		outcome = s.Say("{seats} won.", strings.Join(winners, s.Say(" and ")))
	}
	s.print("")
	s.print(fit.Text(s.Say("Game over: "), "  ", outcome)...)
	s.print(fit.List(s.Say("Scores: "), "  ", scores)...)
}
