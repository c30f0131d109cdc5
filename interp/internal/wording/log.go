package wording

import (
	"slices"
	"strconv"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Line is a line of the log.
type Line struct {
	Text  string
	Depth int // how many shown lines caused it
	Rules []string
}

// Log words the entries of a trace from one on.
func (r Reader) Log(entries []vm.Entry, from int) (lines []Line) {
	// causes[d] holds the last event of depth d; one over many cards has an entry for each.
	var causes [][]vm.Entry
	var rows []vm.Entry // of the last line
	repeats := map[int]int{}
	for i, entry := range entries {
		sameEvent := i > 0 && entry.Depth < len(causes) && entries[i-1].Depth == entry.Depth && entries[i-1].Info == entry.Info
		if sameEvent {
			causes[entry.Depth] = append(causes[entry.Depth], entry)
		} else {
			causes = append(causes[:min(entry.Depth, len(causes))], []vm.Entry{entry})
		}
		above := causes[:len(causes)-1]
		if i < from || !shown(entry) || entry.HiddenFrom&r.Seats != 0 || entry.Kind == vm.Happened && entry.Info.Brief && named(entry, above) {
			continue
		}
		line := r.line(entry)
		for _, cause := range above {
			if shown(cause[0]) {
				line.Depth++
			}
		}
		last := len(lines) - 1
		level := last >= 0 && lines[last].Depth == line.Depth
		if text, ok := r.together(rows, entry); ok && level {
			lines[last].Text, rows = text, append(rows, entry)
		} else if level && lines[last].Text == line.Text {
			repeats[last]++
		} else {
			lines, rows = append(lines, line), []vm.Entry{entry}
		}
	}
	for i, more := range repeats {
		lines[i].Text += " (" + strconv.Itoa(more+1) + " times)"
	}
	return lines
}

func shown(entry vm.Entry) bool { return entry.Kind != vm.Happened || len(entry.Info.Words) > 0 }

// named reports whether the nearest shown cause has named the card that an entry is about.
func named(entry vm.Entry, causes [][]vm.Entry) bool {
	if len(entry.Parts) == 0 || len(entry.Parts[0].Sights) == 0 {
		return false
	}
	for _, cause := range slices.Backward(causes) {
		if !shown(cause[0]) {
			continue
		}
		for _, row := range cause {
			for _, part := range row.Parts {
				if slices.ContainsFunc(part.Sights, func(s vm.Sight) bool { return s.Ref == entry.Parts[0].Sights[0].Ref }) {
					return true
				}
			}
		}
		break
	}
	return false
}

func (r Reader) line(entry vm.Entry) Line {
	if entry.Kind != vm.Happened {
		verb := map[vm.EntryKind]string{vm.Triggered: " triggers", vm.Replaced: " applies"}[entry.Kind]
		line := Line{Text: r.Value(entry.Parts[0]) + verb}
		if r.Card(entry.Parts[0].Sights[0]) != "" {
			line.Rules = r.Program.Abilities[vm.AbilityID(entry.Parts[0].Members[0])].Rules
		}
		return line
	}
	return Line{Text: r.sentence(entry.Info.Words, entry.Parts), Rules: r.Program.Events[entry.Info.Event].Rules}
}

// together words several rows of an event as one line, if they differ only in their cards.
func (r Reader) together(rows []vm.Entry, next vm.Entry) (text string, ok bool) {
	info := next.Info
	if len(rows) == 0 || info == nil || info.Plural == nil || rows[0].Info != info {
		return "", false
	}
	parts := slices.Clone(next.Parts)
	cards := vm.Value{Type: bytecode.Type{Base: bytecode.Object, Shape: bytecode.Set}}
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
	return r.sentence(info.Plural, parts), true
}
