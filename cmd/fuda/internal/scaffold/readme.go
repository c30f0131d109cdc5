package scaffold

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

const readmeName = "README.md"

// copied is a shipped game whose README speaks of the copy.
type copied struct {
	fs.FS
	readme string
}

func (c copied) ReadFile(name string) ([]byte, error) {
	if name == readmeName {
		return []byte(c.readme), nil
	}
	return fs.ReadFile(c.FS, name)
}

// copyOf takes a game from its folder; the commands know it as the operand.
func copyOf(shipped fs.FS, folder, operand string) (fs.FS, error) {
	files, err := fs.Sub(shipped, folder)
	if err != nil {
		return nil, err
	}
	readme, _ := fs.ReadFile(files, readmeName) // without one, none is asked for
	return copied{files, retold(string(readme), folder, operand)}, nil
}

var outwardLink = regexp.MustCompile(`\[([^\]]*)\]\(\.\./\.\./([^)#]*)[^)]*\)`)

// retold points a README's commands at the folder that it stands in, since they would run the
// original. Links to the manual would lead nowhere.
func retold(readme, folder, operand string) string {
	command := regexp.MustCompile(`(\bfuda [a-z]+ )` + regexp.QuoteMeta(operand) + "([\\s`])")
	readme = command.ReplaceAllString(readme, "$1.$2")
	readme = strings.NewReplacer(" rulesets/"+folder+"/", " ", " examples/"+folder+"/", " ").Replace(readme)
	readme = outwardLink.ReplaceAllString(readme, "$1 (`$2` in fuda's repository)")
	title, rest, _ := strings.Cut(readme, "\n")
	return fmt.Sprintf("%s\n\nThis began as a copy of fuda's `%s`, and is yours to change. Run its commands in this folder.\n%s", title, operand, rest)
}
