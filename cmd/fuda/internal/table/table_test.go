package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// testShelf reads built-in games and folders.
type testShelf struct{}

func (testShelf) Games() []string                     { return []string{"examples/kuhn", "kona-spiel"} }
func (testShelf) Read(o Order) (*dsl.Ruleset, error)  { return load.Ruleset(o.Ruleset, nil) }
func (testShelf) Inputs(Order, *dsl.Ruleset) []string { return nil }

func (testShelf) Look(o Order) (face.Folders, string, error) {
	if info, err := os.Stat(o.Ruleset); err != nil || !info.IsDir() {
		return face.Folders{""}, "", nil
	}
	style, err := face.Folder(o.Ruleset).Style(face.StyleFile)
	return face.Folders{face.Folder(o.Ruleset)}, style, err
}

// served returns a table without a game, which closes with the test or when stop is called.
func served(t testing.TB, config Config) (table *Table, stop func()) {
	return servedAt(t, "127.0.0.1:0", config, func(*Table) {})
}

func servedAt(t testing.TB, address string, config Config, prepare func(*Table)) (table *Table, stop func()) {
	if !strings.HasPrefix(os.Getenv("XDG_STATE_HOME"), os.TempDir()) {
		t.Setenv("XDG_STATE_HOME", t.TempDir())
	}
	listener, err := Listen(address, false)
	if err != nil {
		t.Fatal(err)
	}
	config.Shelf, config.Usual = testShelf{}, Order{Language: "en"}
	table = New(listener, config)
	prepare(table)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if _, err := table.Serve(ctx); err != nil {
			t.Error(err)
		}
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return table, stop
}

func newGame(t testing.TB, ruleset string, setup interp.Setup) *interp.Game {
	rules, err := load.Ruleset(ruleset, nil)
	if err != nil {
		t.Fatal(err)
	}
	program, err := rules.Compile()
	if err != nil {
		t.Fatal(err)
	}
	played, err := interp.New(program, setup)
	if err != nil {
		t.Fatal(err)
	}
	return played
}

func started(t testing.TB, order Order, setup interp.Setup) *Table {
	table, _ := served(t, Config{})
	if order.Language == "" {
		order.Language = "en"
	}
	if err := table.Start(order, newGame(t, order.Ruleset, setup), false, nil); err != nil {
		t.Fatal(err)
	}
	return table
}

// inspect reads a table's game between two changes.
func inspect[T any](table *Table, read func(*game) T) T {
	table.mutex.Lock()
	defer table.mutex.Unlock()
	return read(table.game)
}

func steps(table *Table) int { return inspect(table, func(g *game) int { return g.played().Steps() }) }

// client is a page without a browser. It keeps every byte that it receives.
type client struct {
	t   testing.TB
	url string

	mutex    sync.Mutex
	changed  chan struct{} // closed at the next event
	parts    map[string]string
	received bytes.Buffer
	forgets  bool
}

func connect(t testing.TB, url string) *client {
	c := &client{t: t, url: url, parts: map[string]string{}, changed: make(chan struct{})}
	request, _ := http.NewRequestWithContext(t.Context(), "GET", url+"events", nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	go func() {
		defer response.Body.Close()
		for lines := bufio.NewReader(response.Body); ; {
			line, err := lines.ReadBytes('\n')
			c.mutex.Lock()
			if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok && err == nil && !c.forgets {
				c.received.Write(line)
				json.Unmarshal(data, &c.parts)
			}
			close(c.changed)
			c.changed = make(chan struct{})
			c.mutex.Unlock()
			if err != nil {
				return
			}
		}
	}()
	c.await("epoch", ".")
	return c
}

// forget has the page read its events and drop them, since a real one decodes them on another machine.
func (c *client) forget() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.forgets = true
}

// until waits for the page's parts to pass a test, and returns them.
func (c *client) until(what string, passes func(parts map[string]string) bool) map[string]string {
	c.t.Helper()
	for late := time.After(2 * time.Minute); ; { // only so that a failure does not hang
		c.mutex.Lock()
		parts, changed := maps.Clone(c.parts), c.changed
		c.mutex.Unlock()
		if passes(parts) {
			return parts
		}
		select {
		case <-changed:
		case <-late:
			c.t.Fatalf("%s never came:\n%s\n%s\n%s", what, parts["alerts"], parts["ask"], parts["lines"])
		}
	}
}

// await waits for a part to match a pattern, and returns the last group of the match.
func (c *client) await(part, pattern string) string {
	c.t.Helper()
	wanted := regexp.MustCompile(pattern)
	parts := c.until(pattern, func(p map[string]string) bool { return wanted.MatchString(p[part]) })
	found := wanted.FindStringSubmatch(parts[part])
	return found[len(found)-1]
}

func (c *client) part(name string) string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.parts[name]
}

func (c *client) question() int {
	c.t.Helper()
	number, _ := strconv.Atoi(c.await("ask", `id="question"[^>]* data-number="(\d+)"`))
	return number
}

func (c *client) fetch(method, path string, body []byte) (status int, answer string) {
	c.t.Helper()
	request, _ := http.NewRequest(method, c.url+path, bytes.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.received.Write(data)
	return response.StatusCode, string(data)
}

// try names the page's epoch, unless the request has one.
func (c *client) try(verb string, r request) (status int, answer string) {
	c.t.Helper()
	if r.Epoch == "" {
		r.Epoch = c.part("epoch")
	}
	body, _ := json.Marshal(r)
	if status, answer = c.fetch("POST", "do/"+verb, body); status == http.StatusOK {
		json.Unmarshal([]byte(answer), &answer)
	}
	return status, answer
}

func (c *client) do(verb string, r request) string {
	c.t.Helper()
	status, answer := c.try(verb, r)
	if status != http.StatusOK {
		c.t.Fatalf("%s: %d %s", verb, status, answer)
	}
	return answer
}

// choose takes the option with some words, once it is offered, and waits for its question to close.
func (c *client) choose(words string) {
	c.t.Helper()
	option, _ := strconv.Atoi(c.await("ask", `data-option="(\d+)"[^>]*>`+regexp.QuoteMeta(words)+"<"))
	c.answer(option)
}

func (c *client) answer(option int) {
	c.t.Helper()
	number := c.question()
	c.do("choose", request{Question: number, Option: option})
	c.until("the next question", func(p map[string]string) bool {
		return !strings.Contains(p["ask"], `data-number="`+strconv.Itoa(number)+`"`)
	})
}
