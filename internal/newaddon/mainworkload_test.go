package newaddon_test

import (
	"fmt"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/newaddon"
)

// workload takes "KIND NAME CONTAINER=IMAGE[,ARGUMENT]...".
func workload(summary string) string {
	words := strings.Fields(summary)
	text := fmt.Appendf(nil, "---\napiVersion: apps/v1\nkind: %s\nmetadata: {name: %s}\nspec:\n  template:\n    spec:\n      containers:\n", words[0], words[1])
	for _, container := range words[2:] {
		name, rest, _ := strings.Cut(container, "=")
		image, argument, _ := strings.Cut(rest, ",")
		text = fmt.Appendf(text, "      - {name: %s, image: %q, args: [%s]}\n", name, image, argument)
	}
	return string(text)
}

func TestMainWorkload(t *testing.T) {
	suite := []string{"Deployment ship-db db=postgres:17", "Deployment ship-sso sso=r.io/other/sso:3", "Deployment ship-server app=r.io/ship/shipcd:v2", "StatefulSet ship-worker app=r.io/ship/shipcd:v2"}
	storage := []string{
		"DaemonSet csi-disk-node registrar=r.io/sig/registrar:v2 driver=r.io/acme/cloud:v1",
		"Deployment csi-disk-controller csi-resizer=r.io/sig/csi-resizer:v5,--csi-address=/s probe=r.io/sig/livenessprobe:v2 driver=r.io/acme/cloud:v1",
	}
	for _, test := range []struct {
		name, main string
		workloads  []string
		want       string
	}{
		{"ship-cd", "", suite, "Deployment/ship-server, and the main image is r.io/ship/shipcd:v2."},
		{"delivery", "", suite, "Deployment/ship-server, and the main image is r.io/ship/shipcd:v2."},
		{"disk-csi", "", storage, "Deployment/csi-disk-controller, and the main image is r.io/acme/cloud:v1."},
		{"horn", "", []string{"Deployment horn-ui ui=horn/horn-ui:v1", "DaemonSet horn-manager manager=horn/horn-manager:v1"}, "DaemonSet/horn-manager,"},
		{"op", "", []string{"Deployment op proxy=r.io/a/rbac-proxy:v9 manager=r.io/b/manager:v1"}, "r.io/b/manager:v1."},
		{"edge-proxy", "", []string{"Deployment edge agent=r.io/a/agent:v9 proxy=r.io/b/edge-proxy:v1"}, "r.io/b/edge-proxy:v1."},
		{"ship", "ship-sso", suite, "Deployment/ship-sso, and the main image is r.io/other/sso:3."},
		{"ship", "StatefulSet/ship-worker", suite, "StatefulSet/ship-worker,"},
		{"disk", "csi-disk-node", storage, "DaemonSet/csi-disk-node, and the main image is r.io/acme/cloud:v1."},
		{"disk", "csi-disk-node/registrar", storage, "r.io/sig/registrar:v2."},
		{"disk", "csi-disk-node/x", storage, "--main names no container of csi-disk-node; it takes driver or registrar"},
		{"disk", "x", storage, `--main takes csi-disk-controller or csi-disk-node, not "x"`},
	} {
		var text strings.Builder
		for _, summary := range test.workloads {
			text.WriteString(workload(summary))
		}
		addon, _, err := newaddon.Convert(test.name, test.main, []*diag.Source{diag.NewSource("in.yaml", []byte(text.String()))})
		if got := fmt.Sprint(addon.Notes, err); !strings.Contains(got, test.want) {
			t.Errorf("%s with --main %q: got %s, want %s", test.name, test.main, got, test.want)
		}
	}
}
