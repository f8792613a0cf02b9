package validate

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// A reference is a value that names another object, or a key or port of one.
type reference struct {
	// path leads to the name.
	path   data.Path
	target kube.ID
	// expected marks a target that an addon supplies itself, as opposed to one that users often do.
	expected bool
	// key, if set, must be among the target's data. keyPath leads to it.
	key     string
	keyPath data.Path
	// port, if set, must be among those of the target, a Service. keyPath leads to it.
	port int
}

const (
	rbacGroup      = "rbac.authorization.k8s.io"
	admissionGroup = "admissionregistration.k8s.io"
)

// A finder collects the references of one object.
type finder struct {
	namespace  string
	references []reference
	seen       map[namedKey]bool
}

type namedKey struct {
	target kube.ID
	key    string
	port   int
}

func findReferences(id kube.ID, object kube.Object) []reference {
	f := &finder{namespace: id.Namespace, seen: map[namedKey]bool{}}
	if template, hasPods := kube.PodTemplatePath(id); hasPods {
		f.inPod(data.Get[data.Map](data.At(object, template), "spec"), template.Key("spec"))
		for path, container := range kube.Containers(object) {
			f.inContainer(container, path)
		}
	}
	switch (groupKind{id.Group, id.Kind}) {
	case groupKind{rbacGroup, "RoleBinding"}, groupKind{rbacGroup, "ClusterRoleBinding"}:
		f.inBinding(object)
	case groupKind{admissionGroup, "MutatingWebhookConfiguration"}, groupKind{admissionGroup, "ValidatingWebhookConfiguration"}:
		for i := range data.Get[[]any](object, "webhooks") {
			f.inService(object, data.Keys("webhooks").Index(i).Key("clientConfig", "service"))
		}
	case groupKind{"apiregistration.k8s.io", "APIService"}:
		f.inService(object, data.Keys("spec", "service"))
	case groupKind{"apiextensions.k8s.io", "CustomResourceDefinition"}:
		f.inService(object, data.Keys("spec", "conversion", "webhook", "clientConfig", "service"))
	}
	return f.references
}

// add leaves out repeats, and the objects that Kubernetes makes itself.
func (f *finder) add(ref reference) {
	builtin := false
	switch name := ref.target.Name; ref.target.Kind {
	case "ServiceAccount":
		builtin = name == "default"
	case "ConfigMap":
		builtin = name == "kube-root-ca.crt" || name == "extension-apiserver-authentication"
	case "PriorityClass":
		builtin = strings.HasPrefix(name, "system-")
	case "Role":
		builtin = strings.HasPrefix(name, "system:") || name == "extension-apiserver-authentication-reader"
	case "ClusterRole":
		builtin = strings.HasPrefix(name, "system:") || slices.Contains([]string{"cluster-admin", "admin", "edit", "view"}, name)
	}
	if named := (namedKey{ref.target, ref.key, ref.port}); !builtin && ref.target.Name != "" && !f.seen[named] {
		f.seen[named] = true
		f.references = append(f.references, ref)
	}
}

func (f *finder) inBinding(binding kube.Object) {
	role := kube.ID{Group: rbacGroup, Kind: data.Get[string](binding, "roleRef", "kind"), Name: data.Get[string](binding, "roleRef", "name")}
	if role.Kind == "Role" {
		role.Namespace = f.namespace
	}
	if role.Kind == "ClusterRole" || role.Kind == "Role" && binding["kind"] == "RoleBinding" {
		f.add(reference{path: data.Keys("roleRef", "name"), target: role, expected: true})
	}
	for i, subject := range data.Get[[]any](binding, "subjects") {
		account := kube.ID{Kind: data.Get[string](subject, "kind"), Name: data.Get[string](subject, "name")}
		account.Namespace = cmp.Or(data.Get[string](subject, "namespace"), f.namespace)
		if account.Kind == "ServiceAccount" && account.Namespace != "" {
			f.add(reference{path: data.Keys("subjects").Index(i).Key("name"), target: account})
		}
	}
}

// inService adds the Service that the API server is to call, and its port.
func (f *finder) inService(object kube.Object, path data.Path) {
	const defaultPort = 443
	service := data.Get[data.Map](data.At(object, path))
	ref := reference{path: path.Key("name"), target: kube.ID{Kind: "Service", Namespace: data.Get[string](service, "namespace"), Name: data.Get[string](service, "name")}}
	f.add(ref)
	if ref.port, ref.keyPath = workload.Count(service["port"], defaultPort), path.Key("port"); ref.port > 0 {
		f.add(ref)
	}
}

func (f *finder) inPod(spec data.Map, path data.Path) {
	f.add(reference{path: path.Key("priorityClassName"), target: kube.ID{Group: "scheduling.k8s.io", Kind: "PriorityClass", Name: data.Get[string](spec, "priorityClassName")}})
	for _, key := range []string{"serviceAccountName", "serviceAccount"} {
		if name := data.Get[string](spec, key); name != "" {
			f.add(reference{path: path.Key(key), target: kube.ID{Kind: "ServiceAccount", Namespace: f.namespace, Name: name}, expected: true})
			break
		}
	}
	for i, volume := range data.Get[[]any](spec, "volumes") {
		at := path.Key("volumes").Index(i)
		f.inSource(volume, at, "configMap", "ConfigMap", "name")
		f.inSource(volume, at, "secret", "Secret", "secretName")
		for j, source := range data.Get[[]any](volume, "projected", "sources") {
			at := at.Key("projected", "sources").Index(j)
			f.inSource(source, at, "configMap", "ConfigMap", "name")
			f.inSource(source, at, "secret", "Secret", "name")
		}
	}
}

func (f *finder) inContainer(container data.Map, path data.Path) {
	for i, variable := range data.Get[[]any](container, "env") {
		if from := data.Get[data.Map](variable, "valueFrom"); from != nil {
			at := path.Key("env").Index(i).Key("valueFrom")
			f.inSource(from, at, "configMapKeyRef", "ConfigMap", "name")
			f.inSource(from, at, "secretKeyRef", "Secret", "name")
		}
	}
	for i, from := range data.Get[[]any](container, "envFrom") {
		at := path.Key("envFrom").Index(i)
		f.inSource(from, at, "configMapRef", "ConfigMap", "name")
		f.inSource(from, at, "secretRef", "Secret", "name")
	}
}

// inSource adds the ConfigMap or Secret that a field of parent names, and the keys that it reads from it.
func (f *finder) inSource(parent any, path data.Path, field, kind, nameKey string) {
	source := data.Get[data.Map](parent, field)
	if source == nil || data.Get[bool](source, "optional") {
		return
	}
	path = path.Key(field)
	whole := reference{path: path.Key(nameKey), target: kube.ID{Kind: kind, Namespace: f.namespace, Name: data.Get[string](source, nameKey)}}
	addKey := func(holder any, at data.Path) {
		if key := data.Get[string](holder, "key"); key != "" {
			f.add(reference{path: whole.path, target: whole.target, key: key, keyPath: at.Key("key")})
		}
	}
	addKey(source, path)
	for i, item := range data.Get[[]any](source, "items") {
		addKey(item, path.Key("items").Index(i))
	}
	whole.expected = kind == "ConfigMap" // users supply Secrets themselves
	f.add(whole)
}
