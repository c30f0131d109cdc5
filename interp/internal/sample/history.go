package sample

import (
	"context"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Step is a seat's choice, or something else that is done to a game. It lasts until a seat is asked again.
type Step struct {
	Seat, Option int // from 1, and the machine's number
	Gist         vm.Gist
	// Act, if it is set, stands for the choice.
	Act func(*vm.Machine) error
	// Chance has the numbers that chance gave. Without any, they are the generator's.
	Chance []int
	// Staged says that it may put cards anywhere, which is not to say that the seats know where.
	Staged bool
	// Pause is that of the decision which was open before it.
	Pause Pause

	// A witness's steps go on through pauses. waits says that this one ends at one all the same: at the
	// first that is about a card of some definition, or with 0 at the first of all.
	waits    bool
	waitsFor int32
}

// Choice is the step that takes an option of a game's open decision.
func Choice(m *vm.Machine, option int) Step {
	return Step{Seat: m.Decision().Player, Option: option, Pause: PauseIn(m)}
}

// Start is the Act of a game's first step.
func Start(m *vm.Machine) error {
	if m.Status() == vm.Idle {
		return m.Start(0)
	}
	return nil
}

// History is how a game came to its position. It keeps what it has worked out about each seat, so the
// bots of one game should share it. The game must run the code that can keep a log.
type History struct {
	start     vm.Machine
	steps     []Step
	memories  [bc.MaxPlayers + 1]vm.Memory
	witnesses [bc.MaxPlayers + 1]*witness
	stats     state.Changeable
}

// Begin is for a new game, which has yet to take its first step.
func (h *History) Begin(start *vm.Machine) {
	h.start.CopyFrom(start)
	h.steps = h.steps[:0]
	clear(h.memories[:])
	for _, w := range h.witnesses {
		if w != nil {
			w.current = false
		}
	}
}

// Note adds a step.
func (h *History) Note(step Step) {
	h.steps = append(h.steps, step)
	h.memories[step.Seat].Note(step.Gist)
}

// Memory is that of a seat, from 1. Without a history, it is empty.
func (h *History) Memory(seat int) vm.Memory {
	if h == nil {
		return vm.Memory{}
	}
	return h.memories[seat]
}

// Size is about the bytes that it keeps.
func (h *History) Size() int {
	const stepSize, workingMachines = 64, 8
	machines, size := 1, stepSize*len(h.steps)
	for _, w := range h.witnesses {
		if w == nil {
			continue
		}
		machines += workingMachines*(1+len(w.carried)+len(w.spares)) + len(w.checkpoints)
		size += w.size * (1 + len(w.carried))
	}
	return size + machines*h.start.Size()
}

// outcomes gives a step's own numbers, and winds the generator on as the game did.
func (s Step) outcomes(m *vm.Machine) func(options int) int {
	left := s.Chance
	return func(options int) int {
		number := m.Draw(options)
		if len(left) > 0 {
			number, left = left[0]%options, left[1:]
		}
		return number
	}
}

// maxStops ends the stops for chance in one step, since each renews the machine's limit on steps.
const maxStops = 10_000

// play takes a step with some option, and asks a function for each of chance's numbers.
func play(m *vm.Machine, step Step, option int, chance func(options int) int) (err error) {
	m.AskChance, m.Dice = true, chance
	if step.Act != nil {
		err = step.Act(m)
	} else {
		err = m.Choose(option)
	}
	for stops := 1; err == nil && asksChance(m); stops++ {
		number := chance(m.Decision().Options)
		m.AskChance = stops < maxStops
		err = m.Choose(number)
	}
	m.AskChance, m.Dice = false, nil
	return err
}

func asksChance(m *vm.Machine) bool { return m.Status() == vm.Deciding && m.Decision().Player == 0 }

// A long step, such as a deal, counts as several runs, so that a budget of them bounds the time. The machine's
// own count of steps would not do, since it differs between builds of one game.
const eventsPerRun, eventsPerDie = 32, 15

// runner takes steps in copies of a game, and counts them.
type runner struct {
	observer
	context context.Context
	cramp   vm.Cramp
	log     trace.Trace
	runs    int
	unseen  []unseenCard
}

// run is play, and reports whether no rule has failed. If logged, m's trace then has just this step.
func (r *runner) run(m *vm.Machine, step Step, option int, logged bool, chance func(options int) int) bool {
	r.runs++
	m.Context, m.Trace = r.context, nil
	if logged {
		r.log = trace.Trace{Entries: r.log.Entries[:0]}
		m.Trace = &r.log
		m.ForgetOrigins()
	}
	events := 0
	counted := func(options int) int {
		if asksChance(m) && !m.Prompt().Retry {
			events += eventsPerDie
		}
		return chance(options)
	}
	sound := r.cramp.Sound(play(m, step, option, counted))
	for pauses := 0; sound && pauses < maxStops && r.declines(m, step); pauses++ {
		if logged {
			m.Trace.Seal()
		}
		sound, events = r.cramp.Sound(play(m, Step{}, declined, counted)), events+eventsPerRun
	}
	if logged {
		events += len(r.log.Entries)
	}
	r.runs += events / eventsPerRun
	return sound
}

// drawnFrom lists the cards among which chance is picking, unless it is rolling a die: that is any
// pick among things that the player can tell apart. shuffled says that the pick orders a shuffled zone.
func drawnFrom(cards []int64, m *vm.Machine, player int) (_ []int64, shuffled bool) {
	for _, slot := range m.Ordering() {
		cards = append(cards, m.At(int(slot)).Ref())
	}
	if len(cards) > 0 || !asksChance(m) {
		return cards, true
	}
	shuffled = m.Prompt().Retry
	for n := range m.Decision().Options {
		option := m.Option(n)
		if !shuffled && (option.Group.Options.Type.Base != bc.Object || !isUnseen(m, option.Value, player)) {
			return cards[:0], false
		}
		cards = append(cards, option.Value)
	}
	return cards, shuffled
}

func isUnseen(m *vm.Machine, ref int64, player int) bool {
	o := m.Current(ref)
	return o != nil && o.IsCard() && o.Known()>>player&1 == 0
}
