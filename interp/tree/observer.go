package tree

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// observer numbers the information states. It reads only what a seat is shown in play, so a
// secret that leaks into a view, a log or an option changes the count.
type observer struct {
	states   map[[sha256.Size]byte]int
	memories []memory // of each seat, in the line of play being walked
	scratch  vm.Machine
}

// memory is a seat's last decision, which stands for all before it. Before the first it is zero.
type memory struct {
	State  int // from 1
	Choice int // in the order that the seat was shown
	read   int // entries of the trace; it counts secret ones, so it is no part of the state
}

// observation is all that a seat knows at a decision.
type observation struct {
	Player  int
	Memory  memory
	Log     []wording.Line
	View    interp.View
	Prompt  string
	Options []string
}

func newObserver(seats int) *observer {
	return &observer{states: map[[sha256.Size]byte]int{}, memories: make([]memory, seats)}
}

// eachOption notes the state of the open decision, and calls take for each of the machine's
// options while the seat remembers having chosen it.
func (o *observer) eachOption(m *vm.Machine, take func(option int) error) error {
	player := m.Decision().Player
	reader, before := wording.Reader{Program: m.Program, Seats: 1 << player}, o.memories[player-1]
	seen := observation{Player: player, Memory: before, Log: reader.Log(m.Trace.Entries, before.read), Prompt: reader.Prompt(m)}
	for i := range seen.Log {
		seen.Log[i].More = nil
	}
	options := reader.Options(m)
	for _, option := range options {
		seen.Options = append(seen.Options, option.Text)
	}
	var err error
	o.scratch.CopyFrom(m)
	if seen.View, err = view.Of(&o.scratch, reader); err != nil {
		return err
	}
	state, err := o.number(seen)
	for i := 0; i < len(options) && err == nil; i++ {
		o.memories[player-1] = memory{state, i, len(m.Trace.Entries)}
		err = take(options[i].Number)
	}
	o.memories[player-1] = before
	return err
}

func (o *observer) number(seen observation) (int, error) {
	encoded, err := json.Marshal(seen)
	if err != nil {
		return 0, err
	}
	key := sha256.Sum256(encoded)
	if o.states[key] == 0 {
		o.states[key] = len(o.states) + 1
	}
	return o.states[key], nil
}
