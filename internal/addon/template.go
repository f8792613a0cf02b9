package addon

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/memo"
)

// A template is a struct that CUE evaluates only once it is given inputs.
type template struct {
	addon *Addon
	group string
	value cue.Value
	// gives is the field that holds its result.
	gives string
	// bodies are the struct literals that are known to declare it.
	bodies []*ast.StructLit
	reads  reads
	// paramsType is nil unless the template is a project's own, and declares `params: #Params`.
	paramsType func() cue.Value
	results    memo.Cache[result]
}

type result struct {
	objects []manifest.Object
	rules   []Rule
	values  data.Map
	faults  []Fault
}

// findTemplates returns the groups under a top-level field, which may be absent.
func (a *Addon) findTemplates(field string, typed map[*ast.Field]bool, paramsType func() cue.Value) ([]*template, error) {
	if !a.field(field).Exists() {
		return nil, nil
	}
	var templates []*template
	groups, err := a.field(field).Fields()
	for err == nil && groups.Next() {
		t := &template{addon: a, group: groups.Selector().Unquoted(), value: groups.Value(), gives: strings.ToLower(field)}
		bodies, all := a.bodiesOf(field, t.group)
		if t.bodies = bodies; all {
			t.reads = readsOf(bodies)
		} else {
			t.reads = t.allInputs()
		}
		t.dropUndeclared()
		for _, body := range bodies {
			// The type costs as much as the template. A test shows that no built-in addon needs it.
			if a.Own && slices.ContainsFunc(cuetext.FieldsIn(body), func(field *ast.Field) bool { return typed[field] }) {
				t.paramsType = paramsType
			}
		}
		templates = append(templates, t)
	}
	if err == nil && len(templates) == 0 {
		err = errors.Newf(a.field(field).Pos(), "%s must be written as `%[1]s: GROUP: [_]: {...}`", field)
	}
	return templates, err
}

// allInputs returns the reads of a template whose syntax does not tell them.
// One that is a definition is closed, and takes only the inputs that it declares.
func (t *template) allInputs() reads {
	var all reads
	unfilled := t.fillWith(data.Map{})
	for _, input := range inputNames() {
		if unfilled.Allows(cue.Str(input)) {
			all = append(all, read{input: input})
		}
	}
	return all
}

// fill returns the template as evaluated with inputs. The caller holds the addon's lock.
func (t *template) fill(inputs data.Map) cue.Value { return t.fillWith(t.typedInputs(inputs)) }

func (t *template) fillWith(inputs any) cue.Value {
	run := cue.MakePath(cue.Str("run"))
	return t.value.FillPath(run, inputs).LookupPath(run)
}

// A reader makes a result of the field that a template gives.
type reader func(value cue.Value, picked data.Map) result

func (t *template) evaluate(inputs Inputs, read reader) result {
	picked := t.reads.pick(inputs)
	return t.results.Get(data.AppendKey(nil, picked), func() result {
		t.addon.lock.Lock()
		defer t.addon.lock.Unlock()
		found := t.run(picked, read)
		if found.faults != nil {
			return t.withoutPlaceholderFaults(found, picked, read)
		}
		return found
	})
}

// run evaluates the template. The caller holds the addon's lock.
func (t *template) run(picked data.Map, read reader) result {
	a, filled := t.addon, t.fill(picked)
	value, faults := cuepkg.Field(filled, t.gives), a.checkFields(t, filled, picked)
	var found result
	if value.Exists() {
		found = read(value, picked)
	} else {
		found.faults = a.faultsOf(errors.Newf(t.value.Pos(), "%v must be written as `%[1]v: [_]: {%s: ...}`", t.value.Path(), t.gives))
	}
	if faults == nil && found.faults == nil {
		// A condition at the template's top may be undecided.
		faults = a.faultsOf(t.undecided(filled))
	}
	if faults != nil {
		found.faults = faults
	}
	return found
}

// undecided returns the error of a struct itself, as opposed to those of its fields.
func (t *template) undecided(value cue.Value) error {
	err := value.Err()
	if err == nil || t.gives == "rules" && (lacksParameter(err) || len(errors.Path(err)) > len(value.Path().Selectors())) {
		return nil
	}
	return err
}

// Objects is part of [Source].
func (t *template) Objects(inputs Inputs) ([]manifest.Object, []Fault) {
	found := t.evaluate(inputs, t.readObjects)
	return found.objects, found.faults
}

func (t *template) readObjects(value cue.Value, picked data.Map) result {
	plain, err := cuepkg.Plain(value)
	if err != nil {
		return result{faults: t.addon.faultsOf(value.Validate(cue.Concrete(true), cue.All()), err)}
	}
	return t.objectsOf(plain, value, picked)
}

// objectsOf takes the objects from the plain form of value.
func (t *template) objectsOf(plain any, value cue.Value, picked data.Map) result {
	data.DropNulls(plain)
	var objects []manifest.Object
	for i, object := range data.Items[kube.Object](plain) {
		objects = append(objects, manifest.Object{Data: object, Origin: templateOrigin{t, picked, i}})
	}
	if list, isList := plain.([]any); !isList || len(objects) != len(list) {
		return result{faults: t.addon.faultsOf(errors.Newf(value.Pos(), "objects must be a list of Kubernetes objects"))}
	}
	return result{objects: objects}
}

// A templateOrigin evaluates the template anew when asked, since CUE's values are large and few are ever needed.
type templateOrigin struct {
	*template
	picked data.Map
	index  int
}

func (o templateOrigin) Locate(path data.Path, onKey bool) (span diag.Span, exact bool) {
	o.addon.lock.Lock()
	defer o.addon.lock.Unlock()
	return o.addon.locate(cuepkg.Field(o.fill(o.picked), o.gives), data.Path(nil).Index(o.index).Join(path), onKey)
}
