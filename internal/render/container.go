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

	r.noteRepository(name, data.Get[string](container, "image"))
	if image, known := r.imageFor(name, data.Get[string](container, "image")); known {
		container["image"] = image.String()
	}
	if container["imagePullPolicy"] == nil && o.FromChart() == "" || r.Written.Get("cluster", "imagePullPolicy") != nil {
		container["imagePullPolicy"] = r.Facts["imagePullPolicy"]
	} else if container["imagePullPolicy"] == "" {
		delete(container, "imagePullPolicy")
	}

	workload := kube.Identify(o.Data).Name
	for _, s := range r.scopesOf(workload) {
		r.mergeResources(o, path, container, s.keys("resources", name))
		r.mergeEnv(o, path, container, s.keys("env", name))
	}
	r.mergeArgs(o, path, container, r.extraArgsFor(workload, name))
	return container
}

func (r *renderer) mergeResources(o *Object, path data.Path, container data.Map, setting []string) {
	for _, side := range []string{"requests", "limits"} {
		amounts := data.Get[data.Map](data.Get[any](r.settings, setting...), side)
		if len(amounts) == 0 {
			continue
		}
		merged := data.Clone(data.Get[data.Map](container, "resources", side))
		for resource, amount := range amounts {
			merged[resource] = fmt.Sprint(amount)
			o.record(path.Key("resources", side, resource), r.path(setting...).Key(side, resource))
		}
		container["resources"] = data.With(container["resources"], data.Keys(side), merged)
	}
}

func (r *renderer) mergeEnv(o *Object, path data.Path, container data.Map, setting []string) {
	variables := data.Get[data.Map](r.settings, setting...)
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
		o.record(path.Key("env").Index(index), r.path(setting...).Key(variable))
		if source, isSource := variables[variable].(data.Map); isSource {
			env[index] = data.Map{"name": variable, "valueFrom": source}
			o.record(path.Key("env").Index(index).Key("valueFrom"), r.path(setting...).Key(variable))
		}
	}
	container["env"] = env
}

// An argument is an item of a container's args, with its place in the instance if it is the user's.
type argument struct {
	value  any
	source data.Path
}

func (a argument) text() string { return data.Get[string](a.value) }

func (r *renderer) mergeArgs(o *Object, path data.Path, container data.Map, extra []argument) {
	if len(extra) == 0 {
		return
	}
	values := make([]any, len(extra))
	for i, item := range extra {
		values[i] = item.value
	}
	if command := data.Get[[]any](container, "command"); len(command) > 0 {
		container["command"] = withoutFlags(command, values)
	}
	args := withoutFlags(data.Get[[]any](container, "args"), values)
	for i, item := range extra {
		o.record(path.Key("args").Index(len(args)+i), item.source)
	}
	container["args"] = append(args, values...)
}

// extraArgsFor returns the extra arguments that a workload's container takes. A value goes where the flag before it does.
func (r *renderer) extraArgsFor(workload, container string) (all []argument) {
	for _, s := range r.scopesOf(workload) {
		var args []argument
		only, setting := "", s.keys("extraArgs", container)
		for i, item := range data.Get[[]any](r.settings, setting...) {
			if name := kube.FlagName(data.Get[string](item)); name != "" {
				only = r.Addon.Flag(container, "--"+name).Workload
			}
			if only == "" || only == workload || s != nil {
				args = append(args, argument{item, r.path(setting...).Index(i)})
			}
		}
		all = append(kube.WithoutFlags(all, args, argument.text), args...)
	}
	return all
}

func withoutFlags(args, replacements []any) []any {
	return kube.WithoutFlags(args, replacements, func(item any) string { return data.Get[string](item) })
}
