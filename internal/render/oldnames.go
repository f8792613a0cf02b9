package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

// CheckOldNames warns of a renamed account's old name in text that only a program reads, among all of a cluster's objects.
// In the addon's own, nothing said for sure that it means the account. The others do not follow a rename at all.
func CheckOldNames(result Result, all []*Object) (problems []diag.Problem) {
	r := result.from
	for _, change := range r.renames {
		if slices.ContainsFunc(all, func(o *Object) bool { return kube.Identify(o.Data) == change.old() }) || r.renameTo(change.from) >= 0 {
			continue
		}
		places := r.placesOfOldName(change, all)
		if len(places) > 3 {
			places = append(places[:2], fmt.Sprintf("%d more places", len(places)-2))
		}
		if places != nil {
			problems = append(problems, diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Path: r.path("serviceAccounts", change.from, "name"),
				Message: fmt.Sprintf("the old name %s stays in %s", change.from, diag.AllOf(places)),
				Hint:    "if it means the account there, change it with a setting or a patch; otherwise waive this",
			})
		}
	}
	return problems
}

func (r *renderer) placesOfOldName(change rename, all []*Object) (places []string) {
	mention, isShared := change.mention(), r.sharesName(change.from)
	for _, o := range all {
		id := kube.Identify(o.Data)
		if id.Kind == "CustomResourceDefinition" {
			continue
		}
		tree.FromData(o.Data).Walk(nil, func(path data.Path, node *tree.Node) bool {
			text := data.Get[string](node.Value)
			if !strings.Contains(text, change.from) || !isProgramText(o.Data, path) && !userName().MatchString(text) {
				return true
			}
			if beside := data.Get[string](data.At(o.Data, path.Parent()), "namespace"); text == change.from && beside != "" && beside != change.namespace {
				return true
			}
			if slices.ContainsFunc(mention.FindAllStringSubmatch(text, -1), func(parts []string) bool {
				sense := change.senseOf(strings.Join(labelsOf(o.Data, path), " "), parts[1], parts[2], isShared)
				return sense == theAccount || sense == unclear && o.renderer == r
			}) {
				places = append(places, fmt.Sprintf("%s of %s", path, id))
			}
			return true
		})
	}
	return places
}

// sharesName reports whether a namespace, a container or an object has the name of an account.
// Roles and their bindings mostly do, and text rarely names those.
func (r *renderer) sharesName(name string) bool {
	for _, o := range r.Objects {
		if id := kube.Identify(o.Data); id.Namespace == name || id.Name == name && !isAccount(id) && id.Group != "rbac.authorization.k8s.io" {
			return true
		}
		for _, container := range kube.Containers(o.Data) {
			if container["name"] == name {
				return true
			}
		}
	}
	return false
}

// isProgramText reports whether Kubernetes gives no meaning to the text at path.
func isProgramText(object kube.Object, path data.Path) bool {
	under := func(keys ...string) bool {
		return slices.ContainsFunc(path, func(step data.Step) bool { return slices.Contains(keys, step.Key) })
	}
	if under("annotations") {
		return true
	}
	if under("metadata", "labels", "selector", "matchLabels", "matchExpressions") {
		return false
	}
	return api.TypeOf(object) == nil || under("args", "command", "data", "stringData", "expression", "parameters") || under("env") && path.LastKey() == "value"
}

// mention matches the old name as a word, with a little of the line before it and what follows it.
func (c rename) mention() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^|.{0,80}?[^\w\n-])` + regexp.QuoteMeta(c.from) + `(\.\w|:\d|[^\w-]|$)`)
}

// A sense is what a mention of the old name seems to mean.
type sense uint8

const (
	somethingElse sense = iota
	unclear
	theAccount
)

// senseOf judges a mention by the labels of its field and the text around it.
func (c rename) senseOf(labels, before, after string, isShared bool) sense {
	words := strings.Fields(labels + " " + before)
	context := strings.Join(words[max(0, len(words)-2):], " ")
	// It may be part of a host's name, a path or an image.
	isPart := len(after) > 1 || after == "/" || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "/") && !strings.HasSuffix(before, c.namespace+"/")
	switch user := namespaceOfUser().FindStringSubmatch(before); {
	case user != nil && user[1] != c.namespace:
		return somethingElse
	case accountWord().MatchString(context):
		return theAccount
	case isPart, isShared && otherWord().MatchString(context):
		return somethingElse
	}
	return unclear
}

var (
	namespaceOfUser = memo.Regexp(`system:serviceaccount:([a-z0-9-]+):$`)
	accountWord     = memo.Regexp(`(?i)(service[-_ ]?accounts?|(^|[^a-z])k?sa)([-_.]?(names?|ref))?([^\w-]|$)`)
	// otherWord matches what says that a name is that of something else.
	otherWord = memo.Regexp(`(?i)service|svc|secret|config|deployment|daemon_?set|container|namespace|webhook|dns|host|server|lease|election|release|class|label|app|job`)
)
