package addon

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// checkFields finds the mistakes in a filled template, outside the field that it gives. CUE reports none
// by itself: it takes each field of a struct in conflict for unset, and waits for a value that never comes.
func (a *Addon) checkFields(t *template, filled cue.Value, inputs data.Map) []Fault {
	var ofInputs, others []Fault
	fields, err := filled.Fields(cue.All())
	for err == nil && fields.Next() {
		value, selector := fields.Value(), fields.Selector()
		if selector.LabelType() != cue.StringLabel {
			others = append(others, a.faultsOf(value.Validate())...)
			continue
		}
		switch name := selector.Unquoted(); {
		case isInput(name) && (t.gives == "rules" || !isOfOutput(name)):
			ofInputs = append(ofInputs, a.checkInput(t, value, name, inputs)...)
		case name != t.gives:
			others = append(others, a.checkHelper(t, value, selector)...)
		}
	}
	if ofInputs != nil {
		return ofInputs // the others may follow from them
	}
	return append(others, a.faultsOf(err)...)
}

func (a *Addon) checkInput(t *template, value cue.Value, name string, inputs data.Map) []Fault {
	given, isFilled := inputs[name]
	if value.Validate() != nil && isFilled {
		return []Fault{a.refusal(t, value, data.Keys(name), given, inputs)}
	}
	if !isFilled || !slices.Contains(t.reads, read{input: name}) {
		return nil
	}
	return a.faultsOf(value.Validate(cue.Concrete(true)))
}

// checkHelper takes a field that #Template lacks for a helper, unless it waits for a value.
func (a *Addon) checkHelper(t *template, value cue.Value, label cue.Selector) []Fault {
	name, span := label.Unquoted(), a.spanOf(value.Pos())
	known := append(slices.Clone(inputNames()), t.gives)
	chosen, _ := value.Default()
	switch {
	case isOfOutput(name) && value.IncompleteKind() == cue.TopKind:
		return []Fault{a.fault(span, "only Rules can read "+name, "objects depend on their own addon's parameters and on cluster facts alone")}
	case contract().template.Entry(name) != nil && !isOfOutput(name):
		return []Fault{a.fault(span, "nothing reads "+name+" here", "objects belong in a group of Objects, and rules in one of Rules")}
	case label.ConstraintType() != 0 || chosen.Err() == nil && !chosen.IsConcrete() && !isComputed(value) ||
		isTypeOfInput(value.Source()) || diag.Misspelled(name, slices.DeleteFunc(slices.Clone(known), isOfOutput)) != "":
		hint := cmp.Or(diag.DidYouMean(diag.Nearest(name, known)), "the inputs are "+diag.AllOf(inputNames())+"; a helper's name starts with _")
		return []Fault{a.fault(span, "a template has no input "+name, hint)}
	}
	return a.faultsOf(value.Validate())
}

// isComputed reports whether a field refers to another, which is then the one that lacks a value.
func isComputed(value cue.Value) bool {
	_, target := value.ReferencePath()
	selectors := target.Selectors()
	return len(selectors) > 0 && !selectors[len(selectors)-1].IsDefinition()
}

// isTypeOfInput reports whether a field is declared as {...} or as #Params, which CUE takes for values.
func isTypeOfInput(declaration ast.Node) bool {
	field, isField := declaration.(*ast.Field)
	if !isField {
		return false
	}
	body, isLiteral := field.Value.(*ast.StructLit)
	if !isLiteral || len(body.Elts) == 0 {
		return false
	}
	_, isOpen := body.Elts[0].(*ast.Ellipsis)
	return isOpen && len(body.Elts) == 1 || holdsParams(field)
}

// holdsParams reports whether a field is declared as #Params, in the form that [Addon.admitSettings] leaves.
func holdsParams(field *ast.Field) bool {
	body, isLiteral := field.Value.(*ast.StructLit)
	if !isLiteral || len(body.Elts) == 0 {
		return false
	}
	embedded, isEmbedded := body.Elts[0].(*ast.EmbedDecl)
	return isEmbedded && isParams(embedded.Expr)
}

// refusal explains the conflict between a template and the value given at a path of its inputs.
func (a *Addon) refusal(t *template, value cue.Value, path data.Path, given any, inputs data.Map) Fault {
	for _, key := range data.SortedKeys(data.Get[data.Map](given)) {
		switch inner := cuepkg.Field(value, key); {
		case !inner.Exists() || inner.Validate() == nil:
		case innermost(inner.Validate()) == "field not allowed":
			return a.fault(a.spanOf(value.Pos()), fmt.Sprintf("this type does not allow %s", path.Key(key)), "write `params: #Params`, or open the type with ...")
		default:
			return a.refusal(t, inner, path.Key(key), data.Get[any](given, key), inputs)
		}
	}
	fault := a.faultsOf(value.Validate())[0]
	switch {
	case given == schema.Unresolved:
		fault.message = fmt.Sprintf("this constrains %s, a secret whose value only an export knows", path)
		fault.hint = "constrain it only in #Params, and use that only in a group's own `params: #Params`"
	case len(path) > 1 && (path[0].Key == "params" || path[0].Key == "cluster"):
		fault.Refused = &Refusal{FieldRef{Path: path, FromTop: path[0].Key == "cluster"}, t.expectation(path, inputs)}
		if !fault.Refused.FromTop {
			fault.Refused.Path = path[1:]
		}
		fault.message, fault.hint = fmt.Sprintf("%s must be %s, and its default is not", path, fault.Refused.Expectation), ""
	}
	return fault
}

// A Refusal is a template's constraint on a parameter or a fact, whose value breaks it.
type Refusal struct {
	FieldRef
	// Expectation words the constraint, to follow "must be".
	Expectation string
}

// expectation words what the template takes at a path of its inputs. The caller holds the addon's lock.
func (t *template) expectation(path data.Path, inputs data.Map) string {
	constraint := cuepkg.At(t.fillWith(cuepkg.Fillable(data.Remove(inputs, path))), path.Parent()).LookupPath(cue.MakePath(cue.Str(path.LastKey()).Optional()))
	if wanted := schema.New(constraint, new(sync.Mutex)); constraint.Exists() && wanted.Kinds()&(cue.StructKind|cue.ListKind) == 0 {
		return wanted.Expectation()
	}
	return "a value that the addon's template takes"
}
