package newaddon

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/tree"
)

const rbacGroup = "rbac.authorization.k8s.io"

// A home is the namespace that the setting stands for.
type home struct {
	name string
	// shared is set for a namespace that every cluster has. A reference into it
	// may be to something that stays there when the addon moves.
	shared bool
	// residents holds the objects in it, by "Kind/name" and by "/name".
	residents map[string]bool
	// namespacedKinds holds, by "group/Kind", the custom resources that need a namespace.
	namespacedKinds map[string]bool

	// inText finds the name in a Service's address and an account's user name, and inFlag in a flag.
	inText, inFlag *regexp.Regexp
	// inSetting finds it, with what is before and after, in a configuration file, a query or a command.
	inSetting *regexp.Regexp
	// doubts lists the objects with text that may or may not mean the addon's namespace, and stays as it is.
	doubts []string
}

// extractNamespace makes the objects of the addon's namespace, and the references to them, follow the setting.
func (c *conversion) extractNamespace() {
	h := newHome(c.chooseNamespace(), c.objects)
	homeless := 0
	for _, o := range c.objects {
		if namespaced, _ := api.Namespaced(o.ID); namespaced && o.Namespace == "" {
			homeless++
		} else if h.namespacedKinds[o.Group+"/"+o.Kind] && o.Namespace == "" {
			homeless++
			put(o.draft.Get("metadata"), "namespace", "name", namespaceHole)
		}
		h.settle(o)
	}
	if homeless > 0 {
		c.note("Objects that name no namespace (%d) get the addon's, which is %q unless an instance sets it.", homeless, h.name)
	}
	if h.doubts != nil {
		c.rules = append(c.rules, fmt.Sprintf(`"another namespace": {
when: params.namespace != %s
code: "risky-setting"
severity: "warning"
blame: ["namespace"]
message: %s
hint: "if that means the addon's own namespace, write params.namespace there; then remove this rule from rules.cue"
}`, quote(h.name), quote(fmt.Sprintf("%s is still named in %s", h.name, diag.AllOf(h.doubts)))))
	}
	c.params = slices.Insert(c.params, 0, fmt.Sprintf("// The namespace of the addon's objects.\nnamespace: *%s | string", quote(h.name)))
}

// chooseNamespace prefers that of the main workload, then of most objects, then of most accounts that are bound.
func (c *conversion) chooseNamespace() string {
	if c.main != nil && c.main.Namespace != "" {
		return c.main.Namespace
	}
	var stated, bound []string
	for _, o := range c.objects {
		stated = append(stated, o.Namespace)
		if o.Kind == "Namespace" {
			stated = append(stated, o.Name)
		}
		for _, subject := range data.Get[[]any](o.original, "subjects") {
			bound = append(bound, data.Get[string](subject, "namespace"))
		}
	}
	if c.main != nil { // it names none, so those that do are the exceptions
		stated, bound = bound, nil
	}
	return cmp.Or(commonest(stated), commonest(bound), "default")
}

func commonest(names []string) (best string) {
	counts := map[string]int{}
	for _, name := range names {
		if name == "" {
			continue
		}
		counts[name]++
		if counts[name] > counts[best] {
			best = name
		}
	}
	return best
}

func newHome(name string, objects []*object) *home {
	quoted := regexp.QuoteMeta(name)
	h := &home{
		name: name, shared: name == "default" || strings.HasPrefix(name, "kube-"), residents: map[string]bool{}, namespacedKinds: map[string]bool{},
		inText:    regexp.MustCompile(`([\w-]+)\.` + quoted + `(?:\.svc\b|:\d|$)|system:serviceaccount:` + quoted + `:([\w.-]+)`),
		inFlag:    regexp.MustCompile(`^--?[\w.-]*(?i:namespace)=` + quoted + `$`),
		inSetting: regexp.MustCompile(`((?i:namespaces?)(?:["']? *[:=]~? *\[? *["']?|/)|(?:--namespace|\s-n) +["']?)` + quoted + `([^\w.-]|$)`),
	}
	for _, o := range objects {
		if spec := o.original["spec"]; o.isCRD() && data.Get[string](spec, "scope") == "Namespaced" {
			h.namespacedKinds[data.Get[string](spec, "group")+"/"+data.Get[string](spec, "names", "kind")] = true
		}
		if namespaced, _ := api.Namespaced(o.ID); o.Namespace == name || namespaced && o.Namespace == "" {
			h.residents[o.String()], h.residents["/"+o.Name] = true, true
			if pod, hasPods := kube.PodTemplatePath(o.ID); hasPods {
				h.residents["ServiceAccount/"+data.Get[string](data.At(o.original, pod), "spec", "serviceAccountName")] = true
			}
		}
	}
	return h
}

// moves reports whether an object of the namespace goes where the addon does. An empty kind is any.
func (h *home) moves(kind, name string) bool { return !h.shared || h.residents[kind+"/"+name] }

