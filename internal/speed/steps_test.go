//go:build unix

package speed

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
)

func figure(b *testing.B, output []byte) (value float64) {
	if _, err := fmt.Sscan(string(output), &value); err != nil {
		b.Fatalf("%q: %v", output, err)
	}
	return value
}

func hearts(b *testing.B) string    { return released(b, "examples/hearts") }
func gateRuler(b *testing.B) string { return released(b, "rulesets/gate-ruler") }

// BenchmarkSteps times a step of one program, which is written for the release's API.
func BenchmarkSteps(b *testing.B) {
	steps := func(name string, folder func(*testing.B) string, reads string) {
		b.Run(name+"/"+reads, func(b *testing.B) {
			timesAsFast(b, func(v version) float64 {
				output, _ := run(b, v.driver(b, "steps", folder(b), reads, "1"))
				return figure(b, output)
			})
		})
	}
	steps("hearts", hearts, "decision")
	steps("dominion", dominion, "decision")
	steps("gate-ruler", gateRuler, "view")
	steps("hearts", hearts, "log")
	steps("dominion", dominion, "log")
}

// BenchmarkWithoutWords compares a step of a Playout with a decision of `fuda sim`, both in the working tree.
func BenchmarkWithoutWords(b *testing.B) {
	share := func(name string, folder func(*testing.B) string, games int) {
		b.Run(name, func(b *testing.B) {
			var shares, costs []float64
			for b.Loop() {
				output, simulating := run(b, current.fuda(b, "sim", folder(b), "--games", strconv.Itoa(games), "--jobs", "1", "--json"))
				var result struct{ Decisions float64 }
				if err := json.Unmarshal(output, &result); err != nil {
					b.Fatal(err)
				}
				output, stepping := run(b, current.driver(b, "playout", folder(b), strconv.Itoa(games/2)))
				cost := stepping / figure(b, output)
				shares, costs = append(shares, simulating/result.Decisions/cost), append(costs, cost)
			}
			b.ReportMetric(median(costs)*1e9, "ns/op")
			b.ReportMetric(median(shares), "of-sim's-rate")
		})
	}
	share("hearts", hearts, 150_000)
	share("dominion", dominion, 600)
	share("gate-ruler", gateRuler, 3000)
}

// BenchmarkServe times a move of Hearts by the server's CPU, with its start-up.
func BenchmarkServe(b *testing.B) {
	b.Run("streamed", serveStreamed)
	b.Run("waiting", serveWaiting)
}

// serveStreamed sends its calls without waiting for answers, so it takes the first option each time.
func serveStreamed(b *testing.B) {
	const games, moves = 200, 52
	var calls bytes.Buffer
	for game := 1; game <= games; game++ {
		fmt.Fprintf(&calls, request, "new", fmt.Sprintf(`"ruleset": "examples/hearts", "seed": %d`, game))
		for range moves {
			fmt.Fprintf(&calls, request, "choose", fmt.Sprintf(`"game": %d, "option": 0`, game))
		}
		fmt.Fprintf(&calls, request, "close", fmt.Sprintf(`"game": %d`, game))
	}
	timesAsFast(b, func(v version) float64 {
		server := v.fuda(b, "serve")
		server.Dir, server.Stdin = b.TempDir(), bytes.NewReader(calls.Bytes())
		answers, seconds := run(b, server)
		if ended := bytes.Count(answers, []byte(`"over":true`)); ended != games {
			b.Fatalf("%d games of %d have ended", ended, games)
		}
		return seconds / (games * moves)
	})
}

const request = `{"jsonrpc": "2.0", "id": 1, "method": %q, "params": {%s}}` + "\n"

// serveWaiting waits for each answer, and so the server also pays for being woken.
func serveWaiting(b *testing.B) {
	const games = 400
	timesAsFast(b, func(v version) float64 {
		server := v.fuda(b, "serve")
		server.Dir = b.TempDir() // where the name is that of the built-in game, and no folder is read
		requests, _ := server.StdinPipe()
		answers, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			b.Fatal(err)
		}
		type result struct {
			Game    int
			Over    bool
			Options []struct{}
		}
		lines := bufio.NewScanner(answers)
		call := func(method, params string, values ...any) result {
			fmt.Fprintf(requests, request, method, fmt.Sprintf(params, values...))
			var answer struct{ Result *result }
			if !lines.Scan() || json.Unmarshal(lines.Bytes(), &answer) != nil || answer.Result == nil {
				b.Fatalf("%s gave %q", method, lines.Text())
			}
			return *answer.Result
		}
		random, moves := rand.New(rand.NewPCG(1, 2)), 0
		for seed := range games {
			game := call("new", `"ruleset": "examples/hearts", "seed": %d`, seed).Game
			for asked := call("decision", `"game": %d`, game); !asked.Over; moves++ {
				asked = call("choose", `"game": %d, "option": %d`, game, random.IntN(len(asked.Options)))
			}
			call("close", `"game": %d`, game)
		}
		requests.Close()
		if err := server.Wait(); err != nil {
			b.Fatal(err)
		}
		return (server.ProcessState.UserTime() + server.ProcessState.SystemTime()).Seconds() / float64(moves)
	})
}
