// Package cardpool makes up cards for tests and benchmarks. They fit Gate Ruler as it is, and as the last release has it.
package cardpool

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// piece is some of a card's source and the printed text that goes with it. In both, $N and $M
// stand for numbers, $C for an earlier unit, and $E for one or more effects.
type piece struct{ code, text string }

var (
	effects = []piece{
		{`draw $N`, "draw $N"},
		{`mill $N for opponent`, "your opponent mills $N"},
		{`recover $N`, "ready $N energy"},
		{`deal $N to target enemy unit`, "deal $N damage to an enemy unit"},
		{`deal $N to opponent.ruler`, "deal $N damage to the enemy ruler"},
		{`deal $N to each unit where it.level <= $M`, "deal $N damage to each unit of level $M or less"},
		{`deal count(your unit) + $N to target fighter with unreducible`, "deal $N damage, and as much again as you have units"},
		{`destroy target unit where it.atk < $N`, "destroy a unit with less than $N ATK"},
		{`destroy each enemy field`, "destroy the enemy field"},
		{`heal target your unit`, "heal your unit"},
		{`rest target enemy ready unit`, "rest an enemy unit"},
		{`ready each your rested unit where it.hp > $N`, "ready your units with more than $N HP"},
		{`target your unit gets atk += $N, hp += $M this turn`, "your unit gets +$N/+$M this turn"},
		{`each enemy unit gets stk -= $N this turn`, "enemy units get STK -$N this turn"},
		{`target unit gets counterattack, souled $N this turn`, "a unit gets counterattack and $N souls"},
		{`target enemy unit gets blank this turn`, "an enemy unit loses its abilities"},
		{`shield your fighter by $N`, "the next damage to you is $N less"},
		{`discard choose a opponent.hand by opponent`, "your opponent discards a card"},
		{`move target unit in you.graveyard to you.hand`, "take back a unit"},
		{`move target enemy unit where it.hp <= $N to hand`, "return an enemy unit with $N HP or less"},
		{`create "$C" into you.hand`, "add a named unit to your hand"},
		{`for c in top(you.deck, $N) { reveal c; if c is unit { move c to you.hand } }`, "reveal $N cards and keep the units"},
		{`may { mill $N; draw $M }`, "you may mill $N to draw $M"},
		{`if count(you.damage_zone) >= $N { draw $M } else { recover $M }`, "with $N damage draw $M, or else ready as much energy"},
		{`choose { "cards" { draw $N }; "energy" { recover $M } }`, "draw $N or ready $M energy"},
		{`on next begin end_phase { mill $N }`, "at the next end phase, mill $N"},
		{`forbid attack by opponent this turn`, "your opponent cannot attack this turn"},
	}
	statics = []piece{
		{`on arrive your other unit$E`, "When another unit of yours enters play:$E"},
		{`on attack with your unit if count(you.hand) < $N$E`, "When your unit attacks and you hold under $N cards:$E"},
		{`on destroy ?u: enemy unit if u.level >= $N$E`, "When an enemy unit of level $N or more is destroyed:$E"},
		{`on deal to you.ruler once per turn$E`, "Once a turn, when you take damage:$E"},
		{`on begin start_phase if you == active$E`, "At the start of your turn:$E"},
		{`on end main_phase if you != active$E`, "After your opponent's main phase:$E"},
		{`on draw_card for opponent once per turn$E`, "Once a turn, when your opponent draws:$E"},
		{`on discard your card$E`, "When you discard:$E"},
		{`on rest enemy unit once per turn$E`, "Once a turn, when an enemy unit rests:$E"},
		{`on move your card to graveyard once per turn$E`, "Once a turn, when your card goes to the graveyard:$E"},
		{`on turn_up your card$E`, "When you turn up damage:$E"},
		{`while in graveyard { on drive your unit$E }`, "From the graveyard, when you drive a unit:$E"},
		{`modify deal ?n to your unit as reduce { n = max(n - $N, 0) }`, "Damage to your units is $N less."},
		{`modify deal ?n by your card as double { n += $N }`, "Your cards deal $N more damage."},
		{`may replace bury ?c: your unit if c.level <= $N { move c to hand }`, "Your units of level $N or less may go to your hand when destroyed."},
		{`replace draw_card for you if count(you.hand) > $N { recover $M }`, "With over $N cards in hand, ready $M energy instead of drawing."},
		{`prevent discard your card once per turn`, "You skip one discard each turn."},
		{`forbid ready enemy unit where it.atk > $N`, "Enemy units with over $N ATK stay rested."},
		{`forbid destroy your field`, "Your field cannot be destroyed."},
		{`each your other unit gets atk += $N`, "Your other units get ATK +$N."},
		{`each enemy unit where it.level < $N gets hp -= $M`, "Enemy units under level $N get HP -$M."},
		{`while count(you.graveyard) > $N { each your unit gets double_attack }`, "With over $N cards in your graveyard, your units have double attack."},
		{`each your unit gets stk += count(you.set_zone) * $N`, "Your units get STK +$N for each set card."},
		{`activated$E`, "Activate:$E"},
	}
	costs = []piece{
		{`cost pay $N`, "pay $N"},
		{`cost rest self`, "rest this"},
		{`cost discard a you.hand`, "discard a card"},
		{`require count(you.deck) > $N`, "have over $N cards in your deck"},
	}
	unitAbilities = []piece{
		{`td$E`, "TD:$E"}, {`od$E`, "OD:$E"}, {`cnt$E`, "CNT:$E"},
		{`on arrive self$E`, "When this enters play:$E"},
		{`on destroy self$E`, "When this is destroyed:$E"},
		{`on attack with self$E`, "When this attacks:$E"},
		{`self gets atk += count(enemy unit) * $N`, "This gets ATK +$N for each enemy unit."},
	}
	keywords = []piece{
		{`pierce`, "Pierce."}, {`counterattack`, "Counterattack."}, {`double_attack`, "Double attack."},
		{`unaffected`, "Unaffected."}, {`soul_guard`, "Soul Guard."}, {`souled $N, soul_guard`, "Soul Guard $N."},
	}
	syllables = strings.Fields("ka ri mo su ten ga lo vin dra pe zu no shi bar el tor mi qua fen ul")
	kana      = strings.Fields("カ リ モ ス テン ガ ロ ヴィン ドラ ペ ズ ノ シ バー エル トル ミ クァ フェン ウル")
)

