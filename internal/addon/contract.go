package addon

import (
	"fmt"
	"slices"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// A contractTypes holds the definitions of cue/contract.
type contractTypes struct{ addon, inputs, template, codedRule, unusedRule *schema.Type }

var contract = sync.OnceValue(func() contractTypes {
	definition := definitionsIn("cue/contract", false)
	return contractTypes{definition("Addon"), definition("Inputs"), definition("Template"), definition("CodedRule"), definition("UnusedRule")}
})

var inputNames = sync.OnceValue(func() []string { return contract().inputs.FieldNames() })

func isInput(name string) bool { return slices.Contains(inputNames(), name) }

// definitionsIn loads a package of the library, and returns a look-up of its definitions.
func definitionsIn(dir string, comments bool) func(name string) *schema.Type {
	loader := cuepkg.Loader{Modules: []cuepkg.Module{builtIn}, Comments: comments}
	instance, err := loader.Load(builtIn, dir)
	if err != nil {
		panic(fmt.Sprint("addon: the embedded library does not load: ", err))
	}
	root, lock := cuecontext.New().BuildInstance(instance), new(sync.Mutex)
	return func(name string) *schema.Type { return schema.New(root.LookupPath(cue.MakePath(cue.Def(name))), lock) }
}

// enforce checks the plain form of a value, which messages call path, against
// a definition. It says nothing of the fields at unknown, which have no value yet.
func (a *Addon) enforce(definition *schema.Type, value cue.Value, path data.Path, plain any, unknown ...data.Path) []Fault {
	var checker schema.Checker
	checker.Check(definition, tree.FromData(plain), path)
	var faults []Fault
	for _, problem := range checker.Problems {
		if problem.OnKey || !slices.ContainsFunc(unknown, problem.Path.HasPrefix) {
			span, _ := a.locate(value, problem.Path[len(path):], problem.OnKey)
			faults = append(faults, a.fault(span, problem.Message, problem.Hint))
		}
	}
	return faults
}
