package gamegen

// frames are the forms of whole games and of their declarations.
//
// Every game keeps two cards in the variables a and b, which go stale but are never none. Actions
// make one change each, and state rules are tested after every action. What abilities do is paid
// from a small store of fuel, so that chains of them end.
var frames = map[string][]string{
	"game": {`players $seats
$room
enum colour { red, green, blue }
kind unit { level: int, atk: int, hp: int, colour: colour }
zone field per player, public, in play
zone hand per player, private
zone graveyard per player, public, ordered
var a: unit
var b: unit
var active: player
var fuel: int
var noticed: int
menu main
card "Ant": unit { level 1, atk 1, hp 3, colour red; $member[you self] }
card "Bee": unit { level 2, atk 2, hp 1, colour blue; $member[you self] }
card "Cat": unit { level 3, atk 0, hp 2, colour red }
deck only { field: "Ant", "Bee", "Cat"; hand: "Bee", "Cat"; graveyard: "Ant" }
phase setup { active = first(seats); a = first(unit); b = last(unit) }
phase game {
  run setup
  repeat 5 { run turn; check_state; active = next(active) }
  end_on_score
}
phase turn { repeat 5 { act }; run battle; act }
phase battle { repeat 2 { act } }
effect act {
  fuel = 4
  check_state
  ask active for main
  check_state
  $settling
}
effect play_item i: item { prepare i; check_state; resolve i; check_state; delete i }
action point_a at main { a = random(unit) otherwise a }
action point_anew at main { $pointing }
action recruit at main { require count(unit) < 4; create $name into you.field }
$action
$action
$action
$action
$action
$action
$action
$action
$action
$action
$probe
$probe
$probe
$probe
$probe
$probe
$probe
$probe
$rule
$rule`},
	"seats": {`2`, `3`},
	// Sets of one word, of four and of more have their own instructions. Fillers push cards past the first word.
	"room": {
		``, ``, ``, `limit objects 256`, `limit objects 512`,
		`limit objects 256
zone box shared, public
card "Filler": card
phase fill before setup { let you = first(seats); box: 60 "Filler" }`,
	},
	"settling": {
		`while any(pending) { play_item oldest(pending) }`,
		`while any(pending) { play_item newest(pending) }`,
		`while count(pending) > 2 { play_item oldest(pending) }`,
	},
	"pointing": {
		`a = now(a) otherwise a`,
		`let was = a; a = b; b = was`,
		`a = random(unit in (hand or graveyard)) otherwise a`,
		`a = (choose a unit in $zone) otherwise a`,
		`b = $unit`,
	},
	"action": {
		`action act$# at main { $change[you] }`,
		`action act$# at main { $change[you] }`,
		`action act$# at main { $change[you] }`,
		`action act$# at main { $change[you] }`,
		`action act$# at main { $change[you] }`,
		`action act$# at main { $statement[you] }`,
		`action act$# at main { $statement[you] }`,
		`action act$# at main { $lasting[you] }`,
		`$choosy_action`,
	},
	"choosy_action": {
		`action act$# c: unit at main { $change[you c] }`,
		`action act$# c: unit in you.hand where $bool[you c] at main { move c to $zone[you] }`,
		`action act$# c: $units[you] with d: unit where d != c at main { $change[you c d] }`,
		`action act$# n: 0..2 at main { require $bool[you n]; $change[you n] }`,
		`action act$# c: unit at main { cost tap c; cost tap a your unit; $change[you c] }`,
		`action act$# at main { cost { let c = choose a unit; require c != none and $bool[c]; move c to hand }; $change }`,
		`action act$# x: abilities(unit, activated) at main { require usable(x); invoke x }`,
	},
	// A probe counts the changes of one query, so that a change which wakes no rule shows.
	"probe": {
		probe("int", "$int1"), probe("int", "$int1"), probe("int", "$int1"),
		probe("bool", "$bool1"), probe("bool", "$bool1"), probe("bool", "$bool1"), probe("bool", "$bool1"),
		probe("object", "$object1"), probe("object", "$object1"),
		probe("player", "$player1"),
		`$rare_probe`,
	},
	"rare_probe": {
		probe("zone", "$place1"),
		probe("definition", "$definition1"),
		probe("set of unit", "$units1"),
		probe("set of player", "$players1"),
		probe("list of object", "$list1"),
	},
	"rule": {
		``, ``,
		`always rule$# { $standing }`,
		`always rule$# { $standing }`,
		`always rule$# { $law }`,
		`state rule rule$# for cs: unit where fuel > 0 and $bool[it] { fuel -= 1; let you = active; $change[cs] }`,
		`state rule rule$# if fuel > 2 and $bool { fuel -= 1; let you = active; $change }`,
	},
}

func probe(of, query string) string {
	return "var seen$#: " + of + "\nstate rule probe$# if (" + query + ") != seen$# { seen$# = " + query + "; noticed += 1 }"
}

