package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
)

// In what follows, last says that nothing comes after the code on its line. Only then can a part
// of several sentences run on to the end without brackets.

// sentences words a block with a sentence for each step.
func (w *Writer) sentences(steps []piece) piece {
	p := w.joined("sentences", "sentences", steps)
	p.long = p.long || len(steps) > 1
	return p
}

// steps words statements, and leaves out those that only write to the log.
func (w *Writer) steps(stmts []typed.Node, last bool) (steps []piece) {
	stmts = slices.DeleteFunc(slices.Clone(stmts), isSay)
	for i := 0; i < len(stmts); i++ {
		rest := stmts[i+1:]
		steps = append(steps, w.step(func() piece {
			if guard, ok := stmts[i].(*typed.If); ok && last && len(rest) > 0 && onlyReturns(guard) {
				i = len(stmts)
				w.prepare(guard.Test)
				return w.scoped("if", with{{"test", w.condition(guard.Test, false)}}, w.nested(rest, last))
			} else if let, ok := stmts[i].(*typed.Let); ok {
				return w.let(let, rest)
			}
			return w.statement(stmts[i], last && len(rest) == 0)
		})...)
	}
	return steps
}

func isSay(n typed.Node) bool {
	_, ok := n.(*typed.Say)
	return ok
}

func onlyReturns(s *typed.If) bool {
	if _, isMay := s.Test.(*typed.May); isMay || s.Else != nil || len(s.Then.Stmts) != 1 {
		return false
	}
	_, ok := s.Then.Stmts[0].(*typed.Return)
	return ok
}

// step builds one statement, with the sentences that must come before it and the meanings of its letters.
func (w *Writer) step(build func() piece) []piece {
	leads, meanings, targets := w.leads, w.meanings, w.targets
	w.leads, w.meanings, w.targets = nil, w.unexplained, w.waiting
	w.unexplained, w.waiting = nil, nil
	p := build()
	if p.say == nil { // a name that waits for the next statement
		w.waiting, w.unexplained = append(w.waiting, w.targets...), append(w.unexplained, w.meanings...)
	} else {
		p = w.explained(p)
	}
	steps := w.leads
	w.leads, w.meanings, w.targets = leads, meanings, targets
	if p.say == nil {
		return steps
	}
	return append(steps, p)
}

func (w *Writer) explained(p piece) piece {
	if w.meanings != nil {
		meanings := w.listed("and_also", w.meanings)
		p = w.around(p, func(text piece) piece { return w.phrase("where", with{{"text", text}, {"meanings", meanings}}) })
		p.compound, w.meanings = true, nil
	}
	if w.targets != nil {
		targeted := w.phrase("targets_first", with{{"targets", w.foremost(w.targets)}, {"text", p}})
		targeted.long, targeted.compound = p.long, p.compound
		p, w.targets = targeted, nil
	}
	return p
}

// around wraps a statement, and its verb too.
func (w *Writer) around(p piece, wrap func(piece) piece) piece {
	wrapped := wrap(p)
	wrapped.long, wrapped.compound = p.long, p.compound
	if p.verb != nil {
		wrapped.doer, wrapped.verb = p.doer, new(wrap(*p.verb))
	}
	return wrapped
}

// nested words the body of a condition or a loop: as one sentence if its reach is then plain.
func (w *Writer) nested(stmts []typed.Node, last bool) piece {
	steps := w.steps(stmts, last)
	if len(steps) == 0 {
		return w.done(w.you, w.phrase("nothing", nil))
	}
	isLong := func(p piece) bool { return p.long }
	isCompound := func(p piece) bool { return p.compound }
	if !slices.ContainsFunc(steps, isLong) && !slices.ContainsFunc(steps[:len(steps)-1], isCompound) {
		return w.chained("then", steps)
	}
	phrase := "bracketed_steps"
	if last {
		phrase = "following_steps"
	}
	p := w.phrase(phrase, with{{"steps", w.sentences(steps)}})
	p.long = last
	return p
}

// chained joins steps in one sentence, and names a doer once.
func (w *Writer) chained(phrase string, steps []piece) piece {
	p := steps[0]
	for i, next := range steps[1:] {
		second, before := next, steps[i]
		switch {
		case next.verb == nil:
		case next.doer == before.doer && next.doer != w.you && before.verb != nil:
			second = w.phrase("also_does", with{{"who", w.mention(next.doer)}, {"verb", *next.verb}})
		case next.doer == w.you && before.doer != w.you && before.verb != nil:
			second = w.phrase("does", with{{"who", w.mention(w.you)}, {"verb", *next.verb}})
		}
		whole := w.phrase(phrase, with{{"first", p}, {"second", second}})
		if p.verb != nil && next.verb != nil && p.doer == next.doer {
			whole.doer, whole.verb = p.doer, new(w.phrase(phrase, with{{"first", *p.verb}, {"second", *next.verb}}))
		}
		whole.compound = next.compound
		p = whole
	}
	return p
}

// scoped is a phrase whose {then} is a body.
func (w *Writer) scoped(phrase string, slots with, body piece) piece {
	slots = slices.Clip(slots)
	slots.set("then", body)
	p := w.phrase(phrase, slots)
	p.long, p.compound = body.long, true
	return p
}

func (w *Writer) statement(n typed.Node, last bool) piece {
	switch s := n.(type) {
	case *typed.Block:
		return w.nested(s.Stmts, last)
	case *typed.Do:
		w.prepareArguments(s)
		if p := w.forked(s); p.say != nil {
			return p
		}
		return w.do(s)
	case *typed.May:
		return w.may(s, nil, blockOrNil(s.Else), last)
	case *typed.If:
		return w.branch(s, last)
	case *typed.While:
		return w.while(s)
	case *typed.Repeat:
		return w.repeat(s)
	case *typed.For:
		return w.loop(s, last)
	case *typed.Modes:
		return w.modes(s, last)
	case *typed.Assign:
		w.prepare(s.Target, s.Value)
		return w.assignment(s)
	case *typed.Gets:
		w.prepare(s.Cards)
		for _, change := range s.Changes {
			w.prepare(change.Values...)
		}
		return w.gets(s, false)
	case *typed.Lasting:
		return w.lasting(s, last)
	case *typed.Queue:
		w.handOn(s.Ability.Self, s.Ability.You, s.Implicit)
		return w.scoped("queue", with{{"tags", w.tags(s.Ability)}}, w.nested(s.Ability.Body.Stmts, last))
	case *typed.Create:
		return w.create(s)
	case *typed.Require:
		return w.phrase("require", with{{"test", w.condition(s.Test, true)}})
	case *typed.Ask:
		menu := w.words(w.translated(s.Menu.Prompt))
		return w.phrase("ask", with{{"who", w.value(s.Player)}, {"menu", menu}, {"decline", w.optional(s.Decline)}})
	case *typed.Break:
		return w.phrase("break", nil)
	case *typed.Continue:
		return w.phrase("continue", nil)
	case *typed.Return:
		return w.phrase("return", nil)
	case *typed.Original:
		if s.Body != nil {
			return w.nested(s.Body.Stmts, last)
		}
		return w.phrase("as_usual", nil)
	case typed.Expr:
		return w.noting(s)
	}
	return piece{}
}

func blockOrNil(b *typed.Block) typed.Node {
	if b == nil {
		return nil
	}
	return b
}

func (w *Writer) optional(text string) piece {
	if text == "" {
		return piece{}
	}
	return w.words(w.translated(text))
}
