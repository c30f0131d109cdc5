package analysis

import (
	"regexp"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

// cardTexts words the cards and keywords of the base game. It has none while the game has errors.
type cardTexts struct {
	mutex  sync.Mutex
	game   *typed.Program
	writer *prose.Writer
}

func (g *Game) wordCards() *cardTexts {
	inputs := handover.Inputs(g.ruleset())
	if len(inputs) == 0 {
		return &cardTexts{}
	}
	var errs diag.List
	game := types.Check(inputs[0], &errs, nil)
	if errs.Len() > 0 {
		return &cardTexts{}
	}
	return &cardTexts{game: game, writer: prose.New(game, bytecode.English)}
}

// at quotes the text of the first card or keyword that is declared on a line, counted from 0.
func (t *cardTexts) at(file string, line int) string {
	if t.game == nil {
		return ""
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	isHere := func(at diag.Pos) bool { return at.Filename == file && at.Line == line+1 }
	for _, card := range t.game.Cards {
		if isHere(card.Pos) {
			return blockquote(t.writer.Text(card))
		}
	}
	for _, field := range t.game.Fields {
		if field.Sort == typed.Keyword && isHere(field.Pos) {
			return blockquote(t.writer.Reminder(field))
		}
	}
	return ""
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&#~|]")

func blockquote(text string) string {
	if text == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(markup.ReplaceAllString(text, `\$0`), "\n", "\n>\n> ")
}

// textOf checks the game again only for a symbol that has a text.
func (g *Game) textOf(symbol resolve.Symbol, file string, line int) string {
	if symbol.Decl != nil && symbol.Decl.Card == nil && symbol.Decl.Keyword == nil {
		return ""
	}
	return g.texts().at(file, line)
}