func (h *home) settle(o *object) {
	o.eachString(func(path data.Path, node *tree.Node, text string) {
		if strings.Contains(text, h.name) {
			node.Value = h.follow(o, path, text)
		}
	})
	// addgen fills these in.
	if namespaced, _ := api.Namespaced(o.ID); namespaced {
		removeHole(o.draft.Get("metadata"))
	}
	if subjects := o.draft.Get("subjects"); subjects != nil && o.Group == rbacGroup {
		for _, subject := range subjects.Items {
			if kind := subject.Get("kind"); kind == nil || kind.Value != "ServiceAccount" {
				continue
			}
			// An account that names no namespace is in its binding's.
			if own := o.draft.Get("metadata", "namespace"); own != nil && subject.Get("namespace") == nil {
				put(subject, "namespace", "name", own.Value)
			}
			removeHole(subject)
		}
	}
}

func removeHole(parent *tree.Node) {
	if namespace := parent.Get("namespace"); namespace != nil && namespace.Value == namespaceHole {
		remove(parent, "namespace")
	}
}

// follow returns a string of an object with a hole wherever it means the addon's namespace.
func (h *home) follow(o *object, path data.Path, text string) string {
	if text == h.name {
		if h.isMeant(o, path) {
			return namespaceHole
		} else if key := strings.ToLower(keyAt(path, 0)); key != "namespace" && strings.HasSuffix(strings.TrimSuffix(key, "s"), "namespace") {
			return h.guess(o, text, namespaceHole)
		}
		return text
	}
	key := keyAt(path, 0)
	flag, value, _ := strings.Cut(text, "=")
	if name, qualified := strings.CutPrefix(value, h.name+"/"); qualified && h.residents["/"+name] {
		return flag + "=" + namespaceHole + "/" + name
	}
	name, qualified := strings.CutPrefix(text, h.name+"/")
	switch {
	case qualified && keyAt(path, 1) == "annotations" && (h.residents["/"+name] || strings.Contains(key, "/inject-ca-from")):
		return namespaceHole + "/" + name
	case (key == "args" || key == "command") && h.inFlag.MatchString(text), !h.shared && text == "system:serviceaccounts:"+h.name:
		return strings.TrimSuffix(text, h.name) + namespaceHole
	}
	text = h.guess(o, text, h.inSetting.ReplaceAllString(text, "${1}"+namespaceHole+"${2}"))
	return h.inText.ReplaceAllStringFunc(text, func(match string) string {
		parts := h.inText.FindStringSubmatch(match)
		service, account := parts[1], parts[2]
		switch {
		case account != "" && h.moves("ServiceAccount", account):
			return "system:serviceaccount:" + namespaceHole + ":" + account
		case h.residents["Service/"+service], !h.shared && strings.HasSuffix(match, ".svc"): // an operator may make it
			return service + "." + namespaceHole + match[len(service+"."+h.name):]
		}
		return match
	})
}

// guess moves a text that names the namespace, unless it may mean something else that lives there.
func (h *home) guess(o *object, text, moved string) string {
	if !h.shared || moved == text {
		return moved
	}
	h.doubts = data.AppendNew(h.doubts, o.String())
	return text
}

// isMeant reports whether a value that equals the namespace's name stands for the addon's namespace.
func (h *home) isMeant(o *object, path data.Path) bool {
	parent := data.At(o.original, path.Parent())
	switch key := keyAt(path, 0); {
	case slices.Equal(path, data.Keys("metadata", "namespace")):
		// A binding must stay with a role that it does not bring, such as one of Kubernetes' own.
		return data.Get[string](o.original, "roleRef", "kind") != "Role" || h.moves("Role", data.Get[string](o.original, "roleRef", "name"))
	case slices.Equal(path, data.Keys("metadata", "name")):
		return o.Kind == "Namespace"
	case key == "namespace" && keyAt(path, 1) == "subjects":
		return h.moves("ServiceAccount", data.Get[string](parent, "name"))
	case key == "namespace":
		return !slices.Contains([]string{"labels", "matchLabels", "selector"}, keyAt(path, 1)) && h.moves("", data.Get[string](parent, "name"))
	case key == "value" && keyAt(path, 1) == "env":
		return strings.HasSuffix(data.Get[string](parent, "name"), "NAMESPACE")
	case key == "args" && path[len(path)-1].Index > 0:
		return h.inFlag.MatchString(fmt.Sprint(data.Get[[]any](parent)[path[len(path)-1].Index-1], "=", h.name))
	case key == "values":
		return !h.shared && data.Get[string](data.At(o.original, path[:len(path)-2]), "key") == nameLabel
	default:
		return !h.shared && (key == nameLabel || key == "matchNames") || key == nameLabel && o.Kind == "Namespace"
	}
}

// nameLabel is the label by which a selector picks one namespace.
const nameLabel = "kubernetes.io/metadata.name"
