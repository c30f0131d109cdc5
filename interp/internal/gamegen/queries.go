package gamegen

// queries are pure expressions. None may fail, and each binds tightly enough to stand anywhere.
var queries = map[string][]string{
	// A card that is never none, though the reference can be stale.
	"unit": {`a`, `a`, `a`, `a`, `a`, `a`, `b`, `($maybe otherwise a)`},
	// A card, or none.
	"maybe": {
		`now($unit)`, `now(a)`, `first($units)`, `last($units)`, `newest(unit)`, `oldest(unit)`,
		`highest($units, $int[it])`, `lowest($units, $int[it])`,
		`$unit.friend`, `$player.champion`, `first(line)`, `last(line)`, `top(pile)`, `bottom(pile)`,
		`(if count(line) > 1 then line[2] else b)`, `(if count(pile) == 1 then the(pile) else b)`,
		`first(sorted($units, $int[it]))`,
	},
	"object": {
		`$maybe`, `$maybe`, `$maybe`, `now(a)`, `$unit.host`, `a.host`,
		`top($player.graveyard)`, `bottom($player.graveyard)`, `newest(active.graveyard)`, `oldest(active.field)`,
		`first(in_order(active.graveyard))`, `first(lasting)`, `newest(pending)`,
		`newest(pile)`, `oldest(pile)`, `top(a.souls)`, `first(a.gear)`, `first(spot)`, `first($zone)`,
		`job.source`, `first(job.targets)`, `job.cause`, `resolving`, `announcing`, `a.cast.source`,
		`(if a.activated == none then b else a.activated.source)`,
	},
	"units": {
		`unit`, `unit`, `(unit in active.hand)`, `(unit in graveyard)`, `(unit in $zone)`, `(red unit)`, `(a or b)`,
		`($units where $bool[it])`, `(unit where $bool[it])`, `(unit where it.controller == $player)`,
		`($units or $units)`, `($units and $units)`, `($units except $units)`, `($units otherwise $units)`,
		`($units except $unit)`, `(if $bool then $units else $units)`, `("Bee" in $units)`, `(face_down unit)`,
		`(unit in (active.hand or active.field) where it.level > 1)`, `(unit where it.atk > 1)`,
		`crowd`, `$player.band`, `$unit.foes`, `hero`, `(flying unit)`, `(marked unit)`, `pile`, `top(pile, 2)`,
		`(unit in souls)`, `(unit in active.front)`, `(unit in a.gear)`, `(unit in library)`,
	},
	"list": {
		`in_order(active.graveyard)`, `in_order(active.field)`, `in_order(pile)`, `line`, `[a, $unit]`,
		`sorted($units, $int[it])`, `values($units, now(it))`,
	},
	"player": {
		`active`, `active`, `first(seats)`, `last(seats)`, `a.controller`, `$unit.controller`, `$unit.owner`,
		`next($player)`, `previous($player)`, `first(players)`, `($place.player otherwise active)`,
		`(job.controller otherwise active)`, `highest(seats, it.score)`,
	},
	"players": {`players`, `(players except $player)`, `(seats where knows(it, a))`, `distinct($units, it.controller)`},
	// A zone that cards can be put in.
	"zone": {
		`$player.field`, `$player.field`, `$player.field`, `$player.hand`, `active.hand`, `$player.graveyard`,
		`active.graveyard`, `arena`, `pile`, `$player.library`, `$player.vault`, `active.plans`,
		`$player.front[left]`, `active.front[right]`, `a.souls`, `b.souls`, `a.gear`, `b.gear`, `spot`,
	},
	// A zone that is only looked at, and can be none.
	"place":      {`a.zone`, `$unit.zone`, `$zone`},
	"name":       {`"Ant"`, `"Bee"`, `"Cat"`},
	"definition": {`a.definition`, `$unit.definition`},
	"digit":      {`0`, `1`, `2`, `3`},
	"small":      {`$digit`, `($int % 3)`, `($int % 4)`},
	"int": {
		`a.atk`, `a.level`, `$unit.atk`, `$unit.hp`, `$unit.level`, `number($unit.colour)`, `$player.score`,
		`count($units)`, `count($units)`, `count($zone)`, `count(players)`, `count(lasting)`, `count(pending)`,
		`count(effect)`, `count(card)`, `number($player)`, `sum($units, $int[it])`, `(if any(unit) then max(unit, $int[it]) else 0)`,
		`($int + $int)`, `($int - $digit)`, `($small * $small)`, `($int / 2)`, `min($int, $int)`, `max($int, 1)`,
		`(if $bool then $int else $digit)`, `(if $bool then 1 else 0)`, `count(distinct($units, it.level))`,
		`count(on $pattern this turn)`, `count(on $pattern this battle)`, `count(on move ?c if c == a this turn)`,
		`sum(on hit ?n this turn, n)`, `count(on hit to $unit this battle)`,
		`tally`, `heat`, `count(crowd)`, `count(line)`, `count(digits)`, `count(spot)`, `$player.gold`, `count(active.band)`,
		`$unit.wounds`, `$unit.strain`, `count($unit.foes)`, `sum($unit.notes, it)`, `count($unit.tribes)`,
		`sum(hero, it.fame)`, `count(abilities($units, activated))`, `count(abilities(a, activated))`,
		`count(a.souls)`, `count(a.gear)`, `count(job.targets)`, `count(stack)`, `count(active.library)`,
	},
	"bool": {
		`exists(a)`, `exists($unit)`, `$unit.face_down`, `$unit.blank`, `knows($player, $unit)`, `knows(last(seats), a)`,
		`(during battle)`, `(during turn)`, `($unit in $zone)`, `(a in field)`, `(a in hand)`, `($unit in $units)`,
		`($unit is red)`, `($unit is "Bee")`, `(a is "Ant")`, `($object is unit)`, `($player in players)`,
		`(a.controller == a.owner)`, `($place == $zone)`, `($definition == $name)`, `($maybe == $unit)`,
		`any($units)`, `empty($zone)`, `any($units, $bool[it])`, `all($units, $bool[it])`, `($units == $units)`,
		`($int < $int)`, `($int >= $digit)`, `($int == $small)`, `($int in 1..2)`,
		`(not $bool)`, `($bool and $bool)`, `($bool or $bool)`,
		`(can move $unit to active.hand)`, `(can turn_face_up a)`, `any(on $pattern this turn)`, `room($zone)`,
		`room(active.vault)`, `room(a.gear)`, `room(active.front[left])`, `(a.zone.lane == left and a in front)`,
		`($unit in crowd)`, `(a in line)`, `(a in active.band)`, `(a in b.foes)`, `($small in digits)`, `$unit.marked`,
		`(a is hero)`, `($unit is hero)`, `(a is #old and a is hero)`, `($unit is flying)`, `(a is thorns)`, `(a is aura)`,
		`(orc in $unit.tribes)`, `(a in b.souls)`, `(a in spot)`,
		`(can tap $unit)`, `(can hit 1 to $unit)`, `(can bury a)`,
		`usable(a.activated)`, `(a.activated == none)`, `usable(a.cast)`, `exists(job)`, `(job in stack)`,
	},
}
