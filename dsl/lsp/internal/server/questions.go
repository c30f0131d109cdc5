package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
)

// question is a request about a file.
type question struct {
	view
	documentParams
	file   string
	offset int
}

func asking[Result any](answer func(question) (Result, error)) handler {
	return taking(func(s *server, params documentParams) (*Result, error) {
		game, file, err := s.workspace.Game(params.TextDocument.URI)
		if err != nil {
			return nil, nil // a diagnostic gives the cause, once
		}
		result, err := answer(question{s.view(game), params, file, game.Document(file).Offset(params.Position, s.encoding)})
		return &result, err
	})
}

func (q question) completion() ([]completionItem, error) {
	completions, span := q.game.Complete(q.file, q.offset)
	items, replaced := []completionItem{}, q.rangeOf(span)
	takes := q.editor.Completion.value
	for i, c := range completions {
		item := completionItem{
			Label: c.Name, Kind: takes.CompletionItemKind.value.completion(c.Sort), Detail: c.Detail,
			SortText: fmt.Sprintf("%06d", i), TextEdit: textEdit{replaced, c.NewText},
		}
		if c.Markdown != "" {
			item.Documentation = new(documentation(takes.CompletionItem.value.DocumentationFormat.render(c.Markdown)))
		}
		if strings.HasPrefix(q.game.Document(q.file).Text[span.Start:span.End], "`") {
			item.FilterText = "`" + c.Name
		}
		items = append(items, item)
	}
	return items, nil
}

func (q question) hover() (*hover, error) {
	value, span := q.game.Hover(q.file, q.offset)
	if value == "" {
		return nil, nil
	}
	return &hover{q.editor.Hover.value.ContentFormat.render(value), q.rangeOf(span)}, nil
}

func (q question) definition() ([]location, error) {
	return q.locations(q.game.Definition(q.file, q.offset))
}

func (q question) references() ([]location, error) {
	return q.locations(q.game.References(q.file, q.offset, q.Context.IncludeDeclaration))
}

func (q question) prepareRename() (text.Range, error) {
	span, err := q.game.Renamable(q.file, q.offset)
	return q.rangeOf(span), err
}

func (q question) rename() (workspaceEdit, error) {
	edits, err := q.game.Rename(q.file, q.offset, q.NewName)
	if err != nil {
		return workspaceEdit{}, err
	}
	return q.workspaceEdit(edits)
}

// formatting leaves a file with a syntax error as it is, and in silence: it is done on saving, and
// the error is marked already.
func (q question) formatting() ([]textEdit, error) {
	doc := q.game.Document(q.file)
	formatted, err := dsl.Format(dsl.File{Name: q.file, Text: doc.Text})
	if _, broken := errors.AsType[*dsl.Error](err); broken || formatted == doc.Text {
		return []textEdit{}, nil
	} else if err != nil {
		return nil, err
	}
	// Lines that stay are left out of the edit, so that marks and the cursor on them stay too.
	after, first, same := text.New(formatted), 0, 0
	whole := func(d *text.Document, line int) string { return d.Text[d.Start(line):d.Start(line+1)] }
	shorter := min(doc.Lines(), after.Lines())
	for first < shorter-1 && whole(doc, first) == whole(after, first) {
		first++
	}
	for first+same < shorter && whole(doc, doc.Lines()-1-same) == whole(after, after.Lines()-1-same) {
		same++
	}
	changed := doc.Range(doc.Start(first), doc.Start(doc.Lines()-same), q.encoding)
	return []textEdit{{changed, formatted[after.Start(first):after.Start(after.Lines()-same)]}}, nil
}

// codeActions offers the fixes of the findings on the lines of a range.
func (q question) codeActions() ([]codeAction, error) {
	const kind = "quickfix"
	actions := []codeAction{}
	if only := q.Context.Only; !q.editor.takesFixes() || len(only) > 0 && !slices.Contains(only, kind) {
		return actions, nil
	}
	for _, f := range q.game.Findings() {
		if f.Fix == nil || f.File != q.file || !q.game.Editable(f.File) {
			continue
		}
		if at := q.rangeOf(f.Span); at.End.Line < q.Range.Start.Line || at.Start.Line > q.Range.End.Line {
			continue
		}
		edit, err := q.workspaceEdit(f.Fix.Edits)
		if err != nil {
			return nil, err
		}
		preferred := f.Fix.Certain && q.editor.CodeAction.value.IsPreferredSupport
		actions = append(actions, codeAction{f.Fix.Title, kind, []diagnostic{q.diagnostic(f)}, preferred, edit})
	}
	return actions, nil
}
