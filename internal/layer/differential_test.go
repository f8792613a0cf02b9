package layer_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/tree"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the generated instances")
	instances = flag.Int("instances", 200, "how many instances to generate")
)

// Some files suit CUE in only one order of a hundred.
const mostOrders = 1000

// A verdict is what the comparison of one file with CUE comes to.
type verdict int

const (
	bothRefuse verdict = iota
	sameValues
	sameOnceReordered
	sameOnceRewritten
	// The rest are faults.
	onlyCUERefuses
	onlyAddgenRefuses
	differentValues
)

func (v verdict) String() string {
	return [...]string{
		"refused by both", "the same", "the same once reordered", "the same once rewritten",
		"refused only by CUE", "refused only by addgen", "different",
	}[v]
}

// TestInstancesAgreeWithCUE compares generated files, as layers, with what the CUE library alone exports.
func TestInstancesAgreeWithCUE(t *testing.T) {
	var counts [differentValues + 1]atomic.Int64
	parallel.Do(*instances, func(i int) {
		text := generate(rand.New(rand.NewPCG(*seed, uint64(i))))
		found, detail := compareWithCUE(t, text)
		if n := counts[found].Add(1); found >= onlyCUERefuses && n <= 3 {
			t.Errorf("instance %d is %s: %s\n%s\nshortened:\n%s", i, found, detail, text, shrink(t, text, found))
		}
	})
	for v := range counts {
		t.Logf("%s: %d", verdict(v), counts[v].Load())
	}
	if n := int(counts[sameValues].Load()); *instances >= 100 && (n < *instances/4 || n > *instances*9/10) {
		t.Error("the generator should make many instances of either verdict")
	}
}

// export does what cue export does.
func export(text string) ([]byte, error) {
	value := cuecontext.New().CompileString(text)
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	return value.MarshalJSON()
}

// compareWithCUE loads text as a layer, and judges the result. The order of
// declarations means nothing in CUE, yet its evaluator fails on some orders,
// mostly with a cycle that is not there. So CUE may confirm the values in another order.
func compareWithCUE(t *testing.T, text string) (found verdict, detail string) {
	inst := loadText(t, "main.cue", text)
	if found, detail = compare(t, inst, text); found != onlyCUERefuses && found != differentValues {
		return found, detail
	}
	random := rand.New(rand.NewPCG(0, 0))
	for range mostOrders {
		if again, _ := compare(t, inst, reordered(t, text, random)); again == sameValues {
			if found == differentValues {
				t.Logf("CUE's own values depend on the order of this file %s\n%s", detail, text)
			}
			return sameOnceReordered, ""
		}
	}
	if found == onlyCUERefuses {
		if again, _ := compare(t, inst, rewritten(text, detail, inst.Root)); again == sameValues {
			return sameOnceRewritten, ""
		}
	}
	return found, detail
}

// compare holds an instance against what CUE makes of text.
func compare(t *testing.T, inst *layer.Instance, text string) (found verdict, detail string) {
	want, err := export(text)
	switch refused := len(inst.Diagnostics) > 0; {
	case err != nil && refused:
		return bothRefuse, ""
	case err != nil:
		return onlyCUERefuses, errors.Details(err, nil)
	case refused:
		return onlyAddgenRefuses, at(inst.Diagnostics[0].Span) + " " + inst.Diagnostics[0].Message
	}
	got, err := json.Marshal(inst.Root.Data())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(settingsOf(t, want), settingsOf(t, got)); diff != "" {
		return differentValues, "(-CUE +addgen)\n" + diff
	}
	return sameValues, ""
}

// reordered shuffles the declarations of the file and of its structs. A struct
// on one line stays, since the generator may read its fields in order.
func reordered(t *testing.T, text string, random *rand.Rand) string {
	file, err := parser.ParseFile("main.cue", text)
	if err != nil {
		t.Fatal(err)
	}
	shuffle := func(decls []ast.Decl) {
		random.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
		for _, decl := range decls {
			ast.SetRelPos(decl, token.Newline)
		}
	}
	ast.Walk(file, func(node ast.Node) bool {
		if body, ok := node.(*ast.StructLit); ok && body.Lbrace.Line() != body.Rbrace.Line() {
			shuffle(body.Elts)
		}
		return true
	}, nil)
	shuffle(file.Decls[len(file.Preamble()):])
	formatted, err := format.Node(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(formatted)
}

// rewritten says the same as text in another way, if CUE's refusal is one of two that are false in any order.
func rewritten(text, refusal string, final *tree.Node) string {
	switch {
	case strings.Contains(refusal, "structural cycle"):
		// It finds one in some choices that read the map which they are in. In a layer, a reference means the final value.
		return regexp.MustCompile(`\b(cluster|addons|extraObjects)[.\[]`).ReplaceAllString(text, "_final.$0") + "_final: " + asCUE(final)
	case strings.Contains(refusal, "satisfy matchN") && strings.Contains(refusal, "field not allowed"):
		// In matchN it closes again what an embedding has opened.
		return strings.ReplaceAll(text, "matchN(1, [{id!: _, ...}])", "{id!: _}")
	}
	return text
}

func asCUE(node *tree.Node) string {
	var parts []string
	for _, field := range node.Fields {
		parts = append(parts, strconv.Quote(field.Key)+": "+asCUE(field.Node))
	}
	for _, item := range node.Items {
		parts = append(parts, asCUE(item))
	}
	switch {
	case node.Kind == tree.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == tree.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Bytes:
		raw, _ := base64.StdEncoding.DecodeString(node.Value.(string)) // a wrong result shows in the comparison
		return literal.Bytes.Quote(string(raw))
	case node.Text != "":
		return node.Text
	}
	text, _ := json.Marshal(node.Value) // a scalar always encodes
	return string(text)
}

// settingsOf decodes JSON without its nulls and empty maps and lists: in a
// layer, null removes, and a map or list of constraints alone sets nothing.
func settingsOf(t *testing.T, text []byte) map[string]any {
	var all map[string]any
	if err := json.Unmarshal(text, &all); err != nil {
		t.Fatal(err)
	}
	dropEmpty(all)
	return all
}

func dropEmpty(value any) (isEmpty bool) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			if dropEmpty(field) {
				delete(value, key)
			}
		}
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil
}

// shrink removes runs of lines for as long as the verdict stays. It tries no
// other orders, which would take minutes, so its result is only a lead.
func shrink(t *testing.T, text string, want verdict) string {
	stays := func(lines []string) bool {
		text := strings.Join(lines, "\n")
		found, detail := compare(t, loadText(t, "main.cue", text), text)
		return found == want && !strings.Contains(detail, "reference ") && !strings.Contains(detail, "imported and not used")
	}
	lines := strings.Split(text, "\n")
	for _, size := range []int{16, 8, 4, 2, 1} {
		for i := len(lines) - size; i >= 0; i = min(i-1, len(lines)-size) {
			if shorter := slices.Delete(slices.Clone(lines), i, i+size); stays(shorter) {
				lines = shorter
			}
		}
	}
	return strings.Join(lines, "\n")
}
