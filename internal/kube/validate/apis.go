package validate

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/parallel"
)

const installedFact = "installedAPIs"

// apis holds what the cluster serves beyond its release's defaults.
type apis struct {
	// definitions hold the members that are CRDs.
	definitions map[groupKind]int
	// kinds holds the defined kinds by group, and groups their groups by kind.
	kinds, groups index[string]
	// installed holds the entries of installedAPIs and the groups of APIServices, and installedIn the former by group.
	installed   map[string]bool
	installedIn index[string]
	// installedGroups are the keys of installedIn.
	installedGroups names
}

func newAPIs(members []Member, installed []string) apis {
	a := apis{definitions: map[groupKind]int{}, kinds: index[string]{}, groups: index[string]{}, installed: map[string]bool{}, installedIn: index[string]{}}
	for _, entry := range installed {
		group, _, _ := strings.Cut(entry, "/")
		a.installed[entry] = true
		a.installedIn.add(group, entry)
		a.installedGroups.add(group)
	}
	for i, member := range members {
		report := member.Report
		if report.kind != nil && report.id.Kind == "APIService" && !member.ReferenceOnly {
			a.installed[data.Get[string](report.object, "spec", "group")] = true
		}
		if d := report.definition; d != nil {
			if _, defined := a.definitions[d.groupKind]; !defined || !member.ReferenceOnly {
				a.definitions[d.groupKind] = i
			}
			a.kinds.add(d.group, d.kind)
			a.groups.add(d.kind, d.group)
		}
	}
	return a
}

// WithoutCRD counts the custom resources whose CRD is not among the members, so that only their metadata is checked.
func WithoutCRD(members []Member) int {
	a, count := newAPIs(members, nil), 0
	for _, member := range members {
		if _, defined := a.definitionOf(member.Report); member.Report.custom && !member.ReferenceOnly && !defined {
			count++
		}
	}
	return count
}

func (a *apis) definitionOf(report *Report) (member int, defined bool) {
	member, defined = a.definitions[groupKind{report.id.Group, report.id.Kind}]
	return member, defined && report.custom
}

// installs reports whether something other than a CRD among the members serves an object's kind.
func (a *apis) installs(report *Report) bool {
	apiVersion := data.Get[string](report.object, "apiVersion")
	return a.installed[report.id.Group] || a.installed[apiVersion] || a.installed[apiVersion+"/"+report.id.Kind]
}

func (s *set) checkEnabled(i int) {
	report := s.members[i].Report
	if !report.kind.Optional || s.apis.installs(report) {
		return
	}
	problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "Kubernetes %s does not serve %s %s by default",
		s.Version, report.kind.APIVersion, report.kind.Name)
	problem.Hint = fmt.Sprintf("if the cluster turns it on, add %q to cluster.installedAPIs", report.id.Group)
	if s.Plain {
		problem.Hint += " in the file that --cluster names"
	}
	if best, ok := servedKind(report.kind.Name, s.Version); ok {
		useVersion(&problem, best.APIVersion)
	}
	s.add(i, kube.NoMember, problem, installedFact)
}

// checkDefined checks that something serves a custom resource.
func (s *set) checkDefined(i int) {
	report := s.members[i].Report
	if crd, defined := s.apis.definitionOf(report); defined {
		namespaced := s.members[crd].Report.definition.namespaced
		s.register(i, namespaced)
		s.checkScope(i, namespaced)
		return
	}
	s.register(i, true)
	meant, misspelled := misspelledBuiltin(report.id, s.Version)
	switch {
	case s.apis.installs(report):
	case misspelled:
		problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "the API group %q is not built in, and no CRD defines it", report.id.Group)
		useVersion(&problem, meant)
		s.add(i, kube.NoMember, problem, installedFact)
	case !s.Plain:
		s.add(i, kube.NoMember, s.apis.undefinedKind(report), installedFact)
	}
}

// misspelledBuiltin returns the API version of a built-in kind whose group is all but the given one.
func misspelledBuiltin(id kube.ID, version kube.Version) (apiVersion string, found bool) {
	builtin, ok := servedKind(id.Kind, version)
	experimental := strings.HasSuffix(id.Group, ".x-k8s.io") // where Kubernetes' own projects keep their CRDs
	return builtin.APIVersion, ok && !experimental && diag.Misspelled(id.Group, []string{builtin.Group(), builtin.Group() + ".k8s.io"}) != ""
}

// undefinedKind explains a custom resource that nothing defines, which may be a misspelling of one that something does.
func (a *apis) undefinedKind(report *Report) diag.Problem {
	id, apiVersion := report.id, data.Get[string](report.object, "apiVersion")
	install := fmt.Sprintf("add %q to cluster.installedAPIs if something else installs it; or turn on the CRDs in its chart's values, or add its CRD to extraObjects", id.Group)
	if kinds := a.kinds[id.Group]; kinds != nil {
		problem := kube.Errorf(diag.UnknownAPI, data.Keys("kind"), "no CRD in the output defines %q in %s, only %s", id.Kind, id.Group, kinds)
		problem.Hint = install
		problem.Suggest(diag.Nearest(id.Kind, kinds.around(id.Kind)))
		return problem
	}
	if entries := a.installedIn[id.Group]; entries != nil {
		problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "cluster.installedAPIs does not have %s %s, only %s", apiVersion, id.Kind, entries)
		problem.Hint = fmt.Sprintf("if the cluster serves it, add %q", apiVersion+"/"+id.Kind)
		return problem
	}
	problem := kube.Errorf(diag.UnknownAPI, data.Keys("apiVersion"), "the API group %q is neither built in nor in cluster.installedAPIs", id.Group)
	problem.Hint = install
	if near := diag.Misspelled(id.Group, slices.Concat(a.installedGroups.around(id.Group), a.groups[id.Kind].around(id.Group))); near != "" {
		_, version := kube.SplitAPIVersion(apiVersion)
		problem.Hint = diag.DidYouMean(near+"/"+version) + " If not, " + install
		problem.Replacement = near + "/" + version
	}
	return problem
}

// checkConformity checks the custom resources against their CRDs.
func (s *set) checkConformity() {
	var found []Finding
	for i, member := range s.members {
		crd, defined := s.apis.definitionOf(member.Report)
		if defined && !member.ReferenceOnly && !s.members[crd].Report.definition.faulty {
			found = append(found, Finding{Member: i, Other: crd})
		}
	}
	problems := make([][]diag.Problem, len(found))
	parallel.Do(len(found), func(i int) {
		problems[i] = s.members[found[i].Member].Report.conformTo(s.members[found[i].Other].Report.definition, s.Version)
	})
	for i, pair := range found {
		for _, problem := range problems[i] {
			s.add(pair.Member, pair.Other, problem)
		}
	}
}
