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
	// Owner is the name of the addon that made the object, or "" for any other.
	Owner string
	// ReferenceOnly marks a CRD that is [Installed]. It is not checked, and yields to a member that defines the same kind.
	ReferenceOnly bool
}

// A Finding is a problem that depends on the cluster or on other members.
type Finding = kube.Finding

type groupKind struct{ group, kind string }

// A set is a cluster's objects while they are checked together. No check compares each member with each other.
type set struct {
	Cluster
	members []Member
	apis    apis
	// ids hold the namespaces that the members land in. One is zero if its member is in doubt, a repeat or only for reference.
	ids      []kube.ID
	byID     map[kube.ID]int
	findings []Finding
	// neighbours is made when a reference first misses.
	neighbours *neighbours
}

// Set checks a cluster's objects together. It does not repeat the problems of their reports.
func Set(members []Member, cluster Cluster) []Finding {
	s := &set{
		Cluster: cluster, members: members, apis: newAPIs(members, cluster.InstalledAPIs),
		ids: make([]kube.ID, len(members)), byID: make(map[kube.ID]int, len(members)),
	}
	for i, member := range members {
		switch report := member.Report; {
		case report.id.Kind == "" || member.ReferenceOnly:
		case report.custom:
			s.checkDefined(i)
		default:
			s.checkEnabled(i)
			s.checkScope(i, report.kind.Namespaced)
			s.register(i, report.kind.Namespaced)
		}
	}
	s.checkConformity()
	s.checkReferences()
	s.checkDefaultClasses()
	s.checkClusterIPs()
	s.checkWorkloads()
	slices.SortStableFunc(s.findings, func(a, b Finding) int { return cmp.Compare(a.Member, b.Member) })
	return s.findings
}

func (s *set) add(member, other int, problem diag.Problem, facts ...string) {
	s.findings = append(s.findings, Finding{Member: member, Other: other, Facts: facts, Problem: problem})
}

// addUnlessExplained leaves out the findings that may go away once an error in one of their objects is fixed.
func (s *set) addUnlessExplained(findings ...Finding) {
	for _, finding := range findings {
		explained := s.members[finding.Member].Report.explains(append([]data.Path{finding.Path}, finding.Related...))
		if !explained && (finding.Other == kube.NoMember || !s.members[finding.Other].Report.explains(finding.OtherPaths)) {
			s.findings = append(s.findings, finding)
		}
	}
}

func (s *set) object(i int) kube.Object { return s.members[i].Report.object }

// is reports whether a member is of a built-in kind.
func (s *set) is(i int, kind string) bool {
	return s.ids[i].Kind == kind && !s.members[i].Report.custom
}

// landsIn returns the namespace of an object that states the given one.
func (s *set) landsIn(stated string) string { return cmp.Or(stated, s.Namespace) }

// register indexes a member by its identity, which no earlier one may have.
func (s *set) register(i int, namespaced bool) {
	id := s.members[i].Report.id
	if id.Namespace = s.landsIn(id.Namespace); !namespaced {
		id.Namespace = ""
	}
	if id.Group == "extensions" { // another name for the objects of a later group
		id.Group = api.Kinds(id.Kind)[0].Group()
	}
	first, taken := s.byID[id]
	if !taken || id.Name == "" {
		s.ids[i], s.byID[id] = id, i
		return
	}
	problem := kube.Errorf(diag.DuplicateObject, data.Keys("metadata", "name"), "%s%s is already ", id, inNamespace(id))
	problem.Hint = "rename or remove one of them"
	switch owner := s.members[first].Owner; {
	case s.Plain:
		problem.Message += "defined"
	case owner == "":
		problem.Message += "made by another entry of extraObjects"
	default:
		problem.Message += "made by " + owner
		problem.Hint = fmt.Sprintf("rename one of them, or change that object with %s", data.Keys("addons", owner, "patches", id.String()))
	}
	s.add(i, first, problem)
}

// checkDefaultClasses warns of each default StorageClass after the first.
func (s *set) checkDefaultClasses() {
	path := data.Keys("metadata", "annotations", "storageclass.kubernetes.io/is-default-class")
	first := kube.NoMember
	for i, id := range s.ids {
		switch {
		case !s.is(i, "StorageClass") || data.At(s.object(i), path) != "true":
		case first == kube.NoMember:
			first = i
		default:
			problem := kube.Warnf(diag.SuspiciousObject, path, "%s and %s are both the default, so a claim that names no class may get either", id, s.ids[first])
			problem.Hint = "make only one the default"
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

// checkScope warns of an extra object that would not land where it seems to.
func (s *set) checkScope(i int, namespaced bool) {
	member := s.members[i]
	if member.Owner != "" || s.Plain {
		return
	}
	namespace := data.Get[any](member.Report.object, "metadata", "namespace")
	path, id := data.Keys("metadata", "namespace"), member.Report.id
	switch stated := namespace != nil && namespace != ""; {
	case namespaced && !stated && id.Name != "":
		problem := kube.Warnf(diag.SuspiciousObject, path, "%s has no namespace, so it lands in whichever one is current when it is applied", id)
		problem.Hint = "set metadata.namespace"
		s.add(i, kube.NoMember, problem)
	case !namespaced && stated:
		problem := kube.Warnf(diag.SuspiciousObject, path, "%s is cluster-wide, so the server ignores its namespace", id)
		problem.Hint, problem.OnKey = "remove metadata.namespace", true
		s.add(i, kube.NoMember, problem)
	}
}
