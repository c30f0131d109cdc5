package bytecode

// Program is a compiled game. It never changes, so games on many goroutines share one.
// In each table that values index, entry 0 stands for none.
type Program struct {
	Title                                  Name
	MinPlayers, MaxPlayers, DefaultPlayers int
	// Fingerprint is a hash of the sources, worked out when first asked for.
	Fingerprint func() string
	// Rebuild compiles the same game in another way. It keeps what it has built.
	Rebuild func(Build) (*Program, error)
	// Language gives the game's words in a language, and keeps them. Its error lists the known ones.
	Language func(code string) (*Language, error)
	Phrases  Phrasebook
	// Prose does its work only when a text is asked for.
	Prose func(language string, settings Settings) Texts
	// Reference says that every shortcut is off, so that a game can be compared with the usual one.
	Reference bool
	MaxList   int // the most values that a list can grow to hold

	// Traced and Plain are the same code, with and without what records the log.
	Traced, Plain Code
	Funcs         []Func
	Main          FuncID
	GiveNotice    FuncID // says that the player in its argument will concede
	Withdraw      FuncID // has that player concede
	Evaluation    FuncID // how good the position is for the player in its argument
	ResolveUrgent FuncID // runs the triggers that resolve at once, or is 0
	// CountBound is the greatest number that is written, or printed, where the rules count past events.
	CountBound int64
	Reprint    FuncID  // works out the printed stats that depend on parameters, or is 0
	Memory     []int64 // as a game starts
	Layout     Layout

	Zones              []ZoneDecl
	Spilling           []int // the zones that spill
	Places             []Place
	CardPlaces         []int  // the places that are per card
	Markets            []Addr // the sets of the places that are Market
	Definitions        []DefinitionInfo
	Abilities          []AbilityInfo
	Channels           []Channel
	Events             []Event
	Layers             []int32 // channels, in order
	ControlDerived     bool
	Histories          []int32 // the words of an entry in each
	State              []Stat  // every variable that makes one position differ from another
	Hooks              []Hook
	Flags              []FlagInfo
	Derived            []DerivedStat
	Prompts            []*Prompt
	Traces             []*TraceInfo
	ScoreUp, ScoreDown *TraceInfo
	Tables             [][]int64
	KindSets           []Bits
	KindFlags          []KindFlag

	Board   Board
	Actions []Action
	Reasons []Reason
	Texts   []string
	Enums   []EnumInfo
	Phases  []Name
	Kinds   []Name
	Stats   []Stat

	Params       []Param
	Decks        []Deck
	DefaultDecks []int
	DeckRules    []DeckRule
	Invariants   []Invariant
	Measures     []Measure
	Strategies   []Strategy
	Rules        []Rule
	StateRules   []StateRule // from 1
	Scenarios    []Scenario
}

// Build says how a game is compiled. The zero value is the usual way.
type Build struct {
	// Capacity is the least that the state has.
	Capacity  Capacity
	Reference bool
}

// Capacity is how many objects a state holds, and how many values a list. Instructions have those sizes
// built in, so a game that outgrows them is played again in a program with more.
type Capacity struct{ Objects, ListSize int }

// Code is a program's instructions.
type Code struct {
	Instrs   []Instr
	Sites    []Site  // for each instruction
	Entries  []int32 // for each function
	Restarts []int32 // for each prompt that is a menu, where it starts to work out its options
	// Live has, for each instruction, 1 more than where in LiveSets there is a bit for each register that is
	// still to be read while the game waits there. With 0, any may be.
	Live     []int32
	LiveSets []uint64
}

// Handle carries a Program through the public API without exposing it: a dsl.Program embeds one.
type Handle struct{ program *Program }

func (h Handle) unwrap() *Program { return h.program }

// Wrap hides a program in a handle.
func Wrap(p *Program) Handle { return Handle{p} }

// Unwrap returns the bytecode of a *dsl.Program.
func Unwrap(p interface{ unwrap() *Program }) *Program { return p.unwrap() }

// FuncID indexes Program.Funcs; 0 is no function.
type FuncID int32

// Func is a function. Its arguments are its first registers.
type Func struct {
	Name         string
	Base         Addr
	Busy         Addr // counts the running functions of its bank
	Size         int32
	Steps        int   // what a call counts
	Args, Result int32 // in words
	Phase        int64 // the phase that it is, or 0
}

