package interp

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/wording"
)

// LogLine is something that happened.
type LogLine struct {
	Text string
	// Depth is 0 for a line of its own, and one more than its cause's for any other.
	Depth int
	// Rules holds the numbers of the rules behind it, for dsl.Program.Rule.
	Rules []string
	// ID names the event for Why; it is 0 for a line that stands for none. The gaps between
	// IDs count hidden events too.
	ID int
}

// Log returns what the viewer has seen from a step on. Step 0 is the start of the game, and the
// news since an earlier call starts at what [Game.Steps] was then, plus one. Like events in a row
// are joined in one line, even across steps.
func (g *Game) Log(viewer Viewer, from int) []LogLine {
	seen := g.last
	for seen != nil && seen.number >= from {
		seen = seen.before
	}
	return g.logBetween(viewer, seen, g.last)
}

// StepLogs is Log with the steps kept apart, so that no later step changes a line.
func (g *Game) StepLogs(viewer Viewer, from int) (logs [][]LogLine) {
	for m := g.last; m != nil && m.number >= from; m = m.before {
		logs = append(logs, g.logBetween(viewer, m.before, m))
	}
	slices.Reverse(logs)
	return logs
}

// logBetween words what came after one moment, or with nil all, up to another.
func (g *Game) logBetween(viewer Viewer, after, upTo *moment) []LogLine {
	start := 0
	if after != nil {
		start = after.events
	}
	return logLines(g.reader(viewer).Log(g.machine.Trace.Entries[:upTo.events], start))
}

func logLines(worded []wording.Line) (lines []LogLine) {
	for _, line := range worded {
		lines = append(lines, LogLine{line.Text, line.Depth, slices.Clone(line.Rules), line.ID})
	}
	return lines
}
