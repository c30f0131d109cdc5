package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// maxReach bounds how far back from a copy its value can have been made.
const maxReach = 64

// coalesce makes a value in the place that it is then copied to.
func (o *Optimiser) coalesce() {
	floor := int32(0) // liveness is out of date before here
	for at := range int32(len(o.code)) {
		in := &o.code[at]
		if in.Op != bc.Copy && in.Op != bc.CopyN || !isRegister(in.B) {
			continue
		}
		to := o.resultOf(in)
		from := Span{in.B, to.Words}
		if from.overlaps(to) || o.liveAfter(at, from) {
			continue
		}
		if start, ok := o.lifeOf(from, to, at, max(floor, at-maxReach)); ok {
			for i := start; i < at; i++ {
				o.eachUse(&o.code[i], func(u use) {
					if u.Span == from && (i > start || !u.mayRead()) {
						*u.field = to.At
					}
				})
			}
			in.Erase()
			floor, o.changed = at+1, true
		}
	}
}

// lifeOf finds the stretch before a copy that makes its value, if the value could as well be
// made in the copy's target: nothing enters the stretch but at its start, nothing in it uses the
// target, and neither is needed where it is left.
func (o *Optimiser) lifeOf(from, to Span, copied, floor int32) (start int32, ok bool) {
	earliest := copied // of the jumps into the stretch
	for start = copied - 1; start >= floor; start-- {
		if e := o.entries[start+1]; e.last > copied {
			return 0, false
		} else if e.first != Nowhere {
			earliest = min(earliest, e.first)
		}
		in := &o.code[start]
		if in.To != Nowhere && in.To <= start {
			earliest = min(earliest, in.To-1) // a loop must lie wholly inside
		} else if in.To > copied && (o.liveAt(in.To).touches(from) || o.liveAt(in.To).touches(to)) {
			return 0, false
		}
		makes, readsTarget, fits := o.inspect(in, from, to)
		whole := earliest >= start && (makes || !o.liveAt(start).touches(from))
		// The game's own variables can be read by any instruction, and wherever the stretch is left.
		if !fits || !isRegister(to.At) && !(makes && whole && start == copied-1 && !changes(in.Op)) {
			return 0, false
		}
		if whole || readsTarget {
			return start, whole
		}
	}
	return 0, false
}

// inspect reports whether an instruction makes the whole value and goes on, whether it reads
// the target, and whether it can be rewritten.
func (o *Optimiser) inspect(in *Instr, from, to Span) (makes, readsTarget, fits bool) {
	fits = true
	o.eachUse(in, func(u use) {
		if u.overlaps(from) {
			fits = fits && u.Span == from && u.field != nil && u.how&bc.SizeBits != bc.SizeRow
			makes = makes || !u.mayRead() && in.To == Nowhere
		}
		if u.overlaps(to) {
			readsTarget = true
			fits = fits && u.how&(bc.Read|bc.Pinned) == bc.Read && safeTogether(to, u.Span, in.Op.Row().A)
		}
	})
	return makes, readsTarget, fits
}
