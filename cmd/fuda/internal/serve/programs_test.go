package serve

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func asking(prompt string) string {
	return fmt.Sprintf("game \"G\"\nmenu m %q\nphase game { ask first(seats) for m or pass }\n", prompt)
}

func (c client) prompt(game int64) string {
	return decode[wireDecision](c, c.call("decision", `"game":%d`, game)).Prompt
}

func TestNewAndLoadShareAProgram(t *testing.T) {
	c := newClient(t)
	first := c.open("new", kuhn)
	// A client's own JSON library sorts the keys and escapes other characters.
	rewritten, err := json.Marshal(decode[map[string]any](c, string(c.save(first))))
	c.check(err)
	for _, game := range []int64{c.open("new", kuhn), c.open("load", `"save":%s`, rewritten)} {
		if c.server.games[game].game().Program() != c.server.games[first].game().Program() {
			t.Errorf("game %d has a program of its own", game)
		}
	}
}

func TestAnEditedRulesetIsCompiledAgain(t *testing.T) {
	c, folder := newClient(t), t.TempDir()
	file := filepath.Join(folder, "g.fuda")
	for _, prompt := range []string{"one", "two", "one"} {
		c.check(os.WriteFile(file, []byte(asking(prompt)), 0o666))
		for _, path := range []string{folder, file} {
			same(t, path, prompt, c.prompt(c.open("new", `"seed":1,"ruleset":%s`, quoted(path))))
		}
	}
	same(t, "a game begun before the last edit", "two", c.prompt(3))
}

func TestTheCacheKeepsTheProgramsUsedLast(t *testing.T) {
	c := newClient(t)
	favourite := c.server.games[c.open("new", kuhn)].game().Program()
	for i := range maxPrograms + 1 {
		c.open("new", `"seed":1,"sources":[{"name":"g.fuda","text":%s}]`, quoted(asking(fmt.Sprint(i))))
		if c.server.games[c.open("new", kuhn)].game().Program() != favourite {
			t.Fatalf("the program in use was dropped after %d others", i+1)
		}
	}
	same(t, "programs kept", maxPrograms, len(c.server.programs.recent))
	same(t, "a game whose program was dropped", "0", c.prompt(c.open("load", `"save":%s`, c.save(2))))
	c.server.programs.add(&cached{size: maxCachedBytes})
	same(t, "programs kept beside a huge one", 1, len(c.server.programs.recent))
}

func TestNoFilesReadsOnlyWhatIsBuiltIn(t *testing.T) {
	c := client{t, newServer(Options{NoFiles: true})}
	c.open("new", kuhn)
	if got := c.try("new", pocket).Error; got == nil || !strings.Contains(got.Message, "no built-in ruleset") {
		t.Errorf("a path got %v", got)
	}
}

func TestSettingsCardsAndDeckLists(t *testing.T) {
	c := newClient(t)
	listed := c.open("new", `"ruleset":"initiative-deck","seed":"18446744073709551615","set":{"units":[2,"3"]}`)
	if save := string(c.save(listed)); !strings.Contains(save, `"params":{"units":"2,3"},"seed":"18446744073709551615"`) {
		t.Errorf("the save starts %.300s", save)
	}
	const table = `"sources":[{"name":"mine.csv","text":"name,kind,power\nBear,beast,4\n"},{"name":"mine.fuda","text":"deck bears { pocket: \"Bear\" }"}]`
	for range 2 { // the second comes from the cache
		game := c.open("new", pocket+`,`+table+`,"decks":["bears",{"list":"2 Bear"}]`)
		for seat, want := range []int{1, 2} {
			same(t, "bears in a pocket", want, strings.Count(c.call("view", `"game":%d,"seat":%d`, game, seat), `"Bear"`))
		}
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first leaves what sync.Pool holds
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// growth is the live heap's, over some games that are opened, played and closed.
func growth(t testing.TB, games int) (before, after int64) {
	c := newClient(t)
	play := func(games int) {
		for range games {
			game := fmt.Sprintf(`"game":%d`, c.open("new", kuhn))
			c.send(requestLine("choose", game+`,"option":0`) + requestLine("events", game+`,"seat":0`) + requestLine("close", game))
		}
	}
	play(100)
	before = liveHeap()
	play(games)
	after = liveHeap()
	runtime.KeepAlive(c.server)
	return before, after
}

func TestClosedGamesLeaveNothing(t *testing.T) {
	const games, mostBytesAGame = 3000, 8
	if before, after := growth(t, games); after-before > games*mostBytesAGame {
		t.Errorf("the live heap grew from %d to %d bytes", before, after)
	}
}

func BenchmarkHeapOver100000Games(b *testing.B) {
	for b.Loop() {
		before, after := growth(b, 100_000)
		b.ReportMetric(float64(before), "B-before")
		b.ReportMetric(float64(after), "B-after")
	}
}

func BenchmarkOpen(b *testing.B) {
	const start = `"ruleset":"gate-ruler","seed":1`
	warm := newClient(b)
	for _, call := range [][2]string{{"new", start}, {"load", `"save":` + string(warm.save(warm.open("new", start)))}} {
		for _, cache := range []string{"cached", "uncached"} {
			b.Run(call[0]+"/"+cache, func(b *testing.B) {
				for b.Loop() {
					if cache == "uncached" {
						warm.server.programs.recent = nil
					}
					warm.call("close", `"game":%d`, warm.open(call[0], "%s", call[1]))
				}
			})
		}
	}
}
