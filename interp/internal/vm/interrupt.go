package vm

import "context"

// SetContext sets the field Context, but to nil for one that is never done, which need not be polled.
func (m *Machine) SetContext(ctx context.Context) {
	if ctx != nil && ctx.Done() == nil {
		ctx = nil
	}
	m.Context = ctx
}

// Interrupt is what a machine panics with once its Context is done. It is no Fault, so that code which
// passes over a rule's failure, as a search does, stops too. Whoever sets the context recovers it.
type Interrupt struct{ Err error }

// poll comes at each start of the instruction loop, and at each instruction that leaves its fast part.
// What runs between two of those is short, by the limit on steps.
func (m *Machine) poll() {
	if err := m.Context.Err(); err != nil {
		panic(Interrupt{err})
	}
}
