package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// container returns a draft's container, which is at path, with the settings keyed by its name.
func (r *renderer) container(o *Object, path data.Path, draft data.Map) data.Map {
	container := data.Clone(draft)
	name := data.Get[string](container, "name")

	r.noteRepository(name, data.Get[string](container, "image"))
	if image, known := r.imageFor(name, data.Get[string](container, "image")); known {
		own := cmp.Or(kube.ParseImage(cmp.Or(data.Get[string](container, "image"), r.version.Images[name])).Tag, r.version.Tag)
		if !strings.Contains(image.Tag, own) { // as in another build of one release
			o.displace("image", own, image.Tag, r.path("images", name, "tag"))
		}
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
	}
	r.mergeEnv(o, path, container, r.scopesOf(workload))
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
			o.displace(resource, merged[resource], fmt.Sprint(amount), r.path(setting...).Key(side, resource))
			merged[resource] = fmt.Sprint(amount)
			o.record(path.Key("resources", side, resource), r.path(setting...).Key(side, resource))
		}
		container["resources"] = data.With(container["resources"], data.Keys(side), merged)
	}
}

func (r *renderer) mergeEnv(o *Object, path data.Path, container data.Map, scopes []scope) {
	env, sources := slices.Clone(data.Get[[]any](container, "env")), map[string]data.Path{}
	for _, s := range scopes {
		setting, known := s.keys("env", data.Get[string](container, "name")), len(env)
		variables := data.Get[data.Map](r.settings, setting...)
		for _, name := range data.SortedKeys(variables) {
			variable := data.Map{"name": name, "value": variables[name]}
			if source, isSource := variables[name].(data.Map); isSource {
				variable = data.Map{"name": name, "valueFrom": source}
			}
			sources[name] = r.path(setting...).Key(name)
			if i := indexOfVariable(env[:known], name); i >= 0 {
				o.displace("env", env[i], variable, sources[name])
				env[i] = variable
			} else {
				env = append(env, variable)
			}
		}
	}
	if len(sources) == 0 {
		return
	}
	env = inOrderOfUse(env, sources)
	for i, variable := range env {
		if source := sources[data.Get[string](variable, "name")]; source != nil {
			o.record(path.Key("env").Index(i), source)
			o.record(path.Key("env").Index(i).Key("valueFrom"), source)
		}
	}
	container["env"] = env
}

func indexOfVariable(env []any, name string) int {
	return slices.IndexFunc(env, func(variable any) bool { return data.Get[string](variable, "name") == name })
}

var variableUse = memo.Regexp(`\$\$|\$\(([^)]*)\)`)

// inOrderOfUse puts each variable before those of the user's that name it as $(NAME), since Kubernetes fills in only earlier ones.
func inOrderOfUse(env []any, ofUser map[string]data.Path) (ordered []any) {
	seen := make([]bool, len(env))
	var add func(i int)
	add = func(i int) {
		if i < 0 || seen[i] {
			return
		}
		seen[i] = true
		isUsers := ofUser[data.Get[string](env[i], "name")] != nil
		for _, use := range variableUse().FindAllStringSubmatch(data.Get[string](env[i], "value"), -1) {
			if used := indexOfVariable(env, use[1]); isUsers || used < i {
				add(used)
			}
		}
		ordered = append(ordered, env[i])
	}
	for i := range env {
		add(i)
	}
	return ordered
}

// An argument is an item of a container's args, with its place in the instance if it is the user's.
type argument struct {
	value  any
	source data.Path
}

func (a argument) text() string { return data.Get[string](a.value) }

// mergeArgs takes the arguments of each scope in turn.
func (r *renderer) mergeArgs(o *Object, path data.Path, container data.Map, scopes [][]argument) {
	var extra []argument
	earlier := slices.Concat(data.Get[[]any](container, "command"), data.Get[[]any](container, "args"))
	for _, args := range scopes {
		o.displaceFlags(earlier, args)
		for _, item := range args {
			earlier = append(earlier, item.value)
		}
		extra = append(kube.WithoutFlags(extra, args, argument.text), args...)
	}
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

func (o *Object) displaceFlags(earlier []any, args []argument) {
	byName := map[string]argument{}
	for _, item := range args {
		byName[kube.FlagName(item.text())] = item
	}
	for _, item := range earlier {
		if name := kube.FlagName(data.Get[string](item)); name != "" && byName[name].source != nil {
			o.displace("args", item, byName[name].value, byName[name].source)
		}
	}
}

// extraArgsFor returns, for each scope, the extra arguments that a workload's container takes. A value goes where the flag before it does.
func (r *renderer) extraArgsFor(workload, container string) (all [][]argument) {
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
		all = append(all, args)
	}
	return all
}

func withoutFlags(args, replacements []any) []any {
	return kube.WithoutFlags(args, replacements, func(item any) string { return data.Get[string](item) })
}
