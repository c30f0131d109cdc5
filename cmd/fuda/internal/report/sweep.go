package report

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/spreadsheet"
	"github.com/fuda/fuda/interp/sim"
)

// Sweep is one batch for each value of a parameter, a stat or the number of players, on the same seeds.
type Sweep struct {
	Name string `json:"sweep"`
	// Card is the one whose stat is swept, or "".
	Card   string  `json:"card,omitempty"`
	Points []Point `json:"points"`
}

// Point is one value, and its batch.
type Point struct {
	Value  string   `json:"value"`
	Result Document `json:"result"`
}

// Batches lists them in order.
func (s Sweep) Batches() (sides []Side) {
	for _, p := range s.Points {
		sides = append(sides, p.Result.Batches()...)
	}
	return sides
}

// FailuresText is as a Document's.
func (s Sweep) FailuresText() string { return failuresText(s.Batches()) }

// JSON has each batch as sim would print it alone.
func (s Sweep) JSON() (data []byte, err error) {
	s.Points = slices.Clone(s.Points)
	for i := range s.Points {
		if s.Points[i].Result.Checksum, err = s.Points[i].Result.checksum(); err != nil {
			return nil, err
		}
	}
	return encode(s, false)
}

// series is one figure at each point. A point may lack it.
type series struct {
	Name   string
	format func(float64) string
	// centred is for a figure whose axis must hold 0.
	centred bool
	values  []*sim.Estimate
}

func (s Sweep) series() (all []*series) {
	for at, p := range s.Points {
		put := func(name string, format func(float64) string, value sim.Estimate) *series {
			i := slices.IndexFunc(all, func(s *series) bool { return s.Name == name })
			if i < 0 {
				i, all = len(all), append(all, &series{Name: name, format: format, values: make([]*sim.Estimate, len(s.Points))})
			}
			all[i].values[at] = &value
			return all[i]
		}
		side := p.Result.Batches()[0]
		for _, card := range s.cardsIn(side) {
			in := ""
			if len(side.Decks) > 1 {
				in = " in " + card.Deck
			}
			if lift := card.Lift; lift != nil {
				put("lift"+in, points, sim.Estimate{Mean: lift.Mean, Low: lift.Low, High: lift.High}).centred = true
			}
			how, copies := "played", card.Played
			if slices.ContainsFunc(s.Batches(), Side.HasMarket) {
				how, copies = "taken", card.Taken
			}
			rate := share(copies, card.Games)
			twoPlaces := func(value float64) string { return rounded(value, 2) }
			put(how+in, twoPlaces, sim.Estimate{Mean: rate, Low: rate, High: rate}).centred = true
		}
		for _, rates := range side.winRates() {
			for _, group := range rates.Groups {
				put(group.Name+" wins", percent, group.WinRate)
			}
		}
		put("decisions", func(value float64) string { return rounded(value, 1) }, side.Length.Estimate)
	}
	return all
}

// cardsIn has the swept card for each deck that has it at any value. Where it never came up, it has no counts.
func (s Sweep) cardsIn(side Side) (cards []sim.Card) {
	for i, batch := range append([]Side{side}, s.Batches()...) {
		for _, card := range batch.Cards {
			if card.Name != s.Card || slices.ContainsFunc(cards, func(c sim.Card) bool { return c.Deck == card.Deck }) {
				continue
			}
			if i > 0 {
				card = sim.Card{Name: card.Name, Deck: card.Deck}
			}
			cards = append(cards, card)
		}
	}
	return cards
}

// Setup lists the settings that all the batches share.
func (s Sweep) Setup() []string {
	sides := s.Batches()
	return slices.DeleteFunc(sides[0].Setup(), func(part string) bool {
		return strings.HasPrefix(part, s.Name+"=") || !slices.Contains(sides[len(sides)-1].Setup(), part)
	})
}

// Note says what the figures are.
func (s Sweep) Note() string {
	note := "All values were played on the same seeds. Intervals are 95%."
	if s.Card != "" {
		note += " Taken and played are copies a game. " + s.Batches()[0].LiftInWords()
	}
	return strings.TrimSpace(note + " " + s.Points[len(s.Points)-1].Result.Caveat())
}

// Text is a table, with a row for each value.
func (s Sweep) Text() string {
	var t text
	first := s.Points[0].Result.Settings
	fmt.Fprintf(&t, "%s: %s for each value of %s\n", fit.Printable(first.Title), counted(first.Games, "game"), fit.Printable(s.Name))
	t.paragraph(strings.Join(s.Setup(), "; "))
	rows := [][]string{{"value"}}
	for _, p := range s.Points {
		rows = append(rows, []string{p.Value})
	}
	for _, figure := range s.series() {
		rows[0] = append(rows[0], figure.Name)
		for i, value := range figure.values {
			cell := ""
			if value != nil {
				cell = figure.format(value.Mean)
			}
			if value != nil && value.High > value.Low {
				cell += " ±" + strings.Trim(figure.format((value.High-value.Low)/2), "+%")
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	t.table("l"+strings.Repeat("r", len(rows[0])-1), rows)
	t.paragraph(s.Note())
	return t.String()
}

var sweepHeader = []string{"sweep", "value", "figure", "mean", "low", "high"}

// CSV has a row for each value and figure.
func (s Sweep) CSV() ([]byte, error) {
	rows := [][]string{sweepHeader}
	for _, figure := range s.series() {
		for i, value := range figure.values {
			if value != nil {
				row := []string{spreadsheet.Inert(s.Name), inertValue(s.Points[i].Value), spreadsheet.Inert(figure.Name)}
				rows = append(rows, append(row, liftColumns(&sim.Lift{Mean: value.Mean, Low: value.Low, High: value.High})...))
			}
		}
	}
	return writeCSV(rows)
}

// inertValue leaves a number a number.
func inertValue(value string) string {
	if _, err := strconv.Atoi(value); err == nil {
		return value
	}
	return spreadsheet.Inert(value)
}

type sweepChart struct {
	Name  string
	Rows  []sweepRow
	Ticks []tick
}

type sweepRow struct {
	Value, Mean, Interval string
	Style                 template.CSS
}

// Charts has one for each figure.
func (s Sweep) Charts() (charts []sweepChart) {
	for _, figure := range s.series() {
		var ends []float64
		for _, value := range figure.values {
			if value != nil {
				ends = append(ends, value.Low, value.High)
			}
		}
		if figure.centred {
			ends = append(ends, 0)
		}
		scale := axisOver(slices.Min(ends), slices.Max(ends), 0.01)
		chart := sweepChart{Name: figure.Name, Ticks: scale.ticks(figure.format)}
		for i, value := range figure.values {
			row := sweepRow{Value: s.Points[i].Value}
			if value != nil {
				row.Mean, row.Style = figure.format(value.Mean), scale.interval(value.Low, value.Mean, value.High, 0)
			}
			if value != nil && value.High > value.Low {
				row.Interval = figure.format(value.Low) + " to " + figure.format(value.High)
			}
			chart.Rows = append(chart.Rows, row)
		}
		charts = append(charts, chart)
	}
	return charts
}

// HTML is a page like a Document's.
func (s Sweep) HTML() ([]byte, error) { return render("sweep", s.Points[0].Result.Settings.Title, s) }
