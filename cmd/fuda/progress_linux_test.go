package main

import "testing"

func TestSimShowsProgressAtATerminal(t *testing.T) {
	// One game would outlast the test, so Ctrl-C must not wait for it.
	s := atTerminal(t, t.TempDir(), "sim", "examples/hearts", "--games", "777", "--bots", "mcts:20000", "--jobs", "1")
	s.press("", "(0/777)")
	s.press("\x03", "PARTIAL: the run was interrupted after 0 games, of a batch of 777.")
}
