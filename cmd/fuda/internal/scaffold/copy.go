package scaffold

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/fuda/fuda/dsl"
)

const readmeName = "README.md"

// plainReadme is for a game that ships without one.
const plainReadme = "#\n\n```sh\n" +
	"fuda test .    # run the scenarios\n" +
	"fuda repl .    # play\n" +
	"fuda doc .     # the rules and the cards, as Markdown\n" +
	"```\n"

var (
	gameLine     = regexp.MustCompile(`(?m)^game ".*$`)
	titleLine    = regexp.MustCompile(`(?m)^  game = ".*$`)
	languageLine = regexp.MustCompile(`(?m)^language `)
	word         = regexp.MustCompile(`[\pL\pN][\pL\pN\pM']*`)
	outwardLink  = regexp.MustCompile(`\[([^\]]*)\]\(\.\./\.\./([^)#]*)[^)]*\)`)
)

// copyOf takes the game that the commands know as operand, and gives it a title and a README for dir.
func copyOf(shipped fs.FS, operand, dir string) (Files, error) {
	files, err := read(shipped, path.Base(operand))
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	title := titleOf(filepath.Base(dir))
	for name, text := range files {
		if path.Ext(name) == ".fuda" {
			text = gameLine.ReplaceAllLiteralString(text, `game "`+title+`"`)
			files[name] = titleLine.ReplaceAllLiteralString(text, `  game = "`+title+`"`)
		}
	}
	files[readmeName] = retold(cmp.Or(files[readmeName], plainReadme), operand, title)
	return files, nil
}

// Translations are the files that put the game into other languages.
func (f Files) Translations() (files []dsl.File) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if path.Ext(name) == ".fuda" && languageLine.MatchString(f[name]) {
			files = append(files, dsl.File{Name: name, Text: f[name]})
		}
	}
	return files
}

// KeepLanguage drops the other translations. Each edit of the game would have to be made in those too.
func (f Files) KeepLanguage(code string) {
	for _, file := range f.Translations() {
		if !slices.Contains(dsl.Parse(file).Languages(), code) {
			delete(f, file.Name)
		}
	}
}

// titleOf keeps only the words of a folder's name, so that neither fuda nor Markdown needs an escape.
func titleOf(folder string) string {
	words := strings.Join(word.FindAllString(folder, -1), " ")
	return cmp.Or(cases.Title(language.Und, cases.NoLower).String(words), "My Game")
}

// retold points a README's commands at the folder that it stands in, since they would run the
// original. Links to the manual would lead nowhere.
func retold(readme, operand, title string) string {
	folder := path.Base(operand)
	command := regexp.MustCompile(`(\bfuda [a-z]+ )` + regexp.QuoteMeta(operand) + "([\\s`])")
	readme = command.ReplaceAllString(readme, "$1.$2")
	readme = strings.NewReplacer(" rulesets/"+folder+"/", " ", " examples/"+folder+"/", " ").Replace(readme)
	readme = outwardLink.ReplaceAllString(readme, "$1 (`$2` in fuda's repository)")
	_, rest, _ := strings.Cut(readme, "\n")
	const origin = "This began as a copy of fuda's `%s`, and is yours to change. Run its commands in this folder."
	return fmt.Sprintf("# %s\n\n"+origin+"\n%s", title, operand, rest)
}
