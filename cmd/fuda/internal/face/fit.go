package face

import (
	"math"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Go has no fonts, so it fits a text by the widths that letters have in a usual sans-serif font. That finds the
// cards to report, and gives a page that is right without its script. The script then measures, and corrects.

// Lengths of face.css, in em of 3 mm.
const (
	faceHeight = 27.4
	lineWidth  = 17.6
	costWidth  = 3.4
	// The picture gives up its room down to usualArt before the text gets smaller, and after that down to leastArt.
	usualArt, leastArt = 8.5, 3.0
	leading            = 1.28
)

// textSizes run from 9.5 points to 5.5, which is about the least that a card is printed in.
var (
	textSizes = []float64{1.12, 1.06, 1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.65}
	nameSizes = []float64{1.4, 1.3, 1.2, 1.1, 1}
)

var widths = &runewidth.Condition{}

func isWide(r rune) bool { return widths.RuneWidth(r) > 1 }

func advance(r rune) float64 {
	switch {
	case isWide(r):
		return 1
	case strings.ContainsRune(" iljt.,:;'!|()fr", r):
		return 0.31
	case unicode.IsUpper(r) || r == 'm' || r == 'w':
		return 0.74
	}
	return 0.58
}

// lines counts those that a text takes in a width, which is in em of its own size.
func lines(text string, width float64) float64 {
	count, used, word := 1.0, 0.0, 0.0
	for _, r := range text + " " {
		word += advance(r)
		if r != ' ' && !isWide(r) && word < width-1 {
			continue
		}
		if used > 0 && used+word > width+advance(' ') {
			count, used = count+1, 0
		}
		used, word = used+word, 0
	}
	return count
}

// fit picks the sizes of the name and the text. It drops the reminders before it makes the text small.
func (f *Face) fit() bool {
	const boldness = 1.08
	nameWidth := lineWidth
	if f.Cost != nil {
		nameWidth -= costWidth
	}
	for _, f.NameSize = range nameSizes {
		if lines(f.Name, nameWidth/f.NameSize/boldness) == 1 {
			break
		}
	}
	header := max(3.6, 0.8+1.15*f.NameSize*lines(f.Name, nameWidth/f.NameSize/boldness))
	traits := f.Kind
	for _, trait := range f.Traits {
		traits += " · " + trait.Value
		if !trait.Bare {
			traits += " " + trait.Name
		}
	}
	room := faceHeight - header - 0.7 - 1.1*lines(traits, lineWidth/0.85) - 3.3*math.Ceil(float64(len(f.Numbers))/5)
	const leastWithReminders = 0.8
	for _, f.TextSize = range textSizes {
		if f.TextSize >= leastWithReminders && f.textHeight() <= room-usualArt {
			return true
		}
	}
	f.Reminders = nil
	for _, f.TextSize = range textSizes {
		art := usualArt
		if f.TextSize < leastWithReminders {
			art = leastArt
		}
		if f.textHeight() <= room-art {
			return true
		}
	}
	return false
}

func (f *Face) textHeight() float64 {
	var paragraphs []string
	for _, p := range f.Paragraphs() {
		paragraphs = append(paragraphs, p.Text+p.Reminder)
	}
	if len(f.Keywords) > 0 {
		var names []string
		for _, keyword := range f.Keywords {
			names = append(names, keyword.Name)
		}
		paragraphs = append(paragraphs, strings.Join(names, ", "))
	}
	height := 0.0
	for _, paragraph := range paragraphs {
		height += 0.3 + leading*lines(paragraph, lineWidth/f.TextSize)
	}
	return 0.9 + height*f.TextSize
}

// BadgeScale is by how much the badges of a small card must shrink to fit on one line.
func (f Face) BadgeScale() float64 {
	const width, gap, nameSize, valueSize = 19.8, 0.5, 1.45, 3.0 // as in the table's CSS
	room, used := width, 0.0
	for _, stat := range f.Numbers {
		if !stat.Minor {
			room, used = room-gap, used+max(nameSize*widthOf(stat.Name), valueSize*widthOf(stat.Value))
		}
	}
	return math.Floor(100*min(room/max(used, 1), 1)) / 100
}

func widthOf(text string) (width float64) {
	for _, r := range text {
		width += advance(r)
	}
	return width
}
