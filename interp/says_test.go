package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/interp"
)

func TestAnAbilitySaysItsFirstLinesInOrder(t *testing.T) {
	program := compile(t, `game "G"
ability play
zone table shared, public
card "Herald": card { play { says "hear"; says "ye" } }
phase game { table: "Herald" for first(seats); invoke "Herald".play }`)
	log := fmt.Sprint(start(t, program, interp.Setup{}).Log(0, 0))
	if hear := strings.Index(log, "hear"); hear < 0 || !strings.Contains(log[hear:], "ye") {
		t.Errorf("got %s", log)
	}
}
