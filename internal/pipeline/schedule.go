package pipeline

import (
	"cmp"
	"slices"

	"addgen.dev/addgen/internal/parallel"
)

// A cluster that is alone spreads its work over the processors. In a fleet,
// the other clusters keep them busy.

// eachOf takes some addons through the stages.
func (e *evaluation) eachOf(runs []*addonRun, stages ...func(*addonRun)) {
	if e.alone {
		// The largest start first, so that all end together.
		parallel.Stages(slices.SortedStableFunc(slices.Values(runs), func(a, b *addonRun) int {
			return cmp.Compare(e.catalog.Size(b.name), e.catalog.Size(a.name))
		}), stages...)
		return
	}
	for _, run := range runs {
		for _, stage := range stages {
			stage(run)
		}
	}
}

// each calls do with every index below count.
func (e *evaluation) each(count int, do func(int)) {
	if e.alone {
		parallel.Do(count, do)
		return
	}
	for i := range count {
		do(i)
	}
}
