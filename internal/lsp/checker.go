package lsp

import (
	"context"
	"log"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"addgen.dev/addgen/internal/lsp/assist"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
)

const (
	// sampleSize is how many of a file's clusters are evaluated at each keystroke.
	sampleSize = 4
	// pause is how long typing must rest before the project is searched and all clusters are evaluated.
	pause = 200 * time.Millisecond
	// grace is how long outdated work may hold up new work. Starting another worker costs less.
	grace = 300 * time.Millisecond
	// pollInterval is the least time between looks at the disk, for a client that does not watch it.
	pollInterval = 2 * time.Second
)

// A checker keeps diagnostics up to date. After an edit it checks a sample of
// clusters at once, and the rest when typing pauses. A further edit drops the
// work in hand.
type checker struct {
	openFiles *openFiles
	worker    *worker.Process
	board     *board
	log       *log.Logger
	// watched is set once the client tells of changes on disk.
	watched atomic.Bool

	// Only run's goroutine uses these.
	now        snapshot
	verdicts   map[string]*verdict
	surveyTime time.Duration
}

// A verdict is what is known of an open file.
type verdict struct {
	plan worker.Plan
	// report is for the version in of, which is nil before the first.
	report worker.Report
	of     *document
	facts  assist.Facts
	// stale is set if an input has changed since the report, and partial if that is of a sample.
	stale, partial bool
}

func newChecker(w *openFiles, options Options, publish func(protocol.PublishParams)) *checker {
	return &checker{
		openFiles: w, worker: &worker.Process{Command: options.Worker, Grace: grace},
		board: &board{publish: publish}, log: options.Log, verdicts: map[string]*verdict{},
	}
}

func (c *checker) run(ctx context.Context) {
	defer c.worker.Close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.openFiles.changed:
		case <-c.nextPoll():
		}
		c.round(c.openFiles.follow(ctx))
	}
}

// nextPoll keeps looking at the disk to about a fiftieth of the time.
func (c *checker) nextPoll() <-chan time.Time {
	if c.watched.Load() || !slices.ContainsFunc(slices.Collect(maps.Values(c.verdicts)), func(v *verdict) bool { return v.plan.Judged }) {
		return nil
	}
	return time.After(min(max(pollInterval, 50*c.surveyTime), time.Minute))
}

func (c *checker) round(ctx context.Context, now snapshot) {
	edited, affected := c.advance(now)
	c.show()
	for _, path := range edited {
		if !c.verdicts[path].plan.Judged {
			c.recognise(ctx, path)
		}
	}
	for _, path := range slices.Concat(edited, affected) {
		c.check(ctx, path, c.verdicts[path].sample(path))
	}
	// A file that was just opened should not wait for its first diagnostics.
	if !slices.ContainsFunc(edited, func(path string) bool { return c.verdicts[path].of == nil }) {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	c.settle(ctx)
}

// advance moves on to a snapshot. It returns the open files that have changed, and those that depend on any change.
func (c *checker) advance(now snapshot) (edited, affected []string) {
	before := c.now
	c.now = now
	hasChanged := func(path string) bool { return before.documents[path] != now.documents[path] }
	maps.DeleteFunc(c.verdicts, func(path string, _ *verdict) bool { return now.documents[path] == nil })
	for _, path := range now.latestFirst() {
		if c.verdicts[path] == nil {
			c.verdicts[path] = &verdict{}
		}
		switch v := c.verdicts[path]; {
		case hasChanged(path):
			v.stale = true
			edited = append(edited, path)
		case slices.ContainsFunc(v.plan.OpenInputs, hasChanged):
			v.stale = true
			affected = append(affected, path)
		}
	}
	return edited, affected
}

// recognise plans for a file that is a cluster, which takes no search of the project.
func (c *checker) recognise(ctx context.Context, path string) {
	if plan := c.survey(ctx, worker.Survey{Files: []string{path}, OpenOnly: true})[path]; plan.IsCluster {
		c.verdicts[path].plan = plan
	}
}

// settle searches the project, and brings every verdict up to date.
func (c *checker) settle(ctx context.Context) {
	paths, started := c.now.latestFirst(), time.Now()
	plans := c.survey(ctx, worker.Survey{Files: paths})
	if plans == nil {
		return
	}
	c.surveyTime = time.Since(started)
	for path, v := range c.verdicts {
		v.stale = v.stale || v.plan.Stamp != plans[path].Stamp
		if v.plan = plans[path]; !v.plan.Judged {
			*v = verdict{of: c.now.documents[path]}
		}
	}
	c.show()
	for _, path := range paths {
		if v := c.verdicts[path]; v.stale {
			c.check(ctx, path, v.sample(path))
		}
	}
	for _, path := range paths {
		if v := c.verdicts[path]; v.partial {
			c.check(ctx, path, v.plan.Clusters)
		}
	}
}

// survey returns nil if it was cut short, or there is no file to plan for.
func (c *checker) survey(ctx context.Context, survey worker.Survey) map[string]worker.Plan {
	if len(survey.Files) == 0 {
		return nil
	}
	survey.Folders = c.now.folders
	plans, err := c.worker.Survey(ctx, c.now.buffers(), survey)
	if c.failed(ctx, err) {
		return nil
	}
	return plans
}

// sample returns a few of a file's clusters: itself, and those that showed its mistakes, before others.
func (v *verdict) sample(path string) []string {
	if len(v.plan.Clusters) <= sampleSize {
		return v.plan.Clusters
	}
	var sample []string
	for _, cluster := range slices.Concat([]string{path}, v.report.Witnesses, v.plan.Clusters) {
		if len(sample) < sampleSize && !slices.Contains(sample, cluster) && slices.Contains(v.plan.Clusters, cluster) {
			sample = append(sample, cluster)
		}
	}
	return sample
}

func (c *checker) check(ctx context.Context, path string, clusters []string) {
	v := c.verdicts[path]
	if !v.plan.Judged {
		return
	}
	request := worker.Check{File: path, Root: v.plan.Root, Clusters: clusters, Partial: len(clusters) < len(v.plan.Clusters)}
	report, err := c.worker.Check(ctx, c.now.buffers(), request)
	if c.failed(ctx, err) {
		return
	}
	v.report, v.of, v.stale, v.partial = report, c.now.documents[path], false, request.Partial
	if report.Facts != nil {
		v.facts = *report.Facts
	}
	c.show()
}

// failed logs an error, unless the work was only outdated. The verdict stays stale, so a later round tries again.
func (c *checker) failed(ctx context.Context, err error) bool {
	if err != nil && ctx.Err() == nil {
		c.log.Print(err)
	}
	return err != nil
}

func (c *checker) show() { c.board.show(c.now, c.verdicts) }
