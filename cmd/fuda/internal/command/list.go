package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
)

type listing struct {
	Rulesets []listedGame `json:"rulesets"`
	Examples []listedGame `json:"examples"`
}

type listedGame struct {
	Name       string       `json:"name"`
	Title      string       `json:"title"`
	MinPlayers int          `json:"min_players"`
	MaxPlayers int          `json:"max_players"`
	Variants   []listedPart `json:"variants"`
	Decks      []listedPart `json:"decks"`
}

type listedPart struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// List prints the built-in rulesets and examples, with their variants and decks.
func List(r *Request) error {
	rulesets, rulesetsErr := describeGames(load.BuiltIn())
	examples, examplesErr := describeGames(load.Examples())
	if r.JSON {
		return errors.Join(writeJSON(r.Stdout, listing{rulesets, examples}), rulesetsErr, examplesErr)
	}
	table := tabwriter.NewWriter(r.Stdout, 0, 0, 2, ' ', 0)
	for _, game := range slices.Concat(rulesets, examples) {
		players := counted(game.MaxPlayers, "player")
		if game.MinPlayers < game.MaxPlayers {
			players = fmt.Sprintf("%d to %s", game.MinPlayers, players)
		}
		fmt.Fprintf(table, "%s: %s, %s\n", game.Name, game.Title, players)
		for _, variant := range game.Variants {
			fmt.Fprintln(table, variant.row("--variant"))
		}
		for _, deck := range game.Decks {
			fmt.Fprintln(table, deck.row("--deck"))
		}
	}
	return errors.Join(table.Flush(), rulesetsErr, examplesErr)
}

func (p listedPart) row(flag string) string {
	return strings.TrimSuffix(fmt.Sprintf("  %s %s\t%s", flag, p.Name, p.About), "\t")
}

// describeGames goes on past a game that does not compile, as one may while it is being edited.
func describeGames(names []string) (games []listedGame, failures error) {
	games = []listedGame{}
	for _, name := range names {
		program, err := (&Request{Ruleset: name}).program()
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s does not compile; see 'fuda check %[1]s'", name))
			continue
		}
		game := listedGame{Name: name, Title: program.Title(), Variants: []listedPart{}, Decks: []listedPart{}}
		game.MinPlayers, game.MaxPlayers, _ = program.Players()
		for _, variant := range program.Ruleset().Variants() {
			game.Variants = append(game.Variants, listedPart{variant.Name, variant.About})
		}
		for _, deck := range program.Decks() {
			game.Decks = append(game.Decks, listedPart(deck))
		}
		games = append(games, game)
	}
	return games, failures
}
