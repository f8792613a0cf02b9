package layer_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/tree"
)

// inMemory returns a loader of files, by base name.
func inMemory(files map[string]string) *layer.Loader {
	return layer.NewLoader(layer.Options{ReadFile: func(path string) ([]byte, error) {
		if text, found := files[filepath.Base(path)]; found {
			return []byte(text), nil
		}
		return nil, os.ErrNotExist
	}})
}

func loadText(t testing.TB, name, text string, overrides ...*layer.Layer) *layer.Instance {
	inst, err := inMemory(map[string]string{name: text}).Load(name, overrides, schema{})
	if err != nil {
		t.Fatal(err)
	}
	return inst
}

func dataOf(t testing.TB, inst *layer.Instance) any {
	t.Helper()
	if len(inst.Diagnostics) > 0 {
		t.Fatalf("%s\n%.500s", inst.Diagnostics[0].Message, inst.Diagnostics[0].Span.Source.Text)
	}
	return inst.Root.Data()
}

func randomText(random *rand.Rand) string {
	pieces := []string{"a", "yes", "1.30", " ", "\n", "\t", `"`, "'", `\(x)`, "#", "_", ": ", "é", "😀", "-", "null", "{"}
	var text strings.Builder
	for range random.IntN(4) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func randomMap(random *rand.Rand, depth int) data.Map {
	fields := data.Map{}
	for range random.IntN(5) {
		fields["k"+randomText(random)] = randomValue(random, depth+1)
	}
	return fields
}

func randomValue(random *rand.Rand, depth int) any {
	switch random.IntN(7 - min(depth, 3)) {
	case 0:
		return random.Int64() - 1<<62
	case 1:
		return float64(random.IntN(200)-100) + 0.25
	case 2:
		return random.IntN(2) == 0
	case 3:
		return "x" + randomText(random)
	case 4:
		return []any{randomValue(random, depth+1), randomValue(random, depth+1)}[:random.IntN(3)]
	}
	return randomMap(random, depth)
}

func TestFormatsGiveEqualTrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := randomMap(random, 0)
		asJSON, _ := json.MarshalIndent(want, "", "\t")
		asYAML, _ := yaml.Marshal(want)
		for name, text := range map[string]string{
			"a.json": string(asJSON), "a.yaml": string(asYAML), "plain.cue": string(asJSON), "evaluated.cue": "_all: " + string(asJSON) + "\n_all\n",
		} {
			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16} {
				if diff := cmp.Diff(want, dataOf(t, loadText(t, name, saved))); diff != "" {
					t.Fatalf("%s: %q\n%s", name, saved, diff)
				}
			}
		}
	}
}

func TestNumbersKeepTheirText(t *testing.T) {
	for name, text := range map[string]string{"a.yaml": "v: 1.30", "a.json": `{"v": 1.30}`, "a.cue": "v: 1.30", "b.cue": "_v: 1.30\nv: _v"} {
		if node := loadText(t, name, text).Root.Get("v"); node.Text != "1.30" || node.Unquoted != (name == "a.yaml") {
			t.Errorf("%s: got %+v", name, node)
		}
	}
}

func TestCUELiterals(t *testing.T) {
	want := []string{`"a"`, "1.5", `"b\(_c + "d")e"`, "\"\"\"\r\n\tf\r\n\t\"\"\"", `#"g"#`, "unquoted"}
	source := inMemory(nil).Parse("a.cue", fmt.Appendf(nil, "\"é\": %s, b: [%s, true]\r\n_c: %s\r\nd: %s\r\ne: =~%s, f: %s", want[0], want[1], want[2], want[3], want[4], want[5])).Source()
	var got []string
	for _, literal := range source.Literals {
		got = append(got, string(source.Text[literal.Start:literal.End]))
	}
	if diff := cmp.Diff(want, got); diff != "" || !source.Parsed {
		t.Error(source.Parsed, diff)
	}
}

func TestParseTellsTheFormat(t *testing.T) {
	for _, text := range []string{"a:\n  b: c\n", "{\n\t\"a\": {\"b\": \"\\u0063\"}}", `a: b: "c"`, "// note\n_c: \"c\"\na: {\n\tb: _c\n}"} {
		layer := layer.NewLoader(layer.Options{}).Parse("-", []byte(text))
		if diff := cmp.Diff(data.Map{"a": data.Map{"b": "c"}}, dataOf(t, loadText(t, "a.yaml", "", layer))); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
	misindented := layer.NewLoader(layer.Options{}).Parse("-", []byte("a:\n    b: 1\n  c: 2\n"))
	if loadText(t, "a.yaml", "", misindented).Root != nil {
		t.Error("misindented YAML was read as CUE")
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200),
		strings.Repeat("a: ", 201) + "1",
		"a: " + strings.Repeat("(", 200000),
		strings.Repeat("/", 4<<20+1),
	} {
		got := loadText(t, "big.cue", text).Diagnostics
		if len(got) != 1 || got[0].Code != diag.LimitExceeded || !strings.Contains(got[0].Message, "big.cue") {
			t.Errorf("%.20s: got %v", text, got)
		}
	}
	dataOf(t, loadText(t, "big.cue", strings.Repeat("a: ", 200)+"1"))
}

