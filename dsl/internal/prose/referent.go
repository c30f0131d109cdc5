package prose

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// referent is something that a text can come back to. Its first mention describes it. After that it
// is "it" if nothing else could be meant, else "that unit", and if there are two, "the first unit".
type referent struct {
	t     typed.Type
	first piece // its description; absent if another sentence has brought it in
	fixed piece // if set, what it is called each time that no pronoun will do
	known bool
	// A passing one has no name in the code, so no later sentence can mean it.
	passing bool
}

// scene is what the reader of one line knows.
type scene struct {
	self, you *referent
	locals    map[*typed.Local]*referent
	aliases   map[*typed.Local]typed.Expr // names that are only another way to say an expression
	named     map[typed.Expr]*referent    // targets, and what a sentence of its own has given
	arguments map[*typed.Field]piece      // of the keyword that is being explained

	known            []*referent
	current, earlier []*referent // those mentioned in this sentence, and in the one before

	letters  []string // that stand for numbers
	meanings []piece  // "X is ...", for the statement that is being built
	leads    []piece  // the sentences that must come before it
	targets  []piece  // in a language that names them first
	// A name that waits for its first use hands these on to the next statement.
	unexplained, waiting []piece

	probing   bool             // words are wanted only to be compared, so nobody hears them
	isStatic  bool             // of the `gets` that is being built
	meant     map[string]piece // the letters of the statement, by their meanings
	chosen    *referent        // what the sentence before has let a player choose
	inlining  []*typed.Func
	effort    int
	inlined   int
	fromZone  bool // the next zone is where cards come from
	movesMany bool

	untranslated []string // names that may stand in the line as they were declared
}

func (w *Writer) newScene(kinds bc.Bits) {
	clear(w.locals)
	clear(w.aliases)
	clear(w.named)
	w.scene = scene{locals: w.locals, aliases: w.aliases, named: w.named, you: &referent{t: typed.PlayerType}}
	w.self = w.newSelf(kinds)
}

func (w *Writer) newSelf(kinds bc.Bits) *referent {
	called, known := w.selves[kinds]
	if !known {
		noun := w.unheard(func() piece { return w.kind(w.familiar(kinds), false) })
		called = w.phrase("self", with{{"noun", noun}})
		w.selves[kinds] = called
	}
	return &referent{t: typed.Of(bc.Object, kinds), fixed: called}
}

// familiar is the kind by which a card calls itself: its nearest that is more than a heading.
func (w *Writer) familiar(kinds bc.Bits) *typed.Kind {
	start := w.covering(kinds)
	if ids := slices.Collect(kinds.All()); len(ids) == 1 && w.game.Kinds[ids[0]].Implied {
		parents := w.game.Kinds[ids[0]].Parents
		start = parents[len(parents)-1] // a relic unit is a unit
	}
	for _, kind := range start.Lineage {
		addsStat := func(f *typed.Field) bool {
			has := func(k *typed.Kind) bool { return f.Kinds.Has(k.ID) }
			return has(kind) && !slices.ContainsFunc(kind.Parents, has)
		}
		if !kind.Implied && (bc.InLibrary(kind.Pos.Filename) || slices.ContainsFunc(w.game.Fields, addsStat)) {
			return kind
		}
	}
	return w.game.Core.Card
}

// covering is the narrowest declared kind that takes in some kinds.
func (w *Writer) covering(kinds bc.Bits) *typed.Kind {
	if found := w.covers[kinds]; found != nil {
		return found
	}
	found := w.game.Core.Object
	for _, kind := range w.game.Kinds {
		if !kind.Implied && kinds.Within(kind.Mask) && kind.Mask.Within(found.Mask) {
			found = kind
		}
	}
	if kinds == "" || found == w.game.Core.Object {
		found = w.game.Core.Card
	}
	w.covers[kinds] = found
	return found
}

