package podsecurity

import (
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// harmless is a pod template that every level admits.
var harmless = data.Map{"spec": data.Map{"containers": []any{data.Map{"securityContext": data.Map{
	"allowPrivilegeEscalation": false,
	"runAsNonRoot":             true,
	"capabilities":             data.Map{"drop": []any{"ALL"}},
	"seccompProfile":           data.Map{"type": "RuntimeDefault"},
}}}}}

// locate returns at least one path for the reasons of a refusal. The library gives none, so each field is tried alone
// in a harmless pod. After those that are refused come the containers that the reasons name, for what they lack.
func (s Standard) locate(w *workload.Workload, reasons string) []data.Path {
	var paths []data.Path
	// try moves the value at a path in the object to a place in the harmless pod.
	try := func(path, place data.Path) {
		value := data.At(w.Object, path)
		if value == nil {
			return
		}
		if path[len(path)-1].InList {
			value = []any{value}
		}
		for _, refusal := range s.refusals(data.With(harmless, place, value).(data.Map)) {
			if strings.Contains(reasons, refusal.ForbiddenReason) {
				paths = append(paths, path)
				return
			}
		}
	}
	tryParts := func(path, place data.Path) {
		for _, key := range data.SortedKeys(data.Get[data.Map](data.At(w.Object, path))) {
			try(path.Key(key), place.Key(key))
		}
		for i := range data.Get[[]any](data.At(w.Object, path)) {
			try(path.Index(i), place)
		}
	}
	spec := data.Keys("spec")
	for _, key := range []string{"hostNetwork", "hostPID", "hostIPC"} {
		try(w.Template.Key("spec", key), spec.Key(key))
	}
	for _, place := range []data.Path{spec.Key("securityContext"), spec.Key("volumes"), data.Keys("metadata", "annotations")} {
		tryParts(w.Template.Join(place), place)
	}
	var named []data.Path
	for path, container := range kube.Containers(w.Object) {
		for _, key := range []string{"securityContext", "ports", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle"} {
			tryParts(path.Key(key), spec.Key("containers").Index(0).Key(key))
		}
		if strings.Contains(reasons, strconv.Quote(data.Get[string](container, "name"))) {
			named = append(named, path.Key("securityContext"))
		}
	}
	return slices.Concat(paths, named, []data.Path{w.Template.Key("spec", "securityContext")})
}
