package render

import (
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

func TestMirrored(t *testing.T) {
	mirrors := data.Map{"docker.io": "m.example/hub", "docker.io/calico": "m.example/calico", "host:5000": "m.example", "quay.io/a/": "m.example/a/"}
	for reference, want := range map[string]string{
		"busybox":                    "m.example/hub/library/busybox",
		"calico/node:v3":             "m.example/calico/node:v3",
		"docker.io/calicoctl/x:v1":   "m.example/hub/calicoctl/x:v1",
		"host:5000/app:v1@sha256:ab": "m.example/app:v1@sha256:ab",
		"quay.io/a/b":                "m.example/a/b",
		"quay.io/ab":                 "quay.io/ab",
	} {
		image := kube.ParseImage(reference)
		_, image.Repository = Cluster{Facts: data.Map{"registryMirrors": mirrors}}.mirrorOf(image.Repository)
		if got := image.String(); got != want {
			t.Errorf("%s moves to %s, want %s", reference, got, want)
		}
	}
}
