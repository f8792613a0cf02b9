package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/kube/workload"
)

func (s *set) checkReferences() {
	keys := index[int]{}
	for i, member := range s.members {
		if member.ReferenceOnly {
			continue
		}
		for _, ref := range member.Report.references {
			if ref.target.Namespace == "" && s.Namespace != "" {
				if namespaced, _ := api.Namespaced(ref.target); namespaced {
					ref.target.Namespace = s.Namespace
				}
			}
			switch target, found := s.byID[ref.target]; {
			case found && ref.key != "":
				s.checkKey(i, target, ref, keys)
			case found && ref.port != 0:
				s.checkServicePort(i, target, ref)
			case !found && ref.keyPath == nil && !slices.Contains(s.Existing, ref.target):
				s.checkMissing(i, ref)
			}
		}
	}
}

// checkMissing warns of a target that is not among the members. As it may be in the
// cluster already, that takes an addon that should supply it, a rename or a near miss.
func (s *set) checkMissing(i int, ref reference) {
	other, hint, replacement := s.nearMiss(ref.target)
	if name := s.Renamed[ref.target]; name != "" {
		other, hint, replacement = kube.NoMember, fmt.Sprintf("serviceAccounts renames it to %q", name), name
	} else if other == kube.NoMember && (!ref.expected || s.members[i].Owner == "") {
		return
	}
	subject := "the output"
	if s.Plain {
		subject = "the input"
	}
	problem := kube.Warnf(diag.MissingReference, ref.path, "%s has no %s%s", subject, ref.target, inNamespace(ref.target))
	problem.Hint, problem.Replacement = cmp.Or(hint, "correct the name, or add the object to extraObjects"), replacement
	finding := Finding{Member: i, Other: other, Problem: problem}
	if other != kube.NoMember {
		finding.OtherPaths = []data.Path{data.Keys("metadata", "name"), data.Keys("metadata", "namespace")}
	}
	s.findings = append(s.findings, finding)
}

// neighbours indexes the members by all of their identity but one part.
type neighbours struct {
	anyNamespace map[kube.ID]int
	anyName      index[kube.ID]
}

func newNeighbours(ids []kube.ID) *neighbours {
	n := &neighbours{map[kube.ID]int{}, index[kube.ID]{}}
	for i, id := range ids {
		namesake := kube.ID{Group: id.Group, Kind: id.Kind, Name: id.Name}
		if earlier, found := n.anyNamespace[namesake]; !found || ids[earlier].Namespace != "" {
			n.anyNamespace[namesake] = i
		}
		n.anyName.add(kube.ID{Group: id.Group, Kind: id.Kind, Namespace: id.Namespace}, id.Name)
	}
	return n
}

// nearMiss finds the member that was probably meant by a target that is not there.
func (s *set) nearMiss(target kube.ID) (member int, hint, replacement string) {
	if s.neighbours == nil {
		s.neighbours = newNeighbours(s.ids)
	}
	namesake := kube.ID{Group: target.Group, Kind: target.Kind, Name: target.Name}
	if i, found := s.neighbours.anyNamespace[namesake]; found {
		namespace := s.ids[i].Namespace
		if namespace == "" || target.Namespace == "" {
			return kube.NoMember, "", "" // it may land in the right one
		}
		return i, fmt.Sprintf("it has one in namespace %q", namespace), ""
	}
	if namesake.Kind = map[string]string{"Role": "ClusterRole", "ClusterRole": "Role"}[target.Kind]; namesake.Kind != "" {
		if i, found := s.neighbours.anyNamespace[namesake]; found {
			return i, "it has a " + namesake.Kind + " of this name", ""
		}
	}
	others := s.neighbours.anyName[kube.ID{Group: target.Group, Kind: target.Kind, Namespace: target.Namespace}]
	if target.Name = diag.Misspelled(target.Name, others.around(target.Name)); target.Name != "" {
		return s.byID[target], diag.DidYouMean(target.Name), target.Name
	}
	return kube.NoMember, "", ""
}

// checkKey keeps in keys those of each target that lacks one.
func (s *set) checkKey(i, target int, ref reference, keys index[int]) {
	object, fields := s.object(target), []string{"data", "stringData", "binaryData"}
	if object["type"] == "kubernetes.io/service-account-token" || kube.HasUnknownKeys(object) {
		return // a controller or the export fills it
	}
	for _, field := range fields {
		if _, has := data.Get[data.Map](object, field)[ref.key]; has {
			return
		}
	}
	if keys[target] == nil {
		for _, field := range fields {
			for key := range data.Get[data.Map](object, field) {
				keys.add(target, key)
			}
		}
	}
	problem := kube.Warnf(diag.MissingReference, ref.keyPath, "%s has no key %q", ref.target, ref.key)
	if keys[target] != nil {
		problem.Hint = "it has " + keys[target].String()
	}
	problem.Suggest(diag.Nearest(ref.key, keys[target].around(ref.key)))
	s.add(i, target, problem)
}

func (s *set) checkServicePort(i, service int, ref reference) {
	spec := data.Get[data.Map](s.object(service), "spec")
	var ports []string
	lacks := "port"
	for _, port := range data.Get[[]any](spec, "ports") {
		number := workload.Count(data.Get[any](port, "port"), workload.Unknown)
		switch protocol := data.Get[string](port, "protocol"); {
		case protocol == "UDP" || protocol == "SCTP": // the API server calls with HTTPS
			lacks = "TCP port"
		case number == ref.port:
			return
		default:
			ports = append(ports, strconv.Itoa(number))
		}
	}
	if len(data.Get[[]any](spec, "ports")) == 0 || spec["type"] == "ExternalName" {
		return
	}
	problem := kube.Warnf(diag.MissingReference, ref.keyPath, "%s has no %s %d", ref.target, lacks, ref.port)
	if data.At(s.object(i), ref.keyPath) == nil {
		problem.Message += ", which is the default"
	}
	if problem.Hint = "give the Service one"; ports != nil {
		problem.Hint = "set the port to " + diag.OneOf(ports)
	}
	s.addUnlessExplained(Finding{Member: i, Other: service, OtherPaths: []data.Path{data.Keys("spec", "ports")}, Problem: problem})
}
