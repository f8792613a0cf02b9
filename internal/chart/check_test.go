package chart

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
)

// findings returns each problem as "code path>replacement".
func findings(t *testing.T, c *Chart, values string) string {
	t.Helper()
	var found []string
	for _, p := range c.Check(request(t, values), Secrets{}).Problems {
		found = append(found, strings.TrimSuffix(fmt.Sprintf("%s %s>%s", p.Code, p.Path, p.Replacement), ">"))
	}
	return strings.Join(found, "; ")
}

func TestValuesThatTemplatesReadAreKnown(t *testing.T) {
	// Each reads a.key and nothing else in a, but only where no rendering would show it.
	for _, actions := range []string{
		`{{ .Values.a.key }}`, `{{ with .Values.a }}{{ .key }}{{ end }}`, `{{ $a := .Values.a }}{{ $a.key }}`, `{{ (.Values.a).key }}`,
		`{{ index .Values "a" "key" }}`, `{{ get .Values.a "key" }}`, `{{ hasKey .Values.a "key" }}`, `{{ dig "a" "key" "" .Values.AsMap }}`,
		`{{ include "dot" .Values.a }}`, `{{ template "dict" (dict "in" .Values.a) }}`, `{{ include "list" (list . .Values.a) }}`,
		`{{ (.Values.a | default dict).key }}`, `{{ (merge (dict) .Values.a).key }}`, `{{ $d := dict }}{{ $_ := merge $d .Values.a }}{{ $d.key }}`,
		`{{ $d := dict }}{{ $_ := set $d "x" .Values.a }}{{ $d.x.key }}`, `{{ range list .Values.a }}{{ .key }}{{ end }}`,
		`{{ range $k := list "key" }}{{ index $.Values.a $k }}{{ end }}`, `{{ toYaml (pick .Values.a "key") }}`, `{{ pluck "key" .Values.a }}`,
		`{{ $x := 1 }}{{ $x = .Values.a }}{{ $x.key }}`, `{{ include (print "d" "ot") .Values.a }}`, `{{ $_ := .Values.a }}{{ tpl .Values.text . }}`,
	} {
		c := load(t, "-- values.yaml --\ntext: '{{ .Values.b }}'\n-- templates/_h.tpl --\n"+
			`{{ define "dot" }}{{ .key }}{{ end }}{{ define "dict" }}{{ .in.key }}{{ end }}{{ define "list" }}{{ index . 0 }}{{ (index . 1).key }}{{ end }}`+"\n"+
			configMap("{{ if false }}"+actions+"{{ end }}."))
		values, want := "a: {key: 1, other: 2}", "unknown-value a.other"
		if strings.Contains(actions, "tpl") {
			values = "{b: 1, text: '{{ .Values.b }}{{ .Values.a.key }}', a: {key: 1, other: 2}}"
		} else if strings.Contains(actions, `"list"`) {
			want = "" // it prints all values
		}
		if got := findings(t, c, values); got != want {
			t.Errorf("%s: got %q, want %q", actions, got, want)
		}
	}
}

const shop = `-- Chart.yaml --
{apiVersion: v2, name: demo, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, alias: store, condition: useStore, tags: [data]}]}
-- values.yaml --
image: {name: shop}
service: {port: 80}
debug: false
limits: {memory: 1}
budget: {}
-- values.schema.json --
{"properties": {
  "count": {"type": "integer", "maximum": 9},
  "mode": {"enum": ["fast", "safe"]},
  "size": {"anyOf": [{"type": "integer"}, {"type": "string", "pattern": "Mi$"}]},
  "closed": {"additionalProperties": false, "required": ["name"], "properties": {"name": {}}}
}}
-- templates/a.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Values.image.name }}}
data:
  port: "{{ .Values.service.port }}"
  {{- range .Values.hosts }}
  {{ .name }}: host
  {{- end }}
  {{- if .Values.debug }}
  limits: {{ toJson .Values.limits | quote }}
  {{- end }}
  {{- with .Values.budget }}
  least: "{{ .least }}"
  {{- end }}
  {{- if .Values.metrics }}
  sink: {{ required "sink is needed" .Values.sink }}
  zone: {{ required "zone is needed" .Values.zone }}
  {{- end }}
  {{- if eq (toString .Values.level) "loud" }}{{ fail "level cannot be loud" }}{{ end }}
-- templates/secret.yaml --
{{- with .Values.phrase }}
{{- if contains " " . }}{{ fail (printf "%q has a space" .) }}{{ end }}
{apiVersion: v1, kind: Secret, metadata: {name: {{ $.Values.image.name }}}, data: {a: {{ sha256sum . | b64enc }}}}
{{- end }}
-- charts/db/Chart.yaml --
{apiVersion: v2, name: db, version: 1.0.0}
-- charts/db/values.yaml --
disks: 1
-- charts/db/templates/NOTES.txt --
{{ .Values.disks }} {{ (.Values.global).region }}
-- charts/db/values.schema.json --
{"properties": {"disks": {"minimum": 1}, "global": {"properties": {"region": {"type": "string"}}}}}
`

