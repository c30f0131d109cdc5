package gamegen

// changes are statements. Each has `you` in scope.
var changes = map[string][]string{
	// A change alters one thing, as far as the language allows.
	"change": {
		`move $subject to $zone`, `move $subject to $zone`, `move a to $zone`, `move a to next(a.controller).field`,
		`move now(a) to $player.field`, `move $subject to $zone with face_down`, `move a to graveyard`, `move a to hand`,
		`move each (unit in $zone) to $zone`, `move bottom(active.graveyard) to active.hand`,
		`$unit.controller = $player`, `a.controller = next(a.controller)`,
		`$unit.owner = $player`, `a.owner = next(a.owner)`, `copy_variables of $unit to b`, `enter $subject for $player`,
		`sink $unit`, `sink top(active.graveyard)`, `sink newest(unit)`,
		`reveal $subject`, `reveal a to last(seats)`, `conceal a for $player`, `conceal $unit for []`, `search $zone`,
		`turn_face_down $subject`, `if a.face_down { turn_face_up a } else { turn_face_down a }`,
		`a.face_down = not a.face_down`,
		`transform $subject into $name`, `transform a into random(definitions(unit))`,
		`delete $unit`, `delete first(lasting)`, `delete first(pending)`,
		`if count($zone1) < 5 { create $name into $zone1 }`, `if count(you.hand) < 5 { you.hand: $name }`,
		`if count(unit) < 8 { b = first(unit and (do create $unit.definition into you.field)) otherwise b }`,
		`$player.score = $small`, `if count(players) > 1 and $player1 != active { players -= $player1 }`,
		`players = if players == seats then seats except next(active) else seats`,
		`count_as_drawn $unit`, `count_as_played $unit`,

		`sink top(pile)`, `move top(pile) to $zone`, `move each pile to $zone`, `move $subject to pile`,
		`shuffle $player.library`, `move top(you.library, 2) to $zone`, `move bottom(you.library) to you.hand`,
		`move a to library; a = now(a) otherwise a`, `reveal top(you.library)`, `sink top(you.library)`,
		`a = first(unit in top(you.library, 1)) otherwise a`, `move each you.hand to you.library; shuffle you.library`,
		`a = (choose a unit in you.library) otherwise a`, `move newest(you.library) to you.hand`,
		`move $subject to active.vault`, `move each active.vault to hand`, `move a to arena`, `move a to active.plans`,
		`move a to active.front[left]`, `move a to active.front[right]`,
		`if a != b and b.host == none { move b to a.souls; b = now(b) otherwise b }`, `move a to b.gear`,
		`move b to a.gear`, `move a to b.souls; a = now(a) otherwise a`, `sink top(a.souls)`,

		`tally = $small`, `tally = random(0..3)`, `heat += 1`, `spot = $zone`, `$player.gold += 1`,
		`crowd = $units`, `crowd += $unit`, `crowd -= $unit`, `$player.band = $units`, `active.band += a`,
		`if count(line) < 6 { line += $unit }`, `line = [$unit, b]`, `if any(line) { line[1] = $unit }`,
		`digits += $small`, `digits -= $digit`, `$player.champion = $maybe`, `active.champion = a`,
		`$unit.wounds = $small`, `a.wounds += 1`, `$unit.strain += 1`, `$unit1.marked = not $unit1.marked`,
		`$unit.friend = $unit`, `a.friend = b`, `$unit.foes = $units`, `b.foes += a`,
		`if count($unit1.notes) < 4 { $unit1.notes += $digit }`,

		`hit $small to $subject`, `tap $subject`, `bury $subject`, `ping $player`,
		`if a.activated != none and count(pending) < 4 { set_off a.activated }`,
		`if exists(job) and count(stack) < 3 { job = do copy_item job into stack }`, `delete job`,
		`job.controller = $player`, `job.cause = $unit`, `redirect job to $unit`, `retarget job`,
		`change_target job by $player`,
		`noticed += do bump $small`, `rally $units`, `ask $player for extra or pass`, `harm $small to $subject`,
		`names += $definition`, `names -= $name`, `sigils += $rune`, `sigils = $unit.runes except sigils`, `price = $small`,
		`move $subject to market`, `move each market to $player.hand`, `move each you.graveyard to reserve`,
	},
	// What a verb is done to.
	"subject": {`$unit`, `$unit`, `$unit`, `$unit`, `$maybe`, `each $units`, `a $units`},
	// A statement may do several things, with no look at the state rules in between.
	"statement": {
		`$change; $change`, `$change; check_state; $change`, `$lasting`, `$lasting; $change`,
		`if $bool { $statement } else { $change }`, `repeat $small { $change }`,
		`for c in $units { $change[c] }`, `for p in players { $change[p] }`, `for n in 1..2 { $change[n] }`,
		`for c in $units { if $bool[c] { break }; $change[c] }`, `for c in line { $change[c] }`,
		`for cs in combinations(unit in you.field, 2) { noticed += sum(cs, it.atk) }`,
		`if true { let c = $unit; $change[c]; $change; noticed += $int[c] }`,
		`if true { let cs = $units; $change; $change[cs]; noticed += count(cs) }`,
		`if true { let n = $int; $change; noticed += $int - n }`,
		`if $bool1 { $change; if $bool1 { noticed += 1 } }`,
		`if true { var n = $int; var cs: set of unit = $units; ` +
			`while n > 0 and n < 4 { n -= 1; cs = $units[cs n]; $change[cs] }
  noticed += n + count(cs) }`,
		`if true { var c: unit = $unit; var d = c; repeat 2 { d = c; c = $unit[d]; $change[c d] }; noticed += d.atk }`,
		`if true { var n = 1; for c in $units { if $bool[c n] { continue }; n = $small[c n] }; noticed += n }`,
		`may "go on" { $change }`, `choose by $player as "which" { "one" if $bool { $change }; "two" { $change } }`,
		`for c in (choose up to 2 of $units by $player) { $change[c] }`, `noticed += choose 1..3 by $player`,
		`if true { let n = $int; let o = $object; says "{n} and {o}" }`, `queue "later" { $fuelled }`,
	},
	"fuelled": {
		`if fuel > 0 { fuel -= 1; $change }`, `if fuel > 0 { fuel -= 1; $change }`,
		`if fuel > 0 { fuel -= 1; $statement }`, `noticed += $small`,
	},
	"event_body": {`noticed += c.atk`, `c.wounds += n`, `if n > 1 { move c to graveyard }`},
	"targeted": {
		`let c = target unit; if c != none { $change[c] }`,
		`move target $units to $zone`,
		`hit 1 to target up to 2 unit`,
		`move may target $units to $zone`, `turn_face_down target any of unit`, `reveal target if able unit in you.hand`,
		`let p = target player; p.score += 1; sink target unit where it.controller == p`,
		`choose in advance { "up" { target unit gets atk += 1 this turn }; "other" { $change } }`,
		`$change`,
	},
	"activation": {
		`$targeted`, `require self.atk > $digit; $change`, `require not self.face_down and during battle; $change`,
		`cost tap self; $targeted`, `cost tap a your unit; cost tap self; $change`,
		`cost spend X; reveal target exactly X unit; noticed += X`,
		`cost move a (unit in you.hand) to graveyard; $change`,
	},
}
