// Package state is the store: all that makes one position of a game differ from another, apart
// from the calls in progress. It is a few slices without pointers, so a clone is a few copies.
//
// A [State] can only be read. Every change goes through a [Writer], whose setters keep the sets
// in memory true to the objects, and mark the state rules and continuous effects that read what
// has changed. Which those are, the compiler has worked out from the table of operations. The
// variables of the game and of players are plain words of memory: the one place in the compiler
// that assigns them also marks them.
//
// A reference is a slot and a generation. A card that changes zone keeps its slot and gets the next
// generation, so that older references can tell that it has gone; they read its snapshot.
package state

import (
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// State is a position.
type State struct {
	Program *bc.Program
	layout  *bc.Layout

	mem       []int64 // variables, constants, sets and registers
	objects   []Object
	rows      []int64 // the variables of objects
	snapshots []Facts
	grants    []grant
	history   []int64 // entries, each after the number of its history
	counters

	// copies is false only if no two cards have been of one definition.
	copies bool
	// deriving is set while continuous effects apply, and read the stats as they stand.
	deriving bool
	// watch, if it is set, is told of each object whose place or knowers have changed.
	watch func(slot int)
	// watchShuffles is told of each card that has been shuffled.
	watchShuffles func(slot int)
	marks         []bool // storage for Collect
}

type counters struct {
	freeRow   int32
	freeGrant uint16
	// room is how many words may yet go to snapshots and grants before the next Collect.
	room int32
	// recalled is the length of the history when a rule last read it.
	recalled int32
	// glimpsed is the players who may know a card in a zone that they do not see.
	glimpsed uint16
	handed   handOver
	holding  bool // some object is held
	hasty    bool // see Hurry
}

// Writer changes a State.
type Writer struct{ *State }

// Reset makes the state that of a new game for so many seats, with no cards yet.
func (w Writer) Reset(program *bc.Program, seats int) {
	l := &program.Layout
	*w.State = State{Program: program, layout: l, mem: slices.Clone(program.Memory), rows: slices.Clone(l.CardRow)}
	w.room = minRoom
	all := int64(1)<<(seats+1) - 2
	w.mem[l.Seats], w.mem[l.Players] = all, all
}

// Copy makes the state the same as another, in its own storage.
func (w Writer) Copy(from *State) {
	w.Program, w.layout, w.counters, w.deriving = from.Program, from.layout, from.counters, false
	w.copies = from.copies
	w.mem = append(w.mem[:0], from.mem...)
	w.objects = append(w.objects[:0], from.objects...)
	w.rows = append(w.rows[:0], from.rows...)
	w.snapshots = append(w.snapshots[:0], from.snapshots...)
	w.grants = append(w.grants[:0], from.grants...)
	w.history = append(w.history[:0], from.history...)
}

// Identical reports whether two states are the same to the last word, but for what points into a trace.
func (s *State) Identical(other *State) bool {
	sameFacts := func(a, b Facts) bool {
		a.origin = b.origin
		return a == b
	}
	sameObject := func(a, b Object) bool {
		a.origin = b.origin
		return a == b
	}
	return s.counters == other.counters && slices.Equal(s.mem, other.mem) && slices.Equal(s.rows, other.rows) &&
		slices.EqualFunc(s.objects, other.objects, sameObject) && slices.EqualFunc(s.snapshots, other.snapshots, sameFacts) &&
		slices.Equal(s.grants, other.grants) && slices.Equal(s.history, other.history)
}

// Watch has a function told of each object whose place has changed, or who knows it. Copies do not share it.
func (w Writer) Watch(watch func(slot int)) { w.watch = watch }

// WatchShuffles is Watch for each card that is shuffled.
func (w Writer) WatchShuffles(watch func(slot int)) { w.watchShuffles = watch }

func (w Writer) sighted(slot int) {
	if w.watch != nil {
		w.watch(slot)
	}
}

// Size is the bytes of its slices.
func (s *State) Size() int {
	return 8*(cap(s.mem)+cap(s.rows)+cap(s.history)) + cap(s.objects)*int(unsafe.Sizeof(Object{})) +
		cap(s.snapshots)*int(unsafe.Sizeof(Facts{})) + cap(s.grants)*int(unsafe.Sizeof(grant{}))
}

// Layout is that of the program.
func (s *State) Layout() *bc.Layout { return s.layout }

// Memory is for the registers and variables that instructions name.
func (w Writer) Memory() []int64 { return w.mem }

// Word reads memory.
func (s *State) Word(at bc.Addr) int64 { return s.mem[at] }

// Words returns the memory that holds an operand.
func (s *State) Words(o bc.Operand) []int64 { return s.mem[o.Addr:][:s.layout.Words(o.Type)] }

// Seats is the number of seats.
func (s *State) Seats() int { return bits.OnesCount16(s.Everyone()) }

// Everyone is the set of all seats, a bit each from bit 1.
func (s *State) Everyone() uint16 { return uint16(s.mem[s.layout.Seats]) }

// Playing reports whether a player is still in the game.
func (s *State) Playing(player int64) bool { return s.mem[s.layout.Players]>>(player&63)&1 != 0 }

// Score is a player's score.
func (s *State) Score(player int) int64 { return s.mem[int(s.layout.Scores)+player] }

// mark has whatever reads one aspect looked at again.
func (w Writer) mark(aspect bc.Aspects) { w.markReaders(w.readersOf(aspect)) }

func (s *State) readersOf(aspect bc.Aspects) int64 {
	return s.layout.Readers[bits.TrailingZeros16(uint16(aspect))]
}

func (w Writer) markReaders(readers int64) { w.mem[w.layout.Dirty] |= readers }

// Now is the time by the clock that orders objects.
func (s *State) Now() int64 { return s.mem[s.layout.Clock] }

func (w Writer) tick() int64 {
	w.mem[w.layout.Clock]++
	return w.mem[w.layout.Clock]
}

// Failure stops a game, by a panic that the machine catches and gives a place.
type Failure struct {
	Message string
	// Needs, if it is set, is room with which the game could have gone on.
	Needs *bc.Capacity
	Cause Cause
}

// Cause says what a failure comes from.
type Cause uint8

// The causes. Whether a game meets ByWork or ByEffect can depend on how it is compiled and run.
const (
	ByRules  Cause = iota
	ByWork         // a limit on steps, calls or the log
	ByEffect       // a continuous effect, which is only worked out when a stat is needed
	ByEngine       // a fault of fuda's
)

// Fail is the function Fail with another cause.
func (c Cause) Fail(format string, args ...any) {
	panic(&Failure{Message: fmt.Sprintf(format, args...), Cause: c})
}

// Fail stops the game with an error.
//
//go:noinline
func Fail(format string, args ...any) { panic(&Failure{Message: fmt.Sprintf(format, args...)}) }

// Need returns a reference that is about to be read.
func Need(ref int64) int64 {
	if ref == 0 {
		Fail("this reads from a card, but there is none; test for none first")
	}
	return ref
}

// NeedPlayer returns a player that must not be none.
func NeedPlayer(player int64) int64 {
	if player == 0 {
		Fail("this needs a player, but there is none")
	}
	return player
}

// Truth is a condition as a word.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
