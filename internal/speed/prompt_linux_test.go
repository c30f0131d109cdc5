package speed

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// BenchmarkTenTimes reports what the prompt costs with ten times as much to do, over what it costs without.
func BenchmarkTenTimes(b *testing.B) {
	growth := func(name string, small int, seconds func(b *testing.B, n int) float64) {
		b.Run(name, func(b *testing.B) {
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, seconds(b, 10*small)/seconds(b, small))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ratios), "times-the-cost")
		})
	}
	long := func(more ...string) []string {
		return append([]string{"internal/speed/testdata/long.fuda", "--seed", "1", "--set", "length=100000"}, more...)
	}
	growth("moves", 2000, func(b *testing.B, n int) float64 { return piped(b, strings.Repeat("1\n", n), long()) })
	growth("options", 100, func(b *testing.B, n int) float64 {
		args := []string{"internal/speed/testdata/wide.fuda", "--seed", "1", "--set", fmt.Sprint("held=", n)}
		return piped(b, strings.Repeat("1\nundo\n", 150), args)
	})
	growth("undo", 1000, func(b *testing.B, n int) float64 {
		return piped(b, strings.Repeat("1\n", n)+strings.Repeat("undo\n", n), long())
	})
	growth("undo-in-a-save", 1000, func(b *testing.B, n int) float64 {
		save := filepath.Join(b.TempDir(), "long.save")
		piped(b, strings.Repeat("1\n", n)+"save "+save+"\n", long())
		return piped(b, strings.Repeat("undo\n", n), []string{save})
	})
	growth("autosave", 300, func(b *testing.B, n int) float64 { return atTerminal(b, n, long("--judge")) })
}

func piped(b *testing.B, input string, args []string) (seconds float64) {
	prompt := current.fuda(b, append([]string{"repl"}, args...)...)
	prompt.Stdin = strings.NewReader(input)
	_, seconds = run(b, prompt)
	return seconds
}

// atTerminal takes the first option so many times. Only there is a game kept after each move.
func atTerminal(b *testing.B, moves int, args []string) (seconds float64) {
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		b.Skip("no pseudo-terminals:", err)
	}
	defer pty.Close()
	unix.IoctlSetPointerInt(int(pty.Fd()), unix.TIOCSPTLCK, 0)
	unix.IoctlSetWinsize(int(pty.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 40, Col: 80})
	number, _ := unix.IoctlGetInt(int(pty.Fd()), unix.TIOCGPTN)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		b.Fatal(err)
	}
	prompt := current.fuda(b, append([]string{"repl"}, args...)...)
	prompt.Env = []string{"HOME=" + b.TempDir(), "TERM=xterm"}
	prompt.Stdin, prompt.Stdout, prompt.Stderr = tty, tty, tty
	prompt.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	err = prompt.Start()
	tty.Close()
	if err != nil {
		b.Fatal(err)
	}
	var shown []byte
	for buffer := make([]byte, 4096); moves >= 0; {
		n, err := pty.Read(buffer)
		if err != nil {
			b.Fatalf("%v, after:\n%s", err, shown)
		}
		shown = append(shown, buffer[:n]...)
		if _, after, _ := bytes.Cut(shown, []byte("to choose")); bytes.Contains(after, []byte("> ")) {
			shown, moves = shown[:0], moves-1
			pty.WriteString("1\r")
		}
	}
	prompt.Process.Kill()
	prompt.Wait()
	return (prompt.ProcessState.UserTime() + prompt.ProcessState.SystemTime()).Seconds()
}
