package table

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/decklist"
)

// The start page is one form. A change to its game, variants, language or number of seats asks for the page again,
// with the form as the query, so the page always offers what that game has. Starting posts the same fields.

const (
	// pasted is the deck of a seat that has a list of its own.
	pasted = "(pasted)"
	// mostListed bounds the unfinished games on the page.
	mostListed = 12
)

type startForm struct {
	Code, Title string
	Games       []choice
	Variants    []choice
	Languages   []choice
	Counts      []choice
	Seats       []seatForm
	Params      []paramForm
	Left        []leftGame
	// Playing says that a game is on the table now.
	Playing bool
	Varied  bool
	Error   string
}

type choice struct {
	Value, Name, About string
	Chosen             bool
}

type seatForm struct {
	Number         int
	Players, Decks []choice
	List           string
}

type paramForm struct {
	catalogue.Param
	Value string
}

type leftGame struct{ File, Title, When string }

// ordered reads the form's game. The one on the table keeps the files that the command line added to it.
func (t *Table) ordered(form url.Values, current Order) (Order, *dsl.Ruleset, error) {
	order := t.Usual
	if current.Folder != order.Folder { // its paths mean other files here
		current.Ruleset = ""
	}
	order.Ruleset = cmp.Or(form.Get("game"), current.Ruleset, t.Shelf.Games()[0])
	if order.Ruleset == current.Ruleset {
		order = current
	} else if !slices.Contains(t.Shelf.Games(), order.Ruleset) {
		return order, nil, errors.New(bytecode.Unknown("game", order.Ruleset, t.Shelf.Games()))
	}
	ruleset, err := t.Shelf.Read(order)
	if err != nil {
		return order, nil, err
	}
	order.Language = cmp.Or(form.Get("language"), current.Language, order.Language)
	if ruleset.CheckLanguage(order.Language) != nil {
		order.Language = bytecode.English
	}
	return order, ruleset, nil
}

func (t *Table) currentOrder() (order Order, journal string, playing bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.game == nil {
		return Order{}, "", false
	}
	return t.game.Order, t.game.journal.Path(), true
}

func (t *Table) startPage(w http.ResponseWriter, r *http.Request, _ *screen) {
	form := r.URL.Query()
	current, journal, playing := t.currentOrder()
	page := startForm{Playing: playing, Varied: form.Has("variant"), Left: leftGames(journal)}
	order, ruleset, err := t.ordered(form, current)
	language := &bytecode.Language{Code: bytecode.English}
	if err == nil {
		language, err = page.describe(order, ruleset, form)
	}
	if err != nil {
		page.Error = err.Error()
	}
	names := t.Shelf.Games()
	if current.Ruleset != "" && current.Folder == t.Usual.Folder && !slices.Contains(names, current.Ruleset) {
		names = slices.Insert(names, 0, current.Ruleset)
	}
	for _, name := range names {
		page.Games = append(page.Games, choice{name, t.titleOf(name, current, language.Code), name, name == order.Ruleset})
	}
	pages, err := newPages(language)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	page.Code = language.Code
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	pages.ExecuteTemplate(w, "start", page) // it fails only if the browser has gone
}

// titleOf is remembered, since it takes checking the whole game.
func (t *Table) titleOf(name string, current Order, language string) string {
	if title, known := t.titles.Load([2]string{name, language}); known {
		return title.(string)
	}
	title := name
	if _, ruleset, err := t.ordered(url.Values{"game": {name}}, current); err == nil {
		if game, err := catalogue.Read(ruleset, language, nil); err == nil {
			title = game.Title
		}
	}
	t.titles.Store([2]string{name, language}, title)
	return title
}

func leftGames(except string) (games []leftGame) {
	slots, _ := store.Journals() // without them, the page still starts games
	for _, slot := range slots {
		if slot.Path() == except || len(games) == mostListed {
			continue
		} else if left, err := ReadLeft(slot); err == nil {
			games = append(games, leftGame{filepath.Base(slot.Path()), left.Title, slot.Played.Format("2006-01-02 15:04")})
		}
	}
	return games
}

// describe fills in what a game offers. If the chosen variants do not go together, it offers them all the same.
func (f *startForm) describe(order Order, ruleset *dsl.Ruleset, form url.Values) (*bytecode.Language, error) {
	language := &bytecode.Language{Code: bytecode.English}
	program, mistake := ruleset.Compile(form["variant"]...)
	if mistake != nil {
		var err error
		if program, err = ruleset.Compile(); err != nil {
			return language, err
		}
	}
	game, err := catalogue.Read(ruleset, order.Language, program.Variants())
	if err != nil {
		return language, err
	}
	if words, err := bytecode.Unwrap(program).Language(order.Language); err == nil {
		language = words
	}
	f.Title = game.Title
	for _, v := range ruleset.Variants() {
		name := language.Name(bytecode.OfVariant, v.Name)
		chosen := slices.Contains(form["variant"], v.Name)
		f.Variants = append(f.Variants, choice{v.Name, name, language.Text(v.About), chosen})
	}
	codes := append(ruleset.Languages(), bytecode.English, order.Language)
	for _, code := range slices.Compact(slices.Sorted(slices.Values(codes))) {
		f.Languages = append(f.Languages, choice{code, languageName(program, code), "", code == order.Language})
	}
	least, most, _ := program.Players()
	seats := seatCount(program, form)
	for n := least; n <= most && least < most; n++ {
		f.Counts = append(f.Counts, choice{Value: strconv.Itoa(n), Name: strconv.Itoa(n), Chosen: n == seats})
	}
	for seat := range seats {
		f.Seats = append(f.Seats, seatFormOf(seat, game, language, form))
	}
	for _, param := range game.Params {
		f.Params = append(f.Params, paramForm{param, cmp.Or(form.Get("set "+param.ID), param.Default)})
	}
	return language, mistake
}

