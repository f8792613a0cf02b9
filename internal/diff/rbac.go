package diff

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

const rulesKey = "rules"

func isRole(id kube.ID) bool {
	return id.Group == "rbac.authorization.k8s.io" && (id.Kind == "Role" || id.Kind == "ClusterRole")
}

// A permission is one verb on one target: a resource, one object of it, or a URL.
type permission struct{ verb, group, resource, name, url string }

type permissions map[permission]bool

// changedPermissions compares what two roles allow, however their rules are
// arranged. Either may be nil. The rules of an aggregated role are the server's.
func changedPermissions(id kube.ID, before, after kube.Object) (gained, lost []string) {
	if !isRole(id) || after["aggregationRule"] != nil || identical(before[rulesKey], after[rulesKey]) {
		return nil, nil
	}
	old, current := permissionsOf(before), permissionsOf(after)
	return current.beyond(old), old.beyond(current)
}

func permissionsOf(role kube.Object) permissions {
	all := permissions{}
	for _, rule := range data.Items[data.Map](role, rulesKey) {
		names := data.Items[string](rule, "resourceNames")
		if len(names) == 0 {
			names = []string{""}
		}
		for _, verb := range data.Items[string](rule, "verbs") {
			for _, url := range data.Items[string](rule, "nonResourceURLs") {
				all[permission{verb: verb, url: url}] = true
			}
			for _, group := range data.Items[string](rule, "apiGroups") {
				for _, resource := range data.Items[string](rule, "resources") {
					for _, name := range names {
						all[permission{verb: verb, group: group, resource: resource, name: name}] = true
					}
				}
			}
		}
	}
	return all
}

// beyond describes what ps allow and others do not, with a line for each target.
func (ps permissions) beyond(others permissions) []string {
	verbs := map[string][]string{}
	for p := range ps {
		if !others.allow(p) {
			verbs[p.target()] = append(verbs[p.target()], p.verb)
		}
	}
	var lines []string
	for _, target := range data.SortedKeys(verbs) {
		slices.Sort(verbs[target])
		lines = append(lines, strings.Join(verbs[target], ", ")+" "+target)
	}
	return lines
}

// allow matches wildcards as the RBAC authoriser does.
func (ps permissions) allow(p permission) bool {
	resources := []string{p.resource, "*"}
	if _, subresource, found := strings.Cut(p.resource, "/"); found {
		resources = append(resources, "*/"+subresource)
	}
	for _, verb := range []string{p.verb, "*"} {
		if p.url != "" {
			if ps.allowURL(verb, p.url) {
				return true
			}
			continue
		}
		for _, group := range []string{p.group, "*"} {
			for _, resource := range resources {
				if ps[permission{verb, group, resource, p.name, ""}] || ps[permission{verb, group, resource, "", ""}] {
					return true
				}
			}
		}
	}
	return false
}

func (ps permissions) allowURL(verb, url string) bool {
	for end := range len(url) + 1 {
		if ps[permission{verb: verb, url: url[:end] + "*"}] {
			return true
		}
	}
	return ps[permission{verb: verb, url: url}]
}

// target is written as kubectl writes it: deployments.apps/scale.
func (p permission) target() string {
	if p.url != "" {
		return p.url
	}
	target, subresource, hasSubresource := strings.Cut(p.resource, "/")
	if p.group != "" {
		target += "." + p.group
	}
	if hasSubresource {
		target += "/" + subresource
	}
	if p.name != "" {
		target += " named " + p.name
	}
	return target
}

// isPermissions reports whether the field only stands for a change's Gained and Lost.
func (f Field) isPermissions() bool { return f.Path == rulesKey && f.Before == nil && f.After == nil }