// Layout gives the sizes of a game's state and the addresses that the runtime itself uses.
type Layout struct {
	Capacity
	Width int // words in a set of objects
	// The words in a set of phases, of definitions, and of each enum's values.
	PhaseWords, DefinitionWords int
	EnumWords                   []int
	RowSize                     int     // words of variables for each object
	FlagsAt                     int32   // where a snapshot's row has its flags
	CardRow                     []int64 // a new card's row
	ItemRow                     []int64 // a new item's or effect's

	Seats, Players    Addr    // all seats, and those still in the game
	Phases            Operand // the phases that are running
	Seeking           Addr    // the phase that a scenario starts at, or Giving
	Clock             Addr
	Dirty             Addr // DirtyStats, and a bit for each state rule to look at again
	Scores            Addr
	Alive, InPlay     Addr // wide
	Loose             Addr // wide: shuffled cards whose order chance has not yet fixed
	Changed           Addr // wide: objects whose derived stats are in their rows
	Rowed             Addr // wide: objects with a row of their own
	Costly            Addr // wide: objects with an ability that has a cost
	Controlled, Owned Addr // wide, for none and each player; the one follows the other
	Drawn, Played     Addr // the same, kept only for the statistics
	StateRule         Addr // the one that is being applied, from 1

	Announcing               Addr
	Resolving, Chain         Addr
	Cause, Depth             int32  // words of an item's row
	Beneath                  int32  // the word of a card's row with what it is under its copy effects, or -1
	FaceDown, Blank          int32  // flags; Blank is 0 if nothing can lose its abilities
	Pending, Urgent, Lasting uint16 // places

	// The bits of Dirty to set when an aspect changes, by its bit, and when a word of a row does.
	Readers    [len(AspectNames)]int64
	RowReaders []int64
}

// DirtyStats is the bit of Layout.Dirty which says that derived stats are out of date.
const DirtyStats = 1

// Words is the size of a value of type t.
func (l *Layout) Words(t Type) int {
	switch {
	case t.Wide():
		return l.Width
	case t.Shape == Set && t.Base == Enum:
		return l.EnumWords[t.Enum]
	case t.Shape == Set && t.Base == Phase:
		return l.PhaseWords
	case t.Shape == Set && t.Base == Definition:
		return l.DefinitionWords
	case t.Shape == List:
		return 1 + l.ListSize
	case t.Shape == Range:
		return 2
	case t.Base == Void:
		return 0
	}
	return 1
}

// StoredWords is the size of a value outside registers. A set of objects keeps the time at
// which it was stored, so that it can forget the cards that have moved since.
func (l *Layout) StoredWords(t Type) int {
	if t.Wide() {
		return l.Width + 1
	}
	return l.Words(t)
}

// Per says how many of a zone there are.
type Per uint8

// The owners of zones.
const (
	Shared Per = iota
	PerPlayer
	PerCard
)

// Visibility says who sees the cards in a zone.
type Visibility uint8

// The visibilities.
const (
	Public Visibility = iota
	Private
	Hidden
)

// ZoneDecl is a declared zone. Its places are numbered from First, by player and then slot.
type ZoneDecl struct {
	Name       Name
	Per        Per
	Visibility Visibility
	Ordered    bool
	Internal   bool // machinery of the rules, left out of views
	First      uint16
	Slots      int
	Eager      bool   // a condition may read its order, so a shuffle settles that at once
	Kinds      Bits   // that it can hold
	Index      int32  // the enum that names the slots, or 0
	Spill      uint16 // where a card's zone is emptied to when the card leaves, or 0
	SeenBy     FuncID // gives more players who see its cards, or is 0
}

// Place is one zone of one player.
type Place struct {
	Zone   uint16
	Player uint8
	Slot   uint16
	Market bool // it is shared, out of play, and only for cards
	Family bool // no real place: the zone of whoever owns the card
	InPlay bool
	// KeepsObject says that a card stays the same object in a move to another such place.
	KeepsObject bool
	PerCard     bool
	Ordered     bool
	Watched     bool // its zone has SeenBy
	Private     bool
	Simple      bool // a real place out of play, with no host, capacity or SeenBy, and private only to a player
	Audience    uint16
	Capacity    int32
	Set         Addr  // wide
	Union       Addr  // wide: all places of the zone; Set if nothing reads that
	Readers     int64 // the bits of Layout.Dirty that depend on its contents
}

