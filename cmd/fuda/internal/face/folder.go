package face

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/dsl/source"
)

const (
	// StyleFile is the name of a game's own CSS, in its folder.
	StyleFile = "cards.css"

	maxPictureMB = 16
	maxStyleMB   = 1
	// MaxPicturesMB bounds all the pictures and fonts of one page.
	MaxPicturesMB = 256
)

// Folder is a game's folder. Nothing is read from outside it, by a path or through a link. "" is for a game
// without one, as from a bundle.
type Folder string

// Picture is the content of a file that a browser can show.
type Picture struct {
	Type string
	Data []byte
}

// URL holds the whole picture.
func (p Picture) URL() string {
	return "data:" + p.Type + ";base64," + base64.StdEncoding.EncodeToString(p.Data)
}

var errNoFolder = errors.New("only a game that is read from a folder has pictures; a bundle or a save holds none")

func (f Folder) read(name string, megabytes int) ([]byte, error) {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")) // as it is typed on Windows
	if f == "" {
		return nil, errNoFolder
	} else if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("it is outside the game's folder; put a copy in %s, and give its path from there", f)
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	switch info, err := root.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingError(filepath.Join(string(f), name))
	case err != nil:
		return nil, fmt.Errorf("%w; only a file inside the game's folder is read", cmp.Or(errors.Unwrap(err), err))
	case !info.Mode().IsRegular(): // even opening a pipe can wait for ever
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer file.Close()
	return input.ReadAtMost(file, "it", megabytes)
}

type missingError string

func (e missingError) Error() string { return "there is no file " + source.Printable(string(e)) }

// Picture reads a picture. Its content says that it is one, so that a card cannot put any other file into a page.
func (f Folder) Picture(name string) (Picture, error) {
	data, err := f.read(name, maxPictureMB)
	if err != nil {
		return Picture{}, err
	}
	if kind := http.DetectContentType(data); strings.HasPrefix(kind, "image/") {
		return Picture{kind, data}, nil
	} else if strings.EqualFold(path.Ext(name), ".svg") && strings.Contains(string(data), "<svg") {
		return Picture{"image/svg+xml", data}, nil
	}
	return Picture{}, errors.New("it is not a PNG, JPEG, GIF, WebP or SVG picture")
}

func (f Folder) pictureOrFont(name string) (Picture, error) {
	if data, err := f.read(name, maxPictureMB); err == nil && strings.HasPrefix(http.DetectContentType(data), "font/") {
		return Picture{http.DetectContentType(data), data}, nil
	}
	return f.Picture(name)
}

// urlOrComment matches comments too, so that a url() inside one is passed over.
var urlOrComment = regexp.MustCompile(`(?is)/\*.*?\*/|\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"')]*))\s*\)`)

// Style reads a style sheet, and puts into it the pictures and fonts that it names. It can stand inside a
// <style> element. If the game's own StyleFile is missing, it is "".
func (f Folder) Style(name string) (string, error) {
	data, err := f.read(name, maxStyleMB)
	if _, missing := errors.AsType[missingError](err); name == StyleFile && (missing || f == "") {
		return "", nil
	}
	where := source.Printable(filepath.Join(string(f), name))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", where, err)
	}
	text, flaw := source.Decode(data)
	if flaw != nil {
		return "", fmt.Errorf("%s:%d:%d: %s", where, flaw.Line, flaw.Col, flaw.Message)
	}
	size := 0
	text = urlOrComment.ReplaceAllStringFunc(text, func(written string) string {
		target := strings.Join(urlOrComment.FindStringSubmatch(written)[1:], "")
		if err != nil || target == "" || strings.HasPrefix(target, "data:") || strings.HasPrefix(target, "#") {
			return written
		}
		picture, failure := f.pictureOrFont(target)
		if size += len(picture.Data); failure != nil {
			err = fmt.Errorf("%s: cannot use %s: %w", where, source.Printable(written), failure)
		} else if size > MaxPicturesMB<<20 {
			err = fmt.Errorf("%s: its pictures and fonts have more than %d MB together", where, MaxPicturesMB)
		}
		return `url("` + picture.URL() + `")`
	})
	return strings.ReplaceAll(text, "</", `<\/`), err // only "</style" ends the element, and CSS reads \/ as /
}