// isSpent counts a step of work. Some parts are worded twice, so deep nesting could otherwise take for ever.
func (w *Writer) isSpent() bool {
	w.effort++
	return w.effort > maxEffort
}

const (
	maxEffort = 100_000 // for one ability
	ellipsis  = "…"
)

func (w *Writer) endSentence() { w.earlier, w.current = w.current, nil }

func (r *referent) many() bool { return r.t.Shape != bc.One || r.first.many || r.fixed.many }

// rivals reports whether one pronoun could mean either.
func (r *referent) rivals(other *referent) bool {
	isCard := func(t typed.Type) bool { return t.Base == bc.Object || t.Base == bc.Definition }
	return r != other && r.many() == other.many() && (r.t.Base == other.t.Base || isCard(r.t) && isCard(other.t))
}

// refer makes a referent of a description.
func (w *Writer) refer(t typed.Type, description piece) *referent {
	if !description.many {
		t = t.Member() // as for "each unit"
	}
	return &referent{t: t, first: description, passing: true}
}

func (w *Writer) mention(r *referent) piece {
	if r == w.you {
		p := w.secondPerson
		p.of = r
		return p
	}
	p := piece{many: r.many(), counter: cmp.Or(r.first.counter, w.counterOf(r.t)), keys: r.first.keys, of: r}
	if r.first.say == nil {
		p = p.keyed(r.fixed.keys...).keyed(keyShort)
	}
	if r == w.self {
		p = p.keyed(keySelf)
	}
	p.say = func(form string) string {
		words := w.reference(r)
		if form == "full" && r.fixed.say != nil {
			words = r.fixed
		}
		text := words.say(form)
		w.note(r)
		return text
	}
	return p
}

// bind gives a referent its name in the code.
func (w *Writer) bind(local *typed.Local, r *referent) {
	w.locals[local], r.passing = r, false
}

// probe gives a piece's words without telling the reader.
func (w *Writer) probe(p piece) string {
	probing, earlier, current := w.probing, w.earlier, w.current
	w.probing = true
	text := p.say("")
	w.probing, w.earlier, w.current = probing, earlier, current
	return text
}

func (w *Writer) counterOf(t typed.Type) string {
	counter, known := w.counters[t]
	if !known {
		counter = w.unheard(func() piece { return w.typeNoun(t, false) }).counter
		w.counters[t] = counter
	}
	return counter
}

func (w *Writer) note(r *referent) {
	if w.probing {
		return
	}
	if !r.known && r.fixed.say == nil && !r.passing {
		w.known = append(w.known, r)
	}
	r.known, w.current = true, append(w.current, r)
}

func (w *Writer) reference(r *referent) piece {
	recent := w.current
	if !slices.Contains(recent, r) {
		recent = slices.Concat(w.earlier, w.current)
	}
	isClear := slices.Contains(recent, r) && !slices.ContainsFunc(recent, r.rivals)
	noun := w.unheard(func() piece { return w.typeNoun(r.t, r.many()) })
	switch {
	case !r.known && r.first.say != nil:
		return r.first
	case r.t.Base == bc.Int && r.fixed.say != nil:
		return r.fixed
	case isClear && r.t.Base == bc.Player && slices.Contains(w.current, r):
		return w.phrase("same_player", with{{"noun", noun.keyed("again")}})
	case isClear && r.t.Base == bc.Player:
		return w.phrase("same_player", with{{"noun", noun}})
	case isClear && r.fixed.say != nil && r.t.Base == bc.Object:
		return w.phrase("itself", with{{"self", r.fixed}})
	case isClear && (r.t.Base == bc.Object || r.t.Base == bc.Definition):
		return w.phrase("it", with{{"noun", noun}})
	case r.fixed.say != nil:
		return r.fixed
	}
	alike := slices.DeleteFunc(slices.Clone(w.known), func(other *referent) bool {
		return other != r && (!r.rivals(other) || w.typeNoun(other.t, r.many()).say("") != noun.say(""))
	})
	if place := slices.Index(alike, r); len(alike) > 1 && place >= 0 {
		return w.phrase("nth", with{{"noun", noun}, {"n", w.number(int64(place + 1))}})
	}
	return w.phrase("that", with{{"noun", noun}})
}

