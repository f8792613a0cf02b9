package addon

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// Inputs are the values that a template may read, by their names in #Template.
type Inputs = data.Map

// A template is a struct that CUE evaluates only once it is given inputs.
type template struct {
	group string
	value cue.Value
	// gives is the field that holds its result.
	gives string
	reads reads
	// paramsType is nil unless the template declares `params: #Params`.
	paramsType func() cue.Value
	// literals were taken out of value's objects.
	literals []*literalPart
	results  memo.Cache[result]
}

type result struct {
	objects []kube.Object
	rules   []Rule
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
		t := &template{group: groups.Selector().Unquoted(), value: groups.Value(), gives: strings.ToLower(field)}
		bodies, all := a.bodiesOf(field, t.group)
		if all {
			t.reads = readsOf(bodies)
		} else {
			t.reads = t.allInputs()
		}
		for _, body := range bodies {
			if slices.ContainsFunc(fieldsIn(body), func(field *ast.Field) bool { return typed[field] }) {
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
	for _, input := range inputNames {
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

func (a *Addon) evaluate(t *template, inputs Inputs, read func(cue.Value) result) result {
	picked := t.reads.pick(inputs)
	return t.results.Get(data.AppendKey(nil, picked), func() result {
		a.lock.Lock()
		defer a.lock.Unlock()
		filled := t.fill(picked)
		value, faults := child(filled, data.Step{Key: t.gives}), a.checkFields(t, filled, picked)
		var found result
		if value.Exists() {
			found = read(value)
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
	})
}

// undecided returns the error of a struct itself, as opposed to those of its fields.
func (t *template) undecided(value cue.Value) error {
	err := value.Err()
	if err == nil || t.gives == "rules" && (lacksParameter(err) || len(errors.Path(err)) > len(value.Path().Selectors())) {
		return nil
	}
	return err
}

// A Draft is an object as a template gives it, before the common settings.
type Draft struct {
	Object kube.Object

	addon    *Addon
	template *template
	inputs   Inputs
	index    int
}

// Objects evaluates the addon's templates.
func (a *Addon) Objects(inputs Inputs) ([]Draft, []Fault) {
	drafts, faults := a.drafts(inputs)
	if a.Own && faults == nil {
		faults = a.audit(drafts, inputs)
	}
	return drafts, faults
}

func (a *Addon) drafts(inputs Inputs) ([]Draft, []Fault) {
	var drafts []Draft
	var faults []Fault
	for _, group := range a.groups {
		result := a.evaluate(group, inputs, a.readObjects)
		faults = append(faults, result.faults...)
		for i, object := range joined(slices.Clone(result.objects), group.literals) {
			drafts = append(drafts, Draft{object, a, group, inputs, i})
		}
	}
	return drafts, faults
}

func (a *Addon) readObjects(value cue.Value) result {
	plain, err := cuepkg.Plain(value)
	if err != nil {
		return result{faults: a.faultsOf(value.Validate(cue.Concrete(true), cue.All()), err)}
	}
	list, isList := plain.([]any)
	objects := data.Items[kube.Object](list)
	if !isList || len(objects) != len(list) {
		return result{faults: a.faultsOf(errors.Newf(value.Pos(), "objects must be a list of Kubernetes objects"))}
	}
	dropNulls(list)
	return result{objects: objects}
}

func dropNulls(value any) {
	for _, item := range data.Get[[]any](value) {
		dropNulls(item)
	}
	fields := data.Get[data.Map](value)
	for key, field := range fields {
		if field == nil {
			delete(fields, key)
		}
		dropNulls(field)
	}
}

// Locate returns the place in the addon's files that gives the value at path, or
// its key. If that is not written out, it returns the closest that is, and false.
func (d Draft) Locate(path data.Path, onKey bool) (span diag.Span, exact bool) {
	for _, part := range d.template.literals {
		if span, exact, found := part.locate(d.Object, path, onKey); found && part.index == d.index {
			return span, exact
		}
	}
	d.addon.lock.Lock()
	defer d.addon.lock.Unlock()
	list := child(d.template.fill(d.template.reads.pick(d.inputs)), data.Step{Key: "objects"})
	return d.addon.locate(list, data.Path(nil).Index(d.index).Join(path), onKey)
}
