package command

import (
	"context"
	"fmt"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
)

// Simulation is the part of a request that describes a batch, and where its results go.
type Simulation struct {
	SwapSeats bool
	Shard     sim.Shard
	Compare   Comparison
	Sweep     Sweep
	// MaxDecisions and Trials are as in sim.Options.
	MaxDecisions, Trials int
	// ReportFile and CSVFile are the paths to write, or "".
	ReportFile, CSVFile string
}

// Sim plays many games between bots. After Ctrl-C it reports on those played so far.
func Sim(r *Request) error {
	if saves := savesIn(r.Ruleset); saves != nil {
		return r.simSaves(saves)
	}
	if r.Sweep.Name != "" {
		return r.sweep()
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
	document, elapsed, err := typed.playBatch(program, options)
	if err != nil {
		return err
	}
	if changed != nil {
		document.Change = &report.Change{About: about, REPL: changed.replCommand(options.Compare.Program, document.Comparison.Changed.Settings)}
	}
	var games, decisions int64
	for _, side := range document.Batches() {
		games, decisions = games+int64(side.Games), decisions+side.Decisions
	}
	return r.publish(document, files, fmt.Sprintf("%s in %.2f s: %.0f games/s, %.0f decisions/s\n",
		counted(games, "game"), elapsed, float64(games)/elapsed, float64(decisions)/elapsed))
}

// playBatch is for the request as it was typed.
func (r *Request) playBatch(program *dsl.Program, options sim.Options) (d report.Document, seconds float64, err error) {
	var clearProgress func()
	options.Progress, clearProgress = progressBar(r.Stderr)
	started := time.Now()
	options.Endless = func(failure sim.Failure) {
		// In a quick batch, the results say it soon enough.
		if time.Since(started) > time.Second && options.Games > 1 {
			fmt.Fprintf(r.Stderr, "\rgame %d: %s\n", failure.Game, failure.Message)
		}
	}
	d.Result, seconds, err = runBatch(func(ctx context.Context) (sim.Result, error) { return sim.Run(ctx, program, options) })
	clearProgress()
	d.REPL = r.replCommand(program, d.Settings)
	for _, edit := range r.sameGame().takeCardEdits() {
		d.Edits = append(d.Edits, edit.String())
	}
	return d, seconds, err
}

// batch describes the games that sim plays with these flags.
func (r *Request) batch(program *dsl.Program) (sim.Options, error) {
	setup, err := r.seatedSetup(program)
	return sim.Options{
		Setup: setup, Games: r.Games, Jobs: r.Jobs, Bots: r.Bots, Named: r.trained, SwapSeats: r.SwapSeats, Shard: r.Shard,
		MaxDecisions: r.MaxDecisions, Trials: r.Trials, Release: ownVersion(),
	}, err
}
