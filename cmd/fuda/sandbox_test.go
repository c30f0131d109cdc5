package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestARulesetReadsNothingOutsideItsFolder(t *testing.T) {
	inScratch(t)
	// Whoever read this file would quote its line in a syntax error.
	writeFiles(t, map[string]string{"private.fuda": "hunter2"})
	private, err := filepath.Abs("private.fuda")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"uses", "to_file", "to_folder"} {
		if err := os.Mkdir(folder, 0o777); err != nil {
			t.Fatal(err)
		}
		writeFiles(t, map[string]string{folder + "/game.fuda": tinyGame})
	}
	if os.Symlink(private, "to_file/more.fuda") != nil || os.Symlink("..", "to_folder/more") != nil {
		t.Skip("no symbolic links")
	}
	writeFiles(t, map[string]string{
		"uses/more.fuda": "use private, `../private`, `" + strings.TrimSuffix(private, ".fuda") + "`",
		"a.bundle":       bundleOf(private, tinyGame),
		"a.save":         saveOf(bundleOf(private, tinyGame), "{}"),
	})
	for _, c := range []struct{ command, input, want string }{
		{"check uses", "", "there is no library module '../private'"},
		{"check to_file", "", "it is a symbolic link"},
		{"fmt to_file", "", "it is a symbolic link"},
		{"check tiny.fuda --with to_file", "", "it is a symbolic link"},
		{"check to_folder", "", "no errors"},
		{"check a.bundle", "", "no errors"},
		{"replay a.save", "", "p1 is to choose"},
		{"serve", callOf("new", `"seed":1,"sources":[{"name":"a.fuda","text":`+jsonText(tinyGame+"use private")+`}]`), "no library module 'private'"},
		{"serve --no-files", callOf("new", `"seed":1,"ruleset":"private.fuda"`), "no built-in ruleset"},
	} {
		if got, _ := printed(t, strings.NewReader(c.input), strings.Fields(c.command)...); !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("fuda %s: got %q, want %q", c.command, got, c.want)
		}
	}
	if got := editorsDiagnostics(t, filepath.Join(filepath.Dir(private), "to_file"), ""); !strings.Contains(got, "it is a symbolic link") {
		t.Errorf("fuda lsp: got %q", got)
	}
}

func TestTheEngineImportsNoWayOut(t *testing.T) {
	list := func(format string, args ...string) string {
		out, err := exec.Command("go", append([]string{"list", "-f", format}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	const module = "github.com/fuda/fuda/"
	for _, c := range []struct{ what, imports, banned string }{
		{"the engine or a dependency", list("{{.ImportPath}}", "-deps", module+"dsl", module+"interp/..."), `net|os/exec|plugin`},
		{"the engine", list(`{{if and .Module .Module.Main}}{{join .Imports "\n"}}{{end}}`, "-deps", module+"dsl", module+"interp/..."), `os|syscall`},
		{"the command", list(`{{if and .Module .Module.Main}}{{join .Imports "\n"}}{{end}}`, "-deps", "."), `os/exec|plugin`},
		// The table serves pages, and a face asks net/http only what sort of picture a file is.
		{"the command, outside the table", list(`{{if and .Module .Module.Main (ne .Name "table") (ne .Name "face")}}`+
			`{{join .Imports "\n"}}{{end}}`, "-deps", "."), `net|net/http`},
	} {
		if found := regexp.MustCompile(`(?m)^(`+c.banned+`)$`).FindAllString(c.imports, -1); found != nil || !strings.Contains(c.imports, "strings\n") {
			t.Errorf("%s imports %v, among:\n%s", c.what, found, c.imports)
		}
	}
}
