package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/spreadsheet"
	"github.com/fuda/fuda/interp/sim"
)

var csvHeader = []string{
	"rank", "card", "aliases", "deck", "games", "drawn", "played", "wins", "win_rate",
	"baseline", "lift", "lift_low", "lift_high", "verdict", "changed", "partial",
	"lift_by", "cost", "offered", "taken", "forced", "forced_low", "forced_high",
}

// firstHeader is how many columns every release has written.
const firstHeader = 16

// CSV is the card table, for a spreadsheet.
func (d Document) CSV() ([]byte, error) {
	rows := [][]string{csvHeader}
	for _, side := range d.Batches() {
		for i, card := range side.Cards {
			rates := make([]string, 5)
			if card.Drawn > 0 {
				rates[0] = rounded(card.WinRate, 6)
			}
			if lift := card.Lift; lift != nil {
				rates = append(append(rates[:1], rounded(lift.Baseline, 6)), liftColumns(lift)...)
			}
			row := []string{
				fmt.Sprint(i + 1), spreadsheet.Inert(card.Name), spreadsheet.Inert(strings.Join(card.Aliases, " / ")), spreadsheet.Inert(card.Deck),
				fmt.Sprint(card.Games), fmt.Sprint(card.Drawn), fmt.Sprint(card.Played), fmt.Sprint(card.Wins),
			}
			row = append(append(row, rates...), cardVerdict(card), fmt.Sprint(side.Changed), fmt.Sprint(d.Partial))
			row = append(row, cmp.Or(card.Lift, &sim.Lift{}).By, costOf(card), fmt.Sprint(card.Offered), fmt.Sprint(card.Taken))
			rows = append(rows, append(row, liftColumns(card.ForcedLift)...))
		}
	}
	return writeCSV(rows)
}

func liftColumns(lift *sim.Lift) []string {
	if lift == nil {
		return make([]string, 3)
	}
	return []string{rounded(lift.Mean, 6), rounded(lift.Low, 6), rounded(lift.High, 6)}
}

func writeCSV(rows [][]string) ([]byte, error) {
	data := bytes.NewBufferString("\ufeff") // without the mark, Excel takes UTF-8 for the local code page
	err := csv.NewWriter(data).WriteAll(rows)
	return data.Bytes(), err
}

// IsCSV reports whether a table is a card table from CSV, with no column added or taken away.
func IsCSV(content io.Reader) bool {
	rows, err := csv.NewReader(content).ReadAll()
	if err != nil || len(rows) == 0 {
		return false
	}
	return slices.Equal(rows[0], csvHeader) || slices.Equal(rows[0], csvHeader[:firstHeader]) || slices.Equal(rows[0], sweepHeader)
}
