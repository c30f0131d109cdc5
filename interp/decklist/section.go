package decklist

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl"
)

// A heading's count shows a line that was lost in copying. It is just as often left over from an
// earlier deck, so a mismatch only warns.

// A part of a list for one zone can hold groups.
const (
	zoneLevel = iota
	groupLevel
)

// section is the lines under a heading.
type section struct {
	heading dsl.Diagnostic // for its place
	count   string         // that the heading gives, or ""
	before  int            // the cards above it
	errors  int            // the mistakes above it
	// unknown is set if the heading may be a card that the game lacks, as in "Creatures (12)".
	// Only a count that fits the lines under it makes it a heading.
	unknown string
	// likeCards is set if cards under it are written just like it, so that no count can tell.
	likeCards bool
}

func (r *reader) open(level int, count string) {
	r.close(level)
	r.lastHeading = len(r.list.entries)
	r.sections[level] = &section{heading: r.diagnostic(dsl.SeverityWarning, ""), count: count, before: r.total, errors: r.errors}
}

// close ends the sections at a level and under it.
func (r *reader) close(level int) {
	for i := groupLevel; i >= level; i-- {
		s := r.sections[i]
		if r.sections[i] = nil; s == nil || s.count == "" {
			continue
		}
		found, d := r.total-s.before, s.heading
		switch fits := isCount(s.count, found); {
		case s.unknown != "" && fits && found > 0 && !s.likeCards:
			d.Message = "skipped as a heading; it names no card, zone or kind"
		case s.unknown != "":
			d.Severity, d.Message = dsl.SeverityError, s.unknown
		case fits || r.errors > s.errors:
			continue
		default:
			d.Message = fmt.Sprintf("this heading counts %s, but the lines under it add up to %d", s.count, found)
		}
		r.record(d)
	}
}

func isCount(written string, count int) bool {
	return strings.TrimLeft(written, "0") == strings.TrimLeft(strconv.Itoa(count), "0")
}

// checkTotal takes a total for that of the list, of the section, or of the lines since the last total.
// Above the cards, it is a heading for them all.
func (r *reader) checkTotal(count string) {
	starts := []int{0, r.lastTotal}
	for _, s := range r.sections {
		if s != nil {
			starts = append(starts, s.before)
		}
	}
	if r.lastTotal = r.total; r.total == 0 {
		r.announced = &section{heading: r.diagnostic(dsl.SeverityWarning, ""), count: count}
		return
	}
	for _, start := range starts {
		if count == "" || r.errors > 0 || isCount(count, r.total-start) {
			return
		}
	}
	r.warnf("this total is %s, but the lines above it add up to %d", count, r.total)
}

// closeAll ends the list.
func (r *reader) closeAll() {
	r.close(zoneLevel)
	r.sections[zoneLevel] = r.announced
	r.close(zoneLevel)
}
