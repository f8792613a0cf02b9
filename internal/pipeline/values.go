package pipeline

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
)

// Values returns the cluster's final parameters, defaults included, in the order of their paths.
func (c *Cluster) Values() []tree.Leaf {
	var values []tree.Leaf
	tree.FromData(c.evaluation.values()).Walk(nil, func(path data.Path, final *tree.Node) bool {
		written, isSet := c.Written.Closest(path)
		if isSet && written.Turns != nil {
			final.Turns = written.Turns // each layer's patch is shown
		}
		if len(final.Fields)+len(final.Items) > 0 || isSet && written.IsBlank() {
			return true
		}
		value := tree.Leaf{Path: path, Data: final.Data()}
		if isSet {
			value.Origin = c.Written.Place(diag.Problem{Path: path}).Span
		}
		switch {
		case final.Kind != tree.Scalar || !c.evaluation.Secret(path):
		case isSet && written.Kind == tree.Map:
			value.Data = written.Data() // a reference, which is no secret
		case isSet, value.Data != nil && c.evaluation.isSecretDefault(path):
			value.Data, value.Secret = nil, true
		}
		values = append(values, value)
		return false
	})
	return values
}

// isSecretDefault asks more than [evaluation.Secret], which counts whatever it does not know.
func (e *evaluation) isSecretDefault(path data.Path) bool {
	if e.isInValues(path) {
		return e.concealsValue(path)
	}
	t := TypeAt(e.catalog, path)
	return t != nil && t.Secret()
}

func (e *evaluation) values() data.Map {
	addons := data.Clone(data.Get[data.Map](e.plain, "addons"))
	for _, run := range e.addons {
		if values := run.values(e); values != nil {
			addons[run.name] = values
		}
	}
	return data.Merge(e.plain, data.Map{"addons": addons})
}

func (run *addonRun) values(e *evaluation) any {
	switch {
	case run.enabled:
		return render.Values(run.request(e))
	case run.params != nil:
		return run.params
	}
	return data.Get[any](e.plain, "addons", run.name)
}
