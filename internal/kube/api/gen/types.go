package main

import (
	"errors"
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"
)

// A describer adds the types of one release to the table.
type describer struct {
	*release
	table table
	enums map[string]bool
	seen  map[string]bool
	errs  []error
}

func typeTable(releases []*release) (table, error) {
	types, enums := table{}, enforcedEnums(releases)
	for _, r := range releases {
		d := describer{release: r, table: types, enums: enums, seen: map[string]bool{}}
		for name, decl := range r.types {
			if isKind(decl) {
				d.named(name, true)
			}
		}
		if err := errors.Join(d.errs...); err != nil {
			return nil, err
		}
	}
	for _, rows := range types {
		for i := range rows {
			if rows[i].since == oldest {
				rows[i].since = 0 // older clusters use the oldest release's types
			}
		}
	}
	return types, nil
}

// enforcedEnums names the types that some release marks as enums: the marker
// is younger than the server's checks.
func enforcedEnums(releases []*release) map[string]bool {
	enums := map[string]bool{}
	for _, r := range releases {
		for name, decl := range r.types {
			enums[name] = enums[name] || decl.markers.has("enum")
		}
	}
	// While their feature gates are off, the server drops these fields unread.
	delete(enums, "core/v1.ProcMountType")
	delete(enums, "core/v1.Signal")
	return enums
}

// builtin names the types whose JSON form does not follow from their Go declaration.
func builtin(name string) string {
	switch name {
	case "api/resource.Quantity":
		return "quantity"
	case "util/intstr.IntOrString":
		return "int-or-string"
	case "meta/v1.Time":
		return "time"
	case "meta/v1.MicroTime":
		return "microtime"
	case "pkg/types.UID", "pkg/types.NodeName", "meta/v1.Duration":
		return "string"
	case "pkg/runtime.RawExtension", "meta/v1.FieldsV1":
		return "any"
	}
	if strings.HasPrefix(name, "apiextensions/") && (strings.HasSuffix(name, ".JSON") || strings.Contains(name, ".JSONSchemaPropsOr")) {
		return "any"
	}
	return ""
}

// describe returns the table's spelling of a Go type. Enums count only if enforced.
func (d *describer) describe(in *declaration, expr ast.Expr, enforced bool) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return d.describe(in, expr.X, enforced)
	case *ast.MapType:
		return "{}" + d.describe(in, expr.Value, enforced)
	case *ast.ArrayType:
		if item, ok := expr.Elt.(*ast.Ident); ok && item.Name == "byte" {
			return "bytes"
		}
		return "[]" + d.describe(in, expr.Elt, enforced)
	case *ast.Ident:
		if slices.Contains([]string{"string", "bool", "int32", "int64", "float64"}, expr.Name) {
			return expr.Name
		}
	}
	return d.named(in.resolve(expr), enforced)
}

// resolve returns the full name of the type that expr names.
func (d *declaration) resolve(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return d.resolve(expr.X)
	case *ast.SelectorExpr:
		return d.imports[fmt.Sprint(expr.X)] + "." + expr.Sel.Name
	}
	return fmt.Sprint(d.pkg, ".", expr)
}

func (d *describer) named(name string, enforced bool) string {
	if spelling := builtin(name); spelling != "" {
		return spelling
	}
	decl := d.types[name]
	if decl == nil {
		d.errs = append(d.errs, fmt.Errorf("1.%d: no declaration of %s", d.minor, name))
		return ""
	}
	if _, isStruct := decl.expr.(*ast.StructType); isStruct {
		if !d.seen[name] {
			d.seen[name] = true
			d.addFields(name, decl)
		}
		return name
	}
	if !enforced || !d.enums[name] || len(d.constants[name]) == 0 {
		return d.describe(decl, decl.expr, enforced)
	}
	for _, value := range d.constants[name] {
		if value != "" {
			d.table.add(name, strings.ReplaceAll(value, " ", "+"), d.minor)
		}
	}
	return "enum:" + name
}

func (d *describer) addFields(heading string, decl *declaration) {
	structure, ok := decl.expr.(*ast.StructType)
	if !ok { // an embedded alias
		d.addFields(heading, d.types[decl.resolve(decl.expr)])
		return
	}
	for _, field := range structure.Fields.List {
		if field.Tag == nil {
			continue
		}
		tag := reflect.StructTag(unquote(field.Tag))
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		if name == "" {
			d.addFields(heading, d.types[decl.resolve(field.Type)])
			continue
		}
		marks := readMarkers(field.Doc)
		typ := d.describe(decl, field.Type, !marks.has("featureGate"))
		words := slices.Concat([]string{name, typ}, patchWords(tag))
		if strings.HasPrefix(typ, "[]") {
			words = append(words, listWords(tag, marks)...)
		}
		_, isPointer := field.Type.(*ast.StarExpr)
		if value := marks.get("default"); value != "" && !strings.ContainsAny(value, "({[ ") {
			words = append(words, "default="+strings.Trim(value, `"`))
		} else if options == "" && !isPointer && (typ == "string" || typ == "int32") {
			words = append(words, "default=") // the zero value, as the server's schema has it
		}
		d.table.add(heading, strings.Join(words, " "), d.minor)
	}
}

// patchWords say how a strategic merge patch treats a field.
func patchWords(tag reflect.StructTag) []string {
	switch {
	case merges(tag):
		return []string{"merge=" + tag.Get("patchMergeKey")}
	case tag.Get("patchStrategy") == "replace":
		return []string{"patch=replace"}
	}
	return nil
}

func merges(tag reflect.StructTag) bool { return strings.Contains(tag.Get("patchStrategy"), "merge") }

// listWords say what must be unique in a list for server-side apply, which
// falls back on the patch strategy where no list type is marked.
func listWords(tag reflect.StructTag, marks markers) []string {
	switch listType := marks.get("listType"); {
	case listType == "map", listType == "set":
		return []string{"unique=" + strings.Join(marks["listMapKey"], ",")}
	case listType == "" && merges(tag):
		return []string{"unique=" + tag.Get("patchMergeKey")}
	}
	return nil
}
