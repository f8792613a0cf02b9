package chart

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"
)

// Helm's engine parses a chart's templates in every call, which costs as much as
// running them. So a worker keeps one call open. Its first template, the driver,
// includes the chart's files one by one, for as many sets of values as arrive.
const driver = `{{ range .Values.worker.Files }}{{ .Finish (include .Name .Scope) }}{{ end }}{{ .Values.worker.Stop }}`

// A pass runs a chart's templates once.
type pass struct {
	files []*templateFile
	// current is the index of the file that is running.
	current int
	size    int

	variant int
	draws   *rand.Rand
	now     time.Time
	// unstable lists the functions that were called and have no fixed result.
	unstable []string
	refusals []failure
}

// A templateFile is a template with the data that it gets and the text that it gave.
// What is exported is for the driver.
type templateFile struct {
	Name string

	basePath string
	scope    common.Values
	pass     *pass
	output   string
}

// Scope returns the template's dot.
func (f *templateFile) Scope() common.Values {
	f.scope["Template"] = common.Values{"Name": f.Name, "BasePath": f.basePath}
	return f.scope
}

// Finish takes the template's output.
func (f *templateFile) Finish(output string) (string, error) {
	if f.pass.size += len(output); f.pass.size > maxSize {
		return "", errOutputTooLarge
	}
	f.output = strings.ReplaceAll(output, "<no value>", "")
	return "", nil
}

var errOutputTooLarge = fmt.Errorf("the output is larger than %d MiB", maxSize>>20)

// A worker has one set of templates parsed, and runs a pass at a time until one fails.
type worker struct {
	passes chan *pass
	done   chan error
	pass   *pass
}

func startWorker(c *helm.Chart, depth int) *worker {
	w := &worker{passes: make(chan *pass, 1), done: make(chan error, 1)}
	driven := *c
	// Helm runs the deepest file first.
	name := strings.Repeat("addgen/", depth) + "driver"
	driven.Templates = append(slices.Clip(c.Templates), &common.File{Name: name, Data: []byte(driver)})
	go func() {
		helmEngine := engine.Engine{CustomTemplateFuncs: w.functions()}
		_, err := helmEngine.RenderWithContext(context.Background(), &driven, common.Values{"Values": map[string]any{"worker": w}})
		w.done <- cmp.Or(err, errStopped)
	}()
	return w
}

// Files yields the files of each pass as it arrives.
func (w *worker) Files() iter.Seq[*templateFile] {
	return func(yield func(*templateFile) bool) {
		for w.pass = range w.passes {
			for i := w.pass.current; i < len(w.pass.files); i++ {
				if w.pass.current = i; !yield(w.pass.files[i]) {
					return
				}
			}
			w.pass = nil
			w.done <- nil
		}
	}
}

// Stop keeps Helm from going on to the chart's files by itself.
func (*worker) Stop() (string, error) { return "", errStopped }

var errStopped = errors.New("the templates stopped")

// A pool holds a chart's idle workers, by the subcharts that are on.
type pool struct {
	mutex sync.Mutex
	idle  map[string][]*worker
}

// run takes a chart whose subcharts are settled.
func (p *pool) run(c *helm.Chart, job *pass) error {
	if len(job.files) == 0 {
		return nil
	}
	var key strings.Builder
	for sub := range withSubcharts(c) {
		key.WriteString(sub.ChartFullPath() + "\n")
	}
	w := p.take(key.String())
	if w == nil {
		w = startWorker(c, strings.Count(job.files[0].Name, "/"))
	}
	w.passes <- job
	if err := <-w.done; err != nil {
		return err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.idle == nil {
		p.idle = map[string][]*worker{}
	}
	p.idle[key.String()] = append(p.idle[key.String()], w)
	return nil
}

func (p *pool) take(key string) *worker {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	idle := p.idle[key]
	if len(idle) == 0 {
		return nil
	}
	p.idle[key] = idle[1:]
	return idle[0]
}

// stop ends the workers of a chart that is no longer used.
func (p *pool) stop() {
	for _, workers := range p.idle {
		for _, w := range workers {
			close(w.passes)
		}
	}
}

func withSubcharts(c *helm.Chart) iter.Seq[*helm.Chart] {
	all := []*helm.Chart{c}
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].Dependencies()...)
	}
	return slices.Values(all)
}

// newPass returns the files that Helm would run, in its order, which matters to templates that change values.
func newPass(c *helm.Chart, top common.Values, variant int) (*pass, error) {
	scopes, err := scopesOf(c, top)
	job := &pass{variant: variant}
	for sub := range withSubcharts(c) {
		dir := sub.ChartFullPath()
		base := path.Join(dir, "templates")
		for _, file := range sub.Templates {
			if !isLibrary(sub) && !isPartial(file.Name) {
				job.files = append(job.files, &templateFile{Name: path.Join(dir, file.Name), basePath: base, scope: scopes[base], pass: job})
			}
		}
	}
	slices.SortFunc(job.files, func(a, b *templateFile) int {
		return cmp.Or(cmp.Compare(strings.Count(b.Name, "/"), strings.Count(a.Name, "/")), cmp.Compare(b.Name, a.Name))
	})
	return job, err
}

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

// scopesOf has Helm make the dot of each subchart's templates, and returns those by the templates' directory.
func scopesOf(c *helm.Chart, top common.Values) (map[string]common.Values, error) {
	hollow := clone(c)
	for sub := range withSubcharts(hollow) {
		sub.Templates = []*common.File{{Name: "templates/scope", Data: []byte("{{ keep .Template.BasePath . }}")}}
	}
	scopes := map[string]common.Values{}
	keep := func(base string, scope common.Values) string {
		scopes[base] = scope
		return ""
	}
	_, err := engine.Engine{CustomTemplateFuncs: template.FuncMap{"keep": keep}}.RenderWithContext(context.Background(), hollow, top)
	return scopes, err
}
