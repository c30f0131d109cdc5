package command

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fuda/fuda/interp/tree"
)

// Tree walks a small game's whole tree.
func Tree(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	result, err := tree.Walk(context.Background(), program, tree.Options{Setup: r.Setup, Limit: r.Limit})
	if is[*tree.SizeError](err) {
		return fmt.Errorf("%w; raise it with --limit, or sample the game with 'fuda sim'", err)
	} else if err != nil {
		return err
	}
	for seat, score := range result.UniformScores {
		result.UniformScores[seat] = rounded(score)
	}
	return writeResult(r, result, treeText(program.Title(), result))
}

// rounded drops the noise of adding thirds and fifths, so that an exact score prints as one.
func rounded(score float64) float64 {
	const scale = 1e12
	if score = math.Round(score*scale) / scale; score == 0 {
		return 0 // not -0
	}
	return score
}

func treeText(title string, result tree.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, %s, %s\n\nseat  score under uniform play\n", title,
		counted(result.Decisions, "decision"), counted(result.Terminals, "terminal"), counted(result.Infostates, "information state"))
	for seat, score := range result.UniformScores {
		fmt.Fprintf(&text, "p%-4d %s\n", seat+1, strconv.FormatFloat(score, 'f', -1, 64))
	}
	return text.String()
}
