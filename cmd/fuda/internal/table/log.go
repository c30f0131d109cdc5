package table

import (
	"cmp"
	"errors"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// A frame has only the end of the log, so that a move costs the same however long the game has gone on.
const (
	framedLines = 80
	mostLines   = 5000
)

// log is one viewer's, as far as it has been read. A page names a line by its place here, because the game's own
// numbers for lines and steps count hidden ones too.
type log struct {
	lines []logLine
	next  int // the first step that has not been read
}

type logLine struct {
	interp.LogLine
	step int
}

func (l *log) cut(steps int) {
	l.lines, l.next = l.upTo(steps), min(l.next, steps+1)
}

func (l *log) upTo(steps int) []logLine {
	return l.lines[:sort.Search(len(l.lines), func(i int) bool { return l.lines[i].step > steps })]
}

func (g *game) log(viewer interp.Viewer) *log {
	l := g.logs[viewer]
	if l == nil {
		l = &log{}
		g.logs[viewer] = l
	}
	for _, lines := range g.played().StepLogs(viewer, l.next) {
		for _, line := range lines {
			l.lines = append(l.lines, logLine{line, l.next})
		}
		l.next++
	}
	return l
}

// entry is a line as a page shows it.
type entry struct {
	Words []word
	// Sort is "heading", "notice", "note", or "" for what happened.
	Sort  string
	Depth int
	// Line is its number for why, from 1, or 0 if it has no why.
	Line int
	// New says that it has come since the viewer's last move.
	New   bool
	Cards string
	Rules []rule
	step  int
}

// word is a part of a line: a seat's name if Seat is not 0.
type word struct {
	Text string
	Seat int
}

type rule struct{ Number, Text string }

var seatName = regexp.MustCompile(`\bp(\d\d?)\b`)

// words puts the players' names into a text.
func (g *game) words(text string) (words []word) {
	from := 0
	for _, at := range seatName.FindAllStringSubmatchIndex(text, -1) {
		if number, _ := strconv.Atoi(text[at[2]:at[3]]); number >= 1 && number <= len(g.Seats) {
			words, from = append(words, word{Text: text[from:at[0]]}, word{g.name(number - 1), number}), at[1]
		}
	}
	return append(words, word{Text: text[from:]})
}

// entries gives a screen the last lines of its log, with the table's notices and the notes that it may read.
func (g *game) entries(s *screen, most int) (entries []entry) {
	seat, steps := g.seatAt(s), g.shownSteps(s)
	lines := g.log(g.viewer(s)).upTo(steps)
	first, since := max(len(lines)-most, 0), 0
	if first > 0 {
		since = lines[first].step
	}
	for i, line := range lines[first:] {
		e := entry{Words: g.words(line.Text), Depth: min(line.Depth, 3), step: line.step}
		e.New = seat != match.Nobody && line.step > g.moves[seat].steps+1
		if heading, ok := strings.CutPrefix(line.Text, "=="); ok {
			e.Words, e.Sort = g.words(strings.Trim(heading, "= ")), "heading"
		} else if line.ID != 0 {
			e.Line = first + i + 1
		}
		for _, card := range line.Cards {
			e.Cards += strconv.Itoa(int(card.ID)) + " "
		}
		entries = append(entries, e)
	}
	add := func(step int, sort, text string) {
		if step >= since && step <= steps {
			entries = append(entries, entry{Words: []word{{Text: text}}, Sort: sort, step: step})
		}
	}
	for _, notice := range g.Notices {
		add(notice.Step, "notice", notice.Text)
	}
	for _, note := range g.played().Notes() {
		if note.Seat == seat || s.role == forHost && (g.Judge || g.played().Over()) {
			add(note.Step, "note", strings.TrimSpace(match.SeatName(note.Seat)+" "+note.By)+": "+note.Text)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.step - b.step })
	return entries
}

func (t *Table) wholeLog(r request) (template.HTML, error) {
	return execute(t.game.pages, "log", t.game.entries(r.screen, mostLines))
}

func (t *Table) why(r request) (template.HTML, error) {
	g, viewer := t.game, t.game.viewer(r.screen)
	lines := g.log(viewer).lines
	if r.Number < 1 || r.Number > len(lines) {
		return "", g.stale()
	}
	line := lines[r.Number-1].LogLine
	if reasons := g.played().Why(viewer, line.ID); len(reasons) > 0 {
		return g.explanation(r.screen, reasons, nil)
	}
	return g.explanation(r.screen, []interp.LogLine{line}, nil)
}

func (t *Table) whyStat(r request) (template.HTML, error) {
	g := t.game
	shown, err := g.shownGame(r.screen)
	if err != nil {
		return "", err
	}
	lines, err := shown.WhyCardStat(g.viewer(r.screen), r.Card, r.Text)
	if isSlip(err) {
		return "", refuse(g.say().Say("The rules work this out as the game goes on."))
	}
	return g.explanation(r.screen, lines, err)
}

func (t *Table) whyNot(r request) (template.HTML, error) {
	g := t.game
	lines, err := g.played().WhyNotEach(r.actor, r.Card)
	if isSlip(err) {
		return "", g.stale()
	}
	if err != nil {
		return "", err
	}
	// The reasons come first and together, since the rules behind them can fill the page.
	var answer struct {
		Reasons, Sources []entry
		Rules            []rule
	}
	for _, e := range g.explained(r.screen, lines) {
		answer.Rules, e.Rules = append(answer.Rules, e.Rules...), nil
		isSame := func(other entry) bool { return slices.Equal(other.Words, e.Words) }
		if e.Sort == "" {
			answer.Reasons = append(answer.Reasons, e)
		} else if !slices.ContainsFunc(answer.Sources, isSame) {
			answer.Sources = append(answer.Sources, e)
		}
	}
	return execute(g.pages, "obstacles", answer)
}

// isSlip reports whether an error is about the question, as for a card that has gone, and not a rule's failure.
func isSlip(err error) bool {
	_, failed := errors.AsType[*dsl.Error](err)
	return err != nil && !failed
}

func (g *game) explanation(s *screen, lines []interp.LogLine, err error) (template.HTML, error) {
	if err != nil {
		return "", err
	}
	return execute(g.pages, "reasons", g.explained(s, lines))
}

// explained has the text of each rule under the first line that cites it. Only the host reads lines of source.
func (g *game) explained(s *screen, lines []interp.LogLine) (entries []entry) {
	cited, last := map[string]string{}, ""
	for _, line := range lines {
		e := entry{Words: g.words(line.Text), Depth: line.Depth}
		quotes := func(number string) bool {
			return strings.HasPrefix(line.Text, number) && strings.HasSuffix(line.Text, cited[number])
		}
		if isSource := g.isSource(line); isSource && s.role == forHost {
			e.Words, e.Sort = []word{{Text: line.Text}}, "source"
		} else if isSource || slices.ContainsFunc(slices.Collect(maps.Keys(cited)), quotes) {
			continue
		}
		for _, number := range line.Rules {
			if text, ok := g.played().Rule(g.viewer(s), number); ok && cited[number] == "" {
				e.Rules, cited[number] = append(e.Rules, rule{number, text}), text
			}
		}
		// Several conditions of one rule read as one reason.
		if e.Sort == "" && e.Rules == nil && len(line.Rules) > 0 && line.Text == last {
			continue
		} else if e.Sort == "" {
			last = line.Text
		}
		entries = append(entries, e)
	}
	return entries
}

// rules lists the rulebook's by number: first those on what a player can do, and then the finer points.
func (t *Table) rules(r request) (template.HTML, error) {
	g := t.game
	var all []rule
	for _, declared := range bytecode.Unwrap(g.program()).Rules {
		text, _ := g.played().Rule(g.viewer(r.screen), declared.Number)
		all = append(all, rule{declared.Number, text})
	}
	slices.SortStableFunc(all, func(a, b rule) int {
		series := func(r rule) string { return strings.TrimRight(r.Number, "0123456789") }
		return cmp.Or(cmp.Compare(series(a), series(b)), len(a.Number)-len(b.Number), cmp.Compare(a.Number, b.Number))
	})
	var book struct{ Basic, Others []rule }
	basic := actionRules(bytecode.Unwrap(g.program()))
	for _, r := range all {
		if slices.Contains(basic, r.Number) {
			book.Basic = append(book.Basic, r)
		} else {
			book.Others = append(book.Others, r)
		}
	}
	return execute(g.pages, "rules", book)
}

// actionRules are those that the actions stand under, and that their requirements cite.
func actionRules(program *bytecode.Program) (numbers []string) {
	for _, action := range program.Actions {
		numbers = slices.Concat(numbers, program.Events[action.Event].Rules, slices.Concat(action.Rules...))
	}
	for _, reason := range program.Reasons {
		numbers = append(numbers, reason.Rules...)
	}
	return numbers
}

// isSource reports whether a line of an explanation starts with the name of a file, and so quotes that.
func (g *game) isSource(line interp.LogLine) bool {
	isNamed := func(file dsl.File) bool { return strings.HasPrefix(line.Text, file.Name+":") }
	return bytecode.InLibrary(line.Text) || slices.ContainsFunc(g.program().Ruleset().Files(), isNamed)
}
