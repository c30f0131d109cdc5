package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// each writes a line for each number from 1, which stands for every %d in it.
func each(n int, line string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		text.WriteString(strings.ReplaceAll(line, "%d", fmt.Sprint(i)) + "\n")
	}
	return text.String()
}

func TestGamesAsLargeAsTheLimits(t *testing.T) {
	const start = "game \"Large\"\nzone field per player, public, in play\nmenu main\naction wait at main {}\n"
	const waits = "phase game { while true { check_state; ask first(seats) for main or pass } }\n"
	for name, source := range map[string]string{
		"1,000 values of an enum": waits + "enum tribe {\n" + each(1000, "t%d") + `}
kind unit { tribes: set of tribe, chief: tribe, var friends: set of tribe }
var seen: set of tribe = [t2, t999]
var noticed: bool
state rule r if not noticed and any(unit, t700 in it.tribes) { noticed = true }
card "Ox": unit { tribes [t1, t300], chief t1000 }
card "Elk": unit { tribes [t64], chief t65 }
scenario "s" {
  given { p1.field: "Ox" as ox, "Elk" as elk }
  expect count(tribe) == 1000 and count(ox.tribes) == 2 and t300 in ox.tribes and t299 not in ox.tribes
  expect the(unit where t300 in it.tribes) == ox and the(unit where it.chief == t65) == elk and last(seen) == t999
  expect distinct(unit, it.chief) == [t65, t1000] and sum(ox.tribes or elk.tribes, number(it)) == 365
  do { ox.friends += t800; ox.friends += [t3, t801]; ox.friends -= t3; seen = tribe except seen; elk gets tribes += t700; check_state }
  expect ox.friends == [t800, t801] and count(seen) == 998 and empty(seen and [t999]) and empty(elk.friends)
  expect elk.tribes == [t64, t700] and noticed
  do { ox.friends = choose a (ox.friends or t5) by p1 }
  p1: choose t801
  expect ox.friends == t801
}`,
		"1,000 keywords, flags and limits": waits + "kind unit {\n" + each(1000, "var f%d: bool") + "}\nevent poke\n" +
			each(1000, "keyword k%d for unit { on poke once per game at once { you.score += %d } }") +
			"card \"Ox\": unit { k999 }\ncard \"Giver\": card {\n" + each(1000, "each unit gets k%d") + `}
var was: unit
scenario "s" {
  given { p1.field: "Ox" as ox, "Giver" }
  do { poke; poke; ox.f1000 = true; was = ox; delete ox }
  expect p1.score == 500500 + 999 and was.f1000 and not was.f999 and was is k1000
}`,
		"990 kinds": waits + each(990, "kind k%d") + `kind young: k990
card "A": k70
card "B": young
scenario "s" {
  given { p1.field: "A" as one, "B" as two }
  expect the(k70) == one and the(k990) == two and two is young and one is not k6 and empty(k134)
}`,
		"990 zones": waits + each(990, "zone z%d per player, public") + `event poke
card "A": card { while in z900 { on poke at once { you.score += 1 } } }
scenario "s" {
  given { p1.z4: "A" as one }
  do { poke; move one to z900; poke; move one to z644; poke }
  expect p1.score == 1 and one in p1.z644 and one.zone == z644
}`,
		"990 phases": each(989, "phase q%d { first(seats).score += 1 }") + `var n: int this last_one
phase last_one { n = 1; ask first(seats) for main or pass }
phase game {
` + each(989, "run q%d") + `run last_one; ask first(seats) for main or pass }
scenario "whole" {
  expect p1.score == 989 and during last_one and not during q30 and n == 1
  p1: pass
  expect not during last_one and n == 0
}
scenario "part" {
  start at q980
  expect p1.score == 10
}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passScenarios(t, dsl.File{Name: "large.fuda", Text: start + source})
		})
	}
}
