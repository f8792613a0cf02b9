// Package difftest holds updates of Kubernetes objects with their outcomes. The
// unit tests hold package diff to them, and the end-to-end tests hold both to real servers.
package difftest

import (
	_ "embed"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

//go:embed updates.yaml
var table []byte

// An Update changes an object whose name no other update uses.
type Update struct {
	Name          string
	Before, After kube.Object
	// Want is the action on the newest Kubernetes, or "none".
	Want string
	// Since is the first minor release that has every field of both objects.
	Since int64
	// Bound is set for a claim that has to be bound before it is changed.
	Bound bool
}

// Updates returns every update of the table.
func Updates(t testing.TB) []Update {
	t.Helper()
	var families []any
	if err := yaml.Unmarshal(table, &families); err != nil {
		t.Fatal(err)
	}
	var updates []Update
	for _, family := range families {
		for _, row := range data.Items[data.Map](family, "updates") {
			base := data.Get[kube.Object](family, "object")
			name := fmt.Sprint("case", len(updates))
			if base["kind"] == "CustomResourceDefinition" {
				base = set(t, base, data.Map{"spec.group": name + ".example.com"})
				name = "widgets." + name + ".example.com"
			}
			base = set(t, set(t, base, data.Map{"metadata.name": name}), row["with"])
			updates = append(updates, Update{
				Name:   fmt.Sprintf("%s %v to %v", kube.Identify(base), row["from"], row["to"]),
				Before: set(t, base, row["from"]),
				After:  set(t, base, row["to"]),
				Want:   data.Get[string](row, "want"),
				Since:  max(data.Get[int64](row, "since"), data.Get[int64](family, "since")),
				Bound:  data.Get[bool](family, "bound"),
			})
		}
	}
	return updates
}

func set(t testing.TB, object kube.Object, valuesByPath any) kube.Object {
	t.Helper()
	for text, value := range data.Get[data.Map](valuesByPath) {
		path, err := data.ParsePath(text)
		if err != nil {
			t.Fatal(err)
		}
		object = data.With(object, path, value).(kube.Object)
	}
	return object
}
