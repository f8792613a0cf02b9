package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var link = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

// TestLinksResolve checks that each relative link in the docs leads to a file, and to a heading if it names one.
func TestLinksResolve(t *testing.T) {
	for _, pattern := range []string{"../*.md", "../docs/*.md", "../docs/*/*.md", "testdata/*/README.md"} {
		pages, _ := filepath.Glob(pattern)
		for _, page := range pages {
			for _, found := range link.FindAllStringSubmatch(prose(t, page), -1) {
				target, anchor := page, found[2]
				if found[1] != "" {
					target = filepath.Join(filepath.Dir(page), found[1])
				}
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s links to %s, which does not exist", page, found[1])
				} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
					t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
				}
			}
		}
	}
}

func TestLinksStayInTheReleaseArchive(t *testing.T) {
	list := regexp.MustCompile(`(?m)^manual=\((.*)\)$`).FindStringSubmatch(prose(t, "../scripts/dist"))
	if list == nil {
		t.Fatal("scripts/dist does not list the manual")
	}
	for _, pattern := range []string{"../*.md", "../docs/*.md", "../docs/*/*.md"} {
		pages, _ := filepath.Glob(pattern)
		for _, page := range pages {
			for _, found := range link.FindAllStringSubmatch(prose(t, page), -1) {
				target := filepath.ToSlash(filepath.Join(filepath.Dir(page), found[1]))
				holdsTarget := func(entry string) bool { return strings.HasPrefix(target+"/", "../"+entry+"/") }
				if found[1] != "" && !slices.ContainsFunc(strings.Fields(list[1]), holdsTarget) {
					t.Errorf("%s links to %s, which scripts/dist leaves out", page, found[1])
				}
			}
		}
	}
}

// prose returns a page without its fenced blocks.
func prose(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAllString(string(text), "")
}

// anchors returns the names that GitHub gives to the headings of a text.
func anchors(text string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(heading[1], "")), " ", "-"))
	}
	return names
}
