package validate

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// checkTypeMeta demands the two fields without which nothing else can be checked.
func checkTypeMeta(object kube.Object) []diag.Problem {
	var problems []diag.Problem
	for _, key := range []string{"apiVersion", "kind"} {
		value := object[key]
		if text, _ := value.(string); text != "" {
			continue
		}
		problem := kube.Errorf(diag.InvalidObject, data.Keys(key), "%s is required", key)
		if value != nil {
			problem.Message = fmt.Sprintf("%s must be a name, not %s", key, diag.Value(value))
		} else if typed := diag.Misspelled(key, data.SortedKeys(object)); typed != "" && typed != key {
			problem = kube.Errorf(diag.UnknownObjectField, data.Keys(typed), "an object has no field %q", typed)
			problem.OnKey = true
			problem.Suggest(key)
		}
		problems = append(problems, problem)
	}
	return problems
}

// checkServed compares a built-in kind's lifetime with the cluster's version.
func checkServed(kind api.Kind, version kube.Version) []diag.Problem {
	var problem diag.Problem
	path, name := data.Keys("apiVersion"), kind.APIVersion+" "+kind.Name
	switch {
	case version.Minor < kind.Since:
		problem = kube.Errorf(diag.UnknownAPI, path, "%s needs Kubernetes 1.%d, and the cluster runs %s", name, kind.Since, version)
	case !kind.Includes(version):
		problem = kube.Errorf(diag.RemovedAPI, path, "%s was removed in Kubernetes 1.%d, and the cluster runs %s", name, kind.Until, version)
		problem.Hint = "no built-in kind replaces it"
	case kind.Deprecated > 0 && kind.Deprecated <= version.Minor && !kind.Optional:
		problem = kube.Warnf(diag.DeprecatedAPI, path, "%s is deprecated, and Kubernetes 1.%d removes it", name, kind.Until)
	default:
		return nil
	}
	if best, ok := servedKind(kind.Name, version); ok && best.APIVersion != kind.APIVersion {
		useVersion(&problem, best.APIVersion)
	}
	return []diag.Problem{problem}
}

func useVersion(problem *diag.Problem, apiVersion string) {
	problem.Hint, problem.Replacement = fmt.Sprintf("use %q", apiVersion), apiVersion
}

// servedKind returns the most stable API version of a kind that a cluster serves by default.
func servedKind(name string, version kube.Version) (best api.Kind, found bool) {
	for _, kind := range api.Kinds(name) {
		outlives := best.Until != 0 && (kind.Until == 0 || kind.Until > best.Until)
		if kind.Includes(version) && !kind.Optional && (!found || outlives) {
			best, found = kind, true
		}
	}
	return best, found
}

// checkUnknownKind reports an object that is neither built in nor can be a custom resource.
func checkUnknownKind(object kube.Object, version kube.Version) (problem diag.Problem, mistaken bool) {
	apiVersion, name := data.Get[string](object, "apiVersion"), data.Get[string](object, "kind")
	group, groupVersion := kube.SplitAPIVersion(apiVersion)
	// The group of a CRD has a dot.
	if !api.IsBuiltinGroup(group) && strings.Contains(group, ".") && groupVersion != "" && !strings.Contains(groupVersion, "/") {
		return problem, false
	}
	if len(api.Kinds(name)) > 0 {
		problem = kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "Kubernetes has no %s in %q", name, apiVersion)
		if best, ok := servedKind(name, version); ok {
			useVersion(&problem, best.APIVersion)
		}
		return problem, true
	}
	if group == "" && strings.Contains(groupVersion, ".") || !api.IsBuiltinGroup(group) {
		problem = kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "%q is not an API version", apiVersion)
		problem.Hint = `write a group and a version, such as "apps/v1" or "example.com/v1"`
		return problem, true
	}
	problem = kube.Errorf(diag.UnknownAPI, data.Keys("kind"), "Kubernetes has no kind %q in %q", name, apiVersion)
	if name == "List" {
		problem.Message, problem.Hint = "a List is not an object", "give each of its items an entry of its own"
		return problem, true
	}
	inGroup := slices.DeleteFunc(api.KindNames(), func(kind string) bool {
		_, known := api.Namespaced(kube.ID{Group: group, Kind: kind})
		return !known
	})
	problem.Suggest(diag.Nearest(name, inGroup))
	return problem, true
}
