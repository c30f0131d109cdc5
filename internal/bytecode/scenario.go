package bytecode

// Scenario is a compiled test, with the steps for the program's variants alone.
type Scenario struct {
	Name     string
	Cites    []string
	Variants []string // those that it names
	Site     Site
	Players  int
	Decks    []int
	Seed     uint64
	Start    int64 // a phase, or 0 for the start of the game
	Given    []FuncID
	Steps    []Step
}

// Giving is in Layout.Seeking while a scenario's Given run.
const Giving = -1

// StepKind says what a Step does.
type StepKind uint8

// The kinds of step.
const (
	StepMove       StepKind = iota // Seat gives Answers
	StepCan                        // Seat could give them
	StepCannot                     // Seat could not
	StepExpect                     // Func is true; Sides are what it compares
	StepEvents                     // Events have happened in order, or the first Count times
	StepResolve                    // all decline until no item is left
	StepPassUntil                  // all decline until Func is true
	StepDo                         // run Func
	StepInvariants                 // the engine's and the ruleset's hold
	StepError                      // the step before has stopped with an error that holds Text
	StepCancel                     // Seat takes back the action whose questions are open
	StepConcede                    // Seat concedes
)

// Step is a line of a scenario.
type Step struct {
	Kind    StepKind
	Site    Site
	Seat    int // from 1; 0 is chance
	Answers []Answer
	Text    string
	Func    FuncID // for StepCannot, if set: the cited rule is a reason
	Sides   []Probe
	Part    int // for StepExpect, from 1: its place in a line that has `and`
	Events  []EventPattern
	Count   int // -1 for any
}

// Probe is a function without arguments, and the type of its result.
type Probe struct {
	Func FuncID
	Type Type
}

// Answer picks an option by its text, by action, by label, by value, or by action and value.
type Answer struct {
	Action int32
	Label  string
	Text   string // the option as the judge reads it
	Value  Probe
}

// EventPattern matches a traced event. An argument without a function matches anything.
type EventPattern struct {
	Event int32
	Args  []Probe
}
