package addon

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// lintParams checks that each parameter stands on its own, and takes its own default.
func (a *Addon) lintParams(settings *schema.Type) []Fault {
	var faults []Fault
	for _, definition := range a.definitionsOfParams() {
		faults = slices.Concat(faults, a.lintDependence(definition.Value), a.lintPatterns(definition.Value), a.lintEmbedding(definition))
	}
	params := a.field("#Params")
	if faults == nil && a.Params.HasValidator() {
		faults = append(faults, a.fault(a.spanOf(params.Pos()), "#Params cannot have a validator as a whole", "relate the parameters in Rules"))
	}
	if faults == nil && params.IncompleteKind() != cue.StructKind {
		faults = append(faults, a.fault(a.spanOf(params.Pos()), "#Params must be a struct", "write `#Params: {}` if there are none"))
	}
	if faults != nil {
		return faults
	}
	for _, setting := range settings.Fields() {
		if !slices.Contains(a.Params.Replaced(), setting.Name) {
			faults = append(faults, a.lintNarrowing(cuepkg.Field(params, setting.Name), setting.Type, data.Keys(setting.Name))...)
		}
	}
	return append(faults, a.lintDefaults(params, a.Params, nil)...)
}

// lintNarrowing finds the misspelled keys in what #Params says of a common setting. Their defaults would reach nothing.
func (a *Addon) lintNarrowing(own cue.Value, setting *schema.Type, path data.Path) (faults []Fault) {
	for fields, err := own.Fields(cue.Optional(true)); err == nil && setting != nil && fields.Next(); {
		name, known, entry := fields.Selector().Unquoted(), setting.FieldNames(), setting.Entry(fields.Selector().Unquoted())
		if setting.PerContainer() != nil && a.Chart == nil {
			known, entry = a.Containers(), setting.PerContainer()
		}
		if meant := diag.Misspelled(name, known); meant != "" && !slices.Contains(known, name) {
			faults = append(faults, a.fault(a.spanOf(fields.Value().Pos()), fmt.Sprintf("the setting %s has no field %q", path, name), diag.DidYouMean(meant)))
		} else {
			faults = append(faults, a.lintNarrowing(fields.Value(), entry, path.Key(name))...)
		}
	}
	return faults
}

// definitionsOfParams returns the declarations of #Params and of the definitions that it uses, directly or not.
func (a *Addon) definitionsOfParams() []*ast.Field {
	var definitions []*ast.Field
	used := []string{"#Params"}
	for i := 0; i < len(used); i++ {
		for field := range a.topFields {
			if cuetext.LabelOf(field) != used[i] {
				continue
			}
			definitions = append(definitions, field)
			ast.Walk(field.Value, nil, func(node ast.Node) {
				if name, ok := node.(*ast.Ident); ok && strings.HasPrefix(name.Name, "#") {
					used = data.AppendNew(used, name.Name)
				}
			})
		}
	}
	return definitions
}

// lintDependence finds references to parameters inside a definition.
func (a *Addon) lintDependence(definition ast.Expr) []Fault {
	var faults []Fault
	cuetext.WalkReferences(definition, func(node ast.Node) bool {
		reference, ok := node.(*ast.Ident)
		if !ok || strings.ContainsAny(reference.Name[:1], "#_") {
			return true
		}
		_, isLet := reference.Node.(*ast.LetClause)
		if _, inside := reference.Scope.(*ast.StructLit); inside && !isLet {
			faults = append(faults, a.fault(a.spanOfNode(reference), fmt.Sprintf("a parameter cannot depend on another, as this does on %s", reference.Name),
				"relate them in Rules, or work the value out in Objects"))
		}
		return true
	})
	return faults
}

// lintEmbedding finds a definition that is made of itself. CUE accepts that, but it has no shape to read.
func (a *Addon) lintEmbedding(definition *ast.Field) []Fault {
	var faults []Fault
	cuetext.WalkReferences(definition.Value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field, *ast.ListLit:
			return false
		case *ast.Ident:
			if node.Name == cuetext.LabelOf(definition) {
				faults = append(faults, a.fault(a.spanOfNode(node), node.Name+" is defined as itself", "remove this, or give it a field"))
			}
		}
		return true
	})
	return faults
}

