package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
)

// call words a def by its reading, by its name, or by what it stands for.
func (w *Writer) call(e *typed.Call) (p piece) {
	name := w.words(w.name(e.Def, e.Def.Name))
	switch r := w.reading(e.Def); {
	case r[""] != nil:
		p = w.worded(r, "", w.callSlots(e.Def, w.values(e.Args), e.Implicit))
	case len(e.Args) == 0 && e.Type() == typed.IntType:
		p = w.phrase("game_value", with{{"stat", name.in("amount")}})
	case len(e.Args) == 0:
		p = w.phrase("game_value", with{{"stat", name}})
	case len(e.Args) == 1:
		p = w.phrase("stat_of", with{{"stat", name.in("stat")}, {"it", w.value(e.Args[0])}})
	case w.inline(e, func(body typed.Expr) { p = w.value(body) }):
		return p
	default:
		p = w.phrase("function_of", with{{"name", name}, {"arguments", w.list(w.values(e.Args))}})
	}
	p.many = isCollection(e.Type())
	if len(e.Args) == 0 || len(e.Args) == 1 && w.referentOf(e.Args[0]) != nil {
		p = p.keyed(keyShort)
	}
	return w.noted(e.Type(), p)
}

// callSlots gives each argument under all its names, since an override can rename a parameter.
func (w *Writer) callSlots(f *typed.Func, args []piece, implicit *typed.Implicit) with {
	slots := make(with, 0, len(args)+3)
	for ; f != nil; f = f.Original {
		for i, param := range f.Params[:min(len(args), len(f.Params))] {
			if slots.find(param.Name) == nil {
				slots.set(param.Name, args[i])
			}
		}
	}
	return w.implied(slots, implicit)
}

// inline builds a piece from the body of a def, and reports whether it could.
func (w *Writer) inline(e *typed.Call, build func(body typed.Expr)) bool {
	f := e.Def
	if f.Value == nil || !w.mayInline(f) {
		return false
	}
	for i, param := range f.Params {
		w.aliases[param.Local] = e.Args[i]
	}
	w.handOn(f.Self, f.You, e.Implicit)
	defer w.startInlining(f)()
	build(f.Value)
	return true
}

func (w *Writer) mayInline(f *typed.Func) bool {
	const deepest, most = 3, 20 // so that defs built on defs cannot make a text grow without bound
	return !slices.Contains(w.inlining, f) && len(w.inlining) < deepest && w.inlined < most
}

func (w *Writer) startInlining(f *typed.Func) (end func()) {
	w.inlining, w.inlined = append(w.inlining, f), w.inlined+1
	return func() { w.inlining = w.inlining[:len(w.inlining)-1] }
}

// handOn makes the self and you of some code those of the place that uses it.
func (w *Writer) handOn(self, you *typed.Local, from *typed.Implicit) {
	if self != nil && from != nil && from.Self != nil {
		w.aliases[self] = from.Self
	}
	if you != nil && from != nil && from.You != nil {
		w.aliases[you] = from.You
	}
}
