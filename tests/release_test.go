package tests

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestVersionIsInTheChangelog keeps the program in step with the archives,
// which scripts/dist names after the changelog's first release.
func TestVersionIsInTheChangelog(t *testing.T) {
	changelog, err := os.ReadFile("../CHANGELOG.md")
	newest := regexp.MustCompile(`(?m)^## (v\S+)`).FindSubmatch(changelog)
	if newest == nil {
		t.Fatalf("CHANGELOG.md names no release (%v)", err)
	}
	printed, err := exec.CommandContext(t.Context(), "addgen", "version").Output()
	if want := "addgen " + string(newest[1]) + "\n"; !strings.HasPrefix(string(printed), want) {
		t.Errorf("addgen version printed %q (%v); want it to start with %q", printed, err, want)
	}
}
