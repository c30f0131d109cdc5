package bytecode

// Role is what an ability does.
type Role uint8

// The roles.
const (
	RoleHook Role = iota // run when the ruleset says
	RoleTrigger
	RoleModify
	RoleReplace
	RoleForbid
	RoleLayer
	RoleEnd // ends its lasting effect when it matches: at an event, or with no channel at any time
)

// AbilityInfo is a compiled ability. Each of its functions takes the object that holds it, or if it reads
// a keyword's arguments, the instance; Match also takes the event's arguments.
type AbilityInfo struct {
	Site    Site
	Label   string
	Rules   []string
	Role    Role
	Channel int32 // for a hook, the hook
	Zones   Bits  // the declared zones where it works
	Class   int32
	Costs   int   // 2 stands for any that a condition alone cannot vouch for
	Once    int32 // the flag that says it has been used, or 0

	OfState bool // it does not trigger while an item of it waits
	Shapes  bool // nobody picks among such replacements: the oldest goes first
	// BySlot says that the first release has stored it, so it takes its turn among others as it did there.
	BySlot bool

	Next, Optional, AtOnce bool
	Declinable             bool        // it is a trigger that does nothing unless a player says so
	Prevents               bool        // it is a `prevent`
	ReadsSelf              bool        // so two of them can differ
	Own                    bool        // a card has it by its own text
	Kinds                  Bits        // or by being of one of these
	Keyword                KeywordInfo // or by a keyword
	Together               int32       // where a trigger for all the cards of an event keeps them, or 0
	// A continuous effect has a bit for each derived stat that it reads, and that it changes. Stats may share one.
	Reads, Changes uint64
	Layered        []int32 // all the parts of a `gets` that stands in several layers
	Kept           []Kept  // all that its item or effect keeps in its row
	Targets        []Kept  // those of them that are its item's targets

	Item     int32    // the definition of the items that it makes
	Captures [2]int32 // the words of a lasting effect's row that it reads: from, to
	Args     int32    // where the event's arguments go in an item's row

	Match, Prepare, Body FuncID
	Routines             []FuncID // by the K of Consult and Amend; one that is missing or 0 says no, or does nothing
	Conditions           []FuncID // as an Action's, for the parts of a hook's Match
}

// KeywordInfo is where to find the keyword that an ability belongs to.
type KeywordInfo struct {
	Is     bool
	Offset int32 // in a definition
	Flag   int32 // if effects give or take it, or 0
	// Arguments is where those start in a definition. Words is 0 unless the ability reads them.
	Arguments, Words int32
}

// Kept is a value in the row of an item or effect.
type Kept struct {
	At, Words int32
	Type      Type
}

// SharedAbility belongs to a kind or keyword.
type SharedAbility struct {
	Ability int32
	Holders Addr // wide
}

// Channel indexes the abilities that listen for one thing.
type Channel struct {
	Own       Addr   // wide: objects whose definition has one; 0 if there can be none
	Zones     []Addr // wide sets that cover where they work
	Shared    []SharedAbility
	Rules     []int32 // abilities of the game itself
	Derived   bool    // a keyword among them can be granted
	Dependent bool    // it is a layer whose effects are ordered by dependency
}

// Hook is a sort of ability that the ruleset declares.
type Hook struct {
	Name    string
	Shared  []int32 // the abilities of kinds and keywords
	Derived bool
}

// Event is what the pipeline needs to know of an event. Its channels are 0 when unused.
type Event struct {
	Name                      string
	Prepositions              []string
	Params                    []string
	Types                     []Type
	PolicyRules               []string // behind the order of its replacements
	OverCards                 bool     // it has an `each` parameter
	Gathered                  bool     // a trigger takes all its cards at once
	ArgWords                  int32
	Subject                   int32 // the word that tells its rows apart
	Forbid, Replace, Triggers int32
	Skip, Chooser             FuncID
	Rules                     []string
}

// Preventions is the class that an event's Skip is asked about for each `prevent`, besides its own.
const Preventions = -1

// Domain is the form of a group of options.
type Domain uint8

// The domains.
const (
	Labelled Domain = iota // one option, if its operand is not 0
	Values                 // the members of its operand
)

