package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// Watcher follows the effects of some code.
type Watcher interface {
	// Guards reports whether a condition may be there to stop what it controls.
	Guards(test typed.Expr) bool
	// Does is told of each verb that the code can do outside such a condition, and of those that they do.
	Does(verb *typed.Func, args []Value)
}

// run is the state of the statements being followed. A variable holds every value that it has
// been given, so branches need no copies.
type run struct {
	watcher  Watcher
	stopped  bool // by return, break or continue
	guarded  bool
	returned bool
	result   Value
}

// Watch follows code into the verbs that it does.
func (j *Judge) Watch(body *typed.Block, watcher Watcher) {
	j.run, j.steps = run{watcher: watcher}, 0
	j.statement(body)
	j.run = run{}
}

// statement runs any node, and returns the value of an expression.
func (j *Judge) statement(n typed.Node) (v Value) {
	switch n := n.(type) {
	case typed.Expr:
		return j.eval(n)
	case *typed.Block:
		for i := 0; n != nil && i < len(n.Stmts) && !j.stopped; i++ {
			j.statement(n.Stmts[i])
		}
	case *typed.Let:
		j.Bind(n.Local, j.eval(n.Value))
	case *typed.Assign:
		j.assign(n)
	case *typed.If:
		j.branch(n.Test, n.Then, n.Else)
	case *typed.While:
		j.loop(func() {
			j.eval(n.Test)
			j.guarded = j.watcher != nil
			j.statement(n.Body)
		})
	case *typed.Repeat:
		j.eval(n.Count)
		j.loop(func() { j.statement(n.Body) })
	case *typed.For:
		j.each(n)
	case *typed.Modes:
		for _, mode := range n.Modes {
			j.perhaps(mode.Body)
		}
	case *typed.Create:
		j.implied(n)
	case *typed.Native:
		j.leave(j.native(n))
	case *typed.Return:
		if n.Value != nil {
			j.leave(j.eval(n.Value))
		}
		j.stopped = true
	case *typed.Break, *typed.Continue:
		j.stopped = true
	}
	return no
}

func (j *Judge) leave(result Value) {
	if j.returned {
		result = j.marked(result).Join(j.marked(j.result))
	}
	j.result, j.returned = result, true
}

// native knows the few operations whose results follow from their first argument.
func (j *Judge) native(n *typed.Native) Value {
	if len(n.In.Params) == 0 {
		return Any(n.In.Result)
	}
	switch first := j.local(n.In.Params[0].Local, n.In.Params[0].Type); {
	case n.Name == "exists":
		return truth(false, first.False())
	case n.Name == "usable" || n.Name == "usable_by":
		return truth(false, first.False() || first.Card != nil && first.Card.Kind != nil && !j.usable(first))
	case code.TransferBy(n.In) == code.Creates:
		return first.some()
	}
	return Any(n.In.Result)
}

func (j *Judge) assign(n *typed.Assign) {
	v := j.eval(n.Value)
	_, local := code.Assigned(n)
	b := j.find(local)
	if b == nil {
		return
	}
	limits := Any(local.Type)
	_, whole := n.Target.(*typed.LocalRef)
	switch {
	case !whole || n.Op == typed.Join:
		v = limits
	case n.Op == typed.Union:
		v.Hi = min(v.Hi+b.value.Hi, most)
	case n.Op == typed.Except:
		v = b.value.some()
	case n.Op != typed.Becomes:
		v = arithmetic(n.Op, b.value, v)
	}
	v = j.marked(v).Join(j.marked(b.value))
	// A bound that moves goes to its end at once, so that loops settle.
	if v.Lo < b.value.Lo || v.Hi > b.value.Hi {
		v.Lo, v.Hi = limits.Lo, limits.Hi
	}
	b.value = v
}

func (j *Judge) branch(test typed.Expr, then, otherwise typed.Node) Value {
	switch v := j.eval(test); {
	case v.True():
		return j.statement(then)
	case v.False():
		return j.statement(otherwise)
	}
	outer := j.guarded
	j.guarded = outer || j.watcher != nil && j.watcher.Guards(test)
	first := j.runIf(test, true, then)
	firstStops := j.stopped
	j.stopped = false
	second := j.runIf(test, false, otherwise)
	if !firstStops && !j.stopped { // else the condition also controls what follows
		j.guarded = outer
	}
	j.stopped = j.stopped && firstStops
	return j.marked(first).Join(j.marked(second))
}

// perhaps runs what a player may choose not to.
func (j *Judge) perhaps(n typed.Node) {
	outer := j.guarded
	j.guarded = j.watcher != nil
	j.statement(n)
	j.guarded, j.stopped = outer || j.guarded && j.stopped, false
}

