package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A compiled program never changes. So the workbench compiles a new one, with a file for each
// Add and a scenario that has a `do` block for each Do, and replays the journal into it.

const (
	benchFile = bytecode.BenchFile
	inputFile = "<input>" // what diagnostics call the text that has just been typed
)

func addedFile(number int) string { return fmt.Sprintf("<added %d>", number) }

// benchSource returns the scenario for some steps, and the line on which the last Do starts.
func benchSource(steps []step) (source string, lastLine int) {
	var text strings.Builder
	for _, s := range steps {
		if s.Do != "" {
			text.WriteString("do {\n")
			lastLine = 2 + strings.Count(text.String(), "\n")
			text.WriteString(s.Do + "\n}\n")
		}
	}
	return "scenario " + bytecode.Quote(benchFile) + " {\n" + text.String() + "}\n", lastLine
}

// withBench returns a program with the sources of some steps.
func withBench(program *dsl.Program, steps []step) (*dsl.Program, error) {
	var files []dsl.File
	dos := 0
	for i, s := range steps {
		if s.Add != "" {
			files = append(files, dsl.File{Name: addedFile(i), Text: s.Add})
		} else if s.Do != "" {
			dos++
		}
	}
	if dos > 0 {
		source, _ := benchSource(steps)
		files = append(files, dsl.File{Name: benchFile, Text: source})
	}
	if files == nil {
		return program, nil
	}
	program, err := program.Ruleset().With(files...).Compile(program.Variants()...)
	if err != nil {
		return nil, err
	}
	compiled := benchSteps(bytecode.Unwrap(program))
	if len(compiled) != dos || slices.ContainsFunc(compiled, func(s bytecode.Step) bool { return s.Kind != bytecode.StepDo }) {
		return nil, errors.New("a '}' in this closes nothing")
	}
	return program, nil
}

func benchSteps(code *bytecode.Program) []bytecode.Step {
	for _, scenario := range code.Scenarios {
		if scenario.Site.File == benchFile {
			return scenario.Steps
		}
	}
	return nil
}

// preparedFor returns the same game in a program that can take one more step. It sets where the
// step's text lies, given the generated lines that come before it in the step.
func (g *Game) preparedFor(s step, in *input, linesBefore int) (*Game, error) {
	if g.origin == nil {
		return nil, errSample
	}
	steps := append(g.journal().steps(), s)
	if in.file = addedFile(len(steps) - 1); s.Do != "" {
		_, line := benchSource(steps)
		in.file, in.line = benchFile, line+linesBefore
	}
	program, err := withBench(g.origin.program, steps)
	if err != nil {
		return nil, in.locate(err)
	}
	prepared, err := g.origin.replayInto(g.machine.Context, program, repeatAll, steps[:len(steps)-1])
	if interrupted(err) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("this would change what has already happened: %s", err.Error())
	}
	return prepared, nil
}

func (g *Game) playTyped(s step, in input) error {
	prepared, err := g.preparedFor(s, &in, 0)
	if err != nil {
		return err
	}
	return g.become(prepared, in.locate(prepared.play(s)))
}

// Do runs statements as a scenario's `do` block does: p1, p2 name the seats, `zone: "Card"` creates
// cards, and a label from `as` stays for later commands. It is a step, and needs an open menu.
// After an error, which is a *dsl.Error if it is in the text, the game is as it was.
func (g *Game) Do(statements string) error {
	in, err := read(statements, "statements")
	switch {
	case err != nil:
		return err
	case g.Over():
		return ErrOver
	case !g.machine.Prompt().Menu:
		return errQuestionOpen
	}
	return g.playTyped(step{Do: in.text}, in)
}

// Add declares cards, or anything else that a file can. It is a step. The declarations hold from
// the start of the game, so one under which the steps so far would not fit is an error.
func (g *Game) Add(declarations string) error {
	in, err := read(declarations, "declarations")
	if err != nil {
		return err
	}
	return g.playTyped(step{Add: in.text}, in)
}

// Eval returns an expression's value, as the judge reads it. It has the names that Do has, and
// works on a copy of the game.
func (g *Game) Eval(expression string) (string, error) {
	in, err := read(expression, "an expression")
	if err != nil {
		return "", err
	}
	trial, err := g.preparedFor(step{Do: "let workbench_value = (\n" + in.text + "\n)\nsays \"{workbench_value}\""}, &in, 1)
	if err != nil {
		return "", err
	}
	err = trial.withRoom(func(g *Game) error { return g.machine.Run(benchSteps(g.machine.Program)[g.last.dos].Func) })
	if err != nil {
		return "", in.locate(err)
	}
	m := trial.machine
	if m.Status() != vm.Idle {
		return "", errors.New("this has no value yet: it asks for a decision or ends the game")
	}
	trial.language = g.language
	judge := trial.reader(Judge)
	value := m.Trace.Entries[len(m.Trace.Entries)-1].Parts[0]
	words := judge.Value(value)
	if value.Type == (bytecode.Type{Base: bytecode.Zone}) && value.Members[0] != 0 {
		id := int(uint16(value.Members[0]))
		if place := m.Program.Places[id]; !place.Family && !place.PerCard {
			cards := state.Value{Type: bytecode.Type{Base: bytecode.Object, Shape: bytecode.Set}, Members: m.Cards(id)}
			for _, ref := range cards.Members {
				cards.Sights = append(cards.Sights, m.Look(ref))
			}
			words += ": " + judge.Value(cards)
		}
	}
	return words, nil
}
