package render

import (
	"maps"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// draftedSettings are those whose defaults [Values] finds by rendering.
var draftedSettings = []string{"images", "resources", "replicas", "priorityClassName", "releaseName", "values"}

// ValuesAt gives the parts of [Values], and renders the addon only for a part that needs it.
func ValuesAt(request Request) func(data.Path) any {
	all := sync.OnceValue(func() data.Map { return Values(request) })
	stated := newRenderer(request).stated()
	return func(path data.Path) any {
		value := data.At(stated, path)
		if _, isMap := value.(data.Map); len(path) == 0 || (value == nil || isMap) && slices.Contains(draftedSettings, path[0].Key) {
			return data.At(all(), path)
		}
		return value
	}
}

func (r *renderer) stated() data.Map { return data.Merge(r.Params, data.Map{"version": r.version.Tag}) }

// Values returns the addon's parameters with the defaults that only its release
// table and templates know: version, images, resources, replicas and priority class.
func Values(request Request) data.Map {
	r := newRenderer(request)
	drafts, _ := r.Addon.Unaudited(r.inputs) // Addon reports the faults
	defaults := data.Map{}
	images, resources := data.Map{}, data.Map{}
	for _, draft := range drafts {
		for _, container := range kube.Containers(draft.Data) {
			name := data.Get[string](container, "name")
			if image, known := r.images[name]; known {
				images[name] = imageValues(image)
			}
			if own := container["resources"]; own != nil {
				resources[name] = own
			}
		}
		id := kube.Identify(draft.Data)
		if pod, hasPods := kube.PodTemplatePath(id); hasPods && id.Name == r.mainOf(drafts) {
			defaults["replicas"] = data.Get[any](draft.Data, "spec", "replicas")
			defaults["priorityClassName"] = data.At(draft.Data, pod.Key("spec", "priorityClassName"))
		}
	}
	if r.Addon.Chart != nil {
		if installed, _ := r.Addon.Chart.Install(r.inputs); installed != nil {
			defaults["releaseName"], defaults["values"] = installed.Release, data.Overlay(installed.Defaults(), installed.Computed)
		}
	}
	if len(images) > 0 {
		defaults["images"] = images
	}
	if len(resources) > 0 {
		defaults["resources"] = resources
	}
	maps.DeleteFunc(defaults, func(name string, value any) bool { return value == nil || r.Addon.Params.Entry(name) == nil })
	return data.Overlay(defaults, r.stated()).(data.Map)
}

func imageValues(i kube.Image) data.Map {
	values := data.Map{"repository": i.Repository, "tag": i.Tag, "digest": i.Digest}
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == "" })
	return values
}
