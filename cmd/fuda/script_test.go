package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fuda/fuda/rulesets"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fuda": main}) }

// Each script starts in a folder that holds high_card.fuda and its own files.
func TestScripts(t *testing.T) {
	game, err := os.ReadFile("testdata/high_card.fuda")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/scripts",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			return os.WriteFile(filepath.Join(env.WorkDir, "high_card.fuda"), game, 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonHas, "write": write, "unpack": unpack, "replace": replace,
		},
	})
}

// exits STATUS PROGRAM ARGS... is exec for a program that must fail with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("want exit status %s, got %v", args[0], err)
	}
}

// json PATH VALUE checks one value of the last standard output; a path is like seats.0.wins.
func jsonHas(ts *testscript.TestScript, _ bool, args []string) {
	value := json.RawMessage(ts.ReadFile("stdout"))
	for key := range strings.SplitSeq(args[0], ".") {
		var list []json.RawMessage
		var object map[string]json.RawMessage
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
		} else if json.Unmarshal(value, &object) == nil && object[key] != nil {
			value = object[key]
		} else {
			ts.Fatalf("no %s in %s", key, value)
		}
	}
	var got bytes.Buffer
	ts.Check(json.Compact(&got, value))
	if got.String() != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], &got, args[1])
	}
}

// write FILE COUNT TEXT writes a text with Go's escapes COUNT times, with {n} counting from 1.
func write(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[2], `"`, `\"`) + `"`)
	ts.Check(err)
	var all bytes.Buffer
	for n := range count {
		all.WriteString(strings.ReplaceAll(text, "{n}", strconv.Itoa(n+1)))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), all.Bytes(), 0o666))
}

// replace FILE OLD NEW edits the first place where a file has a text.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not have %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// unpack RULESET DIR copies a built-in ruleset's folder.
func unpack(ts *testscript.TestScript, _ bool, args []string) {
	folder, err := fs.Sub(rulesets.Files, args[0])
	ts.Check(err)
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), folder))
}
