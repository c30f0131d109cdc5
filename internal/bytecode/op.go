// Package bytecode is the contract between the compiler and the runtime. It is internal, and
// bundles hold sources, so it can change in any release.
//
// A game's variables, constants, sets and registers share one array of words, and an operand
// is an address in it. Every function has its registers at a fixed address; functions share
// banks, and a call spills a bank only when it is in use.
package bytecode

// Addr is an address in a game's memory. Address 0 always holds 0.
type Addr int32

// MaxMemory is the most words that a game's memory can have.
const MaxMemory = 1 << 23

// Least is below every number of the language.
const Least = -1 << 32

// RowLive and RowChosen are the statuses by which NextRow selects the rows of an event.
const (
	RowLive   = 1 + iota
	RowChosen // being replaced
)

// Instr is an instruction. A, B and C are addresses unless the opcode says otherwise; K is a
// jump target, a table index or a number.
type Instr struct {
	Op      Op
	Steps   uint16 // what an instruction that loops counts for a round
	A, B, C Addr
	K       int32
}

// Op is an opcode.
type Op uint8

// The opcodes. A wide operand is a set of objects, of Layout.Width words; n is C as a number.
const (
	Halt        Op = iota // stop: the outermost function has returned
	Copy                  // A = B
	CopyN                 // A = B, for K words
	Reserve               // the K words at A hold nothing yet; only the optimiser sees it
	Clear                 // A = 0, for K words
	Const                 // A = K
	Add                   // A = B + C
	Sub                   // A = B - C
	Mul                   // A = B * C
	Div                   // A = B / C, rounded down
	Mod                   // A = B % C, with the sign of C
	And                   // A = B & C
	Or                    // A = B | C
	AndNot                // A = B &^ C
	OrElse                // A = B, or C if B is 0
	AndLookup             // A = C & memory[K + B], where B may be none
	AddBit                // A = C | {B}, where B may be none
	KeepGreater           // if B > A: A = B, and the word after A = C
	Greatest              // A = the greatest memory[K + p] of the players p in B, or Least; the word after A = the first such p
	Above                 // A = the players p in B whose memory[K + p] > C
	Bit                   // A = {B}; with K, none gives the empty set
	Count                 // A = members of B
	Load                  // A = memory[K + B], where B is a player
	LoadN                 // A = memory[K + B*n], for n words
	Lookup                // as Load, where B may be none
	LookupN               // as LoadN, where B may be none
	Store                 // memory[K + B] = A
	StoreN                // memory[K + B*n] = A, for n words

	Jump          // goto K
	Loop          // goto K, and count a step
	JumpZero      // if B == 0 goto K
	JumpNonZero   // if B != 0 goto K
	JumpEq        // if B == C goto K
	JumpNe        // if B != C goto K
	JumpLt        // if B < C goto K
	JumpLe        // if B <= C goto K
	JumpGt        // if B > C goto K
	JumpGe        // if B >= C goto K
	JumpApart     // if B & C is 0 goto K
	JumpMeet      // if it is not goto K
	JumpWithin    // if B &^ C is 0 goto K
	JumpKind      // if the object B is of one of the kinds in set number n goto K
	JumpOtherKind // if it is not goto K
	JumpBit       // if B is in the small set C goto K
	JumpNoBit     // if it is not goto K
	JumpHas       // if the object B is in the wide C goto K
	JumpLacks     // if it is not goto K
	JumpMasked    // if the object B is, or last was, of a definition in the mask C goto K
	JumpUnmasked  // if it is not goto K
	JumpEmpty     // if the wide B is empty goto K
	JumpAny       // if it is not goto K
	JumpQuiet     // if a quick test, or with n a sure one, finds no listener on channel number A goto K
	JumpUntraced  // if the game keeps no trace goto K

	WideAnd       // A = B & C
	WideOr        // A = B | C
	WideAndNot    // A = B &^ C
	WideJumpApart // JumpApart and JumpMeet, for wide B and C
	WideJumpMeet
	QuadAnd // the same five, and CopyN, LoadN, LookupN, JumpEmpty, JumpAny, WideCount and Only, for exactly four words
	QuadOr
	QuadAndNot
	QuadJumpApart
	QuadJumpMeet
	QuadCopy
	QuadLoad
	QuadLookup
	QuadJumpEmpty
	QuadJumpAny
	QuadCount
	QuadOnly
	QuadAndLoad   // A = C & the four words at K + 4*B, where B is a player
	QuadOrLoad    // the same with |
	QuadAndLookup // as QuadAndLoad, where B may be none
	QuadAndAnd    // A = B & C & the four words at K
	QuadAndAndNot // A = B & C &^ the four words at K
	QuadAndTest   // A = B & C, and if that is empty goto K
	QuadLoadOnly  // QuadLoad, and then the QuadOnly after it
	QuadLoadCount // the same for QuadCount
	QuadFork      // A = B, and C = B
	QuadNext      // NextObject and LoopObject, with no time
	QuadLoop
	QuadCopyNext // QuadCopy, and then the QuadNext after it
	DropLoop     // likewise Drop and QuadLoop
	CopyTwice    // Copy and Copy
	CopyNextBit  // Copy and NextBit
	CopyCall     // Copy and Call
	ZoneSlotOf   // ZoneOf and ZoneSlot
	OrElseJump   // OrElse and Jump
	LoadAnd      // Load and AndLookup
	PrintedKeep  // Printed and KeepGreater
	PrintedN     // Printed and Field, for more than one word
	FieldN
	WideCount // A = members of B
	BitsAnd   // the algebra of other sets that take K words: A = B & C
	BitsOr
	BitsAndNot
	BitsCount  // A = members of B
	BitsBit    // A = {B}, where none gives the empty set
	BitsAdd    // A gains B, unless that is none
	BitsHas    // A = B is in C
	BitsNext   // A = the least member of B, taken out of it, or none
	Single     // wide A = {B}
	Drop       // wide A loses the object B
	Keep       // wide A gains it
	Prune      // wide A loses the objects that are newer than the time in B; with K, not those that only moved
	NextObject // A = the first object of wide B, taken out of it, and no newer than the time in C if given; if none goto K
	// With a negated time, NextObject takes hidden cards by where they lie.
	NextBit    // A = the least member of the small set B, taken out of it; if none goto K
	LoopObject // NextObject at the end of a loop: if there is one, count a step and goto K
	LoopBit    // the same for NextBit
	LoopRange  // unless the range B has one member left, drop its first, count a step and goto K
	NextItem   // A = item number C of list B, and C += 1; if none goto K
	NextRow    // A.. = the arguments of the next row of the event from B on, of status n; if none goto K
	NextGroup  // as NextRow, but for all live rows with equal arguments, whose subjects go in the wide C

	Call   // A = function K(B..)
	Return // return B
	Ask    // stop at prompt K

	Printed    // A = n words of B's definition, from K
	Field      // A = n words of B's row, from K
	SetField   // n words of B's row, from K = A
	Flag       // A = flag K of B
	SetFlag    // flag K of B = A
	Controller // A = B's controller
	PlaceOf    // A = zone K of player or card B, slot C
	Contents   // wide A = the objects in zone B
	Move       // move the object B to zone C, face down if A
	MoveAll    // the same for wide B
	NextPlayer // A = the player after B who is still in the game
	Refresh    // bring derived stats up to date
	Trace      // record trace K
	TraceIn    // what follows is caused by what was last recorded
	TraceOut   // and that ends here

	Derived         // A = the n words of derived stat K of B
	Change          // those words = A
	ChangeFlag      // derived flag K of B = A
	Grant           // B gains an instance of the keyword with flag K, whose arguments are the n words at A
	Arguments       // A = the n words of the arguments of ability B
	Formula         // A = the n words of derived stat K as definition B has it
	ResetFlag       // flag K of every object is its default again
	DefinitionStat  // A = n words of definition B, from K
	ResetField      // word K of the row of every card, or with n of every other object, = B
	SetController   // B's controller = C
	SetOwner        // B's owner = C
	Owner           // A = B's owner
	ZoneOf          // A = B's zone
	DefinitionOf    // A = B's definition
	Link            // A = B's source, or the card that it lies under
	Follow          // A = what B is now
	Ghost           // A = B as it can be read but not acted on
	Exists          // A = B has not moved or ceased to be
	Newest          // A = the member of wide B that came last to its zone
	Oldest          // A = the one that came first
	InOrder         // list A = wide B, top first
	OfName          // wide A = the members of wide C of definition B
	OneOfEach       // wide A = the first member of wide B of each definition
	Only            // A = the one member of wide B
	ZoneHolder      // A = the player whose zone B is
	ZoneSlot        // A = which slot zone B is, if its index is enum K
	ZoneIs          // A = zone B was declared as zone K
	Top             // wide A = the top C cards of zone B, by chance at prompt K if shuffled
	Bottom          // the same from the bottom
	Create          // A = a new object of definition B in zone C
	Adopt           // A = B, which becomes player C's if it is nobody's
	Spawn           // A = a new object of definition K, with source B and controller C
	Expire          // effects that last for phase K end
	Lapse           // effects end whose conditions no longer hold
	ApplyCopies     // cards become what their copy effects say
	BeginOn         // the effect that is applying has begun, on the cards of wide A
	HasBegun        // A = it has, in an earlier layer
	BegunOn         // wide A = on which cards
	Same            // A = B == C, for K words, or as lists if K is 0
	CopyList        // CopyN of a list, without its unused words
	Append          // list A gains B at its end
	Item            // A = item C of list B, from 1
	SetItem         // item C of list B = A
	SortBy          // sort list A by the keys in list B
	Entry           // A = entry B of table K
	AbilityOf       // A = B's ability of hook K
	Abilities       // list A = the abilities of hook K of wide B
	AbilitySource   // A = the object that has ability B
	AbilityItem     // A = the definition of the items that ability B makes
	Usable          // A = ability B could be announced
	Perform         // run item B's effect
	Consult         // A = what pure routine K says of the item B, with the C words from B on as its arguments
	ConsultAbility  // likewise of the ability B
	Amend           // run routine K of the item B, likewise
	Paid            // the costs are paid
	Unpaid          // a cost cannot be paid
	Forbidden       // A = event K is forbidden with the arguments B..
	Notice          // queue what event K triggers, with the arguments B..; C marks those that it took out of play
	OpenEvent       // start the replacement of event K
	AddRow          // give it a row with the arguments B..
	Gather          // list A = the replacements that apply next; B = who picks
	Apply           // run replacement B
	Accept          // it is sure to apply, and is spent
	Applied         // that replacement has ended
	StoreRow        // the arguments of the row before B = A..; with K it is struck out
	RowSubjects     // wide A = the subjects of the rows being replaced
	RowArg          // A = argument word K of the row about B
	SetRowArg       // that word = A
	CloseEvent      // the event is over
	TakeControl     // for now, B's controller = C
	BeginNotice     // the triggers of one event start here
	Moved           // if the card A has moved, A = what it is now; or if it has left play, C = C | K
	Remember        // history K gains the arguments B..
	Recall          // A.. = the next entry from B on of history number C; if none goto K
	Forget          // history K is emptied
	NextCombination // wide A = the next choice from wide B, whose state is the list C; if none goto K
	Refuse          // reason K stands in the way, unless ability B can say better why
	RefuseForbidden // what forbids event K with the arguments B.. does
	CountPlayed     // and has played it; with K, only if it is not in play
	Fault           // stop with the error in text K

	firstNative // the rest have only their rows
)

// PruneSinceMade, as the K of Prune, says that B is an item, and the time is that of its making.
const PruneSinceMade = 2
