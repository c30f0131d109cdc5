package repl

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// completions returns the lines that a line could become. It offers only what the viewer may know.
func (s *session) completions(line string) (lines []string) {
	var options []string
	if s.screen.Deciding() {
		for _, option := range s.game().Decision().Options {
			options = append(options, option.Text)
		}
	}
	for _, c := range commands() {
		options = append(options, s.Say(c.name)+" ")
	}
	if lines = extended("", line, options); len(lines) > 0 || !strings.Contains(line, " ") {
		return lines
	}
	// The longest tail that begins a name is the name being typed.
	names := s.argumentNames(line)
	for i, r := range line {
		if r == ' ' || r == '"' {
			if lines = extended(line[:i+1], line[i+1:], names); len(lines) == 0 {
				continue
			}
			for j := range lines {
				if r == '"' {
					lines[j] += `"`
				}
			}
			return lines
		}
	}
	return nil
}

func extended(head, typed string, choices []string) (lines []string) {
	for _, choice := range distinct(choices) {
		if strings.HasPrefix(strings.ToLower(choice), strings.ToLower(typed)) {
			lines = append(lines, head+choice)
		}
	}
	return lines
}

func (s *session) argumentNames(line string) []string {
	name, rest := cutWord(line)
	switch c, _ := s.findCommand(name); c.name {
	case "zone":
		view, _ := s.game().View(s.screen.Viewer()) // showPosition reports any error
		return zoneLabels(view.Zones)
	case "card", "given", "do", "eval", "fix":
		return s.cardNames()
	case "save", "load", "record", "reload":
		return pathsFrom(rest)
	case "judge":
		return []string{s.Say("on"), s.Say("off")}
	case "names", "language":
		return s.languages()
	case "why not":
		return slices.Concat(s.shownNames(bytecode.OfVerb, s.game().Actions()), s.visibleNames())
	case "stop":
		return append(s.shownNames(bytecode.OfPhase, s.phaseNames()), s.Say("on"), s.Say("off"))
	case "why":
		if strings.HasPrefix(rest, "not") {
			return slices.Concat(s.game().Actions(), s.visibleNames())
		}
		return append(s.visibleNames(), "not ")
	}
	return s.visibleNames()
}

func pathsFrom(typed string) (paths []string) {
	folder, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		if entry.IsDir() {
			paths = append(paths, folder+entry.Name()+"/")
		} else {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}
