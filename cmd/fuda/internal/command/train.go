package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/train"
)

var botFile = store.Sort{Name: "a bot from 'fuda train'", Matches: func(content io.Reader) bool {
	data, _ := io.ReadAll(content) // a part is no bot
	_, err := interp.ReadBot(data)
	return err == nil
}}

// Train lets a bot learn by playing itself. After Ctrl-C it keeps what is learnt, and the same command goes on.
func Train(r *Request) error {
	if r.Output == "" {
		return usage.Errorf("train needs a file to write the bot to: add -o NAME.bot")
	}
	program, err := r.program()
	if err != nil {
		return err
	}
	setup, err := r.seatedSetup(program)
	if err != nil {
		return err
	}
	file := r.destination("-o", r.Output, botFile, r.inputs(program.Ruleset()))
	if err := file.check(); err != nil {
		return err
	}
	options := train.Options{Setup: setup, Games: r.Games, Jobs: r.Jobs}
	options.Resume, _ = load.BotFile(r.Output) // with none, it starts anew
	var clearProgress func()
	options.Progress, clearProgress = progressBar(r.Stderr)
	result, seconds, failure := runBatch(func(ctx context.Context) (train.Result, error) { return train.Run(ctx, program, options) })
	clearProgress()
	// A bot that has learnt nothing must not replace one that has.
	if result.Games == result.Resumed {
		return cmp.Or(failure, errors.New("interrupted before any game; nothing was written"))
	}
	if err := file.write(result.Bot); err != nil {
		return err
	}
	if result.Resumed > 0 {
		fmt.Fprintf(r.Stderr, "went on from game %d\n", result.Resumed)
	}
	fmt.Fprintf(r.Stderr, "%s in %.1f s\n", counted(result.Games-result.Resumed, "game"), seconds)
	if failure == nil && result.Games < result.Planned {
		const message = "interrupted after %d of %d games; %s plays as it is, and the same command goes on from there"
		return fmt.Errorf(message, result.Games, result.Planned, r.Output)
	}
	fmt.Fprintf(r.Stdout, "wrote %s, after %s; play it with --bots %s\n", r.Output, counted(result.Games, "game"), usage.ShellWord(r.Output))
	return failure
}
