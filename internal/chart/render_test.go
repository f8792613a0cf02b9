package chart

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v4/pkg/engine"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// entangled has all that makes one template's output depend on another's, or on the subcharts that are on.
const entangled = `-- Chart.yaml --
apiVersion: v2
name: demo
version: 1.0.0
dependencies:
  - {name: sub, version: 1.x, alias: one, condition: one.enabled, import-values: [shared]}
  - {name: sub, version: 1.x, alias: two, tags: [extra]}
  - {name: lib, version: 1.0.0}
-- values.yaml --
list: [a]
text: "{{ .Release.Name }}"
-- templates/_helpers.tpl --
{{ define "name" }}parent{{ end }}
-- templates/a.yaml --
{{ .Values.mark }} {{ include "name" . }} {{ template "lib" }} {{ tpl .Values.text . }} {{ .Values.imported }} {{ .Template }}
{{ range $name, $sub := .Subcharts }}{{ $name }} {{ $sub.Values.count }}{{ end }} {{ toYaml .Values | nindent 2 }}
-- templates/b.yaml --
{{ $_ := set .Values "mark" (print .Values.mark "b") }}{{ until (int .Values.count) }} {{ untilStep 9 0 -2 }} {{ until -2 }}
{{ repeat 2 "a" | replace "a" "bc" | indent 2 }} {{ required "text" .Values.text }} {{ dateInZone "2006" 0 "UTC" }}
{{ if eq (int .Values.count) 3 }}{{ .Values.list.crash }}{{ end }}
-- templates/only-defines.yaml --
{{ define "unused" }}{{ end }}
-- charts/sub/Chart.yaml --
{apiVersion: v2, name: sub, version: 1.2.0}
-- charts/sub/values.yaml --
{count: 1, exports: {shared: {imported: yes}}}
-- charts/sub/templates/a.yaml --
{{ define "name" }}sub{{ end }}{{ include "name" . }} {{ .Chart.Name }} {{ .Chart.IsRoot }} {{ .Values }} {{ .Template.BasePath }} {{ .Files.Get "a" }}
-- charts/sub/a --
file
-- charts/lib/Chart.yaml --
{apiVersion: v2, name: lib, version: 1.0.0, type: library}
-- charts/lib/templates/_lib.tpl --
{{ define "lib" }}lib{{ end }}
-- charts/lib/templates/skipped.yaml --
skipped
`

func TestWorkersGiveWhatHelmsEngineDoes(t *testing.T) {
	c := load(t, entangled)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 50 {
				r := request(t, fmt.Sprintf("{count: %d, one: {enabled: %t, count: %d}, tags: {extra: %t}, global: {g: %d}}",
					random.IntN(5), random.IntN(2) == 0, random.IntN(9), random.IntN(2) == 0, random.IntN(9)))
				settled, top, _ := c.prepare(r)
				want, wantErr := engine.Engine{}.RenderWithContext(context.Background(), settled, top)

				settled, top, _ = c.prepare(r)
				job, _ := newPass(settled, top, 0)
				got, err := map[string]string{}, c.workers.run(settled, job)
				for _, file := range job.files {
					got[file.Name] = file.output
				}
				if difference := cmp.Diff(want, got); (err == nil) != (wantErr == nil) || err == nil && difference != "" {
					t.Errorf("%v: %v, want %v (-want +got):\n%s", r.Values, err, wantErr, difference)
				}
			}
		})
	}
	group.Wait()
}

func TestDocuments(t *testing.T) {
	const head = "apiVersion: v1\nkind: ConfigMap\nmetadata: "
	c := load(t, "-- crds/a.yaml --\n"+head+"{name: '{{ crd }}'}\n-- templates/NOTES.txt --\nnot: [YAML\n-- templates/a.yaml --\n"+
		"---\n# nothing\n---"+head+"{name: glued, name: repeated}\n---\n"+
		head+"{name: test, annotations: {helm.sh/hook: test}}\n---\n"+
		head+"{name: old, annotations: {helm.sh/hook: crd-install}}\n---\n"+
		head+"{name: install, annotations: {helm.sh/hook: 'pre-install,pre-delete'}}\n---\n"+
		"{apiVersion: v1, kind: List, metadata: {name: list}, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: item-{{ .Values.a }}}}]}\n")
	first, complete := c.Objects(request(t, "a: 1"))
	var names []string
	for _, object := range first {
		names = append(names, kube.Identify(object.Data).Name)
	}
	if want := []string{"{{ crd }}", "repeated", "install", "item-1"}; !complete || !slices.Equal(names, want) {
		t.Fatalf("got %q, want %q", names, want)
	}
	second, _ := c.Objects(request(t, "a: 2"))
	for i, object := range second {
		if isShared := object.Origin == first[i].Origin; isShared != (i < 3) {
			t.Errorf("%s: shared is %t", names[i], isShared)
		}
	}
}

