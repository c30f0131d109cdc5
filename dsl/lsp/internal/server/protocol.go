package server

import (
	"encoding/json"

	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

// These are the parts of the protocol that the server uses. Fields that are only read need no
// tags, since names match in any case.

type initializeParams struct {
	WorkspaceFolders      []folder
	RootURI, RootPath     string
	InitializationOptions options[workspace.Settings]
	Capabilities          options[clientCapabilities]
}

type folder struct{ URI string }

type foldersParams struct {
	Event struct{ Added, Removed []folder }
}

type initializeResult struct {
	Capabilities capabilities `json:"capabilities"`
	ServerInfo   serverInfo   `json:"serverInfo"`
}

type serverInfo struct {
	Name string `json:"name"`
}

type capabilities struct {
	PositionEncoding text.Encoding     `json:"positionEncoding"`
	Sync             syncOptions       `json:"textDocumentSync"`
	Completion       completionOptions `json:"completionProvider"`
	Rename           any               `json:"renameProvider"` // true, or renameOptions
	Hover            bool              `json:"hoverProvider"`
	Definition       bool              `json:"definitionProvider"`
	References       bool              `json:"referencesProvider"`
	DocumentSymbol   bool              `json:"documentSymbolProvider"`
	WorkspaceSymbol  bool              `json:"workspaceSymbolProvider"`
	Formatting       bool              `json:"documentFormattingProvider"`
	CodeAction       bool              `json:"codeActionProvider"`
	Workspace        json.RawMessage   `json:"workspace"`
}

const syncWholeText = 1

type syncOptions struct {
	OpenClose bool `json:"openClose"`
	Change    int  `json:"change"`
	Save      bool `json:"save"`
}

type completionOptions struct {
	TriggerCharacters []string `json:"triggerCharacters"`
}

type renameOptions struct {
	Prepare bool `json:"prepareProvider"`
}

type configurationParams struct {
	Settings options[struct{ Fuda *options[workspace.Settings] }]
}

// options reads [] as {}, since editors that are scripted in Lua cannot tell the two apart.
type options[T any] struct{ value T }

func (o *options[T]) UnmarshalJSON(data []byte) error {
	if string(data) == "[]" {
		return nil
	}
	return json.Unmarshal(data, &o.value)
}

// documentParams serves every message about a document; each reads the fields that it has.
type documentParams struct {
	TextDocument   workspace.Buffer
	ContentChanges []struct{ Text string }
	Position       text.Position
	Range          text.Range
	NewName        string
	Context        struct {
		IncludeDeclaration bool
		Only               []string
	}
}

type location struct {
	URI   string     `json:"uri"`
	Range text.Range `json:"range"`
}

type textEdit struct {
	Range   text.Range `json:"range"`
	NewText string     `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type hover struct {
	Contents markup     `json:"contents"`
	Range    text.Range `json:"range"`
}

type completionItem struct {
	Label         string         `json:"label"`
	Kind          int            `json:"kind"`
	Detail        string         `json:"detail,omitempty"`
	Documentation *documentation `json:"documentation,omitempty"`
	SortText      string         `json:"sortText"`
	FilterText    string         `json:"filterText,omitempty"`
	TextEdit      textEdit       `json:"textEdit"`
}

const (
	severityError   = 1
	severityWarning = 2
)

type diagnostic struct {
	Range    text.Range `json:"range"`
	Severity int        `json:"severity"`
	Code     string     `json:"code"`
	Source   string     `json:"source"`
	Message  string     `json:"message"`
	Related  []related  `json:"relatedInformation,omitempty"`
}

type logMessage struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type publication struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

// symbol is a DocumentSymbol, or with a location a SymbolInformation.
type symbol struct {
	Name           string      `json:"name"`
	Detail         string      `json:"detail,omitempty"`
	Kind           int         `json:"kind"`
	Range          *text.Range `json:"range,omitempty"`
	SelectionRange *text.Range `json:"selectionRange,omitempty"`
	Children       []symbol    `json:"children,omitempty"`
	Location       *location   `json:"location,omitempty"`
}

// icon is the protocol's two numbers for the picture beside a name.
type icon struct{ completion, symbol int }

var (
	iconFunction = icon{3, 12}
	iconField    = icon{5, 8}
	iconVariable = icon{6, 13}
	iconClass    = icon{7, 5}
	iconModule   = icon{9, 2}
	iconProperty = icon{10, 7}
	iconValue    = icon{12, 19}
	iconEnum     = icon{13, 10}
	iconKeyword  = icon{14, 20}
	iconMember   = icon{20, 22}
	iconConstant = icon{21, 14}
	iconEvent    = icon{23, 24}
)

func iconOf(sort string) icon {
	switch sort {
	case "def", "effect", "function", "ability", "deck rule":
		return iconFunction
	case "event", "action", "trigger class":
		return iconEvent
	case "stat", "player stat":
		return iconField
	case "var", "param", "local":
		return iconVariable
	case "kind", "type":
		return iconClass
	case "module", "variant":
		return iconModule
	case "keyword", "tag":
		return iconProperty
	case "enum":
		return iconEnum
	case "word":
		return iconKeyword
	case "value":
		return iconMember
	case "const":
		return iconConstant
	}
	return iconValue
}
