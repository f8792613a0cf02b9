package catalog

import (
	"cuelang.org/go/cue"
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
	value cue.Value
	reads reads
	// literals were taken out of value's objects.
	literals []*literalPart
	results  memo.Cache[result]
}

type result struct {
	objects []kube.Object
	slots   []slot
	rules   []Rule
	faults  []Fault
}

// findTemplates returns the groups under a top-level field, which may be absent.
func (a *Addon) findTemplates(field string) ([]*template, error) {
	if !a.field(field).Exists() {
		return nil, nil
	}
	var templates []*template
	groups, err := a.field(field).Fields()
	for err == nil && groups.Next() {
		path := []string{field, groups.Selector().Unquoted(), anyLabel}
		templates = append(templates, &template{value: groups.Value(), reads: readsOf(a.syntax.Files, path)})
	}
	if err == nil && len(templates) == 0 {
		err = errors.Newf(a.field(field).Pos(), "%s must be written as `%[1]s: GROUP: [_]: {...}`", field)
	}
	return templates, err
}

// fill returns a field of the template as evaluated with inputs. The caller holds the addon's lock.
func (t *template) fill(inputs data.Map, field string) cue.Value {
	run := cue.Str("run")
	return t.value.FillPath(cue.MakePath(run), inputs).LookupPath(cue.MakePath(run, cue.Str(field)))
}

func (a *Addon) evaluate(t *template, picked data.Map, field string, read func(cue.Value) result) result {
	return t.results.Get(data.AppendKey(nil, picked), func() result {
		a.lock.Lock()
		defer a.lock.Unlock()
		value := t.fill(picked, field)
		if !value.Exists() {
			return result{faults: a.faultsOf(errors.Newf(t.value.Pos(), "%v must be written as `%[1]v: [_]: {%s: ...}`", t.value.Path(), field))}
		}
		return read(value)
	})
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
		result := a.evaluate(group, group.reads.pick(inputs, true), "objects", a.readObjects)
		if result.faults != nil {
			// Its messages must speak of the real strings.
			result = a.evaluate(group, group.reads.pick(inputs, false), "objects", a.readObjects)
		}
		faults = append(faults, result.faults...)
		for i, object := range joined(result.filled(inputs), group.literals) {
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
	return result{objects: objects, slots: findSlots(nil, list, make(data.Path, 0, 16))}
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
	list := d.template.fill(d.template.reads.pick(d.inputs, false), "objects")
	return d.addon.locate(list, data.Path(nil).Index(d.index).Join(path), onKey)
}
