package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// CSV is the card table, for a spreadsheet.
func (d Document) CSV() ([]byte, error) {
	rows := [][]string{{
		"rank", "card", "aliases", "deck", "games", "drawn", "played", "wins", "win_rate",
		"baseline", "lift", "lift_low", "lift_high", "verdict", "changed", "partial",
	}}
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
				fmt.Sprint(i + 1), inert(card.Name), inert(strings.Join(card.Aliases, " / ")), inert(card.Deck),
				fmt.Sprint(card.Games), fmt.Sprint(card.Drawn), fmt.Sprint(card.Played), fmt.Sprint(card.Wins),
			}
			rows = append(rows, append(append(row, rates...), cardVerdict(card), fmt.Sprint(side.Changed), fmt.Sprint(d.Partial)))
		}
	}
	data := bytes.NewBufferString("\ufeff") // without the mark, Excel takes UTF-8 for the local code page
	err := csv.NewWriter(data).WriteAll(rows)
	return data.Bytes(), err
}

// inert puts an apostrophe before a name that a spreadsheet would take for a formula, a number or a date.
func inert(name string) string {
	plain := strings.TrimSpace(norm.NFKC.String(name))
	if plain == "" {
		return name
	}
	_, notNumber := strconv.ParseFloat(plain, 64)
	if strings.ContainsAny(plain[:1], "=+-@") || !strings.ContainsFunc(plain, unicode.IsLetter) || notNumber == nil && plain[0] <= '9' {
		return "'" + name
	}
	return name
}
