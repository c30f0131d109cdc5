package table

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp"
)

// seated opens the game of secrets, with a page for each seat and one for the spectators.
func seated(t *testing.T, seed uint64) (table *Table, north, south, spectator *client) {
	table = started(t, Order{Ruleset: "testdata/secrets"}, interp.Setup{Seed: seed})
	links := table.Links()
	return table, connect(t, links.Seats[0].URL), connect(t, links.Seats[1].URL), connect(t, links.Spectator)
}

func TestRefusalsChangeNothing(t *testing.T) {
	table, north, south, spectator := seated(t, 1)
	move := fmt.Sprintf(`{"epoch": %q, "question": %d, "option": 0}`, north.part("epoch"), north.question())
	own, _ := url.Parse(north.url)
	for name, c := range map[string]struct {
		url, body, host, origin string
		want                    int
	}{
		"a wrong token":       {url: "http://" + own.Host + "/" + newToken() + "/do/choose", want: 404},
		"no token":            {url: "http://" + own.Host + "/do/choose", want: 404},
		"a foreign host":      {host: "cards.example:" + own.Port(), want: 403},
		"a foreign address":   {host: "192.0.2.1:" + own.Port(), want: 403},
		"a foreign origin":    {origin: "http://cards.example", want: 403},
		"another port's page": {origin: "http://127.0.0.1:1", want: 403},
		"a page of no origin": {origin: "null", want: 403},
		"another seat's move": {url: south.url + "do/choose", want: 409},
		"a spectator's move":  {url: spectator.url + "do/choose", want: 403},
		"the host's move":     {url: table.Links().Host + "do/choose", want: 403},
		"a seat's console":    {url: north.url + "do/console", want: 403},
		"a seat's judge":      {url: north.url + "do/judge", want: 403},
		"a seat's save":       {url: north.url + "save", want: 403},
		"a seat's new game":   {url: north.url + "new", want: 403},
		"a spectator's undo":  {url: spectator.url + "do/undo", want: 403},
		"an earlier game":     {body: strings.Replace(move, north.part("epoch"), "old", 1), want: 409},
		"another question":    {body: strings.Replace(move, `"question": `, `"question": 16`, 1), want: 409},
		"no question":         {body: strings.Replace(move, "question", "other", 1), want: 409},
		"no such option":      {body: strings.Replace(move, `"option": 0`, `"option": 99`, 1), want: 400},
		"no JSON":             {body: move[1:], want: 400},
		"too much":            {body: move + strings.Repeat(" ", maxBodyKB<<10), want: 413},
	} {
		if c.url == "" {
			c.url = north.url + "do/choose"
		}
		if c.body == "" {
			c.body = move
		}
		request, _ := http.NewRequest("POST", c.url, strings.NewReader(c.body))
		if c.host != "" {
			request.Host = c.host
		}
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want || steps(table) != 0 {
			t.Errorf("%s: status %d, want %d; the game has %d steps", name, response.StatusCode, c.want, steps(table))
		}
	}
	for i, want := range []int{200, 409} { // a double click
		status, _ := north.fetch("POST", "do/choose", []byte(move))
		if (status == 200) != (want == 200) || steps(table) != 1 {
			t.Errorf("click %d: status %d, and %d steps", i+1, status, steps(table))
		}
	}
}

func TestAFloodOnOneLinkLeavesTheOthers(t *testing.T) {
	table, north, _, spectator := seated(t, 1)
	table.screenOf(filepath.Base(spectator.url)).rate.SetLimit(0) // so that a slow machine meets the limit too
	served := 0
	for range 2 * maxBurst {
		if status, _ := spectator.fetch("GET", "script/dom.js", nil); status == 200 {
			served++
		} else if status != 429 {
			t.Fatal(status)
		}
	}
	if served > maxBurst {
		t.Errorf("%d requests were served", served)
	}
	north.answer(0)
}

