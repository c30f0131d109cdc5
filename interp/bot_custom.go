package interp

import (
	"fmt"

	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Chooser is a bot that is written in Go. Package sim calls one from several goroutines at once.
type Chooser interface {
	// Choose returns the index of one of a decision's options. The view is its seat's, and neither has cards'
	// ids. For games to be repeatable, it must take any random numbers from the seed.
	Choose(decision Decision, view View, seed uint64) int
}

// BotOf lets a Chooser play wherever a Bot can. It is not asked where all the options come to the same.
func BotOf(chooser Chooser) *Bot {
	choose := func(m *vm.Machine, seed uint64) (int, error) {
		reader, settled := wording.Reader{Program: m.Program, Seats: 1 << m.Decision().Player}, &vm.Machine{}
		settled.CopyFrom(m)
		seen, err := view.Of(settled, reader)
		if err != nil {
			return 0, err
		}
		options := reader.Options(m)
		reader.ID = func(int64) CardID { return 0 }
		chosen := chooser.Choose(decisionOf(m, reader, options), seen, seed)
		if chosen < 0 || chosen >= len(options) {
			return 0, fmt.Errorf("a bot's choice: %w %d; they run from 0 to %d", ErrNoOption, chosen, len(options)-1)
		}
		return options[chosen].Number, nil
	}
	return newBot(bot.Spec{Kind: bot.Custom, Name: fmt.Sprintf("%T", chooser), Choose: &choose})
}
