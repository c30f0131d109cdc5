package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
)

const maxShards = 1_000_000

func simFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("bots", "the seats' bots, as a `LIST` such as mcts:50,random; the last fills the rest (default random)", list(&r.Bots))
	swapFlag(flags, r)
	compareFlags(flags, &r.Compare)
	flags.Func("shard", "play only part `I/N` of the batch, for merge", func(text string) error {
		index, count, _ := strings.Cut(text, "/")
		if number(&r.Shard.Count, 1, maxShards)(count) != nil || number(&r.Shard.Index, 1, r.Shard.Count)(index) != nil {
			return fmt.Errorf("I/N, such as 2/8, with I from 1 to N and N up to %d", maxShards)
		}
		return nil
	})
	mergeFlags(flags, r)
}

func swapFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.SwapSeats, "swap-seats", false, "in a batch, play each seed once for each seat, moving the decks and bots round")
}

func compareFlags(flags *pflag.FlagSet, c *command.Comparison) {
	flags.Func("compare-deck", "play each game again with `NAME|FILE` in place of the first deck", func(text string) error {
		if c.Deck != "" || text == "" {
			return errors.New("one deck, once")
		}
		c.Deck = text
		return nil
	})
	flags.StringArrayVar(&c.Variants, "compare-variant", nil, "play each game again with the variant `NAME`, or OLD=NEW for a --variant")
	flags.StringArrayVar(&c.With, "compare-with", nil, "play each game again with `FILE` added, or OLD=NEW for a --with")
	c.Params = map[string]string{}
	flags.Func("compare-set", "play each game again with a parameter set, as `NAME=VALUE`", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("NAME=VALUE")
		}
		c.Params[name] = value
		return nil
	})
}

func mergeFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.ReportFile, "report", "", "write a page with charts and the card table to `FILE.html`")
	flags.StringVar(&r.CSVFile, "csv", "", "write the card table to `FILE.csv`")
	forceFlag(flags, r)
}
