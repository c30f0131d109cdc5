package table

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// present is the step that the host views when not looking back.
const present = -1

// author is the host's part of a game. Whatever of it could show or change a secret is announced.
type author struct {
	// failure is that of a rule in play, and mistake why the files as they are now are not in use.
	failure, mistake error
	// diverged has the new rules, if the game does not replay under them.
	diverged *divergence
	viewing  int
}

type divergence struct {
	program *dsl.Program
	step    int
}

// shownSteps is how far the game has gone on a screen.
func (g *game) shownSteps(s *screen) int {
	if s.role == forHost && g.viewing != present {
		return g.viewing
	}
	return g.played().Steps()
}

func (g *game) shownGame(s *screen) (*interp.Game, error) {
	if s.role == forHost && g.viewing != present {
		return g.match.At(g.viewing)
	}
	return g.played(), nil
}

type past struct {
	Step, Steps int
	Judge       bool
}

// past ends at the last step that the host can tell of, since later ones count the others' secret answers.
func (g *game) past(s *screen) past {
	p := past{g.viewing, g.played().LastSeen(g.viewer(s)), g.Judge}
	if p.Step == present {
		p.Step = p.Steps
	}
	return p
}

// lookBack shows the host an earlier step, through the same eyes as the present.
func (t *Table) lookBack(r request) error {
	g := t.game
	g.viewing = present
	if r.Number >= 0 && r.Number < g.past(r.screen).Steps {
		g.viewing = r.Number
		if g.hasGuests() {
			g.announce(g.say().Say("The host is looking at an earlier point."))
		}
	}
	return nil
}

func (t *Table) branch(r request) error {
	g := t.game
	if g.viewing == present {
		return g.stale()
	}
	return t.propose(r.screen, g.say().Say("The host asks to go back to an earlier point."),
		goTo(g.viewing, g.say().Say("The game went back to an earlier point.")))
}

func (t *Table) judge(r request) error {
	g := t.game
	if g.Judge == r.Yes {
		return nil
	}
	g.Judge = r.Yes
	if g.Judge {
		g.announce(g.say().Say("The host can see every hidden card."))
	} else {
		g.announce(g.say().Say("The host no longer sees hidden cards."))
	}
	g.reseat()
	return nil
}

// download sends a save, which holds every secret.
func (t *Table) download(w http.ResponseWriter, _ *http.Request, _ *screen) {
	t.mutex.Lock()
	var save []byte
	err := errors.New("there is no game to save")
	if g := t.game; g != nil {
		save, err = g.played().Save()
		if err == nil && !g.played().Over() {
			g.announce(g.say().Say("The host has saved the game, with its hidden cards."))
			t.publish()
		}
	}
	t.mutex.Unlock()
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="game.save"`)
	w.Write(save)
}

// console takes the prompt's commands that are for an author.
func (t *Table) console(r request) (template.HTML, error) {
	g := t.game
	name, rest, _ := strings.Cut(strings.Join(strings.SplitN(strings.TrimSpace(r.Text), "\n", 2), " \n"), " ")
	rest = strings.TrimSpace(rest)
	var said string
	var err error
	switch name = strings.ToLower(name); {
	case rest == "" || !slices.Contains([]string{"given", "do", "eval", "card", "fix", "record"}, name):
		return "", refuse(g.say().Say("Type given, do, eval, card, fix or record, and then what it is about."))
	case name == "eval":
		said, err = g.played().Eval(rest)
	case name == "record":
		said, err = t.record(strings.Trim(rest, `"`))
	case name == "card" && !strings.Contains(rest, ":"):
		return g.showCard(strings.Trim(rest, `"`))
	default:
		err = t.change(name, rest)
	}
	// Even an error can tell a secret.
	g.announce(g.say().Say("The host has used the console: {command}", name))
	if err != nil {
		t.publish()
	}
	return template.HTML(template.HTMLEscapeString(said)), err
}

func (t *Table) change(command, text string) (err error) {
	g := t.game
	switch {
	case command == "fix":
		err = g.match.Fix(strings.Trim(text, `"`))
	case command == "card":
		if err = g.match.Add("card " + text); err == nil {
			t.redress()
		}
	case strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"):
		err = g.match.Do(text[1 : len(text)-1])
	default:
		err = g.match.Do(text)
	}
	if err == nil {
		g.touched = true
		g.jumped()
	}
	return err
}

func (g *game) showCard(name string) (template.HTML, error) {
	var names []string
	for _, card := range g.printed.Cards {
		if bytecode.Fold(card.ID) == bytecode.Fold(name) || bytecode.Fold(card.Name) == bytecode.Fold(name) {
			return g.cards.Printed(card.Name)
		}
		names = append(names, card.Name)
	}
	return "", refuse(g.say().Say("There is no card '{name}'", name) + g.say().Hint(name, names))
}

func (t *Table) record(path string) (string, error) {
	g := t.game
	if !source.IsFuda(path) {
		return "", refuse(g.say().Say("A scenario is source, so its file's name must end in .fuda"))
	}
	file := store.Output{Path: path, Sort: store.Recording, Inputs: t.Shelf.Inputs(g.Order, g.program().Ruleset())}
	if err := file.Check(); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text, err := g.played().Record(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err == nil {
		err = file.Write(store.Seal(text))
	}
	return g.say().Say("Recorded {file}.", path), err
}
