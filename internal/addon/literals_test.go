package addon

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// Each case runs with PAD as nothing, and as a comment that makes its object large.
func TestLargeObjectsMeanTheSame(t *testing.T) {
	const head = "package a\nAddon: {summary: \"A\", releases: [{version: \"v1.0.0\"}]}\n#Params: {}\n_more: d: 4\n"
	for _, test := range []struct {
		name, source string
		taken        bool
	}{
		{"plain", `Objects: a: [_]: objects: [{a: 1}, {PAD a: b: [1, {c: null}], a: c: -1.5, d: {}}]`, true},
		{"mixed", `Objects: a: [_]: {params: _, objects: [{PAD a: {b: 1, c: params.namespace}, a: e: 1Ki, f: {_more, g: 2}}]}`, true},
		{"conditional field", `Objects: a: [_]: {params: _, objects: [{PAD a: b: 1, if params.namespace == "n" {a: c: 2}}]}`, true},
		{"conflict", `Objects: a: [_]: objects: [{PAD a: 1, a: 2, b: 3}]`, true},
		{"inner reference", `Objects: a: [_]: objects: [{PAD a: 1, b: a}]`, false},
		{"reference to the list", `Objects: a: [_]: objects: [{PAD a: 1}, {b: objects[0].a}]`, false},
		{"conditional object", `Objects: a: [_]: objects: [if false {b: 1}, {PAD a: 1}]`, false},
		{"constraint", "Objects: a: [_]: objects: [{PAD a: 1}]\nObjects: [string]: [_]: objects: [...{a: >1}]", false},
		{"second declaration", `Objects: a: [_]: {objects: [{PAD a: 1}], objects: [{a: *2 | int}]}`, false},
		{"another group reads it", "Objects: a: [_]: objects: [{PAD a: 1}]\nObjects: b: [_]: objects: (Objects.a & {x: _}).x.objects", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			evaluate := func(padding string) (outcome []any, taken bool) {
				files := fstest.MapFS{"schemas/a/a.cue": {Data: []byte(head + strings.Replace(test.source, "PAD", padding, 1))}}
				addon, mistakes := NewCatalog(Options{}).With(&cuepkg.Module{FS: files, Parse: parseOwn}).Addon("a")
				if addon == nil {
					t.Fatal(mistakes[0].Message)
				}
				drafts, faults := addon.Objects(Inputs{"params": data.Map{"namespace": "n"}})
				for _, draft := range drafts {
					outcome = append(outcome, draft.Object)
				}
				for _, fault := range faults {
					outcome = append(outcome, fault.message)
				}
				return outcome, addon.groups[0].literals != nil
			}
			want, _ := evaluate("")
			got, taken := evaluate("//" + strings.Repeat(" ", largeObject) + "\n")
			if difference := cmp.Diff(want, got); difference != "" || taken != test.taken {
				t.Errorf("skipped the evaluator: %t; (-small +large):\n%s", taken, difference)
			}
		})
	}
}
