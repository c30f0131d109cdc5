package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/fuda/fuda/interp"
)

func TestCompletionOffersRealBots(t *testing.T) {
	for _, name := range botNames {
		if _, err := interp.NewBot(name); err != nil {
			t.Error(err)
		}
	}
}

func TestCompletionInShells(t *testing.T) {
	game := readFile(t, "testdata/high_card.fuda")
	t.Chdir(t.TempDir())
	writeFile(t, "high card.fuda", game)
	writeFile(t, "sly.fuda", game+"deck `x$(date)` { pocket: 2 \"Mouse\" }\n")
	writeFile(t, "more.fuda", "deck pack { pocket: 2 \"Wolf\" }\n")
	writeFile(t, "_fuda", fuda(t, "", "completion", "zsh"))
	for name, shell := range map[string]struct{ command, setup string }{
		"bash":      {"bash --norc --noprofile", `eval "$(fuda completion bash)"`},
		"zsh":       {"zsh -f", `bindkey -e; autoload -U compinit; compinit -u -D; eval "$(fuda completion zsh)"`},
		"zsh fpath": {"zsh -f", `bindkey -e; fpath=($PWD $fpath); autoload -U compinit; compinit -u -D`},
	} {
		t.Run(name, func(t *testing.T) {
			words := strings.Fields(shell.command)
			if _, err := exec.LookPath(words[0]); err != nil {
				t.Skip(err)
			}
			process := exec.Command(words[0], words[1:]...)
			process.Env = []string{"PATH=" + os.Getenv("PATH")}
			home, _ := os.Getwd()
			screen := runAtTerminal(t, process, home)
			screen.press("PS1='ready''> '; "+shell.setup+"\n", "ready> ")
			cases := [][2]string{
				{"repl gate\t", "repl|gate-ruler"},
				{"comple\tz\t", "completion|zsh"},
				{"help tre\t", "help|tree"},
				{"sim examples/ku\t--pla\t", "sim|examples/kuhn|--players"},
				{"sim hi\t--variant \t--deck my\t", "sim|high card.fuda|--variant|doubled|--deck|mythic"},
				{"diff ~/'high card.fuda' --against=d\t", "diff|" + home + "/high card.fuda|--against=doubled"},
				{"sim sly.fuda --with=mo\t--deck=p\t", "sim|sly.fuda|--with=more.fuda|--deck=pack"},
				{"sim sly.fuda --deck x\t", "sim|sly.fuda|--deck|x"},
				{"sim sly.fuda --compare-variant d\t", "sim|sly.fuda|--compare-variant|doubled"},
				{"repl --bots hu\t", "repl|--bots|human"},
				{"sim --bots mcts:50,gr\t", "sim|--bots|mcts:50,greedy"},
				{"new x --from kon\t", "new|x|--from|kona-spiel"},
				{"compile x -o mo\t", "compile|x|-o|more.fuda"},
			}
			if name == "zsh fpath" {
				cases = cases[:2]
			}
			for _, c := range cases {
				// Ctrl-A goes to the start of the line, which then prints its own words.
				screen.press("fuda "+c[0]+"\x01printf '%s|' \n", "fuda|")
				if got := screen.press("", "ready> "); !strings.HasPrefix(got, c[1]+"|") {
					t.Errorf("%q became %q, want %q", c[0], got, c[1])
				}
			}
		})
	}
}