type writer struct {
	*rand.Rand
	units []string
}

// Source declares so many cards. A smaller pool is the start of a larger one.
func Source(size int) string {
	w := writer{rand.New(rand.NewPCG(1, 2)), []string{"Gate Sentry"}}
	var text strings.Builder
	for i := range size {
		text.WriteString(w.card(i))
	}
	return text.String()
}

func pick[T any](w *writer, from ...T) T { return from[w.IntN(len(from))] }

func (w *writer) card(number int) string {
	var name, alias string
	for n := number + 8_000; n > 0; n /= len(syllables) {
		name, alias = name+syllables[n%len(syllables)], alias+kana[n%len(kana)]
	}
	name = strings.ToUpper(name[:1]) + name[1:] + pick(w, "", " the Elder", " of the Marsh", "'s Oath", " Engine")
	stats := fmt.Sprintf("faction %s, level %d", pick(w, "neutral", "onmyo", "wyrm", "cosmos", "arcana"), w.IntN(6))
	var parts []piece
	kind := pick(w, "unit", "unit", "unit", "unit", "event", "event", "field")
	switch kind {
	case "unit":
		stats += fmt.Sprintf(", atk %d, hp %d, stk %d", w.IntN(12), 1+w.IntN(12), w.IntN(5))
		for _, sort := range [][]piece{keywords, unitAbilities, statics} {
			if w.IntN(5) < 2 {
				parts = append(parts, pick(w, sort...))
			}
		}
	case "event":
		stats += pick(w, ", timing normal", ", timing instant", ", damage_timing", ", timing instant, set_only")
		parts = append(parts, piece{`play$E`, "Play:$E"})
	case "field":
		for range 1 + w.IntN(2) {
			parts = append(parts, pick(w, statics...))
		}
	}
	var text, code []string
	for _, part := range parts {
		part = w.fill(part)
		text, code = append(text, part.text), append(code, part.code)
	}
	if len(text) > 0 {
		code = slices.Insert(code, 0, "text "+strconv.Quote(strings.Join(text, " ")))
	}
	if kind == "unit" {
		w.units = append(w.units, name)
	}
	return fmt.Sprintf("card %q aka ja %q: %s {\n  %s\n}\n\n", name, alias, kind, strings.Join(slices.Insert(code, 0, stats), "\n  "))
}

func (w *writer) fill(p piece) piece {
	// Most numbers on cards are small, but a large pool has hundreds of different ones.
	number := func() string { return strconv.Itoa(2 + w.IntN(pick(w, 3, 3, 3, 10, 1_000))) }
	var block piece
	if strings.Contains(p.code, "$E") {
		block = w.block(strings.HasPrefix(p.code, "activated"))
	}
	n, m := number(), number()
	return piece{
		strings.NewReplacer("$N", n, "$M", m, "$C", pick(w, w.units...), "$E", block.code).Replace(p.code),
		strings.NewReplacer("$N", n, "$M", m, "$E", block.text).Replace(p.text),
	}
}

func (w *writer) block(withCosts bool) piece {
	var steps []piece
	if withCosts {
		for _, i := range w.Perm(len(costs))[:1+w.IntN(2)] {
			steps = append(steps, costs[i])
		}
	}
	for range pick(w, 1, 1, 1, 2, 2, 3) {
		steps = append(steps, pick(w, effects...))
	}
	var code, text []string
	var tag string
	for _, step := range steps {
		step = w.fill(step)
		if strings.HasPrefix(step.code, "deal") {
			tag = " #damage"
		}
		code, text = append(code, step.code), append(text, step.text)
	}
	return piece{tag + " { " + strings.Join(code, "; ") + " }", " " + strings.Join(text, ", then ") + "."}
}
