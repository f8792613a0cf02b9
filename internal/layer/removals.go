package layer

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/tree"
)

// A Removal is a null that removes nothing. It leaves no trace in the merged
// tree, yet its key may be misspelled, or its value forgotten.
type Removal struct {
	Mention
	// Blank is set for a YAML key with nothing after it.
	Blank bool
}

// mergeNull returns what a null, or a key with nothing after it, leaves of base.
func (m *merger) mergeNull(base, null *tree.Node, path data.Path) *tree.Node {
	switch {
	case isAddon(path):
		if enabled := base.Get("enabled"); base != nil && !null.IsBlank() && (enabled == nil || enabled.Value != false) {
			m.report(diag.Warning, diag.RiskySetting, null.KeySpan, path,
				"null does not turn "+path[1].Key+" off", "write {enabled: false} for that, or {} to keep it as it is")
		}
		return m.merge(base, &tree.Node{Kind: tree.Map, KeySpan: null.KeySpan, Span: null.KeySpan}, path)
	case m.schema.KeepsNull(path):
		if null.IsBlank() && base != nil && !base.IsNull() && (base.Kind == tree.Scalar && base.Value != "" || len(base.Fields)+len(base.Items) > 0) {
			m.report(diag.Warning, diag.RiskySetting, null.KeySpan, path,
				diag.Value(path.LastKey())+" has nothing after it, which removes what "+base.Span.File()+" gives it",
				"write null if that is meant, or leave the key out")
			// It is now as good as written, and needs no second warning.
			written := *null
			written.Text = "null"
			return &written
		}
		return null
	case base == nil:
		m.removals = append(m.removals, Removal{Mention{Path: slices.Clone(path), Span: null.KeySpan}, null.IsBlank()})
	case null.IsBlank():
		m.checkBlank(null.KeySpan, path, base)
		return base
	}
	return nil
}

// checkBlank refuses a key with nothing after it over a scalar, which it may be meant to keep, change or remove.
func (m *merger) checkBlank(key diag.Span, path data.Path, inherited *tree.Node) {
	if inherited.Kind == tree.Scalar {
		m.report(diag.Error, diag.InvalidValue, key, path,
			diag.Value(path.LastKey())+" has no value, but "+inherited.Span.File()+" gives it one",
			"write a value, or null to remove that one, or leave the key out to keep it")
	}
}

// applyDefault returns root with the default of a CUE layer at path.
func (m *merger) applyDefault(root, fallback *tree.Node, path data.Path) *tree.Node {
	m.removals = slices.DeleteFunc(m.removals, func(removal Removal) bool {
		isOver := removal.Blank && slices.Equal(removal.Path, path)
		if isOver {
			m.checkBlank(removal.Span, path, fallback.At(path))
		}
		return isOver
	})
	return m.merge(m.merge(nil, fallback, nil), root, nil)
}

func (m *merger) report(severity diag.Severity, code diag.Code, span diag.Span, path data.Path, message, hint string) {
	why := document.Error(code, span, message, hint)
	why.Severity, why.Path = severity, slices.Clone(path)
	m.diagnostics = append(m.diagnostics, why)
}