// bringing is a sentence that brings in a referent, though it need not mention it.
func (w *Writer) bringing(r *referent, sentence piece) piece {
	say := sentence.say
	sentence.say = func(form string) string {
		text := say(form)
		w.earlier, w.current = nil, nil
		w.note(r)
		return text
	}
	sentence.verb = nil
	return sentence
}

// about builds a clause about each member of a collection, which is known only inside it.
func (w *Writer) about(each *typed.Local, build func() piece) piece {
	r := &referent{t: each.Type}
	w.locals[each] = r
	clause := build()
	say := clause.say
	clause.say = func(form string) string {
		earlier, current := w.earlier, w.current
		w.earlier, w.current, r.known = nil, nil, false
		w.note(r)
		text := say(form)
		w.earlier, w.current = earlier, current
		w.known = slices.DeleteFunc(w.known, func(other *referent) bool { return other == r })
		return text
	}
	return clause
}

// letter is a new name for a number. It is the author's, if that is one capital.
func (w *Writer) letter(wanted string) piece {
	name := wanted
	for i := 0; len(name) != 1 || name < "A" || name > "Z" || slices.Contains(w.letters, name); i++ {
		const letters = "XYZNMKJ"
		if i >= len(letters) {
			name = "X" + strconv.Itoa(len(w.letters))
			break
		}
		name = letters[i : i+1]
	}
	w.letters = append(w.letters, name)
	p := w.words(name).keyed(keyShort, keyLetter, name)
	p.many = true
	return p
}

// bare is an expression without what only changes its type, or follows a card from zone to zone.
func (w *Writer) bare(e typed.Expr) typed.Expr {
	for {
		switch inner := e.(type) {
		case *typed.LocalRef:
			if w.aliases[inner.Local] == nil {
				return e
			}
			e = w.aliases[inner.Local]
		case *typed.Convert:
			if inner.How == typed.Contents || inner.How == typed.CardsNamed {
				return e
			}
			e = inner.X
		case *typed.Builtin:
			if inner.Name != typed.Now {
				return e
			}
			e = inner.X
		case *typed.Call:
			if inner.Def != w.game.Core.Landed {
				return e
			}
			e = inner.Args[0]
		default:
			return e
		}
	}
}

// referentOf is nil unless the expression is a name.
func (w *Writer) referentOf(e typed.Expr) *referent {
	e = w.bare(e)
	ref, ok := e.(*typed.LocalRef)
	switch {
	case !ok:
		return w.named[e]
	case w.locals[ref.Local] == nil && ref.Local.Name == "you":
		return w.you
	case w.locals[ref.Local] == nil && ref.Local.Name == "self":
		return w.self
	}
	return w.locals[ref.Local]
}

func (w *Writer) isLocal(e typed.Expr, local *typed.Local) bool {
	ref, ok := w.bare(e).(*typed.LocalRef)
	return ok && ref.Local == local
}

// uses counts the places in some code that name a local.
func uses(code typed.Node, local *typed.Local) (n int) {
	typed.Inspect(code, func(node typed.Node) bool {
		if ref, ok := node.(*typed.LocalRef); ok && ref.Local == local {
			n++
		}
		return true
	})
	return n
}

// implied adds the slots that every reading has.
func (w *Writer) implied(slots with, implicit *typed.Implicit) with {
	var you, self piece
	if implicit != nil && implicit.You != nil {
		you = w.value(implicit.You)
	} else {
		you = w.mention(w.you)
	}
	if implicit != nil && implicit.Self != nil {
		self = w.value(implicit.Self)
	} else {
		self = w.mention(w.self)
	}
	if slots.find("you") == nil {
		slots.set("you", you)
	}
	slots.set("self", self)
	return slots
}
