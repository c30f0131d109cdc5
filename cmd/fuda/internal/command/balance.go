package command

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/balance"
	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// Balance trains bots, plays them, and reports what they find. A shard plays only its part of the main batch.
func Balance(r *Request) error {
	if r.Shard.Count > 0 && r.Paths != nil {
		return usage.Errorf("--shards finishes what the runs with --shard have begun; give one or the other")
	}
	typed := r.sameGame()
	program, err := r.program()
	if err != nil {
		return err
	}
	options, err := r.batch(program)
	if err != nil {
		return err
	}
	files, err := r.reportFiles(append(r.inputs(program.Ruleset()), r.Paths...))
	if err != nil {
		return err
	}
	clearProgress := func() {}
	study := &balance.Study{Program: program, Options: options, Edit: typed.edited, Step: func(what string) (progress func(int, int)) {
		clearProgress()
		fmt.Fprintln(r.Stderr, what)
		progress, clearProgress = progressBar(r.Stderr)
		return progress
	}}
	found, seconds, err := runBatch(func(ctx context.Context) (results, error) { return typed.study(ctx, study) })
	clearProgress()
	if err != nil {
		return err
	} else if found == nil {
		return errors.New("interrupted; nothing was written")
	}
	return r.publish(found, files, fmt.Sprintf("done in %.0f s\n", seconds))
}

// study is for the request as it was typed.
func (r *Request) study(ctx context.Context, study *balance.Study) (results, error) {
	var main report.Document
	var err error
	if r.Paths != nil {
		if main, err = r.merged(); err != nil {
			return nil, err
		}
		if main.Settings.Sources != bytecode.Unwrap(study.Program).Fingerprint() || main.Lead.At == 0 {
			return nil, errors.New("those shards are not from 'fuda balance --shard' on these sources")
		}
		study.Options.Games = main.Settings.Games
	}
	if err := study.Prepare(ctx); err != nil {
		return nil, err
	}
	if r.Paths == nil {
		study.Step("playing the bot '" + strings.Join(study.Options.Bots, "', '") + "'")
		r.SwapSeats = true
		if main, _, err = r.playBatch(study.Program, study.Options); err != nil {
			return nil, err
		}
		if study.Options.Bots[0] == balance.Trained {
			main.REPL = "" // the bot is in no file
		}
	}
	if main.Partial || main.Shard.Count > 1 || main.Finished == 0 {
		return main, nil
	}
	found, err := study.Judge(ctx, main.Result)
	if err != nil {
		return nil, err
	}
	return report.Balance{Report: found, Main: main}, nil
}

func (r *Request) edited(card, stat string, value int64) (*dsl.Program, error) {
	other := r.sameGame()
	other.Setup.Params[card+"."+stat] = fmt.Sprint(value)
	return other.program()
}
