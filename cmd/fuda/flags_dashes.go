package main

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

// checkDashes refuses two slips for which pflag has a reading that nobody means. It takes
// -output=x for -o with the value "utput=x", and in "-o --dump" it takes --dump for a file.
func checkDashes(flags *pflag.FlagSet, args []string) error {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		word := args[i]
		if flagWithValue(flags, word) == nil {
			if err := checkShorthand(flags, word); err != nil {
				return err
			}
			continue
		}
		i++
		if i < len(args) && isFlag(flags, args[i]) {
			return usage.Errorf("%s needs a value, but the flag %s comes next", word, args[i])
		}
	}
	return nil
}

func isFlag(flags *pflag.FlagSet, word string) bool {
	name, _, _ := strings.Cut(word, "=")
	isShorthand := len(name) == 2 && name[0] == '-' && flags.ShorthandLookup(name[1:]) != nil
	return isShorthand || name == "--help" || slices.Contains(flagNames(flags), name)
}

// checkShorthand lets a letter have its value attached only if that is plainly a path: -ogame.bundle.
func checkShorthand(flags *pflag.FlagSet, word string) error {
	name, _, _ := strings.Cut(word, "=")
	if len(name) <= 2 || name[0] != '-' || name[1] == '-' || name == "-help" {
		return nil
	}
	pathStart := strings.IndexAny(name, `./\`)
	switch {
	case isFlag(flags, "-"+name), pathStart > 0 && isFlag(flags, "-"+name[:pathStart]):
		return usage.Errorf("a flag that is a word takes two dashes: -%s, not %[1]s", name)
	case pathStart > 0 && flagWithValue(flags, name[:2]) != nil:
		return nil
	}
	return usage.Unknown(flags.Name()+" flag", name, flagNames(flags))
}
