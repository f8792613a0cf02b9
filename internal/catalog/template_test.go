package catalog

import (
	"fmt"
	"testing"
	"testing/fstest"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// TestSharedEvaluationsStayExact gives each template two strings in turn. Whatever
// it shares between them, each must come out as plain CUE would have it.
func TestSharedEvaluationsStayExact(t *testing.T) {
	const refused = ""
	for _, test := range []struct {
		name, template, first, second string
		depth                         depth
	}{
		{"copied", `{params: _, objects: [{out: params.text}]}`, "ab", "xyz", copied},
		{"copied through a let", `{params: _, let o = {out: params.text}, objects: [o]}`, "ab", "xyz", copied},
		{"copied under a constraint", `{params: _, objects: [{out: params.text, out: =~"^[a-z]+$"}]}`, "ab", "xyz", inspected},
		{"tested", `{params: _, objects: [{out: params.text != _|_}]}`, "true", "true", tested},
		{"interpolated", `{params: _, objects: [{out: "<\(params.text)>"}]}`, "<ab>", "<xyz>", copied},
		{"interpolated twice", `{params: _, objects: [{out: "\(params.text)-\("\(params.text)!")"}]}`, "ab-ab!", "xyz-xyz!", copied},
		{"interpolated into a key", `{params: _, objects: [{out: "\(params.text)": 1}]}`, "map[ab:1]", "map[xyz:1]", inspected},
		{"measured in an interpolation", `{params: _, objects: [{out: "\(len(params.text))"}]}`, "2", "3", inspected},
		{"refused by a constraint", `{params: _, objects: [{out: params.text, out: !="xyz"}]}`, "ab", refused, inspected},
		{"refused by a pattern", `{params: _, objects: [{[string]: !~"xyz", out: "<\(params.text)>"}]}`, "<ab>", refused, inspected},
		{"refused inside a let", `{params: _, let o = {out: params.text, _short}, objects: [o]}`, "ab", refused, inspected},
		{"in a map declared twice", `{params: _, objects: [{out: a: params.text, if true {out: b: 1}}]}`, "map[a:ab b:1]", "map[a:xyz b:1]", copied},
		{"in a conditional item", `{params: _, objects: [{out: [if true {"-\(params.text)"}]}]}`, "[-ab]", "[-xyz]", copied},
		{"refused from above", `{params: _, objects: [{out: a: params.text, out: matchN(0, [{a: "xyz"}])}]}`, "map[a:ab]", refused, inspected},
		{"refused in a hidden field", `{params: _, objects: [{out: 1, _a: params.text, _a: !="xyz"}]}`, "1", refused, inspected},
		{"choosing a default", `{params: _, objects: [{a: params.text, *{a: "ab", out: 1} | {out: 2}}]}`, "1", "2", inspected},
		{"read by a helper", `{params: _, objects: [{_measured, a: params.text}]}`, "2", "3", inspected},
		{"read by the file's let", `{params: _, objects: [{measured, a: params.text}]}`, "2", "3", inspected},
		{"read by the list's type", `{params: _, objects: [..._measured], objects: [{a: params.text}]}`, "2", "3", inspected},
		{"read by the template's pattern", `{params: _, [=~"^o"]: [..._measured], objects: [{a: params.text}]}`, "2", "3", inspected},
		{"read back", `{params: _, objects: [{in: params.text, out: len(in)}]}`, "2", "3", inspected},
		{"read back from above", `{params: _, objects: [{a: b: params.text, out: len(a.b)}]}`, "2", "3", inspected},
		{"read back from a let", `{params: _, let o = {b: params.text}, objects: [{a: o, out: len(o.b)}]}`, "2", "3", inspected},
		{"read back by an alias", `{params: _, objects: [{A=a: params.text, out: len(A)}]}`, "2", "3", inspected},
		{"passed whole", `{params: _, let p = params, objects: [{out: len(p.text)}]}`, "2", "3", inspected},
		{"declared elsewhere", `{_base}`, "2", "3", inspected},
	} {
		t.Run(test.name, func(t *testing.T) {
			addon, faults := New(Options{}).With(&cuepkg.Module{FS: fstest.MapFS{"schemas/mine/a.cue": {Data: []byte(`package mine
				Addon: {summary: "a test", releases: [{version: "v1.0.0"}]}
				#Params: text!: string
				_base: {params: _, objects: [{out: len(params.text)}]}
				_measured: {a: _, out: len(a)}
				let measured = {a: _, out: len(a)}
				_used: [_]: measured
				_short: out: !="xyz"
				Objects: all: [_]: ` + test.template)}}}).Addon("mine")
			if addon == nil {
				t.Fatal(faults)
			}
			if got := addon.groups[0].reads[0].depth; got != test.depth {
				t.Errorf("the depth of the read is %d, want %d", got, test.depth)
			}
			for text, want := range map[string]string{"ab": test.first, "xyz": test.second} {
				drafts, faults := addon.Objects(Inputs{"params": data.Map{"text": text}})
				got := refused
				if len(faults) == 0 {
					got = fmt.Sprint(drafts[0].Object["out"])
				}
				if got != want {
					t.Errorf("for %q: %v %v, want %s", text, drafts, faults, want)
				}
			}
		})
	}
}
