package interp

import (
	"strings"

	"github.com/fuda/fuda/interp/internal/naming"
)

// account is what a save tells of a step besides the step itself. Play pays nothing for it: it is
// worked out at the first Save after the step, and then kept in the moment.
type account struct {
	// Log is the judge's, with two spaces for each level of depth. It is for people to read.
	Log []string `json:"log,omitempty"`
	// Public is the spectator's, if that is another.
	Public *[]string `json:"public,omitempty"`
	// Check has the digests of the events so far and of the position, for a replay to compare.
	Check string `json:"check,omitempty"`

	events naming.Digest
}

func checkOf(events, position naming.Digest) string { return events.String() + "-" + position.String() }

// accountForAll gives an account to each moment that lacks one. Positions are not kept, so it
// plays those steps again.
func (g *Game) accountForAll(scope naming.Scope) error {
	done := g.last
	for done != nil && done.account.Load() == nil {
		done = done.before
	}
	missing := g.last.since(done)
	if len(missing) == 0 {
		return nil
	}
	from := missing[0].lastCheckpoint()
	past, digester := g.at(from), naming.NewDigester(g.machine.Program, scope)
	for _, now := range g.last.since(from.before) {
		if now != from {
			if err := past.repeat(now.step); err != nil {
				return err
			}
		}
		if now.number < missing[0].number {
			continue
		}
		a, start := &account{Log: g.storedLog(Judge, now)}, 0
		if public := g.storedLog(Spectator, now); strings.Join(public, "\n") != strings.Join(a.Log, "\n") {
			a.Public = &public
		}
		if now.before != nil {
			a.events, start = now.before.account.Load().events, now.before.events
		}
		a.events = digester.Events(a.events, g.machine.Trace.Entries[start:now.events])
		position, err := digester.Position(past.machine)
		if err != nil {
			return err
		}
		a.Check = checkOf(a.events, position)
		now.account.Store(a)
	}
	return nil
}

const logIndent = "  "

// storedLog is in the default language, so that a game has one save whoever looks at it.
func (g *Game) storedLog(viewer Viewer, now *moment) []string {
	lines := []string{}
	for _, line := range g.logBetween(g.inEnglish(viewer), now.before, now, nil) {
		lines = append(lines, strings.Repeat(logIndent, line.Depth)+strings.TrimLeft(line.Text, " "))
	}
	return lines
}

// logs reads the stored lines back.
func (a *account) logs() (judge, public []LogLine) {
	read := func(line string) LogLine {
		text := strings.TrimLeft(line, " ")
		return LogLine{Text: text, Depth: (len(line) - len(text)) / len(logIndent)}
	}
	if a.Public == nil {
		return mapped(a.Log, read), mapped(a.Log, read)
	}
	return mapped(a.Log, read), mapped(*a.Public, read)
}