// OptionGroup is some of a prompt's options.
type OptionGroup struct {
	Domain  Domain
	Label   string
	Options Operand
	Decline bool
	Action  int32 // an event, or 0
	Costs   int
	// Announces says that the action may go on to pay the costs of a card's ability.
	Announces bool
	// Words is how many words of its operand are all 0 if it has no options; for a range, 0.
	Words int32
	Cards bool // it is a set of objects
}

// Prompt is a place where a game stops for a decision. The options are in memory, so a
// decision allocates nothing.
type Prompt struct {
	Text          Sentence
	Seat          Addr // 0 for chance
	Groups        []OptionGroup
	Spans         []OptionSpan // of each group, kept together since a menu reads them all
	Group, Value  Addr         // get the answer; with nothing to choose, -1 and none
	Source        Addr         // the object that asks
	Action, Param int32        // the action, as an event, and which of its later arguments this asks for; or 0
	Menu          bool
	Always        bool // it is asked even if only declining is possible
	OneWord       bool // a player picks from one word of objects, with no costs to try out
	Passable      bool // it is a player's menu with one way to decline, which is its last group
	Round         bool // it is one of an open number of choices, whose orders are too many to rehearse
	Retry         bool // the answer fixes a shuffled card, and the instruction runs again
	// Pool has the definitions that chance's options stand for, if it picks one by its number.
	Pool []int64
	// Discreet says that it asks whether to use an ability of its Source, and that a no shows nothing.
	Discreet bool
}

// OptionSpan is the words that are all 0 if a group has no options. With none, it takes a closer look.
type OptionSpan struct {
	First Addr
	Words int32
}

// TraceInfo says what to record of an event, and how to word it.
type TraceInfo struct {
	Event    int32 // 0 for a bare remark
	Args     []Operand
	Sentence // with no words, it is not shown
	// Plural has the words for several cards, which go together in part number Subject.
	Plural     Sentence
	Subject    int
	Audience   Addr     // the players who read it, or 0 for all
	Replaced   bool     // its arguments come from the event table
	StateRule  string   // if set, it only marks that this rule applies
	Rules      []string // that rule's
	SubjectArg int      // which of Args tells its rows apart, or -1
	Authored   bool     // it is a bare remark from the game's own sources, and not the prelude
	Score      bool     // it is a change of score: its parts are the player, the difference and the new score
	Brief      bool     // left out when its cause has named the same card
}

// Sentence is Words[0], Parts[0], Words[1] and so on.
type Sentence struct {
	Source string // as it is written, which is its key in a Language
	Words  []string
	Parts  []Operand
}

// Action is what it takes to say why an action is not offered. Each function takes all the
// action's parameters, the player last.
type Action struct {
	Event      int32
	Site       Site
	Kinds      []Bits     // of each parameter
	Domains    []Probe    // each parameter's options, before any condition
	Rules      [][]string // behind each of those
	Sources    Bits       // the zones from which a def picks the first parameter's options, if one does
	Conditions []FuncID   // each refuses if it does not hold
}

// ReasonKind says what sort of thing stands in the way.
type ReasonKind uint8

// The kinds of reason.
const (
	ReasonRule ReasonKind = iota
	ReasonCost
	ReasonTarget
	ReasonForbidden
)

// Reason is a condition in the source.
type Reason struct {
	Kind  ReasonKind
	Site  Site
	Rules []string
	// Facts lead to the part of a requirement that fails: each but the last is a def that has the next in it.
	Facts []Fact
	// Amounts are those of an action's cost.
	Amounts []Amount
}

// Amount is a number in the source, and a function of the action's parameters that works it out.
type Amount struct {
	Site Site
	Func FuncID
}

// Fact is a test in the source, and how it has come out.
type Fact struct {
	Site  Site
	Holds bool
}

// Moment is when an action is offered.
type Moment struct {
	Phases  string // in words
	OwnTurn bool   // only the active player is asked
}

// Attempt is an action, with the names of its arguments as a reader knows them.
type Attempt struct {
	Action    string
	Arguments []string
	Amounts   map[Site]int64
}
