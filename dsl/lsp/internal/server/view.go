package server

import (
	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
)

// view gives a game's places in the editor's terms.
type view struct {
	*server
	game *analysis.Game
	uris map[string]string
}

func (s *server) view(game *analysis.Game) view { return view{s, game, map[string]string{}} }

func (v view) rangeOf(span analysis.Span) text.Range {
	return v.game.Document(span.File).Range(span.Start, span.End, v.encoding)
}

func (v view) location(span analysis.Span) (at location, err error) {
	if v.uris[span.File] == "" {
		v.uris[span.File], err = v.workspace.URI(v.game, span.File)
	}
	return location{v.uris[span.File], v.rangeOf(span)}, err
}

func (v view) locations(spans []analysis.Span) ([]location, error) {
	locations := []location{}
	for _, span := range spans {
		at, err := v.location(span)
		if err != nil {
			return nil, err
		}
		locations = append(locations, at)
	}
	return locations, nil
}

func (v view) workspaceEdit(edits []analysis.Edit) (workspaceEdit, error) {
	changes := map[string][]textEdit{}
	for _, edit := range edits {
		at, err := v.location(edit.Span)
		if err != nil {
			return workspaceEdit{}, err
		}
		changes[at.URI] = append(changes[at.URI], textEdit{at.Range, edit.NewText})
	}
	return workspaceEdit{changes}, nil
}
