package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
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
	var lines []string
	for _, game := range slices.Concat(rulesets, examples) {
		lines = append(lines, game.lines()...)
	}
	_, err := fmt.Fprintln(r.Stdout, strings.Join(lines, "\n"))
	return errors.Join(err, rulesetsErr, examplesErr)
}

func (g listedGame) lines() []string {
	players := counted(g.MaxPlayers, "player")
	if g.MinPlayers < g.MaxPlayers {
		players = fmt.Sprintf("%d to %s", g.MinPlayers, players)
	}
	lines := fit.Text(g.Name+": ", "    ", g.Title+", "+players)
	parts, width := slices.Concat(g.Variants, g.Decks), 0
	for i := range parts {
		flag := "--deck"
		if i < len(g.Variants) {
			flag = "--variant"
		}
		parts[i].Name = fmt.Sprintf("  %s %s  ", flag, parts[i].Name)
		width = max(width, fit.Width(parts[i].Name))
	}
	indent := strings.Repeat(" ", width)
	for _, part := range parts {
		lines = append(lines, fit.Text(part.Name+indent[fit.Width(part.Name):], indent, part.About)...)
	}
	return lines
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
