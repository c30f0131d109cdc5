package vm

import (
	"fmt"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Breach is an invariant that does not hold.
type Breach struct {
	Invariant, Message string
	Declared           bool // by the ruleset
}

func (b *Breach) Error() string {
	return fmt.Sprintf("the invariant '%s' is broken: %s", b.Invariant, b.Message)
}

func breach(invariant, format string, args ...any) error {
	return &Breach{Invariant: invariant, Message: fmt.Sprintf(format, args...)}
}

// Auditor checks games without changing them. It keeps its storage between calls.
type Auditor struct {
	trial, twin Machine
	seen        []int64
	answers     []int

	// What is worked out once for a program.
	program    *bc.Program
	stateRules bc.FuncID
	variables  int // the words of memory below the registers
}

func (a *Auditor) copy(m *Machine) *Machine {
	a.trial.CopyFrom(m)
	a.trial.AskChance = false
	return &a.trial
}

func (a *Auditor) study(program *bc.Program) {
	a.program, a.stateRules, a.variables = program, 0, len(program.Memory)
	for id := 1; id < len(program.Funcs); id++ {
		if a.variables = min(a.variables, int(program.Funcs[id].Busy)); program.Funcs[id].Name == "state rules" {
			a.stateRules = bc.FuncID(id)
		}
	}
}

// Audit checks a stopped game against the engine's invariants and the ruleset's. The error is
// a *Breach, or a *Fault of a rule that it had to run.
func (a *Auditor) Audit(m *Machine) error {
	if err := a.zones(m); err != nil {
		return err
	}
	if a.program != m.Program {
		a.study(m.Program)
	}
	if len(m.Program.Layers) == 0 && len(m.Program.Invariants) == 0 && a.stateRules == 0 {
		return nil
	}
	if err := a.copy(m).derivesAs(m); err != nil {
		return err
	}
	if err := a.restingRules(m); err != nil || m.status == Over { // a game can end in the middle of an effect
		return err
	}
	return a.trial.keepsPromises()
}

// restingRules runs the state rules that are not marked for another look. None may apply.
func (a *Auditor) restingRules(m *Machine) error {
	resting := ^m.mem[m.layout.Dirty] &^ bc.DirtyStats
	if a.stateRules == 0 || resting == 0 || m.status == Over || slices.ContainsFunc(m.frames, func(f frame) bool { return f.fn == a.stateRules }) {
		return nil
	}
	settled, woken := &a.trial, &a.twin
	woken.CopyFrom(settled)
	woken.Trace, woken.mem[m.layout.Dirty] = nil, resting
	if err := woken.Run(a.stateRules); err != nil {
		return err
	}
	woken.mem[m.layout.Dirty] = settled.mem[m.layout.Dirty]
	if woken.status != Idle || !slices.Equal(woken.mem[:a.variables], settled.mem[:a.variables]) || !slices.Equal(woken.rows, settled.rows) {
		return breach("state rules", "one applies, though nothing that it reads is marked as changed")
	}
	return nil
}

// Choose takes an option, and checks that a copy of the game which takes it ends up the same.
func (a *Auditor) Choose(m *Machine, n int) error {
	twin := &a.twin
	twin.CopyFrom(m)
	twin.Trace = TraceAfter(m.Trace)
	if err := m.Choose(n); err != nil {
		return err
	}
	if twin.Choose(n) != nil || !m.equal(twin) {
		return breach("clones", "a copy of the game has played on differently")
	}
	return nil
}

func (m *Machine) equal(other *Machine) bool {
	// What points into the trace is no part of the game.
	sameObject := func(a, b object) bool {
		a.origin = b.origin
		return a == b
	}
	sameEvent := func(a, b eventFrame) bool {
		a.since, a.entry = b.since, b.entry
		return a == b
	}
	return m.control == other.control && slices.Equal(m.mem, other.mem) && slices.EqualFunc(m.objects, other.objects, sameObject) &&
		slices.Equal(m.rows, other.rows) && slices.Equal(m.past, other.past) &&
		slices.Equal(m.frames, other.frames) && slices.Equal(m.spill, other.spill) && slices.EqualFunc(m.events, other.events, sameEvent) &&
		slices.Equal(m.pending, other.pending) && slices.Equal(m.applied, other.applied) && slices.Equal(m.history, other.history)
}

// Complete tries an option on a copy, and answers the questions that the same seat is then
// asked, as the seed says. It returns the answers up to any error, the option first; they are
// valid until the next call.
func (a *Auditor) Complete(m *Machine, n int, seed uint64) (answers []int, err error) {
	const maxQuestions = 32 // in a game without menus they never end
	trial, random := a.copy(m), Generator(seed, 0)
	a.answers = append(a.answers[:0], n)
	for err = trial.Choose(n); err == nil && len(a.answers) <= maxQuestions; err = trial.Choose(n) {
		if trial.status != Deciding || trial.Prompt().Menu || trial.decision.Player != m.decision.Player {
			break
		}
		n = Below(random.Uint64(), trial.decision.Options)
		a.answers = append(a.answers, n)
	}
	return a.answers, err
}

func (m *Machine) nameOf(slot int) string {
	return m.Program.Definitions[m.objects[slot].definition].Name.Text
}

func (a *Auditor) zones(m *Machine) error {
	const invariant = "one zone"
	a.seen = append(a.seen[:0], make([]int64, m.layout.Width)...)
	for id := 1; id < len(m.Program.Places); id++ {
		place, size := &m.Program.Places[id], int32(0)
		if place.Family {
			continue
		}
		zone := &m.Program.Zones[place.Zone].Name.Text
		for slot := range Bits(m.wide(place.Set)) {
			if slot >= len(m.objects) || m.objects[slot].ref == 0 {
				return breach(invariant, "%s holds something that has ceased to be", *zone)
			}
			if int(m.objects[slot].place) != id || m.has(m.layout.InPlay, slot) != place.InPlay || place.Union != 0 && !m.has(place.Union, slot) {
				return breach(invariant, "the records disagree on whether %s is in %s", m.nameOf(slot), *zone)
			}
			a.seen[slot>>6] |= 1 << (slot & 63)
			if size++; place.PerCard && place.Capacity != 0 {
				size = m.countUnder(place, m.objects[slot].link)
			}
			if place.Capacity != 0 && size > place.Capacity {
				return breach("capacity", "%s holds more than %d", *zone, place.Capacity)
			}
		}
	}
	for slot := range m.objects {
		if alive := m.objects[slot].ref != 0; alive != (a.seen[slot>>6]>>(slot&63)&1 != 0) || alive != m.has(m.layout.Alive, slot) {
			return breach(invariant, "%s is in no zone", m.nameOf(slot))
		}
	}
	return nil
}

func (m *Machine) countUnder(place *bc.Place, host int64) (n int32) {
	for slot := range Bits(m.wide(place.Set)) {
		n += int32(truth(m.objects[slot].link == host))
	}
	return n
}

// derivesAs derives the stats of a copy afresh, and compares them with the original's if
// those are marked as up to date.
func (m *Machine) derivesAs(cached *Machine) error {
	if len(m.Program.Layers) == 0 {
		return nil
	}
	m.mem[m.layout.Dirty] |= bc.DirtyStats
	if err := m.Settle(); err != nil || cached.mem[m.layout.Dirty]&bc.DirtyStats != 0 {
		return err
	}
	if slot := m.firstRederived(cached, 0); slot >= 0 {
		return breach("derived values", "the stats of %s are out of date", m.nameOf(slot))
	}
	return nil
}

// firstRederived returns an object that these players know, and whose derived stats differ in
// another game with the same objects; or -1.
func (m *Machine) firstRederived(other *Machine, players uint16) int {
	for word := range m.layout.Width {
		var flags int64
		for _, flag := range m.Program.Flags[1:] {
			flags |= m.mem[int(flag.Set)+word] ^ other.mem[int(flag.Set)+word]
		}
		at := int(m.layout.Changed) + word
		for bit := range Bits([]int64{(flags | m.mem[at] | other.mem[at]) & m.mem[int(m.layout.Alive)+word]}) {
			slot := word<<6 + bit
			o := &m.objects[slot]
			if o.known&players != players {
				continue
			}
			if flags>>bit&1 != 0 {
				return slot
			}
			for stat := range int32(len(m.Program.Derived)) {
				if m.Derived(o.ref, stat) != other.Derived(o.ref, stat) {
					return slot
				}
			}
		}
	}
	for slot := range m.objects {
		if m.objects[slot].controller != other.objects[slot].controller {
			return slot
		}
	}
	return -1
}

// Promises is Audit for the ruleset's invariants alone.
func (a *Auditor) Promises(m *Machine) error {
	if len(m.Program.Invariants) == 0 || m.status == Over {
		return nil
	}
	return a.copy(m).keepsPromises()
}

func (m *Machine) keepsPromises() error {
	for _, invariant := range m.Program.Invariants {
		if holds, err := m.Eval(invariant.Func); err != nil {
			return err
		} else if holds[0] == 0 {
			return &Breach{invariant.Name, fmt.Sprintf("its condition, at %s:%d, is false", invariant.Site.File, invariant.Site.Line), true}
		}
	}
	return nil
}
