package interp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/script"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Record returns a source file with what Add was given, and a scenario of that name that plays
// the game again. It expects each event that has a number, and the last position. It passes
// with the ruleset that the game has.
func (g *Game) Record(name string) (text string, err error) {
	if g.origin == nil {
		return "", errSample
	}
	err = g.withRoom(func(g *Game) (err error) {
		text, err = g.record(name)
		return err
	})
	return text, err
}

func (g *Game) record(name string) (string, error) {
	again, err := seated(g.machine.Context, g.origin, g.program, g.machine.Program)
	if err != nil {
		return "", err
	}
	r := &recording{game: again, name: name}
	for _, line := range script.SetUp(g.origin.program, again.machine, g.origin.setup.Decks, g.origin.setup.Params) {
		r.write("%s", line)
	}
	// A scenario's chance lines outlive the generator, but cannot give the order of a whole zone.
	moments := g.last.since(nil)
	r.bySeed = slices.ContainsFunc(moments, func(m *moment) bool { return len(m.Rolls) > 0 })
	if seed := g.origin.setup.Seed; r.bySeed && (seed > math.MaxInt32 || slices.ContainsFunc(moments, func(m *moment) bool { return m.unseeded })) {
		return "", errors.New("this game cannot be recorded: it has put a whole shuffled zone in order, and no seed that a scenario can name gives that order")
	} else if r.bySeed {
		r.write("seed %d", seed)
	}
	for _, past := range moments {
		if err := r.take(past.step); err != nil {
			return "", err
		}
	}
	if err := r.finish(); err != nil {
		return "", err
	}
	if err := r.check(); err != nil {
		return "", err
	}
	r.added = append(listedDecks(g.origin.program), r.added...)
	text, _ := r.source()
	return text, nil
}

// listedDecks declares the decks that came from deck lists, which the ruleset by itself lacks.
func listedDecks(program *dsl.Program) (declarations []string) {
	for _, file := range program.Ruleset().Files() {
		if strings.HasSuffix(file.Name, bytecode.DeckListSuffix) {
			declarations = append(declarations, strings.TrimSpace(file.Text))
		}
	}
	return declarations
}

// recording writes a scenario while its game is played again.
type recording struct {
	game   *Game
	name   string
	bySeed bool

	added []string
	lines []scriptLine
	seen  int // entries of the trace that have their expectations
}

type scriptLine struct {
	text string
	// optional marks an expectation, whose names may be private or shadowed where it stands.
	optional bool
}

func (r *recording) write(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		r.lines = append(r.lines, scriptLine{text: line})
	}
}

func (r *recording) expect(format string, args ...any) {
	r.lines = append(r.lines, scriptLine{"expect " + fmt.Sprintf(format, args...), true})
}

// forced reports whether a question has one answer, which a scenario gives before it expects anything.
func (r *recording) forced() bool { return r.game.forced() && !r.game.machine.Prompt().Menu }

// quoted gives an option of the open decision as a scenario's `option` line names it.
func (r *recording) quoted(number int) string {
	m := r.game.machine
	if m.Decision().Player == 0 && m.Option(number).Group.Options.Type.Shape == bytecode.Range {
		return bytecode.Quote(strconv.FormatInt(m.Option(number).Value, 10)) // a die can have too many sides to list
	}
	options := wording.Reader{Program: m.Program}.Options(m)
	at := slices.IndexFunc(options, func(option wording.Option) bool { return option.Number == number })
	return bytecode.Quote(wording.Distinct(options)[at])
}

// take writes a step, and repeats it.
func (r *recording) take(now step) error {
	switch {
	case now.Seat != 0:
		r.write("%s: option %s", bytecode.PlayerName(int64(now.Seat)), r.quoted(r.game.find(now)))
	case now.Concede != 0:
		r.write("%s: concede", bytecode.PlayerName(int64(now.Concede)))
	case now.Add != "":
		r.added = append(r.added, now.Add)
	case strings.Contains(now.Do, "\n") || strings.Contains(now.Do, "//"):
		r.write("do {\n%s\n}", script.Indent(now.Do))
	case now.Do != "":
		r.write("do { %s }", strings.TrimSpace(now.Do))
	}
	t := tapeOf(now)
	t.heard = func(number int, fixed bool) {
		if fixed || !r.bySeed {
			r.write("chance: option %s", r.quoted(number))
		}
	}
	if err := r.game.take(now, t); err != nil {
		return err
	}
	if !r.forced() {
		r.expectEvents()
	}
	return nil
}

func (r *recording) finish() error {
	const mostForced = 1000
	for n := 0; r.forced() && n < mostForced; n++ {
		ahead := r.game.Clone() // to learn what chance will give
		if err := ahead.choose(0, nil); err != nil {
			return err
		}
		if err := r.take(ahead.last.step); err != nil {
			return err
		}
	}
	if err := r.expectPosition(); err != nil {
		return err
	}
	if m := r.game.machine; r.game.Over() {
		r.write("expect game_over")
	} else if m.Prompt().Menu {
		r.write("expect not game_over")
	} else {
		r.write("expect %s can option %s", bytecode.PlayerName(int64(m.Decision().Player)), r.quoted(0))
	}
	return nil
}

// source returns the file, and the number of the script's first line in it.
func (r *recording) source() (text string, firstLine int) {
	var body strings.Builder
	for _, line := range r.lines {
		body.WriteString("  " + line.text + "\n")
	}
	head := strings.Join(append(slices.Clip(r.added), "scenario "+bytecode.Quote(r.name)+" {\n"), "\n\n")
	text, linesBefore := script.UnderVariants(r.game.program, head+body.String()+"}")
	return text, linesBefore + strings.Count(head, "\n") + 1
}

// try runs a file's scenario as 'fuda test' would.
func (r *recording) try(file dsl.File) (failure error) {
	base := r.game.origin.program
	err := script.Each(base.Ruleset().With(file), base.Variants(), func(program *dsl.Program, scenarios []*bytecode.Scenario) {
		for _, s := range scenarios {
			if s.Name != r.name || failure != nil {
				continue
			}
			if d := script.Run(program, s).Failure(); d != nil {
				failure = &dsl.Error{Diagnostics: []dsl.Diagnostic{*d}}
			}
		}
	})
	return cmp.Or(err, failure)
}

// check runs the scenario, and leaves out the expectations that do not mean what they should.
func (r *recording) check() error {
	const file, tries = "<recording>", 20
	for try := 1; ; try++ {
		text, firstLine := r.source()
		err := r.try(dsl.File{Name: file, Text: text})
		failed, ok := err.(*dsl.Error)
		if !ok {
			return err
		}
		unfit := map[string]bool{}
		for _, d := range failed.Diagnostics {
			if i := d.Line - firstLine; d.File == file && i >= 0 && i < len(r.lines) && r.lines[i].optional {
				unfit[r.lines[i].text] = true
			}
		}
		if len(unfit) == 0 || try == tries {
			return fmt.Errorf("this game cannot be recorded:\n%w", err)
		}
		r.lines = slices.DeleteFunc(r.lines, func(line scriptLine) bool { return line.optional && unfit[line.text] })
	}
}
