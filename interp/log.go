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
	// ID names the event for Why; it is 0 for a line that stands for none. Each viewer has IDs of their own,
	// which count only the events that they have seen.
	ID int
	// Cards are those that a line of the log names, under the ids that they then had for the viewer.
	Cards []Mention
}

// Mention is a card in a line of the log.
type Mention struct {
	ID   CardID
	Name string
}

// Log returns what the viewer has seen from a step on. Step 0 is the start of the game, and the
// news since an earlier call starts at what [Game.Steps] was then, plus one. Like events in a row
// are joined in one line, even across steps.
func (g *Game) Log(viewer Viewer, from int) []LogLine {
	after := g.journal().lastBefore(from)
	return g.logBetween(g.reader(viewer), after, g.last, g.mentioner(viewer, after))
}

// StepLogs is Log with the steps kept apart, so that no later step changes a line.
func (g *Game) StepLogs(viewer Viewer, from int) (logs [][]LogLine) {
	after := g.journal().lastBefore(from)
	mentions := g.mentioner(viewer, after)
	for _, m := range g.last.since(after) {
		logs = append(logs, g.logBetween(g.reader(viewer), m.before, m, mentions))
	}
	return logs
}

// lastBefore returns the latest moment up to m that comes before a step, or nil.
func (m *moment) lastBefore(step int) *moment {
	for m != nil && m.number >= step {
		m = m.before
	}
	return m
}

// logBetween words what came after one moment, or with nil all, up to another. mentions can be nil.
func (g *Game) logBetween(reader wording.Reader, after, upTo *moment, mentions func([]int) []Mention) []LogLine {
	worded := reader.Log(g.machine.Trace.Entries[:upTo.events], after.logged())
	lines := g.logLines(reader, worded)
	for i := 0; i < len(lines) && mentions != nil; i++ {
		lines[i].Cards = mentions(append(worded[i].More, worded[i].ID))
	}
	return lines
}

func (g *Game) logLines(reader wording.Reader, worded []wording.Line) (lines []LogLine) {
	for _, line := range worded {
		shown := LogLine{Text: line.Text, Depth: line.Depth, Rules: slices.Clone(line.Rules)}
		if at, seen := slices.BinarySearch(g.seenEntries(reader.Seats), int32(line.ID)); seen {
			shown.ID = at + 1
		}
		lines = append(lines, shown)
	}
	return lines
}

// sightline lists the entries of the trace that a reader has seen, up to some moment.
type sightline struct {
	entries []int32
	upTo    *moment
}

// seenEntries has the trace's ID for each of a reader's own.
func (g *Game) seenEntries(seats uint16) []int32 {
	if g.sightlines == nil {
		g.sightlines = new([readers]sightline)
	}
	s := &g.sightlines[readerIndex(seats)]
	known := commonPast(s.upTo, g.last)
	kept, _ := slices.BinarySearch(s.entries, int32(known.logged()+1))
	s.entries = s.entries[:kept]
	for at := known.logged(); at < g.last.logged(); at++ {
		if g.machine.Trace.Entries[at].ShownTo(seats) {
			s.entries = append(s.entries, int32(at+1))
		}
	}
	s.upTo = g.last
	return s.entries
}

// AskedInSecret reports whether the open decision is one of those that LastSeen will pass over. The viewer must not
// be told whose it is.
func (g *Game) AskedInSecret(viewer Viewer) bool {
	return !g.Over() && g.machine.Unaware()&g.seatsOf(viewer) != 0
}

// LastSeen is the number of the last step that a viewer can tell was taken. It passes over another seat's
// answers on whether to use an ability of a hidden card.
func (g *Game) LastSeen(viewer Viewer) int {
	m := g.journal()
	for m.Seat != 0 && m.pause.Unaware&g.seatsOf(viewer) != 0 {
		m = m.before
	}
	return m.number
}
