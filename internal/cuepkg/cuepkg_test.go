package cuepkg_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"cuelang.org/go/cue/cuecontext"
	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

func evaluate(main string) (any, error) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"main/main.cue":                    main,
		"main/_draft.cue":                  "{{",
		"lib/a.cue":                        "\ufeffpackage lib\na: b + 1",
		"lib/b.cue":                        "@if(!(debug && a))\npackage lib\n@ignore()\nb: 1",
		"main/old.cue":                     "// Why.\n@ignore()\npackage main\n{{",
		"lib/debug.cue":                    "@if(debug || !a && b)\npackage lib\nb: 2",
		"lib/other.cue":                    "package other\nb: 5",
		"loop/loop.cue":                    "package loop\nimport \"example.com/m/loop\"\nx: loop.x",
		"cue.mod/gen/example.org/x/x.cue":  "package x\nn: int",
		"cue.mod/usr/example.org/x/me.cue": "package x\nn: 7",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	module := cuepkg.Module{FS: files, Path: "example.com/m@v0"}
	loader := cuepkg.Loader{Modules: []cuepkg.Module{module, {FS: addgen.Sources, Path: "addgen.dev/addgen"}}}
	inst, err := loader.Load(module, "main")
	if err != nil {
		return nil, err
	}
	return cuepkg.Plain(cuecontext.New().BuildInstance(inst))
}

func TestImports(t *testing.T) {
	got, err := evaluate(`package main
import (
	"strings"
	"example.com/m/lib"
	"example.com/m/lib:other"
	"example.org/x"
	"addgen.dev/addgen/cue:addgen"
)
values: [lib.a, other.b, x.n, strings.ToUpper("a"), addgen.#Cluster.seLinux, 1.5, null, 'b', [...int], {o?: 1, _h: 2}]`)
	if err != nil {
		t.Fatal(err)
	}
	want := data.Map{"values": []any{int64(2), int64(5), int64(7), "A", false, 1.5, nil, "Yg==", []any{}, data.Map{}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	for main, want := range map[string]string{
		"import \"example.net/far\"\na: far.a":       "downloads nothing",
		"import \"example.com/m/../up\"\na: up.a":    "downloads nothing",
		"import \"example.com/m/loop\"\na: loop.x":   "imports itself",
		"@if(debug)\na: 1":                           "sets no tags",
		"@if(a == 1)\na: 1":                          "takes only tags",
		"a: b: [int]":                                "incomplete",
		"a: b!: 1":                                   "required",
		"a: {b: 1 & 2}":                              "conflicting",
		"x: {o?: bool}\na: {b: 1, if x.o {c: true}}": "optional",
	} {
		if _, err := evaluate(main); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", main, err, want)
		}
	}
}
