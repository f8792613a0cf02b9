package policy

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
)

// reads are the cluster facts that a policy can depend on. They err toward too much, and an empty path stands for all.
type reads struct {
	// settings decide whether it applies and how it is worded, and constraints what it asks of an object.
	settings, constraints []data.Path
}

// keyOf is equal for the clusters that agree on some facts.
func keyOf(facts data.Map, paths ...[]data.Path) []byte {
	key := data.AppendKey(nil, facts == nil)
	for _, path := range slices.Concat(paths...) {
		// The deepest value that exists tells a missing map from a missing key.
		depth := len(path)
		for depth > 0 && data.At(facts, path[:depth]) == nil {
			depth--
		}
		value := data.At(facts, path[:depth])
		if fields, isMap := value.(data.Map); isMap && depth < len(path) {
			_, value = fields[path[depth].Key] // it may be there, as null
		}
		key = data.AppendKey(key, []any{int64(depth), value})
	}
	return key
}

// A readFinder knows which policy a read belongs to only if it is written in `Policies: NAME: {...}`.
type readFinder struct {
	own    map[string]*reads
	shared reads
	// tangled is set by syntax that may reach the facts under another name, or carry them from one field to another.
	tangled bool
}

func findReads(instance *build.Instance) *readFinder {
	f := &readFinder{own: map[string]*reads{}}
	for _, file := range instance.Files {
		for _, decl := range file.Decls {
			if policies, ok := literalField(decl); ok && cuetext.LabelOf(decl.(*ast.Field)) == topField {
				f.inPolicies(policies)
			} else {
				f.scan(decl, &f.shared.constraints)
			}
		}
	}
	for _, imported := range instance.Dependencies() {
		for _, file := range imported.Files {
			f.scan(file, &f.shared.constraints)
		}
	}
	return f
}

func (f *readFinder) of(name string) reads {
	if f.tangled {
		return reads{constraints: []data.Path{nil}}
	}
	all := f.shared
	if own := f.own[name]; own != nil {
		all = reads{slices.Concat(all.settings, own.settings), slices.Concat(all.constraints, own.constraints)}
	}
	return all
}

// literalField returns the value of a field that is written as NAME: {...}.
func literalField(decl ast.Decl) (*ast.StructLit, bool) {
	field, isField := decl.(*ast.Field)
	if !isField || cuetext.LabelOf(field) == "" || isAliased(field) {
		return nil, false
	}
	body, isLiteral := field.Value.(*ast.StructLit)
	return body, isLiteral
}

func isAliased(field *ast.Field) bool {
	_, onLabel := field.Label.(*ast.Alias)
	_, onValue := field.Value.(*ast.Alias)
	return onLabel || onValue || field.Alias != nil
}

func (f *readFinder) inPolicies(policies *ast.StructLit) {
	for _, decl := range policies.Elts {
		body, isLiteral := literalField(decl)
		if !isLiteral || cuetext.IsHelperName(cuetext.LabelOf(decl.(*ast.Field))) {
			f.scan(decl, &f.shared.constraints)
			continue
		}
		name := cuetext.LabelOf(decl.(*ast.Field))
		if f.own[name] == nil {
			f.own[name] = new(reads)
		}
		// A reference to the policy by its name would carry its reads into another.
		f.tangled = f.tangled || cuetext.RefersTo(policies, name)
		for _, inner := range body.Elts {
			if field, isField := inner.(*ast.Field); isField && slices.Contains(settings, cuetext.LabelOf(field)) {
				f.scan(inner, &f.own[name].settings)
			} else {
				f.scan(inner, &f.own[name].constraints)
			}
		}
	}
}

func (f *readFinder) scan(root ast.Node, found *[]data.Path) {
	cuetext.WalkReferences(root, func(node ast.Node) bool {
		if name, path := selection(node); name == partCluster {
			*found = append(*found, path)
			return false
		}
		switch node := node.(type) {
		case *ast.Ident:
			f.tangled = f.tangled || slices.Contains([]string{topField, "self", "__self"}, node.Name) || slices.Contains(settings, node.Name)
		case *ast.Field:
			f.tangled = f.tangled || isAliased(node)
			if cuetext.LabelOf(node) == partCluster {
				f.declare(node.Value, nil)
			}
		}
		return true
	})
}

// declare notes the facts that a declaration of cluster constrains or gives a default.
func (f *readFinder) declare(value ast.Expr, path data.Path) {
	body, isStruct := value.(*ast.StructLit)
	if name, isName := value.(*ast.Ident); isName && name.Name == "_" && path == nil {
		return
	}
	if !isStruct || slices.ContainsFunc(body.Elts, func(decl ast.Decl) bool {
		field, isField := decl.(*ast.Field)
		_, isOpen := decl.(*ast.Ellipsis)
		return !isOpen && (!isField || cuetext.LabelOf(field) == "")
	}) {
		f.shared.settings = append(f.shared.settings, path)
		// One fact may be computed from another.
		cuetext.WalkReferences(value, func(node ast.Node) bool {
			name, isName := node.(*ast.Ident)
			f.tangled = f.tangled || isName && !slices.Contains([]string{"_", "string", "int", "number", "bool"}, name.Name)
			return true
		})
		return
	}
	for _, field := range cuetext.FieldsIn(body) {
		f.declare(field.Value, path.Key(cuetext.LabelOf(field)))
	}
}

// selection recognises NAME, and any chain of .FIELD and ["FIELD"] after it.
func selection(node ast.Node) (name string, path data.Path) {
	switch node := node.(type) {
	case *ast.Ident:
		return node.Name, nil
	case *ast.SelectorExpr:
		if key, _, _ := ast.LabelName(node.Sel); key != "" {
			name, path = selection(node.X)
			return name, path.Key(key)
		}
	case *ast.IndexExpr:
		if key, isText := cuetext.TextOf(node.Index); isText {
			name, path = selection(node.X)
			return name, path.Key(key)
		}
	}
	return "", nil
}
