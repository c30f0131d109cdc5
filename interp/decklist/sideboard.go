package decklist

import (
	"regexp"
	"strconv"

	"github.com/fuda/fuda/dsl"
)

// Many programs write a sideboard after a blank line, with no heading. People also leave blank lines
// between groups of cards, so one counts only in a game with a sideboard and a list that names none,
// and only if no other parts the cards.

// gap is a blank line between two cards of the deck.
type gap struct {
	entry int            // the first after it
	place dsl.Diagnostic // that entry's
}

var sideMark = regexp.MustCompile(`(?i)^[\s"]*SB\s*:\s*`)

// readMarked reads a line that starts with "SB:", which holds for that line alone.
func (r *reader) readMarked(line string) {
	zone, aside := r.zone, r.aside
	r.enter("Sideboard")
	r.readLine(sideMark.ReplaceAllString(onlyCell(line), ""), false)
	r.zone, r.aside = zone, aside
}

// afterBlank comes before a card that follows a blank line.
func (r *reader) afterBlank() {
	if r.short {
		r.enter("")
		return
	}
	if r.game.sideboard == "" || len(r.list.entries) == 0 || r.zone != "" && r.zone != r.game.mainZone {
		return
	}
	for _, s := range r.sections {
		if s == nil {
			continue
		}
		if count, _ := strconv.Atoi(s.count); count > r.total-s.before {
			return // a heading counts the cards below too
		}
	}
	r.close(zoneLevel)
	r.gaps = append(r.gaps, gap{len(r.list.entries), r.diagnostic(dsl.SeverityError, "")})
}

// settleSideboard ends a list.
func (r *reader) settleSideboard() {
	switch {
	case r.namesSideboard || len(r.gaps) == 0:
	case len(r.gaps) > 1 || r.lastHeading > r.gaps[0].entry:
		d := r.gaps[len(r.gaps)-1].place
		d.Message = "after the blank line, this can be more of the deck or the sideboard; " +
			"put a line 'Sideboard' where that starts, or at the end if there is none"
		r.record(d)
	default:
		for i := r.gaps[0].entry; i < len(r.list.entries); i++ {
			r.list.entries[i].zone = r.game.sideboard
		}
	}
	for _, e := range r.list.entries {
		if e.zone == r.game.sideboard {
			r.list.Sideboard = tally(r.list.Sideboard, e.Card)
		}
	}
}
