package bytecode

// One table says what each operation is: how it uses its operands, which aspects of the state it
// reads and writes, and whether it needs chance. Nothing else keeps such a list.
//
//   - The type checker lets an operation stand in a condition if it writes nothing.
//   - Lint finds from the rows what a verb can change.
//   - Code generation finds from them what each state rule and continuous effect depends on.
//   - The optimiser moves and drops instructions by them, and the assembler checks operands by them.
//   - The reference mode stops if an instruction writes what its row does not state.
//
// What a row does not state counts as everything, so an omission costs speed and not correctness.

// Aspects is a set of the parts of a game's state that change apart from one another. A new
// object changes only the zone that it is in: nothing could read it before.
type Aspects uint16

// The aspects.
const (
	StateZones      Aspects = 1 << iota // which objects are in which zone
	StateOrder                          // their order there
	StateIdentity                       // whether a reference still names its object
	StateControl                        // who controls an object
	StateDefinition                     // what a card is, and so what is printed on it
	StateKnowledge                      // who knows that
	StateVariables                      // of the game, players and objects; an operand says which
	StateStats                          // what continuous effects derive
	StateAbilities                      // which abilities listen; an operand says to what
	StatePlayers                        // who is still in the game
	StateHistory                        // the events that are remembered
	StateMachine                        // what no rule reads as such: memory, the log, statistics

	// Nothing is stated where a row has no aspects; Operation's methods leave it out.
	Nothing
	// Everything is all aspects.
	Everything = Nothing - 1
)

// AspectNames has a name for each aspect, by its bit.
var AspectNames = [...]string{
	"zones", "order", "identity", "control", "definition", "knowledge",
	"variables", "stats", "abilities", "players", "history", "machine",
}

// Use says how an instruction uses A, B or C. The zero value is a number, or nothing.
type Use uint8

// The ways to use an operand, and its sizes; without a size it is one word.
const (
	Read Use = 1 << iota
	Written
	Pinned // may be read or written, and no other words can stand in for these

	SizeWide      Use = 1 << 3
	SizeList      Use = 2 << 3
	SizeK         Use = 3 << 3
	SizeC         Use = 4 << 3
	SizeRow       Use = 5 << 3 // a row of an event's arguments
	SizeArguments Use = 6 << 3 // those of function K
	SizeResult    Use = 7 << 3 // that of function K, or of this one
	SizeTwo       Use = 8 << 3
	SizeBits      Use = 15 << 3
)

// Operation is a row of the table. An instruction reads its one-word operands before it writes.
type Operation struct {
	// Name is what follows `native` in the prelude, and what a listing shows.
	Name    string
	A, B, C Use
	Fails   bool // it can stop the game with an error
	Chance  bool // its result can be chance's to decide

	reads, writes Aspects
	op            Op
}

// Reads is what an operation's result depends on, besides its operands.
func (o *Operation) Reads() Aspects { return stated(o.reads) }

// Writes is what it can change, besides its operands.
func (o *Operation) Writes() Aspects { return stated(o.writes) }

func stated(aspects Aspects) Aspects {
	if aspects == 0 {
		return Everything
	}
	return aspects &^ Nothing
}

// Row returns an opcode's row.
func (op Op) Row() *Operation { return &operations[op] }

func (op Op) String() string { return op.Row().Name }

// Operations is the number of opcodes.
func Operations() int { return len(operations) }

// Opcode is the operation in an instruction.
func (o *Operation) Opcode() Op { return o.op }

// Named returns the row of that name, or nil.
func Named(name string) *Operation { return named[name] }

// Native reports whether only the prelude names the operation.
func (o *Operation) Native() bool { return o.op >= firstNative }

var operations, named = func() ([]Operation, map[string]*Operation) {
	rows, byName := append(instructions[:], natives...), map[string]*Operation{}
	for op := range rows {
		rows[op].op, byName[rows[op].Name] = Op(op), &rows[op]
	}
	return rows, byName
}()

// Drop takes aspects out of a row until restore is called. It is for the test which shows that the
// reference mode finds such a mistake, and nothing else may run meanwhile.
func (o *Operation) Drop(reads, writes Aspects) (restore func()) {
	whole := *o
	o.reads, o.writes = o.Reads()&^reads|Nothing, o.Writes()&^writes|Nothing
	return func() { *o = whole }
}

// Stated is the aspects that a row lists itself.
func (o *Operation) Stated() (reads, writes Aspects) { return o.reads &^ Nothing, o.writes &^ Nothing }
