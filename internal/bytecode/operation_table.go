package bytecode

const (
	in, out       = Read, Written
	setIn, setOut = Read | SizeWide, Written | SizeWide
	set, list     = Pinned | SizeWide, Pinned | SizeList
	row           = Pinned | SizeRow

	// What a card's change of zone can do, to it and to the cards that it leaves behind.
	moving = StateZones | StateOrder | StateIdentity | StateControl | StateKnowledge | StateVariables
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

func action(name string, writes Aspects, uses ...Use) Operation {
	o := query(name, unstated, uses...).failing()
	o.writes = writes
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

// The operations that read memory at K, and are only ever made from one of these, take no part in
// finding what a rule depends on: the variable or the set that they name does.
var operations = [...]Operation{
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
	AndLookup:   query("and_lookup", unstated, out, in, in),
	AddBit:      plain("add_bit", out, in, in).failing(),
	KeepGreater: plain("keep_greater", Pinned|SizeTwo, in, in),
	Bit:         plain("bit", out, in).failing(),
	Count:       plain("count", out, in),
	Load:        query("load", unstated, out, in).failing(),
	LoadN:       query("load_n", unstated, out|SizeC, in).failing(),
	Lookup:      query("lookup", unstated, out, in),
	LookupN:     query("lookup_n", unstated, out|SizeC, in),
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
	JumpKind:      query("jump_kind", StateDefinition, 0, in, in),
	JumpOtherKind: query("jump_other_kind", unstated, 0, in, in),
	JumpBit:       plain("jump_bit", 0, in, in),
	JumpNoBit:     plain("jump_no_bit", 0, in, in),
	JumpHas:       query("jump_has", unstated, 0, in, setIn),
	JumpLacks:     query("jump_lacks", unstated, 0, in, setIn),
	JumpMasked:    query("jump_masked", unstated, 0, in, Pinned|setIn),
	JumpUnmasked:  query("jump_unmasked", unstated, 0, in, Pinned|setIn),
	JumpEmpty:     plain("jump_empty", 0, setIn),
	JumpAny:       plain("jump_any", 0, setIn),
	JumpQuiet:     query("jump_quiet", unstated).failing(),
	JumpUntraced:  query("jump_untraced", unstated).failing(),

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
	QuadLoad:      query("quad_load", unstated, out|SizeC, in).failing(),
	QuadLookup:    query("quad_lookup", unstated, out|SizeC, in),
	QuadJumpEmpty: plain("quad_jump_empty", 0, setIn),
	QuadJumpAny:   plain("quad_jump_any", 0, setIn),
	QuadCount:     plain("quad_count", out, setIn),
	QuadOnly:      query("quad_only", unstated, out, setIn).failing(),
	QuadAndLoad:   query("quad_and_load", unstated, setOut, in, setIn).failing(),
	QuadOrLoad:    query("quad_or_load", unstated, setOut, in, setIn).failing(),
	QuadAndLookup: query("quad_and_lookup", unstated, setOut, in, setIn).failing(),
	QuadAndAnd:    query("quad_and_and", unstated, setOut, setIn, setIn),
	QuadAndAndNot: query("quad_and_and_not", unstated, setOut, setIn, setIn),
	QuadAndTest:   query("quad_and_test", unstated, setOut, setIn, setIn),
	QuadLoadOnly:  query("quad_load_only", unstated, out|SizeC, in).failing(),
	QuadLoadCount: query("quad_load_count", unstated, out|SizeC, in).failing(),
	QuadFork:      plain("quad_fork", setOut, setIn, setOut),
	WideCount:     plain("wide_count", out, setIn),
	Single:        query("single", StateIdentity, setOut, in),
	Drop:          plain("drop", set, in).failing(),
	Keep:          plain("keep", set, in).failing(),
	Prune:         query("prune", StateIdentity, set, in).failing(),
	NextObject:    query("next_object", unstated, out, set, in).failing(),
	NextBit:       plain("next_bit", out, Pinned).failing(),
	LoopObject:    query("loop_object", unstated, out, set, in).failing(),
	LoopBit:       plain("loop_bit", out, Pinned).failing(),
	LoopRange:     plain("loop_range", 0, Pinned|SizeTwo).failing(),
	NextItem:      plain("next_item", out, list, Pinned).failing(),
	NextRow:       action("next_row", unstated, row, Pinned),
	NextGroup:     action("next_group", unstated, row, Pinned, set),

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
	Trace:      query("trace", unstated).failing(),
	TraceIn:    query("trace_in", unstated).failing(),
	TraceOut:   query("trace_out", unstated).failing(),

	Derived:         query("derived", StateStats, out, in).failing(),
	Change:          action("change", StateStats, in, in),
	DefinitionStat:  plain("definition_stat", out|SizeC, in).failing(),
	ResetField:      action("reset_field", StateVariables, 0, in),
	SetController:   action("set_controller", StateControl, 0, in, in),
	Owner:           plain("owner", out, in).failing(),
	ZoneOf:          query("zone_of", StateZones, out, in).failing(),
	DefinitionOf:    query("definition_of", StateDefinition, out, in).failing(),
	Link:            query("link", StateZones, out, in).failing(),
	Follow:          query("now", StateIdentity, out, in),
	Ghost:           plain("ghost", out, in),
	Exists:          query("exists", StateIdentity, out, in),
	Newest:          query("newest", StateOrder, out, set).byChance(),
	Oldest:          query("oldest", StateOrder, out, set).byChance(),
	InOrder:         query("in_order", StateOrder, out|list, set).byChance(),
	Only:            query("only", unstated, out, setIn).failing(),
	ZoneHolder:      plain("zone_holder", out, in),
	ZoneSlot:        plain("zone_slot", out, in),
	ZoneIs:          plain("zone_is", out, in),
	Room:            query("room", StateZones, out, in),
	Top:             query("top", StateZones|StateOrder, set, Pinned, Pinned).byChance(),
	Bottom:          query("bottom", StateZones|StateOrder, set, Pinned, Pinned).byChance(),
	Sink:            action("sink", StateOrder, 0, in),
	Shuffle:         action("shuffle", StateOrder|StateKnowledge, 0, in),
	Reveal:          action("reveal", StateKnowledge, 0, in, in),
	Knows:           query("knows", StateKnowledge, out, in, in).failing(),
	Conceal:         action("conceal", StateKnowledge, 0, in, in),
	Create:          action("create", StateZones, out, in, in),
	Adopt:           action("adopt", StateControl, out, in, in),
	Spawn:           action("spawn", StateZones|StateIdentity, out, in, in),
	Delete:          action("delete", moving&^StateVariables, 0, in),
	Expire:          action("expire", StateZones|StateIdentity),
	PreviousPlayer:  query("previous_player", StatePlayers, out, in).failing(),
	Same:            plain("same", out, Pinned|SizeK, Pinned|SizeK),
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
	NewItem:         action("new_item", StateZones|StateVariables, out, in, in),
	Prepare:         action("prepare", unstated, 0, in),
	Perform:         action("perform", unstated, 0, in),
	Paid:            action("paid", unstated),
	Unpaid:          action("unpaid", unstated),
	Forbidden:       query("forbidden", StateAbilities, out, row).failing(),
	Notice:          action("notice", StateZones|StateIdentity|StateVariables, 0, row),
	OpenEvent:       action("open_event", unstated),
	AddRow:          action("add_row", unstated, 0, row),
	Gather:          action("gather", unstated, list, Pinned),
	Apply:           action("apply", unstated, 0, in),
	Accept:          action("accept", StateZones|StateIdentity|StateVariables, 0, in),
	Applied:         action("applied", unstated),
	StoreRow:        action("store_row", unstated, row, Pinned),
	RowSubjects:     action("row_subjects", unstated, set),
	RowArg:          query("row_arg", unstated, out, in).failing(),
	SetRowArg:       action("set_row_arg", unstated, in, in),
	CloseEvent:      action("close_event", unstated),
	TakeControl:     action("take_control", StateStats, 0, in, in),
	Transform:       action("transform", StateDefinition, 0, in, in),
	CopyItem:        action("copy_item", StateZones, out, in, in),
	BeginNotice:     action("begin_notice", unstated),
	Remember:        action("remember", StateHistory, 0, row),
	Recall:          query("recall", StateHistory, row, Pinned).failing(),
	Forget:          action("forget", StateHistory),
	NextCombination: plain("next_combination", set, set, list).failing(),
	Repeats:         action("repeats", StateMachine, out, in),
	LoopAbilities:   action("loop_abilities", StateMachine, list),
	Refuse:          action("refuse", unstated, 0, in),
	RefuseForbidden: action("refuse_forbidden", unstated, 0, row),
	CountDrawn:      action("count_drawn", StateMachine, 0, in),
	CountPlayed:     action("count_played", StateMachine, 0, in),
	EndGame:         action("end_game", StateMachine, 0, in),
	Fault:           plain("fault").failing(),
}
