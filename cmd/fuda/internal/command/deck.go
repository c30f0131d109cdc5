package command

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/decklist"
)

// deckProblem has line 0 if it is about the whole deck.
type deckProblem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type deckResult struct {
	Legal    bool            `json:"legal"`
	Cards    []decklist.Card `json:"cards"`
	Problems []deckProblem   `json:"problems"`
	Skipped  []deckProblem   `json:"skipped,omitempty"`
}

// Deck reads a deck list and checks it against the deck rules.
func Deck(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	list, err := readDeckList(program, r.List)
	if err != nil {
		return err
	}
	var broken []string
	if list.Readable() { // with lines missing, the rules would blame the wrong thing
		if broken, err = list.BrokenRules(program, r.Setup); err != nil {
			return err
		}
	}
	legal := list.Readable() && len(broken) == 0
	if r.JSON {
		err = writeJSON(r.Stdout, deckResultOf(list, broken, legal))
	} else {
		r.printDeck(list, broken)
	}
	if err == nil && !legal {
		return errReported
	}
	return err
}

func deckResultOf(list *decklist.List, broken []string, legal bool) deckResult {
	result := deckResult{Legal: legal, Cards: orEmpty(list.Cards), Problems: []deckProblem{}}
	for _, d := range list.Diagnostics {
		if d.Severity == dsl.SeverityError {
			result.Problems = append(result.Problems, deckProblem{d.Line, d.Message})
		} else {
			result.Skipped = append(result.Skipped, deckProblem{d.Line, d.Message})
		}
	}
	for _, rule := range broken {
		result.Problems = append(result.Problems, deckProblem{0, rule})
	}
	return result
}

func (r *Request) printDeck(list *decklist.List, broken []string) {
	if !list.Readable() {
		for _, d := range list.Diagnostics {
			fmt.Fprintln(r.Stdout, d)
		}
		fmt.Fprintf(r.Stdout, "%s: the deck rules are checked once every line can be read\n", r.List)
		return
	}
	printDiagnostics(r.Stderr, list.Diagnostics)
	total, verdict := 0, "legal"
	for _, card := range list.Cards {
		fmt.Fprintf(r.Stdout, "%4d %s\n", card.Count, card.Name)
		total += card.Count
	}
	if len(broken) > 0 {
		verdict = "illegal"
	}
	fmt.Fprintf(r.Stdout, "%s: %s, %s\n", r.List, counted(total, "card"), verdict)
	for _, rule := range broken {
		fmt.Fprintf(r.Stdout, "  breaks the rule: %s\n", rule)
	}
}

func readDeckList(program *dsl.Program, path string) (*decklist.List, error) {
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return nil, usage.Errorf("there is no deck list '%s'", path)
	}
	data, err := load.DeckList(path)
	if err != nil {
		return nil, err
	}
	return decklist.Read(program, path, data)
}

// withDeckLists declares a deck for each --deck that is a file, and puts its name in the set-up.
func (r *Request) withDeckLists(program *dsl.Program) (*dsl.Program, error) {
	own, decks := len(program.Ruleset().Files()), program.Decks()
	declared := map[string]string{}
	for seat, path := range r.Setup.Decks {
		info, err := os.Stat(path)
		isFile := err == nil && !info.IsDir() || strings.ContainsAny(path, `./\`)
		if !isFile || slices.ContainsFunc(decks, func(d dsl.Deck) bool { return d.Name == path }) {
			continue
		}
		if declared[path] == "" {
			list, err := readDeckList(program, path)
			if err != nil {
				return nil, err
			}
			if program, declared[path], err = list.Declare(program); err != nil {
				return nil, err
			}
			printDiagnostics(r.Stderr, list.Diagnostics)
		}
		r.Setup.Decks[seat] = declared[path]
	}
	r.deckSources = append(r.deckSources, program.Ruleset().Files()[own:]...)
	return program, nil
}
