package pipeline

import (
	"maps"
	"slices"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/render"
)

// A tracedObject is an object with what it takes to blame its problems.
type tracedObject struct {
	Member
	rendered *render.Object
	// run is nil for an extra object.
	run *addonRun
}

// tracedObjects returns the addons' objects and then the extra ones, which are thus blamed for a clash.
func (e *evaluation) tracedObjects() []tracedObject {
	var all []tracedObject
	for _, run := range e.addons {
		all = append(all, run.objects...)
	}
	e.pipeline.objects.Reserve(2 * len(all)) // so that they last until the next cluster
	return append(all, e.extras()...)
}

func (e *evaluation) extras() []tracedObject {
	written := e.root.Get("extraObjects")
	if written == nil {
		return nil
	}
	extras := make([]tracedObject, len(written.Fields))
	e.each(len(extras), func(i int) {
		name := written.Fields[i].Key
		if object := data.Get[kube.Object](e.plain, "extraObjects", name); object != nil {
			extras[i].rendered = render.Extra(object, data.Keys("extraObjects", name), e.cluster)
		}
	})
	extras = slices.DeleteFunc(extras, func(extra tracedObject) bool { return extra.rendered == nil })
	e.pipeline.objects.Reserve(2 * len(extras)) // so that they last until the next cluster that has them
	e.finish(extras)
	return extras
}

// finish does the work that needs only one object at a time.
func (e *evaluation) finish(objects []tracedObject) {
	e.each(len(objects), func(i int) {
		p := &objects[i]
		p.Object = e.pipeline.intern(p.rendered.Data, e.cluster.Kubernetes)
		if e.pipeline.options.YAML && e.pipeline.wants(p.Addon) {
			_, _ = p.YAML() // it keeps both results for its reader
		}
	})
}

func (e *evaluation) checkObjects(objects []tracedObject, ofRules map[*tracedObject][]diag.Problem) {
	set := e.emptySet()
	set.FollowsOn = func(finding validate.Finding) bool { return e.restsOnMistake(finding, objects[finding.Member].run) }
	set.Cluster.Renamed = map[kube.ID]string{}
	for _, run := range e.addons {
		maps.Copy(set.Cluster.Renamed, run.result.Renamed)
		set.Cluster.Existing = append(set.Cluster.Existing, run.result.Existing...)
	}
	set.Objects = make([]check.Object, len(objects))
	for i, object := range objects {
		set.Objects[i] = check.Object{
			Data: object.Data, Member: validate.Member{Report: object.report, Owner: object.Addon},
			Tracer: tracer{e, object}, Problems: append(e.refusedLiterals(object), ofRules[&objects[i]]...), Verdicts: &object.verdicts,
		}
	}
	e.diagnostics = append(e.diagnostics, set.Check()...)
}
