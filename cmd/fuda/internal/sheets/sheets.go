// Package sheets writes the page that `fuda print` gives: cards of 63 by 88 mm, nine to a sheet, with cut marks.
package sheets

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

const (
	// PerSheet is the number of cards on a sheet.
	PerSheet = 9
	maxCards = 10_000
)

var (
	//go:embed sheets.html
	pageSource string
	//go:embed sheets.css
	pageStyle string
	//go:embed sheets.js
	pageScript string
)

// Papers has the width and height of each size of paper, in mm.
var Papers = map[string][2]float64{"a4": {210, 297}, "letter": {215.9, 279.4}}

// Order says what to print.
type Order struct {
	Game  *catalogue.Game
	Cards []catalogue.Count
	// Paper is a key of Papers.
	Paper   string
	Folders face.Folders
	// Style is the game's own, from [face.Folder.Style].
	Style string
	// Language has the page's own words.
	Language *bytecode.Language
}

// Count is the number of cards, with their copies.
func (o Order) Count() (cards int) {
	for _, count := range o.Cards {
		cards += count.Copies
	}
	return cards
}

// Page is one file that needs no other. Its policy lets it load nothing, and run only its own script. It is
// whole even if there are problems: such a card lacks its picture, or the end of its text.
func (o Order) Page() (page []byte, problems []dsl.Diagnostic, err error) {
	if o.Count() > maxCards {
		const message = "that is %d cards, and one page holds at most %d; print a part with --deck"
		return nil, nil, &dsl.LimitError{Message: fmt.Sprintf(message, o.Count(), maxCards)}
	}
	pages, err := template.New("page").Parse(pageSource + face.Template)
	if err != nil {
		return nil, nil, err
	}
	set := &face.Set{Folders: o.Folders}
	var cards []template.HTML
	for _, count := range o.Cards {
		var card strings.Builder
		if err := pages.ExecuteTemplate(&card, "face", set.Face(o.Game.Cards[count.Card])); err != nil {
			return nil, nil, err
		}
		cards = append(cards, slices.Repeat([]template.HTML{template.HTML(card.String())}, count.Copies)...)
	}
	script := strings.ReplaceAll(face.Script+pageScript, "\r\n", "\n") // as a browser does, before it takes the hash
	hash := sha256.Sum256([]byte(script))
	sheets := slices.Collect(slices.Chunk(cards, PerSheet))
	var out bytes.Buffer
	err = pages.Execute(&out, struct {
		Title, Code, Policy, Advice, Cut string
		Style, Own                       template.CSS
		Script                           template.JS
		Sheets                           [][]template.HTML
	}{
		Title: o.Game.Title, Code: o.Language.Code, Sheets: sheets,
		Policy: "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-" +
			base64.StdEncoding.EncodeToString(hash[:]) + "'",
		Advice: o.Language.Say("Cards: {cards}. Sheets: {sheets}. Print at 100%, with no margins, and cut along the marks.",
			len(cards), len(sheets)),
		Cut:   o.Language.Say("The text does not fit on:"),
		Style: o.style(set), Own: template.CSS(o.Style), Script: template.JS(script),
	})
	return out.Bytes(), set.Problems, err
}

func (o Order) style(set *face.Set) template.CSS {
	var style strings.Builder
	paper := Papers[o.Paper]
	fmt.Fprintf(&style, "@page { size: %gmm %gmm; margin: 0; }\n", paper[0], paper[1])
	fmt.Fprintf(&style, ":root { --paper-width: %gmm; --paper-height: %gmm; }\n", paper[0], paper[1])
	style.WriteString(face.Style + pageStyle)
	for number, picture := range set.Pictures {
		style.WriteString(face.PictureStyle(number, picture.URL()))
	}
	return template.CSS(style.String())
}

var pageHead = regexp.MustCompile(`^<!doctype html>\s*<html [^>]*>\s*<meta charset="utf-8">\s*` +
	`<meta name="generator" content="fuda print">`)

// IsPage reports whether a page is one from Page.
func IsPage(content io.Reader) bool { return pageHead.MatchReader(bufio.NewReader(content)) }