// features has the declarations that only some games have, by the words that forms use.
var features = map[string]string{
	// Zones.
	"arena": `zone arena shared, public, in play`,
	"pile": `zone pile shared, public, ordered, of unit
phase stock_pile after setup { let you = active; pile: "Ant", "Bee", "Cat" }`,
	"library": `zone library per player, hidden, ordered
phase stock_library after setup { for p in players { p.library: "Ant", 2 "Bee", "Cat"; shuffle p.library } }`,
	"vault": `zone vault per player, private, holds 1`,
	"plans": `def neighbours(p: player): set of player = p or next(p)
zone plans per player, seen by neighbours`,
	"front": `enum lane { left, right }
zone front per player, public, by lane, holds 1, in play`,
	"souls": `zone souls per card, public, ordered, spills to graveyard`,
	"gear":  `zone gear per card, public, in play, holds 1, spills to hand`,

	// Variables.
	"tally":    `var tally: int`,
	"heat":     `var heat: int this battle`,
	"crowd":    `var crowd: set of unit`,
	"line":     `var line: list of unit`,
	"digits":   `var digits: set of int`,
	"spot":     "var spot: zone\nphase stock_spot after setup { spot = active.field }",
	"gold":     `extend player { var gold: int this turn }`,
	"champion": `extend player { var champion: unit }`,
	"band":     `extend player { var band: set of unit }`,
	"wounds":   `extend kind unit { var wounds: int }`,
	"strain":   `extend kind unit { var strain: int = 1 this battle }`,
	"marked":   `extend kind unit { var marked: bool this turn }`,
	"friend":   `extend kind unit { var friend: unit }`,
	"foes":     `extend kind unit { var foes: set of unit }`,
	"notes":    `extend kind unit { var notes: list of int }`,

	// Cards.
	"hero": `kind hero: unit { fame: int; $member[you self] }
card "Hero": hero { level 4, atk 3, hp 3, fame 2, colour green, #old }
tag old
phase stock_hero after setup { active.field: "Hero" }
action crown at main { transform a into (if a is hero then "Cat" else "Hero") }`,
	"flying": `keyword flying for unit
card "Owl": unit { level 2, atk 1, hp 1, colour green, flying }
phase stock_owl after setup { active.field: "Owl" }`,
	"thorns": `keyword thorns(n: int) for unit { on $pattern[you self] once per turn at once { noticed += n } }
card "Rose": unit { level 1, atk 0, hp 2, colour red, thorns 2 }
phase stock_rose after setup { active.field: "Rose" }`,
	"aura": `keyword aura(n: int) for unit { $standing[you self n] }`,
	"solo": `keyword solo(n: int) for unit once { self gets hp += n }`,
	"statue": `kind statue { weight: int = 2; var cracks: int; self gets weight += self.cracks; $law }
card "Idol": statue unit { level 1, atk 1, hp 1, weight 5 }
phase stock_idol after setup { active.field: "Idol" }
action chip at main { for s in statue { s.cracks += 1 } }
var heaviest: int
state rule weigh if sum(statue, it.weight) != heaviest { heaviest = sum(statue, it.weight); noticed += 1 }`,
	"gift":   `keyword gift for unit { $listener[you self] }`,
	"tribes": "enum tribe { elf, orc, imp }\nextend kind unit { tribes: set of tribe = [elf] }",

	// Verbs.
	"hit": `event hit n: int to each c: unit { noticed += n; $event_body[n c] }
action strike at main { hit $digit to $subject[you] }`,
	"tap": `extend kind unit { var tapped: bool }
event tap each c: unit { require not c.tapped; c.tapped = true }
action untap at main { for c in unit { c.tapped = false } }`,
	"bury": `event bury each c: unit { triggers before; move c to graveyard }`,
	"ping": `event ping p: player { require $bool[p]; p.score += 1 }
action call at main { ping $player[you] }`,
	"activated": `ability activated
card "Imp": unit { level 1, atk 2, hp 2, colour blue; activated { $activation[you self] } }
keyword skill for unit { activated { $activation[you self] } }
phase stock_imp after setup { active.field: "Imp"; a = first("Imp") }
action teach at main { a gets skill this turn }
action use_it at main { require usable(a.activated); invoke a.activated }`,
	"stack job cast": `zone stack shared, public, ordered, of item
var job: item
ability cast
extend kind unit { cast { $targeted[you self] } }
action push at main {
  require count(stack) < 3 and usable(a.cast)
  job = do make_item a.cast into stack
  check_state
  prepare job
}
action pop at main { require any(stack); let i = newest(stack); resolve i; check_state; delete i }
phase stock_stack after setup { job = do make_item a.cast into stack; delete job }`,

	// Layers.
	"late": `override layers $layer_list`,
}
