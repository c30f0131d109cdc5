package server

import (
	"strings"

	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
	"github.com/fuda/fuda/internal/bytecode"
)

func (q question) symbols() ([]symbol, error) {
	headings := q.game.Outline(q.file)
	if q.editor.DocumentSymbol.value.HierarchicalDocumentSymbolSupport {
		return q.nested(headings), nil
	}
	return q.flat(headings, "", q.editor.DocumentSymbol.value.SymbolKind.value)
}

func (v view) nested(headings []analysis.Heading) []symbol {
	symbols := []symbol{}
	for _, h := range headings {
		symbols = append(symbols, symbol{
			Name: h.Name, Detail: h.Sort, Kind: v.editor.DocumentSymbol.value.SymbolKind.value.symbol(h.Sort),
			Range: new(v.rangeOf(h.Whole)), SelectionRange: new(v.rangeOf(h.Title)), Children: v.nested(h.Parts),
		})
	}
	return symbols
}

// flat lists the headings, at any depth, whose names hold some words.
func (v view) flat(headings []analysis.Heading, words string, known kinds) ([]symbol, error) {
	symbols := []symbol{}
	for _, h := range headings {
		if strings.Contains(bytecode.Fold(h.Name), bytecode.Fold(words)) {
			at, err := v.location(h.Title)
			if err != nil {
				return nil, err
			}
			symbols = append(symbols, symbol{Name: h.Name, Kind: known.symbol(h.Sort), Location: &at})
		}
		parts, err := v.flat(h.Parts, words, known)
		if err != nil {
			return nil, err
		}
		symbols = append(symbols, parts...)
	}
	return symbols, nil
}

// findSymbols searches the games that have a file open.
func (s *server) findSymbols(params struct{ Query string }) ([]symbol, error) {
	symbols, done := []symbol{}, map[*analysis.Game]bool{}
	for _, buffer := range s.workspace.Buffers() {
		game, _, err := s.workspace.Game(buffer.URI)
		if err != nil || done[game] || workspace.IsCopy(buffer.URI) {
			continue
		}
		found, err := s.view(game).flat(game.Outlines(), params.Query, s.searchKinds)
		if err != nil {
			return nil, err
		}
		symbols, done[game] = append(symbols, found...), true
	}
	return symbols, nil
}