// DefinitionInfo is a card, or the pattern for an item or a lasting effect.
type DefinitionInfo struct {
	Name      Name
	Kind      uint16
	Private   bool
	IsCard    bool
	Printed   []int64
	Masks     []Addr  // the wide sets that its objects belong to
	Abilities []int32 // its own; for an item, the one that it runs
	Place     uint16  // where Spawn puts it
	Expires   int64   // the phase at whose end it does
	// Where the row of a lasting `gets` has its cards, and what they are copies of; or 0.
	Subjects, Copy int32
	// Where the row of a lasting replacement or prohibition has the card that its pattern singles out, or 0;
	// and whether the pattern singles out the effect's source.
	Single       int32
	SingleSource bool
	Site         Site
}

// FlagInfo is a yes-or-no stat that is kept as a wide set.
type FlagInfo struct {
	Set     Addr
	Default bool
	Readers int64 // the bits of Layout.Dirty that depend on it

	// A derived flag starts as the word at Offset of the definition. Mask, if there is one, has the
	// objects for which that is true.
	Derived bool
	Offset  int32
	Mask    Addr
	// Own is for a keyword with abilities: the flag that says that its printed instance is left.
	Own int32
	// Single says that the keyword does not add up, and InPlace that it is the block of one `gets`.
	Single, InPlace bool

	// The `once per` limit of such a keyword has its flag, and a bit among a grant's uses.
	Keyword int32
	UseBit  uint64
}

// KindFlag is a kind that effects give or take, and the flag which says that a card is of it now.
type KindFlag struct {
	Kind int
	Flag int32
}

// DerivedStat is a printed stat that continuous effects change, or that depends on parameters.
type DerivedStat struct {
	Printed, Row, Words int32 // where it is in a definition and in a row
	// Formulas says that a definition may hold FormulaBase plus an address, where its value is.
	Formulas bool
}

// FormulaBase is beyond every number of the language.
const FormulaBase = 1 << 40

// EnumInfo names an enum's values, from 1.
type EnumInfo struct {
	Name   string
	Values []Name
}

// Storage says where a stat is kept.
type Storage uint8

// The storages.
const (
	InDefinition Storage = iota
	InRow
	InFlag
	InDerived
	InPlayer
	InGame
)

// Stat describes a stat or variable, for views.
type Stat struct {
	Name      Name
	Type      Type
	Kinds     Bits
	Storage   Storage
	Index     int32
	Printed   bool
	Offset    int32 // of a printed stat, in a definition
	Default   int64
	Public    bool   // shown even on a hidden card
	NearCount bool   // rules read it where they count past events
	InOrder   bool   // it is a list whose order a rule can read
	Amounts   []Stat // a keyword's arguments
}

// Param is a value given at the start of a game.
type Param struct {
	Name     string
	Operand  Operand
	Min, Max int64
}

// Deck creates the cards of the seat that is its function's argument.
type Deck struct {
	Name  Name
	About string
	Func  FuncID
	// Brought says that it is a player's deck list, and no part of the ruleset.
	Brought bool
}

// DeckListSuffix ends the name of the source file that declares a deck list's deck.
const DeckListSuffix = " (deck list)"

// DeckRule tests the seat that is its function's argument.
type DeckRule struct {
	Message string
	Rules   []string
	Func    FuncID
}

// Rule is a rule of the rulebook.
type Rule struct {
	Number, Text string
	Written      string // the Text before its braces were filled in, if it has any
	Site         Site
}

// Settings has the values of a game's parameters, by name.
type Settings map[string][]int64

// Texts words a game's cards and rules for its players.
type Texts interface {
	// Card is the author's text, or else one made from the card's rules. current is its stat `text` now.
	Card(definition int, current string) string
	Rule(Rule) string

	// These say what stands in the way of an action, or give "" if they have no words for it.

	// Obstacle is what is so in place of a requirement, or what a cost is.
	Obstacle(Attempt, Reason) string
	// NoOption is what an argument would have to be, to be among its parameter's options.
	NoOption(attempt Attempt, param int) string
	// Moment names the phases that offer an action, unless one of them is running.
	Moment(action string, running []int64) Moment
}

// StateRule is what is told of a state rule.
type StateRule struct {
	Name  string
	Rules []string
}

// Invariant is a condition that the ruleset promises at every decision.
type Invariant struct {
	Name string
	Site Site
	Func FuncID
}

// Measure is a number read at the end of a game.
type Measure struct {
	Name string
	Func FuncID
}

// BenchFile names the scenario of the workbench, and the file that it is in.
const BenchFile = "<workbench>"
