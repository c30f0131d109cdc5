package codegen_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/codegen"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

// transcript plays at random, and lists each decision, the whole log, and how the game ends.
func transcript(program *dsl.Program, seed uint64) (lines []string) {
	game, err := interp.New(program, interp.Setup{Seed: seed})
	if err != nil {
		return []string{err.Error()}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for left := 400; err == nil && !game.Over() && left > 0; left-- {
		decision := game.Decision()
		lines = append(lines, fmt.Sprint(decision))
		err = game.Choose(random.IntN(len(decision.Options)))
	}
	log := game.Log(interp.Judge, 0)
	for _, line := range log {
		lines = append(lines, line.Text)
	}
	return append(lines, fmt.Sprint(game.Result(), err))
}

func playsAsWritten(t *testing.T, ruleset *dsl.Ruleset, games uint64) (written, improved int) {
	t.Helper()
	var plain *dsl.Program
	program, err := ruleset.Compile()
	if err != nil {
		t.Fatal(err)
	}
	codegen.Unimproved(func() { plain, _ = ruleset.Compile() })
	for seed := range games {
		if diff := cmp.Diff(transcript(plain, seed), transcript(program, seed)); diff != "" {
			t.Fatalf("seed %d (-as written +improved):\n%.800s", seed, diff)
		}
	}
	return len(bytecode.Unwrap(plain).Traced.Instrs), len(bytecode.Unwrap(program).Traced.Instrs)
}

func TestImprovedGamesPlayAsWritten(t *testing.T) {
	for _, games := range []fs.FS{rulesets.Files, examples.Files} {
		folders, _ := fs.ReadDir(games, ".")
		for _, folder := range folders {
			if files, _ := dsl.ReadDir(games, folder.Name()); len(files) > 0 {
				t.Run(folder.Name(), func(t *testing.T) {
					if written, improved := playsAsWritten(t, dsl.Parse(files...), 3); improved >= written {
						t.Errorf("%d instructions became %d", written, improved)
					}
				})
			}
		}
	}
}

// author writes random programs out of what the optimiser rewrites: copies, repeated tests,
// empty sets, loops, calls and errors.
type author struct {
	*rand.Rand
	depth int
}

func (a *author) one(forms ...string) string {
	if a.depth++; a.depth > 4 {
		forms = forms[:4] // those with nothing inside
	}
	defer func() { a.depth-- }()
	parts := map[byte]func() string{'n': a.number, 'b': a.test, 's': a.set, 'x': a.block}
	var text strings.Builder
	for i, piece := range strings.Split(forms[a.IntN(len(forms))], "$") {
		if i > 0 {
			text.WriteString(parts[piece[0]]())
			piece = piece[1:]
		}
		text.WriteString(piece)
	}
	return text.String()
}

func (a *author) number() string {
	return a.one("i", "j", "total", "0", "1", "you.score", "count($s)", "($n + $n)", "($n - $n)", "($n * $n % 7)", "(if $b then $n else $n)",
		"sum($s, it.size)", "sum($s, it.wear)", "halved($n)", "max($n, $n)", "(12 / ($n + 3))",
		"max($s, it.size - $n)", "highest($s otherwise (piece in table), it.wear).size", "count(values($s, it.size))")
}

func (a *author) test() string {
	return a.one("yes", "i == j", "i == 0", "any(some)", "$n < $n", "$n == $n", "$n >= $n", "not ($b)", "($b and $b)", "($b or $b)",
		"any($s)", "empty($s)", "first($s) in $s", "$s == $s", "first($s) in odd piece", "first(some) is odd")
}

func (a *author) set() string {
	return a.one("some", "more", "(piece in you.hand)", "kept", "(piece in table)", "($s or $s)", "($s and $s)", "($s except $s)", "($s otherwise $s)",
		"($s where it.size > 1)", "($s where it.size > 1 and it.wear < $n)", "($s where it.bent or $b)", "(if $b then $s else $s)",
		"(odd piece in $s)", "($s where it.wear >= $n)", "($s where not it.bent)", "(your piece in $s)", "($s or you.hand)", "($s and you.hand)")
}

func (a *author) block() string {
	var text strings.Builder
	for range 1 + a.IntN(3) {
		text.WriteString(a.one("i = j", "j = $n", "some = more", "total += 1", "i = $n", "total = $n", "you.score = $n", "yes = $b", "more = $s", "some = $s", "kept = $s",
			"if $b { $x }", "if $b { $x } else { $x }", "for c in $s { c.wear += $n; $x }", "repeat min($n, 2) { $x }", "for c in $s { if $b { break }; c.bent = $b }",
			"for k in 1..3 { if $b { continue }; j += k }", "move each ($s) to table", "move a ($s) to you.hand", "i = do bump $n", "ask you for main or pass",
			"may \"go on\" { $x }", "says \"{i} {j} {some} {yes}\"") + "\n")
	}
	return text.String()
}

const randomGame = `game "Random"
players 1
%s
kind piece { size: int; var wear: int; var bent: bool }
card "P{n}" for n in 1..3: piece { size n }
zone hand per player, private, of piece
zone table shared, public, in play, of piece
deck only { hand: "P1", 2 "P2", "P3"; table: "P1", "P3" }
var total: int
var kept: set of piece
menu main
action take c: piece in table where c.wear <= total at main { move c to you.hand; total -= 1 }
action bid n: 0..2 at main { require total > 1; total -= n }
action bend c: piece in you.hand at main { require any(kept); c.bent = true }
def odd(c: piece) = c.size == 1 or c is "P3"
def halved(n: int): int = if n > 1 then halved(n / 2) else n
effect bump n: int -> int { total += 1; if n > 0 and n < 3 { return do bump (n - 1) }; return total }
phase game {
  let you = first(seats)
  var i = 1; var j = 0; var yes = false
  var some: set of piece = []; var more = piece in you.hand
  repeat 2 { %s }
  says "{i} {j} {yes} {some} {more} {kept} {total} {sum(piece in (you.hand or table), it.wear)}"
}`

func TestImprovedRandomProgramsPlayAsWritten(t *testing.T) {
	for seed := range uint64(*programs) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
		width := []string{"", "limit objects 256", "limit objects 512"}[seed%3]
		text := fmt.Sprintf(randomGame, width, a.block()+a.block()+a.block()+a.block())
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { playsAsWritten(t, dsl.Parse(dsl.File{Name: "random.fuda", Text: text}), 2) }) {
			t.Fatal(text)
		}
	}
}

var programs = flag.Int("programs", 100, "how many random programs to compare")
