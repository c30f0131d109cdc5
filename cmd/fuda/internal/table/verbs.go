package table

import (
	"encoding/json"
	"errors"
	"html/template"
	"net/http"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// request is what a page asks for. Each verb reads the fields that it needs.
type request struct {
	// Epoch is the game's, as the page was last told.
	Epoch    string        `json:"epoch"`
	Question int           `json:"question"`
	Option   int           `json:"option"`
	Seat     int           `json:"seat"`
	Card     interp.CardID `json:"card"`
	// Number is a line of the log, a step or a proposal.
	Number int    `json:"number"`
	Yes    bool   `json:"yes"`
	Text   string `json:"text"`

	screen *screen
	// actor is the seat that the screen plays, or match.Nobody.
	actor int
}

// verb is something that a page can ask for. Its answer is shown only on that page.
type verb struct {
	run func(*Table, request) (template.HTML, error)
	who audience
	// changes says that the game may be another afterwards, and urgent that a bot's search gives way to it.
	changes, urgent bool
}

type audience int

const (
	anyone audience = iota
	aPlayer
	theHost
)

func verbs() map[string]verb {
	change := func(who audience, urgent bool, run func(*Table, request) error) verb {
		return verb{func(t *Table, r request) (template.HTML, error) { return "", run(t, r) }, who, true, urgent}
	}
	return map[string]verb{
		"choose":  change(aPlayer, false, (*Table).choose),
		"cancel":  change(aPlayer, false, (*Table).cancel),
		"hint":    change(aPlayer, false, (*Table).hint),
		"concede": change(aPlayer, true, (*Table).concede),
		"undo":    change(aPlayer, true, (*Table).undo),
		"rematch": change(anyone, false, (*Table).rematch),
		"consent": change(anyone, false, (*Table).consent),
		"name":    change(aPlayer, false, (*Table).rename),
		"stops":   change(aPlayer, false, (*Table).setStops),
		"hurries": change(aPlayer, false, (*Table).setHurries),
		"note":    change(aPlayer, false, (*Table).note),

		"sit":     change(theHost, false, (*Table).sit),
		"reclaim": change(theHost, false, (*Table).reclaim),
		"judge":   change(theHost, false, (*Table).judge),
		"look":    change(theHost, false, (*Table).lookBack),
		"branch":  change(theHost, true, (*Table).branch),
		"anyway":  change(theHost, true, (*Table).reloadAnyway),
		"console": {(*Table).console, theHost, true, true},

		"rules":   {run: (*Table).rules},
		"why":     {run: (*Table).why},
		"whystat": {run: (*Table).whyStat},
		"whynot":  {run: (*Table).whyNot, who: aPlayer},
		"log":     {run: (*Table).wholeLog},
	}
}

// refusal is an error that any screen may read.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string { return r.text }

func refuse(text string) error { return &refusal{http.StatusBadRequest, text} }

func (g *game) stale() error {
	return &refusal{http.StatusConflict, g.say().Say("The game has moved on since then.")}
}

func (g *game) forbidden() error {
	return &refusal{http.StatusForbidden, g.say().Say("That is not for this screen to do.")}
}

func (t *Table) do(w http.ResponseWriter, r *http.Request, s *screen) {
	v, known := verbs()[r.PathValue("verb")]
	if !known {
		http.NotFound(w, r)
		return
	} else if v.who == theHost && s.role != forHost || s.role == forSpectators && (v.changes || v.who != anyone) {
		http.Error(w, "that is not for this link", http.StatusForbidden)
		return
	}
	asked := request{screen: s, Question: none, Option: none}
	if !readBody(w, r, s, &asked) {
		return
	}
	select {
	case s.pending <- struct{}{}:
		defer func() { <-s.pending }()
	default:
		tooMany(w)
		return
	}
	answer, err := t.run(v, asked)
	if refused, ok := errors.AsType[*refusal](err); ok {
		http.Error(w, refused.text, refused.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(answer) // it fails only if the browser has gone
}

// run gives only a *refusal for an error.
func (t *Table) run(v verb, r request) (answer template.HTML, err error) {
	t.lock(v.urgent)
	defer t.mutex.Unlock()
	g := t.game
	if g == nil || r.screen.ended() {
		return "", &refusal{http.StatusNotFound, "this link has no game"}
	} else if r.Epoch != g.epoch {
		return "", g.stale()
	}
	r.actor = g.seatAt(r.screen)
	if v.who == aPlayer && r.actor == match.Nobody {
		return "", g.forbidden()
	}
	proposed := g.proposal
	answer, err = v.run(t, r)
	if _, failed := errors.AsType[*dsl.Error](err); failed && v.changes && v.who == aPlayer {
		g.fail(err)
		t.publish()
	} else if err == nil && v.changes {
		t.proceed()
	} else if g.proposal != proposed {
		t.publish()
	}
	return answer, g.readable(err, r.screen)
}

// readable turns an error into what a screen may be told. Only the host reads a line of the source.
func (g *game) readable(err error, s *screen) error {
	switch _, refused := errors.AsType[*refusal](err); {
	case err == nil, refused:
		return err
	case errors.Is(err, match.ErrStale), errors.Is(err, match.ErrNoAction), errors.Is(err, interp.ErrOver),
		errors.Is(err, interp.ErrOut):
		return g.stale()
	case errors.Is(err, match.ErrNotAsked):
		return g.forbidden()
	case errors.Is(err, interp.ErrNoOption):
		return refuse(g.say().Say("There is no such option."))
	case errors.Is(err, interp.ErrNothingToUndo):
		return refuse(g.say().Say("You have no move to take back."))
	case s.role == forHost:
		return &refusal{http.StatusUnprocessableEntity, err.Error()}
	}
	return &refusal{http.StatusUnprocessableEntity, g.say().Say("A rule has failed. The game stays where it was.")}
}

// fail tells the host which rule failed, and the others only that one did.
func (g *game) fail(err error) {
	g.failure = err
	g.announce(g.say().Say("A rule has failed. The game stays where it was."))
}
