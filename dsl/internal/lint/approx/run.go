package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Watcher follows the effects of some code.
type Watcher interface {
	// Guards reports whether a condition may be there to stop what it controls.
	Guards(test *model.Node) bool
	// Does is told of each verb that the code can do outside such a condition, and of those that they do.
	Does(n *model.Node, args []Value)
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
func (j *Judge) Watch(code *model.Node, watcher Watcher) {
	if code != nil {
		j.run = run{watcher: watcher}
		j.Value(code)
		j.run = run{}
	}
}

func (j *Judge) statement(n *model.Node) (v Value) {
	switch n.Op {
	case model.Seq:
		for _, step := range n.Args {
			if v = j.eval(step); j.stopped {
				break
			}
		}
	case model.Cond:
		return j.branch(n)
	case model.Let:
		j.Bind(n.Local, j.eval(n.Args[0]))
	case model.Assign:
		j.assign(n.Args[0], j.eval(n.Args[1]))
	case model.InstrOn:
		if n.Code != bc.MoveAll && len(n.Args) > 0 {
			j.assign(n.Args[0], Any(n.Args[0].Type))
		}
	case model.Inline:
		outer := j.run
		j.returned = false
		if j.eval(n.Args[0]); !j.returned {
			j.result = Any(n.Type)
		}
		v, j.run = j.result, outer
	case model.Return:
		if len(n.Args) > 0 {
			if v = j.eval(n.Args[0]); j.returned {
				v = j.marked(v).Join(j.marked(j.result))
			}
			j.result, j.returned = v, true
		}
		j.stopped = true
	case model.Break, model.Continue:
		j.stopped = true
	default:
		j.loop(n)
	}
	return v
}

func (j *Judge) assign(target *model.Node, v Value) {
	if target.Is(bc.Item) {
		target, v = target.Args[0], Any(target.Args[0].Type)
	}
	if b := j.find(target.Local); target.Op == model.LocalRef && b != nil {
		v = j.marked(v).Join(j.marked(b.value))
		// A bound that moves goes to its end at once, so that loops settle.
		if limits := Any(target.Local.Type); v.Lo < b.value.Lo || v.Hi > b.value.Hi {
			v.Lo, v.Hi = limits.Lo, limits.Hi
		}
		b.value = v
	}
}

func (j *Judge) branch(n *model.Node) Value {
	switch test := j.eval(n.Args[0]); {
	case test.True():
		return j.eval(n.Args[1])
	case test.False():
		return j.eval(n.Args[2])
	}
	outer := j.guarded
	j.guarded = outer || j.watcher != nil && j.watcher.Guards(n.Args[0])
	then, thenStops := j.evalIf(n.Args[0], true, n.Args[1]), j.stopped
	j.stopped = false
	otherwise := j.evalIf(n.Args[0], false, n.Args[2])
	if !thenStops && !j.stopped { // else the condition also controls what follows
		j.guarded = outer
	}
	j.stopped = j.stopped && thenStops
	return j.marked(then).Join(j.marked(otherwise))
}

func (j *Judge) loop(n *model.Node) {
	var member Value
	switch n.Op {
	case model.For:
		from := j.eval(n.Args[0])
		if member = from.member(n.Local.Type); from.False() {
			return
		}
	case model.Subsets:
		member = Any(n.Local.Type)
	}
	outer := j.guarded
	for known := len(j.locals); j.steps <= budget; {
		before := slices.Clone(j.locals[j.frame:known])
		if j.Bind(n.Local, member); n.Op == model.While {
			j.eval(n.Args[0])
			j.guarded = j.watcher != nil
		}
		j.eval(n.Args[len(n.Args)-1])
		if j.stopped = false; slices.Equal(before, j.locals[j.frame:known]) {
			break
		}
	}
	j.guarded = outer
}

func (j *Judge) call(n *model.Node) Value {
	f := n.Func
	if j.scope == AsWritten || n.Op == model.Do && j.watcher == nil {
		return Any(n.Type)
	}
	var few [8]Value
	args := few[:0]
	for _, arg := range n.Args {
		args = append(args, j.eval(arg))
	}
	if n.Op == model.Do && !j.guarded {
		j.watcher.Does(n, slices.Clone(args[:len(f.Params)]))
	}
	return j.inFrame(f, n.Type, func() Value {
		for i, param := range f.Params {
			if j.Bind(param, args[i]); i == f.Subject {
				j.Bind(param, args[i].member(param.Type))
				j.Bind(f.Together, args[i])
			}
		}
		j.Bind(f.Self, args[len(f.Params)])
		j.Bind(f.You, args[len(f.Params)+1])
		switch {
		case n.Op == model.Can && f.Require == nil:
			return unsure
		case n.Op == model.Can:
			return truth(false, j.size(f.Require).False())
		case f.Body == nil:
			return Any(n.Type)
		}
		v := j.eval(f.Body)
		if f.Then != nil {
			j.eval(f.Then)
		}
		return v
	})
}

func (j *Judge) inFrame(f *model.Func, t model.Type, body func() Value) Value {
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
