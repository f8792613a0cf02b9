package kube

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// hookAnnotations lists, for Helm and Argo CD, the hooks that belong to installing or upgrading.
var hookAnnotations = []struct {
	key      string
	installs []string
}{
	{"helm.sh/hook", []string{"pre-install", "post-install", "pre-upgrade", "post-upgrade", "crd-install"}},
	{"argocd.argoproj.io/hook", []string{"presync", "sync", "postsync"}},
}

// LifecycleHook reports whether an object is meant to exist only at an event that is no
// install or upgrade: a test, a deletion, a rollback or a failed sync. Applying it would
// run it at once. It returns the annotation that says so.
func LifecycleHook(object Object) (annotation string, found bool) {
	for _, tool := range hookAnnotations {
		for event := range strings.SplitSeq(data.Get[string](object, "metadata", "annotations", tool.key), ",") {
			switch event = strings.ToLower(strings.TrimSpace(event)); {
			case slices.Contains(tool.installs, event):
				return "", false
			case event != "" && event != "skip": // Argo CD's Skip is no event
				annotation = tool.key
			}
		}
	}
	return annotation, annotation != ""
}
