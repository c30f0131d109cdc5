package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// occurrence writes out one verb, with its parameters bound: the requirement, prohibitions,
// replacements, the body and triggers, each only if the game has any.
type occurrence struct {
	*function
	specialisation
	subject, result bc.Addr
	// replaced says that the arguments are the rows of the runtime's event table.
	replaced bool
	// present says, of each card that the verb may move and that is not its subject, whether it was
	// still there when the body began.
	present map[*model.Local]bc.Addr
}

func (o *occurrence) emitVerb() {
	done := o.newLabel()
	o.clear(o.result, o.fn.Result)
	o.screen(done)
	if event := o.out.Events[o.events[o.fn]]; event.Forbid != 0 || event.Replace != 0 {
		loud, quiet := o.newLabel(), o.newLabel()
		for _, channel := range []int32{event.Forbid, event.Replace} {
			if next := o.newLabel(); channel != 0 {
				o.jumpIfQuiet(channel, next)
				o.jump(loud)
				o.place(next)
			}
		}
		o.happen()
		o.jump(quiet)
		o.place(loud)
		o.replace(done)
		o.place(quiet)
	} else {
		o.happen()
	}
	if o.fn.Then != nil {
		o.statement(o.fn.Then)
	}
	o.place(done)
}

// screen leaves out the cards that have gone, or that the verb cannot be done to.
func (o *occurrence) screen(done label) {
	fn := o.fn
	if fn.Subject >= 0 && !o.many {
		o.emitJump(bc.JumpLacks, 0, o.subject, o.layout.Alive, done)
	}
	switch {
	case fn.Require == nil:
	case o.many && fn.Together == nil:
		passed := o.temp(objectSet)
		o.copyValue(passed, o.narrow(o.subject, fn.Params[fn.Subject], fn.Require), objectSet)
		o.subject = passed
	default:
		o.branch(fn.Require, false, done)
	}
	if o.many {
		o.branchOnMembers(o.subject, objectSet, false, done)
	}
}

// replace goes to cancelled if nothing is left of the event.
func (o *occurrence) replace(cancelled label) {
	defer o.release(o.top)
	o.emitK(bc.OpenEvent, 0, 0, 0, o.events[o.fn])
	o.eachRow(false, func() { o.emit(bc.AddRow, 0, o.arguments(), 0) })

	list := model.Scalar(bc.Ability).As(bc.List)
	question := o.out.Phrases.Make(bc.Message("choose which replacement applies first"))
	prompt := &bc.Prompt{Text: plain(question), Seat: o.registers(1)}
	candidates, apply, settled := o.temp(list), o.newLabel(), o.newLabel()
	prompt.Groups = []bc.OptionGroup{{Domain: bc.Values, Options: bc.Operand{Addr: candidates, Type: list.Type}}}
	prompt.Group, prompt.Value = o.registers(1), o.registers(1)
	again := o.here()
	o.reserve(prompt.Seat, 1+o.words(list))
	o.emit(bc.Gather, candidates, prompt.Seat, 0)
	o.emitJump(bc.JumpZero, 0, candidates, 0, settled)
	o.emit(bc.Copy, prompt.Value, candidates+1, 0)
	o.emitJump(bc.JumpEq, 0, candidates, o.constant(1), apply)
	o.emitK(bc.Ask, 0, 0, 0, o.addPrompt(prompt))
	o.emit(bc.OrElse, prompt.Value, prompt.Value, candidates+1)
	o.place(apply)
	o.emit(bc.Apply, 0, prompt.Value, 0)
	o.emit(bc.Applied, 0, 0, 0)
	o.repeat(again)
	o.place(settled)

	survives := o.newLabel()
	o.eachStoredRow(o.fn.Params, bc.NextRow, bc.RowLive, func(_, _ bc.Addr) { o.jump(survives) })
	o.emit(bc.CloseEvent, 0, 0, 0)
	o.jump(cancelled)
	o.place(survives)
	o.replaced = true
	o.happen()
	o.emit(bc.CloseEvent, 0, 0, 0)
}

// arguments puts the bound parameters side by side.
func (o *occurrence) arguments() bc.Addr {
	var args []*model.Node
	for _, param := range o.fn.Params {
		args = append(args, &model.Node{Op: model.LocalRef, Type: param.Type, Local: param})
	}
	return o.contiguous(args, o.fn.Params)
}

// bindRow gives locals registers side by side, and returns the first.
func (f *function) bindRow(locals []*model.Local) (start bc.Addr, undo func()) {
	start = f.registers(0)
	var undos []func()
	for _, local := range locals {
		undos = append(undos, f.bind(local, f.temp(local.Type)))
	}
	return start, func() {
		for _, undo := range undos {
			undo()
		}
	}
}

// eachStoredRow loops over the event table; op and c are NextRow and a status, or NextGroup and a set.
func (f *function) eachStoredRow(locals []*model.Local, op bc.Op, c bc.Addr, visit func(row, cursor bc.Addr)) {
	defer f.release(f.top)
	cursor, done := f.registers(1), f.newLabel()
	row, undo := f.bindRow(locals)
	defer undo()
	f.reserve(cursor, int(f.top-cursor&^register))
	f.clear(cursor, model.Int)
	start := f.here()
	f.emitJump(op, row, cursor, c, done)
	visit(row, cursor)
	f.repeat(start)
	f.place(done)
}

