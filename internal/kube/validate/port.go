package validate

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// isPortName leaves a quoted number to the rule that refuses it.
func isPortName(text string) bool { return strings.Trim(text, "0123456789") != "" }

// checkNamedPorts warns of a probe or hook that names a port which its container does not have.
func checkNamedPorts(object kube.Object) []diag.Problem {
	var problems []diag.Problem
	handlers := [][]string{{"livenessProbe"}, {"readinessProbe"}, {"startupProbe"}, {"lifecycle", "postStart"}, {"lifecycle", "preStop"}}
	for path, container := range kube.Containers(object) {
		for _, keys := range handlers {
			for _, action := range []string{"httpGet", "tcpSocket"} {
				name := data.Get[string](data.Get[any](container, keys...), action, "port")
				if !isPortName(name) || slices.Contains(namedPorts(container), name) {
					continue
				}
				problem := kube.Warnf(diag.MissingReference, path.Key(keys...).Key(action, "port"),
					"container %q has no port named %q", container["name"], name)
				problem.Related = []data.Path{path.Key("ports")}
				suggestPort(&problem, name, namedPorts(container))
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

func namedPorts(container data.Map) []string {
	var names []string
	for _, port := range data.Get[[]any](container, "ports") {
		if name := data.Get[string](port, "name"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func suggestPort(problem *diag.Problem, name string, names []string) {
	problem.Hint = "give the port's number, or name it in the container's ports"
	problem.Suggest(diag.Nearest(name, names))
}
