package validate

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A Member is one of a cluster's objects.
type Member struct {
	Report *Report
	// Owner is the name of the addon that made the object, or "" for an extra object.
	Owner string
	// ReferenceOnly marks a CRD that the cluster has already. It is not checked, and yields to a member that defines the same kind.
	ReferenceOnly bool
}

// A Finding is a problem of the member with index Member. Its path is relative to that member's object.
type Finding struct {
	Member int
	// Other is the index of a second member that takes part, or -1.
	Other int
	// OtherPaths lead to the values that take part in the second member. One is to blame if the user set it and none in the first.
	OtherPaths []data.Path
	// Facts name the cluster facts that the finding rests on, such as nodePools.
	Facts []string
	diag.Problem
}

const noMember = -1

type groupKind struct{ group, kind string }

// A set is a cluster's objects while they are checked together.
type set struct {
	Cluster
	members     []Member
	byID        map[kube.ID]int
	definitions map[groupKind]int
	findings    []Finding
	// neighbours is made when a reference first misses.
	neighbours *neighbours
}

// Set checks a cluster's objects together. It does not repeat the problems of their reports.
func Set(members []Member, cluster Cluster) []Finding {
	s := &set{Cluster: cluster, members: members, byID: make(map[kube.ID]int, len(members)), definitions: map[groupKind]int{}}
	for i, member := range members {
		if definition := member.Report.definition; definition != nil {
			s.definitions[definition.groupKind] = i
		}
	}
	for i, member := range members {
		switch report := member.Report; {
		case report.id.Kind == "":
		case report.custom:
			s.checkCustom(i)
		default:
			s.checkEnabled(i)
			s.checkScope(i, report.kind.Namespaced)
			s.register(i, report.kind.Namespaced)
		}
	}
	for i, member := range members {
		for _, ref := range member.Report.references {
			s.checkReference(i, ref)
		}
	}
	s.checkDefaultClasses()
	slices.SortStableFunc(s.findings, func(a, b Finding) int { return cmp.Compare(a.Member, b.Member) })
	return s.findings
}

// WithoutCRD counts the custom resources whose CRD is not among the members, so that only their metadata is checked.
func WithoutCRD(members []Member) int {
	defined, count := map[groupKind]bool{}, 0
	for _, member := range members {
		if definition := member.Report.definition; definition != nil {
			defined[definition.groupKind] = true
		}
	}
	for _, member := range members {
		if report := member.Report; report.custom && !member.ReferenceOnly && !defined[groupKind{report.id.Group, report.id.Kind}] {
			count++
		}
	}
	return count
}

func (s *set) add(member, other int, problem diag.Problem) {
	s.findings = append(s.findings, Finding{Member: member, Other: other, Problem: problem})
}

// register indexes a member by its identity, which no earlier one may have.
func (s *set) register(i int, namespaced bool) {
	id := s.members[i].Report.id
	if id.Name == "" {
		return
	}
	if !namespaced {
		id.Namespace = ""
	}
	if id.Group == "extensions" { // another name for the objects of a later group
		id.Group = api.Kinds(id.Kind)[0].Group()
	}
	first, taken := s.byID[id]
	if !taken {
		s.byID[id] = i
		return
	}
	problem := newError(diag.DuplicateObject, data.Keys("metadata", "name"), "%s%s is already made by ", id, inNamespace(id))
	if owner := s.members[first].Owner; owner == "" {
		problem.Message += "another entry of extraObjects"
		problem.Hint = "rename or remove one of them"
	} else {
		problem.Message += owner
		problem.Hint = fmt.Sprintf("rename one of them, or change that object with %s", data.Keys("addons", owner, "patches", id.String()))
	}
	s.add(i, first, problem)
}

// checkDefaultClasses warns of each default StorageClass after the first.
func (s *set) checkDefaultClasses() {
	path := data.Keys("metadata", "annotations", "storageclass.kubernetes.io/is-default-class")
	first := noMember
	for i, member := range s.members {
		switch report := member.Report; {
		case report.id.Kind != "StorageClass" || report.custom || data.At(report.object, path) != "true":
		case first == noMember:
			first = i
		case report.id != s.members[first].Report.id:
			problem := newError(diag.SuspiciousObject, path, "%s and %s are both the default, so a claim that names no class may get either", report.id, s.members[first].Report.id)
			problem.Severity, problem.Hint = diag.Warning, "make only one the default"
			s.add(i, first, problem)
		}
	}
}

func inNamespace(id kube.ID) string {
	if id.Namespace == "" {
		return ""
	}
	return fmt.Sprintf(" in namespace %q", id.Namespace)
}

