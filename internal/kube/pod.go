package kube

import (
	"iter"

	"addgen.dev/addgen/internal/data"
)

// PodTemplatePath returns where a built-in kind keeps the metadata and spec of
// its pods, and whether it has any. For a Pod the path is empty.
func PodTemplatePath(id ID) (data.Path, bool) {
	switch id.Group + "/" + id.Kind {
	case "/Pod":
		return nil, true
	case "/PodTemplate":
		return data.Keys("template"), true
	case "apps/Deployment", "apps/DaemonSet", "apps/StatefulSet", "apps/ReplicaSet", "batch/Job", "/ReplicationController",
		"extensions/Deployment", "extensions/DaemonSet", "extensions/ReplicaSet":
		return data.Keys("spec", "template"), true
	case "batch/CronJob":
		return data.Keys("spec", "jobTemplate", "spec", "template"), true
	}
	return nil, false
}

// Containers yields the init containers and containers of an object's pods, each with its path.
func Containers(object Object) iter.Seq2[data.Path, data.Map] {
	return func(yield func(data.Path, data.Map) bool) {
		template, hasPods := PodTemplatePath(Identify(object))
		if !hasPods {
			return
		}
		for _, list := range []string{"initContainers", "containers"} {
			path := template.Key("spec", list)
			for i, item := range data.Get[[]any](data.At(object, path)) {
				if container, ok := item.(data.Map); ok && !yield(path.Index(i), container) {
					return
				}
			}
		}
	}
}

// Images yields the images of an object's pods, each with its path: those of containers, then those of volumes.
func Images(object Object) iter.Seq2[data.Path, string] {
	return func(yield func(data.Path, string) bool) {
		template, hasPods := PodTemplatePath(Identify(object))
		if !hasPods {
			return
		}
		for path, container := range Containers(object) {
			if image := data.Get[string](container, "image"); image != "" && !yield(path.Key("image"), image) {
				return
			}
		}
		volumes := template.Key("spec", "volumes")
		for i, volume := range data.Get[[]any](data.At(object, volumes)) {
			if image := data.Get[string](volume, "image", "reference"); image != "" && !yield(volumes.Index(i).Key("image", "reference"), image) {
				return
			}
		}
	}
}
