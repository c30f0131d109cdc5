// Package table is `fuda play`: a match, served to browsers.
//
// Each link is a screen: the host's, a seat's or the spectators'. After every change, the table writes the change
// to disk, then draws a frame for each screen that is open, from that screen's own view of the game, and pushes
// the parts that differ as server-sent events. A browser gets nothing else of the game but answers to its own
// questions, which come from the same view. It holds no state that matters, so a tab can close at any time.
//
// One mutex guards the game. Requests are refused for their host, origin, token, size or rate before they wait for
// it. The bots play in a goroutine of their own, one search at a time, so that their moves can be followed.
package table

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// ByLink stands for a person among the bots' names, as match.Human does, who never plays at the host's screen.
const ByLink = "link"

// Order is a game as the command line or the start page describes it.
type Order struct {
	// Ruleset and With are paths from Folder. Ruleset is "" for a game from a save.
	Folder   string   `json:"folder"`
	Ruleset  string   `json:"ruleset"`
	With     []string `json:"with"`
	Encoding string   `json:"encoding"`
	Style    string   `json:"style"`
	Language string   `json:"language"`
	// Players has a bot's name, match.Human or ByLink for each seat. The last fills the rest.
	Players []string `json:"players"`
	// Seed is for the bots.
	Seed uint64 `json:"seed,string"`
}

// Shelf is where a table gets its games. It has all that depends on the command line's way of naming files.
type Shelf interface {
	// Games lists the names that the start page offers.
	Games() []string
	// Read reads an order's files as they are now.
	Read(Order) (*dsl.Ruleset, error)
	// Look gives the folders that an order's pictures come from, and its CSS.
	Look(Order) (folders face.Folders, style string, err error)
	// Inputs lists the paths that nothing may be written to.
	Inputs(Order, *dsl.Ruleset) []string
}

// Config is what stays the same from game to game.
type Config struct {
	Shelf Shelf
	// Public is the address under which others reach the table through a proxy, or nil.
	Public *url.URL
	// Pace is the pause after each move that shows something, in a game with bots.
	Pace time.Duration
	// Playtests is the folder for the saves of finished games, or "" for one in the user's state folder.
	Playtests string
	// Usual has the language and the style for a game from the start page.
	Usual Order
}

// Table serves one game at a time.
type Table struct {
	Config
	listener net.Listener
	// screens has each link's screen. The slice never changes, so requests read it without the mutex.
	screens atomic.Pointer[[]*screen]
	host    *screen
	// look is the game's, so that a page loads while a bot is thinking. It is nil without a game.
	look atomic.Pointer[look]

	mutex sync.Mutex
	game  *game // nil before the start page has started one

	wake chan struct{} // for the bots
	// urgent counts the requests that have stopped a bot's search, and wait for the mutex.
	urgent     atomic.Int32
	stopSearch atomic.Pointer[context.CancelFunc]
	watcher    *watcher
	// titles has those of the start page, by name and language.
	titles sync.Map
}

// New returns a table with no game yet. It takes over the listener.
func New(listener net.Listener, config Config) *Table {
	t := &Table{Config: config, listener: listener, wake: make(chan struct{}, 1)}
	t.host = newScreen(forHost, newToken())
	t.screens.Store(&[]*screen{t.host})
	t.watcher = newWatcher(t.reload)
	return t
}

// newToken has 128 random bits.
func newToken() string { return rand.Text() }

// NewSeed is one that no player can find by trying them all.
func NewSeed() uint64 {
	var seed [8]byte
	rand.Read(seed[:])
	return binary.LittleEndian.Uint64(seed[:])
}

// Start puts a game on the table. A failure is shown to the host, as that of a game which opens only in part.
func (t *Table) Start(order Order, played *interp.Game, judge bool, failure error) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if err := t.open(newSeating(order, played, judge), played, store.NewJournal()); err != nil {
		return err
	}
	if failure != nil {
		t.game.failure = failure
		t.publish()
	}
	return nil
}

// Links are the addresses that open a table.
type Links struct {
	Host      string     `json:"url"`
	Seats     []SeatLink `json:"seats"`
	Spectator string     `json:"spectator,omitempty"`
}

// SeatLink is the link of a seat that a person plays. Seats count from 0.
type SeatLink struct {
	Seat int    `json:"seat"`
	URL  string `json:"url"`
}

// Links has only the host's until there is a game.
func (t *Table) Links() Links {
	links := Links{Seats: []SeatLink{}}
	for _, s := range *t.screens.Load() {
		switch s.role {
		case forHost:
			links.Host = t.link(s)
		case forSpectators:
			links.Spectator = t.link(s)
		default:
			links.Seats = append(links.Seats, SeatLink{int(s.role), t.link(s)})
		}
	}
	return links
}

// Serve answers browsers until the context ends. left says that an unfinished game is kept, to resume.
func (t *Table) Serve(ctx context.Context) (left bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	server := &http.Server{
		Handler: t.handler(), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: patience, IdleTimeout: 6 * patience, MaxHeaderBytes: maxHeaderKB << 10,
	}
	var running sync.WaitGroup
	running.Go(func() { t.runBots(ctx) })
	running.Go(func() {
		<-ctx.Done()
		server.Close()
	})
	if err = server.Serve(t.listener); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	cancel()
	running.Wait()
	t.watcher.close()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	left, unkept := t.leave()
	if unkept != nil {
		err = errors.Join(err, fmt.Errorf("the game could not be kept: %w", unkept))
	}
	return left, err
}