func (j *Judge) each(n *typed.For) {
	member := Any(n.Each.Type)
	if n.Size == nil {
		from := j.eval(n.In)
		if member = from.member(n.Each.Type); from.False() {
			return
		}
	}
	j.loop(func() {
		j.Bind(n.Each, member)
		j.statement(n.Body)
	})
}

// loop goes round until the variables from outside it settle.
func (j *Judge) loop(round func()) {
	outer := j.guarded
	for known := len(j.locals); j.steps <= budget; j.steps++ {
		before := slices.Clone(j.locals[j.frame:known])
		round()
		j.stopped = false
		if slices.Equal(before, j.locals[j.frame:known]) {
			break
		}
	}
	j.guarded = outer
}

// body runs a block that `return` leaves.
func (j *Judge) body(block *typed.Block, t typed.Type) Value {
	outer := j.run
	j.returned = false
	j.statement(block)
	result := j.result
	if !j.returned {
		result = Any(t)
	}
	j.run = outer
	return result
}

// effect follows a Do, an Original or a May, if anyone watches.
func (j *Judge) effect(e typed.Expr) Value {
	switch e := e.(type) {
	case *typed.May:
		if e.Do != nil {
			j.perhaps(e.Do)
		}
		j.perhaps(e.Body)
		j.perhaps(e.Else)
	case *typed.Original:
		if e.Verb != nil {
			return j.implied(e)
		}
		j.body(e.Body, e.Type())
	case *typed.Do:
		if j.watcher != nil && j.scope != AsWritten && j.pick(&e.Phrase) {
			return j.do(e)
		}
	}
	return Any(e.Type())
}

func (j *Judge) implied(n typed.Node) Value {
	v := Any(typed.VoidType)
	for _, do := range j.world.game.Implied(n) {
		v = j.eval(do)
	}
	return v
}

// pick binds the members that a phrase is done with one at a time, and reports whether there can be any.
func (j *Judge) pick(p *typed.Phrase) bool {
	for _, arg := range p.Args {
		if arg.Pick == nil {
			continue
		}
		from := j.size(arg.Pick.From)
		if from.False() && !isNumber(arg.Pick.From.Type()) {
			return false
		}
		j.Bind(arg.Pick.Member, from.member(arg.Pick.Member.Type))
	}
	return true
}

func (j *Judge) arguments(p *typed.Phrase) []Value {
	args := make([]Value, len(p.Verb.Params))
	for _, arg := range p.Args {
		args[arg.Param] = j.eval(arg.Value)
	}
	return args
}

func (j *Judge) do(e *typed.Do) Value {
	f, args := e.Verb, j.arguments(&e.Phrase)
	if e.Expansion != nil {
		for i, local := range e.Expansion.Params {
			j.Bind(local, args[i])
		}
		return j.body(e.Expansion.Body, e.Type())
	}
	if !j.guarded {
		j.watcher.Does(f, slices.Clone(args))
	}
	return j.enter(f, args, e.Implicit, e.Type(), func() Value {
		v := j.body(f.Body, e.Type())
		j.body(f.Then, typed.VoidType)
		return v
	})
}

func (j *Judge) call(e *typed.Call) Value {
	if j.scope == AsWritten {
		return Any(e.Type())
	}
	var few [4]Value
	args := few[:0]
	for _, arg := range e.Args {
		args = append(args, j.eval(arg))
	}
	return j.apply(e.Def, args, e.Implicit, e.Type())
}

func (j *Judge) apply(def *typed.Func, args []Value, implicit *typed.Implicit, t typed.Type) Value {
	if j.scope == AsWritten {
		return Any(t)
	}
	return j.enter(def, args, implicit, t, func() Value {
		if def.Value != nil {
			return j.eval(def.Value)
		}
		return j.body(def.Body, t)
	})
}

// enter runs a part of a function with its parameters bound.
func (j *Judge) enter(f *typed.Func, args []Value, implicit *typed.Implicit, t typed.Type, part func() Value) Value {
	var handed []binding
	if implicit != nil && isRead(f.Self) && implicit.Self != nil {
		handed = append(handed, binding{f.Self, j.eval(implicit.Self)})
	}
	return j.inFrame(f, t, func() Value {
		j.locals = append(j.locals, handed...)
		for i, param := range f.Params {
			j.Bind(param.Local, args[i])
			if i == f.Subject {
				j.Bind(param.Local, args[i].member(param.Type))
				j.Bind(f.Together, args[i])
			}
		}
		return part()
	})
}

func (j *Judge) inFrame(f *typed.Func, t typed.Type, body func() Value) Value {
	running := 0
	for _, g := range j.calls {
		if g == f {
			running++
		}
	}
	if running >= maxRecursion || len(j.calls) >= maxDepth {
		return Any(t)
	}
	outer := j.frame
	j.frame, j.calls = len(j.locals), append(j.calls, f)
	v := body()
	j.locals, j.frame, j.calls = j.locals[:j.frame], outer, j.calls[:len(j.calls)-1]
	return v
}
