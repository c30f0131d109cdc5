package workspace

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// system reads and writes file URIs as VS Code does, whose spelling other editors take too.
// net/url would not do: it refuses the host wsl%24. Paths here have forward slashes.
type system struct {
	windows bool
	// distribution is the name of the Linux under Windows that this process runs in, or "".
	distribution string
}

var here = system{runtime.GOOS == "windows", os.Getenv("WSL_DISTRO_NAME")}

// Path is the file that a URI names. Any other URI, such as an unsaved buffer's, stands for itself.
func Path(uri string) string {
	path, _, ok := here.parse(uri)
	if !ok {
		return uri
	}
	return filepath.Clean(filepath.FromSlash(path))
}

// mount is a URI with a host, and the folder that it stands for on a system whose paths have none.
type mount struct{ uri, folder string }

var (
	fileScheme = regexp.MustCompile(`^(?i:file):(?://([^/?#]*))?([^?#]*)`)
	drive      = regexp.MustCompile(`^/?([A-Za-z]):`)
)

func (s system) parse(uri string) (path string, from mount, ok bool) {
	parts := fileScheme.FindStringSubmatch(uri)
	if parts == nil {
		return "", mount{}, false
	}
	rawHost, rawPath := parts[1], parts[2]
	if share, found := strings.CutPrefix(rawPath, "//"); found && rawHost == "" && s.windows {
		rawHost, rawPath = cutSegment(share) // file:////host/share
	}
	host, path := strings.ToLower(unescaped(rawHost)), unescaped(rawPath)
	letter := drive.FindStringSubmatch(path)
	isLocal := host == "" || host == "localhost"
	switch {
	case s.windows && isLocal && letter != nil:
		return strings.ToUpper(letter[1]) + ":" + path[len(letter[0]):], mount{}, true // editors differ in its case
	case s.windows && host != "":
		return "//" + host + path, mount{}, true
	case isLocal:
		return path, mount{}, true
	}
	// An editor on Windows names the files of a Linux under it by a share, which is that Linux's root.
	share, rest := cutSegment(strings.TrimPrefix(rawPath, "/"))
	isOurs := s.distribution == "" || strings.EqualFold(unescaped(share), s.distribution)
	if (host == "wsl$" || host == "wsl.localhost") && isOurs {
		return cmp.Or(unescaped(rest), "/"), mount{"file://" + rawHost + "/" + share, ""}, true
	}
	folder := "/" + unescaped(rawHost)
	return folder + path, mount{"file://" + rawHost, folder}, true
}

func cutSegment(path string) (first, rest string) {
	first, _, _ = strings.Cut(path, "/")
	return first, path[len(first):]
}

// format names a path, by way of a mount if that holds it.
func (s system) format(path string, from mount) string {
	if rest, found := strings.CutPrefix(path, from.folder+"/"); found && from.uri != "" {
		return from.uri + "/" + escaped(rest)
	}
	switch {
	case s.windows && strings.HasPrefix(path, "//"):
		return "file:" + escaped(path)
	case s.windows && drive.MatchString(path):
		return "file:///" + escaped(strings.ToLower(path[:1])+path[1:])
	}
	return "file://" + escaped(path)
}

// unescaped leaves a text in which a % starts no escape.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func escaped(path string) string {
	const kept = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/"
	var text strings.Builder
	for _, b := range []byte(path) {
		if strings.IndexByte(kept, b) >= 0 {
			text.WriteByte(b)
		} else {
			fmt.Fprintf(&text, "%%%02X", b)
		}
	}
	return text.String()
}
