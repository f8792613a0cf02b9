//go:build e2e

package e2e

import (
	"net/http"
	"strings"
	"testing"
)

// The other tests trust the harness to tell acceptance, warnings and refusal apart.
func TestHarnessRelaysVerdicts(t *testing.T) {
	s := startServer(t, "1.34")
	objects := parseObjects(t, `
{apiVersion: v1, kind: ConfigMap, metadata: {name: stored}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: tried, finalizers: [example.com/a]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: misspelled}, date: {}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: outdated}}
---
{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: removed}}
`)
	s.mustApply(t, objects[0])
	if answer := s.dryRun(t, objects[1]); !answer.accepted() || len(answer.warnings) > 0 {
		t.Errorf("a valid object: %+v", answer)
	}
	if answer := s.dryRun(t, objects[2]); answer.accepted() || !strings.Contains(answer.message, ".date") {
		t.Errorf("an unknown field: %+v", answer)
	}
	if answer := s.dryRun(t, objects[3]); !answer.accepted() || len(answer.warnings) != 1 {
		t.Errorf("a deprecated kind: %+v", answer)
	}
	if answer := s.dryRun(t, objects[4]); answer.status != http.StatusNotFound {
		t.Errorf("a removed kind: %+v", answer)
	}
	if names, _ := mustRun(t, s.kubectl(t, "get", "configmaps", "-o", "name")); names != "configmap/stored\n" {
		t.Errorf("the server holds %q", names)
	}
}
