package pipeline

import (
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// checkUnmatched reports the optional constraints on fields that do not exist, which would never bind.
func (e *evaluation) checkUnmatched(mentions []instance.Mention) {
	for _, mention := range mentions {
		// A pattern or a helper may name a field that only some addons have.
		if problem, unknown := e.unknownField(mention.Path); unknown && (!mention.Shared || problem.Replacement != "") {
			e.diagnostics = append(e.diagnostics, diag.Diagnostic{Problem: problem, Span: mention.Span})
		}
	}
}

// TypeAt returns the type of a place in an instance, or nil.
func TypeAt(c *addon.Catalog, path data.Path) *schema.Type {
	if len(path) < 2 || path[0].Key != "addons" {
		return c.Instance().At(path)
	}
	if !c.Has(path[1].Key) {
		return nil
	}
	if addon, _ := c.Addon(path[1].Key); addon != nil {
		return addon.Params.At(path[2:])
	}
	return nil
}

// unknownField returns the problem that setting the field at path would be, if its parent exists and it does not.
func (e *evaluation) unknownField(path data.Path) (diag.Problem, bool) {
	parent, key := path[:len(path)-1], path[len(path)-1].Key
	if len(parent) == 1 && parent[0].Key == "addons" {
		return unknownAddon(key, e.catalog.Names()), !e.catalog.Has(key)
	}
	owner := TypeAt(e.catalog, parent)
	if owner == nil || owner.Entry(key) != nil {
		return diag.Problem{}, false
	}
	var checker schema.Checker
	checker.Check(owner, &tree.Node{Kind: tree.Map, Fields: []tree.Field{{Key: key, Node: &tree.Node{}}}}, parent)
	i := slices.IndexFunc(checker.Problems, func(p diag.Problem) bool { return p.OnKey && slices.Equal(p.Path, path) })
	if i < 0 {
		return diag.Problem{}, false
	}
	return checker.Problems[i], true
}
