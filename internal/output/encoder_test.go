package output_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

func TestEncoderEqualsYAML(t *testing.T) {
	encoder := output.NewEncoder()
	for _, text := range append(hardStrings(), "containers", "env", "spec", strings.Repeat("long key ", 20), "\xff", "a\n\n  b\n \nc") {
		env := []any{data.Map{"name": text, "value": text}, text, []any{text}, data.Map{}, nil}
		containers := []any{
			data.Map{"name": "shared"}, data.Map{"args": []any{text}, text: text}, data.Map{"env": env}, data.Map{"spec": data.Map{text: text}},
			data.Map{"env": []any{}, "spec": data.Map{}}, data.Map{}, text,
		}
		pod := data.Map{"metadata": data.Map{text: text}, "spec": data.Map{"containers": containers, "hostname": text}}
		for _, object := range []kube.Object{
			data.Merge(pod, data.Map{"apiVersion": "v1", "kind": "Pod"}),
			{"apiVersion": "apps/v1", "kind": "Deployment", "spec": data.Map{"template": pod}},
		} {
			if got, err := encoder.Encode(object); err != nil || !bytes.Equal(got.AppendTo(nil), encode(t, object)) {
				t.Fatalf("for %q: %v\n%s\nwant\n%s", text, err, got, encode(t, object))
			}
		}
	}
}

// TestEncoderEqualsYAMLOnGeneratedObjects holds the encoder's own layout against the library's.
func TestEncoderEqualsYAMLOnGeneratedObjects(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2)), append(hardStrings(), "containers", "env", "spec", "template")}
	encoder := output.NewEncoder()
	for range 4000 {
		object := kube.Object{"kind": "Demo", "spec": g.value(4), g.text(): g.value(2)}
		if got, err := encoder.Encode(object); err != nil || !bytes.Equal(got.AppendTo(nil), encode(t, object)) {
			t.Fatalf("%v\n%s\nwant\n%s", err, got.AppendTo(nil), encode(t, object))
		}
	}
}

type generator struct {
	*rand.Rand
	hard []string
}

func (g generator) text() string {
	parts := []string{"a", "e", "on", "7", "-", "--", " ", ":", "/", ".", "\n", string(rune(' ' + g.IntN(96))), strings.Repeat("k", 126+g.IntN(3))}
	switch g.IntN(6) {
	case 0:
		return g.hard[g.IntN(len(g.hard))]
	case 1, 2:
		return []string{"containers", "env", "spec", "name"}[g.IntN(4)]
	}
	text := []string{parts[g.IntN(6)]}
	for range g.IntN(4) {
		text = append(text, parts[g.IntN(len(parts))])
	}
	return strings.Join(text, "")
}

func (g generator) value(depth int) any {
	switch kind := g.IntN(3 + 2*min(depth, 3)); {
	case kind == 0:
		return []any{nil, true, int64(-3), 0.5}[g.IntN(4)]
	case kind < 3:
		return g.text()
	case kind%2 == 0:
		items := make([]any, g.IntN(4))
		for i := range items {
			items[i] = g.value(depth - 1)
		}
		return items
	}
	fields := data.Map{}
	for range g.IntN(4) {
		fields[g.text()] = g.value(depth - 1)
	}
	return fields
}
