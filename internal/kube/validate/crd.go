package validate

import (
	"regexp"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A definition is a CRD. Its schemas are read in place, and only the patterns
// that a resource meets are compiled, so a CRD costs nothing until it is used.
type definition struct {
	groupKind
	namespaced bool
	spec       data.Map
	// legacy marks apiextensions.k8s.io/v1beta1, whose resources keep unknown fields by default.
	legacy   bool
	patterns sync.Map // *regexp.Regexp by source, nil if invalid
}

// newDefinition returns nil unless the object is a CRD.
func newDefinition(id kube.ID, object kube.Object) *definition {
	if id.Kind != "CustomResourceDefinition" {
		return nil
	}
	spec := data.Get[data.Map](object, "spec")
	return &definition{
		groupKind:  groupKind{data.Get[string](spec, "group"), data.Get[string](spec, "names", "kind")},
		namespaced: spec["scope"] != "Cluster",
		spec:       spec,
		legacy:     object["apiVersion"] == "apiextensions.k8s.io/v1beta1",
	}
}

// served returns the versions that the CRD serves, by name.
func (d *definition) served() map[string]data.Map {
	served, listed := map[string]data.Map{}, data.Items[data.Map](d.spec, "versions")
	for _, version := range listed {
		if data.Get[bool](version, "served") {
			served[data.Get[string](version, "name")] = version
		}
	}
	if name := data.Get[string](d.spec, "version"); name != "" && len(listed) == 0 {
		served[name] = data.Map{}
	}
	return served
}

// matches passes any text for an invalid pattern, which is the CRD's mistake.
func (d *definition) matches(pattern, text string) bool {
	known, ok := d.patterns.Load(pattern)
	if !ok {
		known, _ = regexp.Compile(pattern)
		d.patterns.Store(pattern, known)
	}
	compiled := known.(*regexp.Regexp)
	return compiled == nil || compiled.MatchString(text)
}

// conformTo checks a custom resource against its CRD, once for each distinct CRD.
func (r *Report) conformTo(d *definition, version kube.Version) []diag.Problem {
	problems, ok := r.conformity.Load(d)
	if !ok {
		problems = d.check(r.object, version)
		r.conformity.Store(d, problems)
	}
	return problems.([]diag.Problem)
}

func (d *definition) check(object kube.Object, cluster kube.Version) []diag.Problem {
	_, name := kube.SplitAPIVersion(data.Get[string](object, "apiVersion"))
	served := d.served()
	version := served[name]
	if version == nil {
		problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "the CRD of %s does not serve version %q", d.kind, name)
		if names := data.SortedKeys(served); len(names) == 1 {
			useVersion(&problem, d.group+"/"+names[0])
		} else if len(names) > 1 {
			problem.Hint = "it serves " + diag.AllOf(names)
		}
		return []diag.Problem{problem}
	}

	v := &validator{definition: d, version: cluster, prunes: !d.legacy || d.spec["preserveUnknownFields"] == false}
	if data.Get[bool](version, "deprecated") {
		problem := kube.Warnf(diag.DeprecatedAPI, data.Keys("apiVersion"), "the CRD of %s marks version %q as deprecated", d.kind, name)
		problem.Hint = data.Get[string](version, "deprecationWarning")
		v.problems = append(v.problems, problem)
	}
	schema := data.Get[data.Map](version, "schema", "openAPIV3Schema")
	if schema == nil {
		schema = data.Get[data.Map](d.spec, "validation", "openAPIV3Schema")
	}
	if schema != nil {
		v.dropsStatus = slices.ContainsFunc([]data.Map{version, d.spec}, func(holder data.Map) bool {
			return data.Get[data.Map](holder, "subresources", "status") != nil
		})
		v.validate(object, schema)
	}
	sortProblems(v.problems)
	return v.problems
}