func TestAProxyHasItsOwnName(t *testing.T) {
	public, _ := url.Parse("https://cards.example/night")
	table, _ := served(t, Config{Public: public})
	order := Order{Ruleset: "examples/kuhn", Language: "en"}
	if err := table.Start(order, newGame(t, order.Ruleset, interp.Setup{}), false, nil); err != nil {
		t.Fatal(err)
	}
	token, ok := strings.CutPrefix(table.Links().Spectator, "https://cards.example/night/")
	request, _ := http.NewRequest("GET", "http://"+table.listener.Addr().String()+"/"+token, nil)
	request.Host = "cards.example"
	request.Header.Set("Origin", "https://cards.example")
	response, err := http.DefaultClient.Do(request)
	if err != nil || !ok || response.StatusCode != 200 {
		t.Fatal(table.Links(), response, err)
	}
	response.Body.Close()
}

// playSecrets plays a whole game, in which each page asks all that it can. South answers first, and so early.
func playSecrets(t *testing.T, seed uint64, southPicks int) (table *Table, north, south, spectator *client) {
	table, north, south, spectator = seated(t, seed)
	pages := []*client{north, south, spectator}
	for turn := range 4 {
		for _, c := range pages[:2] {
			c.await("ask", "in secret")
		}
		south.answer(southPicks)
		north.answer(0)
		active := pages[turn%2]
		active.await("ask", "stumble")
		active.try("choose", request{Question: active.question(), Option: 1})
		for _, c := range pages {
			c.await("alerts", "A rule has failed")
			for _, path := range []string{"", "table.css"} {
				c.fetch("GET", path, nil)
			}
			c.do("log", request{})
			for n := -2; n < 12; n++ {
				c.try("why", request{Number: n})
				c.try("whynot", request{Card: interp.CardID(n)})
				c.try("whystat", request{Card: interp.CardID(n), Text: "worth"})
			}
		}
		active.choose("wait")
	}
	for _, c := range pages {
		c.await("ask", "Won by|You win|You lose")
	}
	return table, north, south, spectator
}

func TestNoScreenIsSentASecret(t *testing.T) {
	const seed = 918273645
	table, north, south, spectator := playSecrets(t, seed, 0)
	everyones := []string{fmt.Sprint(seed), `game\.fuda`, "turn_number", "north.svg", table.host.token}
	for name, c := range map[string]struct {
		*client
		sees    string
		secrets []string
	}{
		"north":     {north, `North \d`, []string{`South \d`, filepath.Base(south.url)}},
		"south":     {south, `South \d`, []string{`North \d`, "pictured picture-", filepath.Base(north.url)}},
		"spectator": {spectator, "Common|waits", []string{`(North|South) \d`, "pictured picture-", "your die"}},
	} {
		c.mutex.Lock()
		received := c.received.Bytes()
		if !regexp.MustCompile(c.sees).Match(received) {
			t.Errorf("%s was never sent %s", name, c.sees)
		}
		for _, secret := range append(c.secrets, everyones...) {
			if at := regexp.MustCompile(secret).FindIndex(received); at != nil {
				t.Errorf("%s was sent %s: %s", name, secret, received[max(at[0]-80, 0):at[1]])
			}
		}
		c.mutex.Unlock()
	}
}

