package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
)

type failureKind int

const (
	// missing is a call of required, and refused one of fail.
	missing failureKind = iota
	refused
	// crashed is a template that could not go on.
	crashed
	// malformed is output that is no Kubernetes object.
	malformed
	// unparsable is a template that no values can run.
	unparsable
)

// A failure is a reason why Helm would give no objects. Its message may quote values.
type failure struct {
	kind    failureKind
	message string
	// file is the template that was running, and location the template and line of a crash in it.
	file, location string
	// expression is the part of the template that crashed.
	expression string
	// inSecret is set for a refusal that keeps a Secret from being read.
	inSecret bool
}

func (f failure) place() string { return cmp.Or(f.location, f.file) }

// same reports whether two failures have one reason, though their messages may quote different lines of output.
func (f failure) same(other failure) bool {
	if f.kind == missing || f.kind == refused {
		return f.kind == other.kind && f.message == other.message
	}
	return f.kind == other.kind && f.place() == other.place()
}

func (r *rendering) has(f failure) bool { return slices.ContainsFunc(r.failures, f.same) }

// Helm gives its errors as text only.
var (
	crashPattern = memo.Regexp(`([^\s:]+:\d+):\d+:?\s+executing "[^"]*" at <(.*?)>:\s+`)
	parsePattern = memo.Regexp(`^parse error (?:at|in) \((.*?)\): (.*)`)
)

var secretKind = memo.Regexp(`kind"?: *["']?Secret\b`)

// failures returns a pass's refusals, and the error that ended it.
func (p *pass) failures(err error) []failure {
	var all []failure
	for _, refusal := range p.refusals {
		i := slices.IndexFunc(all, refusal.same)
		if i < 0 {
			i, all = len(all), append(all, refusal)
		}
		all[i].inSecret = all[i].inSecret || slices.ContainsFunc(p.files, func(file *templateFile) bool {
			return file.Name == refusal.file && secretKind().MatchString(file.output)
		})
	}
	if err == nil {
		return all
	}
	file, text := p.files[p.current].Name, err.Error()
	if match := parsePattern().FindStringSubmatch(text); match != nil {
		return []failure{{kind: unparsable, location: match[1], message: match[2]}}
	}
	// A refusal often guards against the very crash that follows it.
	if p.refusedIn(file) {
		return all
	}
	crash := failure{kind: crashed, file: file, message: text}
	for _, frame := range crashPattern().FindAllStringSubmatchIndex(text, -1) {
		crash.message = text[frame[1]:]
		// The text that tpl runs has no file.
		if location := text[frame[2]:frame[3]]; !strings.HasPrefix(location, "gotpl:") && !strings.Contains(location, "/driver:") {
			crash.location, crash.expression = location, text[frame[4]:frame[5]]
		}
	}
	crash.message = strings.Join(strings.Fields(crash.message), " ")
	return append(all, crash)
}

func (p *pass) refusedIn(file string) bool {
	return slices.ContainsFunc(p.refusals, func(f failure) bool { return f.file == file })
}

// placeOfRefusal returns the template and line that hold the start of a refusal's message, or else the template that was running.
func (c *Chart) placeOfRefusal(f failure) string {
	const enough = 24
	start := []byte(`"` + f.message[:min(len(f.message), enough)])
	var places []string
	c.root.each(nil, func(p *part, _ data.Path) {
		for _, file := range p.Templates {
			if before, after, found := bytes.Cut(file.Data, start); found && !bytes.Contains(after, start) {
				places = append(places, fmt.Sprintf("%s/%s:%d", p.ChartFullPath(), file.Name, 1+bytes.Count(before, []byte("\n"))))
			}
		}
	})
	if len(places) != 1 {
		return f.file
	}
	return places[0]
}
