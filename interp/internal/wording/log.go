package wording

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// Line is a line of the log.
type Line struct {
	Text  string
	Depth int // how many shown lines caused it
	Rules []string
	ID    int   // of its entry
	More  []int // the IDs of the entries that the log has joined to it
}

// Log words the entries of a trace from one on.
func (r Reader) Log(entries []trace.Entry, from int) (lines []Line) {
	var rows []trace.Entry // of the last line
	repeats := map[int]int{}
	for i := max(from, 0); i < len(entries); i++ {
		entry := entries[i]
		if !r.shown(entry) || entry.Kind == trace.Happened && entry.Info.Brief && r.named(entries, entry) {
			continue
		}
		line := r.line(entry)
		for cause := r.shownCause(entries, entry); cause != 0; cause = r.shownCause(entries, entries[cause-1]) {
			line.Depth++
		}
		line.ID = i + 1
		last := len(lines) - 1
		level := last >= 0 && lines[last].Depth == line.Depth
		if text, ok := r.together(rows, entry); ok && level {
			lines[last].Text, rows = text, append(rows, entry)
			lines[last].More = append(lines[last].More, line.ID)
		} else if level && lines[last].Text == line.Text {
			repeats[last]++
			lines[last].More = append(lines[last].More, line.ID)
		} else {
			lines, rows = append(lines, line), []trace.Entry{entry}
		}
	}
	for i, more := range repeats {
		lines[i].Text = r.Language.Say("{line} ({n} times)", lines[i].Text, more+1)
	}
	return lines
}

func (r Reader) shown(entry trace.Entry) bool { return entry.ShownTo(r.Seats) }

// shownCause returns the ID of the nearest cause that has a line, or 0.
func (r Reader) shownCause(entries []trace.Entry, entry trace.Entry) int {
	cause := entry.Cause
	for cause != 0 && !r.shown(entries[cause-1]) {
		cause = entries[cause-1].Cause
	}
	return cause
}

// rowAbout looks among the entries of one event, which ends at an ID, for one that names the
// card that another entry is about. It returns its ID, or 0.
func rowAbout(entries []trace.Entry, last int, about trace.Entry) int {
	if len(about.Parts) == 0 || len(about.Parts[0].Sights) == 0 {
		return 0
	}
	for id := last; id > 0 && entries[id-1].Info == entries[last-1].Info && entries[id-1].Cause == entries[last-1].Cause; id-- {
		for _, part := range entries[id-1].Parts {
			if slices.ContainsFunc(part.Sights, func(s state.Sight) bool { return s.Ref == about.Parts[0].Sights[0].Ref }) {
				return id
			}
		}
	}
	return 0
}

// named reports whether the nearest shown cause has named the card that an entry is about.
func (r Reader) named(entries []trace.Entry, entry trace.Entry) bool {
	cause := r.shownCause(entries, entry)
	return cause != 0 && entries[cause-1].Kind == trace.Happened && rowAbout(entries, cause, entry) != 0
}

func (r Reader) line(entry trace.Entry) Line {
	if entry.Kind != trace.Happened {
		message := bytecode.Message("{ability} triggers")
		if entry.Kind == trace.Replaced {
			message = bytecode.Message("{ability} applies")
		}
		line := Line{Text: r.Language.Say(message, r.Value(entry.Parts[0]))}
		if r.Card(entry.Parts[0].Sights[0]) != "" {
			line.Rules = r.Program.Abilities[state.AbilityID(entry.Parts[0].Members[0])].Rules
		}
		return line
	}
	return Line{Text: r.sentence(entry.Parts, entry.Info.Sentence), Rules: r.Program.Events[entry.Info.Event].Rules}
}

// together words several rows of an event as one line, if they differ only in their cards.
func (r Reader) together(rows []trace.Entry, next trace.Entry) (text string, ok bool) {
	info := next.Info
	if len(rows) == 0 || info == nil || info.Plural.Words == nil || rows[0].Info != info {
		return "", false
	}
	parts := slices.Clone(next.Parts)
	cards := state.Value{Type: bytecode.Type{Base: bytecode.Object, Shape: bytecode.Set}}
	for _, row := range append(slices.Clip(rows), next) {
		subject := row.Parts[info.Subject]
		cards.Members, cards.Sights = append(cards.Members, subject.Members...), append(cards.Sights, subject.Sights...)
	}
	for i, part := range parts {
		if i != info.Subject && r.Value(r.whose(part, parts[0])) != r.Value(r.whose(rows[0].Parts[i], rows[0].Parts[0])) {
			return "", false
		}
	}
	parts[info.Subject] = cards
	return r.sentence(parts, info.Plural, info.Sentence), true
}
