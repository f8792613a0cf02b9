package render

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

// A rename gives one of the addon's service accounts the user's name for it.
type rename struct{ namespace, from, to string }

func (c rename) old() kube.ID {
	return kube.ID{Kind: "ServiceAccount", Namespace: c.namespace, Name: c.from}
}

func (r *renderer) findRenames(drafts []manifest.Object) {
	r.Renamed = map[kube.ID]string{}
	for _, draft := range drafts {
		id := kube.Identify(draft.Data)
		if !isAccount(id) {
			continue
		}
		r.Accounts = append(r.Accounts, id.Name)
		if to := data.Get[string](r.settings, "serviceAccounts", id.Name, "name"); to != "" {
			r.renames = append(r.renames, rename{cmp.Or(id.Namespace, data.Get[string](r.Params, "namespace")), id.Name, to})
			r.Renamed[r.renames[len(r.renames)-1].old()] = to
		}
	}
}

// renamed returns an account's final name. An empty namespace stands for any.
func (r *renderer) renamed(namespace, name string) string {
	for _, change := range r.renames {
		if change.from == name && (namespace == "" || namespace == change.namespace) {
			return change.to
		}
	}
	return name
}

// renameTo returns the index of the rename that gives an account a name, or -1.
func (r *renderer) renameTo(name string) int {
	return slices.IndexFunc(r.renames, func(change rename) bool { return change.to == name })
}

// userName matches the name under which an account authenticates.
var userName = memo.Regexp(`system:serviceaccount:([a-z0-9-]+):([a-z0-9.-]*[a-z0-9])`)

// assignment matches a flag, or a line of a script or configuration file, that gives an account's name.
var assignment = memo.Regexp(`(?i)(?:-service-?account(?:-?name)? +|service[-_]?accounts?(?:[-_.]?(?:names?|ref))?["']?(?: *= *|: +))["']?([\w.:/-]+)`)

// followRenames changes the object's references to renamed accounts. Custom resources and programs refer
// to them too, so a reference is any text that the field, variable or flag around it calls a service account.
func (r *renderer) followRenames(o *Object) {
	id := kube.Identify(o.Data)
	if r.renames == nil || id.Kind == "CustomResourceDefinition" {
		return
	}
	draft := o.Data
	tree.FromData(draft).Walk(nil, func(path data.Path, node *tree.Node) bool {
		text, isText := node.Value.(string)
		if !isText {
			return true
		}
		followed := userName().ReplaceAllStringFunc(text, func(user string) string {
			parts := userName().FindStringSubmatch(user)
			return strings.TrimSuffix(user, parts[2]) + r.renamed(parts[1], parts[2])
		})
		followed = assignment().ReplaceAllStringFunc(followed, func(found string) string {
			name := assignment().FindStringSubmatch(found)[1]
			return strings.TrimSuffix(found, name) + r.renamed(id.Namespace, name)
		})
		if r.renamed("", text) != text && slices.ContainsFunc(labelsOf(draft, path), accountLabel().MatchString) {
			followed = r.renamed(cmp.Or(data.Get[string](data.At(draft, path.Parent()), "namespace"), id.Namespace), text)
		}
		if followed != text {
			o.set(path, followed)
		}
		return false
	})
}

// labelsOf returns the words that say what the text at path is: its key, its variable or the flag before it.
func labelsOf(object kube.Object, path data.Path) []string {
	if len(path) < 2 {
		return nil
	}
	last, above := path[len(path)-1], path[len(path)-2].Key
	parent := data.At(object, path.Parent())
	labels := []string{last.Key}
	switch {
	case above == "metadata" || strings.HasSuffix(strings.ToLower(above), "labels"):
		return nil
	case above == "resourceNames":
		labels = data.Items[string](data.At(object, path[:len(path)-2]), "resources")
	case last.InList && last.Index > 0 && (above == "args" || above == "command"):
		if before := data.Get[string](data.Get[[]any](parent)[last.Index-1]); !strings.Contains(before, "=") {
			labels = []string{kube.FlagName(before)}
		}
	case last.InList:
		labels = []string{above}
	case last.Key == "name":
		labels = []string{above, data.Get[string](parent, "kind")}
	case last.Key == "value":
		labels = []string{data.Get[string](parent, "name")}
	}
	return labels
}

// accountLabel matches serviceAccountName, SERVICE_ACCOUNT, --service-account and the
// like, and not what only belongs to an account, such as serviceAccountSecret.
var accountLabel = memo.Regexp(`(?i)service[-_]?accounts?([-_.]?(names?|ref)|/token)?$`)
