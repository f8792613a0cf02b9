//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"net/http"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/diff/difftest"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

// Each update is judged twice, against the old manifest and against what the
// server made of it, and both verdicts have to be the server's.
func TestDiffAgreesWithTheServer(t *testing.T) {
	for _, release := range []string{"1.34", "1.29", "1.17"} {
		t.Run(release, func(t *testing.T) {
			s := startServer(t, release)
			for _, object := range parseObjects(t, `
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: expandable}, provisioner: a, allowVolumeExpansion: true}`) {
				s.mustApply(t, object)
			}
			tried := 0
			for _, update := range difftest.Updates(t) {
				if update.Since <= int64(s.version.Minor) {
					tried++
					t.Run(update.Name, func(t *testing.T) { checkUpdate(t, s, update) })
				}
			}
			t.Logf("%d updates", tried)
		})
	}
}

func checkUpdate(t *testing.T, s *server, update difftest.Update) {
	live := storeForUpdate(t, s, update)
	if report := diffAgainst(t, s, live, update.Before); len(report.Groups) > 0 {
		t.Errorf("the stored object differs from its manifest:\n%s", report.Text(false))
	}
	answer := s.dryRun(t, update.After)
	for source, before := range map[string]kube.Object{"manifest": update.Before, "stored object": live} {
		report := diffAgainst(t, s, before, update.After)
		sameTemplate := bytes.Equal(data.AppendKey(nil, data.Get[any](live, "spec", "template")), data.AppendKey(nil, data.Get[any](answer.body, "spec", "template")))
		switch {
		case has(report, diff.Recreate) == answer.accepted():
			t.Errorf("the server answers %d %s, but against the %s:\n%s", answer.status, answer.message, source, report.Text(false))
		case answer.accepted() && live["kind"] == "Deployment" && has(report, diff.Restart) == sameTemplate:
			t.Errorf("the stored template stays the same: %t, but against the %s:\n%s", sameTemplate, source, report.Text(false))
		}
	}
}

func has(report *diff.Report, action diff.Action) bool {
	return len(report.Groups) > 0 && report.Groups[0].Action == action
}

// storeForUpdate applies the old object, does the part of the missing controllers, and reads it back.
func storeForUpdate(t *testing.T, s *server, update difftest.Update) kube.Object {
	s.mustApply(t, update.Before)
	live := s.send(t, http.MethodGet, update.Before, "").body
	if update.Bound {
		bound := data.With(live, data.Keys("status"), data.Map{"phase": "Bound", "capacity": data.Map{"storage": "1Gi"}})
		answer := s.mustRequest(t, http.MethodPut, "/api/v1/namespaces/default/persistentvolumeclaims/"+kube.Identify(live).Name+"/status", bound.(kube.Object))
		if !answer.accepted() {
			t.Fatal(answer.message)
		}
		return answer.body
	}
	if live["kind"] == "CustomResourceDefinition" { // its names are fixed only once it is established
		s.waitFor(t, "the definition", func() bool {
			live = s.send(t, http.MethodGet, update.Before, "").body
			return isEstablished(live)
		})
	}
	return live
}

func isEstablished(definition kube.Object) bool {
	for _, condition := range data.Items[data.Map](definition, "status", "conditions") {
		if condition["type"] == "Established" {
			return condition["status"] == "True"
		}
	}
	return false
}

func diffAgainst(t *testing.T, s *server, before, after kube.Object) *diff.Report {
	t.Helper()
	old, err := json.Marshal(before)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := output.YAML(after)
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := diff.Read("before", bytes.NewReader(old))
	if err != nil {
		t.Fatal(err)
	}
	objects := []diff.Object{{ID: kube.Identify(after), Content: after, YAML: encoded}}
	comparison := baseline.Compare(diff.Options{})
	comparison.Add(diff.Cluster{Version: s.version, Objects: objects})
	report, err := comparison.Report()
	if err != nil {
		t.Fatal(err)
	}
	return report
}
