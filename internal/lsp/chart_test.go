package lsp_test

import (
	"strings"
	"testing"

	"addgen.dev/addgen/internal/lsp/protocol"
)

func TestChartValues(t *testing.T) {
	const template = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {port: '{{ toJson .Values.service }}'}}"
	e := start(t, files{
		"schemas/web/addon.cue":                   "package web\nAddon: {summary: \"Web\", chart: \"web\"}\n#Params: {}\n",
		"schemas/web/charts/one/Chart.yaml":       "{apiVersion: v2, name: web, version: 1.0.0}",
		"schemas/web/charts/one/values.yaml":      "service:\n  # The old port.\n  port: 80\n",
		"schemas/web/charts/one/templates/a.yaml": template,
		"schemas/web/charts/two/Chart.yaml":       "{apiVersion: v2, name: web, version: 2.0.0}",
		"schemas/web/charts/two/values.yaml":      "service:\n  # The new port.\n  port: 80\n  public: false\n",
		"schemas/web/charts/two/templates/a.yaml": template,
	})
	const web = head + "addons:\n  web:\n"
	for text, label := range map[string]string{
		"    values:\n      ‸":                    "service",
		"    values:\n      service: {p‸":         "public",
		"    values:\n      service: {public: ‸}": "true",
		"    version: ‸":                          "1.0.0",
	} {
		var list *protocol.CompletionList
		if e.ask("completion", "prod.yaml", web+text, &list); find(list, label) == nil {
			t.Errorf("%q does not offer %s: %+v", text, label, list)
		}
	}
	for pin, want := range map[string]string{"": "The new port.", "    version: 1.0.0\n": "The old port."} {
		var hover protocol.Hover
		if e.ask("hover", "prod.yaml", web+pin+"    values: {service: {po‸rt: 1}}", &hover); !strings.Contains(hover.Contents.Value, want) {
			t.Errorf("%q: want %q in %q", pin, want, hover.Contents.Value)
		}
	}
	e.put("prod.yaml", web+"    values: {servise: {}}\n")
	e.await("prod.yaml", "6 unknown-value")

	e.write("schemas/web/charts/two/templates/a.yaml", template+"{{ if .Values.servise }}{{ end }}")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	e.await("prod.yaml")
	e.write("schemas/web/charts/two/templates/_more.tpl", "{{ end }}")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	e.await("prod.yaml", "6 broken-addon")
}
