package serve

import (
	"strings"
	"testing"
	"time"
)

func (c client) refused(want code, method, params string, args ...any) {
	c.Helper()
	if answer := c.try(method, params, args...); answer.Error == nil || answer.Error.Code != want {
		c.Fatalf("%s gives %s, %v; want the code %d", method, answer.Result, answer.Error, want)
	}
}

func TestACallThatRunsTooLongIsStopped(t *testing.T) {
	c := newClient(t)
	game := c.open("new", kuhn)
	before := c.save(game)
	c.server.timeout = time.Nanosecond
	c.refused(codeLimit, "bot", `"game":%d,"bot":"mcts:100000","seed":1`, game)
	c.refused(codeLimit, "choose", `"game":%d,"option":0`, game)
	c.refused(codeLimit, "load", `"save":%s`, before)
	c.refused(codeLimit, "new", kuhn)
	c.server.timeout = time.Minute
	same(t, "the game", string(before), string(c.save(game)))
}

func TestTheLimitOnMemory(t *testing.T) {
	c := client{t, newServer(Options{MemoryMB: 1})}
	first := c.open("new", kuhn)
	for c.try("new", kuhn).Error == nil {
	}
	if games := len(c.server.games); games < 10 || games > 200 {
		t.Fatalf("%d games of Kuhn Poker fill a MB", games)
	}
	c.refused(codeLimit, "new", kuhn)
	c.call("view", `"game":%d,"seat":0`, first)
	for id := range c.server.games {
		c.call("close", `"game":%d`, id)
	}
	same(t, "the bytes of no games", 0, c.server.memory.bytes)
	c.open("new", kuhn)
}

func TestConcedingAndStaleMoves(t *testing.T) {
	c := newClient(t)
	game := c.open("new", kuhn+`,"players":3`)
	number := decode[struct{ Number int }](c, c.call("question", `"game":%d,"seat":0`, game)).Number
	c.call("choose", `"game":%d,"option":1,"seat":0,"number":%d`, game, number)
	c.refused(codeStale, "choose", `"game":%d,"option":1,"seat":0,"number":%d`, game, number)
	same(t, "who is asked", `{"seats":[1]}`, c.call("waiting", `"game":%d`, game))
	if next := c.call("concede", `"game":%d,"seat":1`, game); !strings.Contains(next, `"seat":2`) {
		t.Fatalf("after p2 concedes: %s", next)
	}
	c.refused(codeNotNow, "concede", `"game":%d,"seat":1`, game)
	ending := `{"over":true,"scores":[2,-1,-1],"winners":[0]}`
	same(t, "the end", ending, c.call("concede", `"game":%d,"seat":2`, game))
}
