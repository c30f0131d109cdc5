package command

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/spreadsheet"
	"github.com/fuda/fuda/internal/catalogue"
)

type exportedCard struct {
	Name      string                     `json:"name"`
	Kind      string                     `json:"kind"`
	Stats     map[string]json.RawMessage `json:"stats"`
	Keywords  []string                   `json:"keywords"`
	Text      string                     `json:"text,omitempty"`
	RulesText string                     `json:"rules_text"`
	Picture   string                     `json:"picture,omitempty"`
	Copies    int                        `json:"copies"`
}

func publicCards(game *catalogue.Game) []catalogue.Card {
	return slices.DeleteFunc(slices.Clone(game.Cards), func(card catalogue.Card) bool { return card.Private })
}

func keywordNames(card catalogue.Card) []string {
	names := []string{}
	for _, keyword := range card.Keywords {
		names = append(names, keyword.Name)
	}
	return names
}

func writeCardsJSON(w io.Writer, game *catalogue.Game) error {
	cards := []exportedCard{}
	for _, card := range publicCards(game) {
		stats := map[string]json.RawMessage{}
		for _, stat := range card.Stats {
			if stat.Several || len(stat.Values) > 0 {
				stats[stat.ID] = statJSON(stat)
			}
		}
		cards = append(cards, exportedCard{
			Name: card.Name, Kind: card.Kind.Name, Stats: stats, Keywords: keywordNames(card),
			Text: card.Text, RulesText: strings.Join(card.Rules, "\n"), Picture: card.Picture, Copies: card.Copies,
		})
	}
	return writeJSON(w, struct {
		Cards []exportedCard `json:"cards"`
	}{cards})
}

// isData reports whether a value is a number or a truth, and so is written without quotes.
func isData(stat catalogue.Stat, value catalogue.Value) bool {
	return stat.Sort == catalogue.Flag || stat.Sort == catalogue.Number && value == catalogue.Of(value.Number)
}

func statJSON(stat catalogue.Stat) json.RawMessage {
	var values []string
	for _, value := range stat.Values {
		quoted, _ := json.Marshal(value.Name) // a string always can be
		if isData(stat, value) {
			quoted = []byte(value.ID)
		}
		values = append(values, string(quoted))
	}
	if stat.Several {
		return json.RawMessage("[" + strings.Join(values, ",") + "]")
	}
	return json.RawMessage(values[0])
}

// writeCardsCSV calls the copies qty, which is the column that Squib repeats a row by.
func writeCardsCSV(w io.Writer, game *catalogue.Game) error {
	before, after := []string{"name", "kind", "qty"}, []string{"keywords", "text", "rules_text", "picture"}
	cards, columns, header := publicCards(game), map[string]int{}, slices.Clone(before)
	for _, card := range cards {
		for _, stat := range card.Stats {
			if _, met := columns[stat.ID]; met {
				continue
			}
			heading := stat.ID
			if slices.Contains(before, heading) || slices.Contains(after, heading) {
				heading = "stat " + heading
			}
			columns[stat.ID], header = len(header), append(header, spreadsheet.Inert(heading))
		}
	}
	rows := [][]string{slices.Concat(header, after)}
	for _, card := range cards {
		row := make([]string, len(header))
		row[0], row[1], row[2] = spreadsheet.Inert(card.Name), spreadsheet.Inert(card.Kind.Name), strconv.Itoa(card.Copies)
		for _, stat := range card.Stats {
			row[columns[stat.ID]] = spreadsheet.Inert(stat.Words())
			if len(stat.Values) == 1 && isData(stat, stat.Values[0]) {
				row[columns[stat.ID]] = stat.Values[0].ID
			}
		}
		texts := []string{strings.Join(keywordNames(card), ", "), card.Text, strings.Join(card.Rules, "\n"), card.Picture}
		for _, text := range texts {
			row = append(row, spreadsheet.Inert(text))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
