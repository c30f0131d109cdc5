package report

import (
	"fmt"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/balance"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
)

// Balance is a study's findings, and the batch that most of them rest on.
type Balance struct {
	balance.Report
	Main Document `json:"result"`
}

// Batches has the main one.
func (b Balance) Batches() []Side { return b.Main.Batches() }

// FailuresText is the main batch's.
func (b Balance) FailuresText() string { return b.Main.FailuresText() }

// CSV is the main batch's card table.
func (b Balance) CSV() ([]byte, error) { return b.Main.CSV() }

// JSON has the main batch as sim would print it.
func (b Balance) JSON() (data []byte, err error) {
	if b.Main.Checksum, err = b.Main.checksum(); err != nil {
		return nil, err
	}
	return encode(b, false)
}

// HTML opens with the findings.
func (b Balance) HTML() ([]byte, error) { return render("balance", b.Main.Settings.Title, b) }

// TableNote says how to read the table of players.
func (b Balance) TableNote() string {
	return "Each row's win rate against the column's player in every other seat, all with the first deck."
}

// Text has the findings and the table of players.
func (b Balance) Text() string {
	var t text
	fmt.Fprintf(&t, "%s: findings from %s\n", fit.Printable(b.Main.Settings.Title), counted(b.Games, "game"))
	t.paragraph(strings.Join(b.Batches()[0].Setup(), "; "))
	for _, f := range b.Findings {
		mark := "  "
		if f.Problem {
			mark = "! "
		}
		lines := fit.Text(mark, "  ", fit.Printable(fmt.Sprintf("%s [%s] %s", f.Text, f.Sure, f.Second)))
		if f.Mend != nil {
			lines = append(lines, fit.Text("  > ", "    ", fit.Printable(f.Mend.Text))...)
		}
		t.WriteString("\n" + strings.Join(lines, "\n") + "\n")
	}
	if b.Players == nil {
		return t.String()
	}
	rows := [][]string{append([]string{""}, b.Players...)}
	for i, rates := range b.Table {
		row := []string{b.Players[i]}
		for _, rate := range rates {
			if rate == nil {
				row = append(row, "")
			} else {
				row = append(row, percent(rate.Mean))
			}
		}
		rows = append(rows, row)
	}
	t.table("l"+strings.Repeat("r", len(b.Players)), rows)
	t.paragraph(b.TableNote())
	return t.String()
}