// Other shuffles, dice and secret choices leave nothing different on a spectator's page, not even an id.
func TestGamesThatLookAlikeGiveTheSamePage(t *testing.T) {
	var pages []map[string]string
	for picks, seed := range []uint64{1, 2} {
		_, _, _, spectator := playSecrets(t, seed, picks)
		parts := spectator.until("the page", func(map[string]string) bool { return true })
		delete(parts, "epoch")
		parts["log"] = spectator.do("log", request{})
		pages = append(pages, parts)
	}
	if diff := cmp.Diff(pages[0], pages[1]); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTheHostReadsAFailingRule(t *testing.T) {
	table, north, south, _ := seated(t, 1)
	host := connect(t, table.Links().Host)
	north.answer(0)
	south.answer(0)
	north.await("ask", "stumble")
	before, number := steps(table), north.question()
	status, answer := north.try("choose", request{Question: number, Option: 1})
	if status != 422 || strings.Contains(answer, "score") {
		t.Errorf("the seat is told %d %s", status, answer)
	}
	host.await("alerts", `game.fuda:\d+:\d+: error: .*\n.*you.score = 1 /`)
	if steps(table) != before {
		t.Error("the game has left its decision")
	}
	north.choose("wait")
	host.until("no alert", func(p map[string]string) bool { return p["alerts"] == "" })
}

func TestUndoAsksTheOthers(t *testing.T) {
	table, north, south, spectator := seated(t, 1)
	north.answer(0)
	south.answer(0)
	north.choose("wait")
	played := steps(table)

	north.do("undo", request{})
	south.await("alerts", "p1 asks to take back")
	if status, _ := north.try("consent", request{Number: 1, Yes: true}); status != 403 {
		t.Errorf("a seat agreed with itself: %d", status)
	}
	south.do("consent", request{Number: 1})
	spectator.await("lines", "p2 says no")

	north.do("undo", request{})
	if status, _ := south.try("consent", request{Number: 1, Yes: true}); status != 409 || steps(table) != played {
		t.Errorf("an answer to the first request counted for the second: %d", status)
	}
	epoch := north.part("epoch")
	south.do("consent", request{Number: 2, Yes: true})
	north.await("ask", "stumble")
	if status, _ := north.try("undo", request{Epoch: epoch}); status != 409 || steps(table) != played-1 {
		t.Errorf("a second click on undo: status %d, and %d steps of %d", status, steps(table), played)
	}
}

func TestTheHostsScreenChangesHands(t *testing.T) {
	table := started(t, Order{Ruleset: "testdata/secrets"}, interp.Setup{})
	host := connect(t, table.Links().Host)
	shows := func() string {
		parts := host.until("the page", func(map[string]string) bool { return true })
		page := parts["hand"] + parts["board"] + parts["lines"] + parts["ask"]
		return fmt.Sprint(strings.Contains(page, "North"), strings.Contains(page, "South"))
	}
	var got []string
	for seat, name := range []string{"p1", "p2"} {
		host.await("ask", "Hand the screen to "+name)
		got = append(got, shows())
		host.do("sit", request{Seat: seat})
		host.await("ask", "in secret")
		got = append(got, shows())
		host.answer(0)
	}
	if diff := cmp.Diff([]string{"false false", "true false", "false false", "false true"}, got); diff != "" {
		t.Errorf("whether it shows North's and South's cards (-want +got):\n%s", diff)
	}

	south := connect(t, table.Links().Seats[1].URL)
	south.await("lines", "Until now, the host&#39;s screen played that seat")
	host.do("judge", request{Yes: true})
	south.await("alerts", "The host can see every hidden card")
	host.do("judge", request{})
	host.do("console", request{Text: "eval p2.hand"})
	south.await("lines", "The host has used the console: eval")
	host.fetch("POST", "save", nil)
	south.await("lines", "The host has saved the game")

	host.do("reclaim", request{Seat: 1})
	if status, _ := south.fetch("GET", "", nil); status != 404 || table.Links().Seats[1].URL == south.url {
		t.Errorf("the old link gives %d", status)
	}
}

func TestAFinishedGameIsKeptWithItsNotes(t *testing.T) {
	table, north, south, _ := seated(t, 1)
	north.do("name", request{Text: " Ann\u202e "})
	if status, _ := south.try("name", request{Text: "ann"}); status != 400 {
		t.Errorf("two seats have one name: %d", status)
	}
	north.answer(0)
	north.do("note", request{Text: "I hold\nnothing good"})
	north.await("lines", "p1 Ann: I hold nothing good")
	south.do("concede", request{Seat: 1})
	north.await("ask", "You win")
	south.await("ask", "You lose to Ann")
	if strings.Contains(south.do("log", request{}), "nothing good") {
		t.Error("the other seat reads the note")
	}

	data, err := os.ReadFile(inspect(table, func(g *game) string { return g.Playtest }))
	if err != nil {
		t.Fatal(err)
	}
	saved, err := interp.Load(data)
	if err != nil || !saved.Over() {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]interp.Note{{Step: 1, By: "Ann", Text: "I hold nothing good"}}, saved.Notes()); diff != "" {
		t.Error(diff)
	}

	first := inspect(table, func(g *game) string { return g.Playtest })
	south.do("undo", request{})
	north.do("consent", request{Number: 1, Yes: true})
	north.await("ask", "Waiting")
	north.do("concede", request{})
	south.await("ask", "You win")
	if kept, _ := os.ReadDir(filepath.Dir(first)); len(kept) != 2 {
		t.Errorf("two endings are kept in %d files", len(kept))
	}

	south.do("rematch", request{})
	north.await("alerts", "p2 asks for a rematch")
	north.do("consent", request{Number: 2, Yes: true})
	south.await("ask", "in secret")
	again, _ := inspect(table, func(g *game) *interp.Game { return g.played().Clone() }).Save()
	if bytes.Contains(again, []byte(`"seed": "1"`)) || bytes.Contains(again, []byte("nothing good")) {
		t.Error("the rematch has the last game's seed or notes")
	}
}

