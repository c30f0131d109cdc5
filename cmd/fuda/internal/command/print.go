package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/sheets"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

var printedPage = store.Sort{Name: "a page from 'fuda print'", Matches: sheets.IsPage}

// Print writes sheets of cards to cut out.
func Print(r *Request) error {
	if r.Output == "" {
		return usage.Errorf("print needs -o FILE.html, the page to write")
	} else if input.IsSource(r.Output) || filepath.Ext(r.Output) == ".pdf" {
		return usage.Errorf("-o %s: print writes a page for a browser, which can save it as PDF; "+
			"name it like cards.html", r.Output)
	}
	program, err := r.program()
	if err != nil {
		return err
	}
	order := sheets.Order{Paper: cmp.Or(r.Paper, "a4"), Folders: r.folders()}
	code, err := r.language(program.Ruleset())
	if err != nil {
		return err
	}
	if order.Language, err = bytecode.Unwrap(program).Language(code); err != nil {
		return err
	}
	if order.Game, err = catalogue.Read(program.Ruleset(), code, r.Variants); err != nil {
		return err
	}
	if order.Cards, err = cardsToPrint(order.Game, r.Setup.Decks); err != nil {
		return err
	}
	if order.Style, err = r.style(); err != nil {
		return err
	}
	page, problems, err := order.Page()
	if err != nil {
		return err
	}
	inputs := append(r.inputs(program.Ruleset()), r.Style, filepath.Join(string(order.Folders[0]), face.StyleFile))
	for _, card := range order.Game.Cards {
		if card.Picture != "" {
			inputs = append(inputs, filepath.Join(string(order.Folders.Of(card)), card.Picture))
		}
	}
	file := r.destination("-o", r.Output, printedPage, inputs)
	if err := file.check(); err != nil {
		return err
	}
	if err := file.write(page); err != nil {
		return err
	}
	printDiagnostics(r.Stderr, problems)
	cards := order.Count()
	fmt.Fprintf(r.Stderr, "wrote %s: %s on %s\n", r.Output,
		counted(cards, "card"), counted((cards+sheets.PerSheet-1)/sheets.PerSheet, "sheet"))
	if len(problems) > 0 {
		return errReported
	}
	return nil
}

// cardsToPrint is the cards of some decks, or with none, all the cards in their tables' counts.
func cardsToPrint(game *catalogue.Game, decks []string) (counts []catalogue.Count, err error) {
	copies := make([]int, len(game.Cards))
	for i, card := range game.Cards {
		if decks == nil && !card.Private {
			copies[i] = card.Copies
		}
	}
	for _, name := range decks {
		i := slices.IndexFunc(game.Decks, func(d catalogue.Deck) bool { return d.Spellings.Matches(name) })
		if i < 0 {
			var names []string
			for _, deck := range game.Decks {
				names = append(names, deck.ID)
			}
			return nil, usage.Errorf("%s", bytecode.Unknown("deck", name, names))
		} else if game.Decks[i].Varies {
			return nil, fmt.Errorf("the deck %s has cards that are known only in play, so it cannot be printed", name)
		}
		for _, count := range game.Decks[i].Cards {
			copies[count.Card] += count.Copies
		}
	}
	for card, n := range copies {
		if n > 0 {
			counts = append(counts, catalogue.Count{Card: card, Copies: n})
		}
	}
	if counts == nil {
		return nil, errors.New("there are no cards to print")
	}
	return counts, nil
}

// folders are those that the command line names. A built-in game, a bundle and a save have none.
func (r *Request) folders() (folders face.Folders) {
	for i, path := range append([]string{r.Ruleset}, r.With...) {
		path, _, _ = source.CutSheet(path)
		switch info, err := os.Stat(path); {
		case err != nil, i == 0 && slices.Contains(load.BuiltIn(), path), !info.IsDir() && !input.IsSource(path):
			folders = append(folders, "")
		case info.IsDir():
			folders = append(folders, face.Folder(path))
		default:
			folders = append(folders, face.Folder(filepath.Dir(path)))
		}
	}
	return folders
}

// style is the game's own CSS, and then that of --style.
func (r *Request) style() (string, error) {
	own, err := r.folders()[0].Style(face.StyleFile)
	if err != nil || r.Style == "" {
		return own, err
	}
	if _, err := os.Stat(r.Style); err != nil {
		return "", usage.Errorf("--style: there is no file '%s'", r.Style)
	}
	more, err := face.Folder(filepath.Dir(r.Style)).Style(filepath.Base(r.Style))
	return own + "\n" + more, err
}
