package docs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// limitConstants has, for each row of limits.md, how it starts and the constants behind its figures.
// A folder holds for the names after it.
var limitConstants = map[string]string{
	"a source file":         "dsl/source MaxSourceMB",
	"a ruleset's files":     "dsl/internal/input MaxFiles MaxRulesetMB dsl/internal/syntax MaxTokens",
	"a bundle":              "dsl/source MaxBundleMB",
	"a table's rows":        "dsl/source MaxRows dsl/internal/table mostLines",
	"a row":                 "dsl/internal/table maxRowBytes maxColumns",
	"a count":               "internal/bytecode MaxObjects",
	"a workbook,":           "cmd/fuda/internal/workbook MaxMB maxParts maxTags maxStyleTags",
	"a workbook's":          "cmd/fuda/internal/workbook maxSheets maxCells dsl/source MaxSourceMB",
	"a sheet's":             "dsl/source MaxRows cmd/fuda/internal/workbook maxColumns",
	"a deck list":           "dsl/source MaxDeckListMB interp/decklist maxLines maxLineBytes maxCards",
	"a picture or":          "cmd/fuda/internal/face maxPictureMB MaxPicturesMB maxStyleMB",
	"cards on a page":       "cmd/fuda/internal/sheets maxCards",
	"headers of":            "cmd/fuda/internal/table maxHeaderKB maxBodyKB maxHostBodyMB",
	"requests on":           "cmd/fuda/internal/table maxRate maxBurst maxPending",
	"pages open":            "cmd/fuda/internal/table maxTabs maxSpectators",
	"time to send":          "cmd/fuda/internal/table patienceSeconds",
	"a player's name":       "cmd/fuda/internal/table maxNameLength maxNoteLength maxNotes",
	"lines of the log":      "cmd/fuda/internal/table framedLines mostLines",
	"a file for":            "cmd/fuda/internal/command maxResultsMB internal/jsonsize MaxParts",
	"declarations":          "dsl/internal/syntax maxDeclarations",
	"words and symbols":     "dsl/internal/syntax maxDeclarationTokens",
	"depth":                 "dsl/internal/syntax MaxNesting",
	"characters":            "dsl/internal/syntax maxNameLength maxTextLength",
	"different cards":       "dsl/internal/syntax MaxCards MaxGenerated",
	"values, statements":    "dsl/internal/syntax MaxParts",
	"times":                 "dsl/internal/types maxExpansions",
	"steps in making":       "dsl/internal/prose maxEffort",
	"variants":              "dsl/internal/syntax MaxVariants",
	"languages":             "dsl/internal/types maxLanguages",
	"kinds":                 "dsl/internal/syntax MaxDeclared",
	"slots":                 "dsl/internal/codegen maxPlaces",
	"words of memory":       "internal/bytecode MaxMemory",
	"rules that":            "dsl/internal/types maxCites maxPositions",
	"players":               "internal/bytecode MaxPlayers",
	"objects":               "internal/bytecode MaxObjects",
	"values in a list":      "internal/bytecode MaxList",
	"options":               "interp/internal/vm MaxOptions",
	"loop rounds":           "interp/internal/vm MaxSteps",
	"nested calls":          "interp/internal/vm MaxCallDepth",
	"triggers":              "interp/internal/vm MaxChain",
	"logged events between": "interp/internal/trace MaxEntries",
	"choices tried":         "interp/internal/vm MaxRehearsals",
	"words in the var":      "interp/internal/state maxRowWords",
	"words for events":      "interp/internal/state MaxHistory",
	"steps |":               "interp/ maxSteps",
	"logged events,":        "interp/ maxGameEvents",
	"values in the log":     "interp/internal/trace MaxValues",
	"steps that":            "interp/ maxTyped",
	"fixed outcomes":        "interp/ maxWaiting",
	"keys and values":       "internal/jsonsize MaxParts",
	"diagnostics printed":   "cmd/fuda/internal/command maxDiagnostics",
	"mistakes":              "dsl/internal/syntax maxMistakes dsl/internal/table maxMistakes interp/decklist maxDiagnostics",
	"diagnostics for":       "dsl/lsp/internal/server mostInFile",
	"a message to":          "dsl/lsp/internal/server maxMessageMB",
	"a piped line":          "cmd/fuda/internal/repl maxLineBytes",
	"refused lines":         "cmd/fuda/internal/repl maxRefused",
	"decisions in a row":    "cmd/fuda/internal/match maxUnattended",
	"passes":                "interp/internal/script maxPasses",
	"decisions in a game":   "interp/sim MaxDecisions interp/fuzz maxDecisions",
	"decisions in one":      "interp/tree maxDepth maxRolls",
	"a bot's":               "internal/bytecode MaxPlayouts",
	"values of a `--sweep`": "cmd/fuda/internal/command maxSweep cmd/fuda maxTrials",
	"the file of a trained": "cmd/fuda/internal/load maxBotMB",
	"`--jobs`":              "cmd/fuda maxJobs maxShards",
	"a message |":           "cmd/fuda/internal/serve maxMessageMB internal/jsonsize MaxParts",
	"calls in a batch":      "cmd/fuda/internal/serve maxBatch",
	"time for one call":     "cmd/fuda/internal/serve DefaultSeconds",
	"memory of all":         "cmd/fuda/internal/serve DefaultMemoryMB",
	"open games":            "cmd/fuda/internal/serve maxGames",
	"files in":              "cmd/fuda/internal/serve maxSources maxDecks",
	"any other parameter":   "cmd/fuda/internal/serve maxParamBytes",
}

func TestTheLimitsAreThoseOfTheCode(t *testing.T) {
	figure := regexp.MustCompile(`\d+`)
	onPage, inCode := map[string][]string{}, map[string][]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| (.* \|) (.*\d.*) \|$`).FindAllStringSubmatch(readFile(t, "limits.md"), -1) {
		label := row[1]
		for start := range limitConstants {
			if strings.HasPrefix(row[1], start) {
				label = start
			}
		}
		onPage[label] = figure.FindAllString(strings.ReplaceAll(row[2], ",", ""), -1)
	}
	for label, names := range limitConstants {
		var folder string
		for name := range strings.FieldsSeq(names) {
			if strings.Contains(name, "/") {
				folder = name
			} else {
				inCode[label] = append(inCode[label], constantIn(t, folder, name))
			}
		}
	}
	if diff := cmp.Diff(inCode, onPage); diff != "" {
		t.Errorf("(-code +page):\n%s", diff)
	}
}

// constantIn reads the source, since most limits are not exported.
func constantIn(t *testing.T, folder, name string) string {
	paths, _ := filepath.Glob(filepath.Join("..", folder, "*.go")) // the pattern is sound
	for _, path := range paths {
		text := readFile(t, path)
		if !strings.Contains(text, name) {
			continue
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, text, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == name && len(spec.Values) > 0 {
				result, err := types.Eval(files, nil, token.NoPos, types.ExprString(spec.Values[0]))
				if err != nil {
					t.Fatal(err)
				}
				return result.Value.String()
			}
		}
	}
	return "no " + name + " in " + folder
}
