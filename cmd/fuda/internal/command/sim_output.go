package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

// reportFile is a file that holds a batch's results.
type reportFile struct {
	destination
	endings []string
	render  func(results) ([]byte, error)
}

// results are those of a batch, or of several.
type results interface {
	Text() string
	JSON() ([]byte, error)
	HTML() ([]byte, error)
	CSV() ([]byte, error)
	FailuresText() string
	// Batches has them all, the first first.
	Batches() []report.Side
}

var (
	reportPage  = store.Sort{Name: "a page from --report", Matches: report.IsPage}
	reportTable = store.Sort{Name: "a table from --csv", Matches: report.IsCSV}
)

// reportFiles finds a wrong path before the games are played, not after.
func (r *Request) reportFiles(inputs []string) ([]reportFile, error) {
	files := slices.DeleteFunc([]reportFile{
		{r.destination("--report", r.ReportFile, reportPage, inputs), []string{".html", ".htm"}, results.HTML},
		{r.destination("--csv", r.CSVFile, reportTable, inputs), []string{".csv"}, results.CSV},
	}, func(f reportFile) bool { return f.file.Path == "" })
	for _, f := range files {
		if !slices.Contains(f.endings, strings.ToLower(filepath.Ext(f.file.Path))) {
			return nil, usage.Errorf("%s takes a name that ends in %s, not '%s'", f.flag, f.endings[0], f.file.Path)
		}
		if err := f.check(); is[*usage.Error](err) {
			return nil, err
		} else if err != nil {
			return nil, usage.Errorf("%s: %v", f.flag, err)
		}
	}
	for _, folder := range inputs {
		if r.CSVFile != "" && isReadWith(r.CSVFile, folder) {
			const why = "is read as cards of the game; write it somewhere else"
			return nil, usage.Errorf("--csv %s: every table in the folder %s %s", r.CSVFile, folder, why)
		}
	}
	return files, nil
}

// isReadWith reports whether loading a folder would load a file.
func isReadWith(file, folder string) bool {
	root, err := os.Stat(folder)
	if err != nil {
		return false
	}
	path, err := filepath.Abs(file)
	for err == nil && path != filepath.Dir(path) && !strings.HasPrefix(filepath.Base(path), ".") {
		path = filepath.Dir(path)
		if parent, err := os.Stat(path); err == nil && os.SameFile(parent, root) {
			return true
		}
	}
	return false
}

// publish writes the files and prints the results. It fails if games did, or are missing.
func (r *Request) publish(document results, files []reportFile, timing string) error {
	// The files come first, because a closed pipe ends the process.
	var problems []error
	var written strings.Builder
	for _, f := range files {
		data, err := f.render(document)
		if err == nil {
			err = f.write(data)
		}
		if err == nil {
			fmt.Fprintln(&written, "wrote", f.file.Path)
		}
		problems = append(problems, err)
	}
	problems = append(problems, r.printResults(document))
	fmt.Fprint(r.Stderr, timing, document.FailuresText(), written.String())
	games, failed := 0, 0
	var stopped error
	for _, side := range document.Batches() {
		games, failed = games+side.Games, failed+side.Errors
		if side.Hopeless {
			stopped = errors.New("none of the first games ends, so the rest were not played")
		} else if side.Partial {
			stopped = fmt.Errorf("interrupted; the results cover %d of %d games", side.Games, side.Settings.Games)
		}
	}
	if failed > 0 {
		problems = append(problems, fmt.Errorf("%d of %s ended in an error", failed, counted(games, "game")))
	}
	problems = append(problems, stopped)
	return errors.Join(problems...)
}

func (r *Request) printResults(document results) error {
	if !r.JSON {
		_, err := io.WriteString(r.Stdout, document.Text())
		return err
	}
	data, err := document.JSON()
	if err == nil {
		_, err = r.Stdout.Write(data)
	}
	return err
}

// progressBar draws on a terminal only; elsewhere, show is nil.
func progressBar(w io.Writer) (show func(played, planned int), clear func()) {
	if !console.IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	show = func(played, planned int) {
		if bar == nil && played < planned { // a quick run shows none
			bar = progressbar.NewOptions(planned, progressbar.OptionSetWriter(console.Raw(w)), progressbar.OptionShowCount(),
				progressbar.OptionSetWidth(24), progressbar.OptionSetRenderBlankState(true))
		}
		if bar != nil {
			bar.Set(played) // a terminal that cannot be written to is no reason to stop
		}
	}
	return show, func() {
		if bar != nil {
			bar.Clear()
		}
	}
}
