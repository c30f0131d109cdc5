package interp

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/scenario"
)

// Record returns a source file with what Add was given, and a scenario of that name that plays
// the game again. It expects each event that has a number, and the last position. It passes
// with the ruleset that the game has.
func (g *Game) Record(name string) (string, error) {
	if g.origin == nil {
		return "", errSample
	}
	again, err := seated(g.origin, g.program)
	if err != nil {
		return "", err
	}
	r := &recording{game: again, name: name}
	r.setUp()
	// A scenario's chance lines outlive the generator, but cannot give the order of a whole zone.
	moments := g.last.since(nil)
	r.bySeed = slices.ContainsFunc(moments, func(m *moment) bool { return len(m.Rolls) > 0 })
	if seed := g.origin.setup.Seed; r.bySeed && (seed > math.MaxInt32 || slices.ContainsFunc(moments, func(m *moment) bool { return m.unseeded })) {
		return "", errors.New("this game cannot be recorded: it has put a whole shuffled zone in order, and no seed that a scenario can name gives that order")
	} else if r.bySeed {
		r.write("seed %d", seed)
	}
	for _, past := range moments {
		if err := again.repeat(past.step); err != nil {
			return "", err
		}
		r.noteStep()
	}
	if err := r.finish(); err != nil {
		return "", err
	}
	return r.checked()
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

func (r *recording) setUp() {
	m, setup := r.game.machine, r.game.origin.setup
	code := m.Program
	var others, decks []string
	for _, variant := range r.game.origin.program.Ruleset().Variants() {
		if !slices.Contains(r.game.program.Variants(), variant.Name) {
			others = append(others, variant.Name)
		}
	}
	if others != nil {
		r.write("not under %s", strings.Join(others, ", "))
	}
	if m.Seats() != code.DefaultPlayers {
		r.write("players %d", m.Seats())
	}
	for seat := range m.Seats() {
		if seat < len(setup.Decks) {
			i := slices.IndexFunc(code.Decks, func(deck bytecode.Deck) bool { return deck.Name.Matches(setup.Decks[seat]) })
			decks = append(decks, code.Decks[i].Name.Text)
		} else if len(code.DefaultDecks) > 0 {
			decks = append(decks, code.Decks[code.DefaultDecks[seat%len(code.DefaultDecks)]].Name.Text)
		}
	}
	if decks != nil {
		r.write("decks %s", strings.Join(decks, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Params)) {
		param := code.Params[slices.IndexFunc(code.Params, func(p bytecode.Param) bool { return p.Name == name })]
		r.write("given { %s = %s }", name, literal(code, m.Capture(param.Operand.Type, m.Words(param.Operand))))
	}
}

// literal writes numbers, truths or an enum's values as source.
func literal(code *bytecode.Program, value vm.Value) string {
	var items []string
	for _, member := range value.Members {
		item := wording.Reader{Program: code}.Value(vm.Value{Type: value.Type.Element(), Members: []int64{member}})
		if value.Type.Base == bytecode.Enum && member != 0 {
			item = code.Enums[value.Type.Enum].Values[member-1].Text
		}
		items = append(items, item)
	}
	if value.Type.Shape == bytecode.One {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// forced reports whether a question has one answer, which a scenario gives before it expects anything.
func (r *recording) forced() bool {
	m := r.game.machine
	return !r.game.Over() && !m.Prompt().Menu && m.Decision().Options == 1
}

// noteStep writes the step that the game has just taken.
func (r *recording) noteStep() {
	now := r.game.last
	switch {
	case now.Seat != 0:
		r.write("%s: option %s", wording.Player(int64(now.Seat)), bytecode.Quote(now.Option))
	case now.Add != "":
		r.added = append(r.added, now.Add)
	case strings.Contains(now.Do, "\n") || strings.Contains(now.Do, "//"):
		r.write("do {\n%s\n}", indent(now.Do))
	case now.Do != "":
		r.write("do { %s }", strings.TrimSpace(now.Do))
	}
	outcomes := now.Chance
	if r.bySeed {
		outcomes = now.fixed
	}
	for _, outcome := range outcomes {
		r.write("chance: option %s", bytecode.Quote(outcome))
	}
	if !r.forced() {
		r.expectEvents()
	}
}

func (r *recording) finish() error {
	const mostForced = 1000
	for n := 0; r.forced() && n < mostForced; n++ {
		if err := r.game.Choose(0); err != nil {
			return err
		}
		r.noteStep()
	}
	if err := r.expectPosition(); err != nil {
		return err
	}
	if m := r.game.machine; r.game.Over() {
		r.write("expect game_over")
	} else if m.Prompt().Menu {
		r.write("expect not game_over")
	} else {
		r.write("expect %s can option %s", wording.Player(int64(m.Decision().Player)), bytecode.Quote(offerAt(m).text(0)))
	}
	return nil
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

// source returns the file, and the number of the script's first line in it.
func (r *recording) source() (text string, firstLine int) {
	var script strings.Builder
	for _, line := range r.lines {
		script.WriteString("  " + line.text + "\n")
	}
	head := strings.Join(append(slices.Clip(r.added), "scenario "+bytecode.Quote(r.name)+" {\n"), "\n\n")
	text, firstLine = head+script.String()+"}", strings.Count(head, "\n")+1
	variants := r.game.program.Variants()
	if len(variants) == 0 {
		return text + "\n", firstLine
	}
	// The last variant is the one that the others can be requirements of.
	text = "variant " + variants[len(variants)-1] + " {\n" + strings.ReplaceAll(indent(text), "\n  \n", "\n\n") + "\n}\n"
	if len(variants) > 1 {
		return "// Run this with --variant " + strings.Join(variants, " --variant ") + "\n" + text, firstLine + 2
	}
	return text, firstLine + 1
}

// checked runs the scenario, and leaves out the expectations that do not mean what they should.
func (r *recording) checked() (string, error) {
	const file, tries = "<recording>", 20
	base := r.game.origin.program
	for try := 1; ; try++ {
		text, firstLine := r.source()
		ruleset := base.Ruleset().With(dsl.File{Name: file, Text: text})
		results, err := scenario.Run(ruleset, base.Variants(), func(name string) bool { return name == r.name })
		for _, result := range results {
			if result.Failure != nil && result.Name == r.name {
				err = cmp.Or[error](err, &dsl.Error{Diagnostics: []dsl.Diagnostic{*result.Failure}})
			}
		}
		failed, ok := err.(*dsl.Error)
		if !ok {
			return text, err
		}
		unfit := map[string]bool{}
		for _, d := range failed.Diagnostics {
			if i := d.Line - firstLine; d.File == file && i >= 0 && i < len(r.lines) && r.lines[i].optional {
				unfit[r.lines[i].text] = true
			}
		}
		if len(unfit) == 0 || try == tries {
			return "", fmt.Errorf("this game cannot be recorded:\n%w", err)
		}
		r.lines = slices.DeleteFunc(r.lines, func(line scriptLine) bool { return line.optional && unfit[line.text] })
	}
}
