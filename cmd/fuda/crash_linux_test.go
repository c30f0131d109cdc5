package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// diskFault makes the test's copy of fuda meet a limit on the size of files, as it would a full
// disk. With "kill", the kernel ends it there, in the middle of the write.
const diskFault, diskRoom = "FUDA_TEST_DISK_FAULT", 20

func init() {
	fault := os.Getenv(diskFault)
	if fault == "" {
		return
	}
	unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: diskRoom, Max: diskRoom})
	if fault == "kill" {
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
		var byDefault [4]uint64 // package signal cannot take Go's own handler away
		unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGXFSZ), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
}

func killedBy(err error, signal syscall.Signal) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.Sys().(syscall.WaitStatus).Signal() == signal
}

func TestTheOldFileIsWholeAfterAFullDiskOrAKill(t *testing.T) {
	game := readFile(t, "testdata/high_card.fuda")
	inScratch(t)
	writeFiles(t, map[string]string{
		"g.fuda": game, "loose.fuda": "card   \"Ant\" : champion { power 1 }\n",
		"spare.fuda": "card \"Spark\": event { timing normal\n  play { deal 1 to target unit } }\n" +
			"override effect resolve_top { original }\n",
	})
	fuda(t, "", "compile", "g.fuda", "-o", "a.bundle")
	fuda(t, "save a.save\nrecord a.fuda\n", "repl", "g.fuda")
	writeFile(t, "a.json", fuda(t, "", "sim", "g.fuda", "--games", "2", "--json", "--report", "a.html", "--csv", "a.csv"))
	for _, writer := range []struct{ command, input, file string }{
		{"compile g.fuda -o a.bundle", "", "a.bundle"},
		{"repl g.fuda", "1\nsave a.save\n", "a.save"},
		{"repl g.fuda", "1\nrecord a.fuda\n", "a.fuda"},
		{"sim g.fuda --games 3 --report a.html", "", "a.html"},
		{"sim g.fuda --games 3 --csv a.csv", "", "a.csv"},
		{"merge a.json --report a.html", "", "a.html"},
		{"fmt loose.fuda", "", "loose.fuda"},
		{"lint gate-ruler --with spare.fuda --fix", "", "spare.fuda"},
		{"new fresh", "", "g.fuda"},
	} {
		for _, fault := range []string{"full", "kill"} {
			old := readFile(t, writer.file)
			process := exec.Command("fuda", strings.Fields(writer.command)...)
			process.Env, process.Stdin = append(os.Environ(), diskFault+"="+fault), strings.NewReader(writer.input)
			output, err := process.CombinedOutput()
			if readFile(t, writer.file) != old {
				t.Errorf("%s, %s: %s has changed", writer.command, fault, writer.file)
			}
			litter, _ := filepath.Glob(".fuda-*")
			fresh, _ := filepath.Glob("fresh")
			if fault == "kill" && !killedBy(err, unix.SIGXFSZ) {
				t.Errorf("%s was not killed as it wrote: %v\n%s", writer.command, err, output)
			} else if fault == "full" && (!strings.Contains(string(output), "cannot write") || litter != nil || fresh != nil) {
				t.Errorf("%s leaves %v %v, and prints:\n%s", writer.command, litter, fresh, output)
			}
			for _, draft := range litter {
				os.Remove(draft)
			}
		}
	}
}

func TestTheKeptGameIsWholeAfterAFullDiskOrAKill(t *testing.T) {
	home := t.TempDir()
	leaveAfterOneMove(t, home, "testdata/high_card.fuda")
	for fault, want := range map[string]string{"full": "cannot be kept for --resume", "kill": ""} {
		process := exec.Command("fuda", "repl", "--resume", "--judge")
		process.Env = []string{diskFault + "=" + fault}
		s := runAtTerminal(t, process, home)
		s.press("", "p2> ")
		s.press("2\r", want)
		if fault == "kill" && !killedBy(process.Wait(), unix.SIGXFSZ) {
			t.Error("it was not killed as it wrote")
		}
		atTerminal(t, home, "repl", "--resume", "--judge").press("", "p2> ")
	}
}
