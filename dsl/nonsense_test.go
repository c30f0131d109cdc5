package dsl_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

var nonsenseRounds = flag.Int("nonsense-rounds", 3, "how many batches TestNonsense tries")

const nonsenseGame = `game "Nonsense"
use turns, priority, playing, resting, damage
override phase turn { priority }
enum hue { red, blue }
tag old
keyword spiky(k: int) for unit
kind unit: fighter { atk: int, tint: hue, tints: set of hue, costs: list of int, twin: definition, var pal: unit, var foes: set of unit, var notes: list of int }
zone field per player, public, in play
zone front per player, public, by hue, holds 1, in play
zone souls per card, public, ordered, spills to graveyard
card "Ox": unit { atk 1, tint red, costs [1], spiky 2, #old, play { }, activated { } }
var n: int
var flag: bool
var shade: hue
var shades: set of hue
var ns: list of int
var small: set of int
var nobody: unit
var herd: set of unit
var row: list of unit
var who: player
var place: zone
var name: definition
var skill: ability
var stage: phase
event ping k: int = 0 for p: player = none
event tally ks: list of int = [] with cards: set of card = [] into z: zone = none -> int { return count(ks) }
effect sift s: selector of unit { herd = s }
position board { given { p1.field: "Ox" as ox, "Ox"; p2.front[red]: "Ox"; p1.deck: 2 "Ox"; p1.hand: "Ox"; ox.souls: "Ox"; ns = [1, 2] } }
`

// In the shapes, E is an expression, S a statement and P a pattern.
var (
	nonsenseAtoms = strings.Fields(`0 1 70 -1 n true flag none [] red shade shades hue ns small nobody ox ox ox herd row unit unit card
		item effect object player who p1 you seats place field front souls stack you.hand you.deck you.front ox.souls name "Ox" skill
		ox.play turn stage 1..3 it it v v #old spiky resolving`)
	nonsenseValues = strings.Split(`E + E|E - E|E / E|-E|not E|E == E|E != E|E < E|E and E|E or E|E except E|E otherwise E|E in E|E not in E|`+
		`E is E|E where E|E..E|[E]|[E, E]|E[E]|if E then E else E|your E|red E|spiky E|#old E|E.atk|E.tint|E.tints|E.costs|E.twin|E.pal|`+
		`E.foes|E.notes|E.zone|E.hue|E.host|E.source|E.player|E.controller|E.definition|E.souls|E.hand|E.front|E.score|E.play|E.spiky|E.targets|`+
		`count(E)|any(E)|any(E, E)|all(E, E)|sum(E, E)|min(E, E)|highest(E, E)|sorted(E, E)|values(E, E)|distinct(E, E)|first(E)|last(E)|`+
		`the(E)|top(E)|top(E, E)|bottom(E)|newest(E)|in_order(E)|now(E)|random(E)|number(E)|abilities(E, play)|definitions(unit)|next(E)|`+
		`room(E)|exists(E)|usable(E)|choose a E|may choose a E|choose E of E|choose any of E|can rest E|can move E to E|may rest E|`+
		`do tally E|do create E into E|do make_item E into E`, "|")
	nonsenseStatements = strings.Split(`says "{Q}"|let w = E; says "{w}"|let w = E; says "{w}"|var w = E; w = E|var w = E; w += E|E = E|E += E|E -= E|`+
		`if E { S }|for v in E { S }|let v = E; S|repeat E { S }|move E to E|move each E to E|rest a E|delete E|delete each E|shuffle E|sink E|reveal E to E|`+
		`deal E to E by E|ping E for E|ping each E|tally E with E into E|sift E|run E|invoke E|perform E|prepare E|cancel E|lose E|E: "Ox"|ask E for priority or pass|`+
		`E gets atk += E|each E gets tints += E|E gets spiky E|E gets tint = E|E gets costs = E|queue { S }|choose by E { "x" if E { S } }|`+
		`on P at once { S }; C|modify P { S }; C|modify P { v = E }; C|replace P { S }; C|forbid P if E; C`, "|")
	nonsensePatterns = strings.Split(`ping E|ping ?v for E|ping for ?v: E|move E to E|move ?v|move each ?v: E|move to ?v: E|tally E|tally ?v with E|tally with ?v: E|tally into E`, "|")
)

func nonsense(random *rand.Rand, shape string, depth int) string {
	pick := func(from []string, depth int) string { return nonsense(random, from[random.IntN(len(from))], depth) }
	var text strings.Builder
	for _, r := range shape {
		switch {
		case r == 'E' && depth > 0 && random.IntN(3) == 0:
			text.WriteString("(" + pick(nonsenseValues, depth-1) + ")")
		case r == 'E':
			if atom := pick(nonsenseAtoms, 0); strings.ContainsAny(atom, "-[#") || strings.Contains(atom, "..") {
				text.WriteString("(" + atom + ")")
			} else {
				text.WriteString(atom)
			}
		case r == 'Q':
			text.WriteString(strings.ReplaceAll(pick(nonsenseValues, depth), `"`, `\"`))
		case r == 'S' && depth > 0:
			text.WriteString(pick(nonsenseStatements, depth-1))
		case r == 'S':
			text.WriteString("n += 1")
		case r == 'P':
			text.WriteString(pick(nonsensePatterns, depth))
		case r == 'C':
			text.WriteString("ping; tally; move each unit to graveyard")
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func nonsenseScenario(random *rand.Rand, number int) string {
	return fmt.Sprintf(`scenario "%d" { given board; do { let you = p1; let v = ox; %s }; expect true }`, number, nonsense(random, "S", 3))
}

// TestNonsense joins values of every type with every operator, keeps what the checker lets
// through, and runs that. Few mutants get so far.
func TestNonsense(t *testing.T) {
	t.Parallel()
	base := dsl.File{Name: "game.fuda", Text: nonsenseGame}
	file := func(lines []string) dsl.File { return dsl.File{Name: "nonsense.fuda", Text: strings.Join(lines, "\n")} }
	ran := 0
	for round := range uint64(*nonsenseRounds) {
		random := rand.New(rand.NewPCG(*mutantSeed+round, 1))
		lines := make([]string, 600)
		for i := range lines {
			lines[i] = nonsenseScenario(random, i)
		}
		blame := func(lines []string) {
			for _, line := range lines {
				if err := survive(base, file([]string{line})); err != nil {
					t.Errorf("%s\n%v", line, err)
				}
			}
		}
		if survive(base, file(lines)) != nil {
			blame(lines)
			continue
		}
		found, _ := dsl.Parse(base, file(lines)).Check()
		for _, d := range found {
			if d.File != "nonsense.fuda" {
				t.Fatalf("a mistake is blamed on another file: %v", d)
			}
			lines[d.Line-1] = ""
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		if ran += len(lines); survive(base, file(lines)) != nil {
			blame(lines)
		}
	}
	if ran == 0 {
		t.Error("the checker let nothing through")
	}
	t.Logf("%d statements ran", ran)
}