// lintPatterns finds the regular expressions that would refuse every value.
func (a *Addon) lintPatterns(definition ast.Expr) []Fault {
	var faults []Fault
	ast.Walk(definition, nil, func(node ast.Node) {
		if bound, ok := node.(*ast.UnaryExpr); ok && (bound.Op == token.MAT || bound.Op == token.NMAT) {
			pattern, _ := cuetext.TextOf(bound.X)
			if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
				faults = append(faults, a.fault(a.spanOfNode(bound.X), "this is not a valid regular expression", strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
			}
		}
	})
	return faults
}

// lintDefaults checks the fields of a struct of parameters, whose type with the common settings is t.
func (a *Addon) lintDefaults(params cue.Value, t *schema.Type, path data.Path) []Fault {
	var faults []Fault
	fields, err := params.Fields(cue.Optional(true))
	for err == nil && len(path) < schema.MaxDepth && fields.Next() {
		value, name := fields.Value(), fields.Selector().Unquoted()
		switch entry := t.Entry(name); {
		case entry == nil: // withheld
		case value.Err() != nil && value.IncompleteKind() == cue.BottomKind:
			// That is also how a type that holds itself looks, and one that wants more entries than none.
			if !strings.Contains(innermost(value.Err()), "structural cycle") && !entry.HasValidator() {
				faults = append(faults, a.faultsOf(value.Err())...)
			}
		case entry.Kinds() == cue.BytesKind:
			faults = append(faults, a.fault(a.spanOf(value.Pos()), fmt.Sprintf("%s takes only bytes, which YAML and JSON cannot give", path.Key(name)),
				`make it a string; in a template, '\(params.NAME)' turns that into bytes`))
		case value.Kind() == cue.StructKind:
			faults = append(faults, a.lintDefaults(value, entry, path.Key(name))...)
		default:
			faults = append(faults, a.lintDefault(value, entry, path.Key(name))...)
		}
	}
	return faults
}

func (a *Addon) lintDefault(value cue.Value, t *schema.Type, path data.Path) []Fault {
	mark := defaultMark(value.Source())
	if mark == nil {
		return nil
	}
	refuse := func(hint string) []Fault {
		return []Fault{a.fault(a.spanOfNode(mark), fmt.Sprintf("the default of %s is outside its own bounds", path), hint)}
	}
	const advice = "change one of them, or make the parameter optional"
	chosen, hasDefault := value.Default()
	if !hasDefault && !value.IsConcrete() {
		return refuse(advice) // CUE drops a default that a conjunct refuses
	}
	plain, err := cuepkg.Plain(chosen)
	if err != nil {
		return nil // it is not a value, so nothing applies it
	}
	// CUE takes any default as one more alternative. For text such as "auto",
	// and for -1, that is meant.
	isSentinel := chosen.Kind() == cue.StringKind || plain == int64(-1)
	if !isSentinel && isOutsideAlternatives(chosen, value) {
		return refuse(advice)
	}
	var checker schema.Checker
	if checker.Check(t, tree.FromData(plain), path); len(checker.Problems) > 0 {
		return refuse("it must be " + t.Expectation())
	}
	return nil
}

// defaultMark returns the `*value` in a field's declaration, or nil.
func defaultMark(node ast.Node) ast.Node {
	switch node := node.(type) {
	case *ast.Field:
		return defaultMark(node.Value)
	case *ast.ParenExpr:
		return defaultMark(node.X)
	case *ast.BinaryExpr:
		if mark := defaultMark(node.X); mark != nil {
			return mark
		}
		return defaultMark(node.Y)
	case *ast.UnaryExpr:
		if node.Op == token.MUL {
			return node
		}
	}
	return nil
}

// isOutsideAlternatives reports whether a disjunction bounds values of its default's kind, and no such bound takes the default.
func isOutsideAlternatives(chosen, value cue.Value) bool {
	op, alternatives := value.Expr()
	bounds := slices.DeleteFunc(slices.Clone(alternatives), func(alternative cue.Value) bool {
		return alternative.IsConcrete() || alternative.IncompleteKind()&chosen.Kind() == 0
	})
	return op == cue.OrOp && len(bounds) > 0 && !slices.ContainsFunc(bounds, func(bound cue.Value) bool { return bound.Unify(chosen).Err() == nil })
}
