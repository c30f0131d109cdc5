package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/layer"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// host is the face that a machine shows to its mechanisms.
type host struct{ m *Machine }

func (h host) Invoke(fn bc.FuncID, first int64, args []int64) int64 {
	return h.m.invokeOn(fn, first, args)
}

func (h host) Below(n int) int { return h.m.below(n) }

func (h host) Pick(slots []int64) int {
	h.m.ordering = slots
	picked := h.m.below(len(slots))
	h.m.ordering = nil
	return picked
}

func (h host) Charge(steps int) { h.m.steps -= steps } // the next round or call meets the limit

func (h host) Log() *trace.Trace { return h.m.Trace }

func (h host) Derive() {
	steps := h.m.steps
	h.m.layers.Derive()
	if h.m.Program.Reference { // it derives after every write, which is no fault of the rules
		h.m.steps = steps
	}
}

func (h host) NoteRun(ability int64) {
	if h.m.Ran != nil {
		h.m.Ran[state.AbilityID(ability)] = true
	}
}

func (h host) Fork() *layer.Cache {
	if h.m.layerTrial == nil {
		h.m.layerTrial = &Machine{}
	}
	trial := h.m.layerTrial
	trial.CopyFrom(h.m)
	trial.steps, h.m.running = h.m.steps, trial
	return &trial.layers
}

func (h host) Join() { h.m.steps, h.m.running = h.m.layerTrial.steps, nil }
