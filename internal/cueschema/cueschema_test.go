package cueschema_test

import (
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cueschema"
)

const ownAddon = `package mine

import ("list", "net", "strings")

Addon: {summary: "Mine", releases: [{version: "v1.0.0"}]}
#Params: {
	// How many there are.
	count:   *2 | int & >=1
	cold?:   number & <(-1)
	name!:   strings.MaxRunes(3)
	"string"?: "a" | "b"
	token?:  string @secret()
	ranges?: [...net.IPCIDR] & list.MinItems(1)
	peers?: [...{host!: string, port: *80 | int}]
	zones?: [...string] @merge()
	pools?: [=~"^p"]: weight?: int
	free?: {known?: int, ...}
}
Objects: all: [_]: objects: []
`

func TestStockCUEChecksALayerWithTheSchema(t *testing.T) {
	files, err := cueschema.Generate(addon.NewCatalog(addon.Options{Comments: true}).With(&cuepkg.Module{FS: fstest.MapFS{
		"schemas/mine/a.cue":   {Data: []byte(ownAddon)},
		"schemas/broken/a.cue": {Data: []byte("package broken\nAddon: 1 & 2")},
	}}))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if !strings.HasPrefix(name, cueschema.Dir+"/") || !strings.HasPrefix(string(text), cueschema.Header) {
			t.Errorf("%s is outside the directory, or lacks the header", name)
		}
	}
	text := string(files[path.Join(cueschema.Dir, "cue/schema/schema.cue")])
	if !strings.Contains(text, "// How many there are.\n\t\t// Default: 2\n\t\tcount?:") {
		t.Error("a parameter lacks its comment or its default")
	}
	context := cuecontext.New()
	addons := context.CompileString(text).LookupPath(cue.MakePath(cue.Def("Addons")))
	if addons.Err() != nil {
		t.Fatal(addons.Err())
	}
	for layer, isValid := range map[string]bool{
		`mine: {}`:                                true, // another layer may set the name
		`mine: count: null`:                       true,
		`mine: count: 0`:                          false,
		`mine: cuont: 1`:                          false,
		`mine: cold: -2`:                          true,
		`mine: cold: 0`:                           false,
		`mine: name: "long"`:                      false,
		`mine: "string": "a"`:                     true,
		`mine: "string": "c"`:                     false,
		`mine: token: fromEnv: "TOKEN"`:           true,
		`mine: token: from: "TOKEN"`:              false,
		`mine: ranges: ["10.0.0.0/8"]`:            true,
		`mine: ranges: ["10.0.0.0"]`:              false,
		`mine: peers: [{host: "a"}]`:              true,
		`mine: peers: [{port: 1}]`:                false, // no other layer completes an item
		`mine: zones: [{$patch: "replace"}, "a"]`: true,
		`mine: pools: p1: weight: 1`:              true,
		`mine: pools: p1: wait: 1`:                false,
		`mine: pools: q1: {}`:                     false,
		`mine: free: other: 1`:                    true,
		`mine: nodeSelector: disk: "ssd"`:         true,
		`mine: replicas: 2`:                       false, // it has no main workload
		`broken: anything: 1`:                     true,
		`absent: {}`:                              false,
	} {
		if err := addons.Unify(context.CompileString(layer)).Validate(cue.Concrete(true)); (err == nil) != isValid {
			t.Errorf("%s: got %v, want valid to be %v", layer, err, isValid)
		}
	}
}
