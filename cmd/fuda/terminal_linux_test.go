package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// screen is fuda at a pseudo-terminal.
type screen struct {
	*testing.T
	process *exec.Cmd
	pty     *os.File
	unread  string
}

func atTerminal(t *testing.T, home string, args ...string) *screen {
	t.Helper()
	return runAtTerminal(t, exec.Command("fuda", args...), home) // TestMain has put it on the path
}

func runAtTerminal(t *testing.T, process *exec.Cmd, home string) *screen {
	t.Helper()
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminals:", err)
	}
	t.Cleanup(func() { pty.Close() })
	raw, err := pty.SyscallConn() // Fd would make reads block, and so lose their deadline
	if err != nil {
		t.Fatal(err)
	}
	var number int
	raw.Control(func(fd uintptr) {
		unix.IoctlSetPointerInt(int(fd), unix.TIOCSPTLCK, 0)
		unix.IoctlSetWinsize(int(fd), unix.TIOCSWINSZ, &unix.Winsize{Row: 40, Col: 80})
		number, err = unix.IoctlGetInt(int(fd), unix.TIOCGPTN)
	})
	if err != nil {
		t.Fatal(err)
	}
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer tty.Close()
	process.Env = append(process.Env, "HOME="+home, "TERM=xterm", "NO_COLOR=1", "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	process.Stdin, process.Stdout, process.Stderr = tty, tty, tty
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { process.Process.Kill(); process.Wait() })
	return &screen{T: t, process: process, pty: pty}
}

// press types some keys, waits for a text, and returns what came before it.
func (s *screen) press(keys, want string) string {
	s.Helper()
	s.pty.WriteString(keys)
	s.pty.SetReadDeadline(time.Now().Add(20 * time.Second)) // only so that a failure does not hang
	for buffer := make([]byte, 4096); !strings.Contains(s.unread, want); {
		n, err := s.pty.Read(buffer)
		if s.unread += string(buffer[:n]); err != nil {
			s.Fatalf("after %q, want %q, got %v and:\n%s", keys, want, err, s.unread)
		}
	}
	before, after, _ := strings.Cut(s.unread, want)
	s.unread = after
	return before
}

func TestSharedTerminalKeepsSecretsAndTheGame(t *testing.T) {
	home := t.TempDir()
	s := atTerminal(t, home, "repl", "testdata/high_card.fuda")
	s.press("", "p1> ")
	s.press("quit", "quit")
	s.press("\x03", "^C")
	s.press("", "p1> ")
	s.press("send W\t", "send Wolf")
	if shown := s.press("\r", "p2, press Enter> "); strings.Contains(shown, "Dragon") {
		t.Errorf("p1 was shown p2's card:\n%s", shown)
	}
	s.press("\r", "\x1b[2J")
	s.press("", "send Dragon")
	s.press("", "p2> ")
	s.press("\x04", "fuda repl --resume")
	if err := s.process.Wait(); err != nil {
		t.Errorf("Ctrl-D: %v", err)
	}

	s = atTerminal(t, home, "repl", "--resume")
	s.press("", "p2, press Enter> ")
	s.press("\r", "p2> ")
	s.press("2\r", "Scores: p1 3, p2 5")
}

func TestClosedTerminalCanBeResumedWithItsBots(t *testing.T) {
	home := t.TempDir()
	s := atTerminal(t, home, "repl", "testdata/high_card.fuda", "--bots", "human,human,random", "--judge")
	s.press("", "p1> ")
	s.press("2\r", "p2> ")
	s.pty.Close()
	s.process.Wait()

	s = atTerminal(t, home, "repl", "--resume")
	s.press("", "p2, press Enter> ")
	s.press("\r", "p2> ")
	s.press("2\r", "Scores: p1 3, p2 5, p3 ")
}

func TestATerminalHasTheLocalesLanguageIfTheGameDoes(t *testing.T) {
	for want, args := range map[string][]string{
		"ハーツ、シード 1":      {"examples/hearts"},
		"Hearts, seed 1": {"examples/hearts", "--language", "en"},
		", seed 1":       {"examples/kuhn"},
	} {
		process := exec.Command("fuda", append([]string{"repl", "--seed", "1"}, args...)...)
		process.Env = []string{"LANG=ja_JP.UTF-8"}
		runAtTerminal(t, process, t.TempDir()).press("", want)
	}
}
