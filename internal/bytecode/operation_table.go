package bytecode

const (
	in, out       = Read, Written
	setIn, setOut = Read | SizeWide, Written | SizeWide
	set, list     = Pinned | SizeWide, Pinned | SizeList
	row           = Pinned | SizeRow

	// What a card's change of zone can do, to it and to the cards that it leaves behind.
	moving = StateZones | StateOrder | StateIdentity | StateControl | StateKnowledge | StateVariables
	// What the end of an effect can do, if it is a copy.
	ending = StateZones | StateIdentity | StateDefinition
	// attached is what decides whether a lasting effect is on a card.
	attached = StateIdentity | StateDefinition
	// sight is what decides who can see a waiting trigger.
	sight = StateZones | StateIdentity | StateControl | StateKnowledge
	// unstated counts as everything.
	unstated Aspects = 0
)

// plain depends on its operands alone, query on the state too, and action changes the state. No
// condition can hold an action, so what one reads is not stated.
func plain(name string, uses ...Use) Operation { return query(name, Nothing, uses...) }

func query(name string, reads Aspects, uses ...Use) Operation {
	uses = append(uses, 0, 0, 0)
	return Operation{Name: name, A: uses[0], B: uses[1], C: uses[2], reads: reads, writes: Nothing}
}

// lookup reads memory. What a rule depends on is found before such instructions are chosen, from the
// question that they answer.
func lookup(name string, uses ...Use) Operation { return query(name, StateMachine, uses...) }

func action(name string, writes Aspects, uses ...Use) Operation {
	o := query(name, unstated, uses...).failing()
	o.writes = writes
	return o
}

func (o Operation) writing(aspects Aspects) Operation {
	o.writes = aspects
	return o
}

func (o Operation) failing() Operation {
	o.Fails = true
	return o
}

// byChance is for what fixes the order of shuffled cards.
func (o Operation) byChance() Operation {
	o.Chance, o.Fails = true, true
	return o
}