// eachRow binds the parameters for each card in turn.
func (o *occurrence) eachRow(acts bool, visit func()) {
	defer o.release(o.top)
	switch {
	case o.replaced:
		o.eachStoredRow(o.fn.Params, bc.NextRow, bc.RowLive, func(_, _ bc.Addr) { visit() })
	case o.many:
		rest := o.temp(objectSet)
		o.copyValue(rest, o.subject, objectSet)
		o.eachIn(rest, objectSet, acts, func(card bc.Addr) {
			defer o.bind(o.fn.Params[o.fn.Subject], card)()
			visit()
		})
	default:
		visit()
	}
}

func (o *occurrence) happen() {
	fn := o.fn
	if fn.Sort == model.Effect {
		o.runBody()
		if fn.Body.Has(func(n *model.Node) bool { return mayWrite(n, bc.Everything) }) {
			o.lapse()
		}
		return
	}
	untraced := o.newLabel()
	o.emitJump(bc.JumpUntraced, 0, 0, 0, untraced)
	o.eachRow(false, func() {
		info := &bc.TraceInfo{Event: o.events[fn], Brief: fn.Brief, Replaced: o.replaced, SubjectArg: fn.Subject}
		if fn.SaysOfMany.Words != nil {
			if info.Subject = slices.IndexFunc(fn.Says.Args, func(n *model.Node) bool { return isLocal(n, fn.Params[fn.Subject]) }); info.Subject >= 0 {
				info.Plural = fn.SaysOfMany
			}
		}
		for _, param := range fn.Params {
			info.Args = append(info.Args, bc.Operand{Addr: o.locals[param], Type: param.Type.Type})
		}
		o.trace(info, fn.Says)
	})
	o.emit(bc.TraceIn, 0, 0, 0)
	o.place(untraced)
	if fn.LooksBack {
		o.notice()
		o.runBody()
	} else {
		o.noteCards()
		o.runBody()
		o.notice()
	}
	o.lapse()
	o.watchState()
	if o.urgent[fn] {
		none := o.newLabel()
		o.branchOnMembers(o.union(o.model.Core.Urgent), objectSet, false, none)
		// A trigger is no part of a replacement, so an empty event keeps it from inheriting.
		o.emit(bc.OpenEvent, 0, 0, 0)
		o.out.ResolveUrgent = o.compile(specialisation{fn: o.model.Core.ResolveUrgent.Func})
		o.emitCall(o.out.ResolveUrgent, 0, 0)
		o.emit(bc.CloseEvent, 0, 0, 0)
		o.place(none)
	}
	o.emit(bc.TraceOut, 0, 0, 0)
}

func (o *occurrence) runBody() {
	defer o.release(o.top)
	run := func() {
		defer o.dateAll(o.fn.Body, append(slices.Clip(o.fn.Params), o.fn.Together))()
		o.into(o.fn.Body, o.result)
	}
	switch together := o.fn.Together; {
	case together == nil:
		o.eachRow(true, run)
	case o.replaced:
		cards := o.temp(objectSet)
		defer o.bind(together, cards)()
		o.eachStoredRow(o.fn.Params, bc.NextGroup, cards, func(_, _ bc.Addr) { run() })
	default:
		run()
	}
}

func (o *occurrence) remembered() bool {
	return slices.ContainsFunc(o.histories, func(h history) bool { return h.event == o.fn })
}

func (o *occurrence) noteCards() {
	o.present = map[*model.Local]bc.Addr{}
	movesCard := func(n *model.Node) bool { return mayWrite(n, bc.StateIdentity) }
	isAction := o.fn.Sort == model.Action // its costs come first, and may have moved its cards
	if o.out.Events[o.events[o.fn]].Triggers == 0 && !o.remembered() || !isAction && !o.reaches(o.fn.Body, o.moves, movesCard) {
		return
	}
	for i, param := range o.fn.Params {
		if i == o.fn.Subject || !param.Type.Is(bc.Object) {
			continue
		}
		o.present[param] = o.registers(1)
		o.emitK(bc.Const, o.present[param], 0, 0, 1)
		if !isAction {
			o.eachRow(false, func() { o.emit(bc.Exists, o.present[param], o.locals[param], 0) })
		}
	}
}

// follow makes a row of arguments name the cards that the verb has moved as what they have become.
// One that it has taken out of play stays what it was there, unless it is the subject; the result marks those.
func (o *occurrence) follow(args bc.Addr) (left bc.Addr) {
	left = o.registers(1)
	o.clear(left, model.Int)
	at := bc.Addr(0)
	for i, param := range o.fn.Params {
		if i == o.fn.Subject && !o.fn.LooksBack {
			o.emit(bc.Follow, args+at, args+at, 0)
		} else if present, ok := o.present[param]; ok {
			gone := o.newLabel()
			o.emitJump(bc.JumpZero, 0, present, 0, gone)
			o.emitK(bc.Moved, args+at, 0, left, int32(i))
			o.place(gone)
		}
		at += bc.Addr(o.words(param.Type))
	}
	return left
}

// notice queues triggers, and adds to histories.
func (o *occurrence) notice() {
	id := o.events[o.fn]
	event, done := o.out.Events[id], o.newLabel()
	switch {
	case o.remembered():
	case event.Triggers == 0:
		return
	default:
		o.jumpIfQuiet(event.Triggers, done)
	}
	if event.Gathered {
		o.emit(bc.BeginNotice, 0, 0, 0)
	}
	o.eachRow(false, func() {
		skip := o.newLabel()
		if o.fn.TriggerIf != nil {
			o.branch(o.fn.TriggerIf, false, skip)
		}
		args := o.arguments()
		left := o.follow(args)
		for i, h := range o.histories {
			if h.event == o.fn {
				o.emitK(bc.Remember, 0, args, 0, int32(i))
			}
		}
		if event.Triggers != 0 {
			o.emitK(bc.Notice, 0, args, left, id)
		}
		o.place(skip)
	})
	o.place(done)
}
