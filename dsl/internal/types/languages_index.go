package types

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// These tell an editor's index what a translation names, so that a renaming reaches it too.

func (t *translator) noteSubject(written *syntax.Translation, s subject) {
	if t.index == nil || t.block.InLibrary {
		return
	}
	switch sort := written.Sort.Text; {
	case sort == resolve.SortVariant || sort == resolve.SortRule:
		t.index.NoteWord(written.Subject(), resolve.Word{Sort: sort})
	case sort == "text" && s.template != "" && written.Title != nil:
		original := &syntax.Text{Pos: s.pos, Text: s.template}
		t.noteValues(written.Title, original)
		for i := range written.Words {
			t.noteValues(&written.Words[i], original)
		}
	case s.declared != nil && written.Member != nil:
		t.index.Note(*written.Member, s.declared.Pos, "")
		t.index.NoteEntry(*written.Name, t.names.User.Find(written.Name.Text, resolve.Types))
	case s.declared != nil:
		t.index.Note(written.Subject(), s.declared.Pos, "")
	}
}

type line struct {
	file   string
	number int
}

// noteValues has each name in a text's {values} mean what it does in the same value of the original.
func (t *translator) noteValues(text, original *syntax.Text) {
	if t.uses == nil {
		t.uses = map[line][]resolve.Use{}
		for use := range t.index.Uses {
			key := line{use.At.Filename, use.At.Line}
			t.uses[key] = append(t.uses[key], use)
		}
	}
	words, placeholders := bc.Split(text.Text)
	offset := 0
	for i, placeholder := range placeholders {
		offset += len(words[i])
		here, found := placeIn(text, offset), strings.Index(original.Text, placeholder)
		offset += len(placeholder)
		if found < 0 {
			continue
		}
		there := placeIn(original, found)
		end := after(there, placeholder)
		for _, use := range t.uses[line{there.Filename, there.Line}] {
			if there.Offset < use.At.Offset && use.At.Offset < end.Offset {
				at := here
				at.Offset, at.Column = at.Offset+use.At.Offset-there.Offset, at.Column+use.At.Column-there.Column
				t.index.Note(syntax.Name{Pos: at, Text: use.Name}, use.Declared, use.About)
			}
		}
	}
}
