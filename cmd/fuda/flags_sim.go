package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/interp/sim"
)

const (
	maxShards = 1_000_000
	maxTrials = 100
)

func simFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("bots", "the seats' bots, as a `LIST` such as mcts:50,random; the last fills the rest (default random)", list(&r.Bots))
	swapFlag(flags, r)
	limitFlag(flags, r)
	const trials = "play about `N` more games for each, to try out a market's cards (default 3, or fewer with slow bots)"
	flags.Func("trials", trials, func(text string) error {
		err := number(&r.Trials, 0, maxTrials)(text)
		r.Trials = cmp.Or(r.Trials, sim.NoTrials)
		return err
	})
	compareFlags(flags, &r.Compare)
	const sweep = "play a batch for each value, as `NAME=A..B` or NAME=A,B,C; NAME is as for --set, or players"
	flags.Func("sweep", sweep, r.Sweep.Read)
	shardFlag(flags, r)
	mergeFlags(flags, r)
}

func limitFlag(flags *pflag.FlagSet, r *command.Request) {
	const help = "in a batch, count a game as not ending after `N` decisions (default: it depends on the bots)"
	flags.Func("max-decisions", help, number(&r.MaxDecisions, 1, sim.MaxDecisions))
}

func shardFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("shard", "play only part `I/N` of the batch, for merge", func(text string) error {
		index, count, _ := strings.Cut(text, "/")
		if number(&r.Shard.Count, 1, maxShards)(count) != nil || number(&r.Shard.Index, 1, r.Shard.Count)(index) != nil {
			return fmt.Errorf("I/N, such as 2/8, with I from 1 to N and N up to %d", maxShards)
		}
		return nil
	})
}

func swapFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.SwapSeats, "swap-seats", false, "in a batch, play each seed once for each seat, moving the decks and bots round")
}

func compareFlags(flags *pflag.FlagSet, c *command.Comparison) {
	flags.Func("compare-deck", "play each game again with `NAME|FILE` in place of the first deck", func(text string) error {
		if text == "" {
			return errors.New("a deck")
		}
		c.Deck = text
		return nil
	})
	flags.StringArrayVar(&c.Variants, "compare-variant", nil, "play each game again with the variant `NAME`, or OLD=NEW for a --variant")
	flags.StringArrayVar(&c.With, "compare-with", nil, "play each game again with `FILE` added, or OLD=NEW for a --with")
	c.Params = map[string]string{}
	flags.Func("compare-set", "play each game again with one more --set, as `NAME=VALUE`", assignment(c.Params))
}

func mergeFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.ReportFile, "report", "", "write a page with charts and the card table to `FILE.html`")
	flags.StringVar(&r.CSVFile, "csv", "", "write the card table to `FILE.csv`")
	forceFlag(flags, r)
}

func trainFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVarP(&r.Output, "output", "o", "", "write the bot to `FILE`; an unfinished one there is trained on")
	flags.Func("games", "learn from `N` games (default: a minute or two's worth)", number(&r.Games, 1, math.MaxInt32))
	jobFlags(flags, r)
	forceFlag(flags, r)
}

func balanceFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("games", "play `N` games in the main batch; the rest of the work is in proportion", number(&r.Games, 1, math.MaxInt32))
	jobFlags(flags, r)
	flags.Func("bots", "let a `LIST` of bots play the main batch, in place of one that is trained for it", list(&r.Bots))
	shardFlag(flags, r)
	flags.StringArrayVar(&r.Paths, "shards", nil, "take the main batch from the shards' JSON in `FILE`; repeatable")
	mergeFlags(flags, r)
}
