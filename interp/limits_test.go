package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

func times(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Each game is as large as the reference allows, and uses its last member, where a bit would be lost.
func TestGamesAtTheLimits(t *testing.T) {
	const head = "game \"G\"\nmenu main\nzone pile shared, public\ncard \"A\": card\nvar n: int\nphase game { check_state; ask first(seats) for main or pass }\n"
	for name, text := range map[string]string{
		"players": `players 15
			scenario "s" { do { p15.score = 1; n = count(seats where it.score == 0) }; expect n == 14 and next(p15) == p1 and previous(p1) == p15 }`,
		"enum values": "enum e { " + times(63, "v%d, ") + `}
			var some: set of e
			kind k { mark: e }
			card "B": k { mark v63 }
			scenario "s" { given { pile: "B"; some = e except v1 }; expect count(some) == 62 and last(some) == v63 and count(k where it.mark in some) == 1 }`,
		// The prelude has four kinds, four zones and a flag, and this game a zone and a phase.
		"kinds": times(59, "kind k%d\n") + `card "B": k59
			scenario "s" { given { pile: "A", "B" }; expect count(k59) == 1 and empty(k58) and count(card) == 2 }`,
		"zones": times(58, "zone z%d shared, public\n") + `card "B": card { while in z58 { on shuffle at once { n = 1 }, on move at once { n = 2 } } }
			scenario "s" { given { pile: "B" as b }; do { move b to z58 }; expect b in z58 and n == 2 }`,
		"phases": times(61, "phase p_%d { }\n") + `phase p_62 { if during p_62 { n = 1 } }
			scenario "s" { do { run p_62 }; expect n == 1 and not during p_62 }`,
		"flags": "extend kind card {\n" + times(61, "var f%d: bool\n") + `}
			var kept: card
			scenario "s" { given { pile: "A" as c; c.f61 = true; kept = c }; do { delete c }; expect kept.f61 and not kept.f60 }`,
		"state rules": times(70, "var s%d: bool\nstate rule r%[1]d if s%[1]d { s%[1]d = false; n += %[1]d }\n") + `
			scenario "s" { do { s70 = true; s63 = true; s1 = true; check_state }; expect n == 134 }`,
		"objects": `
			scenario "s" { given { pile: 4095 "A"; pile: "A" as c }; expect count(pile) == 4096 and last(pile) == c and count(card where it != c) == 4095 }`,
		"lists": `
			scenario "s" { expect sorted(values(1..4096, it), -it)[1] == 4096 }`,
		"calls": `def depth(k: int): int = if k == 0 then 0 else 1 + depth(k - 1)
			scenario "s" { expect depth(490) == 490 }`,
		"definitions": `kind k { level: int }
			card "C{i} {j}" for i in 1..100, j in 1..10: k { level i * 100 + j }
			scenario "s" { given { pile: "C100 10", "C1 1" }; expect sum(k, it.level) == 10111 and count(k where it.level > 10000) == 1 }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passScenarios(t, dsl.File{Name: "limits.fuda", Text: head + text})
		})
	}
}
