package addon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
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
	return slices.ContainsFunc(t.bodies, func(body *ast.StructLit) bool { return cuetext.ValueOf(body, input) != nil }) ||
		cuepkg.Field(t.fillWith(data.Map{}), input).Exists()
}

func (t *template) readsOutput() bool {
	return slices.ContainsFunc(t.reads, func(use read) bool { return isOfOutput(use.input) })
}

// HasOutputRules reports whether [Addon.OutputRules] can give any.
func (a *Addon) HasOutputRules() bool { return slices.ContainsFunc(a.rules, (*template).readsOutput) }

// Selects reports whether the addon's rules read a list of the input output, by its kind or by "Kind/name".
func (a *Addon) Selects(list string) bool {
	return slices.ContainsFunc(a.rules, func(t *template) bool { return t.reads.selects(list) })
}

func (r reads) selects(list string) bool {
	return slices.Contains(r, read{InputOutput, list}) || slices.Contains(r, read{input: InputOutput}) && !strings.Contains(list, "/")
}

// listsOf returns the lists of the input output that are read, with an empty one where it has no objects.
func (r reads) listsOf(output data.Map) data.Map {
	var names []string
	for _, use := range r {
		if use == (read{input: InputOutput}) {
			names = slices.Concat(names, api.KindNames(), data.SortedKeys(output))
		} else if use.input == InputOutput {
			names = append(names, use.field)
		}
	}
	lists := data.Map{}
	for _, name := range names {
		if r.selects(name) {
			lists[name] = append([]any{}, data.Get[[]any](output, name)...)
		}
	}
	return lists
}

// lintOutputReads finds the kinds and addons that are misspelled, and so would never be there.
func (c *Catalog) lintOutputReads(t *template) []Fault {
	var faults []Fault
	for _, body := range t.bodies {
		cuetext.WalkReferences(body, func(node ast.Node) bool {
			use, _ := asRead(node)
			if use.field == "" || !isOfOutput(use.input) || !slices.Contains(t.reads, use) {
				return use.field == ""
			}
			noun, known := "addon", c.Names()
			if use.input == InputOutput {
				noun, known = "kind", api.KindNames()
			}
			name, _, _ := strings.Cut(use.field, "/")
			near := diag.Misspelled(name, known)
			if !slices.Contains(known, name) && (near != "" || noun == "kind" && unicode.IsLower(rune(use.field[0]))) {
				hint := cmp.Or(diag.DidYouMean(near), "select objects by their kind, as in output.Service")
				faults = append(faults, t.addon.fault(t.addon.spanOfNode(node), fmt.Sprintf("there is no %s %q", noun, name), hint))
			}
			return false
		})
	}
	return faults
}
