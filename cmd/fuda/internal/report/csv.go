package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/spreadsheet"
)

var csvHeader = []string{
	"rank", "card", "aliases", "deck", "games", "drawn", "played", "wins", "win_rate",
	"baseline", "lift", "lift_low", "lift_high", "verdict", "changed", "partial",
}

// CSV is the card table, for a spreadsheet.
func (d Document) CSV() ([]byte, error) {
	rows := [][]string{csvHeader}
	for _, side := range d.Sides() {
		for i, card := range side.Cards {
			rates := make([]string, 5)
			if card.Drawn > 0 {
				rates[0] = rounded(card.WinRate, 6)
			}
			if lift := card.Lift; lift != nil {
				rates[1], rates[2], rates[3], rates[4] = rounded(lift.Baseline, 6), rounded(lift.Mean, 6), rounded(lift.Low, 6), rounded(lift.High, 6)
			}
			row := []string{
				fmt.Sprint(i + 1), spreadsheet.Inert(card.Name), spreadsheet.Inert(strings.Join(card.Aliases, " / ")), spreadsheet.Inert(card.Deck),
				fmt.Sprint(card.Games), fmt.Sprint(card.Drawn), fmt.Sprint(card.Played), fmt.Sprint(card.Wins),
			}
			rows = append(rows, append(append(row, rates...), cardVerdict(card), fmt.Sprint(side.Changed), fmt.Sprint(d.Partial)))
		}
	}
	data := bytes.NewBufferString("\ufeff") // without the mark, Excel takes UTF-8 for the local code page
	err := csv.NewWriter(data).WriteAll(rows)
	return data.Bytes(), err
}

// IsCSV reports whether a table is a card table from CSV, with no column added or taken away.
func IsCSV(content io.Reader) bool {
	rows, err := csv.NewReader(content).ReadAll()
	return err == nil && len(rows) > 0 && slices.Equal(rows[0], csvHeader)
}
