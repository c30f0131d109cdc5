package wording

import (
	"slices"
	"strconv"
	"strings"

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
	repeats := map[int]int{}
	for i, entry := range entries {
		sameEvent := i > 0 && entry.Depth < len(causes) && entries[i-1].Depth == entry.Depth && entries[i-1].Info == entry.Info
		if sameEvent {
			causes[entry.Depth] = append(causes[entry.Depth], entry)
		} else {
			causes = append(causes[:min(entry.Depth, len(causes))], []vm.Entry{entry})
		}
		above := causes[:len(causes)-1]
		if i < from || !shown(entry) || entry.Kind == vm.Happened && entry.Info.Brief && named(entry, above) {
			continue
		}
		line := r.line(entry)
		for _, cause := range above {
			if shown(cause[0]) {
				line.Depth++
			}
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Text == line.Text && lines[last].Depth == line.Depth {
			repeats[last]++
		} else {
			lines = append(lines, line)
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
	var text strings.Builder
	for i, words := range entry.Info.Words {
		if text.WriteString(words); i < len(entry.Parts) {
			text.WriteString(r.Value(entry.Parts[i]))
		}
	}
	return Line{Text: text.String(), Rules: r.Program.Events[entry.Info.Event].Rules}
}
