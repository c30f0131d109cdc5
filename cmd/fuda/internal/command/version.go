package command

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/interp/train"
)

// release is set by the linker, in .ci/release.
var release string

type versions struct {
	Version  string  `json:"version"`
	Go       string  `json:"go"`
	Platform string  `json:"platform"`
	Language int     `json:"language"`
	Formats  formats `json:"formats"`
}

type formats struct {
	Bundle int `json:"bundle"`
	Save   int `json:"save"`
	Sim    int `json:"sim"`
	Fuzz   int `json:"fuzz"`
	Bot    int `json:"bot"`
}

// Version prints the version of fuda, and those of the language and the formats that it writes.
func Version(r *Request) error {
	// Packages dsl, interp and fuzz do not export their numbers, so a test compares these with what they do.
	v := versions{
		Version: ownVersion(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Language: 1, Formats: formats{Bundle: 2, Save: 2, Sim: sim.FormatVersion, Fuzz: 1, Bot: train.FormatVersion},
	}
	return writeResult(r, v, fmt.Sprintf("fuda %s (%s, %s)\nlanguage %d; formats: bundle %d, save %d, sim %d, fuzz %d, bot %d\n",
		v.Version, v.Go, v.Platform, v.Language, v.Formats.Bundle, v.Formats.Save, v.Formats.Sim, v.Formats.Fuzz, v.Formats.Bot))
}

func ownVersion() string { return cmp.Or(release, moduleVersion()) }

// moduleVersion is the tag or the commit that Go has recorded, if it knew one.
func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
