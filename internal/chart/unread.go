package chart

import (
	"fmt"
	"slices"

	"helm.sh/helm/v4/pkg/chart/common"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// unreadValues warns of the values that values.yaml or the schema lists and no template reads, as
// when a release drops a feature and forgets its default. One that repeats the default loses nothing.
func (c *Chart) unreadValues(r Request) []diag.Problem {
	var suspects []suspect
	data.Walk(nil, r.Values, func(path data.Path, value any) bool {
		if _, isMap := value.(data.Map); isMap {
			return true
		}
		if value == nil || data.Equal(asHelmReads(value), asHelmReads(c.Default(path))) || c.isPlainlyRead(r, path) {
			return false
		}
		if unread := c.unreadPartOf(path); unread != nil && !slices.ContainsFunc(suspects, func(s suspect) bool { return slices.Equal(s.path, unread) }) {
			suspects = append(suspects, suspect{path: unread})
		}
		return false
	})
	if suspects == nil {
		return nil
	}
	templated := slices.Concat(c.ownTemplatedText(), templatedText(r.Values))
	suspects = slices.DeleteFunc(suspects, func(s suspect) bool { return hasWord(templated, s.path.LastKey()) })
	var problems []diag.Problem
	for _, s := range c.ignored(r, suspects) {
		problems = append(problems, diag.Problem{
			Severity: diag.Warning, Code: diag.UnknownValue, Path: s.path, OnKey: true,
			Message: fmt.Sprintf("the chart %s %s lists %s, but no template reads it", c.Name, c.Version, nameOf(s.path)),
			Hint:    "remove it, and see whether another value has taken its place",
		})
	}
	return problems
}

// isPlainlyRead spares most runs the tracing of the templates.
func (c *Chart) isPlainlyRead(r Request, path data.Path) bool {
	namesIt := func(file *common.File) bool { return hasWord(file.Data, "Values."+path.String()) }
	return slices.ContainsFunc(c.root.Templates, namesIt) || c.isPassedOn(r, path)
}

// unreadPartOf returns the outermost key on a path that the chart lists and does not read, or nil.
func (c *Chart) unreadPartOf(path data.Path) data.Path {
	for i := range path {
		if len(candidates{c.reads()}.at(path[:i+1])) > 0 {
			continue
		}
		if c.Default(path) != nil || (candidates{c.outline()}).at(path.Parent()).names(path.LastKey()) {
			return slices.Clone(path[:i+1])
		}
		break
	}
	return nil
}
