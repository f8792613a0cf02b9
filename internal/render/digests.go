package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// checkDigests reports each digest that is not written with its tag. A runtime
// ignores the tag beside a digest, so after an upgrade the old image would run on.
func (r *renderer) checkDigests() {
	for _, container := range data.SortedKeys(data.Get[data.Map](r.Params, "images")) {
		path := r.path("images", container)
		image := r.Written.At(path)
		tag, digest := image.Get("tag"), image.Get("digest")
		final, runs := r.imageOf(container)
		switch {
		case digest == nil || !runs || r.Unsure.Hides(path):
		case tag == nil:
			r.report(diag.Problem{
				Code: diag.MissingField, Path: path.Key("digest"), OnKey: true,
				Message: fmt.Sprintf("the digest of %s needs the tag that it was taken for, or it would outlive the version", container),
				Hint:    fmt.Sprintf("write tag: %q beside it, if the digest is that image's", cmp.Or(final.Tag, "latest")),
			})
		case tag.Span.File() != digest.Span.File():
			problem := diag.Problem{
				Code: diag.ConflictingParameters, Path: path.Key("digest"), Related: []data.Path{path.Key("tag")},
				Message: fmt.Sprintf("%s has its tag from %s but its digest from %s, which may be of another tag", container, tag.Span.File(), digest.Span.File()),
				Hint:    fmt.Sprintf("write tag: %q and its digest in one layer, or digest: null beside the tag", final.Tag),
			}
			if image.Span.File() == tag.Span.File() { // the later layer
				problem.Path, problem.Related[0] = problem.Related[0], problem.Path
			}
			r.report(problem)
		}
	}
}

// checkChartDigests reports a tag in a chart's values that the digest beside it, from the chart or an earlier layer, makes void.
func (r *renderer) checkChartDigests() {
	if r.Chart == nil || r.Guessed {
		return
	}
	installed, values := r.Chart.installed, r.Written.At(r.path("values"))
	values.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if path.LastKey() != "tag" {
			return true
		}
		tag := textOf(data.At(installed.Request.Values, path))
		beside := data.Entries[string](data.Overlay(installed.Default(path.Parent()), data.At(installed.Request.Values, path.Parent())))
		for _, key := range data.SortedKeys(beside) {
			at := path.Parent().Key(key)
			problem := diag.Problem{
				Code: diag.VersionMismatch, Path: r.path("values").Join(path), Related: []data.Path{r.path("values").Join(at)},
				Message: fmt.Sprintf("the image keeps the chart's own %s, and a runtime ignores the tag beside it", key),
				Hint:    fmt.Sprintf("write the new %s beside the tag, or %[1]s: null", key),
			}
			isStale := !data.Has(installed.Request.Values, at)
			if written := values.At(at); written != nil {
				isStale = slices.Index(r.Layers, written.Span.Source) < slices.Index(r.Layers, node.Span.Source)
				problem.Severity = diag.Warning // the earlier layer may have the same tag
				problem.Message = fmt.Sprintf("the image keeps its %s from %s, and a runtime ignores the tag beside it", key, written.Span.File())
			}
			// The tag may be the one that the chart would give anyway.
			digest := "sha256:" + strings.TrimPrefix(beside[key], "sha256:")
			if isStale && pulls(r.Objects, tag, digest) && !pulls(r.trial(problem.Path, nil), tag, digest) {
				r.report(problem)
			}
		}
		return true
	})
}

func pulls(objects []*Object, tag, digest string) bool {
	return slices.ContainsFunc(objects, func(o *Object) bool {
		return slices.ContainsFunc(o.pulls, func(p Pull) bool { return p.Source.Tag == tag && p.Source.Digest == digest })
	})
}

// imageOf returns the image of the first container of a name.
func (r *renderer) imageOf(name string) (image kube.Image, found bool) {
	for _, object := range r.Objects {
		for _, container := range kube.Containers(object.Data) {
			if container["name"] == name {
				return kube.ParseImage(data.Get[string](container, "image")), true
			}
		}
	}
	return image, false
}
