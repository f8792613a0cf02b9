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

// eachObject calls do with every object, which it may change.
func (e *evaluation) eachObject(objects []tracedObject, do func(*tracedObject)) {
	if e.alone {
		parallel.Do(len(objects), func(i int) { do(&objects[i]) })
		return
	}
	for i := range objects {
		do(&objects[i])
	}
}
