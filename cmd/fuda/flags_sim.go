package main

import (
	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
)

func simFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("bots", "the seats' bots, as a `LIST` such as random,random (default random)", list(&r.Bots))
}

func mergeFlags(*pflag.FlagSet, *command.Request) {}
