package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/sheets"
)

func docFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.Rulebook, "rulebook", false, "print a rulebook for players, as Markdown")
	flags.BoolVar(&r.JSON, "json", false, "print the cards as JSON")
	flags.BoolVar(&r.AsCSV, "csv", false, "print the cards as CSV")
}

func printFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVarP(&r.Output, "output", "o", "", "write the page to `FILE`")
	flags.StringArrayVar(&r.Setup.Decks, "deck", nil, "print only a deck, by `NAME|FILE`; repeatable")
	flags.Func("paper", "lay the sheets out for `SIZE`: a4 (the default) or letter", func(size string) error {
		r.Paper = strings.ToLower(size)
		if _, known := sheets.Papers[r.Paper]; !known {
			return errors.New("a4 or letter")
		}
		return nil
	})
	forceFlag(flags, r)
}

func styleFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.Style, "style", "", "restyle the cards with the CSS in `FILE`")
}
