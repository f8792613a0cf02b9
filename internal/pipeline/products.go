package pipeline

import (
	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/render"
)

// A product is an object with what it takes to blame its problems.
type product struct {
	Member
	rendered *render.Object
	// run is nil for an extra object.
	run *addonRun
}

// products returns the addons' objects and then the extra ones, which are thus blamed for a clash.
func (e *evaluation) products() []product {
	var all []product
	for _, run := range e.addons {
		all = append(all, run.products...)
	}
	return append(all, e.extras()...)
}

func (e *evaluation) extras() []product {
	written := e.root.Get("extraObjects")
	if written == nil {
		return nil
	}
	var extras []product
	for _, field := range written.Fields {
		if object := data.Get[kube.Object](e.plain, "extraObjects", field.Key); object != nil {
			extras = append(extras, product{rendered: render.Extra(object, data.Keys("extraObjects", field.Key), e.cluster)})
		}
	}
	e.pipeline.objects.Reserve(2 * len(extras)) // so that they last until the next cluster that has them
	e.finish(extras)
	return extras
}

// finish does the work that needs only one object at a time.
func (e *evaluation) finish(products []product) {
	e.eachProduct(products, func(p *product) {
		p.Object = e.pipeline.intern(p.rendered.Data, e.cluster.Kubernetes)
		if e.pipeline.options.YAML && e.pipeline.wants(p.Addon) {
			_, _ = p.YAML() // it keeps both results for its reader
		}
	})
}

func (e *evaluation) checkObjects(products []product) {
	set := e.emptySet()
	set.FollowsOn = func(finding validate.Finding) bool { return e.restsOnMistake(finding, products[finding.Member].run) }
	set.Objects = make([]check.Object, len(products))
	for i, product := range products {
		set.Objects[i] = check.Object{
			Data: product.Data, Member: validate.Member{Report: product.report, Owner: product.Addon},
			Tracer: tracer{e, product}, Problems: e.refusedLiterals(product),
		}
	}
	e.diagnostics = append(e.diagnostics, set.Check()...)
}
