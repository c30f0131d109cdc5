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
  while count(pending) > 4 { delete newest(pending) }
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
		`if any(pending) { play_item oldest(pending) }`,
		`repeat 6 { if any(pending) { play_item newest(pending) } }`,
		`repeat 6 { if count(pending) > 2 { play_item oldest(pending) } }`,
	},
	"modulus": {`3`, `12`, `20`},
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
		`action act$# at main { require count(card) < 40; repeat 70 { create "Cat" into you.graveyard } }`,
		`state rule rule$# for cs: unit where fuel > 0 and $bool[it] { fuel -= 1; let you = active; $change[cs] }`,
		`state rule rule$# if fuel > 2 and $bool { fuel -= 1; let you = active; $change }`,
	},
}

func probe(of, query string) string {
	return "var seen$#: " + of + "\nstate rule probe$# if (" + query + ") != seen$# " +
		"{ seen$# = " + query + "; noticed += 1 }"
}
