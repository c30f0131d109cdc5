//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestInterruptedSimPrintsPartialResults(t *testing.T) {
	// An interrupt that comes before sim listens must not end the test process.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, os.Interrupt)
	defer signal.Stop(caught)

	var stdout, stderr bytes.Buffer
	page := filepath.Join(t.TempDir(), "report.html")
	done := make(chan int)
	go func() {
		done <- run([]string{"sim", bundleV1, "--games", "2000000000", "--jobs", "1", "--json", "--report", page}, nil, &stdout, &stderr)
	}()
	for {
		select {
		case <-time.After(200 * time.Millisecond):
			if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
				t.Fatal(err)
			}
			<-caught
		case status := <-done:
			result := decodeSimResult(t, stdout.String())
			if status != 1 || !result.Partial || result.Finished != result.Games || result.Decisions != 2*int64(result.Games) {
				t.Errorf("exit status %d with %+v", status, result)
			}
			if want := fmt.Sprintf("interrupted; the results cover %d of 2000000000 games", result.Games); !strings.Contains(stderr.String(), want) {
				t.Errorf("want %q in:\n%s", want, &stderr)
			}
			if !strings.Contains(readFile(t, page), "PARTIAL: the run was interrupted") {
				t.Error("the report is not marked as partial")
			}
			if stderr.Reset(); run([]string{"merge", "-"}, &stdout, &stderr, &stderr) != 1 || !strings.Contains(stderr.String(), "standard input is partial") {
				t.Errorf("merge takes a partial result:\n%s", &stderr)
			}
			return
		}
	}
}
