package kube_test

import (
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

func TestLifecycleHook(t *testing.T) {
	const helm, argo = "helm.sh/hook", "argocd.argoproj.io/hook"
	for _, test := range []struct {
		annotations data.Map
		want        string
	}{
		{nil, ""},
		{data.Map{helm: ""}, ""},
		{data.Map{helm: "test"}, helm},
		{data.Map{helm: "test-success"}, helm},
		{data.Map{helm: "pre-delete, Post-Rollback"}, helm},
		{data.Map{helm: "pre-delete, pre-install"}, ""},
		{data.Map{helm: "post-upgrade"}, ""},
		{data.Map{argo: "PostDelete"}, argo},
		{data.Map{argo: "SyncFail"}, argo},
		{data.Map{argo: "Skip"}, ""},
		{data.Map{argo: "PreSync,PreDelete"}, ""},
		{data.Map{helm: "test", argo: "Skip"}, helm},
	} {
		got, found := kube.LifecycleHook(data.Map{"metadata": data.Map{"annotations": test.annotations}})
		if got != test.want || found != (test.want != "") {
			t.Errorf("%v: got %q, %t; want %q", test.annotations, got, found, test.want)
		}
	}
}
