package serve

import "testing"

func TestASeatIsToldNothingOfADeclinedAbility(t *testing.T) {
	var first []string
	paused := 0
	const seeds = 6
	for seed := range seeds {
		c := newClient(t)
		game := c.open("new", `"ruleset":"testdata/alarm.fuda","seed":%d`, seed)
		if decode[struct{ Seat int }](c, c.call("choose", `"game":%d,"option":0`, game)).Seat == 1 {
			c.call("choose", `"game":%d,"option":1`, game)
			paused++
		}
		var told []string
		for _, method := range []string{"view", "events", "why", "question"} {
			told = append(told, c.call(method, `"game":%d,"seat":0`, game))
		}
		told = append(told, c.call("bot", `"game":%d,"bot":"mcts:20","seed":1`, game))
		if first == nil {
			first = told
		}
		same(t, "what p1 is told", first, told)
	}
	if paused == 0 || paused == seeds {
		t.Errorf("p2 has the card in %d games of %d", paused, seeds)
	}
}
