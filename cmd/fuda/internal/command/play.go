package command

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/table"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// Serving is the part of a request that says how a table is served.
type Serving struct {
	Listen    string
	PublicURL *url.URL
	NoBrowser bool
	// PaceMS is the pause after a move in a game with bots.
	PaceMS    int
	Playtests string
}

// Play serves a table until it is interrupted.
func Play(r *Request) error {
	if r.Resume && r.Ruleset == resumeList {
		return r.listTables()
	}
	start, err := r.opening()
	if err != nil {
		return err
	}
	if r.Playtests != "" {
		if _, err := store.NewPlaytest(r.Playtests, ""); err != nil { // now, and not once a game has been played
			return err
		}
	}
	listener, err := table.Listen(cmp.Or(r.Listen, "127.0.0.1:0"), r.Resume)
	if err != nil {
		return err
	}
	defer listener.Close()
	usual := r.order()
	usual.Ruleset, usual.With, usual.Language = "", nil, cmp.Or(baseLanguage(r.Language), bytecode.English)
	t := table.New(listener, table.Config{
		Shelf: shelf{}, Public: r.PublicURL, Pace: time.Duration(r.PaceMS) * time.Millisecond, Playtests: r.Playtests,
		Usual: usual,
	})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := start(t); err != nil {
		return err
	}
	if err := r.invite(t.Links()); err != nil {
		return err
	}
	left, err := t.Serve(ctx)
	if left {
		fmt.Fprintln(r.Stderr, "The game is kept; 'fuda play --resume' goes on with it.")
	}
	return err
}

// opening finds what is wrong with the command line before a port is taken, and returns what puts the game on a table.
func (r *Request) opening() (start func(*table.Table) error, err error) {
	saved := r.Resume || load.IsSave(r.Ruleset)
	switch {
	case r.GameFlag != "" && saved:
		return nil, usage.Errorf("--%s is for a new game; a saved one has its own", r.GameFlag)
	case r.Resume && (r.Bots != nil || r.Game > 0):
		return nil, usage.Errorf("a game that is resumed keeps its players")
	case r.Resume:
		return r.resumeTable()
	case r.Ruleset == "" && (r.GameFlag != "" || r.Bots != nil || r.SeedGiven || r.Game > 0 || r.Judge):
		return nil, usage.Errorf("these flags describe a game, so name a ruleset; the start page has its own choices")
	case r.Ruleset == "":
		_, err := r.language(dsl.Parse())
		return func(*table.Table) error { return nil }, err
	case r.Game == 0 && r.SwapSeats:
		return nil, usage.Errorf("--swap-seats describes a batch, so here it needs --game N")
	case r.Game > 0 && saved:
		return nil, usage.Errorf("--game opens a game of a batch, so it needs a ruleset, not a saved game")
	}
	game, failure := r.gameToPlay(saved)
	if game == nil {
		return nil, failure
	}
	order := r.order()
	if saved {
		order.Ruleset = ""
	}
	if order.Language, err = r.language(game.Program().Ruleset()); err != nil {
		return nil, err
	}
	if _, err := r.style(); is[*usage.Error](err) {
		return nil, err
	}
	return func(t *table.Table) error { return t.Start(order, game, r.Judge, failure) }, nil
}

// gameToPlay gives an error too with a game that opens only in part.
func (r *Request) gameToPlay(saved bool) (*interp.Game, error) {
	if !r.SeedGiven && r.Game == 0 {
		r.Setup.Seed = table.NewSeed()
	}
	if saved {
		game, failure := asFarAsItGoes(load.Game(r.Ruleset))
		if game == nil {
			return nil, failure
		}
		if err := r.checkBots(game.Program(), match.Human, table.ByLink); err != nil {
			return nil, err
		}
		return game, failure
	}
	program, err := r.program()
	if err != nil {
		return nil, err
	}
	if r.Game > 0 {
		game, err := r.batchGame(program)
		r.Bots, r.Judge = nil, true
		return game, err
	}
	setup, err := r.seatedSetup(program, match.Human, table.ByLink)
	if err != nil {
		return nil, err
	}
	return interp.New(program, setup)
}

func (r *Request) order() table.Order {
	order := table.Order{Ruleset: r.Ruleset, With: r.With, Style: r.Style, Players: r.Bots, Seed: r.Setup.Seed}
	if r.Encoding != nil {
		order.Encoding, _ = htmlindex.Name(r.Encoding) // it came from that index
	}
	order.Folder, _ = os.Getwd() // without it, the game still plays
	return order
}

func (r *Request) listTables() error {
	return keptTables.list(r.Stdout, func(slot store.Slot) (string, error) {
		left, err := table.ReadLeft(slot)
		if err != nil {
			return "", err
		}
		return left.Title, nil
	})
}

// resumeTable also restores the table's addresses, unless this command line gives others.
func (r *Request) resumeTable() (start func(*table.Table) error, err error) {
	slot, _, err := keptTables.pick(r.Ruleset)
	if err != nil {
		return nil, err
	}
	left, err := table.ReadLeft(slot)
	if err != nil {
		return nil, err
	}
	r.Listen, r.PublicURL = cmp.Or(r.Listen, left.Address), cmp.Or(r.PublicURL, left.PublicURL())
	r.Playtests = cmp.Or(r.Playtests, left.Playtests)
	left.Order.Language = cmp.Or(baseLanguage(r.Language), left.Order.Language)
	left.Order.Style, left.Judge = cmp.Or(r.Style, left.Order.Style), left.Judge || r.Judge
	return func(t *table.Table) error { return t.Resume(left) }, nil
}

func (r *Request) invite(links table.Links) (err error) {
	if r.JSON {
		err = json.NewEncoder(r.Stdout).Encode(links)
	} else {
		text := fmt.Sprintf("Your table; open this one:  %s\n", links.Host)
		for _, seat := range links.Seats {
			text += fmt.Sprintf("To hand %s to a friend:  %s\n", match.SeatName(seat.Seat), seat.URL)
		}
		if links.Spectator != "" {
			text += fmt.Sprintf("For spectators:  %s\n", links.Spectator)
		}
		_, err = io.WriteString(r.Stdout, text+"Ctrl-C closes the table.\n")
	}
	if !r.NoBrowser && err == nil {
		browser.Stdout, browser.Stderr = nil, nil
		go browser.OpenURL(links.Host) // it can last as long as the browser; if there is none, the link is printed
	}
	return err
}

// shelf reads games for a table as the command line would.
type shelf struct{}

func (shelf) Games() []string { return slices.Concat(load.BuiltIn(), load.Examples()) }

// requestOf has no files if the order was given in another folder, where its paths meant others.
func requestOf(order table.Order) *Request {
	if folder, _ := os.Getwd(); folder != order.Folder {
		return &Request{}
	}
	encoding, _ := htmlindex.Get(order.Encoding) // nil, if none was named
	return &Request{Ruleset: order.Ruleset, With: order.With, Encoding: encoding, Style: order.Style}
}

func (shelf) Read(order table.Order) (*dsl.Ruleset, error) {
	r := requestOf(order)
	if r.Ruleset == "" {
		return nil, fmt.Errorf("this game's files are in %s; start fuda there to use them", order.Folder)
	}
	return r.load()
}

func (shelf) Look(order table.Order) (face.Folders, string, error) {
	r := requestOf(order)
	style, err := r.style()
	return r.folders(), style, err
}

func (shelf) Inputs(order table.Order, ruleset *dsl.Ruleset) []string {
	return requestOf(order).inputs(ruleset)
}
