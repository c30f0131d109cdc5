package serve

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/fuda/fuda/interp"
)

func TestIDsComeBackAsTheyWereWritten(t *testing.T) {
	c := newClient(t)
	for i, id := range []string{`0`, `-7`, `1.5`, `1e3`, `123456789012345678901234567890`, `""`, `"a\u0000<札>"`, `null`} {
		got := c.send(`{"jsonrpc":"2.0","id":` + id + `,"method":"new","params":{` + kuhn + `}}`)
		same(t, id, fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":{"game":%d,"players":2}}`+"\n", id, i+1), got)
	}
}

func TestNotificationsAndBatches(t *testing.T) {
	c := newClient(t)
	const notice = `{"jsonrpc":"2.0","method":"new","params":{` + kuhn + `}}`
	quiet := "\ufeff" + notice + "\r\n\r\n \n" + `{"jsonrpc":"2.0","method":"nonesuch"}` + "\n[" + notice + "," + notice + "]"
	same(t, "the answer to notifications", "", c.send(quiet))
	same(t, "games opened by them", 3, len(c.server.games))

	closing := strings.TrimSpace(requestLine("close", `"game":4`))
	var got []string
	for _, answer := range decode[[]reply](c, c.send("["+notice+","+closing+",[],"+closing+"]")) {
		if got = append(got, string(answer.ID)+" "+string(answer.Result)); answer.Error != nil {
			got[len(got)-1] += fmt.Sprint(answer.Error.Code)
		}
	}
	same(t, "a batch", []string{"1 {}", "null -32600", "1 -32001"}, got)
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	c := newClient(t)
	fresh, over, failing := c.open("new", kuhn), c.open("new", kuhn), c.open("new", pocket)
	c.call("choose", `"game":2,"option":0`)
	c.call("choose", `"game":2,"option":0`)
	saves := func() []json.RawMessage { return []json.RawMessage{c.save(fresh), c.save(over), c.save(failing)} }
	before := saves()
	source := func(text string) string { return fmt.Sprintf(`"sources":[{"name":"a.fuda","text":%s}]`, quoted(text)) }
	for _, bad := range []struct {
		line string
		code code
		says string
	}{
		{`{"jsonrpc":"2.0","id":1,`, codeParse, "whole on one line"},
		{`[{"jsonrpc":"2.0"`, codeParse, "not JSON"},
		{`{} {}`, codeParse, "at byte 4"},
		{"\"\xff\"", codeParse, "not UTF-8"},
		{strings.Repeat("[", 500_000), codeParse, "max depth"},
		{`[]`, codeRequest, "at least one call"},
		{`null`, codeRequest, "is an object"},
		{`{"id":1,"method":"close","params":{"game":1}}`, codeRequest, `"2.0"`},
		{`{"jsonrpc":"2.0","id":true,"method":"close","params":{"game":1}}`, codeRequest, "'id'"},
		{`{"jsonrpc":"2.0","method":1}`, codeRequest, "'method'"},
		{`{"jsonrpc":"2.0","id":1,"method":"close","params":1}`, codeRequest, "'params'"},
		{`{"jsonrpc":"2.0","id":1,"method":"close","params":[1]}`, codeParams, "by name"},
		{`{"jsonrpc":"2.0","id":1,"method":"close"}`, codeParams, "'game' is missing"},
		{requestLine("chose", ``), codeMethod, "did you mean 'choose'"},
		{requestLine("close", `"game":"1"`), codeParams, `not "1"`},
		{requestLine("close", `"game":1,"gane":1`), codeParams, "did you mean 'game'"},
		{requestLine("decision", `"game":9`), codeNoGame, "no open game 9"},
		{requestLine("choose", `"game":1`), codeParams, "'option' is missing"},
		{requestLine("choose", `"game":1,"option":null`), codeParams, "'option' is missing"},
		{requestLine("choose", `"game":1,"option":0.5`), codeParams, "not 0.5"},
		{requestLine("choose", `"game":1,"option":2`), codeParams, "from 0 to 1"},
		{requestLine("choose", `"game":1,"option":-1`), codeParams, "from 0 to 1"},
		{requestLine("choose", `"game":2,"option":0`), codeNotNow, "over"},
		{requestLine("choose", `"game":3,"option":1`), codeRules, "pocket.fuda:16:"},
		{requestLine("undo", `"game":1`), codeNotNow, "nothing to undo"},
		{requestLine("view", `"game":1`), codeParams, "'seat' is missing"},
		{requestLine("view", `"game":1,"seat":-2`), codeParams, "from 0 to 1"},
		{requestLine("events", `"game":1,"seat":2`), codeParams, "from 0 to 1"},
		{requestLine("events", `"game":1,"seat":0,"since":6`), codeParams, "from 0 to 5"},
		{requestLine("language", `"game":1,"seat":0,"language":"xx"`), codeParams, "the choices are en, ja"},
		{requestLine("why", `"game":1,"seat":0,"event":0`), codeParams, "from 1 to 5"},
		{requestLine("why", `"game":1,"seat":0,"card":"QS"`), codeParams, "'stat' is missing"},
		{requestLine("why_not", `"game":1,"seat":0,"action":"bett"`), codeParams, "did you mean 'bet'"},
		{requestLine("bot", `"game":1,"seed":1,"bot":"mtcs"`), codeParams, "did you mean 'mcts'"},
		{requestLine("bot", `"game":2,"seed":1,"bot":"random"`), codeNotNow, "over"},
		{requestLine("new", `"seed":1`), codeParams, "'ruleset' is missing"},
		{requestLine("new", `"ruleset":"gate-ruler"`), codeParams, "'seed' is missing"},
		{requestLine("new", `"ruleset":"gate-ruler","seed":-1`), codeParams, "not -1"},
		{requestLine("new", `"ruleset":"gate-rular","seed":1`), codeParams, "did you mean 'gate-ruler'"},
		{requestLine("new", `"seed":1,"ruleset":`+string(quoted(os.DevNull))), codeParams, "not an ordinary file"},
		{requestLine("new", kuhn+`,"players":0`), codeParams, "'players' must be"},
		{requestLine("new", kuhn+`,"players":4`), codeParams, "2 to 3 players"},
		{requestLine("new", kuhn+`,"variants":"x"`), codeParams, "a list of names"},
		{requestLine("new", kuhn+`,"variants":["x"]`), codeParams, "no variant 'x'"},
		{requestLine("new", kuhn+`,"decks":[null]`), codeParams, "'decks' must be"},
		{requestLine("new", pocket+`,"set":{"whispers":10}`), codeParams, "from 0 to 9"},
		{requestLine("new", pocket+`,"set":{"whispers":{}}`), codeParams, "'set' must be"},
		{requestLine("new", kuhn+`,"sources":[{"name":"a","text":""}]`), codeParams, "end in .fuda"},
		{requestLine("new", pocket+`,"sources":[{"name":"testdata/pocket.fuda","text":""}]`), codeParams, "two sources"},
		{requestLine("new", kuhn+","+source("\ncard 7")), codeRules, "a.fuda:2:6"},
		{requestLine("new", `"ruleset":"kona-spiel","seed":1,"decks":[{"list":"2 締切"}]`), codeDeck, "exactly 50 cards"},
		{requestLine("new", `"ruleset":"kona-spiel","seed":1,"decks":[{"list":"2 締切\n3 Nonesuch"}]`), codeRules, "p1_list:2:"},
		{requestLine("load", `"save":"x"`), codeParams, "'save' must be"},
		{requestLine("load", `"save":{}`), codeSave, "not a saved game"},
		{requestLine("load", `"save":`+strings.Replace(string(before[1]), `"pass"`, `"bet"`, 1)), codeSave, "checksum"},
		{strings.Repeat(" ", maxMessageMB<<20) + requestLine("close", `"game":1`), codeLimit, "limit of 16 MB"},
		{requestLine("load", `"save":[`+strings.Repeat("1,", 2_000_000)+"1]"), codeLimit, "limit of 2000000 keys and values"},
		{"[" + strings.Repeat("1,", maxBatch) + "1]", codeLimit, "limit of 10000 calls"},
		{requestLine("new", kuhn+`,"sources":[`+strings.Repeat("1,", maxSources)+"1]"), codeLimit, "limit of 1000 sources"},
		{requestLine("new", `"seed":1,"ruleset":"`+strings.Repeat("a", maxParamBytes)+`"`), codeLimit, "limit of 4096 bytes"},
	} {
		first, second, _ := strings.Cut(c.send(bad.line+"\n"+requestLine("decision", `"game":1`)), "\n")
		if got := decode[reply](c, first).Error; got == nil || got.Code != bad.code || !strings.Contains(got.Message, bad.says) {
			t.Errorf("%.120s: got %s, want error %d with %q", bad.line, first, bad.code, bad.says)
		}
		if !strings.Contains(second, "pass or bet") {
			t.Errorf("%.120s: the next line got %s", bad.line, second)
		}
	}
	same(t, "the games", before, saves())
	same(t, "the number of games", 3, len(c.server.games))
}

func TestTheLimitOnOpenGames(t *testing.T) {
	c := newClient(t)
	for id := range int64(maxGames - 1) {
		c.server.games[-1-id] = &openGame{}
	}
	last := c.open("new", kuhn)
	want := &refusal{Code: codeLimit, Message: "the limit of 10000 open games is reached; close one first"}
	same(t, "new", want, c.try("new", kuhn).Error)
	same(t, "load", want, c.try("load", `"save":%s`, c.save(last)).Error)
	c.call("close", `"game":%d`, last)
	same(t, "the next ID", last+1, c.open("new", kuhn))
}

// FuzzMessage reads no files, whatever ruleset an input names.
func FuzzMessage(f *testing.F) {
	const tiny = "game \"G\"\nmenu m\nphase game { ask first(seats) for m or pass }"
	for _, seed := range [][2]string{
		{"new", kuhn + `,"players":3,"variants":[],"decks":[],"set":{"a":[1,"b",true]},"language":"ja"`},
		{"new", kuhn + `,"decks":["a",{"list":"2 QS"}]`},
		{"new", `"seed":"1","sources":[{"name":"a.fuda","text":` + string(quoted(tiny)) + `}]`},
		{"load", `"save":{"format":"fuda-save","version":1,"steps":[{}]}`},
		{"decision", `"game":1`}, {"undo", `"game":1`}, {"save", `"game":1`}, {"close", `"game":1`},
		{"concede", `"game":1,"seat":0`}, {"waiting", `"game":1`}, {"question", `"game":1,"seat":1`},
		{"cancel", `"game":1,"seat":1,"number":17`}, {"why_not", `"game":1,"seat":0,"card":1`},
		{"choose", `"game":1,"option":1`}, {"bot", `"game":1,"bot":"greedy","seed":1`},
		{"view", `"game":1,"seat":"judge"`}, {"events", `"game":1,"seat":1,"since":2`},
		{"why", `"game":1,"seat":0,"event":2`}, {"why", `"game":1,"seat":0,"card":"QS","stat":"rank"`},
		{"why_not", `"game":1,"seat":0,"action":"call","args":[{"preposition":"to","name":"p2"}]`},
	} {
		f.Add(requestLine(seed[0], seed[1]))
	}
	f.Add(`[{"jsonrpc":"2.0","id":null,"method":"undo","params":{"game":1}},{"jsonrpc":"2.0","method":"x"},1]`)
	shared := newServer(Options{NoFiles: true}).programs
	f.Fuzz(func(t *testing.T, lines string) {
		c := newClient(t)
		c.server.programs = shared
		c.call("choose", `"game":%d,"option":0`, c.open("new", kuhn))
		shared = c.server.programs
		shared.recent = shared.recent[:1:1]
		before := c.server.games[1].game().Clone()
		// A notification can act unanswered, and a batch or a line can hold one.
		refusedOnly := !strings.Contains(strings.TrimSpace(lines), "\n")
		output := c.send(lines)
		for line := range strings.Lines(output) {
			if line[0] != '[' {
				line = "[" + line + "]"
			} else {
				refusedOnly = false
			}
			for _, answer := range decode[[]reply](c, line) {
				if answer.ID == nil || (answer.Result == nil) == (answer.Error == nil) || answer.Error != nil && answer.Error.Code == codeInternal {
					t.Fatalf("the answer is %s", line)
				}
				refusedOnly = refusedOnly && answer.Error != nil
			}
		}
		if refusedOnly && output != "" {
			same(t, "the number of games after a refusal", 1, len(c.server.games))
			same(t, "the game after a refusal", before.StepLogs(interp.Judge, 0), c.server.games[1].game().StepLogs(interp.Judge, 0))
		}
	})
}
