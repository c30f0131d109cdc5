package face

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/catalogue"
)

// Folders are where a game's sources were read from: the game's own folder, then those of the added files.
type Folders []Folder

// Of returns the folder from which a card's picture is found: the first that holds its source.
func (folders Folders) Of(card catalogue.Card) Folder {
	for _, folder := range folders {
		if rest, err := filepath.Rel(string(folder), card.File); folder != "" && err == nil && filepath.IsLocal(rest) {
			return folder
		}
	}
	return ""
}

// PictureProblem is the code of a picture that cannot be used.
const PictureProblem = "picture"

// Set makes the faces of one page. It reads each picture once, and collects what is wrong with the cards.
type Set struct {
	Folders Folders
	// Pictures holds the picture of each class that [PictureClass] gives.
	Pictures []Picture
	Problems []dsl.Diagnostic

	numbers map[string]int // by path
	size    int
}

// PictureClass is the class of the cards that have one of a set's pictures.
func PictureClass(number int) string { return fmt.Sprint("picture-", number) }

// PictureStyle gives those cards their picture.
func PictureStyle(number int, url string) string {
	return fmt.Sprintf("@layer fuda { .card.%s .art { background-image: url(\"%s\"); } }\n", PictureClass(number), url)
}

// Face lays a card out, with its picture if that can be read.
func (s *Set) Face(card catalogue.Card) Face {
	f, fits := Of(card)
	if !fits {
		s.report(card, "text-too-long", "its text does not fit, even in the smallest type; give it a shorter 'text'")
	}
	if card.Picture == "" {
		return f
	}
	if number, err := s.picture(s.Folders.Of(card), strings.TrimSpace(card.Picture)); err != nil {
		s.report(card, PictureProblem, fmt.Sprintf("cannot use its picture '%s': %v", card.Picture, err))
	} else {
		f.Classes, f.Emblem = append(f.Classes, "pictured", PictureClass(number)), ""
	}
	return f
}

func (s *Set) picture(folder Folder, name string) (number int, err error) {
	path := string(folder) + "\x00" + name
	if number, read := s.numbers[path]; read {
		return number, nil
	}
	picture, err := folder.Picture(name)
	if err != nil {
		return 0, err
	} else if s.size+len(picture.Data) > MaxPicturesMB<<20 {
		return 0, fmt.Errorf("the pictures have more than %d MB together; make them smaller", MaxPicturesMB)
	}
	if s.numbers == nil {
		s.numbers = map[string]int{}
	}
	s.numbers[path], s.size = len(s.Pictures), s.size+len(picture.Data)
	s.Pictures = append(s.Pictures, picture)
	return s.numbers[path], nil
}

func (s *Set) report(card catalogue.Card, code, message string) {
	s.Problems = append(s.Problems, dsl.Diagnostic{
		File: card.File, Line: card.Line, Col: card.Col, Severity: dsl.SeverityWarning, Code: code,
		Message: fmt.Sprintf("card \"%s\": %s", card.ID, message),
	})
}
