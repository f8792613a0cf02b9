package pipeline

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// checkUnmatched reports the constraints on fields that do not exist, which would
// never bind. It returns what the layers found, less their demands for such fields.
func (e *evaluation) checkUnmatched(mentions []layer.Mention, ofLayers []diag.Diagnostic) []diag.Diagnostic {
	reported := map[diag.Span]bool{}
	for _, mention := range mentions {
		problem, unknown := e.unknownMention(mention)
		if !unknown {
			continue
		}
		if mention.Pattern == "" {
			ofLayers = slices.DeleteFunc(slices.Clone(ofLayers), func(d diag.Diagnostic) bool {
				return d.Code == diag.MissingField && d.Path.HasPrefix(mention.Path)
			})
		}
		if !reported[mention.Span] {
			reported[mention.Span] = true
			ofLayers = append(ofLayers, diag.Diagnostic{Problem: problem, Span: mention.Span})
		}
	}
	return ofLayers
}

// unknownMention returns the problem of a mention that nothing in the schema answers to.
func (e *evaluation) unknownMention(mention layer.Mention) (diag.Problem, bool) {
	problem, unknown := e.unknownAt(mention, mention.Path)
	path := mention.Path
	if !unknown || !mention.Shared || len(path) < 2 || path[0].Key != "addons" || len(path) == 2 && mention.Pattern == "" {
		return problem, unknown
	}
	// A pattern or a helper may name a field that only some addons have.
	return problem, !slices.ContainsFunc(e.catalog.Names(), func(name string) bool {
		other := data.Keys("addons", name).Join(path[2:])
		_, unknown := e.unknownAt(mention, other)
		return !unknown && TypeAt(e.catalog, other) != nil
	})
}

func (e *evaluation) unknownAt(mention layer.Mention, path data.Path) (diag.Problem, bool) {
	if mention.Pattern == "" {
		return e.unknownField(path)
	}
	problem := diag.Problem{Severity: diag.Error, Code: diag.UnknownField, Path: path, Hint: "check its spelling"}
	if slices.Equal(path, data.Keys("addons")) {
		problem.Code, problem.Message = diag.UnknownAddon, "this pattern matches the name of no addon"
		return problem, !mention.MatchesAny(e.catalog.Names())
	}
	owner := TypeAt(e.catalog, path)
	if owner == nil || len(owner.Fields()) == 0 || len(owner.Patterns()) > 0 {
		return problem, false
	}
	problem.Message = "this pattern matches no field that the map can have"
	return problem, !mention.MatchesAny(owner.FieldNames())
}

// unknownField returns the problem that setting the field at path would be, if its parent exists and it does not.
func (e *evaluation) unknownField(path data.Path) (diag.Problem, bool) {
	parent, key := path.Parent(), path.LastKey()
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
