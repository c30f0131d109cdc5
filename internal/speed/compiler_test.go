//go:build unix

package speed

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/fuda/fuda/internal/cardpool"
)

// BenchmarkCheck times whole commands. Gate Ruler has grown since the release, so "built-in" has more to do.
func BenchmarkCheck(b *testing.B) {
	command := func(name string, args ...string) {
		b.Run(name, func(b *testing.B) {
			timesAsFast(b, func(v version) float64 {
				_, seconds := run(b, v.fuda(b, args...))
				return seconds
			})
		})
	}
	command("same-rules", "check", gateRuler(b))
	command("built-in", "check", "gate-ruler")
	command("start-up", "sim", gateRuler(b), "--games", "1", "--jobs", "1")
}

func writeFile(b *testing.B, name, text string) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func cpuSeconds(command *exec.Cmd) float64 {
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// BenchmarkLint lints the release's Gate Ruler with a pool of cards, and gives the working tree's peak of memory.
func BenchmarkLint(b *testing.B) {
	for _, size := range []int{3_000, 30_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			pool, peak := writeFile(b, "pool.fuda", cardpool.Source(size)), int64(0)
			timesAsFast(b, func(v version) float64 {
				lint := v.fuda(b, "lint", gateRuler(b), "--with", pool, "--json")
				output, _ := lint.Output() // it fails, since there are warnings
				if text := string(output); !strings.Contains(text, `"warning"`) || strings.Contains(text, `"error"`) {
					b.Fatalf("%s gave %.500s", lint, text)
				}
				if v == current {
					peak = max(peak, int64(lint.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
				}
				return cpuSeconds(lint)
			})
			if runtime.GOOS != "darwin" {
				peak *= 1024
			}
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
		})
	}
}

// BenchmarkEdit times the language server from an edit to its diagnostics, as the difference between a session with
// edits and one without. Each edit gives one card of 3,000 the kind, stats and abilities of a card outside the pool.
func BenchmarkEdit(b *testing.B) {
	const size = 3_000
	cards := strings.SplitAfter(cardpool.Source(size+100), "\n\n")
	session := func(v version, edits int) float64 {
		pool, random := append([]string(nil), cards[:size]...), rand.New(rand.NewPCG(1, 2))
		path := writeFile(b, "pool.fuda", strings.Join(pool, ""))
		server := startEditor(b, v.fuda(b, "lsp"))
		server.send("initialize", map[string]any{"initializationOptions": map[string]any{"ruleset": gateRuler(b)}})
		for version := range edits + 1 {
			document := map[string]any{"uri": "file://" + path, "version": version + 1}
			if version == 0 {
				document["text"] = strings.Join(pool, "")
				server.send("textDocument/didOpen", map[string]any{"textDocument": document})
			} else {
				at := random.IntN(size)
				name, _, _ := strings.Cut(pool[at], ": ")
				_, members, _ := strings.Cut(cards[size+version], ": ")
				pool[at] = name + ": " + members
				changes := []any{map[string]any{"text": strings.Join(pool, "")}}
				server.send("textDocument/didChange", map[string]any{"textDocument": document, "contentChanges": changes})
			}
			server.awaitWarnings(version + 1)
		}
		return server.stop()
	}
	timesAsFast(b, func(v version) float64 {
		edits := map[version]int{release: 2, current: 20}[v]
		return (session(v, edits) - session(v, 0)) / float64(edits)
	})
}

// editor is a client of the language server.
type editor struct {
	*testing.B
	server   *exec.Cmd
	requests io.WriteCloser
	answers  *textproto.Reader
}

func startEditor(b *testing.B, server *exec.Cmd) editor {
	requests, _ := server.StdinPipe()
	answers, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	return editor{b, server, requests, textproto.NewReader(bufio.NewReader(answers))}
}

func (e editor) send(method string, params any) {
	message := map[string]any{"jsonrpc": "2.0", "method": method, "params": params}
	if method == "initialize" {
		message["id"] = 1
	}
	body, _ := json.Marshal(message)
	fmt.Fprintf(e.requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (e editor) awaitWarnings(version int) {
	const warning = 2
	var message struct {
		Params struct {
			Version     int
			Diagnostics []struct{ Severity int }
		}
	}
	for message.Params.Version != version {
		header, err := e.answers.ReadMIMEHeader()
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, size)
		if _, short := io.ReadFull(e.answers.R, body); err != nil || short != nil || json.Unmarshal(body, &message) != nil {
			e.Fatalf("the server gave %q: %v", body, err)
		}
	}
	if found := message.Params.Diagnostics; len(found) == 0 || found[0].Severity != warning {
		e.Fatalf("version %d has %v, and not warnings", version, found)
	}
}

func (e editor) stop() (seconds float64) {
	e.requests.Close()
	_, _ = io.Copy(io.Discard, e.answers.R)
	_ = e.server.Wait() // it complains that it was not shut down
	return cpuSeconds(e.server)
}

// BenchmarkWorkbench times a command at the prompt, as the difference between a session with 30 and one with none.
func BenchmarkWorkbench(b *testing.B) {
	const round = `given p1.hand: "Gate Sentry"
eval count(p1.hand)
do mill 1 for p2
eval count(p2.deck) + count(unit)
do draw 1 for p1
`
	commands := func(name string, args ...string) {
		session := func(v version, rounds int) float64 {
			play := v.fuda(b, append([]string{"repl", gateRuler(b), "--seed", "1", "--judge"}, args...)...)
			play.Stdin = strings.NewReader(strings.Repeat(round, rounds) + "quit\n")
			play.Env = append(os.Environ(), "XDG_STATE_HOME="+b.TempDir()) // for the autosave
			output, seconds := run(b, play)
			if text := string(output); strings.Count(text, "Gate Sentry") < rounds || strings.Contains(text, "rror") {
				b.Fatalf("%s gave %s", play, text)
			}
			return seconds
		}
		b.Run(name, func(b *testing.B) {
			timesAsFast(b, func(v version) float64 { return (session(v, 6) - session(v, 0)) / 30 })
		})
	}
	commands("gate-ruler")
	commands("with-3000-cards", "--with", writeFile(b, "pool.fuda", cardpool.Source(3_000)))
}
