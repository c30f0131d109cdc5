package server

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/lsp/internal/text"
)

// clientCapabilities is what the editor has announced. What it has not, it is not sent.
type clientCapabilities struct {
	General   options[struct{ PositionEncodings []text.Encoding }]
	Workspace options[struct {
		DidChangeWatchedFiles options[struct{ DynamicRegistration bool }]
		Symbol                options[struct{ SymbolKind options[kinds] }]
	}]
	TextDocument options[documentCapabilities]
}

type documentCapabilities struct {
	Hover      options[struct{ ContentFormat formats }]
	Completion options[struct {
		CompletionItem     options[struct{ DocumentationFormat formats }]
		CompletionItemKind options[kinds]
	}]
	DocumentSymbol options[struct {
		HierarchicalDocumentSymbolSupport bool
		SymbolKind                        options[kinds]
	}]
	CodeAction options[struct {
		CodeActionLiteralSupport *options[struct{}]
		IsPreferredSupport       bool
	}]
	Rename options[struct{ PrepareSupport bool }]
}

// takesFixes reports whether a code action may hold its edit.
func (d documentCapabilities) takesFixes() bool {
	return d.CodeAction.value.CodeActionLiteralSupport != nil
}

// kinds lists the icons that an editor knows, beyond those of the protocol's first version.
type kinds struct{ ValueSet []int }

// lastOldKind ends the first version's kinds, both of symbols and of completions.
const lastOldKind = 18

func (k kinds) known(kind int) bool { return kind <= lastOldKind || slices.Contains(k.ValueSet, kind) }

func (k kinds) symbol(sort string) int {
	if i := iconOf(sort); k.known(i.symbol) {
		return i.symbol
	}
	return olderIcon(sort).symbol
}

func (k kinds) completion(sort string) int {
	if i := iconOf(sort); k.known(i.completion) {
		return i.completion
	}
	return olderIcon(sort).completion
}

func olderIcon(sort string) icon {
	if iconOf(sort) == iconEvent {
		return iconFunction
	}
	return icon{iconValue.completion, iconConstant.symbol}
}

// formats lists the kinds of text that an editor shows, the one that it prefers first.
type formats []string

const markdown, plainText = "markdown", "plaintext"

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

func (f formats) render(inMarkdown string) markup {
	for _, format := range f {
		switch format {
		case markdown:
			return markup{markdown, inMarkdown}
		case plainText:
			return markup{plainText, withoutMarkdown(inMarkdown)}
		}
	}
	return markup{plainText, withoutMarkdown(inMarkdown)}
}

var (
	ruleHeading = regexp.MustCompile(`^\*\*(Rule .*?)\*\*`)
	moduleName  = regexp.MustCompile("(the library's )`(.*)`")
)

// withoutMarkdown takes out the marks that package analysis writes, and leaves the author's text.
func withoutMarkdown(marked string) string {
	var plain strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(marked, "\n\n---\n\n", "\n\n")) {
		if !strings.HasPrefix(line, "```") {
			plain.WriteString(moduleName.ReplaceAllString(ruleHeading.ReplaceAllString(line, "$1:"), "$1$2"))
		}
	}
	return strings.TrimSpace(plain.String())
}

// documentation is a bare string if it is plain, which every version of the protocol takes.
type documentation markup

func (d documentation) MarshalJSON() ([]byte, error) {
	if d.Kind == plainText {
		return json.Marshal(d.Value)
	}
	return json.Marshal(markup(d))
}
