package optimise

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// registerSet has a bit for each word of a function's registers.
type registerSet []uint64

// each visits the words of the set that a span covers, with the span's bits in them.
func (set registerSet) each(span Span, visit func(word *uint64, bits uint64)) {
	if !isRegister(span.At) {
		return
	}
	for at, end := int(span.At&^Register), min(int(span.end()&^Register), 64*len(set)); at < end; at = at | 63 + 1 {
		visit(&set[at/64], (1<<min(end-at, 64)-1)<<(at%64))
	}
}

func (set registerSet) add(span Span) {
	set.each(span, func(word *uint64, bits uint64) { *word |= bits })
}

func (set registerSet) remove(span Span) {
	set.each(span, func(word *uint64, bits uint64) { *word &^= bits })
}

func (set registerSet) touches(span Span) (found bool) {
	set.each(span, func(word *uint64, bits uint64) { found = found || *word&bits != 0 })
	return found
}

// liveAt is the registers that may be read, from an instruction on, before they are written.
func (o *Optimiser) liveAt(at int32) registerSet { return o.live[int(at)*o.words:][:o.words] }

func (o *Optimiser) liveAfter(at int32, span Span) bool {
	in := &o.code[at]
	return in.goesOn() && o.liveAt(at+1).touches(span) || in.To != Nowhere && o.liveAt(in.To).touches(span)
}

func (o *Optimiser) findLive() {
	o.live, o.spare = resized(o.live, (len(o.code)+1)*o.words, 0), resized(o.spare, o.words, 0)
	for again := true; again; {
		again = false
		for at := int32(len(o.code) - 1); at >= 0; at-- {
			if live := o.liveBefore(at); !slices.Equal(live, o.liveAt(at)) {
				copy(o.liveAt(at), live)
				again = true
			}
		}
		again = again && slices.ContainsFunc(o.code, func(in Instr) bool { return in.To != Nowhere })
	}
}

func (o *Optimiser) liveBefore(at int32) registerSet {
	in, live := &o.code[at], registerSet(o.spare)
	if clear(live); in.goesOn() {
		copy(live, o.liveAt(at+1))
	}
	if in.To != Nowhere {
		for i, word := range o.liveAt(in.To) {
			live[i] |= word
		}
	}
	if in.harmless() && !live.touches(o.resultOf(in)) {
		return live // it is about to go, and what it reads with it
	}
	o.eachUse(in, func(u use) {
		if !u.mayRead() {
			live.remove(u.Span)
		}
	})
	o.eachUse(in, func(u use) {
		if u.mayRead() {
			live.add(u.Span)
		}
	})
	return live
}

func (o *Optimiser) resultOf(in *Instr) Span { return Span{in.A, o.size(in, in.A, in.Op.Row().A)} }

func (o *Optimiser) dropUnread() (dropped bool) {
	for at := range o.code {
		if in := &o.code[at]; in.harmless() && !o.liveAfter(int32(at), o.resultOf(in)) {
			in.Erase()
			dropped, o.changed = true, true
		}
	}
	return dropped
}

// ArgumentsRead is those of its first words that the function last improved may read.
func (o *Optimiser) ArgumentsRead(words int32) (spans []Span) {
	if len(o.code)*o.words > maxWork {
		return []Span{{0, words}}
	}
	for at := range bc.Addr(words) {
		switch last := len(spans) - 1; {
		case !o.liveAt(0).touches(Span{at | Register, 1}):
		case last >= 0 && spans[last].end() == at:
			spans[last].Words++
		default:
			spans = append(spans, Span{at, 1})
		}
	}
	return spans
}

// noteLive keeps the registers whose values outlast each instruction at which a game may be waiting.
func (o *Optimiser) noteLive() {
	for at := range int32(len(o.code)) {
		in := &o.code[at]
		if in.Op.Row().Writes() != bc.Everything {
			continue
		}
		in.Live = int32(len(o.LiveSets) + 1)
		for i, before := range o.liveAt(at) {
			after := o.liveAt(at + 1)[i]
			if in.To != Nowhere {
				after |= o.liveAt(in.To)[i]
			}
			// What seems to be read before anything has written it is only a part of a list or a row, not in use.
			unused := o.liveAt(0)[i] &^ (1<<min(max(int(in.Top&^Register)-64*i, 0), 64) - 1)
			o.LiveSets = append(o.LiveSets, before&after&^unused)
		}
		if in.Op == bc.Ask && in.To != Nowhere { // a menu's options are worked out anew
			for _, group := range o.Program.Prompts[in.K].Groups {
				options := Span{group.Options.Addr, int32(o.Program.Layout.Words(group.Options.Type))}
				registerSet(o.LiveSets[in.Live-1:]).remove(options)
			}
		}
	}
}
