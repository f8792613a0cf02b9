package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// container returns a draft's container, which is at path, with the settings keyed by its name.
func (r *renderer) container(o *Object, path data.Path, draft data.Map) data.Map {
	container := data.Clone(draft)
	name := data.Get[string](container, "name")

	if own := data.Get[string](container, "image"); own != "" {
		container["image"] = imageWith(kube.ParseImage(own), data.Get[data.Map](r.Params, "images", name)).String()
	} else if shipped, known := r.images[name]; known {
		container["image"] = shipped.String()
	}
	if container["imagePullPolicy"] == nil || r.Written.Get("cluster", "imagePullPolicy") != nil {
		container["imagePullPolicy"] = r.Facts["imagePullPolicy"]
	} else if container["imagePullPolicy"] == "" {
		delete(container, "imagePullPolicy")
	}

	r.mergeResources(o, path, container, name)
	r.mergeEnv(o, path, container, name)
	r.mergeArgs(o, path, container, name)
	return container
}

func (r *renderer) mergeResources(o *Object, path data.Path, container data.Map, name string) {
	for _, side := range []string{"requests", "limits"} {
		amounts := data.Get[data.Map](r.Params, "resources", name, side)
		if len(amounts) == 0 {
			continue
		}
		merged := data.Clone(data.Get[data.Map](container, "resources", side))
		for resource, amount := range amounts {
			merged[resource] = fmt.Sprint(amount)
			o.record(path.Key("resources", side, resource), r.path("resources", name, side, resource))
		}
		container["resources"] = data.With(container["resources"], data.Keys(side), merged)
	}
}

func (r *renderer) mergeEnv(o *Object, path data.Path, container data.Map, name string) {
	variables := data.Get[data.Map](r.Params, "env", name)
	if len(variables) == 0 {
		return
	}
	env := slices.Clone(data.Get[[]any](container, "env"))
	own := len(env)
	for _, variable := range data.SortedKeys(variables) {
		index := slices.IndexFunc(env[:own], func(entry any) bool { return data.Get[string](entry, "name") == variable })
		if index < 0 {
			index = len(env)
			env = append(env, nil)
		}
		env[index] = data.Map{"name": variable, "value": variables[variable]}
		o.record(path.Key("env").Index(index), r.path("env", name, variable))
		if source, isSource := variables[variable].(data.Map); isSource {
			env[index] = data.Map{"name": variable, "valueFrom": source}
			o.record(path.Key("env").Index(index).Key("valueFrom"), r.path("env", name, variable))
		}
	}
	container["env"] = env
}

func (r *renderer) mergeArgs(o *Object, path data.Path, container data.Map, name string) {
	extra, indexes := r.extraArgsFor(kube.Identify(o.Data).Name, name)
	if len(extra) == 0 {
		return
	}
	if command := data.Get[[]any](container, "command"); len(command) > 0 {
		container["command"] = withoutFlags(command, extra)
	}
	args := withoutFlags(data.Get[[]any](container, "args"), extra)
	for i, index := range indexes {
		o.record(path.Key("args").Index(len(args)+i), r.path("extraArgs", name).Index(index))
	}
	container["args"] = append(args, extra...)
}

// extraArgsFor returns the extra arguments that a workload's container takes,
// and their indexes in the setting. A value goes where the flag before it does.
func (r *renderer) extraArgsFor(workload, container string) (args []any, indexes []int) {
	only := ""
	for i, item := range data.Get[[]any](r.Params, "extraArgs", container) {
		if name := kube.FlagName(data.Get[string](item)); name != "" {
			only = r.Addon.Flag(container, "--"+name).Workload
		}
		if only == "" || only == workload {
			args = append(args, item)
			indexes = append(indexes, i)
		}
	}
	return args, indexes
}

func withoutFlags(args, replacements []any) []any {
	return kube.WithoutFlags(args, replacements, func(item any) string { return data.Get[string](item) })
}
