package wording

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// An explanation reads only the entries near the one in question, so it costs the same at any
// point of a game.
const (
	maxCauses = 12
	maxNearby = 2000
)

// Latest returns the ID of the last event that is worth explaining, or 0.
func (r Reader) Latest(entries []trace.Entry) int {
	for i, entry := range slices.Backward(entries) {
		if entry.Kind == trace.Happened && entry.Info.Event != 0 && !entry.Info.Brief && r.shown(entry) {
			return i + 1
		}
	}
	return 0
}

// Why explains an entry as a tree: its replacements, its causes and what it set off.
func (r Reader) Why(entries []trace.Entry, id int) []Line {
	if id < 1 || id > len(entries) || !r.shown(entries[id-1]) {
		return nil
	}
	head := r.line(entries[id-1])
	head.ID = id
	return slices.Concat([]Line{head}, r.replacements(entries, id, 1), r.causes(entries, id), r.results(entries, id))
}

// replacements lists in order what changed an event before it happened.
func (r Reader) replacements(entries []trace.Entry, id, depth int) (lines []Line) {
	event := entries[id-1]
	if event.Kind != trace.Happened || event.Frame == 0 {
		return nil
	}
	info := &r.Program.Events[event.Info.Event]
	for _, outcome := range entries[event.Since : id-1] {
		if outcome.Kind != trace.Outcome || outcome.Frame != event.Frame || len(outcome.After) != len(outcome.Before) {
			continue
		}
		row := 0
		if subject := subjectOf(event); len(outcome.After) > 1 || info.OverCards {
			row = slices.IndexFunc(outcome.After, func(args []state.Value) bool { return subjectOf(trace.Entry{Info: event.Info, Args: args}) == subject })
		}
		if row < 0 || len(outcome.After) == 0 {
			continue
		}
		var proposed, changes []string
		for i, name := range info.Params {
			if before, after := r.Value(outcome.Before[row][i]), r.Value(outcome.After[row][i]); before != after {
				proposed = append(proposed, r.proposal(name, before))
				changes = append(changes, r.change(name, before, after))
			}
		}
		if len(lines) == 0 && proposed != nil {
			text := r.Language.Say("it was proposed with {values}", r.Language.List(proposed))
			lines = append(lines, Line{Text: text, Depth: depth})
		}
		replacement := entries[outcome.Cause-1]
		text := r.Language.Say("{ability} changed nothing", r.Value(replacement.Parts[0]))
		if changes != nil {
			text = r.Language.Say("{ability} changed {values}", r.Value(replacement.Parts[0]), r.Language.List(changes))
		}
		lines = append(lines, Line{text, depth, slices.Concat(r.line(replacement).Rules, info.PolicyRules), outcome.Cause, nil})
	}
	return lines
}

// A parameter's name is code, so only English has it.

func (r Reader) proposal(param, value string) string {
	if r.Language.IsEnglish() {
		return bytecode.Spaced(param) + " " + value
	}
	return value
}

func (r Reader) change(param, before, after string) string {
	return r.proposal(param, r.Language.Say("from {before} to {after}", before, after))
}

// subjectOf is the card that tells the rows of an event apart.
func subjectOf(entry trace.Entry) int64 {
	if entry.Info.SubjectArg < 0 {
		return 0
	}
	return entry.Args[entry.Info.SubjectArg].Members[0]
}

// causes follows an entry back: to the event within which it happened, and from an item to
// whatever made it.
func (r Reader) causes(entries []trace.Entry, id int) (lines []Line) {
	for entry, depth := entries[id-1], 1; depth <= maxCauses; {
		cause, effect := entry.Cause, entry
		if origin := r.itemOrigin(entry); origin != 0 && origin < id {
			cause = origin
		} else if cause != 0 && entries[cause-1].Kind == trace.Happened {
			cause = cmp.Or(rowAbout(entries, cause, entry), cause)
		}
		if cause == 0 {
			break
		}
		id, entry = cause, entries[cause-1]
		switch {
		case entry.Kind == trace.Happened && entry.Info.StateRule != "":
			rule := r.Language.Name(bytecode.OfStateRule, entry.Info.StateRule)
			lines = append(lines, Line{r.Language.Say("because of the rule '{name}'", rule), depth, entry.Info.Rules, id, nil})
			depth++
			lines = append(lines, r.lastEventOn(entries, id, effect, depth)...)
		case r.shown(entry):
			line := r.line(entry)
			lines = append(lines, Line{r.Language.Say("because {line}", line.Text), depth, line.Rules, id, nil})
			depth++
		}
	}
	return lines
}

// lastEventOn is what last happened to a card before a state rule took it up. A rule has no
// event as its cause, and this is the likeliest reason why it applied.
func (r Reader) lastEventOn(entries []trace.Entry, rule int, about trace.Entry, depth int) []Line {
	if about.Kind != trace.Happened || about.Info.Event == 0 || subjectOf(about) == 0 {
		return nil
	}
	for id := rule - 1; id > max(rule-maxNearby, 0); id-- {
		entry := entries[id-1]
		if entry.Kind != trace.Happened || entry.Info.Event == 0 || !r.shown(entry) || subjectOf(entry) != subjectOf(about) {
			continue
		}
		if r.Card(entry.Args[entry.Info.SubjectArg].Sights[0]) == "" {
			return nil // it would show that two hidden cards are one
		}
		line := r.line(entry)
		after := Line{r.Language.Say("after {line}", line.Text), depth, line.Rules, id, nil}
		return append([]Line{after}, r.replacements(entries, id, depth+1)...)
	}
	return nil
}

// itemOrigin is the entry that made the item which an entry is about, or 0.
func (r Reader) itemOrigin(entry trace.Entry) int {
	if entry.Kind != trace.Happened || len(entry.Args) == 0 || len(entry.Args[0].Sights) != 1 {
		return 0
	}
	if sight := entry.Args[0].Sights[0]; !r.Program.Definitions[sight.Definition].IsCard {
		return int(sight.Origin)
	}
	return 0
}

// results lists what happened directly within an entry, triggers too.
func (r Reader) results(entries []trace.Entry, id int) (lines []Line) {
	// What an event causes hangs on the last of its rows.
	last := id
	for last < len(entries) && entries[last].Kind == trace.Happened && entries[last].Info == entries[id-1].Info && entries[last].Cause == entries[id-1].Cause {
		last++
	}
	for i := last; i < min(len(entries), last+maxNearby) && entries[i].Cause >= last; i++ {
		if entry := entries[i]; r.shown(entry) && r.shownCause(entries, entry) == last {
			line := r.line(entry)
			lines = append(lines, Line{r.Language.Say("so {line}", line.Text), 1, line.Rules, i + 1, nil})
			lines = append(lines, r.replacements(entries, i+1, 2)...)
		}
	}
	return lines
}

// Scoring lists the changes of a player's score, each with the nearest of its causes.
func (r Reader) Scoring(entries []trace.Entry, player int64) (lines []Line) {
	for i, entry := range entries {
		if entry.Kind != trace.Happened || !entry.Info.Score || entry.Parts[0].Members[0] != player {
			continue
		}
		line := r.line(entry)
		line.ID, line.Depth = i+1, 1
		lines = append(lines, line)
		if causes := r.causes(entries, i+1); causes != nil {
			causes[0].Depth = 2
			lines = append(lines, causes[0])
		}
	}
	return lines
}
