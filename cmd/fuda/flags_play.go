package main

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/table"
)

const usualPaceMS, longestPaceMS = 650, 10_000

func playFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("listen", "serve at `HOST:PORT`; port 0 picks one (default 127.0.0.1:0)", func(address string) error {
		if !table.IsAddress(address) {
			return errors.New("HOST:PORT, such as 0.0.0.0:8080")
		}
		r.Listen = address
		return nil
	})
	flags.Func("url", "make the others' links from `URL`, that of a tunnel or a proxy", func(text string) (err error) {
		r.PublicURL, err = url.Parse(text)
		if u := r.PublicURL; err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" {
			return errors.New("an address such as https://cards.example.org")
		}
		return nil
	})
	flags.BoolVar(&r.NoBrowser, "no-browser", false, "only print the links")
	r.PaceMS = usualPaceMS
	pace := fmt.Sprintf("with bots, pause `MS` milliseconds after each move (default %d)", usualPaceMS)
	flags.Func("pace", pace, number(&r.PaceMS, 0, longestPaceMS))
	flags.StringVar(&r.Playtests, "saves", "", "keep each finished game as a save in `DIR`")
}
