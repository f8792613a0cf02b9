package kube_test

import (
	"strings"
	"testing"

	"addgen.dev/addgen/internal/kube"
)

func TestWithoutFlags(t *testing.T) {
	for _, test := range []struct{ args, replacements, want string }{
		{"controller --v=2 --vmodule=x", "--v=4", "controller --vmodule=x"},
		{"-v=2 --a", "--v 4", "--a"},
		{"--port 80 --a", "--port=90", "--a"},
		{"--quiet --a b", "--quiet=false", "--a b"},
		{"--quiet serve", "--quiet=false", "serve"},
		{"--quiet serve", "--quiet --a", "serve"},
		{"--quiet true serve", "--quiet false", "serve"},
		{"--gate=A --gate=B serve", "--gate=C", "serve"},
		{"--offset -1 --limit -1", "--offset -1", "--limit -1"},
		{"-- file", "--", "-- file"},
		{"--quiet -- file", "--quiet", "-- file"},
	} {
		kept := kube.WithoutFlags(strings.Fields(test.args), strings.Fields(test.replacements), strings.Clone)
		if got := strings.Join(kept, " "); got != test.want {
			t.Errorf("%q less %q is %q, want %q", test.args, test.replacements, got, test.want)
		}
	}
}