// languageName is a language's own name for itself, which is its translation of "English", or else its code.
func languageName(program *dsl.Program, code string) string {
	language, _ := bytecode.Unwrap(program).Language(code) // without it, this is English
	if name := language.Say("English"); name != "English" || code == bytecode.English {
		return name
	}
	return code
}

func seatCount(program *dsl.Program, form url.Values) int {
	least, most, usual := program.Players()
	if n, err := strconv.Atoi(form.Get("seats")); err == nil && n >= least && n <= most {
		return n
	}
	return usual
}

func field(form url.Values, name string, seat int) string { return form.Get(fmt.Sprint(name, seat+1)) }

func playerOf(form url.Values, seat int) string {
	if seat == 0 {
		return cmp.Or(field(form, "player", seat), match.Human)
	}
	return cmp.Or(field(form, "player", seat), "greedy")
}

func seatFormOf(seat int, game *catalogue.Game, l *bytecode.Language, form url.Values) seatForm {
	s := seatForm{Number: seat + 1, List: field(form, "list", seat), Players: []choice{
		{Value: match.Human, Name: l.Say("A person at this screen")},
		{Value: ByLink, Name: l.Say("A person, by link")},
		{Value: "random", Name: l.Say("A bot that plays at random")},
		{Value: "greedy", Name: l.Say("A quick bot")},
		{Value: match.HintBot, Name: l.Say("A bot that thinks longer")},
	}}
	for i := range s.Players {
		s.Players[i].Chosen = s.Players[i].Value == playerOf(form, seat)
	}
	if len(game.Decks) == 0 {
		return s
	}
	for _, deck := range game.Decks {
		if strings.HasPrefix(bytecode.Fold(deck.About), bytecode.Fold(deck.Name)) {
			deck.Name, deck.About = deck.About, ""
		}
		s.Decks = append(s.Decks, choice{Value: deck.ID, Name: deck.Name, About: deck.About})
	}
	s.Decks = append(s.Decks, choice{Value: pasted, Name: l.Say("Paste a list…")})
	chosen := field(form, "deck", seat)
	if !slices.ContainsFunc(s.Decks, func(c choice) bool { return c.Value == chosen }) {
		chosen = game.UsualDecks[seat%len(game.UsualDecks)]
	}
	for i := range s.Decks {
		s.Decks[i].Chosen = s.Decks[i].Value == chosen
	}
	return s
}

// startGame starts or resumes a game. The one on the table is kept among the unfinished.
func (t *Table) startGame(w http.ResponseWriter, r *http.Request, s *screen) {
	var form url.Values
	if !readBody(w, r, s, &form) {
		return
	}
	var err error
	if form.Has("resume") {
		err = t.resumeListed(form.Get("resume"))
	} else {
		err = t.startOrdered(form)
	}
	if illegal, ok := errors.AsType[*dsl.DeckError](err); ok {
		http.Error(w, strings.Join(illegal.Problems, "\n"), http.StatusUnprocessableEntity)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
}

func (t *Table) resumeListed(file string) error {
	t.lock(true)
	defer t.mutex.Unlock()
	slots, err := store.Journals()
	i := slices.IndexFunc(slots, func(s store.Slot) bool { return filepath.Base(s.Path()) == file })
	if i < 0 {
		return cmp.Or(err, errors.New("that game is no longer kept"))
	} else if t.game != nil && t.game.journal.Path() == slots[i].Path() {
		return nil
	}
	left, err := ReadLeft(slots[i])
	if err != nil {
		return err
	}
	return t.resume(left)
}

func (t *Table) startOrdered(form url.Values) error {
	current, _, _ := t.currentOrder()
	order, ruleset, err := t.ordered(form, current)
	if err != nil {
		return err
	}
	program, err := ruleset.Compile(form["variant"]...)
	if err != nil {
		return err
	}
	setup := interp.Setup{Players: seatCount(program, form), Seed: NewSeed(), Params: map[string]string{}}
	order.Players, order.Seed = nil, NewSeed()
	for seat := range setup.Players {
		player, deck := playerOf(form, seat), field(form, "deck", seat)
		if _, err := interp.NewBotFor(program, player); err != nil && player != match.Human && player != ByLink {
			return err
		}
		if deck == pasted {
			if program, deck, err = declare(program, seat, field(form, "list", seat)); err != nil {
				return err
			}
		}
		order.Players = append(order.Players, player)
		if deck != "" && len(setup.Decks) == seat {
			setup.Decks = append(setup.Decks, deck)
		}
	}
	for key := range form {
		if name, ok := strings.CutPrefix(key, "set "); ok && form.Get(key) != "" {
			setup.Params[name] = form.Get(key)
		}
	}
	played, err := interp.New(program, setup)
	if err != nil {
		return err
	}
	t.lock(true)
	defer t.mutex.Unlock()
	return t.open(newSeating(order, played, false), played, store.NewJournal())
}

func declare(program *dsl.Program, seat int, text string) (*dsl.Program, string, error) {
	list, err := decklist.Read(program, match.SeatName(seat), source.ToUTF8([]byte(text), nil))
	if err != nil {
		return nil, "", err
	}
	return list.Declare(program)
}
