package gamegen

// abilities are what cards and lasting effects do: continuous effects, triggers, replacements
// and prohibitions.
var abilities = map[string][]string{
	"member": {
		``, ``, `$standing`, `$listener`, `$listener`, `$listener; $listener`,
		`while $bool { $standing }`, `while in graveyard { $standing }`, `while in hand, field { $listener }`,
		`while $bool { $listener }`,
	},
	"standing": {
		`$unit gets $bonus`, `$unit gets $bonus`, `each unit gets $bonus`, `each $units gets $bonus`,
		`each $units gets $bonus as $layer`, `each unit gets atk += ($int[it] % 5)`, `a gets hp = ($int % 7)`,
		`while $bool { $unit gets $bonus }`, `$unit gets $bonus while $bool`, `each $units gets { $granted[you self] }`,
	},
	"bonus": {
		`atk += 1`, `atk += $small[it]`, `hp -= $small`, `atk = $small[it]`, `atk = it.hp, hp = it.atk`,
		`hp = number(it.controller)`, `colour = blue`, `colour = red, atk += 1`, `blank`, `controller = $player`,
		`controller = it.owner`, `flying`, `thorns $digit`, `aura $digit`, `gift`, `tribes += orc`,
		`statue`, `statue, atk += 1`, `statue = false`, `solo $digit`, `blank, atk = 1`,
		`flying = false`, `thorns 1, thorns 2`, `gift = false`, `skill`, `halo`, `runes += $rune`, `runes -= r70`,
	},
	// Without the feature, a game has the prelude's layers; every list keeps those.
	"layer": {`setting`, `adjusting`, `late`},
	"layer_list": {
		`setting, adjusting`, `setting with dependency, adjusting with dependency`,
		`control, kinds, abilities with dependency, setting, adjusting`,
	},
	"granted": {`$card_listener`, `$card_listener`, `self gets $bonus`, `each your unit gets hp += 1`},
	"duration": {
		``, `this turn`, `this turn`, `this battle`,
		`until $deed`, `until $deed if $bool this turn`, `while $bool`, `while $bool this turn`,
	},
	"lasting": {
		`$unit gets $bonus $duration`, `a gets $bonus $duration`, `each $units gets $bonus this turn`,
		`$unit gets $bonus as $layer $duration`, `a gets atk = ($int[it] % 7) $duration`,
		`on $pattern this turn { $fuelled }`, `on next $pattern at once $duration { $fuelled }`,
		`forbid $deed this turn`, `forbid move a this battle`, `prevent next $deed $duration`,
		`replace next $deed this turn { $fuelled }`, `modify next hit ?n to $units this turn { n += 1 }`,
		`$unit gets atk += 1, { $granted[you self] } $duration`, `$unit gets copy of $unit $duration`,
		`each $units gets copy of $name this battle`, `if true { let c = $unit; a gets $bonus until move c }`,
		`if true { let cs = $units; let n = $small; a gets { self gets atk += count(cs) + n } $duration }`,
		`affix newest(lasting) to $unit`, `strip $unit`, `transform a into $name; imprint a`,
	},
	"listener": {`$law`, `$card_listener`},
	// A law can also be a rule of the game, which has no card and no player.
	"law": {
		`on $pattern at once { $acting }`, `on $pattern if $bool at once { $acting }`,
		`on move each ?cs: unit at once { let you = active; $fuelled[cs] }`,
		`on bury ?c at once { noticed += $int[c] }`,
		`forbid $deed`, `forbid $deed if $bool`, `forbid move ?c: unit if $bool[c]`, `forbid tap $units`,
		`forbid target $units`,
		`replace $deed { $acting }`, `replace move ?c: unit to graveyard { move c to hand }`,
		`modify move $units to ?place { place = $zone }`, `modify hit ?n to $units { n = $small[n] }`,
		`replace hit ?n to ?c if n > 1 { hit 1 to c; hit 1 to b }`,
		`modify hit ?n to each ?cs { for c in cs { n[c] += 1 } }`,
	},
	"card_listener": {
		`on $pattern { $fuelled }`, `on $pattern if $bool { $fuelled }`,
		`on $pattern { let c = target unit; if c != none { $fuelled[c] } }`,
		`on $pattern once per turn { $fuelled }`, `on $pattern once per battle at once { $fuelled }`,
		`on move ?c: unit { $fuelled[c] }`, `on move each ?cs: other unit { $fuelled[cs] }`,
		`on hit ?n to ?c if $bool[n c] { $fuelled[n c] }`, `on hit to each ?cs { noticed += count(cs) }`,
		`prevent $deed once per turn`, `replace $deed if $bool once per turn { $fuelled }`,
		`on summon self at once { $fuelled }`, `on summon ?c: other unit { noticed += $int[c] }`,
		`on bury self { noticed += self.atk }`, `on move self to field { noticed += $int }`,
		`when $bool { $fuelled }`, `on $pattern if and while $bool { $fuelled }`,
		`as enter ?c: unit { $fuelled[c] }`, `on leave self { noticed += $int }`,
		`may replace $deed { $fuelled }`, `may modify hit ?n { n += 1 }`,
	},
	"acting": {`let you = active; $fuelled`},
	// An event that rules can do without.
	"deed": {
		`move $units`, `move a`, `move to graveyard`, `move $units to hand`, `reveal`, `turn_face_down $units`,
		`turn_face_up`, `transform $unit`, `hit`, `hit to $units`, `tap $units`, `bury`, `ping $player`, `summon $units`,
		`leave $units`, `enter $units`,
	},
	"pattern": {`$deed`, `$deed`, `$deed`, `move`, `begin battle`, `end turn`, `search`, `target $units`},
}
