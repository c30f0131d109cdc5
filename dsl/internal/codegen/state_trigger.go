package codegen

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// watchState queues the `when` abilities whose conditions hold. It comes after each event, so a state
// that lasts only for part of an effect counts. The event itself does not happen, and leaves no trace.
func (f *function) watchState() {
	watch := f.model.Core.WatchState
	id := f.events[watch]
	channel := f.out.Events[id].Triggers
	if channel == 0 {
		return
	}
	done := f.newLabel()
	f.jumpIfQuiet(channel, done)
	if watch.TriggerIf != nil {
		f.branch(watch.TriggerIf, false, done)
	}
	f.emitK(bc.Notice, 0, 0, 0, id)
	f.place(done)
}
