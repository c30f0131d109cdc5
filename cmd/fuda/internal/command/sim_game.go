package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

// batchGame plays game r.Game of the batch that sim plays with the same flags. A game that failed
// comes with its error, unless it failed before its first decision, when it is nil.
func (r *Request) batchGame(program *dsl.Program) (*interp.Game, error) {
	options, err := r.batch(program)
	if err != nil {
		return nil, err
	}
	return sim.Replay(program, options, r.Game)
}

// replCommand opens a game of the batch, once --game N is added.
func (r *Request) replCommand(program *dsl.Program, played sim.Settings) string {
	words := []string{"fuda", "repl", usage.ShellPath(r.Ruleset)}
	add := func(flag string, values ...string) {
		for _, value := range values {
			words = append(words, "--"+flag, usage.ShellWord(value))
		}
	}
	add("variant", r.Variants...)
	add("with", r.With...)
	if r.Encoding != nil {
		name, _ := htmlindex.Name(r.Encoding) // it came from that index
		add("encoding", name)
	}
	add("deck", r.Setup.Decks...)
	if _, _, usual := program.Players(); played.Players != usual {
		add("players", fmt.Sprint(played.Players))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Setup.Params)) {
		add("set", name+"="+r.Setup.Params[name])
	}
	if slices.ContainsFunc(played.Bots, func(bot string) bool { return bot != randomBot }) {
		add("bots", strings.Join(played.Bots, ","))
	}
	if r.SwapSeats {
		words = append(words, "--swap-seats")
	}
	if r.MaxDecisions != 0 {
		add("max-decisions", fmt.Sprint(r.MaxDecisions))
	}
	add("seed", fmt.Sprint(r.Setup.Seed))
	return strings.Join(words, " ")
}
