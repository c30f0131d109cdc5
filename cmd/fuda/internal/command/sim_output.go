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

// checkReportFiles finds a wrong path before the games are played, not after.
func (r *Request) checkReportFiles(inputs []string) error {
	for _, file := range []struct {
		flag, path string
		endings    []string
	}{{"report", r.ReportFile, []string{".html", ".htm"}}, {"csv", r.CSVFile, []string{".csv"}}} {
		if file.path == "" {
			continue
		}
		if !slices.Contains(file.endings, strings.ToLower(filepath.Ext(file.path))) {
			return usage.Errorf("--%s takes a name that ends in %s, not '%s'", file.flag, file.endings[0], file.path)
		}
		if folder, err := os.Stat(filepath.Dir(file.path)); err != nil || !folder.IsDir() {
			return usage.Errorf("--%s %s: there is no folder %s", file.flag, file.path, filepath.Dir(file.path))
		}
		if err := store.Check(file.path, inputs); err != nil {
			return usage.Errorf("--%s %s: %v", file.flag, file.path, err)
		}
	}
	if i := slices.IndexFunc(inputs, func(folder string) bool { return r.CSVFile != "" && isReadWith(r.CSVFile, folder) }); i >= 0 {
		return usage.Errorf("--csv %s: every table in the folder %s is read as cards of the game; write it somewhere else", r.CSVFile, inputs[i])
	}
	return nil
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

// publish prints the results and writes the files. It fails if games did, or are missing.
func (r *Request) publish(document report.Document, timing string) error {
	problems := []error{r.printResults(document)}
	fmt.Fprint(r.Stderr, timing, document.FailuresText())
	problems = append(problems, r.writeReportFile(r.ReportFile, document.HTML), r.writeReportFile(r.CSVFile, document.CSV))
	games, failed := 0, 0
	for _, side := range document.Sides() {
		games, failed = games+side.Games, failed+side.Errors
	}
	if failed > 0 {
		problems = append(problems, fmt.Errorf("%d of %s ended in an error", failed, counted(games, "game")))
	}
	if document.Partial {
		problems = append(problems, fmt.Errorf("interrupted; the results cover %d of %d games", document.Games, document.Settings.Games))
	}
	return errors.Join(problems...)
}

func (r *Request) printResults(document report.Document) error {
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

func (r *Request) writeReportFile(path string, render func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	data, err := render()
	if err == nil {
		err = store.Replace(path, data)
	}
	if err == nil {
		fmt.Fprintln(r.Stderr, "wrote", path)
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