func TestAPauseNeedTellNothing(t *testing.T) {
	source := filepath.Join(t.TempDir(), "pause.fuda")
	const game = `game "Pause"
		use drawing
		menu main
		phase game { for you in players { let c = may always choose a you.hand as "answer?"; ask you for main or pass } }`
	if err := os.WriteFile(source, []byte(game), 0o666); err != nil {
		t.Fatal(err)
	}
	table := started(t, Order{Ruleset: source}, interp.Setup{})
	north, south := connect(t, table.Links().Seats[0].URL), connect(t, table.Links().Seats[1].URL)
	south.do("stops", request{Yes: true})
	north.await("ask", "answer")
	north.answer(0)
	south.await("ask", "answer") // and north was not asked to pass
	south.answer(0)
	south.choose("pass")
	north.await("ask", "A draw")
}

func TestAPlayerWhoMightHaveAnAnswerIsAskedToPass(t *testing.T) {
	source := filepath.Join(t.TempDir(), "bluff.fuda")
	const game = `game "Bluff"
		use drawing
		menu main
		card "Dud": card {}
		card "Trap": card {}
		action spring c: "Trap" in you.hand at main { }
		phase game {
			let side = choose 1..2 by first(seats)
			let you = last(seats)
			you.deck: "Trap", "Dud"
			shuffle you.deck
			ask you for main or pass // with no hand, as all can see
			draw 1
			ask you for main or pass
		}`
	if err := os.WriteFile(source, []byte(game), 0o666); err != nil {
		t.Fatal(err)
	}
	waits := func(seed uint64, hurries bool) bool {
		table := started(t, Order{Ruleset: source, Players: []string{ByLink, ByLink}}, interp.Setup{Seed: seed})
		if hurries {
			south := connect(t, table.Links().Seats[1].URL)
			south.do("hurries", request{Yes: true})
		}
		north := connect(t, table.Links().Seats[0].URL)
		north.answer(0)
		return north.await("ask", "Waiting for p2|A draw") != "A draw" && steps(table) == 2
	}
	hurried := map[bool]int{}
	for seed := range uint64(8) {
		if !waits(seed, false) {
			t.Errorf("seed %d: the game did not wait at p2's last question, and there alone", seed)
		}
		hurried[waits(seed, true)]++
	}
	if hurried[true] == 0 || hurried[false] == 0 {
		t.Errorf("a player who hurries should be asked only with the Trap, but the waits were %v", hurried)
	}
}

func TestNobodyElseIsToldWhoWeighsAHiddenCard(t *testing.T) {
	source := filepath.Join(t.TempDir(), "trap.fuda")
	const game = `game "Trap"
		use drawing, settling
		event knock
		card "Trap": card { while in hand { on knock { may "spring?" { you.score = 1 } } } }
		deck empty { }
		deck trap { hand: "Trap" }
		phase game { knock; settle }`
	if err := os.WriteFile(source, []byte(game), 0o666); err != nil {
		t.Fatal(err)
	}
	links := started(t, Order{Ruleset: source}, interp.Setup{Decks: []string{"empty", "trap"}}).Links()
	north, south := connect(t, links.Seats[0].URL), connect(t, links.Seats[1].URL)
	south.await("ask", "show Trap")
	if page := north.part("ask") + north.part("board"); regexp.MustCompile("Waiting| asked").MatchString(page) {
		t.Errorf("the other seat is told:\n%s", page)
	}
}
