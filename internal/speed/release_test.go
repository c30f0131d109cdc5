//go:build unix

// Package speed has the benchmarks that compare the working tree with the last release.
package speed

import (
	"bytes"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

const releaseCommit = "662246f"

var (
	dominionFolder = flag.String("dominion", "", "the folder of a Dominion ruleset, as an absolute path")

	release, current version
)

// A version is a tree of fuda's source, and a folder for the programs built from it.
type version struct{ root, programs string }

func TestMain(m *testing.M) {
	work, err := os.MkdirTemp("", "fuda-speed")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(work)
	root, err := filepath.Abs("../..")
	if err != nil {
		log.Fatal(err)
	}
	release = version{filepath.Join(work, "source"), filepath.Join(work, "release")}
	current = version{root, filepath.Join(work, "current")}
	m.Run()
}

func unpackRelease(b *testing.B) {
	if _, err := os.Stat(release.root); err == nil {
		return
	}
	archive := filepath.Join(b.TempDir(), "release.tar")
	run(b, exec.Command("git", "-C", current.root, "archive", "--prefix=source/", "-o", archive, releaseCommit))
	run(b, exec.Command("tar", "-xf", archive, "-C", filepath.Dir(release.root)))
}

// fuda is the command of this version, run in its tree.
func (v version) fuda(b *testing.B, args ...string) *exec.Cmd {
	return v.command(b, "fuda", "./cmd/fuda", args)
}

// driver is testdata/NAME/main.go, built against this version's packages and run in its tree.
func (v version) driver(b *testing.B, name string, args ...string) *exec.Cmd {
	return v.command(b, name, filepath.Join(current.root, "internal/speed/testdata", name, "main.go"), args)
}

func (v version) command(b *testing.B, name, source string, args []string) *exec.Cmd {
	unpackRelease(b)
	program := filepath.Join(v.programs, name)
	if _, err := os.Stat(program); err != nil {
		run(b, exec.Command("go", "build", "-C", v.root, "-trimpath", "-o", program, source))
	}
	command := exec.Command(program, args...)
	command.Dir = v.root
	return command
}

// released is a path in the release's tree. Both versions are given the same rules, so that they do the same work.
func released(b *testing.B, path string) string {
	unpackRelease(b)
	return filepath.Join(release.root, path)
}

func dominion(b *testing.B) string {
	if *dominionFolder == "" {
		b.Skip("needs -dominion FOLDER")
	}
	return *dominionFolder
}

// run gives a command's output and its CPU time.
func run(b *testing.B, command *exec.Cmd) (output []byte, seconds float64) {
	b.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s%s", command, err, output, &complaints)
	}
	return output, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// timesAsFast alternates the versions, since times drift, and reports the median ratio of their costs.
func timesAsFast(b *testing.B, seconds func(version) float64) float64 {
	var ratios, costs []float64
	for b.Loop() {
		before, now := seconds(release), seconds(current)
		ratios, costs = append(ratios, before/now), append(costs, now)
	}
	b.ReportMetric(median(costs)*1e9, "ns/op")
	b.ReportMetric(median(ratios), "times-as-fast")
	return median(ratios)
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
