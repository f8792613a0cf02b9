package validate

import (
	"cmp"
	"fmt"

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
	problem := newWarning(diag.MissingReference, ref.path, "the output has no %s%s", ref.target, inNamespace(ref.target))
	problem.Hint, problem.Replacement = cmp.Or(hint, "correct the name, or add the object to extraObjects"), replacement
	s.add(i, other, problem)
}

// neighbours indexes the members by all of their identity but one part.
type neighbours struct {
	anyNamespace map[kube.ID]int
	anyName      map[kube.ID][]string
}

func newNeighbours(members []Member) *neighbours {
	n := &neighbours{map[kube.ID]int{}, map[kube.ID][]string{}}
	for i, member := range members {
		id := member.Report.id
		n.anyNamespace[kube.ID{Group: id.Group, Kind: id.Kind, Name: id.Name}] = i
		name := id.Name
		id.Name = ""
		n.anyName[id] = append(n.anyName[id], name)
	}
	return n
}

// nearMiss finds the member that was probably meant by a target that is not there.
func (s *set) nearMiss(target kube.ID) (member int, hint, replacement string) {
	if s.neighbours == nil {
		s.neighbours = newNeighbours(s.members)
	}
	namesake := kube.ID{Group: target.Group, Kind: target.Kind, Name: target.Name}
	if i, found := s.neighbours.anyNamespace[namesake]; found {
		namespace := s.members[i].Report.id.Namespace
		if namespace == "" || target.Namespace == "" {
			return noMember, "", "" // the missing namespace is the mistake
		}
		return i, fmt.Sprintf("it has one in namespace %q", namespace), ""
	}
	namesake.Kind = map[string]string{"Role": "ClusterRole", "ClusterRole": "Role"}[target.Kind]
	if i, found := s.neighbours.anyNamespace[namesake]; found {
		return i, "it has a " + namesake.Kind + " of this name", ""
	}

	// Among very many names one is always near, and comparing them all would take quadratic time.
	const mostCompared = 200
	if names := s.neighbours.anyName[kube.ID{Group: target.Group, Kind: target.Kind, Namespace: target.Namespace}]; len(names) <= mostCompared {
		if target.Name = diag.Misspelled(target.Name, names); target.Name != "" {
			return s.byID[target], diag.DidYouMean(target.Name), target.Name
		}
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
	problem.Suggest(diag.Nearest(ref.key, keys))
	s.add(i, target, problem)
}
