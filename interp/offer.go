package interp

import (
	"fmt"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp/internal/naming"
	"github.com/fuda/fuda/interp/internal/version1"
	"github.com/fuda/fuda/interp/internal/vm"
)

// answer is an option that a seat or chance has taken. One from a save of version 1 has only words;
// replaying it names it afresh, so no journal holds any.
type answer struct {
	naming.Option
	words string
}

// find returns the machine's number for it at the open decision, or -1.
func (a answer) find(m *vm.Machine) int {
	if a.words != "" {
		return version1.Find(m, a.words)
	}
	return a.Find(m)
}

func (a answer) String() string {
	if a.words != "" {
		return a.words
	}
	return a.Option.String()
}

// asked describes the open decision, for a step that does not fit it.
func asked(m *vm.Machine) string {
	const most = 12
	who := "chance"
	if player := m.Decision().Player; player != 0 {
		who = bytecode.PlayerName(int64(player))
	}
	var texts []string
	for number := range min(m.Decision().Options, most) {
		texts = append(texts, naming.Of(m, number).String())
	}
	if more := m.Decision().Options - most; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return who + " has the options: " + strings.Join(texts, "; ")
}