// installed reports whether the user says that the cluster serves a member's API.
func (s *set) installed(report *Report) bool {
	return slices.Contains(s.InstalledAPIs, report.id.Group) ||
		slices.Contains(s.InstalledAPIs, data.Get[string](report.object, "apiVersion"))
}

func (s *set) checkEnabled(i int) {
	report := s.members[i].Report
	if !report.kind.Optional || s.installed(report) {
		return
	}
	problem := newError(diag.UnknownAPI, data.Keys("apiVersion"), "Kubernetes %s does not serve %s %s by default",
		s.Version, report.kind.APIVersion, report.kind.Name)
	problem.Hint = fmt.Sprintf("if the cluster turns it on, add %q to cluster.installedAPIs", report.id.Group)
	if best, ok := servedKind(report.kind.Name, s.Version); ok {
		useVersion(&problem, best.APIVersion)
	}
	s.add(i, noMember, problem)
}

// checkScope warns of an extra object that would not land where it seems to.
func (s *set) checkScope(i int, namespaced bool) {
	member := s.members[i]
	if member.Owner != "" {
		return
	}
	namespace := data.Get[any](member.Report.object, "metadata", "namespace")
	path, id := data.Keys("metadata", "namespace"), member.Report.id
	switch stated := namespace != nil && namespace != ""; {
	case namespaced && !stated && id.Name != "":
		problem := newWarning(diag.SuspiciousObject, path, "%s has no namespace, so it lands in whichever one is current when it is applied", id)
		problem.Hint = "set metadata.namespace"
		s.add(i, noMember, problem)
	case !namespaced && stated:
		problem := newWarning(diag.SuspiciousObject, path, "%s is cluster-wide, so the server ignores its namespace", id)
		problem.Hint, problem.OnKey = "remove metadata.namespace", true
		s.add(i, noMember, problem)
	}
}

func (s *set) checkCustom(i int) {
	report := s.members[i].Report
	crd, defined := s.definitions[groupKind{report.id.Group, report.id.Kind}]
	if !defined {
		s.register(i, true)
		if !s.installed(report) && !s.aggregates(report.id.Group) {
			s.add(i, noMember, s.undefinedKind(report))
		}
		return
	}
	definition := s.members[crd].Report.definition
	s.register(i, definition.namespaced)
	s.checkScope(i, definition.namespaced)
	if hasErrors(s.members[crd].Report.Problems) {
		return // the resource may be right and its schema wrong
	}
	for _, problem := range report.conformTo(definition, s.Version) {
		s.add(i, crd, problem)
	}
}

// aggregates reports whether an APIService among the members serves a group.
func (s *set) aggregates(group string) bool {
	return slices.ContainsFunc(s.members, func(member Member) bool {
		report := member.Report
		return report.kind != nil && report.id.Kind == "APIService" && data.Get[string](report.object, "spec", "group") == group
	})
}

// undefinedKind explains a custom resource that nothing defines, which may be a slip for one that something does.
func (s *set) undefinedKind(report *Report) diag.Problem {
	id := report.id
	var kinds []string
	groups := slices.Clone(s.InstalledAPIs)
	for defined := range s.definitions {
		if defined.group == id.Group {
			kinds = append(kinds, defined.kind)
		} else if defined.kind == id.Kind {
			groups = append(groups, defined.group)
		}
	}
	slices.Sort(kinds)
	slices.Sort(groups)
	install := fmt.Sprintf("add %q to cluster.installedAPIs if something else installs it, or add its CRD to extraObjects", id.Group)
	if len(kinds) > 0 {
		problem := newError(diag.UnknownAPI, data.Keys("kind"), "no CRD in the output defines %q in %s, only %s", id.Kind, id.Group, diag.AllOf(kinds))
		problem.Hint = install
		problem.Suggest(diag.Nearest(id.Kind, kinds))
		return problem
	}
	problem := newError(diag.UnknownAPI, data.Keys("apiVersion"), "the API group %q is neither built in nor in cluster.installedAPIs", id.Group)
	problem.Hint = install
	if builtin, ok := servedKind(id.Kind, s.Version); ok && diag.Misspelled(id.Group, []string{builtin.Group(), builtin.Group() + ".k8s.io"}) != "" {
		useVersion(&problem, builtin.APIVersion)
	} else if near := diag.Misspelled(id.Group, groups); near != "" {
		_, version := kube.SplitAPIVersion(data.Get[string](report.object, "apiVersion"))
		problem.Hint = diag.DidYouMean(near+"/"+version) + " If not, " + install
		problem.Replacement = near + "/" + version
	}
	return problem
}
