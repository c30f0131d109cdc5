package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/cmd/fuda/internal/workbook"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// readSource reads a .fuda file, a table, a sheet, or each sheet of a workbook.
func readSource(path string, named encoding.Encoding) ([]dsl.File, error) {
	if book, _, _ := source.CutSheet(path); input.IsWorkbook(book) {
		return readSheets(path)
	}
	data, err := readAtMost(path, source.MaxSourceMB)
	return []dsl.File{decoded(dsl.File{Name: path, Text: string(data)}, named)}, err
}

// decoded gives a table the text that a ruleset holds of it, so that the same table is loaded once.
func decoded(file dsl.File, named encoding.Encoding) dsl.File {
	if source.IsTable(file.Name) {
		data := source.ToUTF8([]byte(file.Text), named)
		file.Text = string(data)
		if text, flaw := source.Decode(data); flaw == nil {
			file.Text = text
		}
	}
	return file
}

// readSheets reads book.xlsx[sheet], or all the sheets of book.xlsx that hold anything, but for
// those whose names start with a dot.
func readSheets(path string) (files []dsl.File, err error) {
	onDisk, wanted, one := source.CutSheet(path)
	data, err := readAtMost(onDisk, workbook.MaxMB)
	if err != nil {
		return nil, err
	}
	var names []string
	sheets, err := workbook.Read(data, func(name string) bool {
		if names = append(names, name); one {
			return strings.EqualFold(name, wanted)
		}
		return !strings.HasPrefix(name, ".")
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", onDisk, err)
	case one && !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) }):
		return nil, usage.Unknown("sheet", wanted, names)
	case len(sheets) == 0:
		return nil, fmt.Errorf("%s is empty", path)
	}
	for _, sheet := range sheets {
		files = append(files, dsl.File{Name: source.SheetName(onDisk, sheet.Name), Text: sheet.Text})
	}
	return files, nil
}

// otherSpreadsheet is advice for a file in a spreadsheet format that fuda does not read, or "".
func otherSpreadsheet(path string) string {
	if slices.Contains([]string{".xls", ".xlsb", ".xlsm", ".ods", ".numbers"}, strings.ToLower(filepath.Ext(path))) {
		return "; save it as .xlsx or .csv"
	}
	return ""
}

// DeckList reads a deck list as it is saved, or each sheet of a workbook as text.
func DeckList(path string) ([]dsl.File, error) {
	onDisk, _, _ := source.CutSheet(path)
	switch _, err := os.Stat(onDisk); {
	case isMissing(err):
		return nil, usage.Errorf("there is no deck list '%s'", onDisk)
	case input.IsWorkbook(onDisk):
		return readSheets(path)
	case otherSpreadsheet(path) != "":
		return nil, fmt.Errorf("cannot read %s%s", path, otherSpreadsheet(path))
	}
	data, err := readAtMost(path, source.MaxDeckListMB)
	return []dsl.File{{Name: path, Text: string(data)}}, err
}

// readFolder reads a folder's sources and tables, and then the workbooks in it that they name.
func readFolder(path string, named encoding.Encoding) ([]dsl.File, error) {
	files, err := readTexts(path, named)
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.EvalSymlinks(path) // it has just been read
	for _, name := range dsl.Workbooks(files...) {
		book, _, _ := source.CutSheet(filepath.FromSlash(name))
		if !filepath.IsLocal(book) {
			continue // the compiler reports a table that is not there
		} else if target, err := filepath.EvalSymlinks(filepath.Join(path, book)); err != nil {
			continue
		} else if !strings.EqualFold(target, filepath.Join(folder, book)) {
			return nil, cannotRead(filepath.Join(path, book), errLink)
		}
		sheets, err := readSheets(filepath.Join(path, book) + name[len(book):])
		if err != nil {
			return nil, err
		}
		for _, sheet := range sheets {
			if !slices.Contains(files, sheet) {
				files = append(files, sheet)
			}
		}
	}
	return files, nil
}

var errLink = errors.New("it is a symbolic link, " +
	"and a ruleset reads nothing outside its folder; put a copy in its place")

func readTexts(path string, named encoding.Encoding) ([]dsl.File, error) {
	files, err := dsl.ReadDir(os.DirFS(path), ".")
	if inside, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cannotRead(filepath.Join(path, inside.Path), err)
	} else if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s has no .fuda files or tables; "+
			"a workbook is read only when the game or --with names it", path)
	}
	for i, file := range files {
		files[i] = decoded(dsl.File{Name: filepath.Join(path, file.Name), Text: file.Text}, named)
	}
	return files, nil
}

var errNotAFile = errors.New("it is a folder, a pipe or a device, not an ordinary file")

func readAtMost(path string, megabytes int) ([]byte, error) {
	// Even opening a pipe can wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, cannotRead(path, errNotAFile)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	data, err := input.ReadAtMost(file, path, megabytes)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cannotRead(path, err)
	}
	return data, err
}

// cannotRead leaves out the name of the system call, which means nothing to an author.
func cannotRead(path string, err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return fmt.Errorf("cannot read %s: %w", source.Printable(path), err)
}

// EditPrefix starts the name of a table that --set has made, which is not on the disk.
const EditPrefix = "(--set) "
