package usage

import (
	"regexp"
	"runtime"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+-][\pL\pM\pN_./:,=+-]*$`)

// ShellWord quotes a word of a command that is printed for the user to run.
func ShellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// ShellPath is ShellWord for a path, which must not look like a flag either.
func ShellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return ShellWord(path)
}
