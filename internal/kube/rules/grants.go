package rules

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

var (
	requestVerbs = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}
	// specialVerbs are those that Kubernetes asks about for no request of their own. Others have a colon.
	specialVerbs = []string{
		"*", "use", "bind", "escalate", "impersonate", "approve", "sign", "attest", "proxy",
		"request-serviceaccounts-token-audience", "unsafe-delete-ignore-read-errors",
	}
	httpVerbs = []string{"*", "get", "head", "post", "put", "patch", "delete", "options"}
	// verbsMeant holds the words that people write for the real verbs.
	verbsMeant = map[string]string{
		"read": `"get", "list" and "watch"`, "view": `"get", "list" and "watch"`, "describe": `"get"`,
		"write": `"create", "update" and "patch"`, "edit": `"update" and "patch"`, "apply": `"create" and "patch"`,
		"post": `"create"`, "put": `"update"`, "remove": `"delete"`, "all": `"*"`,
	}
	subresources = []string{
		"approval", "attach", "binding", "checkpoint", "configz", "ephemeralcontainers", "eviction", "exec", "finalize", "finalizers",
		"healthz", "log", "metrics", "pods", "portforward", "proxy", "resize", "scale", "spec", "stats", "status", "token",
	}
	// shortNames are those that kubectl takes, and a role does not.
	shortNames = map[string]string{
		"cm": "configmaps", "crd": "customresourcedefinitions", "crds": "customresourcedefinitions", "deploy": "deployments", "ds": "daemonsets",
		"ep": "endpoints", "hpa": "horizontalpodautoscalers", "ns": "namespaces", "pdb": "poddisruptionbudgets", "pv": "persistentvolumes",
		"pvc": "persistentvolumeclaims", "rs": "replicasets", "sa": "serviceaccounts", "sc": "storageclasses", "sts": "statefulsets", "svc": "services",
	}
	// unstored holds the groups in which roles can name a resource that has no objects there.
	unstored = map[string][]string{
		"podsecuritypolicies": {"extensions"},
		"bindings":            {""}, "users": {"", "authentication.k8s.io"}, "groups": {"", "authentication.k8s.io"}, "signers": {"certificates.k8s.io"},
		"tokenreviews": {"authentication.k8s.io"}, "selfsubjectreviews": {"authentication.k8s.io"},
		"userextras": {"authentication.k8s.io"}, "uids": {"authentication.k8s.io"},
		"subjectaccessreviews": {"authorization.k8s.io"}, "localsubjectaccessreviews": {"authorization.k8s.io"},
		"selfsubjectaccessreviews": {"authorization.k8s.io"}, "selfsubjectrulesreviews": {"authorization.k8s.io"},
	}
)

// A grant is a verb on a resource in a group, with "" for any verb.
type grant struct{ group, resource, verb string }

// A role holds what its rules grant, for any name and for some. Charts often keep a rule for older releases beside the one that works.
type role struct{ anyName, someNames map[grant]bool }

// checkGrants warns of the parts of rules that no request ever matches.
func checkGrants(rules []*field) {
	var r role
	all := func() role {
		if r.anyName == nil {
			r = roleOf(rules)
		}
		return r
	}
	for _, rule := range rules {
		if !rule.get("nonResourceURLs").isEmpty() {
			checkURLVerbs(rule.get("verbs"))
			continue
		}
		groups := data.Items[string](rule.value, "apiGroups")
		checkVerbs(rule.get("verbs"), !slices.ContainsFunc(groups, isCustomGroup))
		if !checkGroups(rule.get("apiGroups")) {
			groups = []string{"*"} // any may be meant
		}
		rule.each("resources", func(resource *field) { checkResource(resource, groups, all) })
		checkNamedCreate(rule, all)
	}
}

func roleOf(rules []*field) role {
	r := role{map[grant]bool{}, map[grant]bool{}}
	for _, rule := range rules {
		grants := r.someNames
		if rule.get("resourceNames").isEmpty() {
			grants = r.anyName
		}
		for _, group := range data.Items[string](rule.value, "apiGroups") {
			for _, resource := range data.Items[string](rule.value, "resources") {
				for _, verb := range append(data.Items[string](rule.value, "verbs"), "") {
					grants[grant{group, resource, verb}] = true
				}
			}
		}
	}
	return r
}

func (g grant) isIn(grants map[grant]bool) bool {
	for _, group := range []string{g.group, "*"} {
		for _, resource := range []string{g.resource, "*"} {
			if grants[grant{group, resource, g.verb}] || grants[grant{group, resource, "*"}] {
				return true
			}
		}
	}
	return false
}

// isCustomGroup reports whether a group may have resources and verbs that Kubernetes does not know. That of a CRD has a dot.
func isCustomGroup(group string) bool {
	builtIn := api.IsBuiltinGroup(group) || group == "authentication.k8s.io" || group == "authorization.k8s.io"
	return group == "*" || strings.Contains(group, ".") && !builtIn
}

