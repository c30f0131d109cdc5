package interp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// offer is the open decision's options as the journal words them: as the judge reads them, in
// the default language, with a number among namesakes.
type offer struct {
	m       *vm.Machine
	options []wording.Option // nil for a die, which can have too many sides to list
	texts   []string
}

func offerAt(m *vm.Machine) offer {
	if groups := m.Prompt().Groups; m.Decision().Player == 0 && len(groups) == 1 && groups[0].Options.Type.Shape == bytecode.Range {
		return offer{m: m}
	}
	options := wording.Reader{Program: m.Program}.Options(m)
	return offer{m, options, wording.Distinct(options)}
}

func (o offer) text(number int) string {
	if o.options == nil {
		return strconv.FormatInt(o.m.Option(number).Value, 10)
	}
	return o.texts[slices.IndexFunc(o.options, func(option wording.Option) bool { return option.Number == number })]
}

// number is the machine's number for the option with these words, or -1.
func (o offer) number(text string) int {
	if i := slices.Index(o.texts, text); i >= 0 {
		return o.options[i].Number
	}
	if side, err := strconv.ParseInt(text, 10, 32); o.options == nil && err == nil {
		if n := side - o.m.Option(0).Value; n >= 0 && n < int64(o.m.Decision().Options) {
			return int(n)
		}
	}
	return -1
}

// about is like number, but a card's name will do.
func (o offer) about(outcome string) int {
	if i := slices.IndexFunc(o.options, func(option wording.Option) bool { return option.Card == outcome }); i >= 0 {
		return o.options[i].Number
	}
	return o.number(outcome)
}

// asked describes the open decision, for a step that does not fit it.
func asked(m *vm.Machine) string {
	const most = 12
	who, offered := "chance", offerAt(m)
	if player := m.Decision().Player; player != 0 {
		who = wording.Player(int64(player))
	}
	var texts []string
	for number := range min(m.Decision().Options, most) {
		texts = append(texts, offered.text(number))
	}
	if more := m.Decision().Options - most; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return who + " has the options: " + strings.Join(texts, "; ")
}
