package pipeline

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/check"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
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
	extras := e.root.Get("extraObjects")
	if extras == nil {
		return all
	}
	var scratch []byte
	for _, field := range extras.Fields {
		if object := data.Get[kube.Object](e.plain, "extraObjects", field.Key); object != nil {
			rendered := render.Extra(object, data.Keys("extraObjects", field.Key), e.cluster)
			all = append(all, product{Member: Member{Object: e.pipeline.intern(rendered.Data, e.cluster.Kubernetes, &scratch)}, rendered: rendered})
		}
	}
	return all
}

func (e *evaluation) checkObjects(products []product) {
	blamed := map[string]bool{}
	members := make([]check.Member, len(products))
	for i, product := range products {
		members[i] = check.Member{Report: product.report, Owner: product.Addon}
		for _, problem := range product.report.Problems {
			if !isAboutPlaceholder(product.Object, problem) {
				e.blame(product, problem, blamed)
			}
		}
	}
	cluster := check.Cluster{Version: e.cluster.Kubernetes, InstalledAPIs: data.Items[string](e.cluster.Facts, "installedAPIs")}
	incomplete := slices.ContainsFunc(e.addons, func(run *addonRun) bool { return run.guessed })
	for _, finding := range check.Set(members, cluster) {
		if incomplete && finding.Code == diag.MissingReference ||
			finding.Code == diag.UnknownAPI && e.top.IsUnsure(data.Keys("cluster", "installedAPIs")) {
			continue
		}
		if diagnostic := e.blame(products[finding.Member], finding.Problem, blamed); diagnostic != nil && finding.Other >= 0 {
			other := e.root.Place(diag.Problem{Path: products[finding.Other].rendered.Source(), OnKey: true})
			if other.Span != diagnostic.Span {
				diagnostic.Notes = []diag.Note{{Message: products[finding.Other].ID.String() + " comes from here", Span: other.Span}}
			}
		}
	}
}

// blame reports a problem of an object at the line that caused it. It returns
// nil if that line is reported already, or the problem follows from another.
func (e *evaluation) blame(product product, problem diag.Problem, blamed map[string]bool) *diag.Diagnostic {
	isOwn := product.run != nil && product.run.addon.Own
	if isOwn {
		product.rendered, problem = e.beforePatch(product.rendered, problem)
	}
	cause := product.rendered.Blame(problem, e.cluster)
	if e.followsFromMistake(product, problem, cause) {
		return nil
	}
	if isOwn && cause.Kind == render.Template {
		return e.blameAuthor(product, problem, blamed)
	}
	inObject := problem.Path
	problem.Path, problem.Related = cause.Path, nil
	if product.run != nil {
		problem.Message = fmt.Sprintf("in %s, %s", product.ID, problem.Message)
	}
	if cause.Kind == render.Setting || cause.Kind == render.Parameter {
		// One setting can spoil many objects, and may be written in another shape than theirs.
		for !e.root.Has(problem.Path) {
			problem.Path, problem.Replacement = problem.Path[:len(problem.Path)-1], ""
		}
		key := string(problem.Severity) + problem.Path.String()
		if node, _ := e.root.Closest(problem.Path); blamed[key] && (node.Kind == tree.Scalar || blamed[key+inObject[max(len(inObject)-1, 0):].String()]) {
			return nil
		}
		blamed[key], blamed[key+inObject[max(len(inObject)-1, 0):].String()] = true, true
	}
	diagnostic := e.root.Place(problem)
	if cause.Kind != render.Written && cause.Kind != render.Setting {
		diagnostic.Replacement = ""
	}
	e.diagnostics = append(e.diagnostics, diagnostic)
	return &e.diagnostics[len(e.diagnostics)-1]
}

// beforePatch returns the unpatched object if that has the problem already, so that the patch is not blamed.
func (e *evaluation) beforePatch(object *render.Object, problem diag.Problem) (*render.Object, diag.Problem) {
	if before := object.Unpatched(); before != nil {
		for _, earlier := range e.pipeline.intern(before.Data, e.cluster.Kubernetes, new([]byte)).report.Problems {
			if earlier.Code == problem.Code && earlier.Message == problem.Message {
				return before, earlier
			}
		}
	}
	return object, problem
}

// blameAuthor reports a problem in the files of a user's own addon, once however many objects share the line.
func (e *evaluation) blameAuthor(product product, problem diag.Problem, blamed map[string]bool) *diag.Diagnostic {
	span, exact := product.rendered.InTemplate(problem.Path, problem.OnKey)
	key := fmt.Sprint(span.File(), span.Range, problem.Code, problem.Path[max(len(problem.Path)-1, 0):])
	if blamed[key] {
		return nil
	}
	blamed[key] = true
	if !exact {
		problem.Replacement = ""
	}
	problem.Path, problem.Related = nil, nil
	object := product.ID.String()
	if product.ID.Kind == "" || product.ID.Name == "" {
		object = "an object"
	}
	problem.Message = fmt.Sprintf("in %s of the addon %s, %s", object, product.Addon, problem.Message)
	e.diagnostics = append(e.diagnostics, diag.Diagnostic{Problem: problem, Span: span})
	return &e.diagnostics[len(e.diagnostics)-1]
}

func (e *evaluation) followsFromMistake(product product, problem diag.Problem, cause render.Cause) bool {
	if e.top.IsUnsure(data.Keys("cluster", "kubernetesVersion")) && dependsOnVersion(problem.Code) {
		return true
	}
	if product.run == nil {
		return slices.ContainsFunc(e.top.Unsure, cause.Path.Overlaps)
	}
	if cause.Kind == render.Template || cause.Kind == render.Parameter {
		return product.run.guessed || diag.HasErrors(product.run.diagnostics) && len(e.cluster.Waived) == 0
	}
	// A request can seem to exceed the default limit only because the user's limit is invalid.
	setting := cause.Path[:min(len(cause.Path), len(product.run.path())+2)]
	return product.run.checker.IsUnsure(cause.Path) || problem.Related != nil && product.run.checker.IsUnsure(setting)
}

func dependsOnVersion(code diag.Code) bool {
	return slices.Contains([]diag.Code{diag.RemovedAPI, diag.DeprecatedAPI, diag.FieldTooNew, diag.DeprecatedField}, code)
}
