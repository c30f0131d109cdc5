package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp/sim"
)

// The text has so many cards from each end of the table.
const strongestShown, weakestShown = 8, 4

type text struct{ strings.Builder }

// Text is the results for a terminal.
func (d Document) Text() string {
	var t text
	side := d.Sides()[0]
	fmt.Fprintf(&t, "%s: %s, %d finished, %s, %s, %s\n", fit.Printable(d.Settings.Title), counted(d.Games, "game"), d.Finished,
		counted(d.Errors, "error"), counted(d.Draws, "draw"), counted(d.Decisions, "decision"))
	t.paragraph(strings.Join(side.Setup(), "; "))
	t.paragraph(d.Caveat())
	if d.Finished > 0 {
		t.winRates(side)
		t.WriteString("\n")
		t.paragraph(side.LengthInWords())
		t.endings(side)
		t.measures(side)
		t.cards(side)
	}
	if d.Comparison != nil {
		t.comparison(d)
	}
	if d.Playtests != nil && len(d.Playtests.Notes) > 0 {
		t.WriteString("\nNotes\n")
		for _, note := range d.Playtests.Notes {
			t.paragraph(fit.Printable(fmt.Sprintf("%s, step %d, %s: %s", note.File, note.Step, note.By, note.Text)))
		}
	}
	return t.String()
}

func (t *text) paragraph(words string) {
	if words != "" {
		t.WriteString(strings.Join(fit.Text("", "", fit.Printable(words)), "\n") + "\n")
	}
}

// table lines up rows after an empty line. Each letter of sides is l or r, for a column.
func (t *text) table(sides string, rows [][]string) {
	widths := make([]int, len(sides))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], fit.Width(fit.Printable(cell)))
		}
	}
	t.WriteString("\n")
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			cell = fit.Printable(cell)
			if gap := strings.Repeat(" ", widths[i]-fit.Width(cell)); widths[i] == 0 {
				continue
			} else if sides[i] == 'l' {
				line += cell + gap + "  "
			} else {
				line += gap + cell + "  "
			}
		}
		t.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func (t *text) winRates(s Side) {
	for i, rates := range s.winRates() {
		rows := [][]string{{rates.By, "wins", "win rate", "95% interval"}}
		for _, group := range rates.Groups {
			rows = append(rows, []string{group.Name, fmt.Sprint(group.Wins), percent(group.WinRate.Mean), rateInterval(group.WinRate)})
		}
		if i == 0 {
			rows[0] = append(rows[0], "mean score")
			for seat, result := range s.Seats {
				rows[seat+1] = append(rows[seat+1], mean(result.Score))
			}
		}
		t.table("lrrrr", rows)
	}
	t.paragraph(s.Advice())
}

func (t *text) endings(s Side) {
	rows := [][]string{{"games", "share", "how they ended"}}
	for _, ending := range s.Endings {
		lead := fmt.Sprintf("%5d  100.0%%  ", s.Finished)
		rows = append(rows, []string{fmt.Sprint(ending.Games), percent(share(ending.Games, s.Finished)), fit.After(lead, ending.How)})
	}
	t.table("rrl", rows)
}

func (t *text) measures(s Side) {
	rows := [][]string{{"measure", "mean", "95% interval"}}
	for _, name := range slices.Sorted(maps.Keys(s.Measures)) {
		rows = append(rows, []string{name, mean(s.Measures[name]), meanInterval(s.Measures[name])})
	}
	if len(rows) > 1 {
		t.table("lrr", rows)
	}
}

func (t *text) cards(s Side) {
	if len(s.Cards) == 0 {
		return
	}
	ranked := len(s.Cards)
	if i := slices.IndexFunc(s.Cards, func(c sim.Card) bool { return c.Lift == nil }); i > 0 && ranked > strongestShown+weakestShown {
		ranked = i
	}
	rows := [][]string{{"card", "", "drawn", "played", "wins", "lift", "95%", ""}}
	shown := 0
	for i, card := range s.Cards[:ranked] {
		if i >= strongestShown && i < ranked-weakestShown {
			if i == strongestShown {
				rows = append(rows, []string{"..."})
			}
			continue
		}
		row := []string{fit.Short(card.Name), "", rounded(share(card.Drawn, card.Games), 2), rounded(share(card.Played, card.Games), 2), "", "", "", cardVerdict(card)}
		if len(s.Decks) > 1 {
			rows[0][1], row[1] = "deck", cmp.Or(card.Deck, "-")
		}
		if card.Drawn > 0 {
			row[4] = percent(card.WinRate)
		}
		if lift := card.Lift; lift != nil {
			row[5], row[6] = points(lift.Mean), "±"+rounded(50*(lift.High-lift.Low), 1)
		}
		rows, shown = append(rows, row), shown+1
	}
	t.table("llrrrrrl", rows)
	note := "Drawn and played are copies a game. Wins is the win rate when drawn, and lift is its points above the deck's other cards."
	if shown < len(s.Cards) {
		note += fmt.Sprintf(" --report and --csv have all %d.", len(s.Cards))
	}
	t.paragraph(note)
}

func (t *text) comparison(d Document) {
	t.WriteString("\n")
	t.paragraph(fmt.Sprintf("The same games with %s (%s):", d.Change.About, counted(d.Comparison.Pairs, "pair")))
	if d.Comparison.Pairs > 0 {
		rows := [][]string{{"", "before", "after", "change", "95% interval", ""}}
		for _, difference := range d.Comparison.Differences {
			words := wordDifference(difference)
			rows = append(rows, []string{words.Name, words.Before, words.After, words.Change, words.Interval, words.Verdict})
		}
		t.table("lrrrrl", rows)
	}
	t.WriteString("\n")
	t.paragraph(d.Verdict())
}

// FailuresText names the games that failed, with their errors and how to open them.
func (d Document) FailuresText() string {
	var t text
	for _, side := range d.Sides() {
		failed := " failed"
		if side.Changed {
			failed = " failed with the change"
		}
		if side.Unsearched > 0 {
			t.paragraph(fmt.Sprintf("%d of %d decisions were made at random, without search: "+
				"the bot found no game that fits all that its seat had seen.", side.Unsearched, side.Decisions))
		}
		for _, fault := range side.Faults() {
			t.paragraph(fault.Games + failed + ":")
			fmt.Fprintf(&t, "%s\nto open it: %s\n", strings.TrimRight(fault.Message, "\n"), fault.Command)
		}
		if side.Unnamed() > 0 {
			fmt.Fprintf(&t, "and %s%s\n", counted(side.Unnamed(), "later game"), failed)
		}
	}
	return t.String()
}
