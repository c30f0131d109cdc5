package main

import (
	"strings"
	"testing"
)

// spiked has a mark that turns a line round in every text, which the compiler allows for the sake of
// Arabic and Hebrew, and escapes in its comments.
var spiked = strings.NewReplacer("~", "\u202e", "^", "\x1b[2J\u009b\x7f\a", "'", "`").Replace(`// ^
game "Game~" aka ja "G~"
enum hue { 'red~' }
kind unit { text: text, tint: hue, var 'mark~': bool = true }
zone 'field~' per player, public, in play
zone pocket per player, private
// ^
card "Ant~" aka ja "蟻~": unit { // ^
  text "Small~\nand brave", tint 'red~'
}
deck 'ants~' "insects~" { pocket: 2 "Ant~"; 'field~': "Ant~" }
decks 'ants~'
menu m "Now~?"
rule "R~" "A rule~"
action send c: unit in you.pocket at m { says "sent~ {c}"; move c to you.'field~' } // ^
phase game { for p in players { ask p for m or pass } }
measure 'size~' = 1
def worth = 1
def 'unused~' = 1 // ^
variant 'other~' "about~" { override def worth = 2 }
scenario "passes~" cites "R~" { expect worth == 1 }
scenario "fails~" { given { p1.pocket: "Ant~" }; expect empty(p1.pocket) } // ^
`)

const spikedSession = "card Ant\nzone field\nrule R\u202e\nnames ja\n1\nlog\nwhy\nwhy not send Ant\nhint\neval p1.pocket\n\x1b[2J\x9b\nsave a.save\n"

func TestNoCommandPrintsAControlCharacter(t *testing.T) {
	inScratch(t)
	const odd = "\x1b]0;x\a\u009b\u202e"
	writeFiles(t, map[string]string{
		"a.fuda": spiked, "list.txt": "1 " + odd, "plain.txt": "2 Ant", "a.csv": "name,kind," + odd + "\n" + odd + ",unit",
		"odd.save": saveOf(bundleOf("a.fuda", tinyGame), `{},{"option":`+jsonText(odd)+`,"seat":1}`),
	})
	shard, _ := printed(t, nil, "sim", "a.fuda", "--games", "2", "--json")
	writeFiles(t, map[string]string{"a.json": strings.ReplaceAll(shard[:strings.LastIndex(shard, "}")+1], `\u202e`, "\u202e")})
	calls := callOf("new", `"seed":1,"ruleset":"a.fuda"`) + callOf("view", `"game":1,"seat":0`)
	for _, c := range []struct{ command, input, want string }{
		{"repl a.fuda --judge", spikedSession, "sent"},
		{"replay a.save", "", "sent"},
		{"replay odd.save", "", "diverges"},
		{"test a.fuda", "", "fails"},
		{"test a.fuda --json", "", `"fails\u202e"`},
		{"lint a.fuda", "", "unused"},
		{"doc a.fuda", "", "Ant"},
		{"deck a.fuda list.txt", "", "control character"},
		{"deck a.fuda plain.txt", "", "did you mean"},
		{"sim a.fuda --games 2", "", "size"},
		{"merge a.json", "", "size"},
		{"diff a.fuda --against other\u202e", "", "passes"},
		{"compile a.fuda --dump", "", "size"},
		{"serve", calls, `"name":"Ant\u202e"`},
		{"check a.fuda --with a.csv", "", "a.csv:"},
		{"check a.fuda --variant none", "", "other"},
		{"check " + odd, "", "no ruleset"},
		{"merge " + odd, "", "no file"},
		{odd, "", "command"},
	} {
		if got, _ := printed(t, strings.NewReader(c.input), strings.Split(c.command, " ")...); !strings.Contains(got, c.want) {
			t.Errorf("%q: no %q in %.2000q", c.command, c.want, got)
		}
	}
}
