package gamegen

import (
	"strconv"
	"strings"
)

// features has the declarations that only some games have, by the words that forms use.
var features = map[string]string{
	// Zones.
	"arena": `zone arena shared, public, in play`,
	"pile": `zone pile shared, public, ordered, of unit
phase stock_pile after setup { let you = active; pile: "Ant", "Bee", "Cat" }
action rotate at main { sink top(pile) }
var lowest: set of unit
state rule watch_bottom if bottom(pile, 2) != lowest { lowest = bottom(pile, 2); noticed += 1 }`,
	"library": `zone library per player, hidden, ordered
phase stock_library after setup { for p in players { p.library: "Ant", 2 "Bee", "Cat"; shuffle p.library } }`,
	"vault": `zone vault per player, private, holds 1`,
	"plans": `def neighbours(p: player): set of player = p or next(p)
zone plans per player, seen by neighbours`,
	"front": `enum lane { left, right }
zone front per player, public, by lane, holds 1, in play`,
	"souls": `zone souls per card, public, ordered, spills to graveyard`,
	"gear":  `zone gear per card, public, in play, holds 1, spills to hand`,
	"riders": `zone riders per card, public, in play, spills to field
action ride at main { move a (enemy unit except b) to b.riders }
action fall at main { delete b; b = random(unit) otherwise b }`,
	"limbo":  `zone limbo shared, public, beside play`,
	"pocket": `zone pocket per card, private, spills to hand`,
	"market reserve": `zone market shared, public, of unit
zone reserve shared, hidden, ordered, of unit
phase stock_market after setup { let you = active; reserve: 2 "Ant", "Bee", "Cat"; shuffle reserve }
action deal_out at main { move top(reserve, 2) to market }
action gather at main { move market to reserve; may "shuffle" { shuffle reserve } }`,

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

	"names": `var names: set of definition`,
	"variety": `var variety: int
var strongest: int
action reshape at main { transform random(unit) into $name }
state rule watch_names if count(one_of_each(crew)) != variety { variety = count(one_of_each(crew)); noticed += 1 }
state rule watch_level if a.level != strongest { strongest = a.level; noticed += 1 }
var crew: set of unit
phase stock_crew after setup { crew = unit }`,

	// Cards.
	"price": `param price: int = 1 from 0..9
card "Golem": unit { level price + 1, atk price, hp 2, colour green }
phase stock_golem after setup { active.field: "Golem" }`,
	// A set of these takes more than one word.
	"runes sigils": "enum rune { " + numbered("r", 70) + ` }
extend kind unit { runes: set of rune = [r1, r70] }
var sigils: set of rune`,
	"hero": `kind hero: unit { fame: int; $member[you] }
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
	"halo":   `keyword halo for unit { each your unit gets aura 1; each enemy red unit gets halo }`,
	"gift":   `keyword gift for unit { $listener[you self] }`,
	"tribes": "enum tribe { elf, orc, imp }\nextend kind unit { tribes: set of tribe = [elf] }",

	// Functions, which the compiler may write out where they are called.
	"weight": `def weight(c: unit): int = $int[c]`,
	"mighty": `def mighty(c: unit): bool = $bool[c]`,
	"halved": `def halved(n: int): int = if n > 1 then halved(n / 2) + 1 else $small[n]`,
	"longest": `def longest(cs: set of unit): int {
  var best = 0
  for c in cs { if $bool[c] { continue }; if c.atk > best { best = c.atk } else if best > 2 { return -best } }
  return best
}`,
	"bump": `effect bump n: int -> int {
  noticed += 1
  if n > 0 and n < 3 { return do bump (n - 1) }
  let you = active
  $fuelled[n]
  return noticed % 5
}`,
	"rally": `effect rally whom: selector of unit { each whom gets atk += 1 this turn; forbid reveal whom this battle }`,

	// Lasting effects.
	"charm": `var charm: effect
action enchant at main { b gets $bonus[you] $duration[you]; charm = newest(lasting) }
action spread at main { affix charm to a }
action unwind at main { strip a }
var charmed: bool
state rule watch_charm if (charm != none and affects(charm, b)) != charmed { charmed = not charmed; noticed += 1 }`,
	"ward": `var ward: effect
var warded: bool
action guard at main { let c = a; forbid reveal c this battle; ward = newest(lasting) }
state rule watch_ward if (ward != none and singles_out(ward, a)) != warded { warded = not warded; noticed += 1 }`,
	"mimic": `event unmask
action mimic at main { a gets copy of $name until unmask }
action call_out at main { unmask }`,
	"cling": `event cling c: unit
extend kind unit { on cling self at once { self gets hp += 1; move self to hand; affix newest(lasting) to now(self) } }
action hold_on at main { cling a }`,
	"attached_bonuses": `override const attached_bonuses = true`,

	// Verbs.
	"hit": `event hit n: int to each c: unit { noticed += n; $event_body[n c] }
action strike at main { hit $digit to $subject[you] }`,
	"tap": `extend kind unit { var tapped: bool }
event tap each c: unit { require not c.tapped; c.tapped = true }
action untap at main { for c in unit { c.tapped = false } }`,
	"bury": `event bury each c: unit { triggers before; move c to graveyard }`,
	"ping": `event ping p: player { require $bool[p]; p.score += 1 }
action call at main { ping $player[you] }`,
	"activated skill": `ability activated
card "Imp": unit { level 1, atk 2, hp 2, colour blue; activated { $activation[you self] } }
keyword skill for unit { activated { $activation[you self] } }
phase stock_imp after setup { active.field: "Imp", "Djinn"; a = random("Imp" or "Djinn") }
card "Djinn": unit { level 1, atk 1, hp 1, colour red; activated once per turn { $activation[you self] } }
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
action lend at main { require exists(job); set_source of job to b }
var lender: card
state rule watch_job if exists(job) and job.source != lender { lender = job.source; noticed += 1 }
action pop at main { require any(stack); let i = newest(stack); resolve i; check_state; delete i }
phase stock_stack after setup { job = do make_item a.cast into stack; delete job }`,

	"summon": `action summon c: unit in you.hand at main { move c to you.field }`,
	"harm": `event harm n: int to each c: unit { c.wounds += n } then { noticed += 1 }
replacements of harm ?n to ?c { order double, reduce; chooser c.controller; skip reduce if n == 0 }
extend kind unit { modify harm ?n to $units[you self] as double { n *= 2 - min(n / 9, 1) } }
action shield at main { modify next harm ?n to $unit as reduce this turn { n = max(n - 1, 0) } }
action wound at main { harm $digit to $subject[you] }`,
	"extra": `menu extra
action bonus c: unit at extra { require fuel > 0; fuel -= 1; $change[you c] }`,
	"X": `def X = choose in advance 0..2
effect spend n: int { require you.score + 1 >= n; you.score -= n }`,
	"leave in_play": `use leaving`,
	"enter": `use entering
override def entry_zone(c: card, p: player): zone = p.field
action bring at main { enter each (unit in $zone[you] where it.level < 3) }`,
	"fizzles": `override const fizzles = true`,

	// Rules that are not paid from the fuel, and so can go round for ever.
	"spin": `var spin: int
state rule spinning if spin > 0 and $bool { spin = (spin + 1) % $modulus }
action set_spinning at main { require during battle and $bool; spin = 1 }`,
	"echo": `event echo n: int
extend kind unit { on echo ?n if self == a and $bool[n] at once { echo ((n + 1) % 3) } }
action shout at main { require during battle and $bool; echo 0 }`,

	// Layers.
	"late": `override layers $layer_list, late`,
}

func numbered(prefix string, n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i+1)
	}
	return strings.Join(names, ", ")
}
