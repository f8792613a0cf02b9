package dirs

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNearest(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "inner")
	for _, dir := range []string{outer, inner} {
		if err := os.MkdirAll(filepath.Join(dir, "marker"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	isMarked := func(dir string) bool { return Has(dir, "absent", "marker") }
	for start, want := range map[string]string{inner: inner, filepath.Join(inner, "a", "b"): inner, filepath.Join(outer, "a"): outer} {
		if got := Nearest(start, isMarked); got != want {
			t.Errorf("from %s: got %q, want %q", start, got, want)
		}
	}
	if got := Nearest(inner, func(dir string) bool { return dir == filepath.Dir(dir) }); got != "" {
		t.Errorf("got the root, %q", got)
	}
}

func TestContains(t *testing.T) {
	for path, want := range map[string]bool{"a/b": true, "a/b/c": true, "a/bc": false, "a": false, "a/b/../c": false} {
		if got := Contains(filepath.FromSlash("a/b"), filepath.FromSlash(path)); got != want {
			t.Errorf("Contains(a/b, %s) = %v", path, got)
		}
	}
}