func TestSetUsage(t *testing.T) {
	for _, argument := range []string{"HUSH", "=HUSH", "a..b=HUSH", `"a=HUSH`, "extends=[HUSH]", "[0]=HUSH", strings.Repeat("a.", 200) + "a=HUSH"} {
		if _, err := layer.Set(argument); err == nil || strings.Contains(err.Error(), "HUSH") {
			t.Errorf("%s: got %v", argument, err)
		}
	}
}

const fleetBase = `
addons: ebs: {version: "v1.64.0", replicas: >=2, labels: team: "storage", resources: plugin: limits: memory: "256Mi"}
addons: nth: {mode: "queue", queueURL: "https://sqs.example.com/\(cluster.name)-nth"}
addons: calico?: replicas: <=3
if cluster.seLinux {addons: ebs: labels: selinux: "on"}
`

func fleet(base string, size int) map[string]string {
	files := map[string]string{"base.cue": base}
	for i := range size {
		files[fmt.Sprint(i, ".yaml")] = fmt.Sprintf("extends: [base.cue]\ncluster: {name: c%d, seLinux: %v}\naddons: {ebs: {replicas: %d}}", i, i%3 == 0, i%4)
	}
	return files
}

func TestSharedLayersGiveWhatEachClusterGetsAlone(t *testing.T) {
	const size = 60
	files := fleet("import \"addgen.dev/addgen/cue/kit\"\ncluster: name: kit.#DNSSubdomain\n"+fleetBase, size)
	shared := inMemory(files)
	var running sync.WaitGroup
	for i := range size {
		running.Go(func() {
			together, _ := shared.Load(fmt.Sprint(i, ".yaml"), nil, schema{})
			alone, _ := inMemory(files).Load(fmt.Sprint(i, ".yaml"), nil, schema{})
			if diff := cmp.Diff(describe(t, alone), describe(t, together)); diff != "" || (len(alone.Diagnostics) > 0) != (i%4 < 2) {
				t.Errorf("cluster %d has %d diagnostics\n%s", i, len(alone.Diagnostics), diff)
			}
		})
	}
	running.Wait()
}

func BenchmarkFleet(b *testing.B) {
	for name, base := range map[string]string{
		"plain":       `addons: ebs: {version: "v1.64.0", labels: team: "storage"}`,
		"constraints": `addons: ebs: {version: "v1.64.0", replicas: <=5}`,
		"references":  strings.Replace(fleetBase, ">=2", "<=5", 1),
	} {
		b.Run(name, func(b *testing.B) {
			loader := inMemory(fleet(base, b.N))
			b.ReportAllocs()
			b.ResetTimer()
			for i := range b.N {
				if inst, err := loader.Load(fmt.Sprint(i, ".yaml"), nil, schema{}); err != nil || len(inst.Diagnostics) > 0 {
					b.Fatal(inst, err)
				}
			}
		})
	}
}

// checkSpans demands a result, and that all in it points into its source.
func checkSpans(t *testing.T, inst *layer.Instance, layer *layer.Layer) {
	check := func(span diag.Span) {
		if span.Source == nil || span.Start < 0 || span.End < span.Start || span.End > len(span.Source.Text) {
			t.Fatalf("the span %v is not in its source", span.Range)
		}
	}
	if inst.Root == nil && len(inst.Diagnostics) == 0 {
		t.Fatal("neither a tree nor a diagnostic")
	}
	inst.Root.Walk(nil, func(_ data.Path, node *tree.Node) bool {
		check(node.Span)
		return true
	})
	for _, d := range inst.Diagnostics {
		check(d.Span)
		if d.Message == "" {
			t.Fatal("a diagnostic without a message")
		}
	}
	for _, literal := range layer.Source().Literals {
		check(diag.Span{Source: layer.Source(), Range: literal})
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"a: &x {b: [1, 'c', \"d\"]}\ne: |\n  f\ng:\n  <<: *x\n? h\n: !!str i\n",
		`{"a": [1.5, "\u00e9", null], "extends": ["b"]}`,
		fleetBase,
		"#D: {a: *1 | int, b: a + 1}\naddons: [N=string]: #D & {c: N}\naddons: X=x: Y={d: [for k, v in cluster {v}], e: X.a, f: Y.d}\nlet L = 1\n(\"g\"): L",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.yaml", "a.json", "a.cue"} {
			checkSpans(t, loadText(t, name, text), inMemory(nil).Parse(name, []byte(text)))
		}
	})
}

func FuzzSet(f *testing.F) {
	for _, seed := range []string{"a.b=1", `a."b=c"={d: [e]}`, "list[0].k=null", "addons.a=", "a=&x 'b' #c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, argument string) {
		if layer, err := layer.Set(argument); err == nil {
			checkSpans(t, loadText(t, "a.yaml", "list: [{k: 1}, [2]]", layer), layer)
		}
	})
}
