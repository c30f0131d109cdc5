package interp

// LogLine is something that happened.
type LogLine struct {
	Text string
	// Depth is 0 for a line of its own, and one more than its cause's for any other.
	Depth int
	Rules []string
	// ID names the event for Why; it is 0 for a line that stands for none.
	ID int
}

// Log returns what has happened since a mark, and the mark for now. The start of the game is 0.
func (g *Game) Log(viewer Viewer, since int) (lines []LogLine, mark int) {
	entries := g.machine.Trace.Entries
	for _, line := range g.reader(viewer).Log(entries, since) {
		lines = append(lines, LogLine(line))
	}
	return lines, len(entries)
}
