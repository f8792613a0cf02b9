package output_test

import (
	"bytes"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

func TestEncoderEqualsYAML(t *testing.T) {
	var encoder output.Encoder
	for _, text := range append(hardStrings(), "containers: \"\\0\"\n", "a\n\n  b\n \nc") {
		containers := []any{data.Map{"name": "shared"}, data.Map{"args": []any{text}, text: text}, text}
		pod := data.Map{"metadata": data.Map{text: text}, "spec": data.Map{"containers": containers, "hostname": text}}
		for _, object := range []kube.Object{
			data.Merge(pod, data.Map{"apiVersion": "v1", "kind": "Pod"}),
			{"apiVersion": "apps/v1", "kind": "Deployment", "spec": data.Map{"template": pod}},
		} {
			if got, err := encoder.YAML(object); err != nil || !bytes.Equal(got, encode(t, object)) {
				t.Fatalf("for %q: %v\n%s\nwant\n%s", text, err, got, encode(t, object))
			}
		}
	}
}
