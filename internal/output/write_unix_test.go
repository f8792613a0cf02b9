//go:build unix

package output_test

import (
	"errors"
	"strings"
	"syscall"
	"testing"

	"addgen.dev/addgen/internal/output"
)

// A limit on file size fails a write half way, as a full disk does.
func TestFullDiskLeavesTheDirectoryAsItWas(t *testing.T) {
	before := files{"p/a.yaml": old, "p/stale.yaml": old, "q/a.yaml": old}
	dir := before.create(t)
	clusters := []output.Cluster{cluster("new", "a"), cluster("p", "a"), cluster("q", "a")}
	clusters[2].Files[0].Documents = []output.Document{{string(make([]byte, 8<<20))}}

	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4 << 20, Max: limit.Max}))
	_, err := output.Write(dir, clusters, output.Options{})
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) || !strings.Contains(err.Error(), "q: write a.yaml") {
		t.Errorf("got %v", err)
	}
	before.expect(t, dir)
}
