package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestGuides follows each guide as a reader would: block by block, in an
// empty directory, with the real program.
//
// A guide is README.md, the tutorial or a page under docs/ that has the line
//
//	<!-- tested -->
//
// or, to start with copies of some of the repository's directories,
//
//	<!-- tested with instances -->
//
// The words that follow a fence's language, which renderers hide, say what to do:
//
//	```cue file=PATH    Write the block to PATH.
//	```cue append=PATH  Add the block to the end of PATH.
//	```cue shows=PATH   PATH must hold what the block shows.
//	```console          Run each "$ " line with sh; it must print, on stdout and
//	                    stderr together, the lines under it. A command continues
//	                    after a backslash, and `cd` lasts.
//	```console exit=1   The same, and the last command must end with that code, not 0.
//	```sh run           Run the block as a script, which must succeed.
//
// Any other block is left alone, as is one marked `skip`, or `needs=PROGRAM` where
// that is not installed. In expected text, a line "..." stands for any lines.
// A block inside an HTML comment counts too, for set-up that readers need not see.
// With -update, expected text that differs is rewritten.
func TestGuides(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the guides are written for a POSIX shell")
	}
	pages, _ := filepath.Glob("../docs/*/*.md")
	marker := regexp.MustCompile(`(?m)^<!-- tested(?: with (.+))? -->$`)
	for _, page := range append(pages, "../README.md", "../docs/tutorial.md") {
		text, _ := os.ReadFile(page)
		mark := marker.FindSubmatch(text)
		if mark == nil {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			g := guide{T: t, page: page, dir: t.TempDir(), pwdFile: filepath.Join(t.TempDir(), "pwd")}
			for name := range strings.FieldsSeq(string(mark[1])) {
				g.must(os.CopyFS(filepath.Join(g.dir, name), os.DirFS(filepath.Join("..", name))))
			}
			if followed := g.follow(string(text)); followed != string(text) && *update {
				g.must(os.WriteFile(page, []byte(followed), 0o644))
			}
		})
	}
}

// A guide is a page being followed.
type guide struct {
	*testing.T
	page    string
	line    int    // where the current block starts
	dir     string // the reader's working directory
	pwdFile string // where a shell leaves its own
}

func (g *guide) must(err error) {
	if err != nil {
		g.Fatalf("%s:%d: %v", g.page, g.line, err)
	}
}

// follow acts on each block, and returns the page as it should read.
func (g *guide) follow(text string) string {
	var page strings.Builder
	end := 0
	for _, at := range regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$").FindAllStringSubmatchIndex(text, -1) {
		g.line = 1 + strings.Count(text[:at[0]], "\n")
		page.WriteString(text[end:at[4]] + g.block(text[at[2]:at[3]], text[at[4]:at[5]]))
		end = at[5]
	}
	return page.String() + text[end:]
}

func (g *guide) block(heading, body string) string {
	words := map[string]string{}
	for word := range strings.FieldsSeq(heading) {
		key, value, _ := strings.Cut(word, "=")
		words[key] = value
	}
	has := func(word string) bool { _, found := words[word]; return found }
	_, absent := exec.LookPath(words["needs"])
	switch {
	case has("skip"), has("needs") && absent != nil:
	case has("file"):
		path := filepath.Join(g.dir, words["file"])
		g.must(os.MkdirAll(filepath.Dir(path), 0o755))
		g.must(os.WriteFile(path, []byte(body), 0o644))
	case has("append"):
		g.must(os.WriteFile(filepath.Join(g.dir, words["append"]), []byte(g.read(words["append"])+body), 0o644))
	case has("shows"):
		return g.compare(words["shows"], body, g.read(words["shows"]))
	case has("console"):
		code, _ := strconv.Atoi(words["exit"])
		return g.session(body, code)
	case has("run"):
		g.run(body, 0)
	}
	return body
}

func (g *guide) read(name string) string {
	content, err := os.ReadFile(filepath.Join(g.dir, name))
	g.must(err)
	return string(content)
}

// session runs the commands of a console block, and returns the block as it should read.
func (g *guide) session(body string, lastCode int) string {
	commands := regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*\n)`).FindAllStringSubmatchIndex(body, -1)
	if len(commands) == 0 || commands[0][0] != 0 {
		g.Fatalf(`%s:%d: a console block starts with "$ "`, g.page, g.line)
	}
	var transcript strings.Builder
	for i, at := range commands {
		command, end, code := body[at[2]:at[3]], len(body), lastCode
		if i+1 < len(commands) {
			end, code = commands[i+1][0], 0
		}
		transcript.WriteString("$ " + command + g.compare(command, body[at[1]:end], g.run(command, code)))
	}
	return transcript.String()
}

func (g *guide) run(script string, code int) string {
	shell := exec.CommandContext(g.Context(), "sh", "-ec", `trap 'pwd >"$0"' EXIT`+"\n"+script, g.pwdFile)
	shell.Dir = g.dir
	printed, err := shell.CombinedOutput()
	if shell.ProcessState.ExitCode() != code {
		g.Fatalf("%s:%d: %swant exit code %d, got %v:\n%s", g.page, g.line, script, code, err, printed)
	}
	dir, err := os.ReadFile(g.pwdFile)
	g.must(err)
	g.dir = strings.TrimSuffix(string(dir), "\n")
	return string(printed)
}

// compare returns want if got matches it, and otherwise got.
func (g *guide) compare(what, want, got string) string {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	if regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n") {
		return want
	}
	if !*update {
		g.Errorf("%s:%d: %s (-want +got):\n%s", g.page, g.line, strings.TrimSpace(what), cmp.Diff(want, got))
	}
	return got
}