var instructions = [firstNative]Operation{
	Halt:        plain("halt"),
	Copy:        plain("copy", out, in),
	CopyN:       plain("copy_n", out|SizeK, in|SizeK),
	Reserve:     plain("reserve", Pinned|out|SizeK),
	Clear:       plain("clear", out|SizeK),
	Const:       plain("const", out),
	Add:         plain("add", out, in, in).failing(),
	Sub:         plain("sub", out, in, in).failing(),
	Mul:         plain("mul", out, in, in).failing(),
	Div:         plain("div", out, in, in).failing(),
	Mod:         plain("mod", out, in, in).failing(),
	And:         plain("and", out, in, in),
	Or:          plain("or", out, in, in),
	AndNot:      plain("and_not", out, in, in),
	OrElse:      plain("or_else", out, in, in),
	AndLookup:   lookup("and_lookup", out, in, in),
	AddBit:      plain("add_bit", out, in, in).failing(),
	KeepGreater: plain("keep_greater", Pinned|SizeTwo, in, in),
	Greatest:    lookup("greatest", out|SizeTwo, in),
	Above:       lookup("above", out, in, in),
	Bit:         plain("bit", out, in).failing(),
	Count:       plain("count", out, in),
	Load:        lookup("load", out, in).failing(),
	LoadN:       lookup("load_n", out|SizeC, in).failing(),
	Lookup:      lookup("lookup", out, in),
	LookupN:     lookup("lookup_n", out|SizeC, in),
	Store:       action("store", unstated, in, in),
	StoreN:      action("store_n", unstated, in|SizeC, in),

	Jump:          plain("jump"),
	Loop:          plain("loop").failing(),
	JumpZero:      plain("jump_zero", 0, in),
	JumpNonZero:   plain("jump_non_zero", 0, in),
	JumpEq:        plain("jump_eq", 0, in, in),
	JumpNe:        plain("jump_ne", 0, in, in),
	JumpLt:        plain("jump_lt", 0, in, in),
	JumpLe:        plain("jump_le", 0, in, in),
	JumpGt:        plain("jump_gt", 0, in, in),
	JumpGe:        plain("jump_ge", 0, in, in),
	JumpApart:     plain("jump_apart", 0, in, in),
	JumpMeet:      plain("jump_meet", 0, in, in),
	JumpWithin:    plain("jump_within", 0, in, in),
	JumpKind:      query("jump_kind", StateDefinition, 0, in),
	JumpOtherKind: lookup("jump_other_kind", 0, in),
	JumpBit:       plain("jump_bit", 0, in, in),
	JumpNoBit:     plain("jump_no_bit", 0, in, in),
	JumpHas:       lookup("jump_has", 0, in, setIn),
	JumpLacks:     lookup("jump_lacks", 0, in, setIn),
	JumpMasked:    lookup("jump_masked", 0, in, Pinned|setIn),
	JumpUnmasked:  lookup("jump_unmasked", 0, in, Pinned|setIn),
	JumpEmpty:     plain("jump_empty", 0, setIn),
	JumpAny:       plain("jump_any", 0, setIn),
	JumpQuiet:     query("jump_quiet", unstated).failing(),
	JumpUntraced:  lookup("jump_untraced").failing(),

	WideAnd:       plain("wide_and", setOut, setIn, setIn),
	WideOr:        plain("wide_or", setOut, setIn, setIn),
	WideAndNot:    plain("wide_and_not", setOut, setIn, setIn),
	WideJumpApart: plain("wide_jump_apart", 0, setIn, setIn),
	WideJumpMeet:  plain("wide_jump_meet", 0, setIn, setIn),
	QuadAnd:       plain("quad_and", setOut, setIn, setIn),
	QuadOr:        plain("quad_or", setOut, setIn, setIn),
	QuadAndNot:    plain("quad_and_not", setOut, setIn, setIn),
	QuadJumpApart: plain("quad_jump_apart", 0, setIn, setIn),
	QuadJumpMeet:  plain("quad_jump_meet", 0, setIn, setIn),
	QuadCopy:      plain("quad_copy", out|SizeK, in|SizeK),
	QuadLoad:      lookup("quad_load", out|SizeC, in).failing(),
	QuadLookup:    lookup("quad_lookup", out|SizeC, in),
	QuadJumpEmpty: plain("quad_jump_empty", 0, setIn),
	QuadJumpAny:   plain("quad_jump_any", 0, setIn),
	QuadCount:     plain("quad_count", out, setIn),
	QuadOnly:      lookup("quad_only", out, setIn).failing(),
	QuadAndLoad:   lookup("quad_and_load", setOut, in, setIn).failing(),
	QuadOrLoad:    lookup("quad_or_load", setOut, in, setIn).failing(),
	QuadAndLookup: lookup("quad_and_lookup", setOut, in, setIn).failing(),
	QuadAndAnd:    lookup("quad_and_and", setOut, setIn, setIn),
	QuadAndAndNot: lookup("quad_and_and_not", setOut, setIn, setIn),
	QuadAndTest:   lookup("quad_and_test", setOut, setIn, setIn),
	QuadLoadOnly:  lookup("quad_load_only", out|SizeC, in).failing(),
	QuadLoadCount: lookup("quad_load_count", out|SizeC, in).failing(),
	QuadFork:      plain("quad_fork", setOut, setIn, setOut),
	QuadNext:      lookup("quad_next", out, set).failing(),
	QuadLoop:      lookup("quad_loop", out, set).failing(),
	QuadCopyNext:  plain("quad_copy_next", out|SizeK, in|SizeK),
	DropLoop:      plain("drop_loop", set, in).failing(),
	CopyTwice:     plain("copy_twice", out, in),
	CopyNextBit:   plain("copy_next_bit", out, in),
	CopyCall:      plain("copy_call", out, in),
	ZoneSlotOf:    lookup("zone_slot_of", out, in).failing(),
	OrElseJump:    plain("or_else_jump", out, in, in),
	LoadAnd:       lookup("load_and", out, in).failing(),
	PrintedKeep:   lookup("printed_keep", out|SizeC, in).failing(),
	PrintedN:      lookup("printed_n", out|SizeC, in).failing(),
	FieldN:        lookup("field_n", out|SizeC, in).failing(),
	WideCount:     plain("wide_count", out, setIn),
	BitsAnd:       plain("bits_and", out|SizeK, in|SizeK, in|SizeK),
	BitsOr:        plain("bits_or", out|SizeK, in|SizeK, in|SizeK),
	BitsAndNot:    plain("bits_and_not", out|SizeK, in|SizeK, in|SizeK),
	BitsCount:     plain("bits_count", out, in|SizeK),
	BitsBit:       plain("bits_bit", out|SizeK, in),
	BitsAdd:       plain("bits_add", Pinned|SizeK, in),
	BitsHas:       plain("bits_has", out, in, in|SizeK),
	BitsNext:      plain("bits_next", out, Pinned|SizeK),
	Single:        query("single", StateIdentity, setOut, in),
	Drop:          plain("drop", set, in).failing(),
	Keep:          plain("keep", set, in).failing(),
	Prune:         query("prune", StateIdentity, set, in).failing(),
	NextObject:    lookup("next_object", out, set, in).failing(),
	NextBit:       plain("next_bit", out, Pinned).failing(),
	LoopObject:    lookup("loop_object", out, set, in).failing(),
	LoopBit:       plain("loop_bit", out, Pinned).failing(),
	LoopRange:     plain("loop_range", 0, Pinned|SizeTwo).failing(),
	NextItem:      plain("next_item", out, list, Pinned).failing(),
	NextRow:       action("next_row", StateMachine, row, Pinned),
	NextGroup:     action("next_group", StateMachine, row, Pinned, set),

	Call:   action("call", unstated, out|SizeResult, Pinned|SizeArguments),
	Return: plain("return", 0, in|SizeResult).failing(),
	Ask:    action("ask", unstated),

	Printed:    query("printed", StateDefinition, out|SizeC, in).failing(),
	Field:      query("field", StateVariables, out|SizeC, in).failing(),
	SetField:   action("set_field", StateVariables, in|SizeC, in),
	Flag:       query("flag", StateVariables, out, in).failing(),
	SetFlag:    action("set_flag", StateVariables, in, in),
	Controller: query("controller", StateControl, out, in).failing(),
	PlaceOf:    plain("place_of", out, in, in).failing(),
	Contents:   query("contents", StateZones, setOut, in),
	Move:       action("move_one", moving, in, in, in),
	MoveAll:    action("move", moving, in, set, in),
	NextPlayer: query("next_player", StatePlayers, out, in).failing(),
	Refresh:    query("refresh", StateStats).failing(),
	Trace:      lookup("trace").failing(),
	TraceIn:    lookup("trace_in").failing(),
	TraceOut:   lookup("trace_out").failing(),

	Derived:         query("derived", StateStats|StateDefinition, out|SizeC, in).failing(),
	Change:          action("change", StateStats, in|SizeC, in),
	ChangeFlag:      action("change_flag", StateStats, in, in),
	Grant:           action("grant", StateStats, Pinned|in|SizeC, in),
	Arguments:       lookup("arguments", out|SizeC, in),
	Formula:         lookup("formula", out|SizeC, in).failing(),
	ResetFlag:       action("reset_flag", StateVariables),
	DefinitionStat:  plain("definition_stat", out|SizeC, in).failing(),
	ResetField:      action("reset_field", StateVariables, 0, in),
	SetController:   action("set_controller", StateControl, 0, in, in),
	SetOwner:        action("set_owner", StateControl, 0, in, in),
	Owner:           query("owner", StateControl, out, in).failing(),
	ZoneOf:          query("zone_of", StateZones, out, in).failing(),
	DefinitionOf:    query("definition_of", StateDefinition, out, in).failing(),
	Link:            query("link", StateZones, out, in).failing(),
	Follow:          query("now", StateIdentity, out, in),
	Ghost:           plain("ghost", out, in),
	Exists:          query("exists", StateIdentity, out, in),
	Newest:          query("newest", StateOrder, out, set).byChance(),
	Oldest:          query("oldest", StateOrder, out, set).byChance(),
	InOrder:         query("in_order", StateOrder, out|list, set).byChance(),
	OfName:          lookup("of_name", setOut, in, setIn).failing(),
	OneOfEach:       query("one_of_each", StateDefinition, setOut, setIn),
	Only:            lookup("only", out, setIn).failing(),
	ZoneHolder:      plain("zone_holder", out, in),
	ZoneSlot:        plain("zone_slot", out, in),
	ZoneIs:          plain("zone_is", out, in),
	Top:             query("top", StateZones|StateOrder, set, Pinned, Pinned).byChance(),
	Bottom:          query("bottom", StateZones|StateOrder, set, Pinned, Pinned).byChance(),
	Create:          action("create", StateZones, out, in, in),
	Adopt:           action("adopt", unstated, out, in, in),
	Spawn:           action("spawn", StateZones|StateIdentity, out, in, in),
	Expire:          action("expire", ending),
	Lapse:           action("lapse", ending),
	ApplyCopies:     action("apply_copies", StateDefinition),
	BeginOn:         lookup("begin_on", setIn).writing(StateMachine),
	HasBegun:        lookup("has_begun", out),
	BegunOn:         lookup("begun_on", setOut),
	Same:            plain("same", out, Pinned|SizeK, Pinned|SizeK),
	CopyList:        plain("copy_list", Pinned|SizeK, in|SizeK),
	Append:          plain("append", list, in).failing(),
	Item:            plain("item", out, list, in).failing(),
	SetItem:         plain("set_item", in, list, in).failing(),
	SortBy:          plain("sort_by", list, list).failing(),
	Entry:           plain("entry", out, in),
	AbilityOf:       query("ability_of", StateAbilities, out, in).failing(),
	Abilities:       query("abilities", StateAbilities, out|list, set).failing(),
	AbilitySource:   plain("ability_source", out, in),
	AbilityItem:     plain("ability_item", out, in).failing(),
	Usable:          query("usable", unstated, out, in).failing(),
	Perform:         action("perform", unstated, 0, in),
	Consult:         query("consult", unstated, out, Pinned|in|SizeC).failing(),
	ConsultAbility:  query("consult_ability", unstated, out, Pinned|in|SizeC).failing(),
	Amend:           action("amend", unstated, 0, Pinned|in|SizeC),
	Paid:            action("paid", unstated),
	Unpaid:          action("unpaid", unstated),
	Forbidden:       query("forbidden", StateAbilities, out, row).failing(),
	Notice:          action("notice", ending|StateVariables, 0, row, in),
	OpenEvent:       action("open_event", StateMachine),
	AddRow:          action("add_row", StateMachine, 0, row),
	Gather:          action("gather", StateMachine, list, Pinned),
	Apply:           action("apply", unstated, 0, in),
	Accept:          action("accept", StateZones|StateIdentity|StateVariables),
	Applied:         action("applied", StateMachine),
	StoreRow:        action("store_row", StateMachine, row, Pinned),
	RowSubjects:     action("row_subjects", StateMachine, set),
	RowArg:          lookup("row_arg", out, in).failing(),
	SetRowArg:       action("set_row_arg", StateMachine, in, in),
	CloseEvent:      action("close_event", StateMachine),
	TakeControl:     action("take_control", StateStats, 0, in, in),
	BeginNotice:     action("begin_notice", StateMachine),
	Moved:           lookup("moved", Pinned, 0, Pinned),
	Remember:        action("remember", StateHistory, 0, row),
	Recall:          query("recall", StateHistory, row, Pinned).failing(),
	Forget:          action("forget", StateHistory),
	NextCombination: plain("next_combination", set, set, list).failing(),
	Refuse:          action("refuse", unstated, 0, in),
	RefuseForbidden: action("refuse_forbidden", unstated, 0, row),
	CountPlayed:     action("count_played", StateMachine, 0, in),
	Fault:           plain("fault").failing(),
}

