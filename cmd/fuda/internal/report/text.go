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
const strongestShown, weakestShown, mostInMarket = 8, 4, 24

type text struct{ strings.Builder }

// Text is the results for a terminal.
func (d Document) Text() string {
	var t text
	side := d.Batches()[0]
	fmt.Fprintf(&t, "%s: %s, %d finished, %s, %s, %s\n", fit.Printable(d.Settings.Title), counted(d.Games, "game"), d.Finished,
		counted(d.Errors, "error"), counted(side.TrueDraws(), "draw"), counted(d.Decisions, "decision"))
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
	t.paragraph(s.Ties())
	t.paragraph(s.Advice())
}

func (t *text) endings(s Side) {
	rows := [][]string{{"games", "share", "how they ended"}}
	for _, ending := range s.Endings {
		lead := fmt.Sprintf("%5d  100.0%%  ", s.Finished)
		rows = append(rows, []string{fmt.Sprint(ending.Games), percent(share(ending.Games, s.Finished)), fit.After(lead, endingInWords(ending))})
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
	i := slices.IndexFunc(s.Cards, func(c sim.Card) bool { return c.Lift == nil })
	if i > 0 && ranked > strongestShown+weakestShown && !s.HasMarket() {
		ranked = i
	}
	rows, sides, note := [][]string{{"card", "", "drawn", "played", "lift", "95%", ""}}, "llrrrrl", "Drawn and played"
	if s.HasMarket() {
		rows[0], sides = []string{"card", "", "cost", "offered", "taken", "played", "lift", "95%", "forced", ""}, "llrrrrrrrl"
		note = "Offered is the share of games in which a seat could take the card. Taken and played"
	}
	shown := 0
	for i, card := range s.Cards[:ranked] {
		// A market's cards are few, and those that nobody takes matter as much as any.
		if i >= strongestShown && i < ranked-weakestShown && (!s.HasMarket() || ranked > mostInMarket && cardVerdict(card) == "") {
			if last := rows[len(rows)-1]; len(last) > 1 {
				rows = append(rows, []string{"..."})
			}
			continue
		}
		row := s.cardRow(card)
		if len(s.Decks) > 1 {
			rows[0][1], row[1] = "deck", cmp.Or(card.Deck, "-")
		}
		rows, shown = append(rows, row), shown+1
	}
	t.table(sides, rows)
	note += " are copies a game. " + s.LiftInWords()
	if shown < len(s.Cards) {
		note += fmt.Sprintf(" --report and --csv have all %d.", len(s.Cards))
	}
	t.paragraph(note)
}

func (s Side) cardRow(card sim.Card) []string {
	perGame := func(copies int64) string { return rounded(share(copies, card.Games), 2) }
	lift, reach := liftCells(card.Lift)
	if !s.HasMarket() {
		return []string{fit.Short(card.Name), "", perGame(card.Drawn), perGame(card.Played), lift, reach, cardVerdict(card)}
	}
	forced, _ := liftCells(card.ForcedLift)
	offered := rounded(100*share(card.Offered, card.Games), 0) + "%"
	return []string{
		fit.Short(card.Name), "", costOf(card), offered, perGame(card.Taken), perGame(card.Played), lift, reach, forced, cardVerdict(card),
	}
}

func costOf(card sim.Card) string {
	if card.Cost == nil {
		return ""
	}
	return fmt.Sprint(*card.Cost)
}

func liftCells(lift *sim.Lift) (mean, reach string) {
	if lift == nil {
		return "", ""
	}
	return points(lift.Mean), "±" + rounded(50*(lift.High-lift.Low), 1)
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
func (d Document) FailuresText() string { return failuresText(d.Batches()) }

func failuresText(sides []Side) string {
	var t text
	for _, side := range sides {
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
			fmt.Fprintln(&t, strings.TrimRight(fault.Message, "\n"))
			if fault.Command != "" {
				fmt.Fprintln(&t, "to open it:", fault.Command)
			}
		}
		if side.Unnamed() > 0 {
			fmt.Fprintf(&t, "and %s%s\n", counted(side.Unnamed(), "later game"), failed)
		}
	}
	return t.String()
}
