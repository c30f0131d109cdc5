package vm

import (
	"io/fs"
	"regexp"
	"testing"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

func TestEachNativeHasItsThreePlaces(t *testing.T) {
	prelude, err := fs.ReadFile(stdlib.Files, "prelude.fuda")
	if err != nil {
		t.Fatal(err)
	}
	declared := map[string]bool{}
	for _, match := range regexp.MustCompile(`\bnative (\w+) ?[}\n]`).FindAllSubmatch(prelude, -1) {
		name := string(match[1])
		declared[name] = true
		if bc.Named(name) == nil && name != "run_phase" && name != "check_state" { // those two are generated code
			t.Errorf("the prelude declares %s, which has no row", name)
		}
	}
	for name := range natives {
		if bc.Named(name) == nil || !declared[name] {
			t.Errorf("%s has a function, but no row or no declaration", name)
		}
	}
	for op := range bc.Operations() {
		switch row := bc.Op(op).Row(); {
		case row.Name == "":
			t.Errorf("opcode %d has no row", op)
		case bc.Named(row.Name) != row:
			t.Errorf("two rows are called %s", row.Name)
		case row.Native() && (natives[row.Name] == nil || !declared[row.Name]):
			t.Errorf("%s has a row, but no function or no declaration", row.Name)
		}
	}
}
