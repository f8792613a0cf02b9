package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/parallel"
)

// A Result is what a check of manifests found.
type Result struct {
	Diagnostics []diag.Diagnostic
	// WithoutCRD counts the custom resources of which only the metadata was checked.
	WithoutCRD int
	// ByDirectory is set if directories hold the same objects, so that each was checked as a cluster of its own.
	ByDirectory bool
}

// Manifests checks the objects of files at their own lines, for the cluster of a set that has none yet.
// The cluster has the CRDs in installed already, so those are not checked.
func (s Set) Manifests(files, installed Files) Result {
	s.Cluster.Plain = true
	objects := files.objects(s.Cluster.Version)
	groups := files.byDirectory(objects)
	result := Result{Diagnostics: slices.Concat(files.Diagnostics, installed.Diagnostics), ByDirectory: len(groups) > 1}
	references := installed.definitions(s.Cluster.Version)
	if result.ByDirectory {
		references = append(references, files.definitions(s.Cluster.Version)...)
	}
	for _, group := range groups {
		s.Objects = slices.Concat(group, references)
		result.Diagnostics = append(result.Diagnostics, s.Check()...)
		result.WithoutCRD += s.WithoutCRD()
	}
	if len(objects) == 0 && !diag.HasErrors(result.Diagnostics) {
		result.Diagnostics = append(result.Diagnostics, document.Error(diag.NoObjects, diag.Span{},
			"the input holds no Kubernetes object, so nothing was checked", "if a command renders the manifests, see whether it failed"))
	}
	result.Diagnostics = s.Waivers.Mark(result.Diagnostics)
	diag.Sort(result.Diagnostics)
	// Each directory repeats a policy's mistakes.
	result.Diagnostics = slices.CompactFunc(result.Diagnostics, func(a, b diag.Diagnostic) bool { return a.Span == b.Span && a.Message == b.Message })
	return result
}

func (f Files) objects(version kube.Version) []Object {
	var objects []Object
	for _, file := range f.files {
		for _, read := range file.Objects {
			objects = append(objects, Object{Data: read.Data, Tracer: ownText(read)})
		}
	}
	parallel.Do(len(objects), func(i int) {
		report := validate.Object(objects[i].Data, version)
		if isNamedByArgoCD(objects[i].Data) {
			report.Problems = slices.DeleteFunc(report.Problems, func(p diag.Problem) bool { return slices.Equal(p.Path, data.Keys("metadata", "name")) })
		}
		objects[i].Report = report
	})
	return objects
}

// isNamedByArgoCD reports whether an object is a hook that gets a new name each time it runs.
func isNamedByArgoCD(object kube.Object) bool {
	metadata := data.Get[data.Map](object, "metadata")
	return metadata["name"] == nil && metadata["generateName"] != nil && data.Get[string](metadata, "annotations", "argocd.argoproj.io/hook") != ""
}

// definitions returns the files' CRDs as ones that the cluster has already.
func (f Files) definitions(version kube.Version) []Object {
	var objects []Object
	for _, file := range f.files {
		for _, read := range file.Objects {
			if read.Data["kind"] == "CustomResourceDefinition" {
				objects = append(objects, Object{Data: read.Data, Member: validate.Installed(read.Data, version), Tracer: ownText(read)})
			}
		}
	}
	return objects
}

// byDirectory returns the files' objects as one group, unless two directories hold the same
// object. Those are then for different clusters, as overlays or an export of a fleet are.
func (f Files) byDirectory(objects []Object) [][]Object {
	groups, homes, repeats, rest := map[string][]Object{}, map[kube.ID]string{}, false, objects
	for _, file := range f.files {
		dir := filepath.Dir(file.name)
		groups[dir], rest = append(groups[dir], rest[:len(file.Objects)]...), rest[len(file.Objects):]
		for _, object := range file.Objects {
			id := kube.Identify(object.Data)
			home, seen := homes[id]
			homes[id], repeats = dir, repeats || seen && home != dir && id.Name != ""
		}
	}
	if !repeats {
		return [][]Object{objects}
	}
	var sorted [][]Object
	for _, dir := range data.SortedKeys(groups) {
		sorted = append(sorted, groups[dir])
	}
	return sorted
}

// ownText is the [Tracer] of an object that stands in a file as it is.
type ownText manifest.Object

func (t ownText) Start() diag.Span {
	span, _ := t.Origin.Locate(data.Keys("metadata", "name"), false)
	return span
}

func (t ownText) Trace(problem diag.Problem) (Trace, bool) {
	span, exact := t.Origin.Locate(problem.Path, problem.OnKey)
	for _, related := range problem.Related {
		if other, found := t.Origin.Locate(related, problem.OnKey); found && !exact {
			span, exact, problem.Path = other, true, related
		}
	}
	if !exact {
		problem.Replacement = ""
	}
	switch value := data.At(t.Data, problem.Path).(type) {
	case string, int64, float64:
		if hidden, known := span.Source.Secrets(span.Range); !problem.OnKey && (!known || len(hidden) > 0) {
			Conceal(&problem, diag.Value(value))
		}
	}
	if id := kube.Identify(t.Data); id.Kind != "" && id.Name != "" && !strings.HasPrefix(problem.Message, id.String()) {
		problem.Message = fmt.Sprintf("in %s, %s", id, problem.Message)
	}
	return Trace{Diagnostic: diag.Diagnostic{Problem: problem, Span: span}}, true
}

// Conceal takes a value, as messages show it, out of a problem's words.
func Conceal(problem *diag.Problem, shown string) {
	problem.Message = strings.ReplaceAll(problem.Message, shown, "***")
	if problem.Replacement != "" || strings.Contains(problem.Hint, shown) {
		problem.Hint, problem.Replacement = "", ""
	}
}
