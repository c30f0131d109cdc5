package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/table"
	"github.com/fuda/fuda/interp/sim"
)

var kills = flag.Int("kills", 5, "how often to kill a table")

// openedTable is a process of fuda play.
type openedTable struct {
	table.Links
	t       *testing.T
	process *exec.Cmd
}

func openTable(t *testing.T, state string, args ...string) openedTable {
	t.Helper()
	o := openedTable{t: t, process: exec.Command("fuda", append([]string{"play", "--json", "--no-browser"}, args...)...)}
	o.process.Env, o.process.Stderr = append(os.Environ(), "XDG_STATE_HOME="+state), os.Stderr
	out, _ := o.process.StdoutPipe()
	if err := o.process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(o.kill)
	line, _ := bufio.NewReader(out).ReadBytes('\n')
	if err := json.Unmarshal(line, &o.Links); err != nil {
		t.Fatalf("fuda play %q printed %q", args, line)
	}
	return o
}

func (o openedTable) kill() {
	o.process.Process.Kill()
	o.process.Wait()
}

// page gets a path under the host's link.
func (o openedTable) page(path string) string {
	o.t.Helper()
	response, err := http.Get(o.Host + path)
	if err != nil || response.StatusCode != http.StatusOK {
		o.t.Fatal(response, err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

var (
	openQuestion = regexp.MustCompile(`id="question"[^>]* data-number="(\d+)"`)
	movesSoFar   = regexp.MustCompile(`moves <b>(\d+)`)
)

// playUntilKilled answers a seat's questions, and gives the first and the last count of moves that it was shown.
func playUntilKilled(url string, opened chan<- bool) (first, last int) {
	defer close(opened)
	response, err := http.Get(url + "events")
	if err != nil {
		return -1, -1
	}
	defer response.Body.Close()
	parts, lines := map[string]string{}, bufio.NewReader(response.Body)
	for frames := 0; ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return first, last
		} else if data, ok := strings.CutPrefix(line, "data: "); !ok || json.Unmarshal([]byte(data), &parts) != nil {
			continue
		}
		if found := movesSoFar.FindStringSubmatch(parts["phases"]); found != nil {
			fmt.Sscan(found[1], &last)
		}
		frames++
		if frames == 1 {
			first = last
			opened <- true
		}
		if found := openQuestion.FindStringSubmatch(parts["ask"]); found != nil {
			move := fmt.Sprintf(`{"epoch": %q, "question": %s, "option": %d}`, parts["epoch"], found[1], last%3)
			if response, err := http.Post(url+"do/choose", "application/json", strings.NewReader(move)); err == nil {
				response.Body.Close()
			}
		}
	}
}

func TestAKilledTableResumesWithEveryMoveThatWasShown(t *testing.T) {
	state, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	game := filepath.Join(state, "count.fuda")
	writeFile(t, game, `game "Count"
		var moves: int
		phase game { while true { for you in players {
			you.score += random(1..6) * (choose 1..3)
			moves += 1
		} } }`)
	opened := openTable(t, state, game, "--bots", "link,random", "--pace", "0")
	links, shown := opened.Links, 0
	for kill := range *kills {
		ready, killed := make(chan bool, 1), opened
		go func() {
			<-ready
			time.Sleep(time.Duration(random.IntN(150_000)) * time.Microsecond)
			killed.process.Process.Kill()
		}()
		first, last := playUntilKilled(links.Seats[0].URL, ready)
		opened.kill()
		if first < shown {
			t.Fatalf("after kill %d, the game has %d moves of the %d that were shown", kill, first, shown)
		}
		opened, shown = openTable(t, state, "--resume", "--pace", "0"), last
		if diff := cmp.Diff(links, opened.Links); diff != "" {
			t.Fatalf("the links have changed:\n%s", diff)
		}
	}
	if t.Logf("%d moves", shown); shown == 0 {
		t.Error("no move was made")
	}
}

// A table that an earlier release closed opens in this one.
func TestAKeptTableOfVersion1Resumes(t *testing.T) {
	state := t.TempDir()
	os.Mkdir(filepath.Join(state, "fuda"), 0o700)
	writeFile(t, filepath.Join(state, "fuda", "table-1.jsonl"), readFile(t, "testdata/table_v1.jsonl"))
	opened := openTable(t, state, "--resume", "--listen", "127.0.0.1:0")
	response, err := http.Post(opened.Host+"save", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var save struct{ Steps, Notes []json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&save); err != nil || len(save.Steps) != 2 || len(save.Notes) != 1 {
		t.Errorf("it has %d steps and %d notes: %v", len(save.Steps), len(save.Notes), err)
	}
}

func TestAPortInUseSaysSo(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	var output strings.Builder
	status := run([]string{"play", "--no-browser", "--listen", taken.Addr().String()}, nil, &output, &output)
	if status != 1 || !strings.Contains(output.String(), "is in use") {
		t.Errorf("status %d: %s", status, &output)
	}
}

func TestSavesGiveTheReportOfTheirBatch(t *testing.T) {
	const games = 8
	ruleset, _ := load.Ruleset("gate-ruler", nil)
	program, err := ruleset.Compile()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for number := 1; number <= games; number++ {
		game, err := sim.Replay(program, sim.Options{Games: games}, number)
		if err != nil {
			t.Fatal(err)
		}
		save, _ := game.Save()
		writeFile(t, filepath.Join(folder, fmt.Sprint(number, ".save")), string(save))
	}
	want := decodeSimResult(t, fuda(t, "", "sim", "gate-ruler", "--games", fmt.Sprint(games), "--json"))
	got := decodeSimResult(t, fuda(t, "", "sim", folder, "--json"))
	// A save does not keep who played, or the chances of its draws.
	whoPlayed := cmp.Options{
		cmpopts.IgnoreFields(sim.Result{}, "Bots"), cmpopts.IgnoreFields(sim.Settings{}, "Bots", "Release"),
		cmpopts.IgnoreFields(sim.Card{}, "Lift", "Luck"),
		cmpopts.SortSlices(func(a, b sim.Card) bool { return a.Deck+a.Name < b.Deck+b.Name }),
	}
	want.Cards = slices.DeleteFunc(want.Cards, func(c sim.Card) bool { return c.Drawn+c.Played == 0 })
	if diff := cmp.Diff(want, got, whoPlayed); diff != "" || len(got.Cards) == 0 {
		t.Errorf("(-sim +saves):\n%s", diff)
	}
}
