package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// stages lists the folders of internal/ in the order that data flows through them.
// A folder that is not here, such as data or diag, serves them all.
var stages = [][]string{
	{"workspace"},
	{"layer", "manifest"},
	{"schema"},
	{"chart"},
	{"addon"},
	{"render"},
	{"policy"},
	{"check"},
	{"output", "report", "diff", "explain", "jsonschema", "cueschema"},
	{"pipeline"},
	{"project", "newaddon", "importer"},
	{"lsp"},
	{"cli"},
}

func stageOf(folder string) int {
	top, _, _ := strings.Cut(folder, "/")
	return slices.IndexFunc(stages, func(names []string) bool { return slices.Contains(names, top) })
}

func TestNoStageImportsALaterOne(t *testing.T) {
	eachSourceFile(t, func(name string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, isOwn := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "addgen.dev/addgen/internal/")
			if isOwn && stageOf(imported) > stageOf(name) {
				t.Errorf("internal/%s imports %s, which comes later", name, imported)
			}
		}
	})
}

// TestGoNamesNoAddon holds that a user's addon can do all that a built-in one can.
func TestGoNamesNoAddon(t *testing.T) {
	addons, err := os.ReadDir("../schemas")
	if err != nil {
		t.Fatal(err)
	}
	eachSourceFile(t, func(name string, file *ast.File) {
		for node := range ast.Preorder(file) {
			literal, isLiteral := node.(*ast.BasicLit)
			if !isLiteral {
				continue
			}
			text, _ := strconv.Unquote(literal.Value) // a number is no name
			if slices.ContainsFunc(addons, func(addon fs.DirEntry) bool { return addon.Name() == text }) {
				t.Errorf("internal/%s names the addon %s", name, text)
			}
		}
	})
}

// eachSourceFile parses the Go files of internal/, tests aside, and names each by its path from there.
func eachSourceFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	const root = "../internal"
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.SkipObjectResolution)
		if err == nil {
			visit(name, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
