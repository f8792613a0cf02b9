package data

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func sample() Map {
	return Map{"spec": Map{"name": "a", "args": []any{"x", int64(1), Map{"deep": true}}}}
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("(-want +got):\n%s", difference)
	}
}

func TestLookUpsYieldZeroForWhatIsMissing(t *testing.T) {
	value, args := sample(), Keys("spec", "args")
	expect(t, Get[string](value, "spec", "name"), "a")
	expect(t, Get[int64](value, "spec", "name"), int64(0))
	expect(t, Get[string](value, "spec", "name", "below"), "")
	expect(t, Items[string](value, "spec", "args"), []string{"x"})
	expect(t, At(value, args.Index(2).Key("deep")), true)
	expect(t, At(value, args.Index(3)), nil)
	expect(t, At(value, Keys("spec").Index(0)), nil)
}

func TestChangesLeaveTheOriginalAlone(t *testing.T) {
	value := sample()
	expect(t, With(value, Keys("spec", "args").Index(2).Key("new", "key"), "v"),
		Map{"spec": Map{"name": "a", "args": []any{"x", int64(1), Map{"deep": true, "new": Map{"key": "v"}}}}})
	expect(t, Merge(value, Map{"spec": nil, "kind": "Pod"}), Map{"spec": nil, "kind": "Pod"})
	expect(t, Without(Get[Map](value, "spec"), "args", "absent"), Map{"name": "a"})
	Clone(value)["spec"] = nil
	expect(t, value, sample())
	expect(t, Clone(nil), Map{})
}

func TestOnlyEqualValuesShareAKey(t *testing.T) {
	distinct := func() []any {
		return []any{
			nil, false, true, int64(0), int64(1), 1.0, "", "1", "n",
			[]any{}, []any{nil}, []any{"ab"}, []any{"a", "b"}, []any{[]any{"a"}, "b"}, []any{[]any{"a", "b"}},
			Map{}, Map{"a": nil}, Map{"a": "b"}, Map{"ab": ""}, Map{"a": Map{}, "b": true}, Map{"a": Map{"b": true}}, sample(),
		}
	}
	for i, a := range distinct() {
		for j, b := range distinct() {
			if Equal(a, b) != (i == j) {
				t.Errorf("Equal(%#v, %#v) = %v", a, b, i != j)
			}
		}
	}
}

func TestJSONStaysReadable(t *testing.T) {
	for indent, want := range map[string]string{"": "{\"a\":\"<&>\"}\n", "  ": "{\n  \"a\": \"<&>\"\n}\n"} {
		if text, err := JSON(Map{"a": "<&>"}, indent); err != nil || string(text) != want {
			t.Errorf("with the indent %q: %q, %v", indent, text, err)
		}
	}
}

func TestRemove(t *testing.T) {
	build := func() Map {
		return Map{"a": Map{"b": int64(1), "c": nil}, "list": []any{"x", "y", Map{"z": true}}, "text": "t"}
	}
	root, list := build(), Keys("list")
	// Indexes count in the original, and a path that leads nowhere removes nothing.
	got := Remove(root, Keys("a").InTurn(2).Key("c"), list.Index(0), list.Index(2).Key("z"), Keys("text", "inner"), Keys("no", "such"), nil)
	if want := (Map{"a": Map{"b": int64(1)}, "list": []any{"y", Map{}}, "text": "t"}); !Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !Equal(root, build()) {
		t.Errorf("the original became %v", root)
	}
}
