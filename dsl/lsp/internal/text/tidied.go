package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Tidied is a document whose offsets are in a tidied text, and whose positions are in the text
// that the editor shows. The two have the same lines; tidying drops invisible marks from them,
// and turns odd spaces into plain ones.
func Tidied(tidied, shown string) *Document {
	d := New(tidied)
	if tidied != shown {
		d.shown = New(shown)
	}
	return d
}

// gap is a place between two characters of the tidied text, and the marks that were dropped there.
type gap struct{ offset, beforeMarks, afterMarks int }

// gaps walks along a line in both texts.
func (d *Document) gaps(line int) iter.Seq[gap] {
	return func(yield func(gap) bool) {
		start, shownStart, shown := d.Start(line), d.shown.Start(line), d.shown.Line(line)
		done := 0
		for i, kept := range d.Line(line) + "\n" {
			before, size := done, 0
			for ; done < len(shown); done += size {
				var r rune
				r, size = utf8.DecodeRuneInString(shown[done:])
				if r == kept || kept == ' ' && unicode.IsSpace(r) {
					break
				}
			}
			if !yield(gap{start + i, shownStart + before, shownStart + done}) {
				return
			}
			done = min(done+size, len(shown))
		}
	}
}

func (d *Document) toShown(offset int) (beforeMarks, afterMarks int) {
	var found gap
	for found = range d.gaps(d.LineOf(offset)) {
		if found.offset >= offset {
			break
		}
	}
	return found.beforeMarks, found.afterMarks
}

func (d *Document) fromShown(offset int) int {
	var found gap
	for found = range d.gaps(d.shown.LineOf(offset)) {
		if found.afterMarks >= offset {
			break
		}
	}
	return found.offset
}
