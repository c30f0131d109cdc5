package table

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/mat"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// look is all that a game's pages are drawn with. It is made again when the game's files change.
type look struct {
	language *bytecode.Language
	printed  *catalogue.Game
	cards    *mat.Cards
	pages    *template.Template
	folders  face.Folders
	// style has the cards' pictures and the game's own CSS.
	style    string
	hasRules bool
	// key changes when an open page must load again.
	key string
	// problems are for the host: pictures that are missing, and a style that cannot be read.
	problems []string
}

func newPages(language *bytecode.Language) (*template.Template, error) {
	functions := template.FuncMap{"say": language.Say, "emblem": face.Emblem}
	return template.New("").Funcs(functions).ParseFS(web, "web/*.html")
}

func (t *Table) newLook(order Order, program *dsl.Program) (l *look, err error) {
	l = &look{hasRules: len(bytecode.Unwrap(program).Rules) > 0}
	if l.language, err = bytecode.Unwrap(program).Language(order.Language); err != nil {
		return nil, err
	}
	if l.printed, err = catalogue.Read(program.Ruleset(), order.Language, program.Variants()); err != nil {
		return nil, err
	}
	if l.pages, err = newPages(l.language); err != nil {
		return nil, err
	}
	var own string
	if l.folders, own, err = t.Shelf.Look(order); err != nil {
		l.problems, own = append(l.problems, err.Error()), ""
	}
	if l.cards, err = mat.NewCards(l.printed, l.folders, l.language); err != nil {
		return nil, err
	}
	for _, problem := range l.cards.Set.Problems {
		if problem.Code == face.PictureProblem && len(l.problems) < maxProblems {
			l.problems = append(l.problems, problem.String())
		}
	}
	var style strings.Builder
	for number, picture := range l.cards.Set.Pictures {
		style.WriteString(face.PictureStyle(number, fmt.Sprintf("picture/%d?%x", number, digest(picture.Data))))
	}
	l.style = style.String() + own
	l.key = fmt.Sprintf("%x", digest([]byte(l.style+l.printed.Title+l.language.Code)))
	return l, nil
}

const maxProblems = 20

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:8]
}

func execute(pages *template.Template, name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := pages.ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}
