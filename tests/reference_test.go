package tests

//go:generate go test -run TestReferenceIsCurrent -update

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/explain"
)

// TestReferenceIsCurrent compares the reference pages with what `addgen explain`
// says: all of a page in docs/addons and, elsewhere, each table between
//
//	<!-- explain SUBJECT -->
//	<!-- end -->
func TestReferenceIsCurrent(t *testing.T) {
	addons := addon.NewCatalog(addon.Options{Comments: true})
	markdown := func(subject string) string {
		page, err := explain.Explain(addons, func() []diag.CodeInfo { return nil }, subject)
		if err != nil {
			t.Fatal(err)
		}
		return string(page.Markdown())
	}
	pages := map[string]string{}
	for _, name := range addons.Names() {
		pages[filepath.Join("..", "docs", "addons", name+".md")] = "<!-- Generated from schemas/" + name + " by `go generate ./tests`. Do not edit. -->\n\n" +
			strings.Replace(markdown(name), "`addgen explain settings`", "[Settings](../reference/settings.md#common-settings)", 1)
	}
	region, rows := regexp.MustCompile(`(?s)<!-- explain (\S+) -->\n.*?<!-- end -->`), regexp.MustCompile(`(?m)(^\|.*\n)+`)
	for _, page := range []string{"../docs/reference/settings.md", "../docs/reference/diagnostics.md"} {
		text, err := os.ReadFile(page)
		if err != nil || !region.Match(text) {
			t.Fatalf("%s has no generated table (%v)", page, err)
		}
		pages[page] = region.ReplaceAllStringFunc(string(text), func(old string) string {
			subject := region.FindStringSubmatch(old)[1]
			return "<!-- explain " + subject + " -->\n" + rows.FindString(markdown(subject)) + "<!-- end -->"
		})
	}
	for page, want := range pages {
		switch got, _ := os.ReadFile(page); {
		case string(got) == want:
		case !*update:
			t.Errorf("%s is stale; run `go generate ./tests` (-page +source):\n%s", page, cmp.Diff(string(got), want))
		default:
			if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	existing, _ := filepath.Glob("../docs/addons/*.md")
	for _, page := range existing {
		if pages[page] == "" {
			t.Errorf("%s documents no addon; remove it", page)
		}
	}
}

// TestReadmeListsTheAddons compares the README's table with the addons and their known versions.
func TestReadmeListsTheAddons(t *testing.T) {
	readme, known := prose(t, "../README.md"), regexp.MustCompile(`Known versions: (.*?)\. Any other`)
	pages, _ := filepath.Glob("../docs/addons/*.md")
	for _, page := range pages {
		row := "(docs/addons/" + filepath.Base(page) + ") | "
		if versions := known.FindStringSubmatch(prose(t, page)); versions != nil {
			row += strings.ReplaceAll(versions[1], ";", ",") + " |"
		}
		if !strings.Contains(readme, row) {
			t.Errorf("README.md has no row with %q", row)
		}
	}
}
