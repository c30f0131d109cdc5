package bytecode

// Strategy is a bot that the sources declare.
type Strategy struct {
	Name, Fallback string
	Preferences    []Preference
}

// Preference is a line of a strategy.
type Preference struct {
	About  PreferenceSort
	Action string // for ForAction
	Label  string // for ForLabel
	// Test and Rank take the seat and an option's value. Rank may be 0.
	Test, Rank FuncID
	// Plain says that they read nothing but the name of the option's card.
	Plain bool
}

// PreferenceSort says which options a preference is about.
type PreferenceSort uint8

// The sorts. The last three are about the answers to questions.
const (
	ForAction PreferenceSort = iota
	ForDeclining
	ForCards
	ForNumbers
	ForLabel
)

// BuiltInBots are the names that no strategy can have.
var BuiltInBots = []string{"random", "greedy", "mcts"}

// MaxPlayouts bounds the N of mcts:N.
const MaxPlayouts = 100_000
