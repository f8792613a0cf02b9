package check

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

func (s *set) checkReference(i int, ref reference) {
	if ref.port != "" {
		s.checkTargetPort(i, ref)
		return
	}
	target, found := s.byID[ref.target]
	if found && ref.key != "" {
		s.checkKey(i, target, ref)
	} else if !found && ref.key == "" {
		s.checkMissing(i, ref)
	}
}

// checkMissing warns of a target that is not in the output. As it may be in the
// cluster already, that takes an addon that should supply it, or a near miss.
func (s *set) checkMissing(i int, ref reference) {
	other, hint, replacement := s.nearMiss(ref.target)
	if other == noMember && (!ref.expected || s.members[i].Owner == "") {
		return
	}
	problem := newWarning(diag.MissingReference, ref.path, "%s refers to %s%s, which is not in the output",
		s.members[i].Report.id, ref.target, inNamespace(ref.target))
	problem.Hint, problem.Replacement = cmp.Or(hint, "correct the name, or add the object to extraObjects"), replacement
	s.add(i, other, problem)
}

// nearMiss finds the member that was probably meant by a target that is not there.
func (s *set) nearMiss(target kube.ID) (member int, hint, replacement string) {
	var names []string
	for j, candidate := range s.members {
		switch id := candidate.Report.id; {
		case id.Group != target.Group:
		case id.Name == target.Name && id.Kind == target.Kind && id.Namespace != "" && target.Namespace != "":
			return j, fmt.Sprintf("the output has one in namespace %q", id.Namespace), ""
		case id.Name == target.Name && id.Kind == "Role" && target.Kind == "ClusterRole",
			id.Name == target.Name && id.Kind == "ClusterRole" && target.Kind == "Role":
			return j, "the output has a " + id.Kind + " of this name", ""
		case id.Kind == target.Kind && id.Namespace == target.Namespace:
			names = append(names, id.Name)
		}
	}
	if target.Name = diag.Misspelled(target.Name, names); target.Name != "" {
		return s.byID[target], diag.DidYouMean(target.Name), target.Name
	}
	return noMember, "", ""
}

func (s *set) checkKey(i, target int, ref reference) {
	object := s.members[target].Report.object
	if object["type"] == "kubernetes.io/service-account-token" {
		return // a controller fills it
	}
	var keys []string
	for _, field := range []string{"data", "stringData", "binaryData"} {
		entries := data.Get[data.Map](object, field)
		if _, has := entries[ref.key]; has {
			return
		}
		keys = append(keys, data.SortedKeys(entries)...)
	}
	problem := newWarning(diag.MissingReference, ref.keyPath, "%s has no key %q", ref.target, ref.key)
	if len(keys) > 0 {
		problem.Hint = "it has " + diag.AllOf(keys)
	}
	suggest(&problem, diag.Nearest(ref.key, keys))
	s.add(i, target, problem)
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
	problem := newWarning(diag.MissingReference, ref.path, "%s selects the pods of %s, which have no port named %q",
		service.id, s.members[selected].Report.id, ref.port)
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