// natives are the operations that only the prelude names. B and C are the arguments of its declaration.
var natives = []Operation{
	query("previous_player", StatePlayers, out, in).failing(),  // A = the player before B who is still in the game
	query("room", StateZones, out, in),                         // A = zone B can take another card
	action("shuffle", StateOrder|StateKnowledge, 0, in),        // shuffle zone B
	action("sink", StateOrder, 0, in),                          // B goes to the bottom of its zone
	action("reveal", StateKnowledge, 0, in, in),                // show B to the players in C
	action("conceal", StateKnowledge, 0, in, in),               // only the players in C know B
	query("knows", StateKnowledge, out, in, in).failing(),      // A = player B knows C
	action("transform", StateDefinition, 0, in, in),            // B is of definition C until it changes zone
	action("delete", moving&^StateVariables|ending, 0, in),     // B ceases to be
	action("imprint", StateDefinition, 0, in),                  // B stays what it has become
	query("affects", attached, out, in, in),                    // A = the lasting effect B is on the card C
	action("affix", StateDefinition|StateZones, 0, in, in),     // it is on C too
	action("strip", StateDefinition, 0, in),                    // no lasting effect is on B
	query("is_undeclared", sight, out, in),                     // A = the item B is an optional trigger of a hidden card
	plain("awaits_event", out, in),                             // A = the effect B is no trigger, and lasts until an event
	plain("has_duration", out, in),                             // A = the effect B ends at some time or on some condition
	query("singles_out", StateIdentity, out, in, in),           // A = the pattern of the effect B has the card C
	action("new_item", StateZones|StateVariables, out, in, in), // A = an item for ability B, in zone C
	action("copy_item", StateZones, out, in, in),               // A = a copy of item B, in zone C
	action("set_source", StateZones, 0, in, in).failing(),      // the source of item B is the card C
	action("prepare", unstated, 0, in),                         // choose item B's targets and pay its costs
	action("repeats", unstated, out, in),                       // A = the state is what it was earlier in this chain; B is about to resolve
	action("loop_abilities", unstated, list),                   // list A = the abilities of that loop
	action("count_drawn", StateMachine, 0, in),                 // for the statistics, B's controller has drawn it
	action("end_game", unstated, 0, in),                        // the game is over, and the players in B have won

	query("usable_by", unstated, out, in, in).failing(), // A = ability B could be announced if player C controlled its card
	plain("is_in_play", out, in),                        // A = zone B is in play
	plain("same_zone", out, in, in),                     // A = zones B and C are of one declaration
	query("landed", StateIdentity, out, in),             // A = what B became by its next move, if it still is that
	action("copy_variables", StateVariables, 0, in, in), // C gets the variables of B
}
