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
				if !isPortName(name) || slices.Contains(portNames(container), name) {
					continue
				}
				problem := newWarning(diag.MissingReference, path.Key(keys...).Key(action, "port"),
					"container %q has no port named %q", container["name"], name)
				problem.Related = []data.Path{path.Key("ports")}
				suggestPort(&problem, name, portNames(container))
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

func portNames(container data.Map) []string {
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

// checkTargetPort warns of a Service that selects pods of the output, of which none has its named port.
func (s *set) checkTargetPort(i int, ref reference) {
	service := s.members[i].Report
	selector := data.Get[data.Map](service.object, "spec", "selector")
	selected, names := noMember, []string(nil)
	for j, member := range s.members {
		if workload := member.Report; workload.id.Namespace == service.id.Namespace && selects(selector, workload) {
			selected = j
			for _, container := range kube.Containers(workload.object) {
				names = append(names, portNames(container)...)
			}
		}
	}
	if selected == noMember || slices.Contains(names, ref.port) {
		return
	}
	problem := newWarning(diag.MissingReference, ref.path, "the selected pods of %s have no port named %q",
		s.members[selected].Report.id, ref.port)
	suggestPort(&problem, ref.port, names)
	s.add(i, selected, problem)
}

func selects(selector data.Map, workload *Report) bool {
	template, hasPods := kube.PodTemplatePath(workload.id)
	if !hasPods || len(selector) == 0 {
		return false
	}
	labels := data.Get[data.Map](data.At(workload.object, template), "metadata", "labels")
	for key, value := range selector {
		if label, isText := labels[key].(string); !isText || value != label {
			return false
		}
	}
	return true
}
