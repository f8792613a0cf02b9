package addon

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
)

// #Params is closed, and the input params also holds the common settings. So
// where a package uses #Params as a type, it gets {#Params, SETTING?: _, ...}.

// paramsWithSettings returns that type, given a reference to #Params.
func paramsWithSettings(params ast.Expr, settings *schema.Type) ast.Expr {
	both := &ast.StructLit{Elts: []ast.Decl{&ast.EmbedDecl{Expr: params}}}
	for _, setting := range settings.Fields() {
		both.Elts = append(both.Elts, &ast.Field{Label: ast.NewString(setting.Name), Constraint: token.OPTION, Value: ast.NewIdent("_")})
	}
	return both
}

// admitSettings lets the common settings into each use of #Params as a type.
func (a *Addon) admitSettings(settings func() *schema.Type) {
	if !a.refersTo("#Params") {
		return
	}
	definitions := a.definitionsOfParams()
	for _, file := range a.syntax.Files {
		astutil.Apply(file, func(c astutil.Cursor) bool {
			field, isField := c.Node().(*ast.Field)
			return !isField || !slices.Contains(definitions, field)
		}, func(c astutil.Cursor) bool {
			if isParams(c.Node()) && isWholeValue(c.Node(), c.Parent().Node()) {
				c.Replace(paramsWithSettings(c.Node().(ast.Expr), settings()))
			}
			return true
		})
	}
}

func isParams(node ast.Node) bool {
	name, isName := node.(*ast.Ident)
	if !isName {
		return false
	}
	_, isLocal := name.Scope.(*ast.StructLit)
	return name.Name == "#Params" && !isLocal
}

func isWholeValue(node, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.Field:
		return parent.Value == node
	case *ast.SelectorExpr, *ast.IndexExpr:
		return false
	}
	return true
}

// takeParamsTypes removes #Params from each `Objects: GROUP: [_]: params: #Params`, and
// from those of Rules, and returns the fields that had it. [template.fill] applies it.
func (a *Addon) takeParamsTypes() map[*ast.Field]bool {
	typed := map[*ast.Field]bool{}
	var follow func(decls []ast.Decl, path ...func(*ast.Field) bool)
	follow = func(decls []ast.Decl, path ...func(*ast.Field) bool) {
		for _, decl := range decls {
			field, isField := decl.(*ast.Field)
			if !isField || !path[0](field) {
				continue
			}
			if len(path) == 1 {
				typed[field] = takeParams(&field.Value)
			} else if body, isLiteral := field.Value.(*ast.StructLit); isLiteral {
				follow(body.Elts, path[1:]...)
			}
		}
	}
	for _, file := range a.syntax.Files {
		follow(file.Decls,
			func(top *ast.Field) bool {
				return cuetext.LabelOf(top) == "Objects" || cuetext.LabelOf(top) == "Rules" || cuetext.LabelOf(top) == "Values" && a.namesChart()
			},
			func(group *ast.Field) bool { return cuetext.LabelOf(group) != "" },
			isPatternForAll,
			func(input *ast.Field) bool { return cuetext.LabelOf(input) == "params" })
	}
	return typed
}

func isPatternForAll(field *ast.Field) bool {
	pattern, isPattern := field.Label.(*ast.ListLit)
	if !isPattern || len(pattern.Elts) != 1 {
		return false
	}
	key, isName := pattern.Elts[0].(*ast.Ident)
	return isName && (key.Name == "_" || key.Name == "string")
}

// takeParams puts _ in the place of #Params in a conjunction, and reports whether it was there.
func takeParams(expr *ast.Expr) bool {
	if both, isBinary := (*expr).(*ast.BinaryExpr); isBinary && both.Op == token.AND {
		return takeParams(&both.X) || takeParams(&both.Y)
	}
	if !isParams(*expr) {
		return false
	}
	*expr = &ast.Ident{NamePos: (*expr).Pos(), Name: "_"}
	return true
}

// typedInputs returns inputs, with params unified with its type. That adds nothing to scalars.
func (t *template) typedInputs(inputs data.Map) any {
	params := data.Get[data.Map](inputs, "params")
	inputs = t.addon.withBytes(inputs)
	if t.paramsType == nil || !t.seesStructure(params) {
		return cuepkg.Fillable(inputs)
	}
	typed := t.addon.context.Encode(cuepkg.Fillable(inputs))
	if whole := typed.FillPath(cue.MakePath(cue.Str("params")), t.paramsType()); whole.Validate() == nil {
		return whole
	}
	// Checked values fit, but what stands for an unresolved secret or for a mistaken value need
	// not. A conflict would hide every other parameter, so such a one goes without its type.
	for _, name := range data.SortedKeys(params) {
		field := t.paramsType().LookupPath(cue.MakePath(cue.Str(name).Optional()))
		if narrowed := typed.FillPath(cue.MakePath(cue.Str("params"), cue.Str(name)), field); field.Exists() && narrowed.Validate() == nil {
			typed = narrowed
		}
	}
	return typed
}

// seesStructure reports whether the template reads more of params than scalars.
func (t *template) seesStructure(params data.Map) bool {
	return slices.ContainsFunc(t.reads, func(use read) bool {
		isCollection := schema.KindOf(params[use.field])&(cue.StructKind|cue.ListKind) != 0
		return use.input == "params" && (isCollection || use.field == "" || use.field[0] == '_' || use.field[0] == '#')
	})
}