func TestMistakes(t *testing.T) {
	c := load(t, shop)
	for values, want := range map[string]string{
		"{useStore: false, tags: {data: true}, global: {region: a}, store: {disks: 0}}": "",
		"{limits: {cpu: 1}, hosts: [{name: a}], image: {name: null}, sink: later}":      "",
		"{debug: true, limits: {memry: 1}}":                                             "", // it reaches an object, whose checks must judge it

		"service: {prot: 1}":             "unknown-value service.prot>port",
		"{port: 1, imge: {name: a}}":     "unknown-value imge>image; unknown-value port",
		"hosts: [{name: a, nmae: b}]":    "unknown-value hosts[0].nmae>name",
		"limits: {memry: 1}":             "unknown-value limits.memry>memory",
		"budget: {lest: 1}":              "unknown-value budget.lest>least",
		"store: {disk: 1}":               "unknown-value store.disk>disks",
		"db: {disks: 1}":                 "unknown-value db",
		"global: {regoin: a}":            "unknown-value global.regoin>region",
		"{count: 12, mode: fsat}":        "invalid-value count; invalid-value mode>fast",
		"{count: a, size: 1Gi}":          "wrong-type count; invalid-value size",
		"size: true":                     "wrong-type size",
		"closed: {}":                     "missing-field closed.name",
		"closed: {nmae: a}":              "unknown-value closed.nmae>name",
		"store: {disks: 0}":              "invalid-value store.disks",
		"global: {region: 1}":            "wrong-type global.region",
		"store: 1":                       "wrong-type store",
		"{metrics: true, level: loud}":   "missing-field metrics; missing-field metrics; invalid-value level",
		"{metrics: a, sinc: a, zone: b}": "unknown-value sinc>sink",
		"{image: shop, service: [80]}":   "wrong-type image; wrong-type service",
		"{image: shop, level: loud}":     "wrong-type image; invalid-value level",
		"hosts: [{name: a}, b]":          "invalid-value hosts[1]",
		"image: {name: 'a}}: ['}":        "invalid-value image.name",
		"debug: 'false'":                 "risky-setting debug",
		"service: {port: 123456789012}":  "risky-setting service.port",
	} {
		if got := findings(t, c, values); got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestASubchartsNameLeadsToItsAlias(t *testing.T) {
	problems := load(t, shop).Check(request(t, "db: {disks: 1}"), Secrets{}).Problems
	if len(problems) != 1 || !strings.HasSuffix(problems[0].Hint, "go under values.store") {
		t.Errorf("got %+v", problems)
	}
}

func TestAQuotedFalseThatLeavesASubchartOn(t *testing.T) {
	c := load(t, shop+"-- charts/db/templates/a.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}")
	if got := findings(t, c, "{useStore: 'false', level: 'false'}"); got != "risky-setting useStore" {
		t.Errorf("got %q", got)
	}
}

func TestSecrets(t *testing.T) {
	c := load(t, shop)
	r := request(t, "{phrase: hunter2, image: {name: a}}")
	if s := c.Secrecy(r); !s.Conceals(data.Keys("phrase")) || s.Conceals(data.Keys("image", "name")) {
		t.Error("want the phrase concealed, and not the name")
	}
	problems := c.Check(request(t, "phrase: hunter2 hunter2"), Secrets{}).Problems
	if len(problems) != 1 || !strings.HasSuffix(problems[0].Message, `"(hidden)" has a space`) {
		t.Errorf("got %+v", problems)
	}
	loud := load(t, "-- templates/a.yaml --\n{{ fail (print \"bad: \" (upper .Values.password)) }}")
	if problems := loud.Check(request(t, "password: hunter2"), Secrets{}).Problems; !strings.HasSuffix(problems[0].Message, "bad: (hidden)") {
		t.Errorf("a changed secret gives %+v", problems)
	}
	// Only the Secret shows that these are secrets.
	for values, actions := range map[string]string{
		"{dsn: hunter2, bad: true}": `{{ if .Values.bad }}{{ fail (print "bad: " (upper .Values.dsn)) }}{{ end }}`,
		"dsn: 'a{{hunter2 b'":       `{{ tpl .Values.dsn . }}`,
	} {
		c := load(t, configMap(actions)+"-- templates/b.yaml --\n{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: {{ quote .Values.dsn }}}}")
		if problems := c.Check(request(t, values), Secrets{}).Problems; len(problems) != 1 || strings.Contains(strings.ToLower(problems[0].Message), "hunter") {
			t.Errorf("%s gives %+v", values, problems)
		}
	}
	unread := []data.Path{data.Keys("phrase"), data.Keys("mode")}
	if problems := c.Check(request(t, "{phrase: not read, mode: not read}"), Secrets{unread, unread}).Problems; problems != nil {
		t.Errorf("placeholders give %+v", problems)
	}
}

func TestSchemasReachNoHost(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") }))
	defer server.Close()
	c := load(t, fmt.Sprintf(`-- values.schema.json --
{"properties": {"a": {"$ref": "%s/a.json#/b"}, "b": {"$ref": "other.json"}, "c": {"type": "string"}}}`, server.URL))
	if got := findings(t, c, "{a: 1, b: 1, c: 1}"); got != "wrong-type c" || len(c.ExternalSchemas()) != 2 {
		t.Errorf("got %q, and %q", got, c.ExternalSchemas())
	}
	if got := findings(t, load(t, fmt.Sprintf("-- values.schema.json --\n{\"$schema\": %q}", server.URL)), ""); got != "broken-addon " {
		t.Errorf("got %q", got)
	}
}

func TestASchemaMayReferToItselfByName(t *testing.T) {
	for _, id := range []string{"", `"$id": "https://example.com/values.schema.json",`} {
		c := load(t, "-- values.schema.json --\n{"+id+`"properties": {"a": {"$ref": "values.schema.json#/$defs/a"}, "b": {"$ref": "b"}},
			"$defs": {"a": {"type": "string"}, "b": {"$id": "b", "type": "string"}}}`)
		if got := findings(t, c, "{a: 1, b: 1}"); got != "wrong-type a; wrong-type b" || c.ExternalSchemas() != nil {
			t.Errorf("%s: got %q, and %q", id, got, c.ExternalSchemas())
		}
	}
}

func TestACrashAfterARefusalHidesNoOther(t *testing.T) {
	c := load(t, configMap(`{{ (required "a is needed" .Values.a).b }}`)+"-- templates/NOTES.txt --\n"+`{{ if .Values.old }}{{ fail "old is gone" }}{{ end }}`)
	if got := findings(t, c, "old: 1"); got != "missing-field ; invalid-value old" {
		t.Errorf("got %q", got)
	}
}

func TestOutputIsBounded(t *testing.T) {
	for _, actions := range []string{`repeat 99999999999 "a"`, `until 99999999999`, `seq 99999999999`, `indent 99999999999 "a"`, `randAlpha 99999999999`} {
		if got := findings(t, load(t, configMap("{{ "+actions+" }}")), ""); got != "limit-exceeded " {
			t.Errorf("%s: got %q", actions, got)
		}
	}
}

func TestAnEmptyDefaultOpensOnlyWhatReachesTheOutput(t *testing.T) {
	c := load(t, "-- values.yaml --\n{labels: {}, unread: {}}\n-- templates/a.yaml --\n"+
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {{ toJson .Values.labels }}}}")
	problems := c.Check(request(t, "{labels: {team: a}, unread: {team: b}}"), Secrets{}).Problems
	if len(problems) != 1 || problems[0].Path.String() != "unread.team" {
		t.Errorf("got %+v", problems)
	}
}

func TestAListedValueThatNoTemplateReads(t *testing.T) {
	c := load(t, `-- Chart.yaml --
{apiVersion: v2, name: demo, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, condition: useDB}]}
-- values.yaml --
{log: {level: info, format: text}, gone: {a: 1, b: 1}, blank: null, later: 1, whole: {a: 1}, run: '{{ .Values.inText }}', inText: 1, useDB: false, global: {zone: a}}
-- values.schema.json --
{"properties": {"declared": {}}}
-- charts/db/Chart.yaml --
{apiVersion: v2, name: db, version: 1.0.0}
-- charts/db/templates/_a.tpl --
{{ define "zone" }}{{ .Values.global.zone }}{{ end }}
-- charts/db/templates/NOTES.txt --
{{ include "zone" . }}
`+configMap(`{{ with .Values.log }}{{ .format }}{{ end }}{{ if false }}{{ get .Values "later" }}{{ toYaml .Values.whole }}{{ tpl .Values.run . }}{{ end }}`))
	for values, want := range map[string]string{
		"log: {level: debug, format: json}": "unknown-value log.level",
		"gone: {a: 2, b: 2}":                "unknown-value gone",
		"{blank: [a], declared: 1}":         "unknown-value blank; unknown-value declared",

		"{log: {level: info}, gone: {a: 1, b: null}}":       "",
		"{later: 2, whole: {a: 2}, inText: 2, useDB: true}": "",
		"{global: {zone: b}}":                               "",
	} {
		if got := findings(t, c, values); got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestAMapInAListOfStrings(t *testing.T) {
	c := load(t, configMap(`{{ range .Values.zones }}--zone={{ . }} {{ end }}{{ range .Values.hosts }}{{ .name }}{{ end }}`))
	if got := findings(t, c, "{zones: [{$patch: replace}, a], hosts: [{name: a}]}"); got != "wrong-type zones[0]" {
		t.Errorf("got %q", got)
	}
}
