package newaddon

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// dropHooks leaves out the objects that applying would run at the wrong time.
func (c *conversion) dropHooks() {
	var dropped, kept []string
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool {
		_, isHook := kube.LifecycleHook(o.original)
		if isHook {
			dropped = append(dropped, o.String())
		} else if _, runs := kube.PodTemplatePath(o.ID); runs && o.draft.Get("metadata", "annotations", "helm.sh/hook") != nil {
			kept = append(kept, o.String())
		}
		return isHook
	})
	if dropped != nil {
		c.note("Test, delete and rollback hooks are left out, since applying one would run it: %s.", diag.AllOf(dropped))
	}
	if kept != nil {
		c.note("Install and upgrade hooks are kept. kubectl applies them like any other object: %s.", diag.AllOf(kept))
	}
}

// dropRepeats keeps one of the objects that are the same throughout, as where two files overlap.
func (c *conversion) dropRepeats() {
	seen := map[kube.ID]*object{}
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool {
		earlier := seen[o.ID]
		seen[o.ID] = o
		return earlier != nil && data.Equal(earlier.original, o.original)
	})
}
