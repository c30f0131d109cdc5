package command

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp/decklist"
)

// deckProblem has line 0 if it is about the whole deck.
type deckProblem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type deckResult struct {
	Legal     bool            `json:"legal"`
	Cards     []decklist.Card `json:"cards"`
	Sideboard []decklist.Card `json:"sideboard,omitempty"`
	Problems  []deckProblem   `json:"problems"`
	Warnings  []deckProblem   `json:"warnings,omitempty"`
}

// Deck reads a deck list and checks it against the deck rules.
func Deck(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	list, err := r.readDeckList(program, r.List)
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
	result := deckResult{Legal: legal, Cards: orEmpty(list.Cards), Sideboard: list.Sideboard, Problems: []deckProblem{}}
	for _, d := range list.Diagnostics {
		if d.Severity == dsl.SeverityError {
			result.Problems = append(result.Problems, deckProblem{d.Line, d.Message})
		} else {
			result.Warnings = append(result.Warnings, deckProblem{d.Line, d.Message})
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
	if len(list.Sideboard) > 0 {
		fmt.Fprintln(r.Stdout, "of these, in the sideboard:")
	}
	for _, card := range list.Sideboard {
		fmt.Fprintf(r.Stdout, "%4d %s\n", card.Count, card.Name)
	}
	if len(broken) > 0 {
		verdict = "illegal"
	}
	fmt.Fprintf(r.Stdout, "%s: %s, %s\n", r.List, counted(total, "card"), verdict)
	for _, rule := range broken {
		fmt.Fprintf(r.Stdout, "  breaks the rule: %s\n", rule)
	}
}

// readDeckList takes the one sheet of a workbook that names cards.
func (r *Request) readDeckList(program *dsl.Program, path string) (*decklist.List, error) {
	files, err := r.deckFiles(path)
	if err != nil {
		return nil, err
	}
	var first, found *decklist.List
	var holders []string
	for _, file := range files {
		list, err := decklist.Read(program, file.Name, source.ToUTF8([]byte(file.Text), r.Encoding))
		if err != nil {
			return nil, err
		}
		if first = cmp.Or(first, list); len(list.Cards) > 0 {
			found, holders = list, append(holders, "'"+file.Name+"'")
		}
	}
	if len(holders) > 1 {
		return nil, fmt.Errorf("several sheets of %s list cards; name one: %s", path, strings.Join(holders, " or "))
	}
	return cmp.Or(found, first), nil
}

func (r *Request) deckFiles(path string) ([]dsl.File, error) {
	// Only the deck command has no other use for its standard input.
	if path != r.List || path != "-" && path != "/dev/stdin" {
		return load.DeckList(path)
	}
	r.List = "stdin"
	data, err := input.ReadAtMost(r.Stdin, r.List, source.MaxDeckListMB)
	return []dsl.File{{Name: r.List, Text: string(data)}}, err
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
			list, err := r.readDeckList(program, path)
			if err != nil {
				return nil, err
			}
			if program, declared[path], err = list.Declare(program); err != nil {
				return nil, err
			}
			printDiagnostics(r.Stderr, list.Diagnostics)
			r.deckPaths = append(r.deckPaths, path)
		}
		r.Setup.Decks[seat] = declared[path]
	}
	r.deckSources = append(r.deckSources, program.Ruleset().Files()[own:]...)
	return program, nil
}
