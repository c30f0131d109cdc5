package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/serve"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp/tree"
)

const (
	defaultGames = 1000
	maxJobs      = 1024
)

// flagGroup defines some flags, which fill in a request.
type flagGroup func(*pflag.FlagSet, *command.Request)

func rulesetFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringArrayVar(&r.Variants, "variant", nil, "apply the variant `NAME`; repeatable")
	flags.StringArrayVar(&r.With, "with", nil, "add a .fuda, .csv, .tsv or .xlsx `FILE`, or a folder; repeatable")
	encodingFlag(flags, r)
}

func encodingFlag(flags *pflag.FlagSet, r *command.Request) {
	const help = "read the tables and deck lists that are not Unicode as `NAME`, such as shift_jis"
	flags.Func("encoding", help, func(name string) (err error) {
		if r.Encoding, err = htmlindex.Get(name); err != nil {
			return errors.New("the name of an encoding, such as shift_jis or windows-1252")
		}
		return nil
	})
}

func jsonFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.JSON, "json", false, "print the result as JSON")
}

func lintFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.Fix, "fix", false, "apply the fixes that are certain")
}

func newFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.Language, "language", "", "copy the game's translation into the language `CODE` too")
	flags.StringVar(&r.From, "from", "", "copy `RULESET`, a built-in one or an example such as duel")
}

func compileFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVarP(&r.Output, "output", "o", "", "write the bundle to `FILE`")
	flags.BoolVar(&r.Dump, "dump", false, "print the bytecode")
	forceFlag(flags, r)
}

func forceFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.Force, "force", false, "replace a file that is not the same sort of output; never an input")
}

func lspFlags(flags *pflag.FlagSet, _ *command.Request) {
	flags.Bool("stdio", false, "use standard input and output, as it does anyway; some editors pass this")
}

func testFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.Filter, "run", "", "run only scenarios whose name or cited rule matches `REGEXP`")
	flags.BoolVar(&r.Cover, "cover", false, "list the rules, cards and abilities that no scenario runs")
	flags.BoolVarP(&r.Verbose, "verbose", "v", false, "also list the scenarios that pass")
}

func setupFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringArrayVar(&r.Setup.Decks, "deck", nil, "give the next seat a deck, by `NAME|FILE`; once a seat")
	tableFlags(flags, r)
}

func tableFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("players", "play with `N` seats", number(&r.Setup.Players, 1, math.MaxInt32))
	r.Setup.Params = map[string]string{}
	const help = "set a parameter, or as CARD.STAT a card's printed stat, to `NAME=VALUE`; repeatable"
	flags.Func("set", help, assignment(r.Setup.Params))
}

func assignment(into map[string]string) func(string) error {
	return func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("NAME=VALUE")
		}
		into[name] = value
		return nil
	}
}

// parseOnce refuses a second value for a flag, or for a name that it sets, which would drop the first.
func parseOnce(flags *pflag.FlagSet, args []string) error {
	given := map[string]string{}
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		what, hint := "--"+flag.Name, ""
		if flag.Name == "set" || flag.Name == "compare-set" {
			name, _, _ := strings.Cut(value, "=")
			what += " " + name
			if flags.Lookup("sweep") != nil {
				hint = "; to try several values, use --sweep " + usage.ShellWord(name+"=A,B")
			}
		}
		_, addsUp := flag.Value.(pflag.SliceValue)
		if first, twice := given[what]; twice && first != value && !addsUp && flag.Name != "bots" {
			return usage.Errorf("%s is given twice, as '%s' and as '%s'%s", what, first, value, hint)
		}
		given[what] = value
		return flags.Set(flag.Name, value)
	})
}

func diffFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.Against, "against", "", "compare the game with and without the variant `NAME`")
}

func languageFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.StringVar(&r.Language, "language", "", "show everything in the language `CODE`, such as ja")
}

func judgeFlag(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.Judge, "judge", false, "show every seat's secrets")
}

func replFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.Resume, "resume", false, "go on with the last game; in place of RULESET, 'list' or a number")
	flags.Func("bots", "who plays the seats, as a `LIST` such as human,mcts:50; the last fills the rest (default human)", list(&r.Bots))
	flags.Func("game", "open game `N` of the batch that sim plays with the same flags", number(&r.Game, 1, math.MaxInt32))
	swapFlag(flags, r)
	limitFlag(flags, r)
	flags.Func("seed", "fix chance and the bots with the number `N` (default: a new one, which is printed)", number(&r.Setup.Seed, 0, math.MaxUint64))
}

func batchFlags(flags *pflag.FlagSet, r *command.Request) {
	r.Games = defaultGames
	flags.Func("games", fmt.Sprintf("play `N` games (default %d)", defaultGames), number(&r.Games, 1, math.MaxInt32))
	jobFlags(flags, r)
}

func jobFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("jobs", "play `N` games at once (default 0: one for each core)", number(&r.Jobs, 0, maxJobs))
	flags.Func("seed", "fix chance and the bots with the number `N` (default 0)", number(&r.Setup.Seed, 0, math.MaxUint64))
}

func fmtFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.CheckOnly, "check", false, "change nothing; list the files that are not in the layout")
}

func serveFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.BoolVar(&r.NoFiles, "no-files", false, "read no ruleset from disk: only built-in ones, and source text")
	timeout := fmt.Sprintf("stop a call after `SECONDS` (default %d)", serve.DefaultSeconds)
	flags.Func("timeout", timeout, number(&r.Timeout, 1, 1_000_000))
	memory := fmt.Sprintf("let all open games together keep `MB` (default %d)", serve.DefaultMemoryMB)
	flags.Func("memory", memory, number(&r.MemoryMB, 1, math.MaxInt>>20))
}

func treeFlags(flags *pflag.FlagSet, r *command.Request) {
	flags.Func("limit", fmt.Sprintf("give up after `N` decisions and terminals (default %d)", tree.DefaultLimit), number(&r.Limit, 1, math.MaxInt32))
}

// number reads decimals only: pflag's own numbers take 010 for 8, and name Go functions in errors.
func number[N int | uint64](into *N, least, most N) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || n < uint64(least) || n > uint64(most) {
			return fmt.Errorf("a whole number from %d to %d", least, most)
		}
		*into = N(n)
		return nil
	}
}

func list(into *[]string) func(string) error {
	return func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			*into = append(*into, strings.TrimSpace(item))
		}
		return nil
	}
}

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return names
}

// flagError rewords what pflag reports. The parsers above fail with what they expected.
func flagError(flags *pflag.FlagSet, err error) error {
	if refused, ok := errors.AsType[*usage.Error](err); ok {
		return refused
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknown.GetSpecifiedName()
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			typed = "-" + shorthands
		}
		return usage.Unknown(flags.Name()+" flag", typed, flagNames(flags))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		expected := invalid.Unwrap().Error()
		if invalid.GetFlag().Value.Type() == "bool" {
			expected = "no value"
		}
		return usage.Errorf("--%s takes %s, not '%s'", invalid.GetFlag().Name, expected, invalid.GetValue())
	}
	return usage.Errorf("%v", err)
}
