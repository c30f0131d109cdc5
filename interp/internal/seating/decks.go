package seating

import "github.com/fuda/fuda/internal/bytecode"

// DeckNames gives the declared names of the decks that Set puts in the seats. Seats without one come last, and are left out.
func DeckNames(code *bytecode.Program, players int, given []string) (names []string, err error) {
	decks, err := chooseDecks(code, players, given)
	for _, deck := range decks {
		names = append(names, code.Decks[deck].Name.Text)
	}
	return names, err
}
