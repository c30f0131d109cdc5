package table

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// FuzzRequests sends a few requests to a new table's handler. Each line of the input is one: a letter for the link,
// a verb or a path, a space and the body. The body's fields replace those of a request that is up to date.
func FuzzRequests(f *testing.F) {
	for _, verb := range slices.Sorted(maps.Keys(verbs())) {
		f.Add("h" + verb + ` {"option":1,"seat":0,"card":1,"number":1,"yes":true,"text":"atk"}` + "\ng" + verb + " {}")
	}
	f.Add("hchoose {}\nhchoose {}\ngchoose {}\nhundo {}\ngconsent {\"yes\":true}\nhlook {\"number\":1}\nhbranch {}")
	f.Add("hconsole {\"text\":\"given p1.hand: \\\"Giant\\\"\"}\nhwhynot {\"card\":9}\nhreclaim {\"seat\":1}")
	f.Add("hconcede {}\ngrematch {}\nhconsent {\"yes\":true}\nswhy {\"number\":2}\nschoose {}\nh/save {}")
	f.Add("h/ \ng/picture/0 \ns/script/table.js \nh/new?game=examples/kuhn&seats=3 \nh/new {\"game\":[\"examples/kuhn\"]}")
	order := Order{Ruleset: "testdata/skirmish", Language: "en", Players: []string{match.Human, match.Human}}
	first := newGame(f, order.Ruleset, interp.Setup{Seed: 3})
	f.Fuzz(func(t *testing.T, script string) {
		const mostRequests = 12
		t.Chdir(t.TempDir()) // the console can write a file
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		table, _ := served(t, Config{})
		if err := table.Start(order, first.Clone(), false, nil); err != nil {
			t.Fatal(err)
		}
		links := map[byte]string{'h': table.Links().Host, 'g': table.Links().Seats[1].URL, 's': table.Links().Spectator}
		connect(t, links['g'])
		lines := strings.Split(script, "\n")
		for _, line := range lines[:min(len(lines), mostRequests)] {
			if line == "" || links[line[0]] == "" {
				continue
			}
			before := steps(table)
			answer := send(table, links[line[0]], line[1:])
			if answer.Code >= http.StatusInternalServerError {
				t.Fatalf("%q: %d %s", line, answer.Code, answer.Body)
			} else if (answer.Code != http.StatusOK || line[0] == 's') && steps(table) < before {
				t.Fatalf("%q has taken back a move: %d %s", line, answer.Code, answer.Body)
			} else if line[0] != 'h' && strings.Contains(answer.Body.String(), ".fuda:") {
				t.Fatalf("%q is shown the source: %s", line, answer.Body)
			}
		}
		if page := send(table, links['h'], "/ "); page.Code != http.StatusOK {
			t.Errorf("the host's page is now %d %s", page.Code, page.Body)
		}
	})
}

// send calls the handler in process. A path with a body is posted, and one without is got.
func send(table *Table, link, line string) *httptest.ResponseRecorder {
	path, body, _ := strings.Cut(line, " ")
	path, isPath := strings.CutPrefix(path, "/")
	data, method := []byte(body), http.MethodPost
	if !isPath {
		path, data = "do/"+path, upToDate(table, data)
	} else if body == "" {
		method = http.MethodGet
	}
	r, answer := httptest.NewRequest(method, link, bytes.NewReader(data)), httptest.NewRecorder()
	path, r.URL.RawQuery, _ = strings.Cut(path, "?")
	r.URL.Path += path
	// Events never end. The console's files go only where the test lets them.
	if unescaped, _ := url.PathUnescape(path); !strings.Contains(unescaped, "events") && !namesAFolder(data) {
		table.handler().ServeHTTP(answer, r)
	}
	return answer
}

func namesAFolder(body []byte) bool {
	var r request
	json.Unmarshal(body, &r) // the handler says what is wrong with it
	return strings.ContainsAny(r.Text, `/\~`)
}

func upToDate(table *Table, body []byte) []byte {
	r := inspect(table, func(g *game) request {
		seat, _ := g.played().Asked()
		q, _ := g.match.Question(seat)
		r := request{Epoch: g.epoch, Question: q.Number}
		if g.proposal != nil {
			r.Number = g.proposal.number
		}
		return r
	})
	if json.Unmarshal(body, &r) != nil {
		return body
	}
	body, _ = json.Marshal(r)
	return body
}
