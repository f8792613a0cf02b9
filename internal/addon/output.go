package addon

import (
	"fmt"
	"slices"
	"unicode"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
)

// The inputs that exist only once every addon is rendered, so that only rules can read them.
const (
	InputOutput   = "output"
	InputAddons   = "addons"
	InputParamsOf = "paramsOf"
)

func isOfOutput(input string) bool {
	return input == InputOutput || input == InputAddons || input == InputParamsOf
}

// dropUndeclared keeps a template from waiting for the output because a let or a loop has the name of such an input.
func (t *template) dropUndeclared() {
	t.reads = slices.DeleteFunc(t.reads, func(use read) bool {
		return isOfOutput(use.input) && (t.gives != "rules" || !t.declares(use.input))
	})
}

func (t *template) declares(input string) bool {
	return slices.ContainsFunc(t.bodies, func(body *ast.StructLit) bool { return valueOf(body, input) != nil }) ||
		child(t.fillWith(data.Map{}), data.Step{Key: input}).Exists()
}

func (t *template) readsOutput() bool {
	return slices.ContainsFunc(t.reads, func(use read) bool { return isOfOutput(use.input) })
}

// HasOutputRules reports whether [Addon.OutputRules] can give any.
func (a *Addon) HasOutputRules() bool { return slices.ContainsFunc(a.rules, (*template).readsOutput) }

// ReadsKind reports whether the addon's rules can depend on the objects of a kind.
func (a *Addon) ReadsKind(kind string) bool {
	return slices.ContainsFunc(a.rules, func(t *template) bool { return t.Reads(InputOutput, kind) })
}

// withEveryKind gives the input output an empty list for each kind that is read and has no objects.
func (r reads) withEveryKind(picked data.Map) {
	for _, use := range r {
		if use.input != InputOutput || picked[InputOutput] == nil {
			continue
		}
		kinds, empty := []string{use.field}, data.Map{}
		if use.field == "" {
			kinds = api.KindNames()
		}
		for _, kind := range kinds {
			empty[kind] = []any{}
		}
		picked[InputOutput] = data.Merge(empty, picked[InputOutput].(data.Map))
	}
}

// lintOutputReads finds the kinds and addons that are misspelled, and so would never be there.
func (c *Catalog) lintOutputReads(t *template) []Fault {
	var faults []Fault
	for _, body := range t.bodies {
		walkReferences(body, func(node ast.Node) bool {
			use, _ := asRead(node)
			if use.field == "" || !isOfOutput(use.input) || !slices.Contains(t.reads, use) {
				return use.field == ""
			}
			noun, known := "addon", c.Names()
			if use.input == InputOutput {
				noun, known = "kind", api.KindNames()
			}
			near := diag.Misspelled(use.field, known)
			if !slices.Contains(known, use.field) && (near != "" || noun == "kind" && unicode.IsLower(rune(use.field[0]))) {
				hint := "select objects by their kind, as in output.Service"
				if near != "" {
					hint = diag.DidYouMean(near)
				}
				faults = append(faults, t.addon.fault(t.addon.spanOfNode(node), fmt.Sprintf("there is no %s %q", noun, use.field), hint))
			}
			return false
		})
	}
	return faults
}
