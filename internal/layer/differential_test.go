package layer_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/parallel"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the generated instances")
	instances = flag.Int("instances", 200, "how many instances to generate")
)

const noVerdict = "no verdict"

// TestInstancesAgreeWithCUE compares generated files, as layers, with what the CUE library alone exports.
func TestInstancesAgreeWithCUE(t *testing.T) {
	var done, valid, undecided, different atomic.Int64
	parallel.Do(*instances, func(i int) {
		text := generate(rand.New(rand.NewPCG(*seed, uint64(i))))
		switch isValid, difference := compareWithCUE(t, text); {
		case difference == noVerdict:
			undecided.Add(1)
		case difference == "" && isValid:
			valid.Add(1)
		case difference != "" && different.Add(1) <= 5:
			text = shrink(t, text)
			_, difference = compareWithCUE(t, text)
			t.Errorf("instance %d, shortened:\n%s\n%s", i, text, difference)
		}
		if n := int(done.Add(1)); n%1000 == 0 || n == *instances {
			t.Logf("%d instances: %d valid, %d without a verdict, %d different", n, valid.Load(), undecided.Load(), different.Load())
		}
	})
	if n := int(valid.Load()); *instances >= 100 && (n < *instances/4 || n > *instances*9/10) {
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

func compareWithCUE(t *testing.T, text string) (isValid bool, difference string) {
	want, err := export(text)
	inst := loadText(t, "main.cue", text)
	switch refused := len(inst.Diagnostics) > 0; {
	case err != nil && refused:
		return false, ""
	case err != nil && strings.Contains(err.Error(), "cycle"):
		// CUE finds cycles in some references into a map that it is still building. A layer reads final values, and has none.
		return false, noVerdict
	case err != nil:
		return false, fmt.Sprint("only CUE refuses it: ", err)
	case refused:
		return true, fmt.Sprint("only addgen refuses it: ", at(inst.Diagnostics[0].Span), " ", inst.Diagnostics[0].Message)
	}
	got, err := json.Marshal(inst.Root.Data())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(settingsOf(t, want), settingsOf(t, got)); diff != "" {
		return true, "the values are different (-CUE +addgen):\n" + diff
	}
	return true, ""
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

// shrink removes runs of lines for as long as the same kind of difference remains.
func shrink(t *testing.T, text string) string {
	kindOf := func(lines []string) string {
		_, difference := compareWithCUE(t, strings.Join(lines, "\n"))
		if strings.Contains(difference, "reference ") || strings.Contains(difference, "imported and not used") {
			return ""
		}
		kind, _, _ := strings.Cut(difference, ":")
		return kind
	}
	lines := strings.Split(text, "\n")
	want := kindOf(lines)
	for _, size := range []int{16, 8, 4, 2, 1} {
		for i := len(lines) - size; i >= 0 && want != ""; i = min(i-1, len(lines)-size) {
			if shorter := slices.Delete(slices.Clone(lines), i, i+size); kindOf(shorter) == want {
				lines = shorter
			}
		}
	}
	return strings.Join(lines, "\n")
}
