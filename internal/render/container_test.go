package render

import (
	"reflect"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
)

func words(text string) (list []any) {
	for word := range strings.FieldsSeq(text) {
		list = append(list, word)
	}
	return list
}

func TestWithoutFlags(t *testing.T) {
	for _, test := range []struct{ args, replacements, want string }{
		{"controller --v=2 --vmodule=x", "--v=4", "controller --vmodule=x"},
		{"-v=2 --a", "--v 4", "--a"},
		{"--port 80 --a", "--port=90", "--a"},
		{"--quiet --a b", "--quiet=false", "--a b"},
		{"--gate=A --gate=B serve", "--gate=C", "serve"},
		{"--offset -1 --limit -1", "--offset -1", "--limit -1"},
		{"-- file", "--", "-- file"},
	} {
		if got := withoutFlags(words(test.args), words(test.replacements)); !reflect.DeepEqual(got, words(test.want)) {
			t.Errorf("%q less %q is %q, want %q", test.args, test.replacements, got, test.want)
		}
	}
}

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
		if got := mirrored(reference, mirrors); got != want {
			t.Errorf("%s moves to %s, want %s", reference, got, want)
		}
	}
}
