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
	var rows []*trace.Entry // of the last line
	worded := 0             // how many of them its text has
	wordRows := func() {
		if len(rows) > worded {
			lines[len(lines)-1].Text, worded = r.together(rows), len(rows)
		}
	}
	repeats := map[int]int{}
	for i := max(from, 0); i < len(entries); i++ {
		entry := &entries[i]
		if !entry.ShownTo(r.Seats) || entry.Kind == trace.Happened && entry.Info.Brief && r.named(entries, *entry) {
			continue
		}
		depth, last := 0, len(lines)-1
		for cause := r.shownCause(entries, *entry); cause != 0; cause = r.shownCause(entries, entries[cause-1]) {
			depth++
		}
		level := last >= 0 && lines[last].Depth == depth
		if level && r.joins(rows[0], entry) {
			rows, lines[last].More = append(rows, entry), append(lines[last].More, i+1)
			continue
		}
		wordRows()
		line := r.line(*entry)
		if line.ID, line.Depth = i+1, depth; level && lines[last].Text == line.Text {
			repeats[last]++
			lines[last].More = append(lines[last].More, line.ID)
		} else {
			lines, rows, worded = append(lines, line), append(rows[:0], entry), 1
		}
	}
	wordRows()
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

// joins reports whether two rows of an event differ only in their cards.
func (r Reader) joins(first, next *trace.Entry) bool {
	info := next.Info
	if info == nil || info.Plural.Words == nil || first.Info != info {
		return false
	}
	for i := range next.Parts {
		a, b := r.whose(first.Parts[i], first.Parts[0]), r.whose(next.Parts[i], next.Parts[0])
		same := slices.Equal(a.Members, b.Members) && slices.Equal(a.Sights, b.Sights)
		if i != info.Subject && !same && r.Value(a) != r.Value(b) {
			return false
		}
	}
	return true
}

// together words such rows as one line.
func (r Reader) together(rows []*trace.Entry) string {
	last := rows[len(rows)-1]
	cards := state.Value{Type: bytecode.Type{Base: bytecode.Object, Shape: bytecode.Set}}
	for _, row := range rows {
		subject := row.Parts[last.Info.Subject]
		cards.Members, cards.Sights = append(cards.Members, subject.Members...), append(cards.Sights, subject.Sights...)
	}
	parts := slices.Clone(last.Parts)
	parts[last.Info.Subject] = cards
	return r.sentence(parts, last.Info.Plural, last.Info.Sentence)
}
