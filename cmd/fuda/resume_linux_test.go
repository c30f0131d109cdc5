package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/fuda/fuda/cmd/fuda/internal/store"
)

func leaveAfterOneMove(t *testing.T, home string, args ...string) {
	t.Helper()
	s := atTerminal(t, home, append([]string{"repl", "--judge"}, args...)...)
	s.press("", "p1> ")
	s.press("1\r", "p2> ")
	s.pty.Close()
	s.process.Wait()
}

func keptGames(t *testing.T, home string) []string {
	t.Helper()
	process := exec.Command("fuda", "repl", "--resume", "list")
	process.Env = []string{"HOME=" + home}
	list, err := process.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(list), "\n"), "\n")
}

func TestAGameWithoutAMoveDisplacesNone(t *testing.T) {
	home := t.TempDir()
	save := filepath.Join(home, "kuhn.save")
	fuda(t, "save "+save+"\n", "repl", "examples/kuhn")
	leaveAfterOneMove(t, home, "testdata/high_card.fuda")
	for _, bots := range []string{"human", "random,human"} {
		s := atTerminal(t, home, "repl", "examples/kuhn", "--judge", "--bots", bots)
		s.press("", "> ")
		s.press("load "+save+"\r", "Loaded")
		s.press("", "> ")
		s.press("\x04", "")
		s.process.Wait()
	}
	if kept := keptGames(t, home); len(kept) != 1 {
		t.Errorf("the games kept are %q", kept)
	}
	atTerminal(t, home, "repl", "--resume").press("", "High Card, resumed")
}

func TestAKilledGameResumesAfterItsLastMove(t *testing.T) {
	home := t.TempDir()
	s := atTerminal(t, home, "repl", "testdata/high_card.fuda", "--judge", "--bots", "human,human,human")
	s.press("", "p1> ")
	for _, line := range [][2]string{{"1", "p2> "}, {"1", "p3> "}, {"undo 2", "p1> "}, {"2", "p2> "}, {"2", "p3> "}} {
		s.press(line[0]+"\r", "\n")
		s.press("", "to choose")
		s.press("", line[1])
	}
	s.process.Process.Kill()
	s.process.Wait()
	slots, _ := filepath.Glob(filepath.Join(home, ".local/state/fuda/left-*"))
	if len(slots) != 1 {
		t.Fatalf("the games kept are %q", slots)
	}
	writeFile(t, slots[0], readFile(t, slots[0])+`{"about":"a line that a crash cut sh`)
	if kept := keptGames(t, home); !strings.HasSuffix(kept[0], "after 2 steps") {
		t.Errorf("the games kept are %q", kept)
	}
	s = atTerminal(t, home, "repl", "--resume", "--judge")
	s.press("", "p3> ")
	s.press("1\r", "Scores: p1 3, p2 5, p3 ")
}

func TestAGameIsKeptAgainIfItsFileHasGone(t *testing.T) {
	home := t.TempDir()
	s := atTerminal(t, home, "repl", "testdata/high_card.fuda", "--judge")
	s.press("", "p1> ")
	s.press("1\r", "p2> ")
	if err := os.RemoveAll(filepath.Join(home, ".local")); err != nil {
		t.Fatal(err)
	}
	s.press("1\r", "over> ")
	if kept := keptGames(t, home); len(kept) != 1 || !strings.HasSuffix(kept[0], "over") {
		t.Errorf("the games kept are %q", kept)
	}
}

func TestTheFirstReleasesKeptGameResumes(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, ".local/state/fuda")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	left, _ := json.Marshal(map[string]any{"about": "old", "save": readFile(t, "../../interp/testdata/saves/version1.json")})
	writeFile(t, filepath.Join(folder, "left-OLD.json"), string(left))
	atTerminal(t, home, "repl", "--resume", "--judge").press("", ", resumed")
}

func TestTheLastGamesAreKept(t *testing.T) {
	home, game := t.TempDir(), readFile(t, "testdata/high_card.fuda")
	t.Chdir(home)
	for n := 1; n <= store.MaxLeft+1; n++ {
		writeFile(t, "g.fuda", strings.Replace(game, `game "High Card"`, fmt.Sprintf(`game "Game %d"`, n), 1))
		leaveAfterOneMove(t, home, "g.fuda")
	}
	kept := keptGames(t, home)
	if len(kept) != 10 || !strings.Contains(kept[0], "Game 11,") || !strings.Contains(kept[9], "Game 2,") {
		t.Fatalf("the games kept are %q", kept)
	}
	s := atTerminal(t, home, "repl", "--resume", "3", "--judge")
	s.press("", "Game 9, resumed")
	s.press("", "p2> ")
	s.press("1\r", "over> ")
	kept = keptGames(t, home)
	if all := strings.Join(kept, "\n"); len(kept) != 10 || strings.Count(all, "Game 9,") != 1 ||
		!strings.Contains(kept[0], "Game 9,") {
		t.Errorf("after a move in the third, the games kept are %q", kept)
	}
}

func TestAResumedGameKeepsItsDeckList(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	fuda(t, "", "new", "my")
	writeFile(t, "deck.txt", "20 Spark\n")
	s := atTerminal(t, home, "repl", "my", "--deck", "deck.txt", "--bots", "human,random", "--seed", "1")
	s.press("", "p1> ")
	s.press("1\r", "p1> ")
	s.press("quit\r", "--resume")
	s = atTerminal(t, home, "repl", "--resume")
	s.press("", "p1> ")
	s.press("save deck.txt anyway\r", "would overwrite the input")
	s.press("", "p1> ")
	s.press("reload\r", "Reloaded.")
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		s := atTerminal(t, t.TempDir(), "repl", "testdata/high_card.fuda")
		isCooked := func() (cooked bool) {
			raw, _ := s.pty.SyscallConn()
			raw.Control(func(fd uintptr) {
				modes, err := unix.IoctlGetTermios(int(fd), unix.TCGETS)
				cooked = err == nil && modes.Lflag&(unix.ECHO|unix.ICANON) == unix.ECHO|unix.ICANON
			})
			return cooked
		}
		s.press("", "p1> ")
		if isCooked() {
			t.Fatal("the prompt has not changed the terminal")
		}
		s.process.Process.Signal(signal)
		if err := s.process.Wait(); !killedBy(err, signal) || !isCooked() {
			t.Errorf("after %v: %v, and the terminal echoes: %v", signal, err, isCooked())
		}
	}
}
