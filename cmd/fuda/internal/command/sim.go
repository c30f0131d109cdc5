package command

import (
	"context"
	"fmt"

	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
)

// Simulation is the part of a request that describes a batch, and where its results go.
type Simulation struct {
	SwapSeats bool
	Shard     sim.Shard
	Compare   Comparison
	// ReportFile and CSVFile are the paths to write, or "".
	ReportFile, CSVFile string
}

// Sim plays many games between bots. After Ctrl-C it reports on those played so far.
func Sim(r *Request) error {
	if saves := savesIn(r.Ruleset); saves != nil {
		return r.simSaves(saves)
	}
	// Compiling turns deck files into names, so what needs the command line as typed comes first.
	typed := r.sameGame()
	changed, about, err := r.changed()
	if err != nil {
		return err
	}
	program, err := r.program()
	if err != nil {
		return err
	}
	options, err := r.batch(program)
	if err != nil {
		return err
	}
	inputs := r.inputs(program.Ruleset())
	if changed != nil {
		compiled := changed.sameGame()
		other, err := compiled.program()
		if err != nil {
			return err
		}
		options.Compare = &sim.Change{Program: other, Decks: compiled.Setup.Decks, Params: compiled.Setup.Params}
		inputs = append(inputs, compiled.inputs(other.Ruleset())...)
	}
	files, err := r.reportFiles(inputs)
	if err != nil {
		return err
	}
	var clearProgress func()
	options.Progress, clearProgress = progressBar(r.Stderr)
	result, elapsed, err := runBatch(func(ctx context.Context) (sim.Result, error) { return sim.Run(ctx, program, options) })
	if clearProgress(); err != nil {
		return err
	}
	document := report.Document{Result: result, REPL: typed.replCommand(program, result.Settings)}
	if changed != nil {
		document.Change = &report.Change{About: about, REPL: changed.replCommand(options.Compare.Program, result.Comparison.Changed.Settings)}
	}
	var games, decisions int64
	for _, side := range document.Sides() {
		games, decisions = games+int64(side.Games), decisions+side.Decisions
	}
	return r.publish(document, files, fmt.Sprintf("%s in %.2f s: %.0f games/s, %.0f decisions/s\n",
		counted(games, "game"), elapsed, float64(games)/elapsed, float64(decisions)/elapsed))
}

// batch describes the games that sim plays with these flags.
func (r *Request) batch(program *dsl.Program) (sim.Options, error) {
	setup, err := r.seatedSetup(program)
	return sim.Options{Setup: setup, Games: r.Games, Jobs: r.Jobs, Bots: r.Bots, SwapSeats: r.SwapSeats, Shard: r.Shard}, err
}
