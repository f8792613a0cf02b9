package diag

import (
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
)

func TestNearNames(t *testing.T) {
	known := []string{"replicas", "nodeSelector", "tolerations", "name"}
	for _, test := range []struct{ typed, nearest, misspelled string }{
		{"replcias", "replicas", "replicas"},
		{"node_selector", "nodeSelector", "nodeSelector"},
		{"nmae", "name", "name"},
		{"selector", "nodeSelector", ""},
		{"image", "", ""},
		{strings.Repeat("name", 30), "", ""},
	} {
		if got := Nearest(test.typed, known); got != test.nearest {
			t.Errorf("Nearest(%q) = %q, want %q", test.typed, got, test.nearest)
		}
		if got := Misspelled(test.typed, known); got != test.misspelled {
			t.Errorf("Misspelled(%q) = %q, want %q", test.typed, got, test.misspelled)
		}
	}
}

func TestSuggestKeepsTheHintWithoutAName(t *testing.T) {
	problem := Problem{Hint: "remove it"}
	problem.Suggest("")
	if problem.Hint != "remove it" {
		t.Errorf("got %+v", problem)
	}
	problem.Suggest("name")
	if problem.Hint != `did you mean "name"?` || problem.Replacement != "name" {
		t.Errorf("got %+v", problem)
	}
}

func TestWording(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{OneOf(nil), ""},
		{OneOf([]string{"a"}), "a"},
		{AllOf([]string{"a", "b", "c"}), "a, b and c"},
		{Choices([]any{"a", int64(3), nil}), `"a", 3 or null`},
		{Count(0, "file"), "0 files"},
		{Count(1, "file"), "1 file"},
		{Value(data.Map{"password": "x"}), "a map"},
		{Value(strings.Repeat("é", 121)), `"` + strings.Repeat("é", 120) + `…"`},
		{TypeOf(1.5), "a number"},
		{Printable("é \"a\"\x1b[2J\n\u202e"), `é "a"\x1b[2J\n\u202e`},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
