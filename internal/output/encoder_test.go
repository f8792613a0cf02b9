package output_test

import (
	"bytes"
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
