package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A release holds the declarations of one minor release. Types go by names such as core/v1.Pod.
type release struct {
	minor     int
	types     map[string]*declaration
	constants map[string][]string // by type
	values    map[string]string   // of constants, by name
	groups    map[string]string   // by package
}

// A declaration is a Go type with what is needed to resolve the names in it.
type declaration struct {
	pkg, name string
	expr      ast.Expr
	markers   markers
	imports   map[string]string
}

// markers are the +name=value lines of a comment.
type markers map[string][]string

func readMarkers(comments ...*ast.CommentGroup) markers {
	found := markers{}
	for _, comment := range comments {
		for line := range strings.Lines(comment.Text()) {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				name, value, _ := strings.Cut(marker, "=")
				found[name] = append(found[name], value)
			}
		}
	}
	return found
}

func (m markers) has(name string) bool { return len(m[name]) > 0 }

func (m markers) get(name string) string {
	if !m.has(name) {
		return ""
	}
	return m[name][0]
}

func readRelease(minor int) (*release, error) {
	r := &release{minor, map[string]*declaration{}, map[string][]string{}, map[string]string{}, map[string]string{}}
	for _, module := range modules() {
		query := module.query(minor)
		if query == "" {
			continue
		}
		files, err := download(query)
		if err != nil {
			return nil, err
		}
		names, err := fs.Glob(files, module.packages+"/*.go")
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(names, declaresNoAPI) {
			source, err := fs.ReadFile(files, name)
			if err != nil {
				return nil, err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			r.addFile(packageName(path.Dir(name)), file)
		}
	}
	return r, nil
}

func declaresNoAPI(name string) bool {
	return strings.Contains(name, "generated") || strings.HasSuffix(name, "_test.go")
}

// packageName keeps the last two elements of an import path, such as core/v1.
func packageName(importPath string) string {
	return path.Base(path.Dir(importPath)) + "/" + path.Base(importPath)
}

func (r *release) addFile(pkg string, file *ast.File) {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath := unquote(spec.Path)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = packageName(importPath)
	}
	previousEnd := file.Name.End()
	for _, decl := range file.Decls {
		// A blank line often parts a type's markers from its doc comment.
		above := slices.DeleteFunc(slices.Clone(file.Comments), func(comment *ast.CommentGroup) bool {
			return comment.Pos() < previousEnd || comment.Pos() > decl.Pos()
		})
		previousEnd = decl.End()
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				r.types[pkg+"."+spec.Name.Name] = &declaration{pkg, spec.Name.Name, spec.Type, readMarkers(above...), imports}
			case *ast.ValueSpec:
				r.addConstant(pkg, spec, imports)
			}
		}
	}
}

func (r *release) addConstant(pkg string, spec *ast.ValueSpec, imports map[string]string) {
	if len(spec.Values) != 1 {
		return
	}
	typ, value := spec.Type, spec.Values[0]
	if conversion, ok := value.(*ast.CallExpr); ok && len(conversion.Args) == 1 {
		typ, value = conversion.Fun, conversion.Args[0]
	}
	text, ok := r.stringValue(value, imports)
	if !ok {
		return
	}
	r.values[pkg+"."+spec.Names[0].Name] = text
	if spec.Names[0].Name == "GroupName" {
		r.groups[pkg] = text
	} else if name, ok := typ.(*ast.Ident); ok {
		r.constants[pkg+"."+name.Name] = append(r.constants[pkg+"."+name.Name], text)
	}
}

// stringValue reads a literal, or a constant of a package that was read before.
func (r *release) stringValue(value ast.Expr, imports map[string]string) (text string, ok bool) {
	switch value := value.(type) {
	case *ast.BasicLit:
		return unquote(value), value.Kind == token.STRING
	case *ast.SelectorExpr:
		if from, isName := value.X.(*ast.Ident); isName {
			text, ok = r.values[imports[from.Name]+"."+value.Sel.Name]
		}
	}
	return text, ok
}

func unquote(literal *ast.BasicLit) string {
	text, _ := strconv.Unquote(literal.Value) // the parser has accepted it
	return text
}
