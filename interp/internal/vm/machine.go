// Package vm runs compiled games.
//
// A Machine is a state machine that stops at decisions. Its whole state, call frames
// included, is a few slices without pointers, so it can be copied in the middle of an effect.
// Code that may stop for a decision is always bytecode; the mechanisms in this package are
// single instructions, which call back only into pure functions.
package vm

import (
	"fmt"
	"math/rand/v2"

	bc "github.com/fuda/fuda/internal/bytecode"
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

// Machine is one game.
type Machine struct {
	Program *bc.Program
	layout  *bc.Layout

	mem     []int64
	objects []object
	rows    []int64 // the variables of objects
	past    []pastObject
	frames  []frame
	spill   []int64
	events  []eventFrame
	pending []int64 // the rows of the events being replaced
	applied []int64
	history []int64 // entries, each after the number of its history
	control

	// Trace is nil in playouts.
	Trace *Trace
	// Dice, if it is set, gives chance's numbers in place of the generator.
	Dice func(n int) int
	// Ran, if it is set, marks each ability that has had its effect. Clones share it.
	Ran []bool

	steps       int
	refreshing  bool
	rehearsal   *rehearsal // set on a copy that is trying out a payment
	understudy  *Machine   // the next such copy, kept so that rehearsals allocate nothing
	sketch      *Machine   // a copy on which continuous effects are tried out
	footprint   uint64     // of what the last of them changed
	noticed     int32      // when the triggers of this event began
	refusals    []Refusal
	afterEffect func(ability int64)
	playout     playout
	offered     []offeredGroup // storage for the decision that is being opened
	returned    [1]int64       // the first word of the last result that a function gave to Go
	listeners   []listener
	scratch     []int64
}

// control is the part of the state that is not in a slice.
type control struct {
	code     *bc.Code
	pc       int32
	status   Status
	decision Decision
	winners  int64
	paying   bool
	freeRow  int32
	loop     loopWatch
	random   rand.PCG
	// AskChance makes chance stop for a decision, as a seat does.
	AskChance bool
}

// New returns a game for the given number of seats, with no cards yet.
func New(program *bc.Program, seats int) *Machine {
	m := &Machine{Program: program, layout: &program.Layout}
	m.code, m.mem, m.rows = &program.Plain, append(m.mem, program.Memory...), append(m.rows, m.layout.CardRow...)
	all := int64(1)<<(seats+1) - 2
	m.mem[m.layout.Seats], m.mem[m.layout.Players] = all, all
	return m
}

// CopyFrom makes m the same game as from, in m's own storage. The trace is left alone.
func (m *Machine) CopyFrom(from *Machine) {
	m.Program, m.layout, m.control = from.Program, from.layout, from.control
	m.mem = append(m.mem[:0], from.mem...)
	m.objects = append(m.objects[:0], from.objects...)
	m.rows = append(m.rows[:0], from.rows...)
	m.past = append(m.past[:0], from.past...)
	m.frames = append(m.frames[:0], from.frames...)
	m.spill = append(m.spill[:0], from.spill...)
	m.events = append(m.events[:0], from.events...)
	m.pending = append(m.pending[:0], from.pending...)
	m.applied = append(m.applied[:0], from.applied...)
	m.history = append(m.history[:0], from.history...)
	m.refreshing, m.listeners, m.scratch = false, m.listeners[:0], m.scratch[:0]
}

// Clone returns an independent copy, with its own trace.
func (m *Machine) Clone() *Machine {
	clone := &Machine{Trace: m.Trace.clone(), Ran: m.Ran}
	clone.CopyFrom(m)
	return clone
}

// KeepTrace makes a game record what happens. It must come before Start.
func (m *Machine) KeepTrace() { m.Trace, m.code = &Trace{}, &m.Program.Traced }

// Seed restarts the generator that chance draws from.
func (m *Machine) Seed(seed, stream uint64) { m.random = Generator(seed, stream) }

// Draw returns the generator's next number under n, whatever Dice says.
func (m *Machine) Draw(n int) int { return Below(m.random.Uint64(), n) }

// Generator returns one of a seed's independent streams.
func Generator(seed, stream uint64) rand.PCG {
	// Neighbouring seeds and streams must not start from neighbouring states.
	mixer := rand.NewPCG(seed, stream)
	return *rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}

// Status says whether the game waits for a decision or is over.
func (m *Machine) Status() Status { return m.status }

// Winners is the set of players who have won, a bit each from bit 1.
func (m *Machine) Winners() int64 { return m.winners }

// Score is a player's score.
func (m *Machine) Score(player int) int64 { return m.mem[int(m.layout.Scores)+player] }

// Words returns the memory that holds an operand.
func (m *Machine) Words(o bc.Operand) []int64 {
	return m.mem[o.Addr : int(o.Addr)+m.layout.Words(o.Type)]
}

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
	m.execute(m.enter(fn, 0, args, 0))
	return nil
}

// Interject runs a function while a menu is open, and then offers the menu anew.
func (m *Machine) Interject(fn bc.FuncID) (err error) {
	defer m.catch(&err)
	m.steps, m.status = MaxSteps, Idle
	m.execute(m.enter(fn, 0, nil, m.code.Restarts[m.decision.prompt]))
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

// Fault is a run-time error. After one, the machine must be restored from a copy.
type Fault struct {
	Site    bc.Site
	Message string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s:%d:%d: error: %s", f.Site.File, f.Site.Line, f.Site.Col, f.Message)
}

func (m *Machine) fault(format string, args ...any) {
	panic(&Fault{Site: m.authorsSite(), Message: fmt.Sprintf(format, args...) + m.chainInWords()})
}

// authorsSite is the innermost running line outside the library: an author can mend only their own.
func (m *Machine) authorsSite() bc.Site {
	site := m.code.Sites[max(m.pc-1, 0)]
	for i := len(m.frames) - 1; i >= 0 && bc.InLibrary(site.File); i-- {
		if resume := m.frames[i].resume; resume > 0 && !bc.InLibrary(m.code.Sites[resume-1].File) {
			site = m.code.Sites[resume-1]
		}
	}
	return site
}

func (m *Machine) catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Fault:
		*err = thrown
	default:
		panic(thrown)
	}
}
