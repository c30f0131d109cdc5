package docs_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var updateAPI = flag.Bool("update", false, "rewrite api.txt")

// A released line of api.txt never changes or goes; new ones may come.
func TestTheAPIIsAsRecorded(t *testing.T) {
	var exported []string
	for _, pkg := range publicPackages(t) {
		exported = append(exported, features(pkg)...)
	}
	slices.Sort(exported)
	for _, line := range exported {
		if strings.Contains(line, "/internal/") {
			t.Errorf("this would freeze an internal type: %s", line)
		}
	}
	if *updateAPI {
		if err := os.WriteFile("api.txt", []byte(strings.Join(exported, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.FieldsFunc(string(recorded), func(r rune) bool { return r == '\n' || r == '\r' })
	if diff := cmp.Diff(lines, exported); diff != "" {
		t.Errorf("the API has changed (-recorded +now); if it has only grown, run go test ./docs -run API -update\n%s", diff)
	}
}

// publicPackages walks the folders itself, so that the test's cached result depends on them.
func publicPackages(t *testing.T) (packages []*types.Package) {
	var folders []string
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != ".." && (entry.Name() == "internal" || entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			folders = append(folders, filepath.Dir(path))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(folders)
	list := exec.Command("go", append([]string{"list", "-export", "-f", `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`}, slices.Compact(folders)...)...)
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		path, compiled, _ := strings.Cut(strings.TrimSpace(line), " ")
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(compiled) }).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

// lentByInterp is the package whose types interp has under its own names. To a program they are interp's.
const lentByInterp = "seen"

// features has a line for each exported name of a package, fields and methods included.
func features(pkg *types.Package) (lines []string) {
	add := func(name, format string, args ...any) {
		lines = append(lines, pkg.Name()+"."+name+" "+fmt.Sprintf(format, args...))
	}
	spell := func(t types.Type) string {
		return types.TypeString(t, func(other *types.Package) string {
			if strings.Contains(other.Path(), "/internal/") {
				return other.Path()
			} else if other.Name() == lentByInterp {
				return pkg.Name()
			}
			return other.Name()
		})
	}
	for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(name, "const %s = %s", spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			add(name, "var %s", spell(object.Type()))
		case *types.Func:
			add(name, "%s", spell(unnamed(object.Signature())))
		case *types.TypeName:
			t := types.Unalias(object.Type())
			fields, isStruct := t.Underlying().(*types.Struct)
			if named, ok := t.(*types.Named); object.IsAlias() && !(ok && named.Obj().Pkg().Name() == lentByInterp) {
				add(name, "type = %s", spell(t))
			} else if isStruct {
				add(name, "type struct")
			} else {
				add(name, "type %s", spell(t.Underlying()))
			}
			for i := 0; isStruct && i < fields.NumFields(); i++ {
				if field := fields.Field(i); field.Exported() {
					kind := map[bool]string{false: "field", true: "embedded"}[field.Embedded()]
					add(name+"."+field.Name(), "%s", strings.TrimSpace(kind+" "+spell(field.Type())+" "+fields.Tag(i)))
				}
			}
			for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
				if f := method.Obj().(*types.Func); f.Exported() {
					add(name+"."+f.Name(), "method (%s) %s", spell(f.Signature().Recv().Type()), spell(unnamed(f.Signature())))
				}
			}
		}
	}
	return lines
}

// unnamed drops the names of parameters and results, which are free to change.
func unnamed(f *types.Signature) *types.Signature {
	strip := func(tuple *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range tuple.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(f.Params()), strip(f.Results()), f.Variadic())
}
