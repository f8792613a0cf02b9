package api

import (
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/version"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// A Kind is a built-in kind in one API version. Its lifetime is the releases that serve it.
type Kind struct {
	Lifetime
	Name       string
	APIVersion string
	Namespaced bool
	// Optional marks an alpha or beta API that a cluster serves only if told to.
	Optional bool
	// Deprecated is the minor release that deprecates the API version, or 0.
	Deprecated int

	typeName string
}

// Type returns the type of the kind's objects.
func (k Kind) Type() *Type { return typeNamed(k.typeName) }

// Group returns the kind's API group, which is empty for the core group.
func (k Kind) Group() string {
	group, _ := kube.SplitAPIVersion(k.APIVersion)
	return group
}

var decodedKinds sync.Map // by name

// Kinds returns every API version that has ever had a kind of this name, the
// most stable first. The caller must not change the result.
func Kinds(name string) []Kind {
	if kinds, ok := decodedKinds.Load(name); ok {
		return kinds.([]Kind)
	}
	var kinds []Kind
	for line := range strings.Lines(kindTable.block(name)) {
		r := parseRow(line)
		_, clusterScoped := r.attribute(" scope=")
		_, optional := r.attribute(" served=")
		kinds = append(kinds, Kind{r.lifetime(), name, r.name, !clusterScoped, optional, r.minor(" deprecated="), r.typ})
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int {
		_, aVersion := kube.SplitAPIVersion(a.APIVersion)
		_, bVersion := kube.SplitAPIVersion(b.APIVersion)
		return version.CompareKubeAwareVersionStrings(bVersion, aVersion)
	})
	decodedKinds.Store(name, kinds)
	return kinds
}

// KindNames returns the name of every built-in kind.
func KindNames() []string { return slices.Collect(kindTable.headings()) }

// KindOf returns the built-in kind that an object states, whichever releases serve it.
func KindOf(object kube.Object) (Kind, bool) {
	apiVersion := data.Get[string](object, "apiVersion")
	for _, kind := range Kinds(data.Get[string](object, "kind")) {
		if kind.APIVersion == apiVersion {
			return kind, true
		}
	}
	return Kind{}, false
}

// TypeOf returns the type of a built-in object, and nil for any other.
func TypeOf(object kube.Object) *Type {
	if kind, ok := KindOf(object); ok {
		return kind.Type()
	}
	return nil
}

// IsBuiltinGroup reports whether an API group is, or was, part of Kubernetes itself.
func IsBuiltinGroup(group string) bool {
	return group == "" || strings.Contains(string(kindTable), "\t"+group+"/")
}

// Namespaced reports whether objects of this group and kind live in a
// namespace, and whether the kind is built in.
func Namespaced(id kube.ID) (namespaced, known bool) {
	for _, kind := range Kinds(id.Kind) {
		if kind.Group() == id.Group {
			return kind.Namespaced, true
		}
	}
	return false, false
}