// checkVerbs lets a custom group have verbs of its own, unless they look like mistakes.
func checkVerbs(verbs *field, builtIn bool) {
	for _, verb := range verbs.items() {
		if !verb.isText() || verb.is(requestVerbs...) || verb.is(specialVerbs...) || strings.Contains(verb.text(), ":") {
			continue
		}
		meant, near := verbsMeant[verb.text()], diag.Misspelled(verb.text(), requestVerbs)
		switch {
		case meant != "":
			verb.grantsNothing("no request has the verb %s", verb.shown()).hint("use %s", meant)
		case builtIn || near != "":
			verb.grantsNothing("no request has the verb %s", verb.shown()).hint("the usual verbs are %s", diag.AllOf(requestVerbs)).suggest(near)
		}
	}
}

func checkURLVerbs(verbs *field) {
	items := verbs.items()
	if len(items) > 0 && !slices.ContainsFunc(items, func(verb *field) bool { return !verb.isText() || verb.is(httpVerbs...) }) {
		items[0].grantsNothing("no request for a URL has the verb %s", items[0].shown()).hint(`use an HTTP method in lower case, such as "get"`)
	}
}

// checkGroups reports whether the groups are well formed.
func checkGroups(groups *field) bool {
	ok := true
	for _, group := range groups.items() {
		if name, _, hasVersion := strings.Cut(group.text(), "/"); hasVersion {
			group.grantsNothing("the API group %s has a version, so the rule grants nothing in it", group.shown()).suggest(name)
			ok = false
		} else if group.is("v1") {
			group.grantsNothing(`no API group is named "v1"`).hint(`the core group is ""`)
			ok = false
		}
	}
	return ok && groups.size() > 0
}

// groupsOf returns the groups that have a built-in resource in a release or, if none does, that had it in any.
func groupsOf(resource string, minor int) []string {
	var now, ever []string
	for _, kind := range api.Kinds(api.Resources()[resource]) {
		if ever = append(ever, kind.Group()); kind.Includes(kube.Version{Minor: minor}) {
			now = append(now, kind.Group())
		}
	}
	if now == nil {
		now = ever
	}
	return append(now, unstored[resource]...)
}

func checkResource(resource *field, groups []string, all func() role) {
	name, subresource, _ := strings.Cut(resource.text(), "/")
	homes := groupsOf(name, resource.review.minor)
	isHome := func(group string) bool { return slices.Contains(homes, group) }
	switch {
	case !resource.isText() || name == "*":
	case resource.text() != strings.ToLower(resource.text()):
		resource.grantsNothing("no resource is named %s", resource.shown()).hint(`resources are plural and in lower case, such as "configmaps"`)
	case subresource == "*" && slices.ContainsFunc(groups, isHome):
		resource.grantsNothing("%s matches no request, since * cannot stand for a subresource", resource.shown()).hint("name each subresource that is needed")
	case slices.ContainsFunc(groups, isHome):
		if subresource != "" && !slices.Contains(subresources, subresource) {
			if near := diag.Misspelled(subresource, subresources); near != "" && !all().grants(groups, name+"/"+near) {
				resource.grantsNothing("%s have no subresource %q", name, subresource).suggest(name + "/" + near)
			}
		}
	case slices.ContainsFunc(groups, func(group string) bool { return isCustomGroup(group) && !isMisspelledGroup(group, homes) }):
	case homes != nil:
		if !all().grants(homes, resource.text()) {
			resource.grantsNothing("%s are not in the API group %s, so the rule grants nothing on them", name, diag.Choices(groups)).
				hint("they are in %q", homes[0]).because(resource.parent.parent.get("apiGroups"))
		}
	default:
		near := cmp.Or(shortNames[name], diag.Misspelled(name, append(data.SortedKeys(api.Resources()), data.SortedKeys(unstored)...)))
		if meant := near + strings.TrimPrefix(resource.text(), name); near != "" && !all().grants(groups, meant) {
			resource.grantsNothing("Kubernetes has no resource %q", name).suggest(meant)
		}
	}
}

func isMisspelledGroup(group string, meant []string) bool {
	return !strings.HasSuffix(group, ".x-k8s.io") && diag.Misspelled(group, meant) != ""
}

// grants reports whether the role names a resource in one of some groups.
func (r role) grants(groups []string, resource string) bool {
	return slices.ContainsFunc(groups, func(group string) bool {
		return r.anyName[grant{group, resource, ""}] || r.someNames[grant{group, resource, ""}] || grant{group, resource, "*"}.isIn(r.anyName)
	})
}

// checkNamedCreate warns of a role that grants create only under resourceNames. A request
// to create names no object, unless it is for a subresource or is an apply, which is a patch.
func checkNamedCreate(rule *field, all func() role) {
	names, verbs := rule.get("resourceNames"), rule.get("verbs").items()
	create := slices.IndexFunc(verbs, func(verb *field) bool { return verb.is("create") })
	if names.isEmpty() || create < 0 {
		return
	}
	for _, resource := range data.Items[string](rule.value, "resources") {
		works := slices.ContainsFunc(data.Items[string](rule.value, "apiGroups"), func(group string) bool {
			patch := grant{group, resource, "patch"}
			return grant{group, resource, "create"}.isIn(all().anyName) || patch.isIn(all().someNames) || patch.isIn(all().anyName)
		})
		// A name with a dot is one that an extension makes up for checks of its own.
		if !works && !strings.ContainsAny(resource, "/.*") {
			verbs[create].grantsNothing("create under resourceNames grants nothing on %s, since a request to create names no object", resource).
				hint("move create to a rule without resourceNames").because(names)
		}
	}
}
