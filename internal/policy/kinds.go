package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/memo"
)

// kinds are those that a policy's match may admit.
type kinds struct {
	builtIn []api.Kind
	// named are those that it spells out, and does not exclude.
	named []text
	// admits reports whether an object of this type can match. The caller holds the package's lock.
	admits func(apiVersion, kind string) bool
	// admitted remembers its answers, for those who do not.
	admitted *memo.Cache[bool]
}

var allBuiltIn = sync.OnceValue(func() (all []api.Kind) {
	for _, name := range api.KindNames() {
		all = append(all, api.Kinds(name)...)
	}
	return all
})

// kindsOf takes the value and the mention of match, which may both be absent.
func kindsOf(match cue.Value, written *mention) kinds {
	known := map[[2]string]bool{}
	allows := func(name, value string) bool {
		allowed, isKnown := known[[2]string{name, value}]
		if !isKnown {
			allowed = !match.Exists() || slices.ContainsFunc(choicesOf(match), func(choice cue.Value) bool {
				constraint := field(choice, name)
				return !constraint.Exists() || constraint.Err() != nil || constraint.FillPath(cue.Path{}, value).Err() == nil
			})
			known[[2]string{name, value}] = allowed
		}
		return allowed
	}
	k := kinds{admitted: new(memo.Cache[bool]), admits: func(apiVersion, kind string) bool { return allows("kind", kind) && allows("apiVersion", apiVersion) }}
	for _, kind := range allBuiltIn() {
		if k.admits(kind.APIVersion, kind.Name) {
			k.builtIn = append(k.builtIn, kind)
		}
	}
	for _, named := range written.find("kind").allTexts() {
		if allows("kind", named.value) {
			k.named = append(k.named, named)
		}
	}
	return k
}

func (j *judge) admits(apiVersion, kind string) bool {
	return j.kinds.admitted.Get([]byte(apiVersion+" "+kind), func() bool {
		j.lock.Lock()
		defer j.lock.Unlock()
		return j.kinds.admits(apiVersion, kind)
	})
}

// checkKinds finds the kinds that are misspelled.
func (l *linter) checkKinds(objects []Object, facts data.Map) {
	for _, name := range []string{"apiVersion", "kind"} {
		if m := l.mentions.find(partMatch).find(name); m != nil && !l.checkTypes(m, []shape{{schema: data.Map{"type": "string"}}}) {
			return
		}
	}
	hasGroup := slices.ContainsFunc(l.mentions.find(partMatch).find("apiVersion").allTexts(), isOfCustomGroup)
	for _, named := range slices.Concat(l.mentions.find(partMatch).find("kind").allTexts(), l.mentions.find(partObject).find("kind").allTexts()) {
		if len(api.Kinds(named.value)) > 0 {
			continue
		}
		custom := customKindsOf(objects, facts)
		switch near := diag.Misspelled(named.value, append(api.KindNames(), custom...)); {
		case slices.Contains(custom, named.value):
		case strings.ContainsAny(named.value, "/|,*. "):
			l.add(diag.Error, named.at, fmt.Sprintf("%q cannot be a kind", named.value), "").Hint = `write each kind alone, as in "Deployment" | "Job", or leave kind out for all`
		case hasGroup && slices.Contains(custom, near):
			l.add(diag.Warning, named.at, fmt.Sprintf("the cluster has no kind %q", named.value), near)
		case !hasGroup && (near != "" || named.value == strings.ToLower(named.value)):
			found := l.add(diag.Error, named.at, fmt.Sprintf("the cluster has no kind %q", named.value), near)
			found.Hint = strings.TrimSpace(found.Hint + " if it is a custom kind, also match its apiVersion")
		}
	}
	if kind := l.mentions.find(partMatch).find("kind"); kind != nil && !hasGroup {
		for _, value := range kind.values {
			if match, isUnary := value.(*ast.UnaryExpr); isUnary && match.Op == token.MAT {
				l.checkKindPattern(match, append(api.KindNames(), customKindsOf(objects, facts)...))
			}
		}
	}
}

// checkKindPattern finds a regular expression that nearly matches a kind. One that is far from all may be for another cluster's.
func (l *linter) checkKindPattern(match *ast.UnaryExpr, known []string) {
	source, isText := cuetext.TextOf(match.X)
	pattern, err := regexp.Compile(source)
	if !isText || err != nil || slices.ContainsFunc(known, pattern.MatchString) {
		return
	}
	near := diag.Misspelled(strings.Trim(source, "^$"), known)
	if i := slices.IndexFunc(known, regexp.MustCompile("(?i)"+source).MatchString); i >= 0 {
		near = known[i]
	}
	if near != "" {
		l.add(diag.Error, match.Pos(), "the cluster has no kind that matches this pattern", "").Hint = fmt.Sprintf("it misses %q; if it is for a custom kind, also match its apiVersion", near)
	}
}

func isOfCustomGroup(apiVersion text) bool {
	group, _ := kube.SplitAPIVersion(apiVersion.value)
	return strings.Contains(group, ".") && !api.IsBuiltinGroup(group)
}

// checkVersions finds the API versions in match that none of its kinds has.
func (l *linter) checkVersions() {
	for _, version := range l.mentions.find(partMatch).find("apiVersion").allTexts() {
		var known []string
		for _, kind := range allBuiltIn() {
			if l.kinds.named == nil || slices.ContainsFunc(l.kinds.named, func(named text) bool { return named.value == kind.Name }) {
				known = append(known, kind.APIVersion)
			}
		}
		if !slices.Contains(known, version.value) && (!isOfCustomGroup(version) || diag.Misspelled(version.value, known) != "") {
			l.add(diag.Error, version.at, fmt.Sprintf("no matching kind has the apiVersion %q", version.value), diag.Nearest(version.value, known))
		}
	}
}

// checkPods finds the kinds in match for which pod and container check nothing.
func (l *linter) checkPods() {
	part := l.mentions.find(partPod)
	if !part.constrains() {
		part = l.mentions.find(partContainer)
	}
	if !part.constrains() {
		return
	}
	var withPods []string
	for _, kind := range l.kinds.builtIn {
		if _, hasPods := kube.PodTemplatePath(kube.ID{Group: kind.Group(), Kind: kind.Name}); hasPods {
			withPods = append(withPods, kind.Name)
		}
	}
	const hint = "pod and container are for Kubernetes' own workloads; for any other kind, use object"
	if withPods == nil {
		l.add(diag.Error, part.at, "no kind that matches has pods, so "+part.key+" would never be checked", "").Hint = hint
		return
	}
	for _, named := range l.kinds.named {
		if !slices.Contains(withPods, named.value) && !l.mentions.find(partObject).constrains() {
			l.add(diag.Error, named.at, named.value+" has no pods, so nothing in it would be checked", "").Hint = hint
		}
	}
}

// customKindsOf returns the kinds that a cluster has objects, CRDs or APIs of, and that are not built in.
func customKindsOf(objects []Object, facts data.Map) (names []string) {
	for _, object := range objects {
		if kind := data.Get[string](object.Data, "kind"); kind == "CustomResourceDefinition" {
			names = append(names, data.Get[string](object.Data, "spec", "names", "kind"))
		} else if len(api.Kinds(kind)) == 0 {
			names = append(names, kind)
		}
	}
	for _, installed := range data.Items[string](facts, "installedAPIs") {
		if pieces := strings.Split(installed, "/"); len(pieces) == 3 {
			names = append(names, pieces[2])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
