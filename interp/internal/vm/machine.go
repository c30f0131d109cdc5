// Package vm runs compiled games.
//
// A Machine is a state machine that stops at decisions. Its whole state, call frames included, is a
// few slices without pointers, so it can be copied in the middle of an effect. Code that may stop for
// a decision is always bytecode.
//
// This package has the instruction loop, calls, decisions and costs. The position is in the store,
// which a Machine lets anyone read. The other mechanisms are a package each: zones, abilities, layers
// and replacements. They run within single instructions, and call back only into pure functions.
package vm

import (
	"context"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/ability"
	"github.com/fuda/fuda/interp/internal/layer"
	"github.com/fuda/fuda/interp/internal/replace"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/zone"
)

// The limits that make every game stop.
const (
	MaxSteps     = 2_000_000 // loop rounds and calls between two decisions; long ones count as several
	MaxCallDepth = 500
)

// Status says why a machine has stopped.
type Status uint8

// The statuses. The last two end a rehearsal.
const (
	Idle Status = iota
	Deciding
	Over
	paid
	unpaid
)

// Machine is one game. The zero value is storage for CopyFrom.
type Machine struct {
	state.State
	mem    []int64 // the store's
	layout *bc.Layout
	steps  int

	frames []frame
	spill  []int64
	control

	// Trace is nil in playouts.
	Trace  *trace.Trace
	scores scoreWatch
	// Dice, if it is set, gives chance's numbers in place of the generator.
	Dice func(n int) int
	// Draws, if it is set, watches this game and none of its copies.
	Draws Draws
	// Ran, if it is set, marks each ability that has had its effect. Clones share it.
	Ran []bool
	// Context, if it is set, ends the work with an Interrupt. Copies share it.
	Context context.Context

	wired     *Machine // what the mechanisms point into
	zones     zone.Zones
	abilities ability.Index
	layers    layer.Cache
	events    replace.Events

	rehearsal *rehearsal // set on a copy that is trying out a payment
	// Copies for the next such trial and for continuous effects, kept so that they allocate nothing;
	// and the one that is running, if any.
	costTrial, layerTrial, running *Machine

	refusals []Refusal
	ordering []int64
	playout  playout
	offered  []offeredGroup // storage for the decision that is being opened
	returned [1]int64       // the first word of the last result that a function gave to Go
	scratch  []int64
}

// control is the part of the state that is not in a slice.
type control struct {
	code     *bc.Code
	pc       int32
	status   Status
	decision Decision
	winners  int64
	paying   bool
	chain    chainWatch
	concessions
	random rand.PCG
	// AskChance makes chance stop for a decision, as a seat does.
	AskChance bool
}

// New returns a game for the given number of seats, with no cards yet.
func New(program *bc.Program, seats int) *Machine {
	m := &Machine{control: control{code: &program.Plain}}
	m.Writer().Reset(program, seats)
	m.wire()
	return m
}

// Writer is for those who change a game from outside its rules, as a sampler does.
func (m *Machine) Writer() state.Writer { return state.Writer{State: &m.State} }

func (m *Machine) wire() {
	store := m.Writer()
	m.mem, m.layout = store.Memory(), m.Layout()
	if m.wired != m {
		m.wired, m.zones = m, zone.New(store, host{m})
		m.abilities = ability.New(store, &m.zones, host{m})
		m.layers, m.events = layer.New(store, &m.abilities, host{m}), replace.New(store, &m.abilities, host{m})
	}
}

// CopyFrom makes m the same game as from, in m's own storage. The trace is left alone.
func (m *Machine) CopyFrom(from *Machine) {
	m.Writer().Copy(&from.State)
	m.wire()
	m.events.Copy(&from.events)
	m.abilities.Reset()
	m.frames = append(m.frames[:0], from.frames...)
	m.spill = append(m.spill[:0], from.spill...)
	m.Context, m.scores = from.Context, from.scores
	m.control, m.running, m.scratch = from.control, nil, m.scratch[:0]
}

// Clone returns an independent copy, with its own trace.
func (m *Machine) Clone() *Machine {
	clone := &Machine{Trace: m.Trace.Clone(), Ran: m.Ran}
	clone.CopyFrom(m)
	return clone
}

// Identical reports whether two games are the same to the last word, but for their traces.
func (m *Machine) Identical(other *Machine) bool {
	return m.control == other.control && m.State.Identical(&other.State) && m.events.Identical(&other.events) &&
		slices.Equal(m.frames, other.frames) && slices.Equal(m.spill, other.spill)
}

// KeepTrace makes a game record what happens. It must come before Start.
func (m *Machine) KeepTrace() { m.Trace, m.code = &trace.Trace{}, &m.Program.Traced }

// Logs reports whether a game runs the code that can keep a trace.
func (m *Machine) Logs() bool { return m.code == &m.Program.Traced }

// ForgetOrigins is for a game whose trace starts anew: nothing may point into the old one.
func (m *Machine) ForgetOrigins() {
	m.Writer().ForgetOrigins()
	m.events.ForgetTrace()
}

// Status says whether the game waits for a decision or is over.
func (m *Machine) Status() Status { return m.status }

// Work is how much of MaxSteps the last call has used.
func (m *Machine) Work() int { return MaxSteps - m.steps }

// Winners is the set of players who have won, a bit each from bit 1.
func (m *Machine) Winners() int64 { return m.winners }

// Start runs the game from the start of a phase, or from its beginning, to the first stop.
func (m *Machine) Start(phase int64) error {
	m.mem[m.layout.Seeking] = phase
	return m.Run(m.Program.Main)
}

// Give runs a part of a scenario's set-up. Start keeps the variables that it sets.
func (m *Machine) Give(fn bc.FuncID) error {
	m.mem[m.layout.Seeking] = bc.Giving
	return m.Run(fn)
}

// Run calls a function that may stop for decisions.
func (m *Machine) Run(fn bc.FuncID, args ...int64) (err error) {
	defer m.catch(&err)
	m.steps, m.status = MaxSteps, Idle
	m.proceed(m.enter(fn, 0, args, 0))
	return nil
}

// Interject runs a function while a menu is open, and then offers the menu anew.
func (m *Machine) Interject(fn bc.FuncID) (err error) {
	defer m.catch(&err)
	m.steps, m.status = MaxSteps, Idle
	m.proceed(m.enter(fn, 0, nil, m.code.Restarts[m.decision.prompt]))
	return nil
}

// Eval calls a pure function. The result is valid until the machine is next used.
func (m *Machine) Eval(fn bc.FuncID, args ...int64) (result []int64, err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.invoke(fn, args)
	if words := m.Program.Funcs[fn].Result; words != 1 {
		return m.scratch[len(m.scratch):][:words], nil
	}
	return m.returned[:], nil
}

// Settle brings derived stats up to date, for a reader outside the game.
func (m *Machine) Settle() (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.refresh()
	return nil
}

// Reoffer is Settle, and if a menu is open, works out its options anew.
func (m *Machine) Reoffer() (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.refresh()
	if m.status == Deciding && m.Prompt().Menu {
		m.status = Idle
		m.execute(m.code.Restarts[m.decision.prompt])
	}
	return nil
}

func (m *Machine) refresh() {
	if m.Stale() {
		host{m}.Derive()
	}
}