func TestRelevantAPIs(t *testing.T) {
	for _, test := range []struct{ actions, values, want, relevant string }{
		{`{{ .Capabilities.KubeVersion }}`, "", "v1.34.0", ""},
		{`{{ .Capabilities.APIVersions.Has "a.io/v1" }}`, "", "true", "a.io/v1"},
		{`{{ .Capabilities.APIVersions.Has "apps/v1" }}`, "", "true", ""},
		{`{{ has "b.io/v1" .Capabilities.APIVersions }}`, "", "true", "a.io/v1 b.io/v1"},
		{`{{ with .Capabilities }}{{ .APIVersions.Has "b.io/v1" }}{{ end }}`, "", "true", "a.io/v1 b.io/v1"},
		{`{{ tpl .Values.a . }}`, `a: '{{ .Capabilities.APIVersions.Has "b.io/v1" }}'`, "true", "b.io/v1"},
	} {
		c, r := load(t, configMap(test.actions)), request(t, test.values)
		r.APIs = []string{"b.io/v1", "a.io/v1"}
		if got, relevant := out(t, c, r), strings.Join(c.RelevantAPIs(r), " "); got != test.want || relevant != test.relevant {
			t.Errorf("%s: got %s by %q, want %s by %q", test.actions, got, relevant, test.want, test.relevant)
		}
	}
}

func TestNothingComesFromOutside(t *testing.T) {
	t.Setenv("TZ", "Asia/Tokyo")
	c := load(t, configMap(`{{ lookup "v1" "Secret" "a" "b" }}{{ getHostByName "localhost" }}{{ .Files.Get "../a" }} {{ date "15 MST" 0 }} {{ keys .Values }} {{ values .Values }}`))
	if got, want := out(t, c, request(t, "{c: 1, b: 2, a: 3, d: 4}")), "map[] 00 UTC [a b c d] [3 2 1 4]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnstableFields(t *testing.T) {
	for _, actions := range []string{
		`randAlphaNum 1`, `randAlphaNum 20 | regexFind "[0-9]"`, `randNumeric 4 | sha256sum`, `randAlpha 3 | lower`, `randAscii 3`, `randBytes 1`, `uuidv4 | trunc 2`, `lt (randInt 0 100) 50`, `shuffle "ab"`,
		`mod (randInt 0 61) 60`, `sub (randInt 0 9) (randInt 0 9)`, `eq (randInt 0 3) 1`, `mod (randNumeric 1) 7`, `mod (now | unixEpoch) 3`,
		`now | date "2006"`, `now | date "Mon"`, `now | unixEpoch`, `date "Jan" ""`, `htmlDate nil`, `ago 0`, `durationRound (toDate "2006" "2000")`,
		`(genCA "a" 1).Cert`, `(genSignedCert "a" nil nil 1 (genCA "a" 1)).Key`, `(genSelfSignedCertWithKey "a" nil nil 1 "").Cert`,
		`genPrivateKey "rsa"`, `htpasswd "a" "b"`, `bcrypt "a"`, `encryptAES "a" "b"`, `tpl "{{ now }}" .`,
	} {
		c, r := load(t, configMap("{{ if .Values.make }}{{ "+actions+" }}{{ end }}.")), request(t, "{make: true, other: 1}")
		if problem := instabilityOf(c, r); problem.Path.String() != "make" || !strings.HasPrefix(problem.Message, "data.out of ConfigMap/a") {
			t.Errorf("%s: got %+v", actions, problem)
		}
	}
	for _, actions := range []string{`default (randAlpha 9) "given"`, `$_ := genCA "a" 1`, `len uuidv4`, `lt (randInt 0 9) 9`, `now.Sub now`, `date "2006" 0`} {
		if problem := instabilityOf(load(t, configMap("{{ "+actions+" }}.")), request(t, "")); problem.Message != "" {
			t.Errorf("%s: got %+v", actions, problem)
		}
	}
	sometimes := load(t, "-- templates/a.yaml --\n{{ if eq (randInt 0 2) 1 }}{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}{{ end }}")
	if !strings.HasPrefix(instabilityOf(sometimes, request(t, "")).Message, "ConfigMap/a") {
		t.Error("an object that comes and goes is not named")
	}
}

func TestManyUnstableFieldsGiveAShortMessage(t *testing.T) {
	c := load(t, "-- templates/a.yaml --\n{{ range until 12 }}\n---\n"+
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ repeat 60 `a` }}{{ . }}}, data: {a: {{ uuidv4 }}}}{{ end }}")
	want := "data.a of ConfigMap/" + strings.Repeat("a", 60) + "0 and 11 more fields would differ in every export, since the chart calls uuidv4"
	if got := instabilityOf(c, request(t, "")).Message; got != want {
		t.Errorf("got %q", got)
	}
}

func instabilityOf(c *Chart, r Request) (problem diag.Problem) {
	for other := r; other.Variant < c.Variants(r) && problem.Message == ""; {
		other.Variant++
		problem, _ = c.RefuseUnstable(r, other.Variant, dataOf(c.render(r).objects), dataOf(c.render(other).objects))
	}
	return problem
}
