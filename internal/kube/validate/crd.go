package validate

import (
	"regexp"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/crd"
)

// A definition is a CRD. Its schemas are read in place, so that only its rules cost anything until it is used.
type definition struct {
	groupKind
	namespaced bool
	spec       data.Map
	versions   []definedVersion
	// served holds the versions that the CRD serves, by name.
	served map[string]definedVersion
	// legacy marks apiextensions.k8s.io/v1beta1, whose resources keep unknown fields by default.
	legacy bool
	// faulty is set if the CRD has an error that could make a right resource seem wrong.
	faulty   bool
	patterns sync.Map // *regexp.Regexp by source, nil if invalid
}

// A definedVersion is one version of a CRD.
type definedVersion struct {
	// entry is the version's in spec.versions. schema is nil if it has none.
	entry, schema data.Map
	compiled      func() *crd.Schema
}

// Installed returns the member for a CRD that the cluster has already. Its rules are compiled when a resource needs them.
func Installed(object kube.Object, version kube.Version) Member {
	return Member{Report: &Report{object: object, definition: newDefinition(object, version)}, ReferenceOnly: true}
}

func newDefinition(object kube.Object, version kube.Version) *definition {
	spec := data.Get[data.Map](object, "spec")
	d := &definition{
		groupKind:  groupKind{data.Get[string](spec, "group"), data.Get[string](spec, "names", "kind")},
		namespaced: spec["scope"] != "Cluster",
		spec:       spec,
		served:     map[string]definedVersion{},
		legacy:     object["apiVersion"] == "apiextensions.k8s.io/v1beta1",
	}
	entries := data.Get[[]any](spec, "versions")
	if len(entries) == 0 && spec["version"] != nil {
		entries = []any{data.Map{"name": spec["version"], "served": true}}
	}
	for _, entry := range entries {
		v := definedVersion{entry: data.Get[data.Map](entry), schema: data.Get[data.Map](entry, "schema", "openAPIV3Schema")}
		if v.schema == nil {
			v.schema = data.Get[data.Map](spec, "validation", "openAPIV3Schema")
		}
		v.compiled = sync.OnceValue(func() *crd.Schema { return crd.New(v.schema, version) })
		if d.versions = append(d.versions, v); v.entry["served"] == true {
			d.served[data.Get[string](entry, "name")] = v
		}
	}
	return d
}

// define records the definition in the report of a CRD, and adds the problems of its rules and defaults.
func (r *Report) define(version kube.Version) {
	if r.kind.Name != "CustomResourceDefinition" {
		return
	}
	d := newDefinition(r.object, version)
	r.definition, d.faulty = d, r.explains([]data.Path{data.Keys("apiVersion"), data.Keys("spec")})
	if d.faulty || d.legacy {
		return // a rule may fail only because of a mistake in the schema that it is about
	}
	for i, v := range d.versions {
		root := data.Keys("spec", "versions").Index(i).Key("schema", "openAPIV3Schema")
		for _, problem := range slices.Concat(v.compiled().Problems, d.checkDefaults(v, version)) {
			problem.Path, problem.Related = root.Join(problem.Path), nil
			r.Problems = append(r.Problems, problem)
		}
	}
}

// checkDefaults returns problems whose paths are relative to the version's schema.
func (d *definition) checkDefaults(version definedVersion, cluster kube.Version) []diag.Problem {
	return version.compiled().CheckDefaults(func(schema data.Map, path data.Path) []diag.Problem {
		v := &validator{cursor: cursor{path: slices.Clone(path)}, definition: d, version: cluster, written: version.schema, prunes: true}
		v.validate(schema["default"], schema)
		return v.problems
	})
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
	version, isServed := d.served[name]
	if !isServed {
		problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "the CRD of %s does not serve version %q", d.kind, name)
		if names := data.SortedKeys(d.served); len(names) == 1 {
			useVersion(&problem, d.group+"/"+names[0])
		} else if len(names) > 1 {
			problem.Hint = "it serves " + diag.AllOf(names)
		}
		return []diag.Problem{problem}
	}

	v := &validator{definition: d, version: cluster, written: object, prunes: !d.legacy || d.spec["preserveUnknownFields"] == false}
	if data.Get[bool](version.entry, "deprecated") {
		problem := kube.Warnf(diag.DeprecatedAPI, data.Keys("apiVersion"), "the CRD of %s marks version %q as deprecated", d.kind, name)
		problem.Hint = data.Get[string](version.entry, "deprecationWarning")
		v.problems = append(v.problems, problem)
	}
	if version.schema != nil {
		v.dropsStatus = slices.ContainsFunc([]data.Map{version.entry, d.spec}, func(holder data.Map) bool {
			return data.Get[data.Map](holder, "subresources", "status") != nil
		})
		resource := version.compiled().Default(object)
		v.validate(resource, version.schema)
		if v.dropsStatus {
			resource = data.Without(resource, "status")
		}
		v.problems = append(v.problems, version.compiled().Check(resource, object, v.problems)...)
	}
	sortProblems(v.problems)
	return v.problems
}
